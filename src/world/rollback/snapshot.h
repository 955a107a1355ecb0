// A snapshot is a second World, which has only the parts that state.h lists, and flat copies of
// those that point into the world's own memory.
//
// A save or a restore first reserves all that it needs, and then cannot fail.
#ifndef TACTUS_WORLD_ROLLBACK_SNAPSHOT_H
#define TACTUS_WORLD_ROLLBACK_SNAPSHOT_H

#include "world/world.h"

// Says which build made a snapshot. Every build starts its snapshots with this, unchanged.
typedef struct {
    char version[16];
    uint64_t dimensions, size;
    uint64_t code; // an address in the library, which tells one copy of it from another
} BuildStamp;

typedef struct {
    uint32_t slot;
    Stance stance; // its bumps are the snapshot's
} SavedStance;

typedef struct TAC(snapshot) {
    BuildStamp build;
    World *world; // its Memory outlasts it, until it has no snapshot
    World state;
    ARRAY(Manifold) manifolds; // of the state's last contacts, in their order
    ARRAY(Island *) islands;   // it owns a share of each
    uint32_t woken_count;      // those come first, in the order of their list
    ARRAY(SavedStance) stances;
    BumpArray bumps;
} Snapshot;

// snapshot_shares.c: has `to` take a share of the names and the geometry that it is about to be
// given, and give up those that it has.
#define trade_shares INTERNAL(trade_shares)
void trade_shares(Memory *memory, const World *to, const World *from);

// snapshot_motion.c: the solver's contacts, the islands, and the characters' stances.

#define reserve_to_save_motion INTERNAL(reserve_to_save_motion)
bool reserve_to_save_motion(Snapshot *snapshot, World *world);

#define save_motion INTERNAL(save_motion)
void save_motion(Snapshot *snapshot, World *world);

#define reserve_to_restore_motion INTERNAL(reserve_to_restore_motion)
bool reserve_to_restore_motion(World *world, const Snapshot *snapshot);

// Runs while the world still has its own Rigids.
#define restore_motion INTERNAL(restore_motion)
void restore_motion(World *world, const Snapshot *snapshot);

#define free_saved_motion INTERNAL(free_saved_motion)
void free_saved_motion(Snapshot *snapshot);

#endif
