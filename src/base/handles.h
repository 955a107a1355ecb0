// Slots that are reused, and handles to them that go stale. A handle is a slot, how many times that
// slot has been used, and a mark of its world.
#ifndef TACTUS_BASE_HANDLES_H
#define TACTUS_BASE_HANDLES_H

#include "base/memory.h"

enum { HANDLE_SLOT_BITS = 24, MAX_HANDLES = 1 << HANDLE_SLOT_BITS };
_Static_assert(MAX_HANDLES == TAC_MAX_BODIES, "the public limit is that of the handles");

// Set in a slot's stamp from when its handle goes stale until the slot is used again.
#define STAMP_STALE 0x80000000u

typedef struct {
    U32Array stamps; // by slot: its generation, and STAMP_STALE
    U32Array free_slots;
    uint32_t living;
    uint32_t mark;
} Handles;

// Not zero, and different for 65,535 worlds in a row.
uint32_t tac_new_world_mark(void);

// A slot keeps its last handle after that has gone stale.
static inline uint64_t handle_of(const Handles *handles, uint32_t slot) {
    uint64_t generation = handles->stamps.at[slot] & ~STAMP_STALE;
    return (uint64_t)handles->mark << 48 | generation << HANDLE_SLOT_BITS | slot;
}

static inline uint32_t slot_of_handle(uint64_t handle) { return (uint32_t)handle % MAX_HANDLES; }

static inline bool slot_lives(const Handles *handles, uint32_t slot) {
    return !(handles->stamps.at[slot] & STAMP_STALE);
}

static inline bool handle_lives(const Handles *handles, uint64_t handle) {
    uint32_t slot = slot_of_handle(handle);
    return slot < handles->stamps.count && slot_lives(handles, slot) &&
           handle_of(handles, slot) == handle;
}

// Says what is wrong with a handle that does not live, and returns false.
bool tac_fail_handle(const Handles *handles, uint64_t handle, const char *name, tac_error *error);

// How many slots there will be once one more is taken.
static inline uint32_t slots_after_take(const Handles *handles) {
    return handles->stamps.count + (handles->free_slots.count == 0);
}

// Makes sure that a slot can be taken. `things` is for the message.
bool tac_handles_room(Memory *memory, Handles *handles, const char *things, tac_error *error);

uint32_t tac_handles_take(Handles *handles);

// Makes the slot's handle stale. The slot is not used again until it is given back.
static inline void handles_retire(Handles *handles, uint32_t slot) {
    handles->stamps.at[slot] |= STAMP_STALE;
    handles->living--;
}

void tac_handles_give_back(Handles *handles, uint32_t slot);

void tac_handles_free(Memory *memory, Handles *handles);

#endif
