/// @file
/// Rigid bodies in 3D: those of type #TAC_DYNAMIC. A body's `physics` and its colliders' materials
/// say how it behaves.
///
/// A dynamic body's velocities are those of its centre of mass. No such body passes through a
/// static collider, at any speed. Bodies at rest sleep, and wake when they are touched, changed or
/// left without support. Sleep ends no contact.
#ifndef TACTUS_3D_DYNAMICS_H
#define TACTUS_3D_DYNAMICS_H

#include "world.h"

TAC_API tac_status tac3_body_set_physics(tac3_world *world, tac3_body body, tac3_physics physics);

typedef struct tac3_mass {
    float mass;
    tac3_vec centre;      ///< In the body's frame.
    tac3_inertia inertia; ///< About `centre`, in the body's frame.
} tac3_mass;

/// What a body weighs, whatever its type: its `physics`, and where that is silent, its enabled
/// colliders that are not triggers. If they weigh nothing, its mass is 1.
TAC_API tac3_mass tac3_body_mass(const tac3_world *world, tac3_body body);

/// @name Forces
/// These need a dynamic body, and wake it. A `point` is in the world; null is the centre of mass.
/// A force or a torque acts throughout the next step, and an impulse at once.
/// @{

TAC_API tac_status tac3_body_apply_force(tac3_world *world, tac3_body body, tac3_vec force,
                                         const tac3_vec *point);
TAC_API tac_status tac3_body_apply_torque(tac3_world *world, tac3_body body, tac3_spin torque);
TAC_API tac_status tac3_body_apply_impulse(tac3_world *world, tac3_body body, tac3_vec impulse,
                                           const tac3_vec *point);
TAC_API tac_status tac3_body_apply_angular_impulse(tac3_world *world, tac3_body body,
                                                   tac3_spin impulse);

/// @}

/// Whether a body sleeps. Only a dynamic one can.
TAC_API bool tac3_body_asleep(const tac3_world *world, tac3_body body);

/// Wakes a body, and those that rest with it.
TAC_API tac_status tac3_body_wake(tac3_world *world, tac3_body body);

/// A contact that is about to be solved. It may be one that the bodies only head for.
typedef struct tac3_response {
    tac3_party self, other; ///< `self` is on a dynamic body.
    tac3_vec point;
    tac3_vec normal; ///< From `self` toward `other`.
    float depth;     ///< Negative while they are still apart.
    /// A hook may change these three. It changes nothing by a number that is not usable.
    float friction, restitution;
    tac3_vec surface_velocity; ///< Of the surface of `other`, less that of `self`, in the world.
} tac3_response;

/// Returns false to drop a contact for this step. The pair still reports that it touches. It is
/// called on the thread that steps, in a fixed order, and must not change the world.
typedef bool tac3_contact_hook(const tac3_world *world, tac3_response *response, void *context);

/// Has `hook` see each contact of each step before it is solved. Null ends that.
TAC_API tac_status tac3_world_set_contact_hook(tac3_world *world, tac3_contact_hook *hook,
                                               void *context);

#endif
