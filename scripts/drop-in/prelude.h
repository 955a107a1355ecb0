// This does what the CMake build does with flags.
// Define TACTUS_NO_2D or TACTUS_NO_3D to leave a dimension out.

#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#define TAC_BUILDING_TWINS

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define TAC_X86_KERNELS
#include <immintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define TAC_NEON_KERNELS
#elif defined(__wasm_simd128__)
#define TAC_WASM_KERNELS
#endif

// Only the functions between these use AVX2, and they run only on a processor that has it.
// clang-format off
#if defined(__clang__)
#define TAC_BEGIN_AVX2 _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,popcnt,prfchw\"))), apply_to = function)")
#define TAC_END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#define TAC_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,popcnt,prfchw\")")
#define TAC_END_AVX2 _Pragma("GCC pop_options")
#else
#define TAC_BEGIN_AVX2
#define TAC_END_AVX2
#endif
// clang-format on

// gcc does not align Windows' stack for the lanes that it keeps there, so no move may rely on it.
#if defined(_WIN64) && defined(TAC_X86_KERNELS) && defined(__GNUC__) && !defined(__clang__)
__asm__(".macro vmovaps operands:vararg\n vmovups \\operands\n.endm\n"
        ".macro vmovapd operands:vararg\n vmovupd \\operands\n.endm\n"
        ".macro vmovdqa operands:vararg\n vmovdqu \\operands\n.endm");
#endif

// A header's function that one dimension does not use is no fault, and nor is a field left zero.
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif
