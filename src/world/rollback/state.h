// What a snapshot does with each member of a World. Every member has a row here, even one that is
// left alone, and a test fails if a new one has none.
#ifndef TACTUS_WORLD_ROLLBACK_STATE_H
#define TACTUS_WORLD_ROLLBACK_STATE_H

#include "world/world.h"

typedef enum {
    PART_VALUE,   // copied as it is
    PART_ARRAY,   // an ARRAY, whose items are copied as they are
    PART_RECORDS, // the same, but only if the editions differ
    PART_BY_HAND, // see snapshot.h
    PART_KEPT     // no result depends on it: settings, caches, and what a step uses as scratch
} PartKind;

typedef struct {
    PartKind kind;
    size_t offset, size;
    size_t item_size; // of an array
} WorldPart;

#define world_parts INTERNAL(world_parts)
#define world_part_count INTERNAL(world_part_count)
extern const WorldPart world_parts[];
extern const uint32_t world_part_count;

// Makes room in the arrays of `to` for those of `from`, and keeps what they hold.
#define reserve_parts INTERNAL(reserve_parts)
bool reserve_parts(Memory *memory, World *to, const World *from);

// Copies a value or an array. It passes over any other part.
#define copy_part INTERNAL(copy_part)
void copy_part(World *to, const World *from, const WorldPart *part);

#define free_parts INTERNAL(free_parts)
void free_parts(Memory *memory, World *saved);

#endif
