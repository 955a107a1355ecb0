#ifndef TACTUS_BASE_SORT_H
#define TACTUS_BASE_SORT_H

#include <stdint.h>

// Sorts in linear time, with 32 KB of stack. `scratch` has room for `count`.
void tac_sort_keys(uint64_t *keys, uint64_t *scratch, uint32_t count);

#endif
