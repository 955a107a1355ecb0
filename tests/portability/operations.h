// Every operation of math/lanes.h and math/words.h, applied to plain arrays.
#ifndef TACTUS_TESTS_PORTABILITY_OPERATIONS_H
#define TACTUS_TESTS_PORTABILITY_OPERATIONS_H

#include "base/cpu.h"

// A multiple of every number of lanes.
enum { ITEMS = 16, MOST_OPERATIONS = 64 };

typedef struct {
    float a[ITEMS], b[ITEMS];
    float modest[ITEMS]; // each fits a signed integer
    uint32_t i[ITEMS], j[ITEMS];
    uint8_t bytes[ITEMS];
    uint32_t records[ITEMS][5];
    uint64_t v[ITEMS], w[ITEMS];
    int16_t s[ITEMS], t[ITEMS]; // no sum or difference overflows
    int shift;                  // 0 to 63
    unsigned chosen;            // a bit for each item
} Operands;

// Nothing in it depends on the number of lanes.
typedef struct {
    const char *name;
    uint32_t items[ITEMS];
} Outcome;

typedef struct {
    // Fills in zeroed `outcomes`, and leaves at least the last one as it is.
    void (*apply)(const Operands *operands, Outcome outcomes[MOST_OPERATIONS]);
} Operations;

KERNELS_DECLARE(Operations, operations);

#endif
