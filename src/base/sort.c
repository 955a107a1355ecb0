#include "base/sort.h"

#include <string.h>

enum { FEW = 48 };

static void insertion_sort(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static void sort_by_byte(const uint64_t *from, uint64_t *to, uint32_t count, int shift) {
    uint32_t starts[256] = {0}, total = 0;
    for (uint32_t i = 0; i < count; i++)
        starts[from[i] >> shift & 255]++;
    for (int digit = 0; digit < 256; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & 255]++] = from[i];
}

// A radix sort by the bits of `mask`. It skips the bytes on which all keys agree, which is most.
static void sort_by_bits(uint64_t *keys, uint64_t *scratch, uint32_t count, uint64_t mask) {
    uint64_t differ = 0, *from = keys, *to = scratch;
    for (uint32_t i = 1; i < count; i++)
        differ |= keys[i] ^ keys[0];
    for (int shift = 0; shift < 64; shift += 8) {
        if (((differ & mask) >> shift & 255) == 0)
            continue;
        sort_by_byte(from, to, count, shift);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys)
        memcpy(keys, from, count * sizeof *keys);
}

// Keys are mostly pairs, and few share their high half. Once those halves are in order, and any
// long run that shares one, little is left for insertion to do.
void tac_sort_keys(uint64_t *keys, uint64_t *scratch, uint32_t count) {
    if (count >= FEW)
        sort_by_bits(keys, scratch, count, ~(uint64_t)UINT32_MAX);
    for (uint32_t first = 0; count >= FEW && first <= count - FEW; first++) {
        uint32_t end = first + FEW - 1;
        if (keys[first] >> 32 != keys[end] >> 32)
            continue;
        while (end < count && keys[end] >> 32 == keys[first] >> 32)
            end++;
        sort_by_bits(keys + first, scratch, end - first, UINT32_MAX);
        first = end - 1;
    }
    insertion_sort(keys, count);
}
