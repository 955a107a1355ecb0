// A fuzzer's bytes, read as choices and numbers. Past its end, a tape gives zeros.
#ifndef TACTUS_TESTS_FUZZ_TAPE_H
#define TACTUS_TESTS_FUZZ_TAPE_H

#include "fuzz/fuzz.h"
#include "support/shapes.h"

typedef struct {
    const uint8_t *at;
    size_t left;
    float recent[4]; // numbers
} Tape;

static inline int take_byte(Tape *tape) { return tape->left > 0 ? (tape->left--, *tape->at++) : 0; }

static inline int take_below(Tape *tape, int count) { return take_byte(tape) % count; }

static inline uint32_t take_bytes(Tape *tape, int count) {
    uint32_t bits = 0;
    while (count-- > 0)
        bits = bits << 8 | (uint32_t)take_byte(tape);
    return bits;
}

// Has the next bytes decide what the tests' random helpers draw. A change to them is then a change
// to one call, and leaves the calls after it as they were.
static inline void reseed(Tape *tape) { test_random_state = take_bytes(tape, 3); }

// Mostly halves, which make ties and flat faces. Else one that is just beside an earlier number,
// which makes slivers, or one of any size, or any bits at all.
static inline float take_number(Tape *tape) {
    int form = take_byte(tape);
    float number = (float)(form % 16 - 8) / 2;
    if (form == 255) {
        uint32_t bits = take_bytes(tape, 4);
        memcpy(&number, &bits, sizeof number);
    } else if (form >= 240) {
        number = ldexpf(number, take_below(tape, 96) - 48);
    } else if (form >= 208) {
        number = tape->recent[form % 4] * (1 + ldexpf(number, -take_below(tape, 26)));
    } else if (form >= 160) {
        number += (float)take_byte(tape) / 509;
    }
    memmove(tape->recent + 1, tape->recent, sizeof(float[3]));
    return tape->recent[0] = number;
}

static inline void take_numbers(Tape *tape, void *floats, int count) {
    for (int i = 0; i < count; i++) {
        float number = take_number(tape);
        memcpy((char *)floats + (size_t)i * sizeof number, &number, sizeof number);
    }
}

static inline Vec take_vec(Tape *tape) {
    Vec v;
    take_numbers(tape, &v, DIM);
    return v;
}

static inline Pose take_pose(Tape *tape) {
    Pose pose = {0};
    if (take_below(tape, 4) > 0)
        pose.position = take_vec(tape);
    if (take_below(tape, 2) > 0)
        take_numbers(tape, &pose.rotation, ROTATION_FLOATS);
    return pose;
}

#endif
