// The characters' part of a step.
//
// All move at once, on the world's threads, each against the others as they stood. Of two whose
// ways may have crossed, the one in the later slot goes back, to a place that no other has taken,
// and those then move one at a time. So no two end up in each other, whatever the threads.
#include "world/characters/body.h"
#include "world/motion.h"

enum { LEAST_PER_TASK = 32 };

typedef struct {
    World *world;
    uint32_t tasks;
    void (*act)(World *world, uint32_t slot, uint32_t task);
} Round;

static void run_task(int task, void *context) {
    const Round *round = context;
    const U32Array *slots = &round->world->characters.bodies.slots;
    Slice share = slice_of(slots->count, task, round->tasks);
    for (uint32_t i = share.first; i < share.end; i++)
        round->act(round->world, slots->at[i], (uint32_t)task);
}

static bool has_failed(const Characters *characters) {
    bool failed = false;
    for (uint32_t i = 0; i < characters->benches.count; i++)
        failed |= characters->benches.at[i].failed;
    return failed;
}

static bool on_threads(World *world, void (*act)(World *, uint32_t, uint32_t)) {
    const Jobs *jobs = &world->broad.jobs;
    Round round = {world, tasks_for(jobs, world->characters.bodies.slots.count, LEAST_PER_TASK),
                   act};
    broad_prepare_queries(&world->broad);
    tac_jobs_run(jobs, round.tasks, run_task, &round);
    return !has_failed(&world->characters);
}

static void one_by_one(World *world, void (*act)(World *, uint32_t)) {
    const U32Array *slots = &world->characters.bodies.slots;
    for (uint32_t i = 0; i < slots->count; i++)
        act(world, slots->at[i]);
}

static void swap_bumps(Characters *characters) {
    for (uint32_t i = 0; i < characters->benches.count; i++) {
        Workbench *bench = &characters->benches.at[i];
        BumpArray newer = bench->bumps;
        bench->bumps = bench->old_bumps;
        bench->old_bumps = newer;
    }
}

static void remember(World *world, uint32_t slot) {
    Character *character = character_of(world, slot);
    Motion *motion = &world->motions.at[slot];
    world->starts.at[slot] = motion->now;
    character->before = character->now;
    character->old_velocity = motion->velocity;
    character->start = exact_position(&motion->now);
    character->push = zero_vector();
    character->floor_velocity = (Vec){0};
    character->has_arrived = character->is_waiting = false;
}

// How far it is from its `start`.
static Dvec headway_of(const World *world, uint32_t slot) {
    return subtract(exact_position(&world->motions.at[slot].now), character_of(world, slot)->start);
}

static void go_to(World *world, uint32_t slot, Dvec position) {
    Dvec old = widen(world->motions.at[slot].now.pose.position);
    set_exact_position(world, slot, position);
    if (magnitude(subtract(widen(narrow(position)), old)) > 0)
        for_each_collider(world, slot, place_collider);
}

static void ride_task(World *world, uint32_t slot, uint32_t task) {
    ride(world, slot, &world->characters.benches.at[task]);
}

static void go_to_start(World *world, uint32_t slot) {
    if (magnitude(headway_of(world, slot)) > 0)
        go_to(world, slot, character_of(world, slot)->start);
    character_of(world, slot)->start = exact_position(&world->motions.at[slot].now);
}

// While they ride, the box of a kinematic body holds its whole way, so that they find it.
static bool ride_all(World *world) {
    const U32Array *carried = &world->carried.slots;
    if (carried->count == 0 && !world->simulation.moved)
        return true;
    for (uint32_t i = 0; i < carried->count; i++) {
        uint32_t body = world->solids.at[carried->at[i]].body;
        Vec now = world->motions.at[body].now.pose.position;
        stretch_box(&world->broad.items.boxes.at[carried->at[i]],
                    narrow(subtract(widen(world->starts.at[body].pose.position), widen(now))),
                    sway_of(world, carried->at[i], now));
    }
    note_moves(world, carried);
    bool done = on_threads(world, ride_task);
    place_restless(world, carried);
    one_by_one(world, go_to_start);
    return done && pass_on_pushes(world);
}

static void first_turn(World *world, uint32_t slot, uint32_t task) {
    character_of(world, slot)->end = take_turn(world, slot, task, zero_vector());
}

static bool has_walked(const World *world, uint32_t slot) {
    return magnitude(subtract(widen(world->motions.at[slot].now.pose.position),
                              widen(narrow(character_of(world, slot)->start)))) > 0;
}

// Its boxes are left to hold its whole way.
static void go_to_end(World *world, uint32_t slot) {
    const Character *character = character_of(world, slot);
    if (magnitude(subtract(character->end, character->start)) == 0)
        return;
    Dvec old = widen(world->motions.at[slot].now.pose.position);
    go_to(world, slot, character->end);
    Vec back = narrow(subtract(old, widen(world->motions.at[slot].now.pose.position)));
    for (uint32_t collider = world->bodies.at[slot].first_collider; collider != NONE;
         collider = world->colliders.at[collider].next)
        if (!all_zero(&back, DIM))
            stretch_box(&world->broad.items.boxes.at[collider], back, 0);
}

typedef struct {
    Search search;
    const World *world;
    uint32_t collider;
    bool found;
} RivalSearch;

static void note_rival(Search *search, uint32_t other) {
    RivalSearch *rivals = (RivalSearch *)search;
    const World *world = rivals->world;
    const Solid *solid = &world->solids.at[other];
    rivals->found |= solid->type == TAC_CHARACTER && !solid->trigger &&
                     solid->body < world->solids.at[rivals->collider].body &&
                     has_walked(world, solid->body) &&
                     obstacle_between(world, rivals->collider, other) == TAC_REASON_TOUCHING;
}

static bool has_rival(World *world, uint32_t slot) {
    RivalSearch rivals = {.world = world};
    for (uint32_t collider = world->bodies.at[slot].first_collider; collider != NONE;
         collider = world->colliders.at[collider].next) {
        const Solid *solid = &world->solids.at[collider];
        rivals.collider = collider;
        rivals.search = (Search){world->broad.items.boxes.at[collider],
                                 world->collides_with[solid->layer], note_rival};
        if (!solid->trigger && world->solids.at[collider].enabled)
            group_search(&world->broad.moving, &rivals.search);
    }
    return rivals.found;
}

// One that stands on another always waits for it, to be carried.
static void decide_on_waiting(World *world, uint32_t slot, uint32_t task) {
    (void)task;
    character_of(world, slot)->is_waiting =
        carrier_of(world, slot) != NONE || (has_walked(world, slot) && has_rival(world, slot));
}

static void go_back_if_waiting(World *world, uint32_t slot) {
    if (character_of(world, slot)->is_waiting)
        go_to(world, slot, character_of(world, slot)->start);
}

// A stack of characters moves from the bottom up.
static void second_turn(World *world, uint32_t slot) {
    U32Array *stack = &world->characters.queue;
    stack->count = 0;
    for (; slot != NONE && character_of(world, slot)->is_waiting; slot = carrier_of(world, slot)) {
        character_of(world, slot)->is_waiting = false;
        ARRAY_PUSH(*stack, slot);
    }
    while (stack->count > 0) {
        slot = stack->at[--stack->count];
        uint32_t carrier = carrier_of(world, slot);
        Dvec carry = carrier == NONE ? zero_vector() : headway_of(world, carrier);
        go_to(world, slot, take_turn(world, slot, 0, carry));
    }
}

static bool list_bumps(World *world) {
    Characters *characters = &world->characters;
    size_t most = 0;
    for (uint32_t i = 0; i < characters->benches.count; i++)
        most += characters->benches.at[i].bumps.count;
    if (!ARRAY_RESERVE(&world->memory, characters->bumps, most))
        return false;
    for (uint32_t i = 0; i < characters->bodies.slots.count; i++) {
        uint32_t slot = characters->bodies.slots.at[i];
        const Stance *stance = &character_of(world, slot)->now;
        const Move *report = &stance->report;
        for (uint32_t k = 0; k < report->bump_count; k++) {
            const TAC(bump) *bump =
                &characters->benches.at[stance->task].bumps.at[stance->first_bump + k];
            bool is_floor = report->on_floor &&
                            bump->other.collider.id == report->floor.other.collider.id &&
                            dot(widen(bump->normal), widen(report->floor.normal)) > 0.999;
            ARRAY_PUSH(characters->bumps, (Bump){slot, slot_of_party(&bump->other), bump->point,
                                                 bump->normal, stance->tried, is_floor});
        }
    }
    return true;
}

bool move_characters(World *world) {
    Characters *characters = &world->characters;
    uint32_t count = characters->bodies.slots.count;
    swap_bumps(characters);
    characters->bumps.count = 0;
    for (uint32_t i = 0; i < characters->benches.count; i++) {
        characters->benches.at[i].bumps.count = 0;
        characters->benches.at[i].failed = false;
    }
    if (count == 0)
        return true;
    one_by_one(world, remember);
    if (!ARRAY_RESERVE(&world->memory, characters->queue, count) || !ride_all(world) ||
        !on_threads(world, first_turn))
        return false;
    one_by_one(world, go_to_end);
    if (count > 1) {
        on_threads(world, decide_on_waiting);
        one_by_one(world, go_back_if_waiting);
        one_by_one(world, second_turn);
    }
    return !has_failed(characters) && list_bumps(world);
}

static void restore(World *world, uint32_t slot) {
    Character *character = character_of(world, slot);
    Motion *motion = &world->motions.at[slot];
    character->now = character->before;
    motion->now = world->starts.at[slot];
    motion->velocity = character->old_velocity;
    for_each_collider(world, slot, place_collider);
}

void unmove_characters(World *world) {
    swap_bumps(&world->characters);
    world->characters.bumps.count = 0;
    one_by_one(world, restore);
}
