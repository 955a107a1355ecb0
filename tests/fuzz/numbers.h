// A mutator for libFuzzer. Nearly all of its own changes break a text's syntax, and so get no
// further than the parser. Half the time this swaps a number for an awkward one instead.
#ifndef TACTUS_TESTS_FUZZ_NUMBERS_H
#define TACTUS_TESTS_FUZZ_NUMBERS_H

#include "support/test.h"

// It is absent from a build without libFuzzer, where nothing calls the mutator.
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static inline bool is_in_number(uint8_t c) {
    return (c >= '0' && c <= '9') || c == '-' || c == '.';
}

static inline size_t swap_a_number(uint8_t *data, size_t size, size_t most) {
    static const char *const numbers[] = {
        "0",         "1",         "-1",         "2",          "3",         "0.5",     "-7.25",
        "16",        "255",       "4096",       "1e-3",       "1e-7",      "1e-20",   "1e-44",
        "1e6",       "-1e9",      "1e15",       "-1e15",      "1.0000001", "1048576", "16777217",
        "268435455", "536870912", "-536870912", "2147483647", "4294967295"};
    const char *number = numbers[random_below(sizeof numbers / sizeof *numbers)];
    size_t start = (size_t)random_below((int)size), length = strlen(number);
    while (start < size && !is_in_number(data[start]))
        start++;
    while (start > 0 && is_in_number(data[start - 1]))
        start--;
    size_t end = start;
    while (end < size && (is_in_number(data[end]) || data[end] == 'e'))
        end++;
    if (end == start || size - (end - start) + length > most)
        return size;
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return size - (end - start) + length;
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target includes this once
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    seed_case(seed);
    return size == 0 || one_in(2) ? LLVMFuzzerMutate(data, size, most)
                                  : swap_a_number(data, size, most);
}

#endif
