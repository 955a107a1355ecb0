// Solving the points of a manifold together.
#ifndef TACTUS_DYNAMICS_POINTS_LANES_H
#define TACTUS_DYNAMICS_POINTS_LANES_H

#include "dynamics/batch_lanes.h"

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

#endif
