// What other bodies do to a character before its own move: they carry it, and they push it. Only
// what has not moved can hold it back, so it is never pushed through a wall.
#include "world/characters/body.h"

// How often, on average, one character may be pushed by others in a step.
enum { MAX_SHOVES = 8 };

static bool is_fixed(const World *world, uint32_t collider, uint32_t subject) {
    (void)subject;
    return !responds(world->solids.at[collider].type) && !is_pusher(world, collider);
}

static bool is_fixed_or_on(const World *world, uint32_t collider, uint32_t body) {
    return world->solids.at[collider].body == body || is_fixed(world, collider, body);
}

static bool is_subject(const World *world, uint32_t collider, uint32_t subject) {
    (void)world;
    return collider == subject;
}

// How far this step has taken the point of a body that was at `point`.
static Dvec displacement(const World *world, uint32_t body, Dvec point) {
    Frame before = frame_of(world->starts.at[body].pose);
    Frame now = frame_of(world->motions.at[body].now.pose);
    Dvec local = point_to_local(&before, point);
    Dvec turn = subtract(direction_to_world(&now, local), direction_to_world(&before, local));
    return add(subtract(now.origin, before.origin), turn);
}

// The body that moves it by being under it, or under those that it stands on, or NONE.
static uint32_t vehicle_of(const World *world, uint32_t slot) {
    for (uint32_t left = world->characters.bodies.slots.count; left > 0; left--) {
        uint32_t floor = floor_of(world, &character_of(world, slot)->before);
        if (floor == NONE)
            break;
        slot = world->solids.at[floor].body;
        if (world->solids.at[floor].type != TAC_CHARACTER)
            return has_moved(world, slot) ? slot : NONE;
    }
    return NONE;
}

// A new character was put in the world as it was before this step, so that is where it leaves walls
// and looks for a floor. Returns its vehicle, or NONE.
static uint32_t arrive(Mover *mover) {
    set_looking_back(mover, true);
    leave_walls(mover);
    Dvec position = mover->now.position;
    Block floor;
    mover->is_grounded = advance_mover(mover, times(mover->up, -2 * mover->give), &floor) >= 0 &&
                         is_walkable(mover, floor.normal);
    mover->now.position = position;
    set_looking_back(mover, false);
    return mover->is_grounded && is_pusher(mover->sieve.world, floor.obstacle.collider)
               ? solid_of(mover, &floor.obstacle)->body
               : NONE;
}

// It does not tilt with a floor that tilts, so it is lifted clear and set down again.
static void carry(Mover *mover, uint32_t vehicle, Character *character) {
    const World *world = mover->sieve.world;
    Dvec foot = advance(mover->now.position, mover->up, -mover->sole);
    Dvec motion = displacement(world, vehicle, foot);
    double span = length_of(subtract(mover->extent.high, mover->extent.low));
    Dvec above = displacement(world, vehicle, advance(foot, mover->up, span / 2));
    double tilt = length_of(subtract(above, motion));
    character->floor_velocity = narrow(within_limit(times(motion, 1 / (double)world->dt)));
    mover->scope = (Scope){is_fixed};
    tilt = tilt > mover->hair ? tilt : 0;
    glide(mover, advance(motion, mover->up, tilt), false);
    Block floor;
    mover->scope = (Scope){is_fixed_or_on, vehicle};
    advance_mover(mover, times(mover->up, -2 * tilt), &floor);
}

typedef struct {
    Mover *mover;
    uint32_t vehicle;
    Dvec start; // of the step
} Ride;

// Seen from the pusher, it is the character that moves, and it slides. It is pushed by as much as
// that sliding leaves it short, so no pusher is too fast.
static void yield_to(uint32_t collider, void *context) {
    const Ride *ride = context;
    Mover *mover = ride->mover;
    const World *world = mover->sieve.world;
    uint32_t body = world->solids.at[collider].body;
    if (body == ride->vehicle || !is_pusher(world, collider))
        return;
    Dvec here = mover->now.position;
    mover->now.position = add(ride->start, displacement(world, body, ride->start));
    mover->scope = (Scope){is_subject, collider};
    glide(mover, subtract(here, mover->now.position), false);
    Dvec push = subtract(mover->now.position, here);
    mover->now.position = here;
    mover->scope = (Scope){is_fixed};
    give_way(mover, normalized(push), length_of(push));
}

void ride(World *world, uint32_t slot, Workbench *bench) {
    Character *character = character_of(world, slot);
    Mover mover; // not zeroed: it is large
    Ride ride = {&mover, vehicle_of(world, slot), character->start};
    bool has_pushers = world->carried.slots.count > 0;
    if ((ride.vehicle == NONE && !has_pushers) || !embody(world, slot, bench, &mover))
        return;
    mover.is_grounded = character->before.report.on_floor;
    if (character->before.is_new) {
        ride.vehicle = arrive(&mover);
        ride.start = mover.now.position;
        character->has_arrived = true;
    }
    Extent from = mover_extent(&mover);
    if (ride.vehicle != NONE)
        carry(&mover, ride.vehicle, character);
    Dvec carried = mover.now.position;
    if (has_pushers)
        visit_colliders(&mover, extent_union(from, mover_extent(&mover)), yield_to, &ride);
    character->push = subtract(mover.now.position, carried);
    character->start = within_limit(mover.now.position);
}

typedef struct {
    World *world;
    uint32_t pusher;
    Dvec direction;
    double distance;
} Shove;

static void find_exit(const Mover *mover, Obstacle *obstacle, void *context) {
    Shove *shove = context;
    if (solid_of(mover, obstacle)->body == shove->pusher && magnitude(obstacle->one_way) == 0 &&
        is_within(mover, obstacle, -mover->give))
        shove->distance =
            greater(shove->distance, exit_distance(mover, obstacle, shove->direction));
}

// Only a character that was ahead of the pusher is pushed on, so none pushes back.
static void shove_ahead(uint32_t collider, void *context) {
    Shove *shove = context;
    World *world = shove->world;
    uint32_t slot = world->solids.at[collider].body;
    Dvec lead = subtract(widen(world->starts.at[slot].pose.position),
                         widen(world->starts.at[shove->pusher].pose.position));
    U32Array *queue = &world->characters.queue;
    Workbench *bench = world->characters.benches.at;
    Mover mover; // not zeroed: it is large
    if (world->solids.at[collider].type != TAC_CHARACTER || dot(lead, shove->direction) <= 0 ||
        !embody(world, slot, bench, &mover))
        return;
    Character *character = character_of(world, slot);
    shove->distance = 0;
    visit_obstacles(&mover, zero_vector(), find_exit, shove);
    mover.scope = (Scope){is_fixed};
    give_way(&mover, shove->direction, shove->distance);
    Dvec push = subtract(mover.now.position, character->start);
    bench->failed = !ARRAY_ROOM(&world->memory, *queue, 1);
    if (magnitude(push) <= mover.hair || bench->failed)
        return;
    character->push = add(character->push, push);
    character->start = mover.now.position;
    set_exact_position(world, slot, character->start);
    for_each_collider(world, slot, place_collider);
    ARRAY_PUSH(*queue, slot);
}

bool pass_on_pushes(World *world) {
    const U32Array *slots = &world->characters.bodies.slots;
    U32Array *queue = &world->characters.queue;
    queue->count = 0;
    for (uint32_t i = 0; i < slots->count; i++)
        if (magnitude(character_of(world, slots->at[i])->push) > 0)
            ARRAY_PUSH(*queue, slots->at[i]);
    for (uint32_t i = 0; i < queue->count && i < MAX_SHOVES * slots->count; i++) {
        uint32_t slot = queue->at[i];
        Mover mover; // only its filter and its extent are used, so its bench is free for others
        if (!embody(world, slot, world->characters.benches.at, &mover))
            continue;
        Dvec push = character_of(world, slot)->push;
        Shove shove = {world, slot, normalized(push)};
        visit_colliders(&mover, mover_extent(&mover), shove_ahead, &shove);
    }
    return !world->characters.benches.at[0].failed;
}
