// A set of slots, and a structure over them that is brought up to date only when it is asked
// something. A game that never casts a ray at its moving things never pays for a tree of them.
#ifndef TACTUS_INDEX_GROUP_H
#define TACTUS_INDEX_GROUP_H

#include "base/slot_set.h"
#include "index/structure.h"

// A slot's marks.
enum { GROUP_HELD = 1, GROUP_UNHEARD = 2 };

typedef struct {
    SlotSet members;
    Structure *structure;
    ARRAY(uint8_t) marks; // by slot: whether the structure has it, and whether it is in `unheard`
    U32Array unheard;     // what has come, gone or moved since the structure last heard
    bool all_moved;       // so moves need not be listed
    bool needs_build;     // so nothing need be
    Atomic current;
    Lock updating; // queries on several threads may all find the structure out of date
} Group;

#define group_init INTERNAL(group_init)
bool group_init(Group *group, const StructureKind *kind, const Items *items, float cell_size);

#define group_free INTERNAL(group_free)
void group_free(Group *group, Memory *memory);

#define group_reserve INTERNAL(group_reserve)
bool group_reserve(Group *group, uint32_t slot_count);

static inline bool group_has(const Group *group, uint32_t slot) {
    return slot_set_has(&group->members, slot);
}

static inline uint32_t group_size(const Group *group) { return group->members.slots.count; }

// Past this many changes, building afresh is the quicker way.
static inline uint32_t most_unheard(uint32_t slot_count) { return slot_count / 4 + 16; }

static inline void group_note_change(Group *group, uint32_t slot) {
    atomic_clear(&group->current);
    if (group->needs_build || (group->marks.at[slot] & GROUP_UNHEARD))
        return;
    group->marks.at[slot] |= GROUP_UNHEARD;
    ARRAY_PUSH(group->unheard, slot);
    group->needs_build = group->unheard.count >= most_unheard(group->marks.count);
}

static inline void group_put(Group *group, uint32_t slot, bool member) {
    if (group_has(group, slot) == member)
        return;
    slot_set_put(&group->members, slot, member);
    group_note_change(group, slot);
}

static inline void group_note_all_moved(Group *group) {
    group->all_moved = true;
    atomic_clear(&group->current);
}

static inline void group_note_move(Group *group, uint32_t slot) {
    if (group->all_moved || group->needs_build)
        return;
    group_note_change(group, slot);
    group->all_moved = group->unheard.count > group_size(group) / 8;
}

// Makes `slots` the members, any of which may have moved.
#define group_replace INTERNAL(group_replace)
bool group_replace(Group *group, const U32Array *slots);

// The structure, up to date, or null if there is no memory for that.
#define group_structure INTERNAL(group_structure)
const Structure *group_structure(Group *group);

// These cannot fail: without memory they look at every member.
#define group_search INTERNAL(group_search)
void group_search(Group *group, Search *search);

#define group_probe INTERNAL(group_probe)
void group_probe(Group *group, Probe *probe);

// As a structure's `volley`. It also returns false if it has no such walk, or no memory.
static inline bool group_volley(Group *group, const Volley *volley, Leads *leads) {
    if (group_size(group) == 0)
        return true;
    const Structure *structure = group->structure->kind->volley ? group_structure(group) : NULL;
    return structure && structure->kind->volley(structure, volley, leads);
}

#endif
