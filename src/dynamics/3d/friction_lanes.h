// Friction in 3D: two rows along the surface, and one that resists twisting about the normal.
#ifndef TACTUS_DYNAMICS_3D_FRICTION_LANES_H
#define TACTUS_DYNAMICS_3D_FRICTION_LANES_H

#include "dynamics/row_lanes.h"

typedef struct {
    Vecs tangents[2];
    Row slides[2];
    Floats radius, twist_mass, twist_slip, twist;
} Friction;

ALWAYS_INLINE Turns turns_about(Vecs axis) { return (Turns){{axis.at[0], axis.at[1], axis.at[2]}}; }

ALWAYS_INLINE void prepare_friction(Friction *friction, const Footprint *foot,
                                    const Gives gives[2]) {
    Vecs normal = foot->normal, *tangents = friction->tangents;
    Bools leans_to_x = f_greater(f_abs(normal.at[0]), f_splat(0.6f));
    tangents[0] = v_normalized(v_select(leans_to_x, cross_axis(1, normal), cross_axis(0, normal)));
    tangents[1] = v_cross(normal, tangents[0]);
    Row *rows = friction->slides;
    Floats own[2];
    for (int i = 0; i < 2; i++) {
        aim_row(&rows[i], foot->arms, tangents[i], v_dot(foot->slip, tangents[i]),
                v_dot(foot->grip, tangents[i]));
        own[i] = coupling(gives, &rows[i], tangents[i], &rows[i], tangents[i]);
    }
    // Both rows get the mass of the direction that gives most, so that friction comes to lie
    // exactly against the slip, whichever way the tangents happen to point.
    Floats shared = coupling(gives, &rows[0], tangents[0], &rows[1], tangents[1]);
    Floats half_apart = f_scale(f_sub(own[0], own[1]), 0.5f);
    Floats most =
        f_add(f_scale(f_add(own[0], own[1]), 0.5f), f_add(f_abs(half_apart), f_abs(shared)));
    rows[0].mass = rows[1].mass = mass_of(most);
    Turns axis = turns_about(normal);
    friction->twist_mass = mass_of(f_add(turns_dot(turned_by(&gives[0], axis), axis),
                                         turns_dot(turned_by(&gives[1], axis), axis)));
    friction->radius = foot->radius;
    friction->twist_slip = foot->twist_slip;
    friction->twist = foot->twist;
}

// `impulses` are those of the two slides.
ALWAYS_INLINE void slide(const Friction *friction, const Floats impulses[2], const Gives gives[2],
                         Motions both[2]) {
    Turns moments[2];
    for (int side = 0; side < 2; side++)
        moments[side] = turns_add(turns_times(friction->slides[0].levers[side], impulses[0]),
                                  turns_times(friction->slides[1].levers[side], impulses[1]));
    push_bodies(
        v_advance(v_times(friction->tangents[0], impulses[0]), friction->tangents[1], impulses[1]),
        moments, gives, both);
}

ALWAYS_INLINE void twist_about(Vecs normal, Floats impulse, const Gives gives[2], Motions both[2]) {
    Turns moment = turns_about(v_times(normal, impulse));
    both[0].angular =
        turns_add(both[0].angular, turns_times(turned_by(&gives[0], moment), f_splat(-1)));
    both[1].angular = turns_add(both[1].angular, turned_by(&gives[1], moment));
}

// One point has no radius to resist a twist with.
ALWAYS_INLINE void warm_start_friction(const Friction *friction, Vecs normal, int point_count,
                                       const Gives gives[2], Motions both[2]) {
    slide(friction, (Floats[]){friction->slides[0].impulse, friction->slides[1].impulse}, gives,
          both);
    if (point_count > 1)
        twist_about(normal, friction->twist, gives, both);
}

ALWAYS_INLINE Floats twist_speed(const Friction *friction, Vecs normal, const Motions both[2]) {
    Turns axis = turns_about(normal);
    return f_add(f_sub(turns_dot(axis, both[1].angular), turns_dot(axis, both[0].angular)),
                 friction->twist_slip);
}

ALWAYS_INLINE void solve_twist(Friction *friction, Vecs normal, Floats limit, const Gives gives[2],
                               Motions both[2]) {
    Floats wanted =
        f_sub(friction->twist, f_mul(friction->twist_mass, twist_speed(friction, normal, both)));
    Floats total = f_clamp(wanted, f_negate(limit), limit);
    twist_about(normal, f_sub(total, friction->twist), gives, both);
    friction->twist = total;
}

ALWAYS_INLINE void solve_friction(Friction *friction, Vecs normal, int point_count, Floats limit,
                                  const Gives gives[2], Motions both[2]) {
    if (point_count > 1)
        solve_twist(friction, normal, f_mul(limit, friction->radius), gives, both);
    Row *rows = friction->slides;
    Floats wanted[2], changes[2];
    for (int i = 0; i < 2; i++)
        wanted[i] = f_sub(rows[i].impulse,
                          f_mul(rows[i].mass, row_speed(&rows[i], friction->tangents[i], both)));
    Floats size = f_sqrt(f_mul_add(wanted[0], wanted[0], f_square(wanted[1])));
    Floats share = f_select(f_greater(size, limit), f_div(limit, size), f_splat(1));
    for (int i = 0; i < 2; i++) {
        changes[i] = f_sub(f_mul(wanted[i], share), rows[i].impulse);
        rows[i].impulse = f_mul(wanted[i], share);
    }
    slide(friction, changes, gives, both);
}

ALWAYS_INLINE Floats friction_work(const Friction *friction, Vecs normal, const Motions mean[2]) {
    Floats work = f_mul(friction->twist, twist_speed(friction, normal, mean));
    for (int i = 0; i < 2; i++)
        work = f_mul_add(friction->slides[i].impulse,
                         row_speed(&friction->slides[i], friction->tangents[i], mean), work);
    return work;
}

ALWAYS_INLINE void forget_friction(Friction *friction) {
    friction->slides[0].impulse = friction->slides[1].impulse = friction->twist = f_zero();
}

ALWAYS_INLINE Vecs friction_impulse(const Friction *friction, Vecs normal, Floats *twist) {
    (void)normal;
    *twist = friction->twist;
    return v_advance(v_times(friction->tangents[0], friction->slides[0].impulse),
                     friction->tangents[1], friction->slides[1].impulse);
}

#endif
