// Bad input to every function of a world: an error that names it, and nothing changed.
#include "support/world_refusals.h"

static const Filter no_filter;
static const Ray good_ray = {.origin.x = -5, .direction.x = 1};

static Fault bad_argument(const char *cause) {
    return (Fault){scene.world, TAC_ERROR_ARGUMENT, cause};
}

static void never_called(World *world, const Event *event, void *context) {
    (void)world, (void)event, (void)context;
    fail_case(__FILE__, __LINE__, "a listener that was refused is called");
}

static void check_body_refused(Fault fault, BodyHandle body) {
    BodyHandle good = scene.wall.body;
    Event event;
    ColliderHandle collider;
    EXPECT(!TAC(body_exists)(fault.world, body) && scene.errors == 0);
    FAILS(fault, "body", body_destroy, body);
    REFUSES(fault, "body", .tag[0] == 0, body_get, body);
    REFUSES(fault, "body", .name[0] == 0, body_get, body);
    REFUSES(fault, "body", == 0, body_colliders, body, &collider, 1);
    FAILS(fault, "body", body_set_position, body, (Vec){.x = 9});
    FAILS(fault, "body", body_set_rotation, body, random_rotation());
    FAILS(fault, "body", body_set_velocity, body, (Vec){.x = 9});
    FAILS(fault, "body", body_set_angular_velocity, body, spin_xyz(1, 1, 1));
    FAILS(fault, "body", body_set_enabled, body, false);
    FAILS(fault, "body", body_set_tag, body, "Tag");
    FAILS(fault, "body", body_set_user_data, body, cookie(1));
    FAILS(fault, "a", body_set_excluded, body, good, true);
    FAILS(fault, "b", body_set_excluded, good, body, true);
    FAILS(fault, "body", body_listen, body, TAC_STAY, never_called, NULL);
    REFUSES(fault, "body", == 0, body_touching, body, &event, 1);
    REFUSES(fault, "body", .id == 0, collider_create, body, &(ColliderDesc){.shape = ball_of(1)});
    REFUSES(fault, "a", .status == fault.status, world_explain, body, good);
    REFUSES(fault, "b", .touching == false, world_explain, good, body);
}

static void check_collider_refused(Fault fault, ColliderHandle collider) {
    EXPECT(!TAC(collider_exists)(fault.world, collider) && scene.errors == 0);
    FAILS(fault, "collider", collider_destroy, collider);
    REFUSES(fault, "collider", .shape.kind == TAC_SHAPE_NONE, collider_get, collider);
    REFUSES(fault, "collider", .id == 0, collider_body, collider);
    FAILS(fault, "collider", collider_set_shape, collider, ball_of(2));
    FAILS(fault, "collider", collider_set_offset, collider, (Pose){.position.x = 9});
    FAILS(fault, "collider", collider_set_scale, collider, (Vec){.x = 2});
    FAILS(fault, "collider", collider_set_layer, collider, 0);
    FAILS(fault, "collider", collider_set_enabled, collider, false);
    FAILS(fault, "collider", collider_set_user_data, collider, cookie(1));
    FAILS(fault, "collider", collider_set_trigger, collider, true);
}

static void check_handles_refused(Thing thing, const char *cause) {
    Fault fault = {scene.world, TAC_ERROR_HANDLE, cause};
    check_body_refused(fault, thing.body);
    check_collider_refused(fault, thing.collider);
}

TEST(zeroed_stale_and_foreign_handles) {
    check_handles_refused((Thing){0}, "zeroed");
    World *other = strict_world((WorldDesc){0});
    for (int i = 0; i < 4; i++) // first where the scene has a body, and then where it has none
        check_handles_refused(add_ball(other, 0), "another world");
    TAC(world_destroy)(other);
    Thing gone = add_ball(scene.world, 50);
    EXPECT_OK(TAC(body_destroy)(scene.world, gone.body));
    check_handles_refused(gone, "stale");
    scene.mover = add_ball(scene.world, 50); // in its place
    for (int i = 0; i < 30; i++)
        step(scene.world, 1);
    scene.digest = digest_of_scene();
    check_handles_refused(gone, "stale");
}

static void check_rays_refused(Fault fault, const char *argument, Ray ray, Filter filter) {
    Hit hits[3] = {{.distance = -1}};
    REFUSES(fault, argument, .hit == false, world_raycast, ray, filter);
    REFUSES(fault, argument, == false, world_raycast_any, ray, filter);
    REFUSES(fault, argument, == 0, world_raycast_all, ray, filter, hits, 3);
    char in_batch[64];
    bool of_ray = strncmp(argument, "ray", 3) == 0;
    snprintf(in_batch, sizeof in_batch, "%s%s", of_ray ? "rays[2]" : "", argument + 3 * of_ray);
    Ray rays[] = {good_ray, good_ray, ray};
    FAILS(fault, in_batch, world_raycast_batch, rays, 3, filter, hits);
    EXPECT(hits[0].distance == -1);
}

static void check_shape_queries_refused(Fault fault, const char *argument, const Shape *shape,
                                        Pose pose, Filter filter) {
    Party found;
    REFUSES(fault, argument, .hit == false, world_sweep, shape, pose, (Vec){.x = 1}, filter);
    REFUSES(fault, argument, == 0, world_overlap, shape, pose, filter, &found, 1);
}

static void check_point_queries_refused(Fault fault, const char *argument, Vec point,
                                        Filter filter) {
    Party found;
    Hit hit;
    REFUSES(fault, argument, == 0, world_point, point, filter, &found, 1);
    REFUSES(fault, argument, == 0, world_nearest, point, filter, &hit, 1);
}

static void check_filter_refused(Fault fault, const char *argument, Filter filter) {
    Shape ball = ball_of(1);
    check_rays_refused(fault, argument, good_ray, filter);
    check_shape_queries_refused(fault, argument, &ball, (Pose){0}, filter);
    check_point_queries_refused(fault, argument, (Vec){0}, filter);
}

TEST(a_null_world) {
    Fault fault = {NULL, TAC_ERROR_ARGUMENT, "is null"};
    check_body_refused(fault, scene.mover.body);
    check_collider_refused(fault, scene.mover.collider);
    check_filter_refused(fault, "world", no_filter);
    FAILS(fault, "world", world_step, 1);
    FAILS(fault, "world", world_listen, TAC_STAY, never_called, NULL);
    FAILS(fault, "world", layer_set_collides, 0, 0, false);
    REFUSES(fault, "world", == -1, layer_add, "name");
    REFUSES(fault, "world", == -1, layer_find, "default");
    REFUSES(fault, "world", == NULL, layer_name, 0);
    REFUSES(fault, "world", == 0, layer_collides_with, 0);
    REFUSES(fault, "world", .id == 0, body_create, NULL);
    REFUSES(fault, "world", == 0, world_touching, NULL, 0);
    REFUSES(fault, "world", == 0, world_cells, NULL, 0);
    EXPECT(TAC(world_events)(NULL).count == 0 && TAC(world_stats)(NULL).bytes == 0);
    EXPECT_ERROR(TAC(world_last_error)(NULL), TAC_ERROR_ARGUMENT, "world is null");
    TAC(world_destroy)(NULL);
}

TEST(other_null_pointers) {
    Fault fault = bad_argument("is null");
    BodyHandle body = scene.mover.body;
    Shape ball = ball_of(1);
    REFUSES(fault, "name", == -1, layer_add, NULL);
    REFUSES(fault, "desc", .id == 0, collider_create, body, NULL);
    FAILS(fault, "listener", world_listen, TAC_ENTER, NULL, NULL);
    FAILS(fault, "listener", body_listen, body, TAC_ENTER, NULL, NULL);
    REFUSES(fault, "colliders", == 0, body_colliders, body, NULL, 1);
    REFUSES(fault, "events", == 0, world_touching, NULL, 1);
    REFUSES(fault, "events", == 0, body_touching, body, NULL, 1);
    REFUSES(fault, "cells", == 0, world_cells, NULL, 1);
    REFUSES(fault, "hits", == 0, world_raycast_all, good_ray, no_filter, NULL, 1);
    FAILS(fault, "rays", world_raycast_batch, NULL, 1, no_filter, &(Hit){0});
    FAILS(fault, "hits", world_raycast_batch, &good_ray, 1, no_filter, NULL);
    REFUSES(fault, "found", == 0, world_overlap, &ball, (Pose){0}, no_filter, NULL, 1);
    REFUSES(fault, "found", == 0, world_point, (Vec){0}, no_filter, NULL, 1);
    REFUSES(fault, "hits", == 0, world_nearest, (Vec){0}, no_filter, NULL, 1);
    check_shape_queries_refused(fault, "shape", NULL, (Pose){0}, no_filter);
    check_filter_refused(fault, "filter.ignore", (Filter){.ignore_count = 1});
}

TEST(null_is_fine_where_nothing_is_asked_for) {
    World *world = scene.world;
    Shape ball = ball_of(1);
    EXPECT(TAC(body_colliders)(world, scene.wall.body, NULL, 0) == 1);
    EXPECT(TAC(body_touching)(world, scene.wall.body, NULL, 0) == 1);
    EXPECT(TAC(world_raycast_all)(world, good_ray, no_filter, NULL, 0) == 2);
    EXPECT_OK(TAC(world_raycast_batch)(world, NULL, 0, no_filter, NULL));
    EXPECT(TAC(world_overlap)(world, &ball, (Pose){0}, no_filter, NULL, 0) == 2);
    EXPECT(TAC(world_point)(world, (Vec){0}, no_filter, NULL, 0) == 2);
    EXPECT(TAC(world_nearest)(world, (Vec){0}, no_filter, NULL, 0) == 0);
    EXPECT_OK(TAC(body_set_tag)(world, scene.wall.body, NULL));
    EXPECT(TAC(layer_find)(world, NULL) == -1 && TAC(layer_name)(world, -1) == NULL);
    EXPECT(scene.errors == 0 && TAC(world_last_error)(world).status == TAC_OK);
}

static void check_shape_refused(Fault fault, Shape shape) {
    REFUSES(fault, "desc.shape", .id == 0, collider_create, scene.mover.body,
            &(ColliderDesc){.shape = shape});
    FAILS(fault, "shape", collider_set_shape, scene.mover.collider, shape);
    check_shape_queries_refused(fault, "shape", &shape, (Pose){0}, no_filter);
}

static void check_pose_refused(Fault fault, Pose pose) {
    Shape ball = ball_of(1);
    REFUSES(fault, "desc.offset.", .id == 0, collider_create, scene.mover.body,
            &(ColliderDesc){ball, .offset = pose});
    FAILS(fault, "offset.", collider_set_offset, scene.mover.collider, pose);
    check_shape_queries_refused(fault, "pose.", &ball, pose, no_filter);
}

static void check_vec_refused(Fault fault, Vec bad) {
    BodyHandle body = scene.mover.body;
    Shape ball = ball_of(1);
    REFUSES(fault, "desc.position", .id == 0, body_create, &(BodyDesc){.position = bad});
    REFUSES(fault, "desc.velocity", .id == 0, body_create,
            &(BodyDesc){TAC_KINEMATIC, .velocity = bad});
    FAILS(fault, "position", body_set_position, body, bad);
    FAILS(fault, "velocity", body_set_velocity, body, bad);
    REFUSES(fault, "desc.scale", .id == 0, collider_create, body,
            &(ColliderDesc){ball, .scale = bad});
    FAILS(fault, "scale", collider_set_scale, scene.mover.collider, bad);
    REFUSES(fault, "motion", .hit == false, world_sweep, &ball, (Pose){0}, bad, no_filter);
    check_pose_refused(fault, (Pose){.position = bad});
    check_shape_refused(fault, TAC(capsule)(bad, (Vec){0}, 1));
    check_rays_refused(fault, "ray.origin", (Ray){bad, good_ray.direction, 0}, no_filter);
    check_rays_refused(fault, "ray.direction", (Ray){.direction = bad}, no_filter);
    check_point_queries_refused(fault, "point", bad, no_filter);
}

static void check_number_refused(float bad, const char *cause) {
    Fault fault = bad_argument(cause);
    FAILS(fault, "dt", world_step, bad);
    check_shape_refused(fault, ball_of(bad));
    for (int k = 0; k < ROTATION_FLOATS; k++) {
        float at[4] = {0};
        at[k] = bad;
        Rotation rotation;
        Spin spin;
        memcpy(&rotation, at, sizeof rotation);
        memcpy(&spin, at, sizeof spin);
        REFUSES(fault, "desc.rotation", .id == 0, body_create, &(BodyDesc){.rotation = rotation});
        FAILS(fault, "rotation", body_set_rotation, scene.mover.body, rotation);
        check_pose_refused(fault, (Pose){.rotation = rotation});
        if (k < DIM)
            check_vec_refused(fault, vec_from(at));
        if (k >= SPIN_FLOATS)
            continue;
        REFUSES(fault, "desc.angular_velocity", .id == 0, body_create,
                &(BodyDesc){TAC_KINEMATIC, .angular_velocity = spin});
        FAILS(fault, "angular_velocity", body_set_angular_velocity, scene.mover.body, spin);
    }
}

TEST(numbers_that_are_none_or_too_large) {
    check_number_refused(NAN, "NaN");
    check_number_refused(INFINITY, "infinity");
    check_number_refused(-INFINITY, "infinity");
    check_number_refused(2e15f, "past the limit");
}

TEST(bad_sizes) {
    check_shape_refused(bad_argument("zeroed shape"), (Shape){0});
    check_shape_refused(bad_argument("no shape"), (Shape){.kind = (tac_shape_kind)99});
    check_shape_refused(bad_argument("must be positive"), ball_of(0));
    check_shape_refused(bad_argument("must be positive"), TAC(box)(vec_xyz(1, -1, 1)));
    Fault fault = bad_argument("past the limit");
    REFUSES(fault, "the scaled shape", .id == 0, collider_create, scene.mover.body,
            &(ColliderDesc){ball_of(1e9f), .scale.x = 1e9f});
    Ray ray = {.max_distance = 1};
    check_rays_refused(bad_argument("is zero"), "ray.direction", ray, no_filter);
    ray = (Ray){.direction.x = 1, .max_distance = -1};
    check_rays_refused(bad_argument("negative"), "ray.max_distance", ray, no_filter);
    ray.max_distance = NAN;
    check_rays_refused(bad_argument("NaN"), "ray.max_distance", ray, no_filter);
    FAILS(bad_argument("negative"), "dt", world_step, -1);
}

TEST(bad_filters) {
    check_filter_refused(bad_argument("not a tac_triggers"), "filter.triggers",
                         (Filter){.triggers = (tac_triggers)3});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_THE_SCENE(zeroed_stale_and_foreign_handles),
        IN_THE_SCENE(a_null_world),
        IN_THE_SCENE(other_null_pointers),
        IN_THE_SCENE(null_is_fine_where_nothing_is_asked_for),
        IN_THE_SCENE(numbers_that_are_none_or_too_large),
        IN_THE_SCENE(bad_sizes),
        IN_THE_SCENE(bad_filters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
