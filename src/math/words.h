// SIMD lanes of integers, for bitmaps: WORD_LANES words of 64 bits, or SHORT_LANES signed numbers
// of 16. As in lanes.h, words/scalar.h is the reference that says what each operation does.
#ifndef TACTUS_MATH_WORDS_H
#define TACTUS_MATH_WORDS_H

#include "math/lanes.h"

#if defined(TAC_LANES_AVX2)
#include "math/words/avx2.h"
#elif defined(TAC_LANES_SSE2)
#include "math/words/sse2.h"
#elif defined(TAC_LANES_NEON)
#include "math/words/neon.h"
#elif defined(TAC_LANES_WASM)
#include "math/words/wasm.h"
#else
#include "math/words/scalar.h"
#endif

#endif
