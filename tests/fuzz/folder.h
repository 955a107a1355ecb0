// The folder in which a reader is fuzzed. It is in memory, and takes the place of io/read/file.c,
// so that no name in an input can reach a real file.
//
// An input is the file "input", and then any others, each after a line such as "=== tiles.tsx".
#ifndef TACTUS_TESTS_FUZZ_FOLDER_H
#define TACTUS_TESTS_FUZZ_FOLDER_H

#include "fuzz/fuzz.h"
#include "fuzz/numbers.h"
#include "io/read/file.h"
#include "support/test.h"

#include <jansson.h>

enum { MOST_FILES = 8 };

typedef struct {
    const char *name, *bytes;
    size_t name_length, size;
} HeldFile;

static HeldFile held_files[MOST_FILES];
static size_t held_count, opened_count;

// No change to a PNG would get past its checksums, so the folder always has this one, of 4 by 3.
static const char sprite[] =
    "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x04\x00\x00\x00"
    "\x03\x08\x04\x00\x00\x00\x1E\xFD\x66\x4D\x00\x00\x00\x17\x49\x44\x41\x54\x78\xDA\x63\x60\x60"
    "\x60\xF8\x0F\x84\x60\x2A\x05\xC2\x04\xF3\x18\xFE\x03\x00\x5F\x39\x07\x5E\x04\xA7\x1F\xF2\x00"
    "\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82";

static inline void fill_folder(const uint8_t *data, size_t size) {
    static const char mark[] = "\n=== ";
    const char *at = (const char *)data, *end = at + size;
    held_files[0] = (HeldFile){"sprite.png", sprite, strlen("sprite.png"), sizeof sprite - 1};
    held_files[1] = (HeldFile){"input", at, strlen("input"), size};
    held_count = 2;
    opened_count = 0;
    while (held_count < MOST_FILES && (at = memchr(at, '\n', (size_t)(end - at)))) {
        bool marked = (size_t)(end - at) > strlen(mark) && memcmp(at, mark, strlen(mark)) == 0;
        const char *name = marked ? at + strlen(mark) : end;
        const char *line_end = memchr(name, '\n', (size_t)(end - name));
        if (!line_end) {
            at++;
            continue;
        }
        held_files[held_count - 1].size = (size_t)(at - held_files[held_count - 1].bytes);
        at = line_end + 1;
        held_files[held_count++] =
            (HeldFile){name, at, (size_t)(line_end - name), (size_t)(end - at)};
    }
}

// The folder is flat, and any path leads into it.
FILE *tac_file_open(const char *path, tac_error *error) { // NOLINT(misc-definitions-in-headers)
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    opened_count++;
    for (const HeldFile *file = held_files; file < held_files + held_count; file++)
        if (file->size > 0 && strlen(name) == file->name_length &&
            memcmp(name, file->name, file->name_length) == 0)
            return fmemopen((void *)file->bytes, file->size, "rb");
    tac_file_fail(error, TAC_ERROR_FILE, path, "cannot be opened");
    return NULL;
}

bool tac_file_is_stream(const char *path) { // NOLINT(misc-definitions-in-headers)
    (void)path;
    return false;
}

// One line of UTF-8, with nothing in it that would steer a terminal.
static inline void expect_plain_text(const char *text, size_t length) {
    json_t *checked = json_stringn(text, length);
    EXPECT(checked);
    json_decref(checked);
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t i = 0; i < length; i++)
        EXPECT(bytes[i] >= ' ' && bytes[i] != 0x7F && (bytes[i] != 0xC2 || bytes[i + 1] >= 0xA0));
}

// No input is an excuse for a fault with no cause.
static inline void expect_reason(const tac_error *error) {
    EXPECT(error->status != TAC_OK && error->status != TAC_ERROR_MEMORY && error->message[0]);
    expect_plain_text(error->message, strlen(error->message));
}

#endif
