// Scenes that do not load, and what is said about them.
#include "io/files.h"

typedef struct {
    const char *text, *message; // the message goes on from "scene.json: ", and may stop short
} Case;

#define SCENE(keys) "{'dimensions': 2, " keys "}"
#define BODY(keys) SCENE("'bodies': [{}, {" keys "}]")
#define COLLIDER(keys) BODY("'colliders': [{" keys "}]")
#define COLLIDER3(keys) "{'dimensions': 3, 'bodies': [{}, {'colliders': [{" keys "}]}]}"
#define BALL(keys) COLLIDER("'shape': 'circle', 'radius': 1, " keys)
#define ROWS(keys) COLLIDER("'shape': 'mask', 'rows': " keys)
#define SCRIPT(keys) SCENE("'bodies': [{'name': 'hero'}], 'script': [{" keys "}]")
#define AT "bodies[1].colliders[0]"

static tac_error error_of(const char *path) {
    tac_error error = {0};
    EXPECT(!tac_scene_load(path, NULL, &error) && !tac_scene_load(path, NULL, NULL));
    return error;
}

static void expect_messages(const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char message[512];
        write_json("scene.json", cases[i].text);
        snprintf(message, sizeof message, "scene.json: %.400s", quoted(cases[i].message));
        EXPECT_ERROR(error_of("scene.json"), TAC_ERROR_FILE, message);
    }
}

TEST(syntax_errors_give_line_and_column) {
    static const Case cases[] = {
        {" \r\n", "is empty"},
        {"[]", "must be an object, not an array of 0"},
        {"{\r\n'dt': 1,\r\n'dt': 2}", "line 3, column 4: duplicate object key near `'dt'`"},
        {"{'dt': 1,\n}", "line 2, column 1: string or `}` expected near `}` (JSON has no comma"},
        {"// hi\n{}", "line 1, column 1: invalid token near `/` (JSON has no comments)"},
        {"{'bodies': [", "line 1, column 12: `]` expected near end of file (the text is cut off"},
        {"{'a': '\xE9'}", "line 1, column 7: unable to decode byte 0xe9 near `'` (save the file"},
        {"{'a': 'art\\hero'}", "line 1, column 12: invalid escape near `'art\\h` (write a back"},
        {"{'dt': NaN}", "line 1, column 10: invalid token near `NaN` (a number must be finite)"},
        {"{'dt': 1e999}", "line 1, column 12: real number overflow near `1e999` (no float holds"},
    };
    expect_messages(cases, COUNT(cases));
}

// 78 bytes, so that a message has room for only a part of one more.
#define THIRTEEN_SIGNS "€€€€€€€€€€€€€"
#define TWENTY_SIX_SIGNS THIRTEEN_SIGNS THIRTEEN_SIGNS

TEST(misspellings_get_a_suggestion) {
    static const Case cases[] = {
        {"{'dimension': 2}", "unknown key 'dimension'; did you mean 'dimensions'?"},
        {BODY("'pos': [0, 0]"), "bodies[1]: unknown key 'pos'; did you mean 'position'?"},
        {BODY("'remarks': ''"), "bodies[1]: unknown key 'remarks'; the nearest known is 'mass'"},
        {BODY("'TAG': ''"), "bodies[1]: unknown key 'TAG'; did you mean 'tag'?"},
        {BODY("'type': 'kinetic'"), "bodies[1].type: unknown type 'kinetic'; did you mean 'kinem"},
        {COLLIDER("'shpae': 'box'"), AT ": unknown key 'shpae'; did you mean 'shape'?"},
        {COLLIDER("'shape': 'cirle'"), AT ".shape: unknown shape 'cirle'; did you mean 'circle'?"},
        {BALL("'triger': true"), AT ": unknown key 'triger'; did you mean 'trigger'?"},
        {BALL("'layer': 'Default'"), AT ".layer: the layer 'Default' is not declared in the "
                                        "scene`s 'layers'; did you mean 'default'?"},
        {SCRIPT("'step': 1, 'body': 'her'"),
         "script[0].body: unknown body 'her'; did you mean 'hero'?"},
        {SCENE("'layers': ['']"), "layers[0]: name is empty"},
        {SCENE("'" TWENTY_SIX_SIGNS "€': 1"), "unknown key '" TWENTY_SIX_SIGNS "';"},
        {SCENE("'\\u001b[2J\\u009b': 1"), "unknown key '\\u001b[2J\\u009b'"},
    };
    expect_messages(cases, COUNT(cases));
}

TEST(bad_values_give_their_path) {
    static const Case cases[] = {
        {"{}", "needs 'dimensions'"},
        {"{'dimensions': 2.5}", "dimensions: must be a whole number from 2 to 3, not 2.5"},
        {SCENE("'dt': 0"), "dt: must be positive, not 0"},
        {SCENE("'unit': 0"), "unit: must be positive, not 0"},
        {SCENE("'steps': '5'"), "steps: must be a whole number from 0 to 100000000, not the str"},
        {SCENE("'gravity': [0, 0, 1]"),
         "gravity: must be an array of 2 numbers, not an array of 3"},
        {SCENE("'bodies': {}"), "bodies: must be an array, not an object"},
        {SCENE("'ignore': ['a', 'b']"), "ignore[0]: must be an array of two layers"},
        {SCENE("'ignore': [['default', 'b']]"), "ignore[0][1]: the layer 'b' is not declared"},
        {SCENE("'exclude': [['a', 'b']]"), "exclude[0][0]: unknown body 'a'"},
        {SCENE("'bodies': [{'name': 'a'}], 'exclude': [['a', 'a']]"), "exclude[0]: names one body"},
        {SCENE("'bodies': [{'name': 'a'}, {'name': 'a'}]"),
         "bodies[1].name: 'a' is already the name of bodies[0]"},
        {BODY("'position': [0, null]"), "bodies[1].position[1]: must be a number, not null"},
        {BODY("'position': [1e39, 0]"), "bodies[1].position[0]: no float holds 1e+39"},
        {BODY("'position': [1e20, 0]"), "bodies[1].position[0]: 1e+20 is past the limit of 1e+15"},
        {BODY("'velocity': [0, 1]"), "bodies[1].velocity: a static body cannot move"},
        {BODY("'angular_velocity': 1"), "bodies[1].angular_velocity: a static body cannot move"},
        {BODY("'enabled': 1"), "bodies[1].enabled: must be true or false, not 1"},
        {BODY("'max_slope': 1"), "bodies[1].max_slope: is only for a character body"},
        {BODY("'type': 'character', 'step_height': -1"), "bodies[1].step_height: must be zero or"},
        {BODY("'type': 'character', 'max_slope': 45"), "bodies[1].max_slope: must be in radians"},
        {BODY("'mass': 0"), "bodies[1].mass: must be positive, not 0"},
        {BODY("'locks': ['turnz']"),
         "bodies[1].locks[0]: unknown lock 'turnz'; did you mean 'turn_z'?"},
        {SCRIPT("'step': 1, 'body': 'hero', 'impulse': [1, 0]"),
         "script[0].impulse: is only for a dyn"},
        {BALL("'one_way': [0, 0]"), AT ".one_way: must not be zero"},
        {BALL("'friction': -1"), AT ".friction: must be zero or more, not -1"},
        {SCRIPT("'body': 'hero'"), "script[0]: needs 'step'"},
        {SCRIPT("'step': 0, 'body': 'hero'"), "script[0].step: must be a whole number from 1"},
        {SCRIPT("'step': 1, 'body': 'hero', 'velocity': [1, 0]"), "script[0].velocity: a static"},
    };
    expect_messages(cases, COUNT(cases));
}

TEST(bad_shapes_and_zeros_are_refused) {
    static const Case cases[] = {
        {COLLIDER("'radius': 1"), AT ": needs 'shape'"},
        {COLLIDER("'shape': 'circle'"), AT ": needs 'radius'"},
        {COLLIDER("'shape': 'circle', 'radius': 0"), AT ".radius: must be positive, not 0"},
        {COLLIDER("'shape': 'circle', 'radius': 1e-60"), AT ".radius: no float holds 1e-60"},
        {COLLIDER("'shape': 'box', 'size': [1, -1]"), AT ".size[1]: must be positive, not -1"},
        {COLLIDER("'shape': 'aabb', 'min': [0, 1], 'max': [1, 1]"), AT ".max[1]: must be more"},
        {COLLIDER("'shape': 'hull', 'points': []"), AT ".points: must be an array of one point"},
        {COLLIDER("'shape': 'hull', 'points': [[0, 0], [1]]"), AT ".points[1]: must be an array"},
        {COLLIDER("'shape': 'sphere'"),
         AT ".shape: the shape 'sphere' is 3D, and 'dimensions' is 2"},
        {COLLIDER3("'shape': 'sphere', 'radius': 1, 'rotation': [0, 0, 0, 0]"),
         AT ".rotation: must not be zero"},
        {COLLIDER3("'shape': 'sphere', 'radius': 1, 'rotation': 1"),
         AT ".rotation: must be a quat"},
        {BALL("'scale': 0"), AT ".scale: must not be zero"},
        {BALL("'scale': [1, 0]"), AT ".scale[1]: must not be zero"},
        {COLLIDER("'shape': 'mask'"), AT ": needs 'image' or 'rows'"},
        {COLLIDER("'shape': 'mask', 'image': 'no.png'"), AT ".image: no.png: cannot be opened"},
        {ROWS("['#'], 'image': 'a.png'"), AT ": needs 'image' or 'rows', not both"},
        {ROWS("['##', '#']"), AT ".rows[1]: the rows are ragged: this has 1 pixels"},
        {ROWS("['#é']"), AT ".rows[0]: has 'é' at column 1"},
        {ROWS("['']"), AT ".rows[0]: must be one pixel or more"},
        {ROWS("['#'], 'cell_size': 0"), AT ".cell_size: must be positive, not 0"},
        {ROWS("['#'], 'threshold': 256"), AT ".threshold: must be a whole number from 0 to 255"},
        {ROWS("['#'], 'region': [0, 0, 0, 0]"), AT ".region[2]: must be a whole number from 1"},
        {ROWS("['#'], 'region': [0, 0, 2, 1]"),
         AT ".region: reaches past the image, which is 1 by 1"},
    };
    expect_messages(cases, COUNT(cases));
}

#define MESH(keys) COLLIDER3("'shape': 'mesh', 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 0]]" keys)
#define HEIGHTS(keys) COLLIDER3("'shape': 'heightfield', 'heights': " keys)

TEST(bad_shapes_of_levels_are_refused) {
    static const Case cases[] = {
        {COLLIDER("'shape': 'polygon', 'points': [[0, 0], [2, 2], [2, 0], [0, 1]]"),
         AT ".points: "},
        {COLLIDER("'shape': 'chain', 'points': [[0, 0]]"), AT ".points: must be an array of two"},
        {COLLIDER("'shape': 'mesh'"), AT ".shape: the shape 'mesh' is 3D"},
        {COLLIDER3("'shape': 'chain'"), AT ".shape: the shape 'chain' is 2D"},
        {MESH(""), AT ": needs 'file', or 'vertices' and 'triangles'"},
        {MESH(", 'file': 'a.obj'"), AT ": needs 'file', or 'vertices' and 'triangles', not both"},
        {MESH(", 'triangles': [0, 1, 2]"), AT ".triangles[0]: must be an array of 3 indices"},
        {MESH(", 'triangles': [[0, 1, 3]]"), AT ".triangles[0][2]: the index 3 is out of range"},
        {MESH(", 'triangles': [[0, -1, 2]]"), AT ".triangles[0][1]: the index -1 is out of range"},
        {MESH(", 'triangles': [[0, 0.5, 2]]"), AT ".triangles[0][1]: must be a whole number"},
        {COLLIDER3("'shape': 'mesh', 'file': 'no.obj'"), AT ".file: no.obj: cannot be opened"},
        {COLLIDER3("'shape': 'voxels', 'slices': []"), AT ".slices: must be an array of one slice"},
        {COLLIDER3("'shape': 'voxels', 'slices': [['#'], ['#', '#']]"),
         AT ".slices[1]: the slices are ragged"},
        {COLLIDER3("'shape': 'voxels', 'slices': [['#'], ['##']]"),
         AT ".slices[1][0]: the rows are ragged: this has 2 voxels"},
        {HEIGHTS("[[0, 0]]"), AT ".heights: must be an array of two rows or more"},
        {HEIGHTS("[[0], [0]]"), AT ".heights[0]: must be an array of two heights or more"},
        {HEIGHTS("[[0, 0], [0, 0, 0]]"), AT ".heights[1]: the rows are ragged"},
        {HEIGHTS("[[0, 0], [0, 1e39]]"), AT ".heights[1][1]: no float holds"},
        {HEIGHTS("[[0, 0], [0, 0]], 'cell_size': 0"), AT ".cell_size: must be positive"},
    };
    expect_messages(cases, COUNT(cases));
}

TEST(another_version_is_refused) {
    static const Case cases[] = {
        {"{'new_key': 1, 'version': 2}", "version: version 2 is newer than Tactus"},
        {SCENE("'version': 0"), "version: must be 1, not 0"},
    };
    expect_messages(cases, COUNT(cases));
}

TEST(one_layer_too_many_is_a_limit) {
    char text[1024] = SCENE("'layers': [");
    size_t used = strlen(text) - 1;
    for (int i = 0; i < TAC_MAX_LAYERS; i++)
        used += snprintf(text + used, sizeof text - used, "'%d'%s", i, i < 63 ? "," : "]}");
    write_json("scene.json", text);
    EXPECT_ERROR(error_of("scene.json"), TAC_ERROR_LIMIT, "scene.json: layers[63]: ");
}

TEST(a_file_that_cannot_be_read_is_named) {
    char long_name[1000] = {0};
    for (size_t i = 0; i + 1 < sizeof long_name; i++)
        long_name[i] = "a/"[i % 2];
    EXPECT_ERROR(error_of(long_name), TAC_ERROR_FILE, "a/a: cannot be opened");
    EXPECT_ERROR(error_of("\xFF\n"), TAC_ERROR_FILE, "\xEF\xBF\xBD\\u000a: cannot be opened");
    EXPECT_ERROR(error_of("."), TAC_ERROR_FILE, ".: cannot be read");
    EXPECT_ERROR(error_of(NULL), TAC_ERROR_ARGUMENT, "path is null");
}

static void count_error(const tac_error *error, void *count) {
    *(int *)count += error->status == TAC_ERROR_HANDLE;
}

TEST(each_allocation_may_fail_and_the_desc_reaches_the_world) {
    write_sprite("a.png", 1, "#");
    write_json("scene.json", SCENE("'layers': ['a'], 'exclude': [['a', 'b']], 'bodies': ["
                                   "{'name': 'a', 'tag': 'A', 'colliders': ["
                                   "{'shape': 'mask', 'image': 'a.png'},"
                                   "{'shape': 'hull', 'points': [[0, 0], [1, 0], [0, 1]]}]},"
                                   "{'name': 'b'}]"));
    tac_scene *scene = NULL;
    Heap heap = {0};
    int heard = 0;
    tac2_world_desc desc = {
        .allocator = allocator_on(&heap), .on_error = count_error, .error_context = &heard};
    for (long first = 1; !scene; first++) {
        tac_error error = {0};
        EXPECT(heap.bytes == 0);
        heap = (Heap){.fail_from = first};
        scene = tac_scene_load("scene.json", &(tac_scene_desc){.world2 = &desc}, &error);
        EXPECT_ERROR(error, scene ? TAC_OK : TAC_ERROR_MEMORY, scene ? "" : "memory");
    }
    EXPECT(heap.fail_from > 3);
    EXPECT(tac2_body_destroy(tac2_scene_world(scene), (tac2_body){0}) != TAC_OK && heard == 1);
    tac_scene_destroy(scene);
    EXPECT(heap.bytes == 0);
}

TEST(a_map_is_not_taken_for_a_scene) {
    static const Case cases[] = {
        {"{'version': '1.10', 'tilewidth': 8}", "is a file of Tiled`s, not a scene"},
        {"<map/>", "line 1, column 1: invalid token near `<` (this is XML"},
    };
    expect_messages(cases, COUNT(cases));
}

TEST(the_cause_outlasts_long_paths) {
    char folder[200] = {0}, path[220];
    memset(folder, 'a', sizeof folder - 1);
    EXPECT(mkdir(folder, 0700) == 0 && chdir(folder) == 0);
    write_json("scene.json", SCENE("'maps': [{'file': 'map.tmj'}]"));
    write_json("map.tmj",
               "{'type':'map', 'orientation':'orthogonal', 'tilewidth':4, 'tileheight':6,"
               "'tilesets':[{'firstgid':1, 'source':'lost.tsj'}], 'layers':[]}");
    EXPECT(chdir("..") == 0);
    snprintf(path, sizeof path, "%s/scene.json", folder);
    EXPECT_ERROR(error_of(path), TAC_ERROR_FILE, "a/scene.json: maps[0].file: ");
    EXPECT_ERROR(error_of(path), TAC_ERROR_FILE, "a/lost.tsj: cannot be opened");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax_errors_give_line_and_column),
        cmocka_unit_test(misspellings_get_a_suggestion),
        cmocka_unit_test(bad_values_give_their_path),
        cmocka_unit_test(bad_shapes_and_zeros_are_refused),
        cmocka_unit_test(bad_shapes_of_levels_are_refused),
        cmocka_unit_test(another_version_is_refused),
        cmocka_unit_test(one_layer_too_many_is_a_limit),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named),
        cmocka_unit_test(each_allocation_may_fail_and_the_desc_reaches_the_world),
        cmocka_unit_test(a_map_is_not_taken_for_a_scene),
        cmocka_unit_test(the_cause_outlasts_long_paths),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
