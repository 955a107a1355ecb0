// A text file, however an editor saved it: UTF-8 or UTF-16, with or without a byte-order mark, and
// with any kind of line end.
#ifndef TACTUS_IO_READ_TEXT_H
#define TACTUS_IO_READ_TEXT_H

#include "budget.h"

#include <stdio.h>

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

// Set `file` and `name`, and zero the rest.
typedef struct {
    FILE *file;
    const char *name; // for messages; may be null
    char *text;       // what was last read, in UTF-8 and with no terminator
    size_t length, capacity;
    long long first_line; // of `text` in the file, from 1
    long long line_ends;  // read so far
    bool ended;
    Encoding encoding;
    int read_ahead[2], read_ahead_count;
    bool after_return;
} TextFile;

// Reads the next line into `text`. It never waits for input beyond a line that is not blank.
bool tac_text_read_line(TextFile *in, tac_error *error);

// Reads all of the file at `name` into `text`, which needs freeing even if this fails. It opens and
// closes `file` itself.
bool tac_text_load(TextFile *in, Budget *budget, tac_error *error);

// Whether `text` is only white space.
bool tac_text_is_blank(const TextFile *in);

// Frees the text, and leaves the file open.
void tac_text_free(TextFile *in);

#endif
