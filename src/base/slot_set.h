// A set of small numbers, as a dense array, with constant time to add, remove and ask. Zeroed, it
// is empty.
#ifndef TACTUS_BASE_SLOT_SET_H
#define TACTUS_BASE_SLOT_SET_H

#include "base/memory.h"

typedef struct {
    U32Array slots;
    U32Array places;   // of each slot in `slots`, or NONE
    uint32_t removals; // since it was last sorted
} SlotSet;

// Makes room for every slot below `slot_count`, so that adding one cannot fail.
static inline bool slot_set_reserve(Memory *memory, SlotSet *set, uint32_t slot_count) {
    if (!ARRAY_RESERVE(memory, set->slots, slot_count) ||
        !ARRAY_RESERVE(memory, set->places, slot_count))
        return false;
    while (set->places.count < slot_count)
        ARRAY_PUSH(set->places, NONE);
    return true;
}

static inline bool slot_set_has(const SlotSet *set, uint32_t slot) {
    return set->places.at[slot] != NONE;
}

// For a set that may have no room for the slot.
static inline bool slot_set_holds(const SlotSet *set, uint32_t slot) {
    return slot < set->places.count && slot_set_has(set, slot);
}

static inline void slot_set_add(SlotSet *set, uint32_t slot) {
    if (slot_set_has(set, slot))
        return;
    set->places.at[slot] = set->slots.count;
    ARRAY_PUSH(set->slots, slot);
}

// The last slot moves into its place.
static inline void slot_set_remove(SlotSet *set, uint32_t slot) {
    if (!slot_set_has(set, slot))
        return;
    uint32_t place = set->places.at[slot], last = set->slots.at[--set->slots.count];
    set->slots.at[place] = last;
    set->places.at[last] = place;
    set->places.at[slot] = NONE;
    set->removals++;
}

// Has a member trade places with the one at `place`. After adding it again, this undoes a removal.
static inline void slot_set_swap(SlotSet *set, uint32_t slot, uint32_t place) {
    uint32_t other = set->slots.at[place], own_place = set->places.at[slot];
    set->slots.at[own_place] = other;
    set->places.at[other] = own_place;
    set->slots.at[place] = slot;
    set->places.at[slot] = place;
}

static inline void slot_set_put(SlotSet *set, uint32_t slot, bool member) {
    if (member)
        slot_set_add(set, slot);
    else
        slot_set_remove(set, slot);
}

// Puts the slots in rising order, in time that follows the highest that it has room for.
static inline void slot_set_sort(SlotSet *set) {
    set->slots.count = 0;
    for (uint32_t slot = 0; slot < set->places.count; slot++) {
        if (slot_set_has(set, slot)) {
            set->places.at[slot] = set->slots.count;
            ARRAY_PUSH(set->slots, slot);
        }
    }
    set->removals = 0;
}

// Removals shuffle the slots, and a loop over them then reads memory at random. This sorts them
// once that has gone far enough to pay for it, among `slot_count` slots.
static inline void slot_set_keep_tidy(SlotSet *set, uint32_t slot_count) {
    if (set->removals > slot_count / 16)
        slot_set_sort(set);
}

static inline void slot_set_clear(SlotSet *set) {
    while (set->slots.count > 0)
        set->places.at[set->slots.at[--set->slots.count]] = NONE;
}

static inline void slot_set_free(Memory *memory, SlotSet *set) {
    ARRAY_FREE(memory, set->slots);
    ARRAY_FREE(memory, set->places);
}

#endif
