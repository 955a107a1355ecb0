#include "options.h"

#include "output.h"
#include "words.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct {
    Command command;
    const char *name, *operand;
    bool needs_file;
    const char *summary, *details;
} CommandEntry;

static const CommandEntry commands[] = {
    {COMMAND_RUN, "run", "SCENE", true, "Step a scene, and print what starts and stops touching",
     "Each step applies the scene's script, moves every body, and prints its exits and then\n"
     "its enters. docs/scenes.md describes the file.\n"},
    {COMMAND_QUERY, "query", "[SCENE]", false, "Answer JSON queries from standard input",
     "Reads one query a line, and writes one answer a line. A query's \"op\" is overlap, contact,\n"
     "distance, area, raycast or sweep; with a scene, also pairs or explain. For example:\n\n"
     "  {\"op\": \"raycast\", \"dimensions\": 2, \"origin\": [-3, 0], \"direction\": [1, 0], "
     "\"b\": {\"shape\": \"circle\", \"radius\": 1}}\n\n"
     "A bad query is answered {\"error\": \"...\"}. docs/tool.md lists each query's keys.\n"},
    {COMMAND_INFO, "info", "FILE", true, "Say what a file holds",
     "For a PNG image: its width, its height, and how many of its pixels are solid.\n"
     "For a mesh (OBJ, STL, glTF, GLB): how many triangles it has, and the box around them.\n"
     "For a Tiled map (TMX, TMJ, JSON): its layers, and how many tiles or objects each has.\n"},
};

static bool parse_number(const char *option, const char *text, int least, int most, int *number) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return complain("%s takes a whole number from %d to %d, not " QUOTE, option, least, most,
                        text);
    *number = (int)value;
    return true;
}

// `name_of` gives each choice's name, from 0 on, and then null.
static bool parse_choice(const char *option, const char *text, const char *(*name_of)(int),
                         int *choice) {
    char known[128] = "";
    for (*choice = 0; name_of(*choice); ++*choice) {
        if (tac_same_word(text, name_of(*choice)))
            return true;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", name_of(*choice));
    }
    return complain("%s takes one of %s, not " QUOTE, option, known, text);
}

static bool parse_steps(const char *text, Options *options) {
    return parse_number("--steps", text, 0, INT_MAX, &options->steps);
}

static bool parse_threads(const char *text, Options *options) {
    return parse_number("--threads", text, 1, TAC_MAX_THREADS, &options->threads);
}

static const char *index_name(int kind) { return tac_index_kind_name((tac_index_kind)kind); }

static bool parse_index(const char *text, Options *options) {
    bool tree = tac_same_word(text, "quadtree") || tac_same_word(text, "octree");
    int kind;
    if (!parse_choice("--index", tree ? "tree" : text, index_name, &kind))
        return false;
    options->index = (tac_index_kind)kind;
    return true;
}

static const char *simd_name(int simd) { return tac_simd_name((tac_simd)simd); }

static bool parse_simd(const char *text, Options *options) {
    int simd;
    if (!parse_choice("--simd", text, simd_name, &simd))
        return false;
    options->simd = (tac_simd)simd;
    return tac_simd_available(options->simd) || complain("--simd %s cannot run here", text);
}

// An option either takes a value, which `parse` stores, or sets the bool at `flag`.
typedef struct {
    const char *name, *value;
    unsigned commands;
    const char *help;
    bool (*parse)(const char *text, Options *options);
    size_t flag;
} OptionEntry;

static const OptionEntry known_options[] = {
    {"--steps", "N", COMMAND_RUN, "Take N steps, whatever the scene says", .parse = parse_steps},
    {"--json", NULL, COMMAND_RUN | COMMAND_QUERY | COMMAND_INFO, "Print one JSON object a line",
     .flag = offsetof(Options, json)},
    {"--stay", NULL, COMMAND_RUN, "Also print each pair that goes on touching",
     .flag = offsetof(Options, stay)},
    {"--state", NULL, COMMAND_RUN, "End with the state of each body that is not static",
     .flag = offsetof(Options, state)},
    {"--stats", NULL, COMMAND_RUN, "End with the counts and the times of a step",
     .flag = offsetof(Options, stats)},
    {"--index", "KIND", COMMAND_RUN | COMMAND_QUERY,
     "Use auto, sweep, bvh, grid, tree or brute; the output is the same", .parse = parse_index},
    {"--threads", "N", COMMAND_RUN | COMMAND_QUERY, "Use N threads; the output is the same",
     .parse = parse_threads},
    {"--simd", "SET", COMMAND_RUN | COMMAND_QUERY,
     "Use auto, scalar, sse2, avx2 or neon; the output is the same", .parse = parse_simd},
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

// `word` may go on with "=" and a value.
static const OptionEntry *find_option(const char *word, Command command) {
    Suggestion suggestion = {.wanted = word};
    size_t length = strcspn(word, "=");
    tac_suggest(&suggestion, "--help");
    for (size_t i = 0; i < COUNT_OF(known_options); i++) {
        const OptionEntry *option = &known_options[i];
        bool named = strlen(option->name) == length && strncmp(word, option->name, length) == 0;
        if (named && (option->commands & command))
            return option;
        if (named) {
            complain(command ? "this command does not take %s" : "%s must follow a command",
                     option->name);
            return NULL;
        }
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
        return complain("a command is needed: run, query or info");
    return options->file || !command->needs_file ||
           complain("%s needs a file: tactus %s %s", command->name, command->name,
                    command->operand);
}

bool parse_options(int count, char **arguments, Options *options) {
    *options = (Options){.steps = -1};
    if (parse_arguments(count, arguments, options))
        return true;
    const CommandEntry *command = entry_of(options->command);
    fprintf(stderr, "Try \"tactus %s%s--help\".\n", command ? command->name : "",
            command ? " " : "");
    return false;
}

static void print_row(const char *name, const char *value, const char *help) {
    printf("  %s %-*s %s\n", name, 15 - (int)strlen(name), value ? value : "", help);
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
