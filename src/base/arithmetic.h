// Holds the compiler to IEEE arithmetic, one rounding to an operation. Our CMake build sees to that
// with flags. This is for any other build, and must come before any function that has floats in it.
#ifndef TACTUS_BASE_ARITHMETIC_H
#define TACTUS_BASE_ARITHMETIC_H

#include <float.h>

// 16 differs from 0 only for half floats.
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Tactus needs exact IEEE arithmetic, which x87 lacks: build it with -msse2 -mfpmath=sse"
#elif defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||         \
    (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0)
#error "Tactus needs exact IEEE arithmetic: end its flags with -ffp-contract=off -fno-fast-math"
#elif defined(_M_FP_FAST)
#error "Tactus needs exact IEEE arithmetic: build it with /fp:precise"
#endif

// A fused multiply-add rounds once where others round twice, and only some processors have one.
// gcc ignores the standard pragma, and fuses by default unless it is held to ISO C.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

#endif
