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

// A pass over one batch, between its parts.
typedef struct {
    Motions both[2];
    Demand demands[MAX_CONTACT_POINTS];
    Floats lacking[MAX_CONTACT_POINTS], totals[MAX_CONTACT_POINTS]; // speeds, and impulses
} Pass;

// Solving a manifold's points once each, in turn, would tip whatever rests on them the way of the
// first. So they go round several times, by their couplings alone.
ALWAYS_INLINE void go_round(Head *head, int count, Pass *pass) {
    for (int i = 0; i < count; i++) {
        const Demand *demand = &pass->demands[i];
        Floats wanted =
            f_mul(f_mul_add(demand->mass, pass->lacking[i], pass->totals[i]), demand->share);
        Floats change = f_sub(f_max(wanted, f_zero()), pass->totals[i]);
        pass->totals[i] = f_max(wanted, f_zero());
        for (int j = 0; j < count; j++)
            pass->lacking[j] = f_sub(pass->lacking[j], f_mul(change, coupling_of(head, i, j)));
    }
}

// The pass has its motions and its demands.
ALWAYS_INLINE void start_pass(Head *head, int count, Pass *pass) {
    const Point *points = points_of(head);
    for (int i = 0; i < count; i++) {
        pass->lacking[i] =
            f_sub(pass->demands[i].least, row_speed(&points[i].row, head->normal, pass->both));
        pass->totals[i] = points[i].row.impulse;
    }
}

ALWAYS_INLINE void finish_pass(Head *head, int count, Pass *pass) {
    Point *points = points_of(head);
    Floats changes[MAX_CONTACT_POINTS] = {0};
    for (int i = 0; i < count; i++) {
        changes[i] = f_sub(pass->totals[i], points[i].row.impulse);
        points[i].row.impulse = pass->totals[i];
    }
    push_at_points(head, count, changes, pass->both);
}

#endif
