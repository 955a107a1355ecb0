// Blocks from the user's allocator, and arrays that grow.
#ifndef TACTUS_BASE_MEMORY_H
#define TACTUS_BASE_MEMORY_H

#include "base/atomic.h"
#include "tactus/common.h"

#include <string.h>

enum { CACHE_LINE = 64 };

// These start to fetch a cache line for each CACHE_LINE of `size` bytes.
ALWAYS_INLINE void prefetch_lines(const void *first, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        PREFETCH((const char *)first + offset);
}

ALWAYS_INLINE void prefetch_lines_to_write(const void *first, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        PREFETCH_TO_WRITE((const char *)first + offset);
}

// Zeroed, it is malloc, realloc and free.
typedef struct {
    tac_allocator allocator;
    size_t bytes; // in use
    Lock lock;    // so that the user's allocator need not be thread-safe
} Memory;

// An allocator needs both of its functions or neither. `name` is the argument's, for the message.
bool tac_check_allocator(const tac_allocator *allocator, const char *name, tac_error *error);

// Uninitialised memory that starts on a cache line, or null.
void *tac_allocate(Memory *memory, size_t size);
void *tac_allocate_zeroed(Memory *memory, size_t size);

// Gives a block one more owner, and returns it. Its owners use the same Memory, on one thread at a
// time. Null is allowed.
void *tac_share_block(void *block);

// A block with the same bytes and one owner, or null.
void *tac_copy_block(Memory *memory, const void *block);

// The last of a block's owners frees it. Null is allowed.
void tac_release(Memory *memory, void *block);

// Frees the block that `memory` itself lives in.
void tac_release_owner(const Memory *memory, void *block);

// Zeroed, an array is empty. Code reserves first and then writes freely, which is how a call that
// runs out of memory manages to change nothing.
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *at; /* NOLINT(bugprone-macro-parentheses): a type takes none */                      \
        uint32_t count, capacity;                                                                  \
    }

typedef ARRAY(uint32_t) U32Array;
typedef ARRAY(uint64_t) U64Array;
typedef ARRAY(tac_id_pair) PairArray;

// `items` is the address of an array's pointer. The first `count` items are kept.
bool tac_array_grow(Memory *memory, void *items, uint32_t count, uint32_t *capacity,
                    size_t item_size, size_t wanted);

// Makes room for `wanted` items in all, and says whether it could.
#define ARRAY_RESERVE(memory, array, wanted)                                                       \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     tac_array_grow(memory, &(array).at, (array).count, &(array).capacity, sizeof *(array).at,     \
                    wanted))

// Makes room for `more` items after the last.
#define ARRAY_ROOM(memory, array, more) ARRAY_RESERVE(memory, array, (size_t)(array).count + (more))

// Makes an array at least `wanted` items long, with zeroed ones. It suits a table by slot that most
// games never need.
#define ARRAY_EXTEND(memory, array, wanted)                                                        \
    ((wanted) <= (array).count ||                                                                  \
     (ARRAY_RESERVE(memory, array, wanted) &&                                                      \
      (memset((array).at + (array).count, 0, ((wanted) - (array).count) * sizeof *(array).at),     \
       (array).count = (wanted), true)))

// An array that is filled bit by bit can end up just large enough, and then grow again in some
// later, steady frame. So once it is filled, one that has grown from `old_capacity` grows once
// more, if it can.
#define ARRAY_OUTGROW(memory, array, old_capacity)                                                 \
    ((void)((array).capacity == (old_capacity) ||                                                  \
            ARRAY_RESERVE(memory, array, (size_t)(array).capacity + 1)))

// Adds an item, for which there must be room.
#define ARRAY_PUSH(array, ...) ((array).at[(array).count++] = (__VA_ARGS__))

#define ARRAY_FREE(memory, array)                                                                  \
    (tac_release(memory, (array).at), (array).at = NULL, (array).count = (array).capacity = 0)

#endif
