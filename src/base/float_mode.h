// How a thread's processor rounds, whether it flushes denormals to zero, and what it traps. A game
// may change these, and does so by merely being linked with -ffast-math.
#ifndef TACTUS_BASE_FLOAT_MODE_H
#define TACTUS_BASE_FLOAT_MODE_H

#include "tactus/common.h"

// The bits of the control register that differ from those that a program starts with.
typedef uint32_t FloatMode;

// Rounds to nearest, keeps denormals, and traps nothing.
#define STANDARD_FLOAT_MODE 0u

FloatMode tac_float_mode(void);

// Returns the mode from before.
FloatMode tac_swap_float_mode(FloatMode mode);

// Refuses a build whose flags change results, and left no macro for arithmetic.h to see.
bool tac_check_arithmetic(tac_error *error);

#endif
