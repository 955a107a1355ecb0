// What a world is made of. Bodies and colliders are slots in parallel arrays of records. A
// collider's slot is also its slot in the broad phase.
#ifndef TACTUS_WORLD_WORLD_H
#define TACTUS_WORLD_WORLD_H

#include "base/pair_table.h"
#include "base/text.h"
#include "index/broad_phase.h"
#include "world/characters/characters.h"
#include "world/records.h"

// A new member needs a row in state.c, which says whether a snapshot keeps it.
struct TAC(world) {
    Memory memory;
    ErrorLog log;
    // Two states of a world with the same edition have the same records: see note_edit().
    uint64_t edition, editions_issued;
    uint32_t snapshots; // they live in its memory, so this struct lasts until they are gone too
    bool is_destroyed;
    BroadPhase broad;
    float unit;
    Vec gravity;
    float dt; // of the step that is running, or the last

    const char *layer_names[TAC_MAX_LAYERS]; // but for the first; they are kept among the tags
    tac_layers collides_with[TAC_MAX_LAYERS];
    int layer_count;
    uint32_t fast_count, trigger_count; // of bodies, and of colliders
    TextPool tags;

    Handles body_handles;
    ARRAY(Body) bodies;
    // These five are only as long as they have to be.
    ARRAY(char *) names;           // null for none
    ARRAY(const char *) body_tags; // the same
    ARRAY(tac_gait) gaits;
    U32Array first_listeners;
    U32Array first_departed; // of the colliders destroyed since the last step; it has room for all
    ARRAY(Motion) motions;
    // Where the step that is running found each body that it has moved. No later step reads it.
    ARRAY(Whereabouts) starts;
    PairTable exclusions; // of bodies
    SlotSet movers;       // the enabled kinematic bodies that have a velocity
    Targets targets;
    U32Array moved; // the bodies that the last step moved
    SlotSet reborn; // the slots that have been given to new bodies since
    Characters characters;
    Simulation simulation;

    Handles collider_handles;
    ARRAY(Collider) colliders;
    ARRAY(Solid) solids;
    // These four are only as long as they have to be.
    ARRAY(void *) collider_data;
    ARRAY(Pose) offsets;
    ARRAY(Scaling) scalings;
    ARRAY(Finish) finishes;
    U64Array edited_near; // scratch
    SlotSet carried;      // the enabled colliders of the movers
    SlotSet withdrawn;    // colliders taken out of the broad phase since the last step
    // Destroyed colliders keep their slots while events may name them: this is the first of
    // those whose exits are still to come.
    uint32_t departed;

    uint32_t attempt, last_step; // a step that fails counts as an attempt only
    PairTable touching;
    ARRAY(Touch) touches;           // in the table's order
    Findings *findings;             // one for each thread
    U64Array began, ended, crossed; // this step's changes
    U32Array ended_places;          // in `touching`
    U64Array stays, sort_scratch;
    ARRAY(Event) events;
    tac_stats stats;
    Undo undo;

    ARRAY(Listener) listeners;
    uint32_t first_listener, free_listener;
    uint32_t listening, listening_to_stays; // how many listeners are
    bool triggers_changed;                  // since the last step
    bool stepping, dispatching;             // the second follows the first
};

// Call this with any change to the records that a step seldom touches: Bodies, Colliders, their
// handles, geometry, layerings, and the tables that are only as long as they have to be. A snapshot
// copies them only after such a change.
static inline void note_edit(World *world) { world->edition = ++world->editions_issued; }

// Logs a failed call, if there is a world to log it in.
static inline tac_status refuse(const World *world, const char *function, const tac_error *error) {
    return world ? tac_log_error((ErrorLog *)&world->log, function, error) : error->status;
}

static inline bool find_slot(const Handles *handles, uint64_t handle, const char *name,
                             uint32_t *slot, tac_error *error) {
    *slot = slot_of_handle(handle);
    return handle_lives(handles, handle) || tac_fail_handle(handles, handle, name, error);
}

// These check `world` too. `name` is the argument's.
static inline bool find_body(const World *world, BodyHandle body, const char *name, uint32_t *slot,
                             tac_error *error) {
    return check_pointer(world, "world", error) &&
           find_slot(&world->body_handles, body.id, name, slot, error);
}

static inline bool find_collider(const World *world, ColliderHandle collider, uint32_t *slot,
                                 tac_error *error) {
    return check_pointer(world, "world", error) &&
           find_slot(&world->collider_handles, collider.id, "collider", slot, error);
}

// For a call that neither a hook nor a listener may make. `verb` is what it does to the world.
static inline bool check_between_steps(const World *world, const char *verb, tac_error *error) {
    return check_pointer(world, "world", error) &&
           (!(world->stepping || world->dispatching) ||
            tac_fail(error, TAC_ERROR_ARGUMENT, "a %s cannot %s its world",
                     world->stepping ? "hook" : "listener", verb));
}

static inline bool check_memory(bool obtained, tac_error *error) {
    if (!obtained)
        tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    return obtained;
}

// Whether both a collider and its body are.
static inline bool is_enabled(const World *world, const Solid *solid) {
    return solid->enabled && world->bodies.at[solid->body].enabled;
}

static inline Placed placed_solid(const World *world, uint32_t slot) {
    return place(&world->solids.at[slot].shape, world->solids.at[slot].pose);
}

// Null if it has none.
static inline char *name_of(const World *world, uint32_t body) {
    return body < world->names.count ? world->names.at[body] : NULL;
}

static inline const char *tag_of(const World *world, uint32_t body) {
    const char *tag = body < world->body_tags.count ? world->body_tags.at[body] : NULL;
    return tag ? tag : "";
}

static inline void *collider_data_of(const World *world, uint32_t slot) {
    return slot < world->collider_data.count ? world->collider_data.at[slot] : NULL;
}

// For a table of where each body's list of something starts.
static inline uint32_t first_in(const U32Array *firsts, uint32_t body) {
    return body < firsts->count ? firsts->at[body] : NONE;
}

// The table must have room for the body.
static inline uint32_t *start_of_list(U32Array *firsts, uint32_t body) {
    while (firsts->count <= body)
        ARRAY_PUSH(*firsts, NONE);
    return &firsts->at[body];
}

static inline const Pose *no_offset(void) {
    static const Pose none = {.rotation.COSINE = 1};
    return &none;
}

// Its rotation is of unit length.
static inline const Pose *stored_offset(const World *world, uint32_t slot) {
    return slot < world->offsets.count ? &world->offsets.at[slot] : no_offset();
}

static inline Pose offset_of(const World *world, uint32_t slot) {
    return *stored_offset(world, slot);
}

// A collider's shape as it was given, and its scale.
#define scaling_of INTERNAL(scaling_of)
Scaling scaling_of(const World *world, uint32_t slot);

// A step does not carry a disabled collider along with its body, so its pose may be an old one.
static inline Placed placed_now(const World *world, uint32_t slot) {
    Placed placed = placed_solid(world, slot);
    if (!world->solids.at[slot].enabled) {
        Frame body = frame_of(world->motions.at[world->solids.at[slot].body].now.pose);
        placed.frame = frame_within(&body, frame_of(offset_of(world, slot)));
    }
    return placed;
}

ALWAYS_INLINE void prefetch_solid(const World *world, uint32_t slot) {
    prefetch_lines(&world->solids.at[slot], sizeof(Solid));
}

// Starts to fetch what party_of() reads besides the Solid.
ALWAYS_INLINE void prefetch_party(const World *world, uint32_t slot) {
    uint32_t body = world->solids.at[slot].body;
    PREFETCH(&world->bodies.at[body]);
    PREFETCH(&world->collider_handles.stamps.at[slot]);
    PREFETCH(&world->body_handles.stamps.at[body]);
    if (body < world->body_tags.count)
        PREFETCH((const void *)&world->body_tags.at[body]);
    if (slot < world->collider_data.count)
        PREFETCH((const void *)&world->collider_data.at[slot]);
}

static inline Party party_of(const World *world, uint32_t slot) {
    const Solid *solid = &world->solids.at[slot];
    return (Party){{handle_of(&world->body_handles, solid->body)},
                   {handle_of(&world->collider_handles, slot)},
                   tag_of(world, solid->body),
                   world->bodies.at[solid->body].user_data,
                   collider_data_of(world, slot),
                   solid->layer,
                   0};
}

static inline bool bodies_excluded(const World *world, uint32_t a, uint32_t b) {
    return pair_table_first(&world->exclusions, a) != NONE &&
           pair_table_find(&world->exclusions, a, b) != NONE;
}

static inline double world_length(const World *world, double units) {
    return units * (double)world->unit;
}

// Whether a body of this type is stopped by what it meets.
static inline bool responds(tac_body_type type) { return type >= TAC_CHARACTER; }

static inline Finish finish_of(const World *world, uint32_t slot) {
    return slot < world->finishes.count ? world->finishes.at[slot] : (Finish){0};
}

// As it was given.
static inline tac_gait gait_of(const World *world, uint32_t body) {
    return body < world->gaits.count ? world->gaits.at[body] : (tac_gait){0};
}

// As it was given.
static inline Physics physics_of(const World *world, uint32_t body) {
    const Simulation *simulation = &world->simulation;
    return body < simulation->rigids.count ? simulation->rigids.at[body].physics : (Physics){0};
}

// True for one body of each island that sleeps.
static inline bool heads_island(const Rigid *rigid, uint32_t slot) {
    return rigid->asleep && rigid->island->bodies[0] == slot;
}

// A direction in the frame of a collider's body, in the world.
static inline Dvec body_direction(const World *world, uint32_t slot, Vec local) {
    Frame frame = frame_of(world->motions.at[world->solids.at[slot].body].now.pose);
    return direction_to_world(&frame, widen(local));
}

static inline bool is_one_way(const World *world, uint32_t slot) {
    return slot < world->finishes.count && !all_zero(&world->finishes.at[slot].one_way, DIM);
}

// The side from which a collider is solid, as a unit vector in the world, or zero for all sides.
static inline Dvec one_way_of(const World *world, uint32_t slot) {
    return is_one_way(world, slot)
               ? normalized(body_direction(world, slot, world->finishes.at[slot].one_way))
               : zero_vector();
}

// Whether this step sweeps fast bodies.
static inline bool is_sweeping(const World *world) {
    return world->fast_count > 0 && world->dt > 0;
}

// Within a step that takes time: whether it has moved a body, from its place in `starts`.
static inline bool has_moved(const World *world, uint32_t body) {
    const Body *record = &world->bodies.at[body];
    if (record->type == TAC_DYNAMIC)
        return world->simulation.moved && slot_set_has(&world->simulation.awake, body);
    return record->type == TAC_CHARACTER ? record->enabled : slot_set_has(&world->movers, body);
}

// How far this step has moved a body, on the axis where that is most.
static inline double shift_of(const World *world, uint32_t body) {
    return magnitude(subtract(widen(world->motions.at[body].now.pose.position),
                              widen(world->starts.at[body].pose.position)));
}

static inline void for_each_collider(World *world, uint32_t body, void (*act)(World *, uint32_t)) {
    for (uint32_t slot = world->bodies.at[body].first_collider, next; slot != NONE; slot = next) {
        next = world->colliders.at[slot].next;
        act(world, slot);
    }
}

// Frees the struct of a world that has been destroyed, and has no snapshot left.
#define free_if_unwanted INTERNAL(free_if_unwanted)
void free_if_unwanted(World *world);

// What keeps two colliders from reporting wherever they are, or TAC_REASON_TOUCHING if nothing
// does.
#define obstacle_between INTERNAL(obstacle_between)
tac_reason obstacle_between(const World *world, uint32_t a, uint32_t b);

#define check_layer INTERNAL(check_layer)
bool check_layer(const World *world, int layer, const char *name, tac_error *error);

// Brings a living collider's pose, box and layers up to date, and has its pairs tested again.
#define place_collider INTERNAL(place_collider)
void place_collider(World *world, uint32_t slot);

// The same, after the game has changed it: it also wakes its body, and those that it touched.
#define refresh_collider INTERNAL(refresh_collider)
void refresh_collider(World *world, uint32_t slot);

// Says whether a living collider is carried, after its body has started or stopped.
#define refresh_carried INTERNAL(refresh_carried)
void refresh_carried(World *world, uint32_t slot);

// Says whether a body is a mover, after a change to its type or its velocities.
#define refresh_mover INTERNAL(refresh_mover)
void refresh_mover(World *world, uint32_t slot);

#define check_gait INTERNAL(check_gait)
bool check_gait(tac_gait gait, const char *name, tac_error *error);

// For a velocity or an angular one, of `count` floats.
#define check_rate INTERNAL(check_rate)
bool check_rate(tac_body_type type, const void *rate, size_t count, const char *name,
                tac_error *error);

#define destroy_collider INTERNAL(destroy_collider)
void destroy_collider(World *world, uint32_t slot);

// Returns the first of the departed colliders, once their exits are made, and starts a new list.
#define take_departed INTERNAL(take_departed)
uint32_t take_departed(World *world);

// Frees the slots of the departed colliders from `first` on.
#define bury_colliders INTERNAL(bury_colliders)
void bury_colliders(World *world, uint32_t first);

// Drops one of the holds on a body's slot, and frees the slot with the last.
#define let_go_of_body INTERNAL(let_go_of_body)
void let_go_of_body(World *world, uint32_t slot);

#endif
