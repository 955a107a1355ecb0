// Tiled maps in scenes and in tactus info. Reading the maps themselves is tested with the library.
#include "tool/tool.h"

// Two tile layers and an object layer are all named "ground". From the left: a tile that collides,
// one that does not, another that does in the second layer, and a rectangle.
static void write_map(void) {
    write_json(
        "map.tmj",
        "{'type': 'map', 'orientation': 'orthogonal', 'width': 3, 'height': 1, 'tilewidth': 8, "
        "'tileheight': 8, "
        "'tilesets': [{'firstgid': 1, 'name': 't', 'tilewidth': 8, 'tileheight': 8, 'tilecount': "
        "2, "
        "'tiles': [{'id': 0, 'properties': [{'name': 'collides', 'type': 'bool', 'value': "
        "true}]}]}], 'layers': ["
        "{'type': 'tilelayer', 'name': 'ground', 'width': 3, 'height': 1, 'data': [1, 2, 0]},"
        "{'type': 'imagelayer', 'name': 'sky'},"
        "{'type': 'tilelayer', 'name': 'ground', 'width': 3, 'height': 1, 'data': [0, 0, 1]},"
        "{'type': 'objectgroup', 'name': 'ground', 'objects': [{'x': 24, 'y': 0, 'width': 8, "
        "'height': 8}]},"
        "{'type': 'objectgroup', 'name': 'ball', 'objects': [{'x': 99, 'y': 0, 'width': 8, "
        "'height': 8}]}]}");
}

static void write_scene(const char *map_keys, const char *other_keys) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'dimensions': 2, 'dt': 1, 'steps': 2, 'maps': [{'file': 'map.tmj'%s}], 'bodies': "
             "[{'name': 'ball', "
             "'type': 'kinematic', 'position': [24, 4], 'colliders': [{'shape': 'circle', "
             "'radius': 1}]}]%s}",
             map_keys, other_keys);
    write_map();
    write_json("scene.json", text);
}

static void expect_answer(const char *query, const char *words) {
    const Outcome *outcome = call_tool(CALL("query", "scene.json"), query);
    assert_string_equal(outcome->errors, "");
    if (!strstr(outcome->output, quoted(words)))
        fail_msg("%s lacks %s", outcome->output, words);
}

#define DOWN(x) "{'op': 'raycast', 'origin': [" #x ", -2], 'direction': [0, 1]}"

TEST(info_sums_the_layers_of_one_name) {
    write_map();
    expect_output(CALL("info", "map.tmj", "--json"),
                  "{'tile_layers': {'ground': 3}, 'object_layers': {'ground': 1, 'ball': 1}}\n");
    expect_output(CALL("info", "map.tmj"),
                  "A Tiled map, orthogonal, with cells of 8 by 8 pixels\n"
                  "  ground: 3 tiles\n  ground: 1 object\n  ball: 1 object\n");
}

TEST(an_entry_chooses_layers_and_tiles_and_sets_up_their_colliders) {
    write_scene("", "");
    expect_answer(
        DOWN(12),
        "'distance': 2, 'point': [12, 0], 'normal': [0, -1], 'part': 1, 'body': 'ground'");
    expect_answer(DOWN(100), "'body': 'ball'");
    write_scene(", 'solid': ['ground'], 'where': {'collides': true}, 'tag': 'Rock'", "");
    expect_answer(DOWN(20), "'part': 2, 'body': 'ground', 'tag': 'Rock'");
    expect_answer(DOWN(12), "'hit': false");
    expect_answer(DOWN(100), "'hit': false");
    write_scene(", 'solid': []", "");
    expect_answer(DOWN(4), "'hit': false");
    write_scene(", 'trigger': true", "");
    expect_answer(DOWN(4), "'hit': false");
    expect_answer("{'op': 'pairs'}", "[['ground', 'ball'], ['ground', 'ball']]");
}

TEST(a_name_stands_for_all_its_layers_unless_a_body_has_it) {
    write_scene("", "");
    expect_answer("{'op': 'explain', 'a': 'ball', 'b': 'ground'}", "'touching': true");
    write_scene("", ", 'exclude': [['ball', 'ground']]");
    expect_answer("{'op': 'pairs'}", "'pairs': []");
    write_scene("", ", 'script': [{'step': 2, 'body': 'ground', 'remove': true}, {'step': 2, "
                    "'body': 'ball', 'velocity': [0, 1]}]");
    const Outcome *outcome = call_tool(CALL("run", "scene.json", "--state"), "");
    assert_string_equal(strstr(outcome->output, "step    2"),
                        "step    2  exit   collision  ground and ball: removed\n"
                        "step    2  exit   collision  ground and ball: removed\n"
                        "2 steps, 2 enters, 2 exits\n"
                        "ball: position [24, 5], rotation 0, velocity [0, 1]\n");
}

static void expect_fault(const char *words) {
    const Outcome *outcome = call_tool(CALL("run", "scene.json"), "");
    if (outcome->status != 1 || !strstr(outcome->errors, quoted(words)))
        fail_msg("%s lacks %s", outcome->errors, words);
}

TEST(a_bad_entry_is_refused_with_its_place) {
    write_scene(", 'solid': ['Ground']", "");
    expect_fault("scene.json: maps[0]: map.tmj: unknown layer 'Ground'; the nearest is 'ground'");
    write_scene(", 'solid': 'ground'", "");
    expect_fault("maps[0].solid: must be an array");
    write_scene(", 'where': {'collides': null}", "");
    expect_fault("maps[0].where.collides: must be a string, a number, true or false");
    write_scene(", 'soild': []", "");
    expect_fault("maps[0]: unknown key 'soild'; did you mean 'solid'?");
    write_json("scene.json", "{'dimensions': 2, 'maps': [{'file': 'no.tmx'}]}");
    expect_fault("maps[0].file: no.tmx: cannot be opened");
    write_json("scene.json", "{'dimensions': 3, 'maps': [{'file': 'map.tmj'}]}");
    expect_fault("maps[0]: a Tiled map is 2D");
}

TEST(an_empty_layer_does_not_speak_for_its_namesakes) {
    write_scene(", 'tag': null", "");
    write_json(
        "map.tmj",
        "{'type': 'map', 'orientation': 'orthogonal', 'tilewidth': 8, 'tileheight': 8, 'layers': ["
        "{'type': 'objectgroup', 'name': 'ground', 'objects': [{'point': true}]},"
        "{'type': 'objectgroup', 'name': 'ground', 'objects': [{'width': 8, 'height': 8}]}]}");
    expect_answer("{'op': 'explain', 'a': 'ball', 'b': 'ground'}", "'reason': 'apart'");
    EXPECT(call_tool(CALL("draw", "scene.json", "--focus", "ground", "-o", "a.svg"), "")->status ==
           0);
    EXPECT(strstr(call_tool(CALL("info", "scene.json"), "")->errors, "it holds a \"scene\""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_sums_the_layers_of_one_name),
        cmocka_unit_test(an_entry_chooses_layers_and_tiles_and_sets_up_their_colliders),
        cmocka_unit_test(a_name_stands_for_all_its_layers_unless_a_body_has_it),
        cmocka_unit_test(a_bad_entry_is_refused_with_its_place),
        cmocka_unit_test(an_empty_layer_does_not_speak_for_its_namesakes),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
