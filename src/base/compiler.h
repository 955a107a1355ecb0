// The few things that compilers spell differently.
#ifndef TACTUS_BASE_COMPILER_H
#define TACTUS_BASE_COMPILER_H

#include "base/arithmetic.h"

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define ALWAYS_INLINE static __forceinline
#define NEVER_INLINE static __declspec(noinline)
#define UNROLLED
#define PRINTF_LIKE(format_at, arguments_at)
#define PREFETCH(address) ((void)(address))
#define PREFETCH_FAR(address) ((void)(address))
#define PREFETCH_TO_WRITE(address) ((void)(address))

static inline int lowest_bit(uint64_t bits) {
    unsigned long place;
    _BitScanForward64(&place, bits);
    return (int)place;
}

static inline int highest_bit(uint64_t bits) {
    unsigned long place;
    _BitScanReverse64(&place, bits);
    return (int)place;
}

static inline int count_bits(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}
#else
// Without the optimiser, or with a sanitizer, all those copies take minutes to compile.
#if defined(TAC_SANITIZED) || !defined(__OPTIMIZE__)
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
// For a rare path, whose registers the common one should not have to save.
#define NEVER_INLINE static __attribute__((noinline))
// Before a loop so short that counting its turns is much of its work.
#define UNROLLED _Pragma("GCC unroll 4")
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(FORMAT_STYLE, format_at, arguments_at)))
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2) // leaves the nearest cache alone
#define PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)

// The first two need a bit to be set.
static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
static inline int count_bits(uint64_t bits) { return __builtin_popcountll(bits); }
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// No slot, node or place.
#define NONE UINT32_MAX

static inline uint32_t min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }

// To MinGW's gcc, plain "printf" is Microsoft's old one, though C99's is what gets linked.
#if defined(__MINGW32__) && !defined(__clang__)
#define FORMAT_STYLE gnu_printf
#else
#define FORMAT_STYLE printf
#endif

#endif
