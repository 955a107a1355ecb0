/// @file
/// The limits of worlds and indexes. A call that would pass one fails with #TAC_ERROR_LIMIT, names
/// it, and changes nothing.
#ifndef TACTUS_LIMITS_H
#define TACTUS_LIMITS_H

/// The most bodies in a world, and the most colliders.
#define TAC_MAX_BODIES (1 << 24)

/// The most pairs of overlapping boxes in a world or an index, unless its desc has a `max_pairs`.
#define TAC_DEFAULT_MAX_PAIRS (1 << 22)

#endif
