#include "index/broad_rewind.h"

static bool same_words(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

// Notes the slots of `these` that are not among `those`, and returns whether there were any.
static bool note_missing(BroadPhase *broad, Group *group, const SlotSet *these,
                         const SlotSet *those) {
    bool any = false;
    for (uint32_t i = 0; i < these->slots.count; i++) {
        uint32_t slot = these->slots.at[i];
        if (slot_set_holds(those, slot))
            continue;
        group_note_change(group, slot);
        nearby_forget(&broad->nearby, slot);
        any = true;
    }
    return any;
}

// Returns whether the group gains any.
static bool note_new_members(BroadPhase *broad, Group *group, const SlotSet *saved) {
    const SlotSet *now = &group->members;
    if (now->slots.count == saved->slots.count &&
        same_words(now->slots.at, saved->slots.at, now->slots.count * sizeof(uint32_t)))
        return false;
    note_missing(broad, group, now, saved);
    return note_missing(broad, group, saved, now);
}

static bool note_changes_at_rest(BroadPhase *broad, const BroadPhase *saved, bool same_layers) {
    const Items *now = &broad->items, *then = &saved->items;
    const U32Array *resting = &saved->resting.members.slots;
    bool any = false;
    for (uint32_t i = 0; i < resting->count; i++) {
        uint32_t slot = resting->at[i];
        if (boxes_equal(&now->boxes.at[slot], &then->boxes.at[slot]) &&
            (same_layers || layerings_equal(layering_of(now, slot), slot < then->layerings.count
                                                                        ? then->layerings.at[slot]
                                                                        : usual_layering(now))))
            continue;
        group_note_change(&broad->resting, slot);
        any = true;
    }
    return any;
}

void broad_rewind(BroadPhase *broad, const BroadPhase *saved) {
    uint32_t layerings = saved->items.layerings.count;
    bool same_layers =
        layerings == min_u32(broad->items.layerings.count, saved->items.boxes.count) &&
        same_words(broad->items.layerings.at, saved->items.layerings.at,
                   layerings * sizeof(Layering));
    bool rest_changes = note_new_members(broad, &broad->resting, &saved->resting.members);
    rest_changes |= note_changes_at_rest(broad, saved, same_layers);
    note_new_members(broad, &broad->moving, &saved->moving.members);
    group_note_all_moved(&broad->moving);
    if (rest_changes || !same_layers)
        nearby_forget_all(&broad->nearby);
}

void broad_start_afresh(BroadPhase *broad) {
    Group *const groups[] = {&broad->moving, &broad->resting};
    for (int i = 0; i < 2; i++) {
        group_note_all_moved(groups[i]);
        groups[i]->needs_build = true;
    }
    nearby_forget_all(&broad->nearby);
    broad->sweep.layout_frames = 0;
}
