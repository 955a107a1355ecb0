// Choosing an instruction set at run time.
//
// A file named *_lanes.c is compiled once for each instruction set, and exports one table of
// kernels under KERNELS_NAME (see math/lanes.h). Its header declares them all with KERNELS_DECLARE.
#ifndef TACTUS_BASE_CPU_H
#define TACTUS_BASE_CPU_H

#include "tactus/common.h"

#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

// The build defines TAC_X86_KERNELS when it compiles the SSE2 and AVX2 kernels.
#ifdef TAC_X86_KERNELS
#define KERNELS_DECLARE(Type, name)                                                                \
    extern const Type JOIN(name, _scalar), JOIN(name, _sse2), JOIN(name, _avx2)
#define KERNELS_FOR(name, simd)                                                                    \
    ((simd) == TAC_SIMD_AVX2   ? &JOIN(name, _avx2)                                                \
     : (simd) == TAC_SIMD_SSE2 ? &JOIN(name, _sse2)                                                \
                               : &JOIN(name, _scalar))

// Both read what the C runtime found at start-up: asking the processor takes microseconds.
#ifdef _MSC_VER
extern int __isa_available;
static inline bool cpu_has_avx2(void) { return __isa_available >= 5; }
#else
static inline bool cpu_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#endif

static inline tac_simd best_simd(void) { return cpu_has_avx2() ? TAC_SIMD_AVX2 : TAC_SIMD_SSE2; }
#else
#define KERNELS_DECLARE(Type, name) extern const Type JOIN(name, _scalar)
#define KERNELS_FOR(name, simd) ((void)(simd), &JOIN(name, _scalar))

static inline tac_simd best_simd(void) { return TAC_SIMD_SCALAR; }
#endif

// Replaces TAC_SIMD_AUTO by the best, and refuses what cannot run here.
bool tac_resolve_simd(tac_simd *simd, tac_error *error);

#endif
