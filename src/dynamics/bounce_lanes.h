// Restitution, after the substeps have stopped the bodies.
#ifndef TACTUS_DYNAMICS_BOUNCE_LANES_H
#define TACTUS_DYNAMICS_BOUNCE_LANES_H

#include "dynamics/points_lanes.h"

enum { BOUNCE_ROUNDS = 16 };

// Sets each demand's `least` to the speed at which its point arrived, and its mass to zero unless
// it takes part in a bounce. The bodies gained speed while they closed the gap, which counts too.
// An impact that gravity alone makes in a few steps does not bounce, so that they settle.
ALWAYS_INLINE void find_arrivals(Head *head, int count, const Solver *solver, Floats restitution,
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
        demands[i] = (Demand){f_select(quick, f_sqrt(f_max(square, f_zero())), points[i].speed),
                              f_select(touches, points[i].row.mass, f_zero()), f_splat(1)};
        struck = b_or(struck, b_and(touches, quick));
    }
    struck =
        b_and(struck, b_and(f_greater(head->total, f_zero()), f_greater(restitution, f_zero())));
    for (int i = 0; i < count; i++)
        demands[i].mass = f_select(struck, demands[i].mass, f_zero());
}

// Turns those speeds into the ones that the points would leave with after one blow at them all.
// Throwing each back by itself would make energy out of nothing, where one lifts another clear.
ALWAYS_INLINE void find_departures(Head *head, int count, Floats restitution, Demand *demands) {
    Floats lacking[MAX_CONTACT_POINTS], blows[MAX_CONTACT_POINTS];
    for (int i = 0; i < count; i++) {
        lacking[i] = demands[i].least;
        blows[i] = f_zero();
    }
    go_round(head, count, demands, BOUNCE_ROUNDS, lacking, blows);
    for (int i = 0; i < count; i++)
        demands[i].least =
            f_sub(f_mul(restitution, f_sub(demands[i].least, lacking[i])), lacking[i]);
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
        find_arrivals(head, count, batches->solver, results[3], demands);
        find_departures(head, count, results[3], demands);
        Motions both[2];
        gather_motions(head, batches->solver->velocities.at, both);
        // A point may give back what it took in the substeps, which is no more than all of them
        // did.
        for (int i = 0; i < count; i++)
            points_of(head)[i].row.impulse = head->total;
        solve_points(head, count, demands, BOUNCE_ROUNDS, both);
        Floats load = f_zero();
        for (int i = 0; i < count; i++)
            load = f_add(load, f_sub(points_of(head)[i].row.impulse, head->total));
        results[0] = f_add(results[0], load);
        forget_friction(&head->friction);
        solve_friction(&head->friction, head->normal, count,
                       f_mul(head->coefficient, f_max(load, f_zero())), head->gives, both);
        scatter_velocities(head, batches->solver, both);
        f_scatter4(manifolds, offsetof(Manifold, impulse), results);
    }
}

#endif
