// The solver's passes over contacts and over bodies.
#include "dynamics/bounce_lanes.h"
#include "dynamics/prepare_lanes.h"

ALWAYS_INLINE int rounds_for(int point_count) { return point_count > 1 ? 2 : 1; }

static void warm_start(const Batches *batches) {
    Head *head = (Head *)batches->batches;
    for (uint32_t first = 0; first < batches->count; first += LANES) {
        Motions both[2];
        gather_motions(head, batches->solver->velocities.at, both);
        Floats impulses[MAX_CONTACT_POINTS] = {0};
        for (int i = 0; i < batches->point_count; i++)
            impulses[i] = points_of(head)[i].row.impulse;
        push_at_points(head, batches->point_count, impulses, both);
        warm_start_friction(&head->friction, head->normal, batches->point_count, head->gives, both);
        scatter_velocities(head, batches->solver, both);
        head = next_batch(head, batches->point_count);
    }
}

// A point that is still apart may close its gap, and no more.
ALWAYS_INLINE Demand demand_of(const Point *point, const Tuning *tuning, bool soft) {
    Demand hard = {f_scale(f_max(point->gap, f_zero()), -tuning->inverse_substep), point->row.mass,
                   f_splat(1)};
    if (!soft)
        return hard;
    Bools apart = f_greater(point->gap, f_zero());
    Floats push = f_min(f_scale(point->gap, -tuning->push_rate), f_splat(tuning->max_push));
    return (Demand){f_select(apart, hard.least, push), hard.mass,
                    f_select(apart, hard.share, f_splat(tuning->mass_share))};
}

// Gaps follow the bodies to first order, which is exact for a rolling ball, and near enough for
// anything that turns little in a step.
ALWAYS_INLINE void measure_gaps(Head *head, int count, const Solver *solver) {
    Motions shifts[2];
    gather_motions(head, solver->shifts.at, shifts);
    for (int i = 0; i < count; i++) {
        Point *point = &points_of(head)[i];
        point->first_gap =
            f_mul_add(point->row.drift, f_splat(solver->tuning.substep), point->first_gap);
        point->gap = f_add(point->first_gap, along_row(&point->row, head->normal, shifts));
    }
}

ALWAYS_INLINE void open_batch(const Solver *solver, Head *head, int count, bool soft, Pass *pass) {
    if (!soft)
        measure_gaps(head, count, solver);
    gather_motions(head, solver->velocities.at, pass->both);
    for (int i = 0; i < count; i++)
        pass->demands[i] = demand_of(&points_of(head)[i], &solver->tuning, soft);
    start_pass(head, count, pass);
}

// Friction waits for the hard pass: the speed that the soft one gives is not really there, and
// rubbing against it makes a stack shiver.
ALWAYS_INLINE void close_batch(const Solver *solver, Head *head, int count, bool soft, Pass *pass) {
    finish_pass(head, count, pass);
    if (!soft) {
        Floats load = f_zero();
        for (int i = 0; i < count; i++)
            load = f_add(load, points_of(head)[i].row.impulse);
        head->total = f_add(head->total, load);
        solve_friction(&head->friction, head->normal, count, f_mul(head->coefficient, load),
                       head->gives, pass->both);
    }
    scatter_velocities(head, solver, pass->both);
}

// Going round touches no new memory, which leaves time to fetch a batch that is solved soon.
ALWAYS_INLINE void prefetch_batch(const Head *first, uint32_t index, int count, int round) {
    size_t size = batch_bytes(count), part = size / (size_t)rounds_for(count);
    const char *start = (const char *)first + index * size + (size_t)round * part;
    for (size_t offset = 0; offset < part; offset += CACHE_LINE)
        PREFETCH_FAR(start + offset);
}

// Going round is one long chain of steps that each wait for the last. So a few batches take each
// part of the pass in turn, and their chains overlap. With one lane, they may share bodies.
ALWAYS_INLINE void solve(const Batches *batches, int count, bool soft) {
    enum { TOGETHER = LANES == 1 ? 1 : 8 };
    const Solver *solver = batches->solver;
    Head *head = (Head *)batches->batches;
    for (uint32_t left = (batches->count + LANES - 1) / LANES, some; left > 0; left -= some) {
        Head *heads[TOGETHER] = {0};
        Pass passes[TOGETHER];
        some = min_u32(left, TOGETHER);
        for (uint32_t i = 0; i < some; i++, head = next_batch(head, count))
            open_batch(solver, heads[i] = head, count, soft, &passes[i]);
        for (int round = 0; round < rounds_for(count); round++)
            for (uint32_t i = 0; i < some; i++) {
                if (LANES > 1 && some + i < left)
                    prefetch_batch(head, i, count, round);
                go_round(heads[i], count, &passes[i]);
            }
        for (uint32_t i = 0; i < some; i++)
            close_batch(solver, heads[i], count, soft, &passes[i]);
    }
}

// With the number of points a constant, their impulses stay in registers.
ALWAYS_INLINE void solve_any(const Batches *batches, bool soft) {
    enum { MOST = MAX_CONTACT_POINTS };
    int count = batches->point_count;
    if (count == MOST)
        solve(batches, MOST, soft);
    else if (count == MOST - 1)
        solve(batches, MOST - 1, soft);
    else if (MOST > 2 && count == 2)
        solve(batches, 2, soft);
    else if (MOST > 2)
        solve(batches, 1, soft);
}

static void push(const Batches *batches) { solve_any(batches, true); }
static void relax(const Batches *batches) { solve_any(batches, false); }

ALWAYS_INLINE Floats accelerated(const Solver *solver, uint32_t at, Floats velocity) {
    Floats gained = f_scale(f_load((float *)solver->gains.at + at), solver->tuning.substep);
    Floats unpushed = f_mul(f_add(velocity, gained), f_load((float *)solver->keeps.at + at));
    f_store((float *)solver->unpushed.at + at, unpushed);
    return unpushed;
}

static void start_step(const Solver *solver, Slice floats) {
    float *velocities = (float *)solver->velocities.at;
    for (uint32_t at = floats.first; at < floats.end; at += LANES) {
        f_store(velocities + at, accelerated(solver, at, f_load(velocities + at)));
        f_store((float *)solver->shifts.at + at, f_zero());
    }
}

// A warm start gives each body what its contacts gave it in the last substep. The body knows that
// sum already, which spares a pass over the contacts.
static void start_substep(const Solver *solver, Slice floats) {
    float *velocities = (float *)solver->velocities.at;
    for (uint32_t at = floats.first; at < floats.end; at += LANES) {
        Floats velocity = f_load(velocities + at);
        Floats pushed = f_sub(velocity, f_load((float *)solver->unpushed.at + at));
        f_store(velocities + at, f_add(accelerated(solver, at, velocity), pushed));
    }
}

static void shift(const Solver *solver, Slice floats) {
    float *shifts = (float *)solver->shifts.at;
    Floats substep = f_splat(solver->tuning.substep);
    for (uint32_t at = floats.first; at < floats.end; at += LANES)
        f_store(shifts + at, f_mul_add(f_load((float *)solver->velocities.at + at), substep,
                                       f_load(shifts + at)));
}

const SolverKernels KERNELS_NAME(INTERNAL(solver_kernels)) = {
    LANES,
    sizeof(Head),
    sizeof(Point),
    {prepare, warm_start, push, relax, store, tally, aim_bounce, bounce, report_blows, end_bounce},
    {start_step, start_substep, shift}};
