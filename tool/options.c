#include "options.h"

#include "option_values.h"
#include "output.h"
#include "words.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct {
    Command command;
    const char *name, *operand; // in brackets if it may be left out
    const char *summary, *details;
} CommandEntry;

static const CommandEntry commands[] = {
    {COMMAND_RUN, "run", "SCENE", "Step a scene, and print what starts and stops touching",
     "Each step applies the scene's script, moves every body, and prints its exits and then\n"
     "its enters. docs/scenes.md describes the file.\n"},
    {COMMAND_QUERY, "query", "[SCENE]", "Answer JSON queries from standard input",
     "Reads one query a line, and writes one answer a line. A query's \"op\" is overlap, contact,\n"
     "distance, area, raycast or sweep; with a scene, also pairs or explain. For example:\n\n"
     "  {\"op\": \"raycast\", \"dimensions\": 2, \"origin\": [-3, 0], \"direction\": [1, 0], "
     "\"b\": {\"shape\": \"circle\", \"radius\": 1}}\n\n"
     "A bad query is answered {\"error\": \"...\"}. docs/tool.md lists each query's keys.\n"},
    {COMMAND_INFO, "info", "FILE", "Say what a file holds",
     "For a PNG image: its width, its height, and how many of its pixels are solid.\n"
     "For a mesh (OBJ, STL, glTF, GLB): how many triangles it has, and the box around them.\n"
     "For a Tiled map (TMX, TMJ, JSON): its layers, and how many tiles or objects each has.\n"},
    {COMMAND_DRAW, "draw", "SCENE", "Draw a step of a scene, as an SVG or a PNG",
     "What touches is outlined in red, and each contact has a dot and its normal. Up is against\n"
     "gravity. With none, y is down in a scene of pixels or Tiled maps, and up in any other.\n"},
    {COMMAND_VIEW, "view", "SCENE", "Play a scene in a window",
     "Step it, drag its bodies, see the index's cells, and pick two bodies to read why they do or\n"
     "do not touch. The window lists its keys. The scene is loaded again when its file is "
     "saved.\n"},
    {COMMAND_OUTLINE, "outline", "SPRITE", "Trace a PNG image into a polygon collider",
     "Prints JSON to paste into a body's \"colliders\", in pixels from the image's top left "
     "corner.\n"
     "Holes are filled, and pixels that meet at a corner are joined.\n"},
};

// An option either takes a value, which `parse` stores, or sets the bool at `flag`.
typedef struct {
    const char *name, *value;
    unsigned commands;
    const char *help;
    ValueParser *parse;
    size_t flag;
} OptionEntry;

enum { PICTURES = COMMAND_DRAW | COMMAND_VIEW, SCENES = COMMAND_RUN | COMMAND_QUERY | PICTURES };

static const OptionEntry known_options[] = {
    {"--output", "FILE", COMMAND_DRAW,
     "Write a .svg or a .png, and not SVG to standard output; also -o", .parse = parse_output},
    {"--step", "N", PICTURES, "Show the scene after N steps (0); also --steps",
     .parse = parse_step},
    {"--size", "WxH", PICTURES, "Be W by H pixels; H may be left out (1200)", .parse = parse_size},
    {"--angle", "YAW,PITCH", PICTURES,
     "In 3D, look from this far around and above, in degrees (35,28)", .parse = parse_angle},
    {"--up", "AXIS", PICTURES, "Have y, -y, z or -z point up", .parse = parse_up},
    {"--focus", "BODY", PICTURES, "Frame this body, and not the whole scene", .parse = parse_focus},
    {"--zoom", "FACTOR", PICTURES, "Magnify the middle (1)", .parse = parse_zoom},
    {"--layer", "NAME", PICTURES, "Show only this layer; repeat it for more", .parse = parse_layer},
    {"--bounds", NULL, PICTURES, "Also show each collider's box",
     .flag = offsetof(Options, bounds)},
    {"--cells", NULL, PICTURES, "Also show the index's cells", .flag = offsetof(Options, cells)},
    {"--no-contacts", NULL, PICTURES, "Leave out the contacts' points and normals",
     .flag = offsetof(Options, no_contacts)},
    {"--no-names", NULL, PICTURES, "Leave out the bodies' names",
     .flag = offsetof(Options, no_names)},
    {"--threshold", "N", COMMAND_OUTLINE, "Count an alpha of N or more as solid (128)",
     .parse = parse_threshold},
    {"--tolerance", "PIXELS", COMMAND_OUTLINE,
     "Stay this near to the pixels' edge; 0 is exact (1.5)", .parse = parse_tolerance},
    {"--region", "X,Y,W,H", COMMAND_OUTLINE,
     "Trace this part of a sheet, whose corner becomes 0, 0", .parse = parse_region},
    {"--all", NULL, COMMAND_OUTLINE, "Print an array of every part, and not just the largest",
     .flag = offsetof(Options, all)},
    {"--steps", "N", COMMAND_RUN, "Take N steps, whatever the scene says", .parse = parse_steps},
    {"--json", NULL, COMMAND_RUN | COMMAND_QUERY | COMMAND_INFO | COMMAND_OUTLINE,
     "Print JSON: one object a line, or an array for outline --all",
     .flag = offsetof(Options, json)},
    {"--stay", NULL, COMMAND_RUN, "Also print each pair that goes on touching",
     .flag = offsetof(Options, stay)},
    {"--state", NULL, COMMAND_RUN, "End with the state of each body that is not static",
     .flag = offsetof(Options, state)},
    {"--stats", NULL, COMMAND_RUN, "End with the counts and the times of a step",
     .flag = offsetof(Options, stats)},
    {"--index", "KIND", SCENES,
     "Use auto, sweep, bvh, grid, tree or brute; the results are the same", .parse = parse_index},
    {"--threads", "N", SCENES, "Use N threads; the output is the same", .parse = parse_threads},
    {"--simd", "SET", SCENES, "Use auto, scalar, sse2, avx2 or neon; the output is the same",
     .parse = parse_simd},
};

static const CommandEntry *entry_of(Command command) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].command == command)
            return &commands[i];
    return NULL;
}

static bool parse_command(const char *word, Options *options) {
    Suggestion suggestion = {.wanted = word};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            options->command = commands[i].command;
            return true;
        }
        tac_suggest(&suggestion, commands[i].name);
    }
    return complain("unknown command " QUOTE "; did you mean \"%s\"?", word, suggestion.nearest);
}

static bool is_named(const char *word, const char *name) {
    size_t length = strcspn(word, "=");
    return strlen(name) == length && strncmp(word, name, length) == 0;
}

static const char *usual_spelling(const char *word, Command command) {
    if (is_named(word, "--steps") && (command & (unsigned)PICTURES))
        return "--step";
    if (is_named(word, "--step") && command == COMMAND_RUN)
        return "--steps";
    return is_named(word, "-o") ? "--output" : word;
}

// `word` may go on with "=" and a value.
static const OptionEntry *find_option(const char *word, Command command) {
    Suggestion suggestion = {.wanted = word};
    tac_suggest(&suggestion, "--help");
    for (size_t i = 0; i < COUNT_OF(known_options); i++) {
        const OptionEntry *option = &known_options[i];
        bool named = is_named(usual_spelling(word, command), option->name);
        if (named && (option->commands & command))
            return option;
        if (named) {
            complain(command ? "this command does not take %s" : "%s must follow a command",
                     option->name);
            return NULL;
        }
        if (!command || (option->commands & command))
            tac_suggest(&suggestion, option->name);
    }
    complain("unknown option " QUOTE "; did you mean \"%s\"?", word, suggestion.nearest);
    return NULL;
}

// Moves `*at` on to the option's value, if that is the next argument.
static bool parse_option(char **arguments, int *at, Options *options) {
    const OptionEntry *option = find_option(arguments[*at], options->command);
    if (!option)
        return false;
    const char *equals = strchr(arguments[*at], '=');
    if (!option->parse) {
        *(bool *)((char *)options + option->flag) = true;
        return !equals || complain("%s takes no value", option->name);
    }
    const char *value = equals ? equals + 1 : arguments[++*at];
    return value ? option->parse(value, options) : complain("%s needs a value", option->name);
}

static bool parse_operand(const char *word, Options *options) {
    if (!options->command && strcmp(word, "help") == 0) {
        options->help = true;
        return true;
    }
    if (!options->command)
        return parse_command(word, options);
    if (options->file)
        return complain("one file is enough, and " QUOTE " is a second", word);
    options->file = word;
    return true;
}

static bool parse_arguments(int count, char **arguments, Options *options) {
    bool only_operands = false, good = true;
    for (int at = 1; good && at < count; at++) {
        const char *word = arguments[at];
        if (only_operands || word[0] != '-')
            good = parse_operand(word, options);
        else if (strcmp(word, "--") == 0)
            only_operands = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            options->help = true;
        else if (strcmp(word, "--version") == 0)
            options->version = true;
        else
            good = parse_option(arguments, &at, options);
    }
    if (!good || options->help || options->version)
        return good;
    const CommandEntry *command = entry_of(options->command);
    if (!command)
        return complain("a command is needed: run, query, info, draw, view or outline");
    return options->file || command->operand[0] == '[' ||
           complain("%s needs a file: tactus %s %s", command->name, command->name,
                    command->operand);
}

bool parse_options(int count, char **arguments, Options *options) {
    *options = (Options){.steps = -1, .zoom = 1, .mask.threshold = 128, .tolerance = 1.5f};
    if (parse_arguments(count, arguments, options))
        return true;
    const CommandEntry *command = entry_of(options->command);
    fprintf(stderr, "Try \"tactus %s%s--help\".\n", command ? command->name : "",
            command ? " " : "");
    return false;
}

static void print_row(const char *name, const char *value, const char *help) {
    printf("  %s %-*s %s\n", name, 18 - (int)strlen(name), value ? value : "", help);
}

static void print_overview(void) {
    puts("Usage: tactus COMMAND [OPTION]...\n"
         "Finds what touches what, in 2D and 3D.\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        print_row(commands[i].name, commands[i].operand, commands[i].summary);
    puts("\nOptions:");
    print_row("--help", NULL, "Print this, or after a command, its own help");
    print_row("--version", NULL, "Print the version");
    puts("\nThe exit status is 0 for success, 1 for bad input and 2 for a wrong call.");
}

void print_help(Command command) {
    const CommandEntry *entry = entry_of(command);
    if (!entry) {
        print_overview();
        return;
    }
    printf("Usage: tactus %s %s [OPTION]...\n%s.\n\n%s\nOptions:\n", entry->name, entry->operand,
           entry->summary, entry->details);
    for (size_t i = 0; i < COUNT_OF(known_options); i++)
        if (known_options[i].commands & command)
            print_row(known_options[i].name, known_options[i].value, known_options[i].help);
    print_row("--help", NULL, "Print this");
}
