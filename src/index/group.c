#include "index/group.h"

bool group_init(Group *group, const StructureKind *kind, const Items *items, float cell_size) {
    group->structure = structure_create(kind, items, cell_size);
    group->needs_build = true;
    return group->structure != NULL;
}

void group_free(Group *group, Memory *memory) {
    structure_destroy(group->structure);
    slot_set_free(memory, &group->members);
    ARRAY_FREE(memory, group->unheard);
    ARRAY_FREE(memory, group->marks);
}

bool group_reserve(Group *group, uint32_t slot_count) {
    Memory *memory = group->structure->items->memory;
    if (!slot_set_reserve(memory, &group->members, slot_count) ||
        !ARRAY_RESERVE(memory, group->unheard, most_unheard(slot_count)) ||
        !ARRAY_RESERVE(memory, group->marks, slot_count))
        return false;
    while (group->marks.count < slot_count)
        ARRAY_PUSH(group->marks, 0);
    return true;
}

bool group_replace(Group *group, const U32Array *slots) {
    if (!group_reserve(group, group->structure->items->boxes.count))
        return false;
    // Mostly they are the same as last time, and a structure of them need only be refitted.
    const U32Array *members = &group->members.slots;
    bool same = slots->count == members->count;
    for (uint32_t i = 0; same && i < slots->count; i++)
        same = group_has(group, slots->at[i]);
    while (!same && group_size(group) > 0)
        group_put(group, members->at[members->count - 1], false);
    for (uint32_t i = 0; i < slots->count; i++)
        group_put(group, slots->at[i], true);
    group_note_all_moved(group);
    return true;
}

static bool tell_change(Group *group, uint32_t slot) {
    Structure *structure = group->structure;
    bool held = group->marks.at[slot] & GROUP_HELD, member = group_has(group, slot);
    group->marks.at[slot] = member ? GROUP_HELD : 0;
    if (held && !member)
        structure->kind->remove(structure, slot);
    if (!member || (held && group->all_moved))
        return true;
    return held ? structure->kind->move(structure, slot) : structure->kind->insert(structure, slot);
}

static bool tell_changes(Group *group) {
    const U32Array *changes = &group->unheard, *slots = &group->members.slots;
    if (group->needs_build || (group->all_moved && !group->structure->kind->refit))
        return false;
    uint32_t edits = 0;
    for (uint32_t i = 0; i < changes->count; i++)
        edits += (group->marks.at[changes->at[i]] & GROUP_HELD) != group_has(group, changes->at[i]);
    if (edits > slots->count / 2 + 8)
        return false;
    for (uint32_t i = 0; i < changes->count; i++)
        if (!tell_change(group, changes->at[i]))
            return false;
    return !group->all_moved ||
           group->structure->kind->refit(group->structure, slots->at, slots->count);
}

static bool rebuild(Group *group) {
    const U32Array *slots = &group->members.slots;
    // Unless the list of changes was given up, only their marks can be wrong.
    for (uint32_t i = 0; i < (group->needs_build ? group->marks.count : group->unheard.count);
         i++) {
        uint32_t slot = group->needs_build ? i : group->unheard.at[i];
        group->marks.at[slot] = group_has(group, slot) ? GROUP_HELD : 0;
    }
    return group->structure->kind->build(group->structure, slots->at, slots->count);
}

static bool bring_up_to_date(Group *group) {
    if (atomic_get(&group->current))
        return true;
    tac_lock_take(&group->updating);
    bool current = atomic_get(&group->current);
    if (!current) {
        current = tell_changes(group) || rebuild(group);
        group->unheard.count = 0;
        group->all_moved = false;
        group->needs_build = !current;
        atomic_set(&group->current, current);
    }
    tac_lock_give(&group->updating);
    return current;
}

const Structure *group_structure(Group *group) {
    return bring_up_to_date(group) ? group->structure : NULL;
}

void group_search(Group *group, Search *search) {
    const Structure *structure = group->structure;
    if (group_size(group) > 0 && bring_up_to_date(group))
        structure->kind->search(structure, search);
    else
        search_each(structure->items, &group->members.slots, search);
}

void group_probe(Group *group, Probe *probe) {
    const Structure *structure = group->structure;
    if (group_size(group) > 0 && bring_up_to_date(group))
        structure->kind->probe(structure, probe);
    else
        probe_each(structure->items, &group->members.slots, probe);
}
