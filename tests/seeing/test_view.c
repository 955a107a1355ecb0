// tactus view, driven by keys and the mouse. The test reads its pixels, its title and its output.
#include "seeing/display.h"

enum { SCENE_WIDTH = SCREEN_WIDTH - 264, MOVING_CELL = 0x30B098, ERROR_BOX = 0x6A2420 };

// "mover" goes a quarter of its width in a step, and is in "post" from step 9 on.
#define SCENE(post_at)                                                                             \
    "{'dimensions': 2, 'dt': 0.015625, 'steps': 12, 'layers': ['movers'], 'bodies': [{'name': "    \
    "'post', 'position': " post_at ", 'colliders': [{'shape': 'box', 'size': [2, 6]}]}, {'name': " \
    "'mover', 'type': 'kinematic', 'velocity': [32, 0], 'colliders': [{'shape': 'box', 'size': "   \
    "[2, 2], 'layer': 'movers'}]}]}"

static pid_t viewer;

static bool has_title(const char *pattern) { return xdotool("search --name %s", pattern); }

// The part of the screen that is clear of the caption and the legend.
static Blot blot_of(uint32_t colour, int run) {
    enum { BAND = 24 };
    Pixels middle = {screen.bytes + 4 * BAND * SCREEN_WIDTH, SCREEN_WIDTH,
                     SCREEN_HEIGHT - 2 * BAND};
    Blot blot = find_blot(middle, colour, run);
    blot.y += BAND;
    return blot;
}

static Blot mover(void) { return blot_of(KINEMATIC_FILL, 8); }
static Blot post(void) { return blot_of(STATIC_FILL, 8); }
static bool is_near(double got, double want) { return fabs(got - want) <= 3; }
static int width_of(Blot blot) { return blot.right - blot.left; }

static bool has_printed(const char *file, const char *words) {
    char text[4096];
    read_bytes(file, text, sizeof text);
    return strstr(text, words) != NULL;
}

static void press(const char *keys) { EXPECT(xdotool("key --delay 0 %s", keys)); }

static void drag(int button, double x, double y, int right, int down) {
    EXPECT(xdotool("mousemove %.0f %.0f mousedown %d mousemove %.0f %.0f mouseup %d", x, y, button,
                   x + right, y + down, button));
}

// With no window manager, keys go to the window under the mouse.
static void open_viewer(const char *scene) {
    write_json("s.json", scene);
    viewer = start_program(CALL("view", "s.json", "--size", "800x560"), open("/dev/null", O_RDONLY),
                           open_to_write("said"), open_to_write("complaints"));
    EXPECT_SOON(has_title("s.json:.step.0,.paused"));
    EXPECT(xdotool("mousemove 5 100"));
}

static void quit_viewer(void) {
    press("q");
    int status = wait_for(viewer);
    viewer = 0;
    char complaints[1 << 14];
    read_bytes("complaints", complaints, sizeof complaints);
    if (status != 0)
        fail_case(__FILE__, __LINE__, "exit status %d: %s", status, complaints);
    EXPECT_SOON(mover().count == 0);
}

// Returns the mover, once it has been painted.
static Blot open_flat_scene(void) {
    open_viewer(SCENE("[6, 0]"));
    EXPECT_SOON(mover().count > 0 && is_near(post().x - mover().x, 3 * (width_of(mover()) + 3)));
    return mover();
}

TEST(it_steps_plays_and_goes_back) {
    Blot start = open_flat_scene();
    double stride = (post().x - start.x) / 12;
    press("Right Right Right Left");
    EXPECT_SOON(has_title("step.2,.paused") && is_near(mover().x, start.x + 2 * stride));
    EXPECT(blot_of(TOUCHING_LINE, 1).count == 0);
    press("space");
    EXPECT_SOON(has_title("step.12,.paused") && blot_of(TOUCHING_LINE, 1).count > 500);
    press("space");
    EXPECT_SOON(has_title("step.[2-9][0-9]+,.playing") || has_title("step.1[0-9][0-9]+,.playing"));
    press("space");
    EXPECT_SOON(has_title("paused"));
    press("Home");
    EXPECT_SOON(has_title("step.0,") && is_near(mover().x, start.x));
    quit_viewer();
}

TEST(it_pans_zooms_and_hides_layers) {
    Blot start = open_flat_scene();
    drag(1, 30, 60, 40, 25);
    EXPECT_SOON(is_near(mover().x, start.x + 40) && is_near(mover().y, start.y + 25));
    EXPECT(xdotool("mousemove %.0f %.0f click --delay 0 5", start.x + 40, start.y + 25));
    EXPECT_SOON(is_near(width_of(mover()), width_of(start) / 1.25) &&
                is_near(mover().x, start.x + 40));
    press("f");
    EXPECT_SOON(is_near(mover().x, start.x) && is_near(width_of(mover()), width_of(start)));
    press("2");
    EXPECT_SOON(mover().count == 0 && post().count > 0);
    drag(1, SCENE_WIDTH + 120, 72, 0, 0); // on the row of the first layer
    EXPECT_SOON(post().count == 0);
    press("2");
    EXPECT_SOON(mover().count > 0 && post().count == 0);
    quit_viewer();
}

TEST(it_drags_explains_and_switches_the_index) {
    Blot start = open_flat_scene(), wall = post();
    drag(1, start.x, start.y + 20, 0, 0);
    EXPECT_SOON(has_printed("said", "\"mover\" is at [0, 0]."));
    drag(1, wall.x, wall.y + 100, 0, 0);
    EXPECT_SOON(has_printed("said", "\napart: "));
    int far = (int)(wall.x - start.x) - 60;
    drag(1, start.x, start.y + 20, far, 0);
    EXPECT_SOON(has_printed("said", "\ntouching: "));
    press("Escape");
    EXPECT_SOON(blot_of(TOUCHING_LINE, 1).count > 500 && is_near(mover().left, start.left + far));

    for (int kind = TAC_INDEX_SWEEP; kind <= TAC_INDEX_GRID; kind++) {
        press("i"); // one at a time, or they are taken for a key that is held
        EXPECT_SOON(xdotool("search --name index.%s", tac_index_kind_name((tac_index_kind)kind)));
    }
    EXPECT_SOON(blot_of(MOVING_CELL, 20).count > 0);
    EXPECT_SOON(is_near(mover().left, start.left + far)); // the drag was replayed
    press("c");
    EXPECT_SOON(blot_of(MOVING_CELL, 20).count == 0);
    press("r");
    EXPECT_SOON(is_near(mover().x, start.x));
    quit_viewer();
}

static void save(const char *scene) {
    write_json("new.json", scene);
    EXPECT(rename("new.json", "s.json") == 0);
}

TEST(it_reloads_and_outlives_a_broken_file) {
    Blot start = open_flat_scene(), wall = post();
    double stride = (wall.x - start.x) / 12;
    save(SCENE("[6, oops]"));
    EXPECT_SOON(has_title(",.error") && blot_of(ERROR_BOX, 100).count > 1000);
    EXPECT(has_printed("complaints", "s.json: line 1"));
    press("Right");
    EXPECT_SOON(is_near(mover().x, start.x + stride) && is_near(post().x, wall.x));
    save(SCENE("[5, 0]"));
    EXPECT_SOON(is_near(post().x, wall.x - 2 * stride) && blot_of(ERROR_BOX, 100).count == 0);
    EXPECT_SOON(has_title("step.1,.paused,.index.auto.-") && is_near(mover().x, start.x + stride));
    quit_viewer();
}

static bool is_lit(double x, double y) {
    return screen.bytes[4 * ((size_t)y * SCREEN_WIDTH + (size_t)x)] > 90; // in blue
}

TEST(it_orbits_in_3d) {
    open_viewer("{'dimensions': 3, 'bodies': [{'name': 'rod', 'type': 'kinematic', 'colliders': "
                "[{'shape': 'box', 'size': [9, 1, 1]}]}]}");
    // From the usual angle, it slopes down to the right. From as far to the other side, up.
    double x = SCENE_WIDTH / 2.0 + 160, y = SCREEN_HEIGHT / 2.0;
    EXPECT_SOON(is_lit(x, y + 52) && !is_lit(x, y - 52));
    drag(3, 100, 100, 175, 0);
    EXPECT_SOON(is_lit(x, y - 52) && !is_lit(x, y + 52));
    drag(1, x, y - 52, 0, 0);
    EXPECT_SOON(has_printed("said", "\"rod\" is at [0, 0, 0]."));
    quit_viewer();
}

TEST(with_no_display_it_says_so) {
    write_json("s.json", SCENE("[6, 0]"));
    const Outcome *outcome = call_tool(
        (const char *const[]){"env", "-u", "DISPLAY", TOOL_PATH, "view", "s.json", NULL}, "");
    EXPECT(outcome->status == 1 && strstr(outcome->errors, "view cannot open a window"));
    // This is what SDL falls back on when it finds no display.
    outcome = call_tool((const char *const[]){"env", "SDL_VIDEODRIVER=offscreen", TOOL_PATH, "view",
                                              "s.json", NULL},
                        "");
    EXPECT(outcome->status == 1 && strstr(outcome->errors, "there is no display"));
}

// Empty files come before the real libraries, and so cannot be loaded.
TEST(only_what_needs_a_library_misses_it) {
    write_json("s.json", SCENE("[6, 0]"));
    EXPECT(mkdir("libraries", 0700) == 0);
    write_json("libraries/libSDL2-2.0.so.0", "");
    write_json("libraries/libcairo.so.2", "");
#define WITHOUT(...)                                                                               \
    call_tool(                                                                                     \
        (const char *const[]){"env", "LD_LIBRARY_PATH=libraries", TOOL_PATH, __VA_ARGS__, NULL},   \
        "")
    EXPECT(WITHOUT("run", "s.json")->status == 0 && WITHOUT("draw", "s.json")->status == 0);
    const Outcome *outcome = WITHOUT("draw", "s.json", "-o", "a.png");
    EXPECT(outcome->status == 1 &&
           strstr(outcome->errors, "a PNG needs cairo (Debian: libcairo2)"));
    outcome = WITHOUT("view", "s.json");
    EXPECT(outcome->status == 1 && strstr(outcome->errors, "view needs SDL2"));
}

static int set_up(void **state) {
    int failed = enter_scratch_folder(state);
    if (!failed)
        start_display();
    return failed;
}

static int end_viewer(void **state) {
    (void)state;
    stop_program(&viewer);
    return 0;
}

static int tear_down(void **state) {
    stop_program(&display_server);
    return leave_scratch_folder(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_steps_plays_and_goes_back, end_viewer),
        cmocka_unit_test_teardown(it_pans_zooms_and_hides_layers, end_viewer),
        cmocka_unit_test_teardown(it_drags_explains_and_switches_the_index, end_viewer),
        cmocka_unit_test_teardown(it_reloads_and_outlives_a_broken_file, end_viewer),
        cmocka_unit_test_teardown(it_orbits_in_3d, end_viewer),
        cmocka_unit_test(with_no_display_it_says_so),
        cmocka_unit_test(only_what_needs_a_library_misses_it)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
