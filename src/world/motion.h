// The first phase of a step: moving bodies, and placing their colliders.
#ifndef TACTUS_WORLD_MOTION_H
#define TACTUS_WORLD_MOTION_H

#include "world/world.h"

#define move_bodies INTERNAL(move_bodies)
void move_bodies(World *world, float dt);

// Puts back what move_bodies() last moved.
#define unmove_bodies INTERNAL(unmove_bodies)
void unmove_bodies(World *world);

typedef struct {
    void (*advance)(World *world, const uint32_t *bodies, uint32_t count, float dt);
    // Sets the colliders' poses and their boxes, but does not tell the broad phase.
    void (*place)(World *world, const uint32_t *colliders, uint32_t count);
} MotionKernels;

KERNELS_DECLARE(MotionKernels, INTERNAL(motion_kernels));

#endif
