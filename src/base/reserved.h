// The room at the end of a struct that may grow. A program that has written there was compiled for
// a later library, and to ignore what it asks for would be a silent wrong answer.
#ifndef TACTUS_BASE_RESERVED_H
#define TACTUS_BASE_RESERVED_H

#include "tactus/common.h"

static inline bool words_are_zero(const uint32_t *words, size_t count) {
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    return any == 0;
}

#define RESERVED_IS_ZERO(record)                                                                   \
    words_are_zero((record)->reserved, sizeof(record)->reserved / sizeof(uint32_t))

// A message, which follows the struct's name.
#define RESERVED_IS_SET                                                                            \
    ".reserved is not zero: the struct was not zeroed, or is from a newer version than "           \
    "Tactus " TAC_VERSION

#endif
