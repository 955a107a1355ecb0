// The first phase of a step: moving bodies, and placing their colliders.
#ifndef TACTUS_WORLD_MOTION_H
#define TACTUS_WORLD_MOTION_H

#include "world/world.h"

#define move_bodies INTERNAL(move_bodies)
void move_bodies(World *world, float dt);

// Puts back what move_bodies() last moved.
#define unmove_bodies INTERNAL(unmove_bodies)
void unmove_bodies(World *world);

// Places enabled colliders of one type of body, which are restless.
#define place_restless INTERNAL(place_restless)
void place_restless(World *world, const U32Array *colliders);

// Tells the broad phase that the boxes of restless colliders have been written.
#define note_moves INTERNAL(note_moves)
void note_moves(World *world, const U32Array *colliders);

// Makes a box hold all that it passes as it moves, and `sway` more on each side.
static inline void stretch_box(Box *box, Vec motion, float sway) {
    float by[DIM];
    memcpy(by, &motion, sizeof by);
    for (int k = 0; k < DIM; k++) {
        box->min[k] += min_float(by[k], 0) - sway;
        box->max[k] += max_float(by[k], 0) + sway;
    }
}

// How far a step of its body's spin about `pivot` can move a collider.
#define sway_of INTERNAL(sway_of)
float sway_of(const World *world, uint32_t slot, Vec pivot);

// Has the boxes of the kinematic bodies hold their ways through the coming step.
#define stretch_carried INTERNAL(stretch_carried)
void stretch_carried(World *world);

// Gives each body that has a target the velocities that take it there in `dt`, and notes the
// old ones where prepare_undo() has made room.
#define aim_at_targets INTERNAL(aim_at_targets)
void aim_at_targets(World *world, float dt);

// Stops those bodies, once the step has succeeded.
#define finish_targets INTERNAL(finish_targets)
void finish_targets(World *world);

static inline void drop_target(World *world, uint32_t body) {
    if (body < world->targets.bodies.places.count)
        slot_set_remove(&world->targets.bodies, body);
}

typedef struct {
    void (*advance)(World *world, const uint32_t *bodies, uint32_t count, float dt);
    // Sets the colliders' poses and their boxes, but does not tell the broad phase. Their bodies
    // are all of one type.
    void (*place)(World *world, const uint32_t *colliders, uint32_t count);
} MotionKernels;

KERNELS_DECLARE(MotionKernels, INTERNAL(motion_kernels));

#endif
