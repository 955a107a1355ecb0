// Libraries that are loaded when they are first needed, so that the other commands start as soon
// without them as with them.
//
// A library's functions are listed in a macro that takes another. With LAZY_POINTER the list makes
// the members of a struct, each named as its function, and with LAZY_NAME their names.
#ifndef TACTUS_TOOL_LAZY_H
#define TACTUS_TOOL_LAZY_H

#include <stdbool.h>

#define LAZY_POINTER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses): a name
#define LAZY_NAME(name) #name,

typedef struct {
    const char *name, *package; // as people know it, and as Debian does
    const char *file;
    const char *const *functions; // ends with null
} Library;

// Fills in the struct at `pointers`, or complains that `purpose` needs the library.
bool load_library(const Library *library, const char *purpose, void *pointers);

#endif
