// The command line.
#ifndef TACTUS_TOOL_OPTIONS_H
#define TACTUS_TOOL_OPTIONS_H

#include "tactus/io.h"

typedef enum { EXIT_OK, EXIT_BAD_INPUT, EXIT_WRONG_CALL } ExitStatus;

// These are bits, so that an option can list the commands that take it.
typedef enum {
    COMMAND_NONE = 0,
    COMMAND_RUN = 1,
    COMMAND_QUERY = 2,
    COMMAND_INFO = 4,
    COMMAND_DRAW = 8,
    COMMAND_VIEW = 16,
    COMMAND_OUTLINE = 32
} Command;

// The axis that points up in a picture.
typedef enum { UP_BY_SCENE, UP_Y, UP_MINUS_Y, UP_Z, UP_MINUS_Z } Up;

typedef struct {
    Command command;
    const char *file; // null if none was given
    bool help, version;
    bool json, stay, state, stats;
    int steps; // negative for the scene's own
    tac_index_kind index;
    int threads;
    tac_simd simd;

    // For draw and view.
    const char *output; // null for standard output
    bool png;
    int width, height; // 0 if not given
    bool has_angle;
    double angle[2], zoom;
    Up up;
    const char *focus, *layers[TAC_MAX_LAYERS];
    int layer_count;
    bool bounds, cells, no_contacts, no_names;

    // For outline.
    tac_mask_options mask;
    float tolerance;
    bool all;
} Options;

// A wrong call is explained on standard error.
bool parse_options(int count, char **arguments, Options *options);

// For one command, or with COMMAND_NONE for the tool.
void print_help(Command command);

#endif
