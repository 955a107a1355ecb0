// Friction in 2D: one row, along the surface.
#ifndef TACTUS_DYNAMICS_2D_FRICTION_LANES_H
#define TACTUS_DYNAMICS_2D_FRICTION_LANES_H

#include "dynamics/row_lanes.h"

typedef Row Friction;

ALWAYS_INLINE void prepare_friction(Friction *row, const Footprint *foot, const Gives gives[2]) {
    Vecs tangent = v_perpendicular(foot->normal);
    aim_row(row, foot->arms, tangent, v_dot(foot->slip, tangent), v_dot(foot->grip, tangent));
    row->mass = mass_of(coupling(gives, row, tangent, row, tangent));
}

ALWAYS_INLINE void rub(const Friction *row, Vecs normal, Floats impulse, const Gives gives[2],
                       Motions both[2]) {
    const Turns moments[2] = {turns_times(row->levers[0], impulse),
                              turns_times(row->levers[1], impulse)};
    push_bodies(v_times(v_perpendicular(normal), impulse), moments, gives, both);
}

ALWAYS_INLINE void warm_start_friction(const Friction *row, Vecs normal, int point_count,
                                       const Gives gives[2], Motions both[2]) {
    (void)point_count;
    rub(row, normal, row->impulse, gives, both);
}

ALWAYS_INLINE void solve_friction(Friction *row, Vecs normal, int point_count, Floats limit,
                                  const Gives gives[2], Motions both[2]) {
    (void)point_count;
    Vecs tangent = v_perpendicular(normal);
    Floats wanted = f_sub(row->impulse, f_mul(row->mass, row_speed(row, tangent, both)));
    Floats total = f_clamp(wanted, f_negate(limit), limit);
    rub(row, normal, f_sub(total, row->impulse), gives, both);
    row->impulse = total;
}

ALWAYS_INLINE Floats friction_work(const Friction *row, Vecs normal, const Motions mean[2]) {
    return f_mul(row->impulse, row_speed(row, v_perpendicular(normal), mean));
}

ALWAYS_INLINE void forget_friction(Friction *row) { row->impulse = f_zero(); }

ALWAYS_INLINE Vecs friction_impulse(const Friction *row, Vecs normal, Floats *twist) {
    *twist = f_zero();
    return v_times(v_perpendicular(normal), row->impulse);
}

#endif
