/// @file
/// For games in lockstep, in 2D: telling whether two worlds are the same.
#ifndef TACTUS_2D_ROLLBACK_H
#define TACTUS_2D_ROLLBACK_H

#include "world.h"

/// A hash of a world's state, for finding a desync. Worlds that got the same calls have the same
/// one, on any platform and with any index, instruction set and number of threads. It leaves out
/// pointers: user data, listeners and contexts. It is 0 on failure, and at no other time.
TAC_API uint64_t tac2_world_checksum(const tac2_world *world);

#endif
