// All that the readers ask of the file system. The fuzzers link their own in place of file.c, so
// that no name in their input can reach a real file.
#ifndef TACTUS_IO_READ_FILE_H
#define TACTUS_IO_READ_FILE_H

#include "message.h"

#include <stdio.h>

// Opens a file to read its bytes, or returns null.
FILE *tac_file_open(const char *path, tac_error *error);

// Whether `path` is a pipe, a terminal or another device.
bool tac_file_is_stream(const char *path);

#endif
