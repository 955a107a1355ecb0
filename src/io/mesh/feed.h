// What assimp is fed. It never sees a user's file: each format's front checks the file, and writes
// just its geometry again, in memory and in the plainest form. So assimp cannot take the file for
// another format, open what it names, trip over an encoding, or drop a part without a word.
#ifndef TACTUS_IO_MESH_FEED_H
#define TACTUS_IO_MESH_FEED_H

#include "io/read/budget.h"

#include <stdio.h>

// Zeroed, it is empty. The owner frees `at`.
typedef struct {
    char *at;
    size_t size, capacity;
    bool out_of_memory; // stays set, so that it can be checked once, at the end
} Bytes;

// Adds `count` zeros and returns them, or null if there is no memory.
char *tac_bytes_extend(Bytes *bytes, size_t count);
void tac_bytes_add(Bytes *bytes, const void *data, size_t count);
void tac_bytes_add_text(Bytes *bytes, const char *text);

// A user's file, open at its start.
typedef struct {
    FILE *file;
    const char *path;
    size_t size;
    unsigned char head[134]; // its first bytes, and then zeros
    Budget *budget;
    tac_error *error;
} Source;

// If this succeeds, the caller closes `source->file`.
bool tac_source_open(Source *source, const char *path, Budget *budget, tac_error *error);

// Adds `count` bytes from `offset` on, which the file must have, to `bytes`.
bool tac_source_read(const Source *source, size_t offset, size_t count, Bytes *bytes);

bool tac_source_spend(const Source *source, Cost cost, uint64_t amount);

bool tac_source_out_of_memory(const Source *source);

static inline uint32_t little_endian(const unsigned char bytes[4]) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// Zeroed, it is empty.
typedef struct {
    const char *name; // of `main`, whose extension chooses assimp's importer
    Bytes main;
    Bytes *buffers; // of a glTF file, which calls each by its place here, as in "0.bin"
    size_t buffer_count;
    uint64_t triangle_count; // that must come of it
    // The same for each mesh of a glTF file, which is named for its place here and in the user's.
    uint64_t *mesh_triangles;
    size_t mesh_count;
} Feed;

void tac_feed_free(Feed *feed);

// The fronts. The feed needs freeing even if one fails.
bool tac_feed_obj(const Source *source, Feed *feed);
bool tac_feed_stl(const Source *source, Feed *feed);
bool tac_feed_gltf(const Source *source, Feed *feed);

#endif
