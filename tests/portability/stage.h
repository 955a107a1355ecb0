// A world whose every step and query goes into the hash.
#ifndef TACTUS_TESTS_PORTABILITY_STAGE_H
#define TACTUS_TESTS_PORTABILITY_STAGE_H

#include "portability/hash.h"
#include "support/rigid.h"

typedef struct {
    Take *take;
    World *world;
    Thing things[3000];
    int count;
    unsigned event_types; // that have been seen
    int hits;
} Stage;

static inline void open_stage(Stage *stage, Take *take) {
    WorldDesc desc = {
        .gravity.y = -G, .index = take->index, .threads = take->threads, .simd = take->simd};
    *stage = (Stage){take, strict_world(desc)};
}

// Takes over the reference to the shape.
static inline Thing put_on_stage(Stage *stage, BodyDesc body, ColliderDesc collider) {
    EXPECT(stage->count < LENGTH(stage->things));
    body.user_data = cookie(stage->count + 1);
    Thing thing = stage->things[stage->count++] = add_thing(stage->world, body, collider);
    TAC(shape_release)(&collider.shape);
    return thing;
}

static inline void step_stage(Stage *stage, float dt) {
    FloatMode own = tac_swap_float_mode(stage->take->step_mode);
    Events events = step(stage->world, dt);
    EXPECT(tac_swap_float_mode(own) == stage->take->step_mode);
    hash_events(stage->take, events.events, events.count);
    hash_number(stage->take, TAC(world_checksum)(stage->world));
    for (size_t i = 0; i < events.count; i++)
        stage->event_types |= events.events[i].type;
    for (int i = 0; i < stage->count; i++)
        if (TAC(body_exists)(stage->world, stage->things[i].body))
            hash_body(stage->take, stage->world, stage->things[i].body);
}

// `count` may be more than the list had room for.
enum { LISTED = 32 };

static inline void hash_hits(Take *take, const Hit hits[LISTED], size_t count) {
    hash_number(take, count);
    for (size_t i = 0; i < count && i < LISTED; i++)
        hash_hit(take, hits[i]);
}

static inline void hash_parties(Take *take, const Party parties[LISTED], size_t count) {
    hash_number(take, count);
    for (size_t i = 0; i < count && i < LISTED; i++)
        hash_party(take, &parties[i]);
}

// Makes each kind of query once, from the origin of `ray`.
static inline void query_stage(Stage *stage, Ray ray) {
    const World *world = stage->world;
    Take *take = stage->take;
    const Filter all = {0};
    Hit hits[LISTED], first = TAC(world_raycast)(world, ray, all);
    Party found[LISTED];
    Shape probe = random_shape_of((Form)random_below(FORM_HULL), 1);
    Pose pose = {ray.origin, random_rotation()};
    TAC(move_desc) move = {.motion = ray.direction, .up.y = 1, .gait.step_height = 0.3f};
    stage->hits += first.hit;
    hash_hit(take, first);
    hash_number(take, TAC(world_raycast_any)(world, ray, all));
    hash_hits(take, hits, TAC(world_raycast_all)(world, ray, all, hits, LISTED));
    hash_hits(take, hits, TAC(world_nearest)(world, ray.origin, all, hits, 3));
    hash_hit(take, TAC(world_sweep)(world, &probe, pose, ray.direction, all));
    hash_parties(take, found, TAC(world_overlap)(world, &probe, pose, all, found, LISTED));
    hash_parties(take, found, TAC(world_point)(world, ray.origin, all, found, LISTED));
    hash_move(take, TAC(world_move)(world, &probe, pose, &move, NULL, 0));
}

#endif
