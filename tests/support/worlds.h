// What the tests of worlds share: small scenes, digests of results, and rotations in doubles.
#ifndef TACTUS_TESTS_WORLDS_H
#define TACTUS_TESTS_WORLDS_H

#include "support/shapes.h"

typedef TAC(world) World;
typedef TAC(world_desc) WorldDesc;
typedef TAC(body) BodyHandle;
typedef TAC(body_desc) BodyDesc;
typedef TAC(collider) ColliderHandle;
typedef TAC(collider_desc) ColliderDesc;
typedef TAC(party) Party;
typedef TAC(event) Event;
typedef TAC(events) Events;
typedef TAC(hit) Hit;
typedef TAC(filter) Filter;

#define EXPECT_OK(call) EXPECT((call) == TAC_OK)
#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline void fail_on_error(const tac_error *error, void *context) {
    (void)context;
    fail_case(__FILE__, __LINE__, "%s", error->message);
}

// A world in which any error fails the test.
static inline World *strict_world(WorldDesc desc) {
    desc.on_error = fail_on_error;
    return TAC(world_create)(&desc);
}

// A body with one collider.
typedef struct {
    BodyHandle body;
    ColliderHandle collider;
} Thing;

static inline Thing add_thing(World *world, BodyDesc body, ColliderDesc collider) {
    Thing thing = {.body = TAC(body_create)(world, &body)};
    thing.collider = TAC(collider_create)(world, thing.body, &collider);
    return thing;
}

// A kinematic ball of radius 1, on the x axis.
static inline Thing add_ball(World *world, float x) {
    return add_thing(world, (BodyDesc){TAC_KINEMATIC, .position.x = x},
                     (ColliderDesc){.shape = ball_of(1)});
}

static inline Events step(World *world, float dt) {
    EXPECT_OK(TAC(world_step)(world, dt));
    return TAC(world_events)(world);
}

// A parallel-for hook. Its context, unless null, is an int that keeps the most tasks it was given.
static inline void run_backwards(int count, tac_task_fn *run, void *work, void *context) {
    int *most = context;
    if (most && count > *most)
        *most = count;
    while (count-- > 0)
        run(count, work);
}

// User data that stands for a number.
static inline void *cookie(int number) {
    static char cookies[1 << 16];
    return &cookies[number % LENGTH(cookies)];
}

static inline bool same_vec(Vec a, Vec b) {
    for (int k = 0; k < DIM; k++)
        if (coordinate_of(a, k) != coordinate_of(b, k))
            return false;
    return true;
}

static inline Vec vec_advanced(Vec from, Vec by, float amount) {
    float at[DIM];
    for (int k = 0; k < DIM; k++)
        at[k] = coordinate_of(from, k) + coordinate_of(by, k) * amount;
    return vec_from(at);
}

static inline double gap_between(Vec a, Vec b) {
    double square = 0;
    for (int k = 0; k < DIM; k++)
        square += pow((double)coordinate_of(a, k) - coordinate_of(b, k), 2);
    return sqrt(square);
}

// Fowler, Noll and Vo's FNV-1a.
static inline void digest_bytes(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte;
        memcpy(&byte, (const char *)bytes + i, 1);
        *digest = (*digest ^ byte) * 0x100000001B3u;
    }
}

#define DIGEST(digest, value) digest_bytes(digest, &(value), sizeof(value))

// Handles differ from world to world, so the user data stands for them.
static inline void digest_party(uint64_t *digest, const Party *party) {
    uintptr_t numbers[] = {(uintptr_t)party->body_data, (uintptr_t)party->collider_data,
                           (uintptr_t)party->layer};
    DIGEST(digest, numbers);
    digest_bytes(digest, party->tag, strlen(party->tag));
}

static inline void digest_event(uint64_t *digest, const Event *event) {
    DIGEST(digest, event->type);
    DIGEST(digest, event->reason);
    digest_party(digest, &event->self);
    digest_party(digest, &event->other);
    DIGEST(digest, event->point);
    DIGEST(digest, event->normal);
    DIGEST(digest, event->depth);
}

static inline void digest_events(uint64_t *digest, Events events) {
    for (size_t i = 0; i < events.count; i++)
        digest_event(digest, &events.events[i]);
}

static inline void digest_hit(uint64_t *digest, const Hit *hit) {
    DIGEST(digest, hit->hit);
    DIGEST(digest, hit->distance);
    DIGEST(digest, hit->fraction);
    DIGEST(digest, hit->point);
    DIGEST(digest, hit->normal);
    if (hit->hit)
        digest_party(digest, &hit->other);
}

// A unit quaternion. In 2D it turns about z.
typedef struct {
    double x, y, z, w;
} Turn;

static inline Turn turn_about(Turn axis, double seconds) {
    double speed = sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    double share = speed > 0 ? sin(speed * seconds / 2) / speed : 0;
    return (Turn){axis.x * share, axis.y * share, axis.z * share, cos(speed * seconds / 2)};
}

#if DIM == 2
static inline Spin spin_xyz(float x, float y, float z) { return (void)x, (void)y, z; }

static inline Turn turn_by(Spin spin, double seconds) {
    return turn_about((Turn){.z = spin}, seconds);
}

static inline Turn turn_of(Rotation r) { return turn_by(1, atan2((double)r.s, (double)r.c)); }
#else
static inline Spin spin_xyz(float x, float y, float z) { return (Spin){x, y, z}; }

static inline Turn turn_by(Spin spin, double seconds) {
    return turn_about((Turn){spin.x, spin.y, spin.z, 0}, seconds);
}

static inline Turn turn_of(Rotation r) {
    double size = sqrt((double)r.x * r.x + (double)r.y * r.y + (double)r.z * r.z + pow(r.w, 2));
    return size > 0 ? (Turn){r.x / size, r.y / size, r.z / size, r.w / size} : (Turn){.w = 1};
}
#endif

static inline Spin random_spin(float range) {
    float x = random_float(-range, range), y = random_float(-range, range);
    return spin_xyz(x, y, random_float(-range, range));
}

// `b`, and then `a`.
static inline Turn turn_product(Turn a, Turn b) {
    return (Turn){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline Turn turn_inverse(Turn a) { return (Turn){-a.x, -a.y, -a.z, a.w}; }

static inline Vec turned_by(Turn turn, Vec v) {
    Turn point = {v.x, v.y, DIM == 3 ? coordinate_of(v, DIM - 1) : 0, 0};
    point = turn_product(turn_product(turn, point), turn_inverse(turn));
    return vec_xyz((float)point.x, (float)point.y, (float)point.z);
}

static inline double angle_between(Turn a, Turn b) {
    Turn d = turn_product(a, turn_inverse(b));
    return 2 * atan2(sqrt(d.x * d.x + d.y * d.y + d.z * d.z), fabs(d.w));
}

#endif
