// The command line, exit statuses, and the streams.
#include "tool/tool.h"

#define OVERLAP                                                                                    \
    "{'op': 'overlap', 'dimensions': 2, 'a': {'shape': 'circle', 'radius': 1}, "                   \
    "'b': {'shape': 'circle', 'radius': 1}}\n"

static void expect_help(const char *const *call, const char *words) {
    const Outcome *outcome = call_tool(call, "");
    EXPECT(outcome->status == 0 && !outcome->errors[0]);
    EXPECT(strncmp(outcome->output, "Usage: tactus", 13) == 0 && strstr(outcome->output, words));
}

TEST(help_and_version_go_to_standard_output) {
    expect_output(CALL("--version"), "tactus " TAC_VERSION "\n");
    expect_help(CALL("--help"), "\n  query [SCENE]");
    expect_help(CALL("run", "--help"), "\n  --steps N");
    expect_help(CALL("query", "-h"), "tactus query [SCENE]");
    expect_help(CALL("help", "info"), "tactus info FILE");
}

TEST(the_example_in_the_help_is_answered) {
    char example[256] = "";
    const char *start = strstr(call_tool(CALL("query", "--help"), "")->output, "{\"op\"");
    EXPECT(start && strcspn(start, "\n") < sizeof example);
    memcpy(example, start, strcspn(start, "\n"));
    expect_outcome(call_tool(CALL("query"), example), 0,
                   "{'hit': true, 'distance': 2, 'point': [-1, 0], 'normal': [-1, 0], 'part': 0}\n",
                   "");
}

static void expect_wrong(const char *const *call, const char *words) {
    const Outcome *outcome = call_tool(call, "");
    if (outcome->status != 2 || outcome->output[0] || !strstr(outcome->errors, quoted(words)))
        fail_msg("status %d and \"%s\" for \"%s\"", outcome->status, outcome->errors, words);
    EXPECT(strstr(outcome->errors, "--help"));
}

TEST(a_wrong_call_exits_with_2) {
    expect_wrong(CALL(NULL), "a command is needed");
    expect_wrong(CALL("rnu"), "unknown command 'rnu'; did you mean 'run'?");
    expect_wrong(CALL("run"), "run needs a file");
    expect_wrong(CALL("info", "--json"), "info needs a file");
    expect_wrong(CALL("run", "a", "b"), "'b' is a second");
    expect_wrong(CALL("run", "a", "--jsno"), "unknown option '--jsno'; did you mean '--json'?");
    expect_wrong(CALL("run", "a", "--steps"), "--steps needs a value");
    expect_wrong(CALL("run", "a", "--steps", "-1"), "--steps takes a whole number");
    expect_wrong(CALL("run", "a", "--steps=3x"), "not '3x'");
    expect_wrong(CALL("run", "a", "--steps", "99999999999999999999"), "--steps takes");
    expect_wrong(CALL("run", "a", "--json=no"), "--json takes no value");
    expect_wrong(CALL("run", "a", "--index", "kd"), "--index takes one of auto, sweep");
    expect_wrong(CALL("run", "a", "--threads", "0"), "--threads takes a whole number from 1 to 64");
    expect_wrong(CALL("run", "a", "--simd", "mmx"), "--simd takes one of auto, scalar");
    expect_wrong(CALL("info", "a", "--stay"), "this command does not take --stay");
    expect_wrong(CALL("--json", "run", "a"), "--json must follow a command");
    expect_wrong(CALL("\033[2J"), "'\\u001b[2J'");
}

TEST(bad_input_exits_with_1) {
    write_json("bad.json", "{'dimensions': 2, 'dt': -1}");
    const char *message = "tactus: bad.json: dt: must be positive, not -1\n";
    expect_outcome(call_tool(CALL("run", "bad.json"), ""), 1, "", message);
    expect_outcome(call_tool(CALL("query", "bad.json"), OVERLAP), 1, "", message);
    expect_outcome(call_tool(CALL("info", "in"), "text"), 1, "",
                   "tactus: in: is not a PNG image\n");
    expect_outcome(call_tool(CALL("info", "ship.OBJ"), ""), 1, "",
                   "tactus: ship.OBJ: cannot be opened: No such file or directory\n");
    expect_outcome(call_tool(CALL("run", "--", "--odd"), ""), 1, "",
                   "tactus: --odd: cannot be opened: No such file or directory\n");
    expect_outcome(call_on_file(CALL("query"), "."), 1, "",
                   "tactus: standard input: cannot be read: Is a directory\n");
}

TEST(info_counts_solid_pixels) {
    write_sprite("a.png", 3, "#+..##");
    expect_output(CALL("info", "a.png", "--json"), "{'width': 3, 'height': 2, 'solid': 3}\n");
    expect_output(CALL("info", "a.png"), "A PNG image of 3 by 2 pixels, 3 of them solid\n");
}

TEST(info_counts_and_bounds_triangles) {
    if (!TAC_HAS_ASSIMP)
        skip();
    write_json("a.obj", "v 0 0 0\nv 1 0 -2\nv 1 3 0\nv 0 3 0\nv 9 9 9\nf 1 2 3 4\nf 1 1 2\n");
    expect_output(CALL("info", "a.obj", "--json"),
                  "{'triangles': 3, 'vertices': 4, 'min': [0, 0, -2], 'max': [1, 3, 0]}\n");
    expect_output(CALL("info", "a.obj"), "A mesh of 3 triangles, from [0, 0, -2] to [1, 3, 0]\n");
}

static void expect_write_error(const char *const *call, int output, const char *cause) {
    char errors[512], message[512];
    write_json("in", OVERLAP OVERLAP);
    EXPECT(wait_for(start_program(call, open("in", O_RDONLY), output, open_to_write("errors"))) ==
           1);
    read_bytes("errors", errors, sizeof errors);
    snprintf(message, sizeof message, "tactus: cannot write to standard output: %s\n", cause);
    assert_string_equal(errors, message);
}

TEST(a_closed_pipe_or_a_full_disk_is_reported) {
    write_json("endless.json",
               "{'dimensions': 2, 'steps': 1e8, 'bodies': [{'colliders': [{'shape': 'circle', "
               "'radius': 1}]}, {'type': 'kinematic', 'colliders': [{'shape': 'circle', "
               "'radius': 1}]}]}");
    write_sprite("a.png", 1, "#");
    const char *const *calls[] = {CALL("--help"),
                                  CALL("--version"),
                                  CALL("query"),
                                  CALL("info", "a.png"),
                                  CALL("outline", "a.png"),
                                  CALL("run", "endless.json", "--steps", "1", "--json", "--state"),
                                  CALL("run", "endless.json", "--stay")};
    for (size_t i = 0; i < COUNT(calls); i++) {
        int ends[2];
        EXPECT(pipe(ends) == 0 && close(ends[0]) == 0);
        expect_write_error(calls[i], ends[1], "Broken pipe");
        if (access("/dev/full", W_OK) == 0)
            expect_write_error(calls[i], open("/dev/full", O_WRONLY), "No space left on device");
    }
}

TEST(each_answer_comes_before_the_next_query_is_sent) {
    int to[2], from[2];
    EXPECT(pipe(to) == 0 && pipe(from) == 0 && fcntl(to[1], F_SETFD, FD_CLOEXEC) == 0);
    pid_t child = start_program(CALL("query"), to[0], from[1], open_to_write("errors"));
    for (int round = 0; round < 3; round++) {
        char answer[64] = "";
        EXPECT(write(to[1], quoted(OVERLAP), strlen(OVERLAP)) == (ssize_t)strlen(OVERLAP));
        EXPECT(read(from[0], answer, sizeof answer - 1) > 0);
        assert_string_equal(answer, "{\"overlap\": true}\n");
    }
    close(to[1]);
    EXPECT(wait_for(child) == 0);
    close(from[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(the_example_in_the_help_is_answered),
        cmocka_unit_test(a_wrong_call_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_1),
        cmocka_unit_test(info_counts_solid_pixels),
        cmocka_unit_test(info_counts_and_bounds_triangles),
        cmocka_unit_test(a_closed_pipe_or_a_full_disk_is_reported),
        cmocka_unit_test(each_answer_comes_before_the_next_query_is_sent),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
