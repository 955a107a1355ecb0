// A small scene, and checks that a call on it is refused by name and changes nothing.
#ifndef TACTUS_TESTS_WORLD_REFUSALS_H
#define TACTUS_TESTS_WORLD_REFUSALS_H

#include "support/worlds.h"

// The two touch, and have come to rest.
static struct {
    World *world;
    Thing mover, wall;
    uint64_t digest;
    tac_error heard;
    int errors;
} scene;

static inline void hear_error(const tac_error *error, void *context) {
    EXPECT(context == &scene);
    scene.heard = *error;
    scene.errors++;
}

static inline void digest_thing(uint64_t *digest, Thing thing) {
    BodyDesc body = TAC(body_get)(scene.world, thing.body);
    ColliderDesc collider = TAC(collider_get)(scene.world, thing.collider);
    Vec vectors[] = {body.position,     body.velocity,  collider.shape.from,
                     collider.shape.to, collider.scale, collider.offset.position};
    Rotation rotations[] = {body.rotation, collider.offset.rotation};
    const void *pointers[] = {body.name, body.tag, body.user_data, collider.user_data};
    int flags[] = {body.disabled, collider.disabled, collider.trigger, collider.layer};
    DIGEST(digest, vectors);
    DIGEST(digest, rotations);
    DIGEST(digest, pointers);
    DIGEST(digest, flags);
    DIGEST(digest, body.angular_velocity);
    DIGEST(digest, collider.shape.radius);
}

static inline uint64_t digest_of_scene(void) {
    tac_stats stats = TAC(world_stats)(scene.world);
    uint64_t digest = 0, counts[] = {stats.bodies,
                                     stats.colliders,
                                     stats.contacts,
                                     stats.moved,
                                     TAC(layer_collides_with)(scene.world, 0),
                                     TAC(layer_name)(scene.world, 1) != NULL};
    DIGEST(&digest, counts);
    digest_thing(&digest, scene.mover);
    digest_thing(&digest, scene.wall);
    return digest;
}

static inline int make_scene(void **state) {
    (void)state;
    scene.world = TAC(world_create)(&(WorldDesc){.on_error = hear_error, .error_context = &scene});
    scene.mover = add_ball(scene.world, 0);
    scene.wall =
        add_thing(scene.world, (BodyDesc){.position.x = 1}, (ColliderDesc){.shape = ball_of(1)});
    for (int i = 0; i < 30; i++)
        step(scene.world, 1);
    scene.digest = digest_of_scene();
    scene.errors = 0;
    return 0;
}

static inline int destroy_scene(void **state) {
    (void)state;
    TAC(world_destroy)(scene.world);
    return 0;
}

#define IN_THE_SCENE(test) cmocka_unit_test_setup_teardown(test, make_scene, destroy_scene)

// `on_error` has heard one error: the function, then the argument, and somewhere the cause.
static inline void expect_heard(const char *function, tac_status status, const char *argument,
                                const char *cause) {
    char start[128];
    snprintf(start, sizeof start, "tac%d_%s: %s", DIM, function, argument);
    if (scene.errors != 1 || strncmp(scene.heard.message, start, strlen(start)) != 0)
        fail_case(__FILE__, __LINE__, "%d errors, the last \"%s\", not one that starts \"%s\"",
                  scene.errors, scene.heard.message, start);
    EXPECT_ERROR(scene.heard, status, cause);
    scene.errors = 0;
}

typedef struct {
    World *world; // the scene's, or null
    tac_status status;
    const char *cause;
} Fault;

// A null world has nowhere to leave a message.
static inline void expect_refusal(Fault fault, const char *function, const char *argument,
                                  bool has_failed_result) {
    if (!has_failed_result)
        fail_case(__FILE__, __LINE__, "%s took %s that %s", function, argument, fault.cause);
    if (fault.world) {
        expect_heard(function, fault.status, argument, fault.cause);
        EXPECT_ERROR(TAC(world_last_error)(fault.world), fault.status, scene.heard.message);
    }
    EXPECT(step(scene.world, 1).count == 0);
    EXPECT(digest_of_scene() == scene.digest && scene.errors == 0);
}

// Calls `function` on the fault's world. `test` follows the call, and is true of a failed result.
#define REFUSES(fault, argument, test, function, ...)                                              \
    expect_refusal(fault, #function, argument, TAC(function)((fault).world, __VA_ARGS__) test)

// For the functions that return a status.
#define FAILS(fault, argument, function, ...)                                                      \
    REFUSES(fault, argument, == (fault).status, function, __VA_ARGS__)

#endif
