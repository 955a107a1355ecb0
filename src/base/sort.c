// Keys are dealt into about as many ranges as there are keys, which mostly leaves little for
// insertion to do. A range that gets many is sorted in the same way.
#include "base/sort.h"

#include "base/compiler.h"

#include <string.h>

enum { FEW = 32, MOST_RANGES = 1 << 13 };

// `from` may be `keys`.
static void insertion_sort(const uint64_t *from, uint64_t *keys, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = from[i];
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

typedef struct {
    uint64_t least;
    uint32_t count;
    int shift;
} Ranges;

static inline size_t range_of(Ranges ranges, uint64_t key) {
    return (size_t)((key - ranges.least) >> ranges.shift);
}

static Ranges ranges_for(const uint64_t *keys, uint32_t count) {
    uint64_t least = keys[0], most = keys[0];
    for (uint32_t i = 1; i < count; i++) {
        least = keys[i] < least ? keys[i] : least;
        most = keys[i] > most ? keys[i] : most;
    }
    int spare_bits =
        highest_bit((most - least) | 1) + 1 - highest_bit(2 * min_u32(count, MOST_RANGES / 2));
    Ranges ranges = {least, 0, spare_bits > 0 ? spare_bits : 0};
    ranges.count = (uint32_t)range_of(ranges, most) + 1;
    return ranges;
}

// Returns the most that any range got. Inlined, its table would be on the stack at every level.
NEVER_INLINE uint32_t deal(const uint64_t *from, uint64_t *to, uint32_t count, Ranges ranges) {
    uint32_t starts[MOST_RANGES], total = 0, most = 0;
    memset(starts, 0, ranges.count * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[range_of(ranges, from[i])]++;
    for (uint32_t range = 0; range < ranges.count; range++) {
        uint32_t size = starts[range];
        starts[range] = total;
        total += size;
        most = max_u32(most, size);
    }
    for (uint32_t i = 0; i < count; i++)
        to[starts[range_of(ranges, from[i])]++] = from[i];
    return most;
}

static void sort_full_ranges(uint64_t *keys, uint64_t *scratch, uint32_t count, Ranges ranges) {
    for (uint32_t first = 0, end; first < count; first = end) {
        size_t range = range_of(ranges, keys[first]);
        for (end = first + 1; end < count && range_of(ranges, keys[end]) == range;)
            end++;
        if (end - first >= FEW)
            tac_sort_keys(keys + first, scratch + first, end - first);
    }
}

void tac_sort_keys(uint64_t *keys, uint64_t *scratch, uint32_t count) {
    if (count < FEW) {
        insertion_sort(keys, keys, count);
        return;
    }
    Ranges ranges = ranges_for(keys, count);
    if (deal(keys, scratch, count, ranges) >= FEW && ranges.shift > 0)
        sort_full_ranges(scratch, keys, count, ranges);
    insertion_sort(scratch, keys, count);
}
