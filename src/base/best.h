// Keeps the best few of a stream of results in the caller's own buffer, so that a query that sorts
// needs no memory. Until it is sorted, the buffer is a heap with the worst on top.
#ifndef TACTUS_BASE_BEST_H
#define TACTUS_BASE_BEST_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_BEST_ITEM_SIZE = 256 };

typedef struct {
    void *items;
    size_t item_size, capacity;
    bool (*is_better)(const void *a, const void *b); // a strict and total order
    size_t offered;
} Best;

static inline size_t best_count(const Best *best) {
    return best->offered < best->capacity ? best->offered : best->capacity;
}

// The item that a new one has to beat, or null while there is room.
static inline const void *best_worst(const Best *best) {
    return best->capacity > 0 && best->offered >= best->capacity ? best->items : NULL;
}

void tac_best_offer(Best *best, const void *item);

// Puts the best first. Nothing may be offered after this.
void tac_best_sort(Best *best);

#endif
