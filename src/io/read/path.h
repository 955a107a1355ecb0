// The names that one file gives to others.
#ifndef TACTUS_IO_READ_PATH_H
#define TACTUS_IO_READ_PATH_H

#include "field.h"

// The path of `name`, taken as relative to the file `beside` or, if that is null, to the working
// directory. The caller frees it. On failure it reports at `field`, and gives null.
char *tac_path_beside(Field field, const char *beside, const char *name);

// The same for the name in `field`, which must not be absent.
char *tac_read_path(Field field, const char *beside);

// The absolute path of a file, past any links. The caller frees it. Null, with errno, on failure.
char *tac_true_path(const char *path);

// One spelling for all the ways to write a path, so that a file is read once. The caller frees it.
// Null if there is no memory.
char *tac_path_key(const char *path);

#endif
