// tactus draw. Its SVG is read back by expat, and its PNG by libpng.
#include "seeing/pixels.h"
#include "tool/tool.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#if TAC_HAS_EXPAT
#include <expat.h>
#endif

#define BALL(name, keys)                                                                           \
    "{'name': '" name "', " keys ", 'colliders': [{'shape': 'circle', 'radius': 1}]}"
// They touch from step 2 on.
#define TWO_BALLS                                                                                  \
    "'bodies': [" BALL("low", "'position': [0, 0]") ", " BALL(                                     \
        "high", "'type': 'kinematic', 'position': [0, 3.5], 'velocity': [0, -60]") "]"

static char svg[1 << 22];

static const char *draw_svg(const char *const *call) {
    expect_output(call, "");
    read_bytes("out.svg", svg, sizeof svg);
    return svg;
}

#define DRAW(...) draw_svg(CALL("draw", "-o", "out.svg", __VA_ARGS__))

// Hears of each filled polygon of a body, in the order of painting.
typedef void FaceReader(const char *body, const double (*corners)[2], int count, void *context);

static void read_faces(FaceReader *read, void *context) {
    for (const char *at = svg; (at = strstr(at, "<path fill=\"#"));) {
        double corners[128][2];
        char *next = strstr(at, " d=\"") + 4;
        const char *title = strchr(next, '>') + 1;
        for (int count = 0; *next != '"' && strncmp(title, "<title>", 7) == 0;) {
            corners[count][0] = strtod(next + 1, &next);
            corners[count++][1] = strtod(next, &next);
            if (*next == 'Z') {
                read(title + 7, corners, count, context);
                count = 0;
                next++;
            }
        }
        at = title;
    }
}

typedef struct {
    const char *body;
    double low[2], high[2];
} Box;

static void grow_box(const char *body, const double (*corners)[2], int count, void *context) {
    Box *box = context;
    for (int i = 0; i < 2 * count && strncmp(body, box->body, strlen(box->body)) == 0; i++) {
        box->low[i % 2] = fmin(box->low[i % 2], corners[i / 2][i % 2]);
        box->high[i % 2] = fmax(box->high[i % 2], corners[i / 2][i % 2]);
    }
}

static Box box_of(const char *body) {
    Box box = {body, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    read_faces(grow_box, &box);
    return box;
}

static bool has_y_up(const char *keys, const char *const *call) {
    char scene[1024];
    snprintf(scene, sizeof scene, "{'dimensions': 2, %s" TWO_BALLS "}", keys);
    write_json("s.json", scene);
    draw_svg(call);
    return box_of("high").low[1] < box_of("low").low[1];
}

TEST(up_is_against_gravity_and_pixels_go_down) {
    const char *const *call = CALL("draw", "s.json", "-o", "out.svg");
    write_json("m.tmj", "{'type': 'map', 'orientation': 'orthogonal', 'width': 1, 'height': 1, "
                        "'tilewidth': 1, 'tileheight': 1, 'tilesets': [], 'layers': []}");
    EXPECT(has_y_up("", call) && has_y_up("'unit': 32, 'gravity': [0, -9], ", call));
    EXPECT(!has_y_up("'gravity': [0, 9], ", call) && !has_y_up("'unit': 16, ", call));
    EXPECT(!has_y_up("'maps': [{'file': 'm.tmj'}], ", call));
    EXPECT(!has_y_up("", CALL("draw", "s.json", "-o", "out.svg", "--up", "-y")));
}

TEST(a_step_shows_where_bodies_are_and_what_touches) {
    write_json("s.json", "{'dimensions': 2, " TWO_BALLS "}");
    for (int step = 0; step < 3; step++) {
        DRAW("s.json", step % 2 ? "--steps" : "--step", (char[]){(char)('0' + step), '\0'});
        Box low = box_of("low"), high = box_of("high");
        EXPECT_NEAR(2 * (low.low[1] - high.low[1]) / (low.high[1] - low.low[1]), 3.5 - step, 0.01);
        EXPECT(!strstr(svg, "stroke=\"#f0503c\"") == (step < 2));
        EXPECT(!strstr(svg, ": 1 pair touching</text>") == (step < 2));
    }
    const Outcome *outcome = call_tool(CALL("draw", "s.json", "--step=2", "--index", "grid"), "");
    EXPECT(outcome->status == 0 && strcmp(outcome->output, svg) == 0);
}

TEST(options_choose_what_is_shown) {
    write_json(
        "s.json",
        "{'dimensions': 2, 'layers': ['red'], 'bodies': [" BALL(
            "far",
            "'position': [90, "
            "0]") ", " BALL("near",
                            "'position': [1, 0]") ", {'name': 'tinted', 'type': 'kinematic', "
                                                  "'colliders': [{'shape': "
                                                  "'box', 'size': [1, 1], 'layer': 'red'}]}]}");
    EXPECT(strstr(DRAW("s.json"), ">far</text>") && strstr(svg, ">contact</text>"));
    EXPECT(!strstr(DRAW("s.json", "--focus", "near"), ">far<") && strstr(svg, ">near</text>"));
    EXPECT(!strstr(DRAW("s.json", "--layer", "red"), ">near<") && strstr(svg, ">tinted</text>"));
    EXPECT(!strstr(DRAW("s.json", "--no-names", "--no-contacts"), ">far</text>") &&
           !strstr(svg, ">contact<") && !strstr(svg, ">cells<") && !strstr(svg, ">bounds<"));
    EXPECT(strstr(DRAW("s.json", "--cells", "--bounds"), ">cells<") && strstr(svg, ">bounds<"));
    EXPECT(strstr(DRAW("s.json", "--size", "300x200"), "viewBox=\"0 0 300 200\""));
    DRAW("s.json", "--size", "400x400", "--focus", "far");
    Box plain = box_of("far");
    DRAW("s.json", "--size", "400x400", "--focus", "far", "--zoom", "2");
    EXPECT_NEAR(box_of("far").high[0] - 200, 2 * (plain.high[0] - 200), 0.1);
    expect_outcome(call_tool(CALL("draw", "s.json", "--layer", "rde"), ""), 1, "",
                   "tactus: s.json: there is no layer 'rde'; did you mean 'red'?\n");
    expect_outcome(call_tool(CALL("draw", "s.json", "--focus", "faar"), ""), 1, "",
                   "tactus: s.json: there is no body 'faar'; did you mean 'far'?\n");
}

#if TAC_HAS_EXPAT
static void append_text(void *text, const char *more, int length) {
    strncat(text, more, (size_t)length);
}
#endif

TEST(names_stay_text) {
    write_json(
        "s.json",
        "{'dimensions': 2, 'bodies': [" BALL("</text><script>&amp;]]>", "'tag': ''") ", " BALL(
            "\\u0001\\n\\uffff \\u00e9\\u9f8d", "'tag': ''") "]}");
    DRAW("s.json");
    EXPECT(strstr(svg, ">&lt;/text&gt;&lt;script&gt;&amp;amp;]]&gt;</text>"));
    EXPECT(strstr(svg, ">\\u0001\\u000a\\uffff \xC3\xA9\xE9\xBE\x8D</text>"));
#if TAC_HAS_EXPAT
    char text[4096] = "";
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, text);
    XML_SetCharacterDataHandler(parser, append_text);
    EXPECT(XML_Parse(parser, svg, (int)strlen(svg), true) == XML_STATUS_OK);
    EXPECT(strstr(text, "</text><script>&amp;]]>"));
    XML_ParserFree(parser);
#endif
    if (HAS_CAIRO)
        expect_output(CALL("draw", "s.json", "-o", "out.png"), "");
}

enum { PROBES = 40 };

// The first letter of the body that is painted last, at each point of a grid over `frame`.
typedef struct {
    Box frame;
    char top[PROBES * PROBES];
} Probes;

static double probe_share(int probe, int axis) {
    return ((axis == 0 ? probe % PROBES : probe / PROBES) + 0.5) / PROBES;
}

static void paint_probes(const char *body, const double (*corners)[2], int count, void *context) {
    Probes *probes = context;
    for (int probe = 0; probe < PROBES * PROBES; probe++) {
        const Box *frame = &probes->frame;
        double x = frame->low[0] + probe_share(probe, 0) * (frame->high[0] - frame->low[0]);
        double y = frame->low[1] + probe_share(probe, 1) * (frame->high[1] - frame->low[1]);
        bool inside = false;
        for (int i = 0; i < count; i++) {
            const double *a = corners[i], *b = corners[(i + 1) % count];
            inside ^=
                (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
        }
        if (inside)
            probes->top[probe] = body[0];
    }
}

// Planks that run through each other, before a wall of 12 by 12.
static void write_tangle(void) {
    FILE *file = fopen("s.json", "w");
    EXPECT(file);
    fputs(quoted("{'dimensions': 3, 'bodies': [{'name': 'Wall', 'position': [0, 0, -9], "
                 "'colliders': [{'shape': 'box', 'size': [12, 12, 1]}]}"),
          file);
    for (int name = 'a'; name < 'm'; name++) {
        float at[7];
        for (int k = 0; k < 7; k++)
            at[k] = random_float(-2, 2);
        fprintf(file,
                ", {\"name\": \"%c\", \"position\": [%g, %g, %g], \"rotation\": [%g, %g, %g, %g], "
                "\"colliders\": [{\"shape\": \"box\", \"size\": [7, 2, 0.5]}]}",
                name, at[0], at[1], at[2], at[3], at[4], at[5], at[6]);
    }
    EXPECT(fputs("]}", file) >= 0 && fclose(file) == 0);
}

TEST(what_is_painted_last_is_what_a_ray_meets_first) {
    for (int round = 0; round < 4; round++) {
        seed_case((uint64_t)round);
        write_tangle();
        DRAW("s.json", "--angle", "0,0");
        Probes probes = {box_of("Wall")};
        read_faces(paint_probes, &probes);
        tac_scene *scene = tac_scene_load("s.json", NULL, NULL);
        const tac3_world *world = tac3_scene_world(scene);
        int wrong = 0, planks = 0;
        for (int i = 0; i < PROBES * PROBES; i++) {
            tac3_vec eye = {(float)(12 * probe_share(i, 0) - 6),
                            (float)(6 - 12 * probe_share(i, 1)), 20};
            tac3_hit hit = tac3_world_raycast(world, (tac3_ray){eye, {0, 0, -1}}, (tac3_filter){0});
            wrong += tac3_body_get(world, hit.other.body).name[0] != probes.top[i];
            planks += probes.top[i] != 'W';
        }
        tac_scene_destroy(scene);
        EXPECT(planks > 200 && wrong <= 2); // a probe may be on an edge, where the SVG rounds
    }
}

TEST(a_png_has_the_size_and_the_colours) {
    write_json("s.json", "{'dimensions': 2, " TWO_BALLS "}");
    const Outcome *outcome = call_tool(
        CALL("draw", "s.json", "--step", "2", "--size=320x240", "--output", "OUT.PnG"), "");
    if (!HAS_CAIRO) {
        EXPECT(outcome->status == 1 && strstr(outcome->errors, "a PNG needs cairo"));
        return;
    }
    expect_outcome(outcome, 0, "", "");
    static unsigned char bytes[320 * 240 * 4];
    png_image image = {.version = PNG_IMAGE_VERSION};
    EXPECT(png_image_begin_read_from_file(&image, "OUT.PnG"));
    EXPECT(image.width == 320 && image.height == 240);
    image.format = PNG_FORMAT_BGRA;
    EXPECT(png_image_finish_read(&image, NULL, bytes, 0, NULL));
    Pixels pixels = {bytes, 320, 240};
    Blot high = find_blot(pixels, KINEMATIC_FILL, 4), low = find_blot(pixels, STATIC_FILL, 4);
    EXPECT(high.count > 1000 && low.count > 1000 && high.bottom <= low.top + 20);
    EXPECT_NEAR(high.x, 160, 2);
    EXPECT(find_blot(pixels, TOUCHING_LINE, 1).count > 200);
}

static int count_files(const char *folder) {
    int count = -2;
    DIR *listing = opendir(folder);
    EXPECT(listing);
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}

TEST(a_failure_leaves_the_old_file_as_it_was) {
    write_json("s.json", "{'dimensions': 2, " TWO_BALLS "}");
    write_json("bad.json", "{'dimensions': 2, 'dt': 0}");
    EXPECT(mkdir("kept", 0700) == 0 && symlink("kept/a.svg", "link.svg") == 0);
    write_json("kept/a.svg", "old");
    EXPECT(chmod("kept/a.svg", 0640) == 0);
    EXPECT(call_tool(CALL("draw", "bad.json", "-o", "kept/a.svg"), "")->status == 1);

    struct rlimit usual;
    EXPECT(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    EXPECT(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}) == 0);
    const Outcome *outcome = call_tool(CALL("draw", "s.json", "-o", "kept/a.svg"), "");
    EXPECT(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    expect_outcome(outcome, 1, "", "tactus: kept/a.svg: cannot be written: File too large\n");
    EXPECT(read_bytes("kept/a.svg", svg, sizeof svg) == 3 && count_files("kept") == 1);
    expect_outcome(call_tool(CALL("draw", "s.json", "-o", "none/a.svg"), ""), 1, "",
                   "tactus: none/a.svg: cannot be written: No such file or directory\n");

    struct stat file;
    expect_output(CALL("draw", "s.json", "-o", "link.svg"), "");
    EXPECT(symlink("unborn.svg", "dangling.svg") == 0);
    expect_output(CALL("draw", "s.json", "-o", "dangling.svg"), "");
    EXPECT(access("unborn.svg", F_OK) == 0);
    EXPECT(stat("kept/a.svg", &file) == 0 && file.st_size > 1000 && (file.st_mode & 0777) == 0640);
}

// So large a picture takes long enough to paint that it can be stopped while its draft is there.
TEST(an_interruption_leaves_no_draft) {
    if (!HAS_CAIRO)
        skip();
    write_json("s.json", "{'dimensions': 2, " TWO_BALLS "}");
    EXPECT(mkdir("stopped", 0700) == 0);
    pid_t child =
        start_program(CALL("draw", "s.json", "--size", "8000x8000", "-o", "stopped/a.png"),
                      open("s.json", O_RDONLY), open_to_write("out"), open_to_write("errors"));
    int status = 0;
    while (count_files("stopped") == 0)
        EXPECT(waitpid(child, &status, WNOHANG) == 0);
    EXPECT(kill(child, SIGTERM) == 0 && waitpid(child, &status, 0) == child);
    EXPECT(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM && count_files("stopped") == 0);
}

TEST(a_wrong_value_is_a_wrong_call) {
    static const char *const cases[][2] = {
        {"--output", "a.jpg"}, {"--size", "0x10"}, {"--size", "99999"}, {"--size", "20x20x20"},
        {"--size", "20.5"},    {"--angle", "30"},  {"--angle", "0,91"}, {"--zoom", "nan"},
        {"--up", "x"},         {"--step", "-1"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Outcome *outcome = call_tool(CALL("draw", "s.json", cases[i][0], cases[i][1]), "");
        EXPECT(outcome->status == 2 && strstr(outcome->errors, cases[i][0]) &&
               strstr(outcome->errors, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_is_against_gravity_and_pixels_go_down),
        cmocka_unit_test(a_step_shows_where_bodies_are_and_what_touches),
        cmocka_unit_test(options_choose_what_is_shown),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(what_is_painted_last_is_what_a_ray_meets_first),
        cmocka_unit_test(a_png_has_the_size_and_the_colours),
        cmocka_unit_test(a_failure_leaves_the_old_file_as_it_was),
        cmocka_unit_test(an_interruption_leaves_no_draft),
        cmocka_unit_test(a_wrong_value_is_a_wrong_call)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
