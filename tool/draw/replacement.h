// Writing a file so that it is either whole or as it was.
#ifndef TACTUS_TOOL_REPLACEMENT_H
#define TACTUS_TOOL_REPLACEMENT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *name;
    char *target; // the path of the file that is there, if any
    char *draft;  // null for a pipe, a device or a link to nothing, which is written directly
    FILE *file;
} Replacement;

// Each of these complains if it fails.
bool begin_replacement(const char *name, Replacement *replacement);

// Puts what was written in place if it is `whole`, and returns whether it did.
bool end_replacement(Replacement *replacement, bool whole);

#endif
