#include "index/crowd.h"

#include "index/sample.h"

enum { SAMPLES = 8 };

// `crowd` is the layers that the crowd is on.
static bool is_in_crowd(Layering layering, tac_layers crowd) {
    return ((layering.layers & ~crowd) | (layering.collides_with & crowd)) == 0;
}

// Starts from the box at `first`, and takes in each other one that it can. Returns 0 unless that
// comes to most of the sample.
static tac_layers gather_crowd(const Layering sample[SAMPLES], int first) {
    Layering crowd = {0, 0};
    int members = 0;
    for (int i = 0; i < SAMPLES; i++) {
        Layering next = sample[(first + i) % SAMPLES];
        next = (Layering){next.layers | crowd.layers, next.collides_with | crowd.collides_with};
        if (!layerings_collide(next, next)) {
            crowd = next;
            members++;
        }
    }
    return members > SAMPLES / 2 ? crowd.layers : 0;
}

bool list_outside_crowd(const Items *items, const U32Array *slots, uint32_t most,
                        U32Array *outside) {
    const Layering *layerings = items->layerings.at;
    Layering sample[SAMPLES];
    int aloof = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        sample[i] = layerings[slots->at[sample_place(i + 1, slots->count)]];
        aloof += !layerings_collide(sample[i], sample[i]);
    }
    // If most are in a crowd, one of the first half is.
    tac_layers crowd = 0;
    for (int first = 0; aloof > SAMPLES / 2 && !crowd && first < SAMPLES / 2; first++)
        crowd = gather_crowd(sample, first);
    outside->count = 0;
    if (!crowd || !ARRAY_RESERVE(items->memory, *outside, most))
        return false;
    for (uint32_t i = 0; i < slots->count; i++) {
        if (is_in_crowd(layerings[slots->at[i]], crowd))
            continue;
        if (outside->count == most)
            return false;
        ARRAY_PUSH(*outside, slots->at[i]);
    }
    return true;
}
