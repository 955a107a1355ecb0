// Scenes and queries read the same however they were typed and saved.
#include "io/comma_locale.h"
#include "io/maps.h"
#include "tool/tool.h"

#define RAY "{'op': 'raycast', 'origin': [-1, 0.25], 'direction': [1, 0]"
#define HIT "{'hit': true, 'distance': 1.5, 'point': [0.5, 0.25], 'normal': [-1, 0], 'part': 1"

// A ~ stands for a character that takes two units of UTF-16.
static const char scene[] =
    "\n{'dimensions': 2.0, 'version': 1.0, 'steps': 1e0,\n\n"
    "'bodies': [{'name': '~', 'type': 'STATIC', 'colliders': [\n"
    "{'shape': 'Mask', 'image': 'art\\\\A.PNG', 'cell_size': 0.5, 'threshold': 9.0}]}]}\n";
static const char queries[] =
    RAY "}\n\n \n"
        "{'op': 'RayCast', 'dimensions': 2.0, 'origin': [-1, 0.25], 'direction': [1, 0], "
        "'b': {'shape': 'MASK', 'image': '.\\\\art\\\\A.PNG', 'cell_size': 5e-1}}\n"
        "{'op': 'explain', 'a': '~', 'b': '~', 'a': '~'}";

typedef struct {
    enum { UTF8, UTF16_LE, UTF16_BE, ENCODINGS } encoding;
    bool marked;
    const char *line_end;
} Style;

static void put_unit(FILE *file, Style style, unsigned unit) {
    fputc((int)(style.encoding == UTF16_BE ? unit >> 8 : unit & 255), file);
    if (style.encoding != UTF8)
        fputc((int)(style.encoding == UTF16_BE ? unit & 255 : unit >> 8), file);
}

static void put_units(FILE *file, Style style, const char *utf8, const unsigned *utf16) {
    for (; style.encoding == UTF8 && *utf8; utf8++)
        put_unit(file, style, (unsigned char)*utf8);
    for (; style.encoding != UTF8 && *utf16; utf16++)
        put_unit(file, style, *utf16);
}

static void save(const char *path, const char *text, Style style) {
    FILE *file = fopen(path, "wb");
    EXPECT(file);
    if (style.marked)
        put_units(file, style, "\xEF\xBB\xBF", (unsigned[]){0xFEFF, 0});
    for (text = quoted(text); *text; text++) {
        if (*text == '~')
            put_units(file, style, "👾", (unsigned[]){0xD83D, 0xDC7E, 0});
        else if (*text != '\n')
            put_unit(file, style, (unsigned char)*text);
        for (const char *end = style.line_end; *text == '\n' && *end; end++)
            put_unit(file, style, (unsigned char)*end);
    }
    EXPECT(fclose(file) == 0);
}

static void expect_the_answers(Style style) {
    mkdir("art", 0700);
    write_sprite("art/A.PNG", 2, ".#");
    save("SCENE.JSON", scene, style);
    save("queries", queries, style);
    expect_outcome(call_on_file(CALL("query", "SCENE.JSON"), "queries"), 1,
                   HIT ", 'body': '👾', 'tag': '', 'collider': 0}\n" HIT "}\n"
                       "{'error': 'line 5, column 41: duplicate object key near `\\'a\\'`'}\n",
                   "tactus: standard input: line 5, column 41: duplicate object key near `'a'`\n");
}

TEST(in_any_encoding_and_with_any_line_end) {
    const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (int encoding = 0; encoding < ENCODINGS; encoding++)
        for (size_t i = 0; i < 2 * COUNT(line_ends); i++)
            expect_the_answers((Style){encoding, i % 2, line_ends[i / 2]});
}

TEST(under_a_locale_with_a_decimal_comma) {
    if (!use_decimal_comma())
        skip();
    EXPECT(unsetenv("LC_ALL") == 0 && setenv("LC_NUMERIC", "comma", 1) == 0);
    expect_the_answers((Style){.line_end = "\n"});
    EXPECT(unsetenv("LC_NUMERIC") == 0 && setlocale(LC_NUMERIC, "C"));
}

TEST(a_misspelt_key_of_a_query_gets_a_suggestion) {
    const Outcome *outcome = call_tool(CALL("query"), RAY ", 'max_distnace': 1}");
    EXPECT(outcome->status == 1 && strstr(outcome->errors, "did you mean \"max_distance\"?"));
}

TEST(the_words_of_a_map_and_the_name_of_a_file_stay_text) {
    write_json("A.TMJ", JSON_MAP
               "'orientation':'\\u001b[2J', 'layers':[{'type':'objectgroup', 'name':'\\u0007'}]}");
    expect_output(CALL("info", "A.TMJ"),
                  "A Tiled map, \\u001b[2J, with cells of 16 by 16 pixels\n  \\u0007: 0 objects\n");
    expect_outcome(call_tool(CALL("run", "\033[2J\xFF"), ""), 1, "",
                   "tactus: \\u001b[2J\xEF\xBF\xBD: cannot be opened: No such file or directory\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_any_encoding_and_with_any_line_end),
        cmocka_unit_test(under_a_locale_with_a_decimal_comma),
        cmocka_unit_test(a_misspelt_key_of_a_query_gets_a_suggestion),
        cmocka_unit_test(the_words_of_a_map_and_the_name_of_a_file_stay_text),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
