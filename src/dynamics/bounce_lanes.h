// Restitution, after the substeps have stopped the bodies. budget.c then keeps it within bounds.
#ifndef TACTUS_DYNAMICS_BOUNCE_LANES_H
#define TACTUS_DYNAMICS_BOUNCE_LANES_H

#include "dynamics/points_lanes.h"

enum { BOUNCE_ROUNDS = 8 };

// Sets each demand's `least` to the speed at which its point arrived, and its mass to zero unless
// it touches. Returns which contacts bounce. The bodies gained speed while they closed the gap,
// which counts too. An impact that gravity alone makes in a few steps does not bounce, so that they
// settle.
ALWAYS_INLINE Bools find_arrivals(Head *head, int count, const Solver *solver, Floats restitution,
                                  Demand *demands) {
    const Point *points = points_of(head);
    Motions gains[2], shifts[2];
    gather_motions(head, solver->gains.at, gains);
    gather_motions(head, solver->shifts.at, shifts);
    Floats pull = v_dot(v_sub(gains[0].linear, gains[1].linear), head->normal);
    Floats fall = v_dot(v_sub(shifts[0].linear, shifts[1].linear), head->normal);
    Floats least = f_mul_add(f_abs(pull), f_splat(solver->tuning.settling_time),
                             f_splat(solver->tuning.least_bounce));
    Floats nearest = points[0].gap;
    for (int i = 1; i < count; i++)
        nearest = f_min(nearest, points[i].gap);
    Bools struck = b_splat(false);
    for (int i = 0; i < count; i++) {
        Bools touches = f_at_most(points[i].gap, f_add(nearest, f_splat(solver->tuning.flat)));
        Bools quick = f_greater(points[i].speed, least);
        Floats square = f_mul_add(f_add(pull, pull), fall, f_square(points[i].speed));
        Floats arrival = f_select(quick, f_sqrt(f_max(square, f_zero())), points[i].speed);
        // Another contact may have sent it here within the step.
        Floats sent = f_sub(points[i].top_speed, least);
        Bools was_sent = f_greater(sent, f_max(arrival, f_zero()));
        demands[i] = (Demand){f_select(was_sent, points[i].top_speed, arrival),
                              f_select(touches, points[i].row.mass, f_zero()), f_splat(1)};
        struck = b_or(struck, b_and(touches, b_or(quick, was_sent)));
    }
    return b_and(struck, b_and(f_greater(head->total, f_zero()), f_greater(restitution, f_zero())));
}

ALWAYS_INLINE Floats work_of_points(Head *head, int count, const Motions both[2]) {
    Floats work = f_zero();
    for (int i = 0; i < count; i++) {
        const Row *row = &points_of(head)[i].row;
        work = f_mul_add(row->impulse, row_speed(row, head->normal, both), work);
    }
    return work;
}

// An impulse does work at the mean of the velocities before it and after it.
static void tally(const Batches *batches) {
    Head *head = (Head *)batches->batches;
    int count = batches->point_count;
    for (uint32_t first = 0; first < batches->count;
         first += LANES, head = next_batch(head, count)) {
        Motions before[2], mean[2];
        gather_motions(head, batches->solver->unpushed.at, before);
        gather_motions(head, batches->solver->velocities.at, mean);
        for (int side = 0; side < 2; side++)
            mean[side] = (Motions){
                v_times(v_add(before[side].linear, mean[side].linear), f_splat(0.5f)),
                turns_times(turns_add(before[side].angular, mean[side].angular), f_splat(0.5f))};
        head->work = f_add(head->work, f_add(work_of_points(head, count, mean),
                                             friction_work(&head->friction, head->normal, mean)));
        for (int i = 0; i < count; i++) {
            Point *point = &points_of(head)[i];
            point->top_speed =
                f_max(point->top_speed, f_negate(row_speed(&point->row, head->normal, before)));
        }
    }
}

// A lane that takes no part is given the body that never moves, on both sides.
ALWAYS_INLINE void leave_out(Head *head, unsigned lanes, const Solver *solver) {
    for (int lane = 0; lane < LANES; lane++)
        if (lanes >> lane & 1)
            head->offsets[0][lane] = head->offsets[1][lane] = offset_of_body(solver->body_count);
}

ALWAYS_INLINE bool any_bounces(const Head *head, const Solver *solver) {
    bool any = false;
    for (size_t lane = 0; lane < LANES; lane++)
        any |= body_in(head, 0, lane) != solver->body_count;
    return any;
}

ALWAYS_INLINE void report_work(const Batches *batches, uint32_t first, const Head *head) {
    float work[LANES];
    f_store(work, head->work);
    for (uint32_t lane = 0; lane < min_u32(batches->count - first, LANES); lane++)
        batches->solver->blows.at[batches->order[first + lane]].taken = -work[lane];
}

// From here on a point's `speed` is the one that it is to leave with, and its `impulse` is the
// bounce's alone.
static void aim_bounce(const Batches *batches) {
    Manifold blank = {0};
    Head *head = (Head *)batches->batches;
    int count = batches->point_count;
    for (uint32_t first = 0; first < batches->count;
         first += LANES, head = next_batch(head, count)) {
        void *manifolds[LANES];
        find_manifolds(batches, first, &blank, manifolds);
        Floats results[4]; // impulse, speed, gap and restitution
        f_gather4((const void *const *)manifolds, offsetof(Manifold, impulse), results);
        report_work(batches, first, head);
        Demand demands[MAX_CONTACT_POINTS];
        Bools struck = find_arrivals(head, count, batches->solver, results[3], demands);
        leave_out(head, ~b_bits(struck), batches->solver);
        if (!b_any(struck))
            continue;
        forget_friction(&head->friction);
        for (int i = 0; i < count; i++) {
            Point *point = &points_of(head)[i];
            point->speed = f_mul(results[3], f_max(demands[i].least, f_zero()));
            point->row.mass = demands[i].mass;
            point->row.impulse = f_zero();
        }
    }
}

// A point may give back what it took in the substeps, which is no more than all of them did.
static void bounce(const Batches *batches) {
    Head *head = (Head *)batches->batches;
    int count = batches->point_count;
    for (uint32_t first = 0; first < batches->count;
         first += LANES, head = next_batch(head, count)) {
        if (!any_bounces(head, batches->solver))
            continue;
        Point *points = points_of(head);
        Pass pass;
        for (int i = 0; i < count; i++) {
            pass.demands[i] = (Demand){points[i].speed, points[i].row.mass, f_splat(1)};
            points[i].row.impulse = f_add(points[i].row.impulse, head->total);
        }
        gather_motions(head, batches->solver->velocities.at, pass.both);
        start_pass(head, count, &pass);
        for (int round = 0; round < (count > 1 ? BOUNCE_ROUNDS : 1); round++)
            go_round(head, count, &pass);
        finish_pass(head, count, &pass);
        scatter_velocities(head, batches->solver, pass.both);
        for (int i = 0; i < count; i++)
            points[i].row.impulse = f_sub(points[i].row.impulse, head->total);
    }
}

static void report_blows(const Batches *batches) {
    const Solver *solver = batches->solver;
    Head *head = (Head *)batches->batches;
    int count = batches->point_count;
    for (uint32_t first = 0; first < batches->count;
         first += LANES, head = next_batch(head, count)) {
        if (!any_bounces(head, solver))
            continue;
        Motions before[2], after[2];
        gather_motions(head, solver->unpushed.at, before);
        gather_motions(head, solver->velocities.at, after);
        float early[LANES], late[LANES];
        f_store(early, work_of_points(head, count, before));
        f_store(late, work_of_points(head, count, after));
        for (uint32_t lane = 0; lane < LANES; lane++) {
            if (body_in(head, 0, lane) == solver->body_count)
                continue;
            Blow *blow = &solver->blows.at[batches->order[first + lane]];
            *blow = (Blow){true, blow->taken, early[lane], late[lane]};
        }
    }
}

// The forces of the impact are over, and the next step must not start from them.
static void note_bounce(Manifold *manifold, float impulse) {
    manifold->impulse += impulse;
    manifold->grip = (Vec){0};
    manifold->twist = 0;
    for (int i = 0; i < MAX_CONTACT_POINTS; i++)
        manifold->points[i].force = 0;
}

// Applies the friction of what is left of each bounce.
static void end_bounce(const Batches *batches) {
    const Solver *solver = batches->solver;
    Head *head = (Head *)batches->batches;
    int count = batches->point_count;
    for (uint32_t first = 0; first < batches->count;
         first += LANES, head = next_batch(head, count)) {
        if (!any_bounces(head, solver))
            continue;
        Floats load = f_zero();
        for (int i = 0; i < count; i++)
            load = f_add(load, points_of(head)[i].row.impulse);
        float loads[LANES];
        f_store(loads, load);
        for (uint32_t lane = 0; lane < LANES; lane++) {
            if (body_in(head, 0, lane) == solver->body_count)
                continue;
            loads[lane] *= solver->budgets.at[body_in(head, 0, lane)].share;
            note_bounce(solver->links[batches->order[first + lane]].manifold, loads[lane]);
        }
        Motions both[2];
        gather_motions(head, solver->velocities.at, both);
        solve_friction(&head->friction, head->normal, count,
                       f_mul(head->coefficient, f_max(f_load(loads), f_zero())), head->gives, both);
        scatter_velocities(head, solver, both);
    }
}

#endif
