// The command line.
#ifndef TACTUS_TOOL_OPTIONS_H
#define TACTUS_TOOL_OPTIONS_H

#include "tactus/io.h"

typedef enum { EXIT_OK, EXIT_BAD_INPUT, EXIT_WRONG_CALL } ExitStatus;

// These are bits, so that an option can list the commands that take it.
typedef enum { COMMAND_NONE = 0, COMMAND_RUN = 1, COMMAND_QUERY = 2, COMMAND_INFO = 4 } Command;

typedef struct {
    Command command;
    const char *file; // null if none was given
    bool help, version;
    bool json, stay, state, stats;
    int steps; // negative for the scene's own
    tac_index_kind index;
    int threads;
    tac_simd simd;
} Options;

// A wrong call is explained on standard error.
bool parse_options(int count, char **arguments, Options *options);

// For one command, or with COMMAND_NONE for the tool.
void print_help(Command command);

#endif
