#include "base/handles.h"

#include "base/error.h"

enum { LAST_GENERATION = (1 << (48 - HANDLE_SLOT_BITS)) - 1 };

uint32_t tac_new_world_mark(void) {
    static Atomic worlds_made; // the library's one global; no result depends on it
    return atomic_add(&worlds_made, 1) % 0xFFFF + 1;
}

bool tac_fail_handle(const Handles *handles, uint64_t handle, const char *name, tac_error *error) {
    const char *cause = handle == 0                     ? "is a zeroed handle"
                        : handle >> 48 != handles->mark ? "is a handle from another world"
                                                        : "is stale: it has been destroyed";
    return tac_fail(error, TAC_ERROR_HANDLE, "%s %s", name, cause);
}

bool tac_handles_room(Memory *memory, Handles *handles, const char *things, tac_error *error) {
    uint32_t slots = slots_after_take(handles);
    if (slots > MAX_HANDLES)
        return tac_fail(error, TAC_ERROR_LIMIT, "a world holds at most %d %s", MAX_HANDLES, things);
    return (ARRAY_RESERVE(memory, handles->stamps, slots) &&
            ARRAY_RESERVE(memory, handles->free_slots, slots)) ||
           tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
}

uint32_t tac_handles_take(Handles *handles) {
    if (handles->free_slots.count == 0) {
        ARRAY_PUSH(handles->free_slots, handles->stamps.count);
        ARRAY_PUSH(handles->stamps, STAMP_STALE);
    }
    uint32_t slot = handles->free_slots.at[--handles->free_slots.count];
    handles->stamps.at[slot] = (handles->stamps.at[slot] & ~STAMP_STALE) + 1;
    handles->living++;
    return slot;
}

// A slot that has run out of generations is never used again, so no stale handle comes back to
// life.
void tac_handles_give_back(Handles *handles, uint32_t slot) {
    if ((handles->stamps.at[slot] & ~STAMP_STALE) < LAST_GENERATION)
        ARRAY_PUSH(handles->free_slots, slot);
}

void tac_handles_free(Memory *memory, Handles *handles) {
    ARRAY_FREE(memory, handles->stamps);
    ARRAY_FREE(memory, handles->free_slots);
}
