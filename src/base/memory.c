#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>

// Sits just before each block, so that the block can be aligned and freed without its size.
typedef struct {
    void *start;
    size_t size;
    size_t owners;
} Header;

// Room for the header, and to reach a cache line.
enum { OVERHEAD = sizeof(Header) + CACHE_LINE - 1 };

static Header *header_of(const void *block) { return (Header *)block - 1; }

bool tac_check_allocator(const tac_allocator *allocator, const char *name, tac_error *error) {
    return !allocator->allocate == !allocator->release ||
           tac_fail(error, TAC_ERROR_ARGUMENT,
                    "%s.%s is null, and an allocator needs both functions", name,
                    allocator->allocate ? "release" : "allocate");
}

// Where the block goes in what an allocator gave.
static size_t offset_in(const void *start) {
    size_t past = ((uintptr_t)start + sizeof(Header)) % CACHE_LINE;
    return sizeof(Header) + (CACHE_LINE - past) % CACHE_LINE;
}

static void *open_block(Header header) {
    char *block = (char *)header.start + offset_in(header.start);
    *header_of(block) = header;
    return block;
}

void *tac_allocate(Memory *memory, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    const tac_allocator *from = &memory->allocator;
    Header header = {.size = size + OVERHEAD, .owners = 1};
    tac_lock_take(&memory->lock);
    header.start =
        from->allocate ? from->allocate(header.size, from->context) : malloc(header.size);
    memory->bytes += header.start ? header.size : 0;
    tac_lock_give(&memory->lock);
    return header.start ? open_block(header) : NULL;
}

void *tac_allocate_zeroed(Memory *memory, size_t size) {
    void *block = tac_allocate(memory, size);
    return block ? memset(block, 0, size) : NULL;
}

void *tac_share_block(void *block) {
    if (block)
        header_of(block)->owners++;
    return block;
}

void *tac_copy_block(Memory *memory, const void *block) {
    size_t size = header_of(block)->size - OVERHEAD;
    void *copy = tac_allocate(memory, size);
    return copy ? memcpy(copy, block, size) : NULL;
}

void tac_release(Memory *memory, void *block) {
    if (!block || --header_of(block)->owners > 0)
        return;
    Header header = *header_of(block);
    tac_lock_take(&memory->lock);
    memory->bytes -= header.size;
    if (memory->allocator.release)
        memory->allocator.release(header.start, header.size, memory->allocator.context);
    else
        free(header.start);
    tac_lock_give(&memory->lock);
}

void tac_release_owner(const Memory *memory, void *block) {
    Memory outside = {.allocator = memory->allocator, .bytes = memory->bytes};
    tac_release(&outside, block);
}

// The C library can move a large block's pages, which copies nothing and leaves no hole behind.
static void *reallocate(Memory *memory, void *block, size_t kept, size_t size) {
    Header header = *header_of(block);
    size_t old_offset = offset_in(header.start);
    char *start = size <= SIZE_MAX / 2 ? realloc(header.start, size + OVERHEAD) : NULL;
    if (!start)
        return NULL;
    if (offset_in(start) != old_offset)
        memmove(start + offset_in(start), start + old_offset, kept);
    tac_lock_take(&memory->lock);
    memory->bytes += size + OVERHEAD - header.size;
    tac_lock_give(&memory->lock);
    return open_block((Header){start, size + OVERHEAD, 1});
}

// Returns a larger block with the first `kept` bytes of `block`, which it frees, or null.
static void *enlarge(Memory *memory, void *block, size_t kept, size_t size) {
    if (kept > 0 && !memory->allocator.allocate)
        return reallocate(memory, block, kept, size);
    void *grown = tac_allocate(memory, size);
    if (grown && kept > 0)
        memcpy(grown, block, kept);
    if (grown)
        tac_release(memory, block);
    return grown;
}

// Lets a count wander from frame to frame without allocating. A large count wanders less, for its
// size, and its headroom costs more.
static uint64_t headroom(uint64_t wanted) {
    enum { LARGE = 1 << 15 };
    return 16 + (wanted < LARGE ? wanted / 2 : LARGE / 2 + (wanted - LARGE) / 8);
}

bool tac_array_grow(Memory *memory, void *items, uint32_t count, uint32_t *capacity,
                    size_t item_size, size_t wanted) {
    uint64_t roomy = wanted + headroom(wanted);
    if (wanted >= NONE || roomy >= NONE || roomy > SIZE_MAX / item_size)
        return false;
    void *old;
    memcpy(&old, items, sizeof old);
    void *grown = enlarge(memory, old, count * item_size, (size_t)roomy * item_size);
    if (!grown)
        return false;
    memcpy(items, &grown, sizeof grown);
    *capacity = (uint32_t)roomy;
    return true;
}
