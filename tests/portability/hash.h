// A hash of results that means the same on every target: no address, padding or size_t goes in.
#ifndef TACTUS_TESTS_PORTABILITY_HASH_H
#define TACTUS_TESTS_PORTABILITY_HASH_H

#include "base/float_mode.h"
#include "support/worlds.h"

// One run of a scene: how it is run, which must not matter, and what it has given so far.
typedef struct {
    tac_simd simd;
    tac_index_kind index;
    tac_threads threads;
    FloatMode step_mode; // that the game is in as it steps
    uint64_t hash;
} Take;

// `value` has no padding.
#define HASH(take, value) DIGEST(&(take)->hash, value)

static inline void hash_number(Take *take, uint64_t number) { HASH(take, number); }

static inline void hash_cast(Take *take, Cast cast) {
    hash_number(take, 2u * cast.hit + cast.back_face);
    hash_number(take, cast.part);
    HASH(take, cast.distance);
    HASH(take, cast.fraction);
    HASH(take, cast.point);
    HASH(take, cast.normal);
}

// Each body's user data is a cookie, or null.
static inline void hash_party(Take *take, const Party *party) {
    hash_number(take,
                party->body_data ? (uint64_t)((char *)party->body_data - (char *)cookie(0)) : 0);
    hash_number(take, party->part);
}

static inline void hash_hit(Take *take, Hit hit) {
    hash_cast(take,
              (Cast){hit.hit, hit.back_face, hit.distance, hit.fraction, hit.point, hit.normal});
    hash_party(take, &hit.other);
}

static inline void hash_events(Take *take, const Event *events, size_t count) {
    hash_number(take, count);
    for (const Event *event = events; count-- > 0; event++) {
        const float amounts[] = {event->depth, event->speed, event->impulse};
        hash_number(take, 256u * event->type + event->reason);
        hash_party(take, &event->self);
        hash_party(take, &event->other);
        HASH(take, event->point);
        HASH(take, event->normal);
        HASH(take, amounts);
    }
}

static inline void hash_move(Take *take, TAC(move) move) {
    const bool flags[] = {move.on_floor, move.on_wall, move.on_ceiling, move.crushed};
    const TAC(bump) bumps[] = {move.floor, move.wall, move.ceiling};
    HASH(take, move.position);
    HASH(take, flags);
    hash_number(take, move.bump_count);
    for (int i = 0; i < LENGTH(bumps); i++) {
        HASH(take, bumps[i].point);
        HASH(take, bumps[i].normal);
        hash_party(take, &bumps[i].other);
    }
}

static inline void hash_body(Take *take, const World *world, BodyHandle handle) {
    BodyDesc body = TAC(body_get)(world, handle);
    HASH(take, body.position);
    HASH(take, body.rotation);
    HASH(take, body.velocity);
    HASH(take, body.angular_velocity);
    hash_number(take, TAC(body_asleep)(world, handle));
    if (body.type == TAC_CHARACTER)
        hash_move(take, TAC(character_get)(world, handle, NULL, 0));
}

// A ray from within `range` of `middle`.
static inline Ray ray_near(Vec middle, float range) {
    Ray ray = {random_vec(range)};
    ray.origin = vec_xyz(ray.origin.x + middle.x, ray.origin.y + middle.y,
                         coordinate_of(ray.origin, DIM - 1) + coordinate_of(middle, DIM - 1));
    ray.direction = one_in(4) ? vec_xyz(0, -1, 0) : random_vec_of_length(2);
    return ray;
}

#endif
