/// @file
/// Rollback in 2D: saving a world, going back to it, and telling whether two worlds are the same.
#ifndef TACTUS_2D_ROLLBACK_H
#define TACTUS_2D_ROLLBACK_H

#include "world.h"

/// The state of a world at one moment. It is not a file format: it holds pointers, and is for the
/// world that saved it, in the build of the library that saved it. Any other refuses it.
typedef struct tac2_snapshot tac2_snapshot;

/// Saves a world into `*snapshot`, or if that is null, into a new one that it stores there. Saving
/// over an old one reuses its memory. Built geometry is shared, and is copied only by the next
/// edit. A listener cannot call it.
TAC_API tac_status tac2_world_save(tac2_world *world, tac2_snapshot **snapshot);

/// Puts a world back as it was saved, with its user data, listeners and events, and calls no
/// listener. The same calls then give the same bits, events and handles as they did before. So a
/// handle that was made after the save is stale at first, and is then given out again. The
/// snapshot stays as it is. A listener cannot call it.
TAC_API tac_status tac2_world_restore(tac2_world *world, const tac2_snapshot *snapshot);

/// Frees a snapshot, before or after its world. Null is allowed. It needs the world, and the
/// world's other snapshots, to itself.
TAC_API void tac2_snapshot_destroy(tac2_snapshot *snapshot);

/// A hash of a world's state, for finding a desync. Worlds that got the same calls have the same
/// one, on any platform and with any index, instruction set and number of threads. It leaves out
/// pointers: user data, listeners and contexts. It is 0 on failure, and at no other time.
TAC_API uint64_t tac2_world_checksum(const tac2_world *world);

/// Makes the point `origin` the world's origin, by taking it from every position. Nothing wakes,
/// and contacts keep their forces. A listener cannot call it.
TAC_API tac_status tac2_world_shift_origin(tac2_world *world, tac2_vec origin);

#endif
