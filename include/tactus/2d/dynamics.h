/// @file
/// Rigid bodies in 2D: those of type #TAC_DYNAMIC. A body's `physics` and its colliders' materials
/// say how it behaves.
///
/// A dynamic body's velocities are those of its centre of mass. No such body passes through a
/// static collider, at any speed. Bodies at rest sleep, and wake when they are touched, changed or
/// left without support. Sleep ends no contact.
#ifndef TACTUS_2D_DYNAMICS_H
#define TACTUS_2D_DYNAMICS_H

#include "world.h"

TAC_API tac_status tac2_body_set_physics(tac2_world *world, tac2_body body, tac2_physics physics);

typedef struct tac2_mass {
    float mass;
    tac2_vec centre;      ///< In the body's frame.
    tac2_inertia inertia; ///< About `centre`, in the body's frame.
} tac2_mass;

/// What a body weighs, whatever its type: its `physics`, and where that is silent, its enabled
/// colliders that are not triggers. If they weigh nothing, its mass is 1.
TAC_API tac2_mass tac2_body_mass(const tac2_world *world, tac2_body body);

/// @name Forces
/// These need a dynamic body, and wake it. A `point` is in the world; null is the centre of mass.
/// A force or a torque acts throughout the next step, and an impulse at once.
/// @{

TAC_API tac_status tac2_body_apply_force(tac2_world *world, tac2_body body, tac2_vec force,
                                         const tac2_vec *point);
TAC_API tac_status tac2_body_apply_torque(tac2_world *world, tac2_body body, tac2_spin torque);
TAC_API tac_status tac2_body_apply_impulse(tac2_world *world, tac2_body body, tac2_vec impulse,
                                           const tac2_vec *point);
TAC_API tac_status tac2_body_apply_angular_impulse(tac2_world *world, tac2_body body,
                                                   tac2_spin impulse);

/// @}

/// Whether a body sleeps. Only a dynamic one can.
TAC_API bool tac2_body_asleep(const tac2_world *world, tac2_body body);

/// Wakes a body, and those that rest with it.
TAC_API tac_status tac2_body_wake(tac2_world *world, tac2_body body);

/// A contact that is about to be solved. It may be one that the bodies only head for.
typedef struct tac2_response {
    tac2_party self, other; ///< `self` is on a dynamic body.
    tac2_vec point;
    tac2_vec normal; ///< From `self` toward `other`.
    float depth;     ///< Negative while they are still apart.
    /// A hook may change these three. It changes nothing by a number that is not usable.
    float friction, restitution;
    tac2_vec surface_velocity; ///< Of the surface of `other`, less that of `self`, in the world.
} tac2_response;

/// Returns false to drop a contact for this step. The pair still reports that it touches. It is
/// called on the thread that steps, in a fixed order, and must not change the world.
typedef bool tac2_contact_hook(const tac2_world *world, tac2_response *response, void *context);

/// Has `hook` see each contact of each step before it is solved. Null ends that.
TAC_API tac_status tac2_world_set_contact_hook(tac2_world *world, tac2_contact_hook *hook,
                                               void *context);

#endif
