// The solver's passes over contacts and over bodies.
#include "dynamics/prepare_lanes.h"

static void warm_start(const Batches *batches) {
    Head *head = (Head *)batches->batches;
    for (uint32_t first = 0; first < batches->count; first += LANES) {
        Motions both[2];
        gather_motions(head, batches->solver->velocities.at, both);
        for (int i = 0; i < batches->point_count; i++) {
            const Row *row = &points_of(head)[i].row;
            push_along(row, head->normal, row->impulse, head->gives, both);
        }
        warm_start_friction(&head->friction, head->normal, head->gives, both);
        scatter_velocities(head, batches->solver, both);
        head = next_batch(head, batches->point_count);
    }
}

// The impulse that a point should have. One that is still apart may close its gap, and no more.
ALWAYS_INLINE Floats wanted_impulse(const Point *point, Floats speed, const Tuning *tuning,
                                    bool soft) {
    const Row *row = &point->row;
    Floats allowed = f_scale(f_max(point->gap, f_zero()), tuning->inverse_substep);
    Floats hard = f_sub(row->impulse, f_mul(row->mass, f_add(speed, allowed)));
    if (!soft)
        return hard;
    Floats push = f_max(f_scale(point->gap, tuning->push_rate), f_splat(-tuning->max_push));
    Floats eased =
        f_scale(f_sub(row->impulse, f_mul(row->mass, f_add(speed, push))), tuning->mass_share);
    return f_select(f_greater(point->gap, f_zero()), hard, eased);
}

// Gaps follow the bodies to first order, which is exact for a rolling ball, and near enough for
// anything that turns little in a step.
ALWAYS_INLINE void measure_gaps(Head *head, const Batches *batches) {
    Motions shifts[2];
    gather_motions(head, batches->solver->shifts.at, shifts);
    for (int i = 0; i < batches->point_count; i++) {
        Point *point = &points_of(head)[i];
        point->first_gap =
            f_mul_add(point->row.drift, f_splat(batches->solver->tuning.substep), point->first_gap);
        point->gap = f_add(point->first_gap, along_row(&point->row, head->normal, shifts));
    }
}

ALWAYS_INLINE void solve(const Batches *batches, bool soft) {
    const Tuning tuning = batches->solver->tuning;
    Head *head = (Head *)batches->batches;
    for (uint32_t first = 0; first < batches->count; first += LANES) {
        if (!soft)
            measure_gaps(head, batches);
        Motions both[2];
        gather_motions(head, batches->solver->velocities.at, both);
        Floats load = f_zero();
        for (int i = 0; i < batches->point_count; i++) {
            Point *point = &points_of(head)[i];
            Floats speed = row_speed(&point->row, head->normal, both);
            Floats total = f_max(wanted_impulse(point, speed, &tuning, soft), f_zero());
            set_impulse(&point->row, head->normal, total, head->gives, both);
            load = f_add(load, total);
            if (!soft)
                point->total = f_add(point->total, total);
        }
        solve_friction(&head->friction, head->normal, f_mul(head->coefficient, load), head->gives,
                       both);
        scatter_velocities(head, batches->solver, both);
        head = next_batch(head, batches->point_count);
    }
}

static void push(const Batches *batches) { solve(batches, true); }
static void relax(const Batches *batches) { solve(batches, false); }

// The speed at which each point should part, or 0. The bodies gained speed while they closed the
// gap, and an impact that gravity alone makes in a few steps does not bounce, so that they settle.
ALWAYS_INLINE void find_rebounds(Head *head, const Batches *batches, Floats restitution,
                                 Floats *rebounds) {
    const Solver *solver = batches->solver;
    Motions gains[2], shifts[2];
    gather_motions(head, solver->gains.at, gains);
    gather_motions(head, solver->shifts.at, shifts);
    Floats pull = v_dot(v_sub(gains[0].linear, gains[1].linear), head->normal);
    Floats fall = v_dot(v_sub(shifts[0].linear, shifts[1].linear), head->normal);
    Floats least = f_mul_add(f_abs(pull), f_splat(solver->tuning.settling_time),
                             f_splat(solver->tuning.least_bounce));
    for (int i = 0; i < batches->point_count; i++) {
        const Point *point = &points_of(head)[i];
        Floats square = f_mul_add(f_add(pull, pull), fall, f_square(point->speed));
        Bools bounces = b_and(f_greater(point->speed, least), f_greater(point->total, f_zero()));
        rebounds[i] =
            f_select(bounces, f_mul(restitution, f_sqrt(f_max(square, f_zero()))), f_zero());
    }
}

// The points of a manifold pull on each other, so a flat bounce needs a few rounds to come out
// flat.
enum { BOUNCE_ROUNDS = 8 };

static void bounce(const Batches *batches) {
    Manifold blank = {0};
    Head *head = (Head *)batches->batches;
    for (uint32_t first = 0; first < batches->count; first += LANES) {
        void *manifolds[LANES];
        find_manifolds(batches, first, &blank, manifolds);
        Floats results[4], rebounds[MAX_CONTACT_POINTS]; // impulse, speed, gap and restitution
        f_gather4((const void *const *)manifolds, offsetof(Manifold, impulse), results);
        find_rebounds(head, batches, results[3], rebounds);
        Motions both[2];
        gather_motions(head, batches->solver->velocities.at, both);
        for (int round = 0; round < (batches->point_count > 1 ? BOUNCE_ROUNDS : 1); round++) {
            for (int i = 0; i < batches->point_count; i++) {
                Row *row = &points_of(head)[i].row;
                Floats lacking = f_sub(rebounds[i], row_speed(row, head->normal, both));
                Floats total = f_max(f_mul_add(row->mass, lacking, row->impulse), f_zero());
                total = f_select(f_greater(rebounds[i], f_zero()), total, row->impulse);
                results[0] = f_add(results[0], f_sub(total, row->impulse));
                set_impulse(row, head->normal, total, head->gives, both);
            }
        }
        scatter_velocities(head, batches->solver, both);
        f_scatter4(manifolds, offsetof(Manifold, impulse), results);
        head = next_batch(head, batches->point_count);
    }
}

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
    {prepare, warm_start, push, relax, store, bounce},
    {start_step, start_substep, shift}};
