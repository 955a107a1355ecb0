#include "world/crossing.h"

#include "geometry/any_shape.h"
#include "geometry/piece_pairs.h"
#include "world/motion.h"

// A sweep cannot turn, so a way that does is cut into stretches that each turn this far, in
// radians, or if that is too many, into this many.
#define STRETCH_TURN 0.05
enum { MAX_STRETCHES = 128 };

static void stretch_colliders_of(World *world, uint32_t body) {
    const Motion *motion = &world->motions.at[body];
    Vec back = narrow(
        subtract(widen(world->starts.at[body].pose.position), widen(motion->now.pose.position)));
    for (uint32_t slot = world->bodies.at[body].first_collider; slot != NONE;
         slot = world->colliders.at[slot].next) {
        float sway = world->bodies.at[body].type == TAC_CHARACTER
                         ? 0
                         : sway_of(world, slot, motion->now.pose.position);
        if (!world->solids.at[slot].enabled || (sway == 0 && all_zero(&back, DIM)))
            continue;
        Box box = world->broad.items.boxes.at[slot];
        stretch_box(&box, back, sway);
        broad_set(&world->broad, slot, box);
    }
}

static void stretch_those_that_moved(World *world, const SlotSet *bodies) {
    for (uint32_t i = 0; i < bodies->slots.count; i++)
        if (has_moved(world, bodies->slots.at[i]))
            stretch_colliders_of(world, bodies->slots.at[i]);
}

static void place_characters_that_moved(World *world) {
    const U32Array *characters = &world->characters.bodies.slots;
    for (uint32_t i = 0; i < characters->count; i++)
        if (shift_of(world, characters->at[i]) > 0)
            for_each_collider(world, characters->at[i], place_collider);
}

void stretch_boxes_back(World *world) {
    place_characters_that_moved(world); // whose boxes may hold a part of their way already
    stretch_those_that_moved(world, &world->movers);
    stretch_those_that_moved(world, &world->simulation.awake);
    stretch_those_that_moved(world, &world->characters.bodies);
}

void shrink_boxes(World *world) {
    place_restless(world, &world->carried.slots);
    place_restless(world, &world->simulation.colliders);
    place_characters_that_moved(world);
}

// How a collider's body moved in this step.
typedef struct {
    Pose start;
    Dvec motion;
    Dspin turn;
} Way;

static Way way_of(const World *world, uint32_t slot) {
    const Solid *solid = &world->solids.at[slot];
    const Motion *motion = &world->motions.at[solid->body];
    if (!has_moved(world, solid->body))
        return (Way){motion->now.pose};
    Pose from = world->starts.at[solid->body].pose, to = motion->now.pose;
    // A kinematic body's spin tells of whole turns too.
    Dspin turn = solid->type == TAC_KINEMATIC
                     ? spin_times(widen_spin(motion->spin), (double)world->dt)
                     : turn_between(from.rotation, to.rotation);
    return (Way){from, subtract(widen(to.position), widen(from.position)), turn};
}

static Placed placed_at(const World *world, uint32_t slot, const Way *way, double time) {
    Pose pose = way->start;
    if (spin_size(way->turn) > 0)
        pose.rotation = rotation_advanced(pose.rotation, narrow_spin(way->turn), (float)time);
    Frame body = frame_of(pose);
    body.origin = advance(body.origin, way->motion, time);
    return (Placed){&world->solids.at[slot].shape,
                    frame_within(&body, frame_of(offset_of(world, slot)))};
}

// The first moment at which two colliders overlapped. Its point is in the world, and its normal is
// out of the second.
static Cast first_meeting(const World *world, const uint32_t slots[2], uint32_t *first_part) {
    const Way ways[2] = {way_of(world, slots[0]), way_of(world, slots[1])};
    double turn = spin_size(ways[0].turn) + spin_size(ways[1].turn);
    int stretches = 1 + (int)lesser(turn / STRETCH_TURN, MAX_STRETCHES - 1);
    for (int i = 0; i < stretches; i++) {
        Placed from[2];
        Dvec motions[2];
        for (int side = 0; side < 2; side++) {
            from[side] = placed_at(world, slots[side], &ways[side], (double)i / stretches);
            Placed to = placed_at(world, slots[side], &ways[side], (i + 1.0) / stretches);
            Convex around = convex_around(&from[side]);
            Convex arrived = convex_around(&to);
            motions[side] = subtract(convex_middle(&arrived), convex_middle(&around));
        }
        Dvec motion = subtract(motions[0], motions[1]);
        Cast cast = shapes_sweep(&from[0], motion, &from[1]);
        if (!cast.hit)
            continue;
        if (first_part && !is_convex(from[0].shape))
            *first_part = shapes_sweep(&from[1], negated(motion), &from[0]).part;
        cast.point = narrow(advance(widen(cast.point), motions[1], (double)cast.fraction));
        return cast;
    }
    return (Cast){0};
}

void note_crossing(World *world, uint64_t key, Findings *findings) {
    const uint32_t slots[2] = {key_self(key), key_other(key)};
    if (pair_table_find(&world->touching, slots[0], slots[1]) != NONE ||
        !first_meeting(world, slots, NULL).hit)
        return;
    findings->failed = findings->failed || !ARRAY_ROOM(&world->memory, findings->crossed, 1);
    if (!findings->failed)
        ARRAY_PUSH(findings->crossed, key);
}

void describe_crossing(const World *world, uint64_t key, Event *event) {
    Cast cast =
        first_meeting(world, (uint32_t[]){key_self(key), key_other(key)}, &event->self.part);
    event->point = cast.point;
    event->normal = opposite(cast.normal);
    event->other.part = cast.part;
}
