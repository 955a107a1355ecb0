// The library's sort of 64-bit keys, against qsort().
#include "base/sort.h"
#include "support/test.h"

typedef enum { ANY, PAIRS, FEW_VALUES, ALL_EQUAL, OUTLIERS, NESTED, FALLING, SPREADS } Spread;

static uint64_t random_key(Spread spread, uint32_t place) {
    switch (spread) {
    case PAIRS:
        return (uint64_t)random_below(50) << 32 | (uint64_t)random_below(5000);
    case FEW_VALUES:
        return (uint64_t)random_below(5) * (UINT64_MAX / 4);
    case ALL_EQUAL:
        return UINT64_MAX;
    case OUTLIERS:
        return place < 2 ? place * UINT64_MAX : UINT64_MAX / 3 + (uint64_t)random_below(1000);
    case NESTED: // the lowest range is full at every level
        return random_bits() >> place % 64;
    case FALLING:
        return UINT32_MAX - place;
    default:
        return random_bits();
    }
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

// The arrays are of just the size promised, so that a sanitizer sees any write past the end.
static void check_sort(Spread spread, uint32_t count) {
    size_t size = count * sizeof(uint64_t);
    uint64_t *keys = malloc(size), *scratch = malloc(size), *wanted = malloc(size);
    EXPECT(keys && scratch && wanted);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = wanted[i] = random_key(spread, i);
    qsort(wanted, count, sizeof *wanted, compare_keys);
    tac_sort_keys(keys, scratch, count);
    EXPECT(same_bits(keys, wanted, size));
    free(keys);
    free(scratch);
    free(wanted);
}

TEST(keys_of_any_spread_and_count) {
    tac_sort_keys(NULL, NULL, 0);
    for (uint32_t count = 1; count < 20000; count += count < 130 ? 1 : count / 2) {
        seed_case(count);
        for (Spread spread = 0; spread < SPREADS; spread++)
            check_sort(spread, count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_of_any_spread_and_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
