#include "base/best.h"

#include <string.h>

static void *item_at(const Best *best, size_t place) {
    return (char *)best->items + place * best->item_size;
}

// Fills the hole at the top of a heap of `count` items.
static void sink(Best *best, const void *item, size_t count) {
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child +=
            child + 1 < count && best->is_better(item_at(best, child), item_at(best, child + 1));
        if (!best->is_better(item, item_at(best, child)))
            break;
        memcpy(item_at(best, hole), item_at(best, child), best->item_size);
    }
    memcpy(item_at(best, hole), item, best->item_size);
}

void tac_best_offer(Best *best, const void *item) {
    size_t hole = best->offered++;
    if (hole >= best->capacity) {
        if (best->capacity > 0 && best->is_better(item, best->items))
            sink(best, item, best->capacity);
        return;
    }
    for (; hole > 0 && best->is_better(item_at(best, (hole - 1) / 2), item); hole = (hole - 1) / 2)
        memcpy(item_at(best, hole), item_at(best, (hole - 1) / 2), best->item_size);
    memcpy(item_at(best, hole), item, best->item_size);
}

void tac_best_sort(Best *best) {
    for (size_t count = best_count(best); count > 1; count--) {
        _Alignas(16) char last[MAX_BEST_ITEM_SIZE];
        memcpy(last, item_at(best, count - 1), best->item_size);
        memcpy(item_at(best, count - 1), best->items, best->item_size);
        sink(best, last, count - 1);
    }
}
