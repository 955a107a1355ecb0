// Scenes that load: what they make, and what their scripts do.
#include "io/comma_locale.h"

#include <sys/inotify.h>
#include <uchar.h>

static tac_scene *load_file(const char *path) {
    tac_error error = {0};
    tac_scene *scene = tac_scene_load(path, NULL, &error);
    assert_string_equal(error.message, "");
    EXPECT(scene);
    return scene;
}

static tac_scene *load(const char *text) {
    write_json("scene.json", text);
    return load_file("scene.json");
}

static tac2_body_desc body_named(const tac_scene *scene, const char *name) {
    return tac2_body_get(tac2_scene_world(scene), tac2_scene_find(scene, name));
}

static tac2_collider_desc collider_at(const tac_scene *scene, size_t body, size_t index) {
    tac2_collider colliders[8];
    const tac2_world *world = tac2_scene_world(scene);
    EXPECT(index < tac2_body_colliders(world, tac2_scene_body(scene, body), colliders, 8));
    return tac2_collider_get(world, colliders[index]);
}

static bool is_at(tac2_vec v, float x, float y) { return v.x == x && v.y == y; }

TEST(a_bare_scene_has_the_defaults) {
    tac_scene *scene = load("{'dimensions': 3}");
    tac_scene_info info = tac_scene_get(scene);
    EXPECT(info.dimensions == 3 && info.dt == 1.0f / 60 && info.steps == 60 && !info.body_count);
    EXPECT(tac3_scene_world(scene) && !tac2_scene_world(scene));
    EXPECT(!tac3_scene_body(scene, 0).id && !tac3_scene_find(scene, "a").id);
    EXPECT(!tac3_scene_find(scene, NULL).id && !tac2_scene_find(scene, "a").id);
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK);
    tac_scene_destroy(scene);
    tac_scene_destroy(NULL);
    EXPECT(tac_scene_step(NULL, NULL) == TAC_ERROR_ARGUMENT && !tac_scene_get(NULL).dimensions);
}

TEST(every_key_reaches_the_world) {
    tac_scene *scene = load(
        "{'version': 1.0, 'dimensions': 2.0, 'unit': 32, 'gravity': [0, -9], 'dt': 0.5, "
        "'steps': 7e0, 'maps': [], 'layers': ['red', 'default', 'blue'], "
        "'ignore': [['red', 'blue']], 'exclude': [['hero', 'bodies[1]']], 'bodies': ["
        "{'name': 'hero', 'tag': 'Player', 'type': 'KINEMATIC', 'position': [1, 2], "
        " 'rotation': 0.5, 'velocity': [3, 4], 'angular_velocity': 5, 'fast': false, "
        " 'lock_rotation': true, 'colliders': [{'shape': 'Circle', 'radius': 9, 'scale': 2},"
        "  {'shape': 'aabb', 'min': [1, 2], 'max': [3, 5], 'position': [6, 7], 'scale': [-1, 3],"
        "   'rotation': 1.5707964, 'layer': 'blue', 'trigger': true, 'enabled': false,"
        "   'density': 2, 'friction': 0, 'restitution': 1}]},"
        "{'name': null, 'tag': null, 'velocity': [0, 0], 'colliders': [{'shape': 'box', 'size': "
        "[1, 1]}]},"
        "{'name': 'off', 'enabled': false}]}");
    tac2_world *world = tac2_scene_world(scene);
    EXPECT(tac_scene_get(scene).dt == 0.5f && tac_scene_get(scene).steps == 7);
    EXPECT(tac2_layer_find(world, "red") == 1 && tac2_layer_find(world, "blue") == 2);
    EXPECT((tac2_layer_collides_with(world, 1) & 7) == 3);
    tac2_body_desc hero = body_named(scene, "hero");
    EXPECT(hero.type == TAC_KINEMATIC && strcmp(hero.tag, "Player") == 0 && !hero.disabled);
    EXPECT(is_at(hero.position, 1, 2) && is_at(hero.velocity, 3, 4) && hero.angular_velocity == 5);
    EXPECT_NEAR(tac2_angle_of(hero.rotation), 0.5, 1e-6);
    EXPECT(body_named(scene, "bodies[1]").type == TAC_STATIC && body_named(scene, "off").disabled);
    tac2_collider_desc ball = collider_at(scene, 0, 0), box = collider_at(scene, 0, 1);
    EXPECT(ball.shape.kind == TAC_SHAPE_BALL && ball.shape.radius == 9 && is_at(ball.scale, 2, 2));
    EXPECT(ball.layer == 0 && !ball.trigger && !ball.disabled);
    EXPECT(is_at(box.shape.from, 1, 2) && is_at(box.shape.to, 3, 5) && is_at(box.scale, -1, 3));
    EXPECT(is_at(box.offset.position, 6, 7) && box.offset.rotation.s == 1);
    EXPECT(box.layer == 2 && box.trigger && box.disabled);
    EXPECT(tac2_world_explain(world, tac2_scene_body(scene, 0), tac2_scene_body(scene, 1)).reason ==
           TAC_REASON_EXCLUDED);
    tac_scene_destroy(scene);
}

TEST(the_keys_of_physics_reach_the_world_and_zero_is_zero) {
    tac_scene *scene =
        load("{'dimensions': 2, 'substeps': 8, 'gravity': [0, -10], 'dt': 0.5, 'bodies': ["
             "{'name': 'crate', 'type': 'dynamic', 'fast': true, 'gravity_scale': 0, 'damping': 1, "
             "'angular_damping': 2, "
             " 'max_speed': 3, 'can_sleep': false, 'mass': 4, 'inertia': 5, 'centre_of_mass': [0, "
             "0], 'locks': ['y'], "
             " 'lock_rotation': true, 'colliders': [{'shape': 'circle', 'radius': 1, 'density': 0, "
             "'friction': 0, "
             "  'restitution': 0.5, 'one_way': [0, 1], 'surface_velocity': [6, 0]}]},"
             "{'name': 'hero', 'type': 'character', 'max_slope': 0, 'step_height': 0.25},"
             "{'name': 'goat', 'type': 'character', 'max_slope': 1.5708},"
             "{'name': 'stone', 'type': 'dynamic', 'gravity_scale': -2}],"
             "'script': [{'step': 1, 'body': 'stone', 'angular_velocity': 0.5}]}");
    tac2_body_desc crate = body_named(scene, "crate"), hero = body_named(scene, "hero");
    tac2_physics is = crate.physics;
    EXPECT(crate.type == TAC_DYNAMIC && crate.fast && is.gravity_scale == TAC_ZERO);
    EXPECT(is.damping == 1 && is.angular_damping == 2 && is.max_speed == 3 && is.never_sleeps);
    EXPECT(is.mass == 4 && is.inertia == 5 && is.has_centre &&
           is.locks == (TAC_LOCK_Y | TAC_LOCK_ROTATION));
    EXPECT(hero.type == TAC_CHARACTER && hero.gait.max_slope == TAC_ZERO &&
           hero.gait.step_height == 0.25f);
    tac2_collider_desc ball = collider_at(scene, 0, 0);
    EXPECT(ball.material.density == TAC_ZERO && ball.material.friction == TAC_ZERO &&
           ball.material.restitution == 0.5f);
    EXPECT(is_at(ball.one_way, 0, 1) && is_at(ball.material.surface_velocity, 6, 0));
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK);
    EXPECT_NEAR(body_named(scene, "stone").velocity.y, 10, 1e-4);
    EXPECT_NEAR(body_named(scene, "stone").angular_velocity, 0.5, 1e-4);
    tac_scene_destroy(scene);
    scene = load("{'dimensions': 3, 'bodies': [{'type': 'dynamic', 'inertia': [2, 3, 4]},"
                 "{'type': 'dynamic', 'inertia': [[2, 1, 0], [1, 3, 0], [0, 0, 4]]}]}");
    for (size_t i = 0; i < 2; i++) {
        tac3_inertia inertia =
            tac3_body_get(tac3_scene_world(scene), tac3_scene_body(scene, i)).physics.inertia;
        EXPECT(inertia.x.x == 2 && inertia.y.y == 3 && inertia.z.z == 4 && inertia.x.y == i);
    }
    tac_scene_destroy(scene);
}

TEST(a_script_runs_by_step_and_then_in_the_order_of_the_file) {
    tac_scene *scene = load(
        "{'dimensions': 2, 'dt': 1, 'layers': ['ghost'], 'bodies': [{'name': 'a', "
        "'type': 'kinematic', 'colliders': [{'shape': 'circle', 'radius': 1}, "
        "{'shape': 'circle', 'radius': 2}]}], 'script': ["
        "{'step': 5, 'body': 'a', 'position': [0, 0]}, {'step': 4, 'body': 'a', 'remove': true},"
        "{'step': 2, 'body': 'a', 'position': [50, 50], 'layer': 'ghost', 'remove': false},"
        "{'step': 3, 'body': 'a', 'enabled': false, 'rotation': 1},"
        "{'step': 2, 'body': 'a', 'position': [10, 20]},"
        "{'step': 1, 'body': 'a', 'velocity': [1, 0]}]}");
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK && is_at(body_named(scene, "a").position, 1, 0));
    EXPECT(collider_at(scene, 0, 0).layer == 0);
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK && is_at(body_named(scene, "a").position, 11, 20));
    EXPECT(collider_at(scene, 0, 0).layer == 1 && collider_at(scene, 0, 1).layer == 1);
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK && is_at(body_named(scene, "a").position, 11, 20));
    EXPECT_NEAR(tac2_angle_of(body_named(scene, "a").rotation), 1, 1e-6);
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK);
    EXPECT(!tac2_body_exists(tac2_scene_world(scene), tac2_scene_find(scene, "a")));
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK);
    tac_scene_destroy(scene);
}

static size_t solid_at(const tac_scene *scene, size_t index) {
    tac2_shape mask = collider_at(scene, 0, index).shape;
    return tac2_mask_info(&mask, NULL).solid;
}

TEST(an_image_is_decoded_once_and_its_masks_are_shared) {
    write_sprite("once.png", 4, "#+..##+.");
    int watch = inotify_init1(IN_NONBLOCK);
    EXPECT(inotify_add_watch(watch, "once.png", IN_OPEN | IN_CLOSE) >= 0);
    tac_scene *scene = load("{'dimensions': 2, 'bodies': [{'colliders': ["
                            "{'shape': 'mask', 'image': 'once.png'},"
                            "{'shape': 'mask', 'image': './once.png', 'cell_size': 2},"
                            "{'shape': 'mask', 'image': 'once.png', 'threshold': 100},"
                            "{'shape': 'mask', 'image': 'once.png', 'threshold': 0},"
                            "{'shape': 'mask', 'image': 'once.png', 'region': [1, 1, 3, 1]}]}]}");
    struct inotify_event events[4];
    EXPECT(read(watch, events, sizeof events) == 2 * sizeof *events && close(watch) == 0);
    EXPECT(collider_at(scene, 0, 0).shape.geometry == collider_at(scene, 0, 1).shape.geometry);
    EXPECT(is_at(collider_at(scene, 0, 1).shape.scale, 2, 2));
    EXPECT(solid_at(scene, 0) == 3 && solid_at(scene, 2) == 5 && solid_at(scene, 3) == 8);
    EXPECT(solid_at(scene, 4) == 1);
    tac_scene_destroy(scene);
}

TEST(colliders_share_the_mesh_of_a_file) {
    if (!TAC_HAS_ASSIMP)
        skip();
    write_json("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    tac_scene *scene =
        load("{'dimensions': 3, 'bodies': [{'colliders': [{'shape': 'mesh', 'file': 'a.obj'}, "
             "{'shape': 'mesh', 'file': 'a.obj', 'scale': 2}]}]}");
    const tac3_world *world = tac3_scene_world(scene);
    tac3_collider both[2];
    EXPECT(tac3_body_colliders(world, tac3_scene_body(scene, 0), both, 2) == 2);
    tac3_shape first = tac3_collider_get(world, both[0]).shape;
    EXPECT(first.kind == TAC_SHAPE_MESH &&
           first.geometry == tac3_collider_get(world, both[1]).shape.geometry);
    tac_scene_destroy(scene);
}

TEST(file_names_are_relative_to_the_scene_with_either_slash) {
    EXPECT(mkdir("level", 0700) == 0 && mkdir("level/art", 0700) == 0);
    write_sprite("level/art/a.png", 2, "##");
    write_sprite("b.png", 3, "###");
    write_json("level/scene.json", "{'dimensions': 2, 'bodies': [{'colliders': ["
                                   "{'shape': 'mask', 'image': 'art\\\\a.png'},"
                                   "{'shape': 'mask', 'image': '../b.png'}]}]}");
    tac_scene *scene = load_file("level/scene.json");
    EXPECT(solid_at(scene, 0) == 2 && solid_at(scene, 1) == 3);
    tac_scene_destroy(scene);
}

#define SAMPLE(line_end)                                                                           \
    "{\"dimensions\": 2," line_end line_end "\"bodies\": [{\"name\": \"é敵😀\"," line_end           \
    "\"position\": [1.5, -2.25e1]}]}" line_end

static void expect_sample(const void *bytes, size_t size) {
    write_bytes("scene.json", bytes, size);
    tac_scene *scene = load_file("scene.json");
    EXPECT(is_at(body_named(scene, "é敵😀").position, 1.5f, -22.5f));
    tac_scene_destroy(scene);
}

TEST(any_encoding_and_line_end_reads_the_same) {
    static const char *const texts[] = {SAMPLE("\n"), SAMPLE("\r\n"), SAMPLE("\r"),
                                        "\xEF\xBB\xBF" SAMPLE("\r\n"), "\n\n" SAMPLE("\t\n")};
    for (size_t i = 0; i < COUNT(texts); i++)
        expect_sample(texts[i], strlen(texts[i]));
    static const char16_t wide[] = u"\uFEFF" SAMPLE("\r\n");
    unsigned char bytes[sizeof wide];
    for (size_t big = 0; big < 2; big++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (unsigned char)(wide[i / 2] >> (i % 2 == big ? 0 : 8));
        expect_sample(bytes, sizeof bytes - 2);
        expect_sample(bytes + 2, sizeof bytes - 4); // with no byte-order mark
    }
}

static void expect_meshes_with_decimal_points(void) {
    write_json("a.obj", "v 1.5 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n");
    write_bytes("a.bin", (float[9]){0}, 36);
    write_json(
        "a.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], "
        "'nodes': [{'mesh': 0, 'translation': [1.5, 0, 0]}], 'meshes': [{'primitives': "
        "[{'attributes': {'POSITION': 0}}]}], "
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}], "
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'a.bin', "
        "'byteLength': 36}]}");
    for (int i = 0; i < 2; i++) {
        tac3_mesh_desc mesh = tac3_mesh_read(i ? "a.obj" : "a.gltf", NULL);
        EXPECT(mesh.triangle_count == 1 && mesh.vertices[0].x == 1.5f);
        tac3_mesh_free(&mesh);
    }
}

TEST(a_locale_with_a_decimal_comma_changes_nothing) {
    if (!use_decimal_comma())
        skip();
    expect_sample(SAMPLE("\n"), strlen(SAMPLE("\n")));
    if (TAC_HAS_ASSIMP)
        expect_meshes_with_decimal_points();
    EXPECT(setlocale(LC_NUMERIC, "C"));
}

TEST(many_bodies_are_found_and_scripted) {
    enum { BODIES = 20000 };
    FILE *file = fopen("many.json", "w");
    EXPECT(file);
    fputs("{\"dimensions\": 3, \"script\": [", file);
    for (int i = BODIES - 1; i >= 0; i--)
        fprintf(file, "{\"step\": %d, \"body\": \"b%d\", \"position\": [%d, 0, 0]}%s", 1 + i % 2, i,
                i, i > 0 ? "," : "], \"bodies\": [");
    for (int i = 0; i < BODIES; i++)
        fprintf(file, "{\"name\": \"b%d\"}%s", i, i + 1 < BODIES ? "," : "]}");
    EXPECT(fclose(file) == 0);
    tac_scene *scene = load_file("many.json");
    EXPECT(tac_scene_step(scene, NULL) == TAC_OK);
    for (int i = 0; i < BODIES; i++) {
        char name[16];
        snprintf(name, sizeof name, "b%d", i);
        tac3_body body = tac3_scene_find(scene, name);
        EXPECT(body.id == tac3_scene_body(scene, i).id);
        EXPECT(tac3_body_get(tac3_scene_world(scene), body).position.x == (i % 2 ? 0 : i));
    }
    tac_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_scene_has_the_defaults),
        cmocka_unit_test(every_key_reaches_the_world),
        cmocka_unit_test(the_keys_of_physics_reach_the_world_and_zero_is_zero),
        cmocka_unit_test(a_script_runs_by_step_and_then_in_the_order_of_the_file),
        cmocka_unit_test(an_image_is_decoded_once_and_its_masks_are_shared),
        cmocka_unit_test(colliders_share_the_mesh_of_a_file),
        cmocka_unit_test(file_names_are_relative_to_the_scene_with_either_slash),
        cmocka_unit_test(any_encoding_and_line_end_reads_the_same),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
        cmocka_unit_test(many_bodies_are_found_and_scripted),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
