// tactus run, and the demo.
#include "tool/tool.h"

#include <signal.h>

// The hero's centre is at x = step. It reaches the zone at step 2 and the slime at step 3.
static const char chase[] =
    "{'dimensions': 2, 'dt': 0.5, 'steps': 5, 'bodies': ["
    "{'name': 'zone', 'position': [3.5, 0], 'colliders': [{'shape': 'circle', 'radius': 1, "
    " 'enabled': false}, {'shape': 'circle', 'radius': 1, 'trigger': true}]},"
    "{'name': 'hero', 'tag': 'Player', 'type': 'kinematic', 'velocity': [2, 0], "
    " 'colliders': [{'shape': 'circle', 'radius': 1}]},"
    "{'name': 'slime', 'tag': 'Enemy', 'position': [4.5, 0], "
    " 'colliders': [{'shape': 'circle', 'radius': 1}]}],"
    "'script': [{'step': 4, 'body': 'slime', 'remove': true}]}";

#define ZONE                                                                                       \
    "'kind': 'trigger', 'a': 'zone', 'b': 'hero', 'tag_a': '', 'tag_b': 'Player', "                \
    "'collider_a': 1, 'collider_b': 0, "
#define SLIME                                                                                      \
    "'kind': 'collision', 'a': 'hero', 'b': 'slime', 'tag_a': 'Player', "                          \
    "'tag_b': 'Enemy', 'collider_a': 0, 'collider_b': 0, "
#define PARTS ", 'part_a': 0, 'part_b': 0}\n"

TEST(events_and_state_as_json) {
    const char *output =
        "{'step': 2, 'event': 'enter', " ZONE
        "'point': [2.75, 0], 'normal': [-1, 0], 'depth': 0.5" PARTS
        "{'step': 3, 'event': 'enter', " SLIME "'point': [3.75, 0], 'normal': [1, 0], 'depth': 0.5"
        ", 'part_a': 0, 'part_b': 0, 'speed': 0, 'impulse': 0}\n"
        "{'step': 3, 'event': 'stay', " ZONE
        "'point': [3.25, 0], 'normal': [-1, 0], 'depth': 1.5" PARTS
        "{'step': 4, 'event': 'exit', " SLIME "'reason': 'removed'}\n"
        "{'step': 4, 'event': 'stay', " ZONE
        "'point': [3.75, 0], 'normal': [1, 0], 'depth': 1.5" PARTS
        "{'step': 5, 'event': 'stay', " ZONE
        "'point': [4.25, 0], 'normal': [1, 0], 'depth': 0.5" PARTS
        "{'body': 'hero', 'position': [5, 0], 'rotation': 0, 'velocity': [2, 0], 'asleep': "
        "false}\n";
    write_json("chase.json", chase);
    for (tac_simd simd = TAC_SIMD_AUTO; tac_simd_name(simd); simd++)
        if (tac_simd_available(simd))
            expect_output(CALL("run", "--json", "chase.json", "--stay", "--state", "--simd",
                               tac_simd_name(simd)),
                          output);
    const char *kinds[] = {"auto", "sweep", "bvh", "grid", "tree", "Quadtree", "octree", "brute"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        expect_output(CALL("run", "--json", "chase.json", "--stay", "--state", "--index", kinds[i],
                           "--threads", i % 2 ? "3" : "1"),
                      output);
}

static double number_after(const char *text, const char *key) {
    const char *at = strstr(text, quoted(key));
    EXPECT(at);
    return strtod(at + strlen(key), NULL);
}

// The script's impulse gives the ball a speed of 3, and a wall with no bounce takes it all back.
TEST(a_rigid_body_reports_its_blow_and_its_sleep) {
    write_json(
        "blow.json",
        "{'dimensions': 2, 'steps': 240, 'bodies': [{'name': 'ball', 'type': 'dynamic', 'mass': 2, "
        "'colliders': [{'shape': 'circle', 'radius': 0.5}]}, {'position': [2, 0], 'colliders': "
        "[{'shape': 'box', 'size': [1, 4]}]}], 'script': [{'step': 1, 'body': 'ball', 'impulse': "
        "[6, 0]}]}");
    const char *output = call_tool(CALL("run", "blow.json", "--json", "--state"), "")->output;
    EXPECT_NEAR(number_after(output, "'speed': "), 3, 0.01);
    EXPECT_NEAR(number_after(output, "'impulse': "), 6, 0.02);
    EXPECT_NEAR(number_after(output, "'position': ["), 1, 0.02);
    EXPECT(strstr(output, quoted("'angular_velocity': 0, 'asleep': true}")));
}

// The pairs that touch in the five steps number 0, 1, 2, 1 and 1.
TEST(stats_follow_the_events) {
    write_json("chase.json", chase);
    const char *output = call_tool(CALL("run", "chase.json", "--json", "--stats"), "")->output;
    EXPECT(
        strstr(output, quoted("}\n{'stats': {'steps': 5, 'bodies': {'mean': 2.6, 'most': 3}, ")));
    EXPECT(
        strstr(output,
               quoted("'contacts': {'mean': 1.0, 'most': 2}, 'events': {'mean': 0.6, 'most': 1}")));
    EXPECT(strstr(output, quoted("'step_ms': {'mean': ")));
    output = call_tool(CALL("run", "chase.json", "--stats"), "")->output;
    EXPECT(strstr(output, "\ncontacts              1.0              2\n"));
}

TEST(a_long_run_shows_its_progress_on_a_terminal) {
    write_json("chase.json", chase);
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    EXPECT(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    pid_t child = start_program(CALL("run", "chase.json", "--steps", "100000000"),
                                open("chase.json", O_RDONLY), open_to_write("out"),
                                open(ptsname(terminal), O_WRONLY | O_NOCTTY));
    char shown[256] = "";
    for (size_t used = 0; used + 1 < sizeof shown && !strstr(shown, "left"); used++)
        if (read(terminal, shown + used, 1) != 1)
            break;
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    close(terminal);
    EXPECT(strncmp(shown, "step ", 5) == 0 && strstr(shown, " of 100000000 (") &&
           strstr(shown, " s left"));
}

TEST(events_and_state_for_people) {
    write_json("chase.json", chase);
    expect_output(CALL("run", "chase.json", "--steps=6", "--state"),
                  "step    2  enter  trigger    zone#1 and hero (Player) at [2.75, 0]\n"
                  "step    3  enter  collision  hero (Player) and slime (Enemy) at [3.75, 0]\n"
                  "step    4  exit   collision  hero (Player) and slime (Enemy): removed\n"
                  "step    6  exit   trigger    zone#1 and hero (Player): apart\n"
                  "6 steps, 2 enters, 2 exits\n"
                  "hero: position [6, 0], rotation 0, velocity [2, 0]\n");
    expect_output(CALL("run", "chase.json", "--steps", "0", "--json"), "");
}

TEST(names_stay_text_and_removed_bodies_have_no_state) {
    write_json("names.json",
               "{'dimensions': 3, 'steps': 1, 'bodies': [{'name': 'gone', 'type': 'kinematic'},"
               "{'name': '敵\\'\\\\%s\\n\\u001b\\u009b\\u202e', 'type': 'kinematic', "
               "'position': [0.1, -0.0, 1234567.5], 'rotation': [0, 0, 2, 0]}],"
               "'script': [{'step': 1, 'body': 'gone', 'remove': true}]}");
    expect_output(
        CALL("run", "names.json", "--state", "--json"),
        "{'body': '敵\\'\\\\%s\\u000a\\u001b\\u009b\\u202e', 'position': [0.1, 0, "
        "1234567.5], 'rotation': [0, 0, 1, 0], 'velocity': [0, 0, 0], 'asleep': false}\n");
    expect_output(CALL("run", "names.json", "--state"),
                  "1 step, 0 enters, 0 exits\n敵'\\%s\\u000a\\u001b\\u009b\\u202e: position "
                  "[0.1, 0, 1234567.5], rotation [0, 0, 1, 0], velocity [0, 0, 0]\n");
}

TEST(floats_read_back_the_same) {
    enum { BODIES = 200 };
    float values[BODIES];
    FILE *file = fopen("floats.json", "w");
    EXPECT(file);
    fputs("{\"dimensions\": 2, \"steps\": 0, \"bodies\": [", file);
    seed_case(1);
    for (int i = 0; i < BODIES; i++) {
        values[i] = ldexpf(random_float(-1, 1), random_below(190) - 145);
        fprintf(file, "{\"type\": \"kinematic\", \"position\": [%.17g, 0]}%s", values[i],
                i + 1 < BODIES ? "," : "]}");
    }
    EXPECT(fclose(file) == 0);
    const char *at = call_tool(CALL("run", "floats.json", "--state", "--json"), "")->output;
    for (int i = 0; i < BODIES; i++) {
        at = strstr(at, "\"position\": [");
        EXPECT(at);
        at = strchr(at, '[') + 1;
        EXPECT(strtof(at, NULL) == values[i] && (float)strtod(at, NULL) == values[i]);
    }
}

static const char demo[] = EXAMPLES "/demo/scene.json", walk[] = EXAMPLES "/walk/scene.json";

// The steps were worked out pixel by pixel. Any point of an overlap is right, so those are cut.
TEST(the_demo_prints_its_enters_and_exits) {
    Outcome outcome = *call_tool(CALL("run", demo), "");
    for (char *at = strchr(outcome.output, '['); at; at = strchr(at + 1, '[')) {
        const char *rest = at + strcspn(at, "]");
        memmove(at + 1, rest, strlen(rest) + 1);
    }
    expect_outcome(&outcome, 0,
                   "step   46  enter  collision  laser (Shot) and alien (Enemy) at []\n"
                   "step   48  exit   collision  laser (Shot) and alien (Enemy): removed\n"
                   "step   52  enter  trigger    ship (Player) and coin (Coin) at []\n"
                   "step   54  exit   trigger    ship (Player) and coin (Coin): removed\n"
                   "step  112  enter  collision  ship (Player) and asteroid (Enemy) at []\n"
                   "step  126  exit   collision  ship (Player) and asteroid (Enemy): apart\n"
                   "150 steps, 3 enters, 3 exits\n",
                   "");
}

// The wall's face is at x = 21, the ledge's top at y = 2.2, and the hero's radius is 0.3.
TEST(the_walk_ends_on_the_ledge) {
    const char *output = call_tool(CALL("run", walk, "--json", "--state"), "")->output;
    const char *last = strstr(output, quoted("{'body': 'hero'"));
    EXPECT(last && strstr(output, quoted("'b': 'star'")) &&
           strstr(last, quoted("'grounded': true")));
    EXPECT_NEAR(number_after(last, "'position': ["), 20.7, 0.01);
    EXPECT_NEAR(number_after(strchr(last, '['), ", "), 2.2, 0.01);
    output = call_tool(CALL("run", walk, "--json", "--state", "--steps", "2"), "")->output;
    EXPECT(strstr(output, quoted("'grounded': false")));
}

TEST(a_script_drops_a_character_through_a_ledge) {
    write_json(
        "drop.json",
        "{'dimensions': 2, 'gravity': [0, -10], 'bodies': [{'name': 'hero', 'type': 'character', "
        "'position': [0, 1], 'colliders': [{'shape': 'box', 'size': [1, 1]}]}, {'colliders': "
        "[{'shape': 'box', "
        "'size': [4, 1], 'one_way': [0, 1]}]}], 'script': [{'step': 10, 'body': 'hero', 'drop': "
        "true}]}");
    EXPECT(strstr(call_tool(CALL("run", "drop.json", "--state", "--steps", "9"), "")->output,
                  ", grounded\n"));
    EXPECT(number_after(call_tool(CALL("run", "drop.json", "--state"), "")->output,
                        "position [0, ") < -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_state_as_json),
        cmocka_unit_test(a_rigid_body_reports_its_blow_and_its_sleep),
        cmocka_unit_test(stats_follow_the_events),
        cmocka_unit_test(a_long_run_shows_its_progress_on_a_terminal),
        cmocka_unit_test(events_and_state_for_people),
        cmocka_unit_test(names_stay_text_and_removed_bodies_have_no_state),
        cmocka_unit_test(floats_read_back_the_same),
        cmocka_unit_test(the_demo_prints_its_enters_and_exits),
        cmocka_unit_test(the_walk_ends_on_the_ledge),
        cmocka_unit_test(a_script_drops_a_character_through_a_ledge),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
