// Messages that stay text, whatever bytes a file's author put in a name.
#ifndef TACTUS_IO_READ_MESSAGE_H
#define TACTUS_IO_READ_MESSAGE_H

#include "tactus/io.h"

#ifdef __GNUC__
#define FORMATTED(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define FORMATTED(format_at, arguments_at)
#endif

// Quotes a user's word, cut short so that it leaves room for the rest of a message.
#define QUOTE "\"%.80s\""
enum { QUOTED_BYTES = 80 };

// One character as it is safe to show.
typedef struct {
    char text[8];
} Glyph;

// Takes a character from `*text`, which must not be at its end. One that would steer a terminal
// becomes its JSON escape, and a byte that is not UTF-8 becomes U+FFFD.
Glyph tac_next_glyph(const char **text);

// Fills in `error`, unless it is null, with "file: cause", or the cause alone if `file` is null.
// Returns false, so that a check can end in `return`.
bool tac_file_fail(tac_error *error, tac_status status, const char *file, const char *format, ...)
    FORMATTED(4, 5);

// An error of a world, without the name of the C function, which a file's author never called.
tac_error tac_bare_cause(tac_error error);

#endif
