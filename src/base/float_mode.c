#include "base/float_mode.h"

#include "base/compiler.h"
#include "base/error.h"

#include <math.h>

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>

// The low six bits only record what has happened.
enum { MXCSR_HISTORY = 0x3F, MXCSR_STANDARD = 0x1F80 };

FloatMode tac_float_mode(void) {
    return (_mm_getcsr() & ~(unsigned)MXCSR_HISTORY) ^ MXCSR_STANDARD;
}

static void set_float_mode(FloatMode mode) {
    _mm_setcsr((_mm_getcsr() & MXCSR_HISTORY) | (mode ^ MXCSR_STANDARD));
}
#elif defined(__aarch64__)
FloatMode tac_float_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return (FloatMode)mode;
}

static void set_float_mode(FloatMode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode) : "memory");
}
#elif defined(_M_ARM64)
FloatMode tac_float_mode(void) { return (FloatMode)_ReadStatusReg(ARM64_FPCR); }
static void set_float_mode(FloatMode mode) { _WriteStatusReg(ARM64_FPCR, mode); }
#else
// WebAssembly has one mode, and that of any other processor is left alone.
FloatMode tac_float_mode(void) { return STANDARD_FLOAT_MODE; }
static void set_float_mode(FloatMode mode) { (void)mode; }
#endif

FloatMode tac_swap_float_mode(FloatMode mode) {
    FloatMode before = tac_float_mode();
    if (before != mode)
        set_float_mode(mode);
    return before;
}

// Each of these has another answer if the compiler takes that liberty. Volatile operands keep it
// from working them out as it compiles.
NEVER_INLINE const char *liberty_taken(void) {
    volatile float over_one = 0x1.001p0f, square = 0x1.002p0f, five = 5, minus_zero = -0.0f;
    volatile float infinity = FLT_MAX;
    infinity *= five;
    volatile float excess = over_one * over_one - square;
    volatile float third = five / 3, absorbed = five + 0x1p30f - 0x1p30f;
    volatile float zero = minus_zero + 0, not_a_number = infinity - infinity;
    if (excess != 0)
        return "fuses multiplying with adding";
    if (third != 0x1.aaaaaap0f)
        return "divides by multiplying";
    if (absorbed != 0)
        return "reorders sums";
    if (1 / zero < 0)
        return "ignores the sign of zero";
    return isnan(not_a_number) ? NULL : "ignores NaNs";
}

bool tac_check_arithmetic(tac_error *error) {
    FloatMode mode = tac_swap_float_mode(STANDARD_FLOAT_MODE);
    const char *volatile liberty = liberty_taken();
    tac_swap_float_mode(mode);
    return !liberty || tac_fail(error, TAC_ERROR_ARGUMENT,
                                "this build of Tactus %s, but it needs exact IEEE arithmetic: end "
                                "its flags with -ffp-contract=off -fno-fast-math",
                                liberty);
}
