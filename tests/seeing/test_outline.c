// tactus outline.
#include "tool/tool.h"

#define POLYGON(points) "{'shape': 'polygon', 'points': [" points "]}"
#define LARGE POLYGON("[2, 0], [5, 0], [5, 3], [2, 3]")

static void write_sheet(void) {
    write_sprite("a.png", 6,
                 "#.###+"
                 "..#.#+"
                 "..###+");
}

TEST(the_largest_part_is_printed_unless_all_are_asked_for) {
    write_sheet();
    expect_outcome(call_tool(CALL("outline", "a.png"), ""), 0, LARGE "\n",
                   "tactus: a.png: this is the largest of 2 parts; --all prints each\n");
    expect_output(CALL("outline", "a.png", "--all"),
                  "[" LARGE ",\n " POLYGON("[0, 0], [1, 0], [1, 1], [0, 1]") "]\n");
}

TEST(threshold_region_and_tolerance_apply) {
    write_sheet();
    expect_output(CALL("outline", "a.png", "--region", "1,0,5,3", "--threshold", "100"),
                  POLYGON("[1, 0], [5, 0], [5, 3], [1, 3]") "\n");
    write_sprite("b.png", 4,
                 "#..."
                 "##.."
                 "###."
                 "####");
    expect_output(CALL("outline", "b.png"), POLYGON("[0, 0], [4, 4], [0, 4]") "\n");
    expect_output(CALL("outline", "b.png", "--tolerance", "0"),
                  POLYGON("[0, 0], [1, 0], [1, 1], [2, 1], [2, 2], [3, 2], [3, 3], [4, 3], [4, 4], "
                          "[0, 4]") "\n");
}

TEST(an_outline_loads_as_a_collider_that_meets_its_sprite) {
    static char scene[1 << 16];
    const char *sprite = EXAMPLES "/demo/sheet.png";
    int length = snprintf(scene, sizeof scene,
                          "{\"dimensions\": 2, \"bodies\": [{\"name\": \"a\", \"colliders\": %s}, "
                          "{\"name\": \"b\", \"type\": \"kinematic\", \"colliders\": "
                          "[{\"shape\": \"mask\", \"image\": \"%s\"}]}]}",
                          call_tool(CALL("outline", sprite, "--all"), "")->output, sprite);
    write_bytes("s.json", scene, (size_t)length);
    expect_outcome(call_tool(CALL("query", "s.json"), "{'op': 'pairs'}"), 0,
                   "{'pairs': [['a', 'b']]}\n", "");
}

TEST(what_cannot_be_traced_is_explained) {
    write_sheet();
    expect_outcome(
        call_tool(CALL("outline", "a.png", "--region=5,0,1,3", "--all"), ""), 1, "",
        "tactus: a.png: has no outline, as no pixel in the region has an alpha of 128 or "
        "more\n");
    const Outcome *outcome = call_tool(CALL("outline", "a.png", "--region=5,0,2,3"), "");
    EXPECT(outcome->status == 1 && strstr(outcome->errors, "region") && !outcome->output[0]);
    EXPECT(call_tool(CALL("outline", "none.png"), "")->status == 1);
    static const char *const wrong[] = {"--threshold=0", "--tolerance=-1", "--region=0,0,0,1",
                                        "--region=1,2,3"};
    for (size_t i = 0; i < COUNT(wrong); i++)
        EXPECT(call_tool(CALL("outline", "a.png", wrong[i]), "")->status == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_part_is_printed_unless_all_are_asked_for),
        cmocka_unit_test(threshold_region_and_tolerance_apply),
        cmocka_unit_test(an_outline_loads_as_a_collider_that_meets_its_sprite),
        cmocka_unit_test(what_cannot_be_traced_is_explained)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
