// Choosing an instruction set at run time.
//
// A file named *_lanes.c is compiled once for each instruction set, and exports one table of
// kernels under KERNELS_NAME (see math/lanes.h). Its header declares them all with KERNELS_DECLARE.
#ifndef TACTUS_BASE_CPU_H
#define TACTUS_BASE_CPU_H

#include "tactus/common.h"

// Of any instruction set, for code that prepares work without knowing which will run.
enum { MAX_LANES = 8, MAX_TABLE = 24 }; // for the second, see f_look_up()

#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

// The build defines one of these when it compiles more kernels than the scalar ones.
#if defined(TAC_X86_KERNELS)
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
#elif defined(TAC_NEON_KERNELS)
#define KERNELS_DECLARE(Type, name) extern const Type JOIN(name, _scalar), JOIN(name, _neon)
#define KERNELS_FOR(name, simd)                                                                    \
    ((simd) == TAC_SIMD_NEON ? &JOIN(name, _neon) : &JOIN(name, _scalar))

// Every arm64 processor has it.
static inline tac_simd best_simd(void) { return TAC_SIMD_NEON; }
#elif defined(TAC_WASM_KERNELS)
#define KERNELS_DECLARE(Type, name) extern const Type JOIN(name, _scalar), JOIN(name, _wasm)
#define KERNELS_FOR(name, simd)                                                                    \
    ((simd) == TAC_SIMD_WASM ? &JOIN(name, _wasm) : &JOIN(name, _scalar))

// An engine without it would not have loaded the module.
static inline tac_simd best_simd(void) { return TAC_SIMD_WASM; }
#else
#define KERNELS_DECLARE(Type, name) extern const Type JOIN(name, _scalar)
#define KERNELS_FOR(name, simd) ((void)(simd), &JOIN(name, _scalar))

static inline tac_simd best_simd(void) { return TAC_SIMD_SCALAR; }
#endif

// Replaces TAC_SIMD_AUTO by the best, and refuses what cannot run here.
bool tac_resolve_simd(tac_simd *simd, tac_error *error);

#endif
