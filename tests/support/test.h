// cmocka, seeded random numbers and an allocator that counts and fails: what every test needs.
#ifndef TACTUS_TESTS_TEST_H
#define TACTUS_TESTS_TEST_H

#include "tactus/tactus.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// The seed of the case that is running, which EXPECT prints.
static uint64_t test_seed, test_random_state;

// Starts case number `round`. TACTUS_SEED in the environment shifts all cases to new ones.
static inline void seed_case(uint64_t round) {
    const char *shift = getenv("TACTUS_SEED");
    test_seed = round + (shift ? strtoull(shift, NULL, 10) : 0);
    test_random_state = test_seed * 0xD1342543DE82EF95u;
}

// Steele, Lea and Flood's SplitMix64.
static inline uint64_t random_bits(void) {
    uint64_t z = test_random_state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

// From 0 up to, not including, `count`.
static inline int random_below(int count) { return (int)(random_bits() % (uint64_t)count); }

static inline bool one_in(int count) { return random_below(count) == 0; }

static inline float random_float(float low, float high) {
    return low + (high - low) * (float)(random_bits() >> 40) / 16777216.0f;
}

#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_STYLE __MINGW_PRINTF_FORMAT
#else
#define PRINTF_STYLE printf
#endif

// Never returns, which cmocka's own fail() does not tell the static analyser.
__attribute__((noreturn, format(PRINTF_STYLE, 3, 4))) static inline void
fail_case(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error("seed %llu: ", (unsigned long long)test_seed);
    vprint_error(format, arguments);
    print_error("\n");
    va_end(arguments);
    _fail(file, line);
    abort();
}

#define EXPECT(truth) ((truth) ? (void)0 : fail_case(__FILE__, __LINE__, "%s", #truth))

static inline void expect_near(double got, double want, double tolerance, const char *text,
                               const char *file, int line) {
    if (!(fabs(got - want) <= tolerance))
        fail_case(file, line, "%s is %.9g, not %.9g within %g", text, got, want, tolerance);
}

#define EXPECT_NEAR(got, want, tolerance)                                                          \
    expect_near(got, want, tolerance, #got, __FILE__, __LINE__)

static inline void expect_error(tac_error error, tac_status status, const char *words,
                                const char *file, int line) {
    if (error.status != status || !strstr(error.message, words))
        fail_case(file, line, "error %d \"%s\" is not error %d with \"%s\"", (int)error.status,
                  error.message, (int)status, words);
}

// The error has this status, and its message holds `words`.
#define EXPECT_ERROR(error, status, words) expect_error(error, status, words, __FILE__, __LINE__)

// The next instruction set that runs here, or TAC_SIMD_AUTO after the last.
static inline tac_simd simd_after(tac_simd simd) {
    while (tac_simd_name(++simd))
        if (tac_simd_available(simd))
            return simd;
    return TAC_SIMD_AUTO;
}

#define FOR_EACH_SIMD(simd) for (tac_simd simd = TAC_SIMD_SCALAR; simd; (simd) = simd_after(simd))

// For results that are promised to the bit.
static inline bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

typedef struct {
    size_t bytes;    // held now
    long calls;      // to allocate, so far
    long fail_from;  // allocations fail from this call on, counting from 1; 0 for never
    long fail_count; // how many have failed
} Heap;

static inline void *heap_allocate(size_t size, void *context) {
    Heap *heap = context;
    if (++heap->calls >= heap->fail_from && heap->fail_from > 0) {
        heap->fail_count++;
        return NULL;
    }
    heap->bytes += size;
    return malloc(size);
}

static inline void heap_release(void *memory, size_t size, void *context) {
    ((Heap *)context)->bytes -= size;
    free(memory);
}

static inline tac_allocator allocator_on(Heap *heap) {
    return (tac_allocator){heap_allocate, heap_release, heap};
}

#endif
