// The solver's passes over contacts and over bodies.
#include "dynamics/prepare_lanes.h"

enum { ROUNDS = 2, BOUNCE_ROUNDS = 16 };

// Applies an impulse at each point.
ALWAYS_INLINE void push_at_points(Head *head, int count, const Floats *impulses, Motions both[2]) {
    const Point *points = points_of(head);
    Floats sum = impulses[0];
    Turns moments[2] = {turns_times(points[0].row.levers[0], sum),
                        turns_times(points[0].row.levers[1], sum)};
    for (int i = 1; i < count; i++) {
        sum = f_add(sum, impulses[i]);
        for (int side = 0; side < 2; side++)
            moments[side] =
                turns_add(moments[side], turns_times(points[i].row.levers[side], impulses[i]));
    }
    push_bodies(v_times(head->normal, sum), moments, head->gives, both);
}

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

// What a pass asks of a point: that its speed be `least` at least. A soft point keeps only a
// `share` of the impulse that this needs.
typedef struct {
    Floats least, mass, share;
} Demand;

// Solving a manifold's points once each, in turn, would tip whatever rests on them the way of the
// first. So they go round more often, by their couplings alone. `lacking` is speed.
ALWAYS_INLINE void go_round(Head *head, int count, const Demand *demands, int rounds,
                            Floats *lacking, Floats *totals) {
    for (int round = 0; round < (count > 1 ? rounds : 1); round++) {
        for (int i = 0; i < count; i++) {
            Floats wanted =
                f_mul(f_mul_add(demands[i].mass, lacking[i], totals[i]), demands[i].share);
            Floats change = f_sub(f_max(wanted, f_zero()), totals[i]);
            totals[i] = f_max(wanted, f_zero());
            for (int j = 0; j < count; j++)
                lacking[j] = f_sub(lacking[j], f_mul(change, coupling_of(head, i, j)));
        }
    }
}

ALWAYS_INLINE void solve_points(Head *head, int count, const Demand *demands, int rounds,
                                Motions both[2]) {
    Point *points = points_of(head);
    Floats lacking[MAX_CONTACT_POINTS], totals[MAX_CONTACT_POINTS];
    for (int i = 0; i < count; i++) {
        lacking[i] = f_sub(demands[i].least, row_speed(&points[i].row, head->normal, both));
        totals[i] = points[i].row.impulse;
    }
    go_round(head, count, demands, rounds, lacking, totals);
    Floats changes[MAX_CONTACT_POINTS] = {0};
    for (int i = 0; i < count; i++) {
        changes[i] = f_sub(totals[i], points[i].row.impulse);
        points[i].row.impulse = totals[i];
    }
    push_at_points(head, count, changes, both);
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

// Friction waits for the hard pass: the speed that the soft one gives is not really there, and
// rubbing against it makes a stack shiver.
ALWAYS_INLINE void solve(const Batches *batches, int count, bool soft) {
    const Tuning tuning = batches->solver->tuning;
    Head *head = (Head *)batches->batches;
    for (uint32_t first = 0; first < batches->count;
         first += LANES, head = next_batch(head, count)) {
        if (!soft)
            measure_gaps(head, count, batches->solver);
        Motions both[2];
        gather_motions(head, batches->solver->velocities.at, both);
        Demand demands[MAX_CONTACT_POINTS];
        for (int i = 0; i < count; i++)
            demands[i] = demand_of(&points_of(head)[i], &tuning, soft);
        solve_points(head, count, demands, ROUNDS, both);
        if (!soft) {
            Floats load = f_zero();
            for (int i = 0; i < count; i++)
                load = f_add(load, points_of(head)[i].row.impulse);
            head->total = f_add(head->total, load);
            solve_friction(&head->friction, head->normal, count, f_mul(head->coefficient, load),
                           head->gives, both);
        }
        scatter_velocities(head, batches->solver, both);
    }
}

// With the number of points a constant, their impulses stay in registers.
ALWAYS_INLINE void solve_any(const Batches *batches, bool soft) {
    if (batches->point_count == 1)
        solve(batches, 1, soft);
    else if (batches->point_count == MAX_CONTACT_POINTS)
        solve(batches, MAX_CONTACT_POINTS, soft);
    else if (batches->point_count == 2)
        solve(batches, 2, soft);
    else
        solve(batches, MAX_CONTACT_POINTS - 1, soft);
}

static void push(const Batches *batches) { solve_any(batches, true); }
static void relax(const Batches *batches) { solve_any(batches, false); }

// The bodies gained speed while they closed the gap, which a bounce gives back too. An impact that
// gravity alone makes in a few steps does not bounce, so that they settle.
ALWAYS_INLINE void demand_bounces(Head *head, const Batches *batches, Floats restitution,
                                  Demand *demands) {
    const Solver *solver = batches->solver;
    Motions gains[2], shifts[2];
    gather_motions(head, solver->gains.at, gains);
    gather_motions(head, solver->shifts.at, shifts);
    Floats pull = v_dot(v_sub(gains[0].linear, gains[1].linear), head->normal);
    Floats fall = v_dot(v_sub(shifts[0].linear, shifts[1].linear), head->normal);
    Floats least = f_mul_add(f_abs(pull), f_splat(solver->tuning.settling_time),
                             f_splat(solver->tuning.least_bounce));
    Bools struck = b_and(f_greater(head->total, f_zero()), f_greater(restitution, f_zero()));
    Floats nearest = points_of(head)[0].gap;
    for (int i = 1; i < batches->point_count; i++)
        nearest = f_min(nearest, points_of(head)[i].gap);
    Floats farthest = f_add(nearest, f_splat(solver->tuning.flat));
    for (int i = 0; i < batches->point_count; i++) {
        const Point *point = &points_of(head)[i];
        Floats square = f_mul_add(f_add(pull, pull), fall, f_square(point->speed));
        Bools bounces =
            b_and(b_and(struck, f_greater(point->speed, least)), f_less(point->gap, farthest));
        demands[i] = (Demand){f_mul(restitution, f_sqrt(f_max(square, f_zero()))),
                              f_select(bounces, point->row.mass, f_zero()), f_splat(1)};
    }
}

// A point that the others' impact would have lifted clear took no blow. Throwing it back as well
// would make energy out of nothing.
ALWAYS_INLINE void spare_unstruck(Head *head, int count, Demand *demands) {
    Floats lacking[MAX_CONTACT_POINTS], blows[MAX_CONTACT_POINTS];
    for (int i = 0; i < count; i++) {
        lacking[i] = demands[i].least;
        blows[i] = f_zero();
    }
    go_round(head, count, demands, BOUNCE_ROUNDS, lacking, blows);
    for (int i = 0; i < count; i++)
        demands[i].mass = f_select(f_greater(blows[i], f_zero()), demands[i].mass, f_zero());
}

static void bounce(const Batches *batches) {
    Manifold blank = {0};
    Head *head = (Head *)batches->batches;
    int count = batches->point_count;
    for (uint32_t first = 0; first < batches->count;
         first += LANES, head = next_batch(head, count)) {
        void *manifolds[LANES];
        find_manifolds(batches, first, &blank, manifolds);
        Floats results[4]; // impulse, speed, gap and restitution
        f_gather4((const void *const *)manifolds, offsetof(Manifold, impulse), results);
        Demand demands[MAX_CONTACT_POINTS];
        demand_bounces(head, batches, results[3], demands);
        spare_unstruck(head, count, demands);
        Motions both[2];
        gather_motions(head, batches->solver->velocities.at, both);
        for (int i = 0; i < count; i++)
            results[0] = f_sub(results[0], points_of(head)[i].row.impulse);
        solve_points(head, count, demands, BOUNCE_ROUNDS, both);
        for (int i = 0; i < count; i++)
            results[0] = f_add(results[0], points_of(head)[i].row.impulse);
        scatter_velocities(head, batches->solver, both);
        f_scatter4(manifolds, offsetof(Manifold, impulse), results);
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
