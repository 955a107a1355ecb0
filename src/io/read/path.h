// The names that one file gives to others.
#ifndef TACTUS_IO_READ_PATH_H
#define TACTUS_IO_READ_PATH_H

#include "field.h"

// The path of `name`, taken as relative to the file `beside` or, if that is null, to the working
// directory. The caller frees it. Null if there is no memory.
char *tac_path_beside(const char *beside, const char *name);

// The same for the name in `field`, which must not be absent. Null if that fails.
char *tac_read_path(Field field, const char *beside);

#endif
