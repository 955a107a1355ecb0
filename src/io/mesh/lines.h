// The words and numbers of OBJ and ASCII STL files.
#ifndef TACTUS_IO_MESH_LINES_H
#define TACTUS_IO_MESH_LINES_H

#include "feed.h"
#include "io/read/text.h"

// The owner frees `in`.
typedef struct {
    TextFile in;
    size_t at; // in the line
    const Source *source;
    bool failed; // and has said why. Nothing more is read.
} Lines;

// It lasts until the next line is read. At the end of a line its length is 0.
typedef struct {
    const char *text;
    size_t length;
} Word;

static inline Lines lines_of(const Source *source) {
    return (Lines){.in = {.file = source->file, .name = source->path},
                   .source = source,
                   .failed = !tac_source_spend(source, COST_TEXT_BYTES, source->size)};
}

// Returns false at the end of the file, and after a failure.
bool tac_next_line(Lines *lines);

// A # or a backslash is a word of its own, but for the # in MSVC's "1.#INF".
Word tac_next_word(Lines *lines);

// `keyword` is in lower case, and the word may be in any.
bool tac_word_is(Word word, const char *keyword);

// These report a fault in the present line, unless one has been reported, and return false.
bool tac_line_fail(Lines *lines, const char *format, ...) FORMATTED(2, 3);
bool tac_line_expected(Lines *lines, const char *wanted, Word found);

// Pays for what the present line holds, or reports a limit as those do.
bool tac_line_spend(Lines *lines, Cost cost, uint64_t amount);

// Adds a space and the number that `word` is to `out`, in the form that assimp reads best.
bool tac_copy_coordinate(Lines *lines, Word word, Bytes *out);

#endif
