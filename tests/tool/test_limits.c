// Past a limit the tool exits 1, names the limit, and has not taken 2 GiB.
#include "io/large_files.h"
#include "io/maps.h"
#include "tool/tool.h"

#include <sys/resource.h>

#define COLLIDERS(dimensions) "{'dimensions': " #dimensions ", 'bodies': [{'colliders': ["
#define MASK(file) "{'shape': 'mask', 'image': '" file "'}"
#define MESH(file) "{'shape': 'mesh', 'file': '" file "'}"

static void expect_refusal(const Outcome *outcome, const char *words) {
    if (outcome->status != 1 || !strstr(outcome->errors, quoted(words)))
        fail_msg("status %d and \"%s\" for \"%s\"", outcome->status, outcome->errors, words);
    struct rusage usage;
    EXPECT(getrusage(RUSAGE_CHILDREN, &usage) == 0 && usage.ru_maxrss < 2 << 20); // in KiB
}

static void expect_file_refused(const char *command, const char *file, const char *words) {
    expect_refusal(call_tool(CALL(command, file), ""), words);
}

static void expect_scene_refused(const char *scene, const char *words) {
    write_json("scene", scene);
    expect_file_refused("run", "scene", words);
}

TEST(too_many_steps) {
    expect_scene_refused("{'dimensions': 2, 'steps': 100000001}",
                         "steps: it is past the limit of 100000000 steps");
    expect_scene_refused("{'dimensions': 2, 'steps': 1e300}", "limit of 100000000 steps");
    write_json("scene", "{'dimensions': 2, 'steps': 1e8}");
    expect_output(CALL("run", "scene", "--steps", "1"), "1 step, 0 enters, 0 exits\n");
    expect_refusal(call_tool(CALL("run", "scene", "--steps", "100000001"), ""),
                   "--steps is past the limit of 100000000");
    expect_refusal(call_tool(CALL("draw", "scene", "--step", "100000001"), ""), "past the limit");
}

TEST(a_hundred_thousand_bodies_on_one_spot) {
    write_repeated("scene", "{'dimensions': 2, 'bodies': [",
                   "{'type': 'kinematic', 'colliders': [{'shape': 'circle', 'radius': 1}]},", "",
                   100000, "{}]}");
    const Outcome *outcome = call_tool(CALL("run", "scene"), "");
    expect_refusal(outcome, "pairs");
    expect_refusal(outcome, "limit of 4194304");
}

TEST(text_that_is_long_or_endless) {
    write_zeros("long.obj", TAC_MAX_TEXT_BYTES + 1);
    expect_file_refused("run", "long.obj", "it is past the limit of 256 MiB of text");
    expect_file_refused("info", "long.obj", "it is past the limit of 256 MiB of text");
    expect_refusal(call_on_file(CALL("query"), "/dev/zero"),
                   "standard input: line 1: the text is past the limit of 256 MiB");
}

TEST(a_file_cannot_name_a_pipe_or_a_device) {
    EXPECT(mkfifo("pipe", 0600) == 0 && symlink("/dev/zero", "zero.stl") == 0);
    expect_scene_refused(COLLIDERS(2) MASK("pipe") "]}]}", "image: 'pipe' is a pipe or a device");
    expect_scene_refused(COLLIDERS(3) MESH("zero.stl") "]}]}", "file: 'zero.stl' is a pipe or a");
    expect_scene_refused("{'dimensions': 2, 'maps': [{'file': '/dev/zero'}]}", "is a pipe or a");
    write_json("a.tmj", JSON_MAP "'layers':[], 'tilesets':[{'source':'pipe'}]}");
    expect_file_refused("info", "a.tmj", "source: 'pipe' is a pipe or a device");
}

TEST(json_that_is_deep_or_swells_when_parsed) {
    write_repeated("scene", "\n", "[", "]", TAC_MAX_TEXT_DEPTH, "");
    expect_file_refused("run", "scene", "must be an object");
    write_repeated("scene", "\n", "[", "]", TAC_MAX_TEXT_DEPTH + 1, "");
    expect_file_refused("run", "scene", "line 2: the nesting is past the limit of 256 levels");
    expect_refusal(call_on_file(CALL("query"), "scene"), "line 2: the nesting is past the limit");
    write_repeated("scene", "[", "{},{},{},{},{},", "", 1 << 20, "0]");
    expect_file_refused("run", "scene", "it is past the limit of 1024 MiB of parsed JSON");
}

// One pixel, and then `blocks` of 32 KiB that belong to none.
static void write_png_with_spare_data(int blocks) {
    enum { BLOCK = 1 << 15, HEADER = 5 };
    static unsigned char data[4 * (HEADER + BLOCK)] = {0x78, 0x01};
    unsigned char *at = data + 2;
    for (int i = 0; i < blocks; i++, at += HEADER + BLOCK)
        memcpy(at, (unsigned char[]){0, 0x00, 0x80, 0xFF, 0x7F}, HEADER); // stored as it is
    int sum = blocks * BLOCK % 65521; // Adler's, of so many zeros
    memcpy(at, (unsigned char[]){1, 0, 0, 0xFF, 0xFF, sum >> 8, sum & 255, 0, 1}, HEADER + 4);
    write_png("a.png", 1, 1, data, (size_t)(at - data) + HEADER + 4);
}

TEST(a_png_that_is_huge_cut_off_or_inflates_past_its_pixels) {
    write_png("a.png", 1 << 20, 1 << 20, NULL, 0);
    expect_file_refused("info", "a.png", "pixels is past the limit of 268435456 in all");
    write_png_with_spare_data(1);
    expect_output(CALL("info", "a.png"), "A PNG image of 1 by 1 pixels, 1 of them solid\n");
    write_png_with_spare_data(3);
    expect_file_refused("info", "a.png",
                        "its data inflates past the limit of its width and height");
    EXPECT(truncate("a.png", 1000) == 0);
    expect_file_refused("info", "a.png", "the PNG is cut off");
}

TEST(a_map_that_claims_too_much_or_includes_itself) {
    write_json("a.tmj", JSON_MAP "'layers':[{'type':'tilelayer', 'width':40000, 'height':25000}]}");
    expect_file_refused("info", "a.tmj", "it is past the limit of 67108864 cells");
    write_json("a.tmj", JSON_MAP
               "'layers':[{'type':'tilelayer', 'width':8192, 'height':8192, 'data':[0]}]}");
    expect_file_refused("info", "a.tmj", "holds only 1 of its 8192 by 8192 cells");
    write_json("a.tj", "{'object':{'template':'a.tj'}}");
    write_json("a.tmj", JSON_MAP JSON_OBJECTS("{'template':'a.tj'}"));
    expect_file_refused("info", "a.tmj", "'a.tj' includes itself");
    need_expat();
    write_json("a.tmx", "<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><map name='&b;'/>");
    expect_file_refused("info", "a.tmx", "XML entities");
    write_repeated("a.tmx", "<!-- ` -->\n<map ", "a@='>' ", "", TAC_MAX_XML_ATTRIBUTES + 1, "/>");
    expect_file_refused("info", "a.tmx", "line 2: an element is past the limit of 256 attributes");
}

// In each scene, the second file would be within the limit by itself.
TEST(the_files_of_a_scene_share_each_limit) {
    write_sprite("small.png", 1, "#");
    write_png("full.png", 1 << 14, 1 << 14, NULL, 0);
    expect_scene_refused(COLLIDERS(2) MASK("small.png") "," MASK("full.png") "]}]}",
                         "full.png: the total is past the limit of 268435456 pixels");
    write_json("small.tmj", JSON_LAYER "'data':[1,1,1,1]}]}");
    write_json("full.tmj",
               JSON_MAP "'layers':[{'type':'tilelayer', 'width':8192, 'height':8192}]}");
    expect_scene_refused("{'dimensions': 2, 'maps': [{'file': 'small.tmj'}, {'file': 'full.tmj'}]}",
                         "full.tmj: layers[0]: the total is past the limit of 67108864 cells");
    write_zeros("full.obj", TAC_MAX_TEXT_BYTES);
    expect_scene_refused(COLLIDERS(3) MESH("full.obj") "]}]}",
                         "full.obj: the total is past the limit of 256 MiB of text");
}

TEST(a_map_is_read_once_however_often_it_is_named) {
    write_repeated("padded.tmj", JSON_MAP "'layers':[]}", "                ", "", 1 << 16, "");
    write_repeated("scene", "{'dimensions': 2, 'steps': 0, 'maps': [", "{'file': 'padded.tmj'}, ",
                   "", 300, "{'file': './padded.tmj'}]}");
    expect_output(CALL("run", "scene"), "0 steps, 0 enters, 0 exits\n");
}

TEST(a_name_counts_for_each_layer_that_has_it) {
    write_repeated("a.tmj", JSON_MAP "'layers':[", "{'type':'objectgroup', 'name':'a'},", "",
                   1 << 14, "{'type':'objectgroup', 'name':'b'}]}");
    write_repeated(
        "scene",
        "{'dimensions': 2, 'maps': [{'file': 'a.tmj'}], 'exclude': [['a', 'b']], 'script': [",
        "{'step': 1, 'body': 'a'},", "", 127, "{'step': 1, 'body': 'b'}]}");
    expect_file_refused("run", "scene",
                        "script[127]: the total is past the limit of 2097152 script entries");
    write_repeated("scene", "{'dimensions': 2, 'maps': [{'file': 'a.tmj', 'where': {", "'p@': 1,",
                   "", TAC_MAX_TILED_CONDITIONS, "'last': 1}}]}");
    expect_file_refused("run", "scene", "'where' is past the limit of 64 properties");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_steps),
        cmocka_unit_test(a_hundred_thousand_bodies_on_one_spot),
        cmocka_unit_test(text_that_is_long_or_endless),
        cmocka_unit_test(a_file_cannot_name_a_pipe_or_a_device),
        cmocka_unit_test(json_that_is_deep_or_swells_when_parsed),
        cmocka_unit_test(a_png_that_is_huge_cut_off_or_inflates_past_its_pixels),
        cmocka_unit_test(a_map_that_claims_too_much_or_includes_itself),
        cmocka_unit_test(the_files_of_a_scene_share_each_limit),
        cmocka_unit_test(a_map_is_read_once_however_often_it_is_named),
        cmocka_unit_test(a_name_counts_for_each_layer_that_has_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
