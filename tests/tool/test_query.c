// tactus query. The shapes are placed so that each answer is exact.
#include "tool/tool.h"

typedef struct {
    const char *query, *answer;
} Case;

#define OP2(op, keys) "{'op': '" op "', 'dimensions': 2, " keys "}"
#define OP3(op, keys) "{'op': '" op "', 'dimensions': 3, " keys "}"
#define CIRCLE(x) "{'shape': 'circle', 'radius': 1, 'position': [" #x ", 0]}"
#define SPHERE(y) "{'shape': 'sphere', 'radius': 1, 'position': [0, " #y ", 0]}"
#define MASK(keys) "{'shape': 'mask', 'rows': ['###', '#.#']" keys "}"
#define RAY(x) "'origin': [" #x ", 0], 'direction': [5, 0]"
#define FAULT(message) "{'error': 'line 1: " message "'}"
#define Q(word) "\\'" word "\\'"

static void expect_answers(const char *const *call, const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char line[512];
        snprintf(line, sizeof line, "%.500s\n", quoted(cases[i].answer));
        const Outcome *outcome = call_tool(call, cases[i].query);
        assert_string_equal(outcome->output, line);
        bool bad = strstr(line, "{\"error\"") != NULL;
        EXPECT(outcome->status == bad && (outcome->errors[0] != '\0') == bad);
    }
}

TEST(pairs_of_shapes) {
    static const Case cases[] = {
        {OP2("overlap", "'a': " CIRCLE(0) ", 'b': " CIRCLE(2)), "{'overlap': false}"},
        {OP2("OVERLAP", "'a': {'shape': 'Circle', 'radius': 1, 'scale': 2}, 'b': " CIRCLE(2)),
         "{'overlap': true}"},
        {OP2("contact", "'a': " CIRCLE(0) ", 'b': " CIRCLE(1.5)),
         "{'overlap': true, 'depth': 0.5, 'normal': [1, 0], 'points': [[0.75, 0]], 'part_a': 0, "
         "'part_b': 0}"},
        {OP3("contact", "'a': " SPHERE(0) ", 'b': " SPHERE(3)), "{'overlap': false}"},
        {OP3("distance", "'a': {'shape': 'cylinder', 'radius': 3, 'height': 4}, 'b': " SPHERE(5)),
         "{'distance': 2, 'point_a': [0, 2, 0], 'point_b': [0, 4, 0]}"},
        {OP2("distance", "'a': {'shape': 'hull', 'points': [[1, 0]], 'radius': 2}, 'b': "
                         "{'shape': 'capsule', 'from': [9, 0], 'to': [6, 0], 'radius': 1}"),
         "{'distance': 2, 'point_a': [3, 0], 'point_b': [5, 0]}"},
        {OP2("distance", "'a': {'shape': 'mask', 'rows': ['.']}, 'b': " CIRCLE(0)),
         "{'distance': null}"},
        {OP2("sweep", "'a': " CIRCLE(0) ", 'motion': [8, 0], 'b': " CIRCLE(4)),
         "{'hit': true, 'fraction': 0.25, 'point': [3, 0], 'normal': [-1, 0], 'part': 0}"},
        {OP3("raycast", "'origin': [0, 9, 0], 'direction': [0, -1e30, 0], 'b': {'shape': 'box', "
                        "'size': [2, 4, 6], 'rotation': [1e30, 0, 0, 1e30]}"),
         "{'hit': true, 'distance': 6, 'point': [0, 3, 0], 'normal': [0, 1, 0], 'part': 0}"},
        {OP2("raycast", RAY(-3) ", 'max_distance': 1.5, 'b': " CIRCLE(0)), "{'hit': false}"},
        {OP2("raycast", RAY(-3) ", 'max_distance': 0, 'b': " CIRCLE(0)), "{'hit': false}"},
        {OP2("raycast", RAY(0.5) ", 'max_distance': 0, 'b': " CIRCLE(0)),
         "{'hit': true, 'distance': 0, 'point': [0.5, 0], 'normal': [-1, 0], 'part': 0}"},
        {OP2("raycast", RAY(-3) ", 'max_distance': null, 'b': " CIRCLE(0)),
         "{'hit': true, 'distance': 2, 'point': [-1, 0], 'normal': [-1, 0], 'part': 0}"},
        {OP2("raycast", "'origin': [0, 0], 'direction': [0, 0], 'b': " CIRCLE(0)),
         FAULT("direction: must not be zero")},
        {OP2("raycast", RAY(0) ", 'max_distance': -1, 'b': " CIRCLE(0)),
         FAULT("max_distance: must be zero or more, not -1")},
    };
    expect_answers(CALL("query"), cases, COUNT(cases));
}

#define DOWN(x, z) "'origin': [" #x ", 5, " #z "], 'direction': [0, -1, 0]"
#define FLOORS                                                                                     \
    "'shape': 'mesh', 'vertices': [[0, 2, 0], [4, 2, 0], [0, 2, 4], [0, 1, 0], [4, 1, 0], [0, 1, " \
    "4]], 'triangles': [[0, 1, 2], [3, 5, 4]]"

TEST(shapes_of_levels_say_their_part) {
    static const Case cases[] = {
        {OP2("raycast", RAY(-3) ", 'b': {'shape': 'chain', 'loop': true, 'points': [[0, -1], [2, "
                                "0], [0, 1]]}"),
         "{'hit': true, 'distance': 3, 'point': [0, 0], 'normal': [-1, 0], 'part': 2}"},
        {OP3("raycast", DOWN(3.5, 1.5) ", 'b': {'shape': 'heightfield', 'cell_size': 2, 'heights': "
                                       "[[0, 1, 1], [0, 1, 1]]}"),
         "{'hit': true, 'distance': 4, 'point': [3.5, 1, 1.5], 'normal': [0, 1, 0], 'part': 3}"},
        {OP3("raycast", DOWN(5, 3) ", 'b': {'shape': 'voxels', 'cell_size': 2, 'slices': [['###', "
                                   "'###'], ['..#', '##.']]}"),
         "{'hit': true, 'distance': 3, 'point': [5, 2, 3], 'normal': [0, 1, 0], 'part': 8}"},
        {OP3("raycast", DOWN(1, 1) ", 'b': {" FLOORS "}"),
         "{'hit': true, 'distance': 3, 'point': [1, 2, 1], 'normal': [0, 1, 0], 'part': 0, "
         "'back_face': true}"},
    };
    expect_answers(CALL("query"), cases, COUNT(cases));
}

TEST(a_query_of_a_scene_can_skip_back_faces) {
    static const Case cases[] = {
        {"{'op': 'raycast', " DOWN(1, 1) ", 'back_faces': false}",
         "{'hit': true, 'distance': 4, 'point': [1, 1, 1], 'normal': [0, 1, 0], 'part': 1, 'body': "
         "'floors', 'tag': '', 'collider': 0}"},
        {"{'op': 'raycast', " DOWN(1, 1) ", 'back_faces': false, 'max_distance': 3.5}",
         "{'hit': false}"},
    };
    write_json("scene.json",
               "{'dimensions': 3, 'bodies': [{'name': 'floors', 'colliders': [{" FLOORS "}]}]}");
    expect_answers(CALL("query", "scene.json"), cases, COUNT(cases));
}

TEST(areas_of_masks) {
    static const Case cases[] = {
        {OP2("area", "'a': " MASK("") ", 'b': {'shape': 'mask', 'image': 'a.png'}"),
         "{'cells': 2}"},
        {OP2("area", "'a': " MASK("") ", 'b': " MASK(", 'position': [-2, 0]")), "{'cells': 2}"},
        {OP2("area", "'a': " MASK("") ", 'b': " MASK(", 'position': [4294967296, 0]")),
         "{'cells': 0}"},
        {OP2("area", "'a': " MASK(", 'cell_size': 0.1, 'position': [0.7, 0.2]") ", 'b': " MASK(
                         ", 'cell_size': 0.1, 'position': [0.8, 0.3]")),
         "{'cells': 1}"},
        {OP2("area", "'a': " MASK("") ", 'b': " MASK(", 'position': [0.5, 0]")),
         FAULT("b: must be a whole number of cells from " Q("a") " for " Q("area"))},
        {OP2("area", "'a': " MASK("") ", 'b': " MASK(", 'cell_size': 2")),
         FAULT("b: must have the cell size of " Q("a") " for " Q("area"))},
        {OP2("area", "'a': " MASK(", 'rotation': 3.1415927") ", 'b': " MASK("")),
         FAULT("a: must not be rotated or mirrored for " Q("area"))},
        {OP2("area", "'a': " CIRCLE(0) ", 'b': " MASK("")),
         FAULT("a: must be a mask for " Q("area"))},
    };
    write_sprite("a.png", 2, "#+##");
    expect_answers(CALL("query"), cases, COUNT(cases));
}

TEST(queries_that_lack_something) {
    static const Case cases[] = {
        {"7", FAULT("must be an object, not 7")},
        {"{}", FAULT("needs " Q("op"))},
        {"{'op': 'ray'}", FAULT("op: unknown op " Q("ray") "; did you mean " Q("raycast") "?")},
        {"{'op': 'overlap', 'a': " SPHERE(0) ", 'b': " SPHERE(0) "}",
         FAULT("needs " Q("dimensions"))},
        {OP2("sweep", "'a': " CIRCLE(0)), FAULT("needs " Q("motion"))},
        {OP2("raycast", RAY(0)), FAULT("needs " Q("b") ", or a scene: tactus query SCENE")},
        {"{'op': 'pairs'}", FAULT("needs a scene: tactus query SCENE")},
        {OP2("raycast", RAY(0) ", 'layers': [], 'b': " CIRCLE(0)),
         FAULT("layers: is only for a query against a scene, which has no " Q("b"))},
    };
    expect_answers(CALL("query"), cases, COUNT(cases));
}

#define WIDE "'a': {'shape': 'box', 'size': [99, 1]}"

TEST(queries_of_a_scene) {
    static const Case cases[] = {
        {"{'op': 'raycast', " RAY(-9) "}",
         "{'hit': true, 'distance': 8, 'point': [-1, 0], "
         "'normal': [-1, 0], 'part': 0, 'body': 'twins', 'tag': 'Enemy', 'collider': 1}"},
        {"{'op': 'raycast', " RAY(-9) ", 'triggers': true}",
         "{'hit': true, 'distance': 7, "
         "'point': [-2, 0], 'normal': [-1, 0], 'part': 0, 'body': 'zone', 'tag': '', 'collider': "
         "0}"},
        {"{'op': 'sweep', 'a': " CIRCLE(7) ", 'motion': [-16, 0], 'layers': ['walls']}",
         "{'hit': true, 'fraction': 0.25, 'point': [2, 0], 'normal': [1, 0], 'part': 0, 'body': "
         "'wall', "
         "'tag': '', 'collider': 0}"},
        {"{'op': 'raycast', " RAY(-9) ", 'layers': []}", "{'hit': false}"},
        {"{'op': 'raycast', " RAY(-9) ", 'max_distance': 0}", "{'hit': false}"},
        {"{'op': 'overlap', " WIDE "}", "{'overlap': true, 'bodies': ['twins', 'zone', 'wall']}"},
        {"{'op': 'overlap', " WIDE ", 'triggers': false, 'layers': ['default']}",
         "{'overlap': true, 'bodies': ['twins']}"},
        {"{'op': 'overlap', " WIDE ", 'layers': []}", "{'overlap': false, 'bodies': []}"},
        {"{'op': 'pairs'}", "{'pairs': [['twins', 'zone'], ['twins', 'wall']]}"},
        {"{'op': 'pairs', 'triggers': false}", "{'pairs': [['twins', 'wall']]}"},
        {"{'op': 'pairs', 'layers': ['default']}", "{'pairs': [['twins', 'zone']]}"},
        {"{'op': 'pairs', 'layers': []}", "{'pairs': []}"},
        {"{'op': 'overlap', 'a': " CIRCLE(0) ", 'b': " CIRCLE(1) "}", "{'overlap': true}"},
        {OP3("overlap", "'a': " SPHERE(0) ", 'b': " SPHERE(1)), "{'overlap': true}"},
        {OP3("overlap", "'a': " SPHERE(0)), FAULT("dimensions: is 3, and the scene`s is 2")},
        {"{'op': 'explain', 'a': 'zone', 'b': 'wal'}",
         FAULT("b: unknown body " Q("wal") "; did you mean " Q("wall") "?")},
    };
    write_json(
        "scene.json",
        "{'dimensions': 2, 'layers': ['walls'], 'bodies': [{'name': 'twins', 'tag': 'Enemy',"
        "'type': 'kinematic', 'velocity': [999, 0], 'colliders': [" CIRCLE(2) "," CIRCLE(
            0) "]},"
               "{'name': 'zone', 'position': [-1, 0], 'colliders': [{'shape': 'circle', "
               "'radius': 1, 'trigger': true}]}, {'name': 'wall', 'position': [1, 0], 'colliders': "
               "[{'shape': 'circle', 'radius': 1, 'layer': 'walls'}]}],"
               "'script': [{'step': 1, 'body': 'wall', 'remove': true}]}");
    expect_answers(CALL("query", "scene.json"), cases, COUNT(cases));
    const char *output = call_tool(CALL("query", "scene.json"),
                                   "{'op': 'pairs'}\n{'op': 'explain', 'a': 'twins', 'b': 'wall'}\n"
                                   "{'op': 'explain', 'a': 'zone', 'b': 'wall'}")
                             ->output;
    EXPECT(strstr(output, quoted("\n{'touching': true, 'reason': 'touching', 'message': '")));
    EXPECT(strstr(output, quoted("\n{'touching': false, 'reason': 'both_static', 'message': '")));
}

#define GOOD OP2("overlap", "'a': " CIRCLE(0) ", 'b': " CIRCLE(1))

TEST(a_bad_line_is_answered_and_the_rest_go_on) {
    const char *text = GOOD "\r\n\r\n \t\r\n{'op': 1}\r\n{]\r" GOOD;
    const char *answers = "{'overlap': true}\n{'error': 'line 4: op: must be a string, not 1'}\n"
                          "{'error': 'line 5, column 2: string or `}` expected near `]`'}\n"
                          "{'overlap': true}\n";
    const char *errors = "tactus: standard input: line 4: op: must be a string, not 1\n"
                         "tactus: standard input: 2 queries were bad in all\n";
    expect_outcome(call_tool(CALL("query"), text), 1, answers, errors);
    char wide[1024] = "\xFF\xFE";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = quoted(text)[i];
    write_bytes("wide", wide, 2 + 2 * strlen(text));
    expect_outcome(call_on_file(CALL("query"), "wide"), 1, answers, errors);
    expect_outcome(call_tool(CALL("query"), "\xEF\xBB\xBF" GOOD "\n\xEF\xBB\xBF" GOOD "\n"), 0,
                   "{'overlap': true}\n{'overlap': true}\n", "");
    expect_output(CALL("query"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_of_shapes),
        cmocka_unit_test(shapes_of_levels_say_their_part),
        cmocka_unit_test(a_query_of_a_scene_can_skip_back_faces),
        cmocka_unit_test(areas_of_masks),
        cmocka_unit_test(queries_that_lack_something),
        cmocka_unit_test(queries_of_a_scene),
        cmocka_unit_test(a_bad_line_is_answered_and_the_rest_go_on),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
