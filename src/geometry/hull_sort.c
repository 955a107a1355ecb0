// Heapsort, which has no bad case.
#include "geometry/hull_build.h"

static bool comes_before(const Ranked *a, const Ranked *b) {
    if (a->key != b->key)
        return a->key < b->key;
    return a->tie != b->tie ? a->tie < b->tie : a->index < b->index;
}

// Puts `item` into the heap whose top, `hole`, is vacant.
static void sift_down(Ranked *items, uint32_t count, uint32_t hole, Ranked item) {
    for (uint32_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&items[child], &items[child + 1]);
        if (!comes_before(&item, &items[child]))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = item;
}

void sort_ranked(Ranked *items, uint32_t count) {
    for (uint32_t top = count / 2; top-- > 0;)
        sift_down(items, count, top, items[top]);
    while (count-- > 1) {
        Ranked last = items[count];
        items[count] = items[0];
        sift_down(items, count, 0, last);
    }
}
