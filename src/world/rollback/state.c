#include "world/rollback/state.h"

#include <assert.h>

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): members, some of them
// pointers
#define MEMBER(name) (((World *)NULL)->name)
#define PART(kind, name, item_size)                                                                \
    { kind, offsetof(World, name), sizeof MEMBER(name), item_size }
#define VALUE(name) PART(PART_VALUE, name, 0)
#define ITEMS(name) PART(PART_ARRAY, name, sizeof *MEMBER(name).at)
#define RECORDS(name) PART(PART_RECORDS, name, sizeof *MEMBER(name).at)
#define BY_HAND(name) PART(PART_BY_HAND, name, 0)
#define KEPT(name) PART(PART_KEPT, name, 0)

#define SET(set) ITEMS(set.slots), ITEMS(set.places), VALUE(set.removals)
#define HANDLES(handles)                                                                           \
    RECORDS(handles.stamps), RECORDS(handles.free_slots), VALUE(handles.living), KEPT(handles.mark)
#define TABLE(table)                                                                               \
    ITEMS(table.pairs), ITEMS(table.first), BY_HAND(table.places), KEPT(table.is_unkeyed)
#define GROUP(group)                                                                               \
    SET(group.members), KEPT(group.structure), KEPT(group.marks), KEPT(group.unheard),             \
        KEPT(group.all_moved), KEPT(group.needs_build), KEPT(group.current), KEPT(group.updating)

// clang-format off
const WorldPart world_parts[] = {
    KEPT(memory), KEPT(log), KEPT(snapshots), KEPT(is_destroyed), KEPT(unit), KEPT(tags),
    KEPT(stepping), KEPT(dispatching), BY_HAND(edition), KEPT(editions_issued),
    VALUE(gravity), VALUE(dt), VALUE(stats), VALUE(fast_count), VALUE(trigger_count),
    VALUE(layer_names), VALUE(collides_with), VALUE(layer_count),

    // Bodies and colliders.
    ITEMS(motions), ITEMS(solids), RECORDS(offsets), RECORDS(finishes), RECORDS(gaits), ITEMS(moved),
    RECORDS(bodies), RECORDS(names), RECORDS(colliders), RECORDS(scalings),
    RECORDS(body_tags), RECORDS(first_listeners), RECORDS(first_departed), RECORDS(collider_data),
    HANDLES(body_handles), HANDLES(collider_handles),
    SET(reborn), TABLE(exclusions), SET(movers), SET(carried), SET(withdrawn), VALUE(departed),
    SET(targets.bodies), ITEMS(targets.poses), KEPT(edited_near), KEPT(undo), KEPT(starts),

    // What touches, and who hears of it.
    TABLE(touching), ITEMS(touches), ITEMS(events),
    VALUE(attempt), VALUE(last_step), VALUE(triggers_changed),
    KEPT(findings), KEPT(began), KEPT(ended), KEPT(crossed), KEPT(ended_places), KEPT(stays),
    KEPT(sort_scratch),
    ITEMS(listeners), VALUE(first_listener), VALUE(free_listener), VALUE(listening),
    VALUE(listening_to_stays),

    // Characters.
    SET(characters.bodies), BY_HAND(characters.all), BY_HAND(characters.benches),
    KEPT(characters.bumps), KEPT(characters.queue),

    // Rigid bodies.
    ITEMS(simulation.rigids), SET(simulation.awake), VALUE(simulation.sleepers),
    VALUE(simulation.hook), VALUE(simulation.hook_context),
    BY_HAND(simulation.woken), BY_HAND(simulation.last_contacts), BY_HAND(simulation.workshops),
    KEPT(simulation.substeps), KEPT(simulation.courses), KEPT(simulation.colliders),
    KEPT(simulation.pairs), KEPT(simulation.sort_scratch), KEPT(simulation.has_other_pairs),
    KEPT(simulation.moved), KEPT(simulation.turn), KEPT(simulation.contacts),
    KEPT(simulation.any_rested), KEPT(simulation.kin), KEPT(simulation.solver),

    // The broad phase. Its structures are kept, and are told what a restore changes.
    ITEMS(broad.items.boxes), RECORDS(broad.items.layerings), ITEMS(broad.last_moves),
    GROUP(broad.moving), GROUP(broad.resting),
    VALUE(broad.frame), VALUE(broad.moves), VALUE(broad.restless), VALUE(broad.idle_visits),
    KEPT(broad.settings), KEPT(broad.jobs), KEPT(broad.items.layered), KEPT(broad.items.filtered),
    KEPT(broad.items.usual_layers), KEPT(broad.items.memory), KEPT(broad.items.jobs), KEPT(broad.items.simd),
    KEPT(broad.items.max_pairs), KEPT(broad.tally), KEPT(broad.is_past_limit),
    KEPT(broad.idle_allowance), KEPT(broad.rest_changes), KEPT(broad.sinks), KEPT(broad.sweep),
    KEPT(broad.sweep_pause), KEPT(broad.outside_crowd), KEPT(broad.outsiders), KEPT(broad.nearby),
};
// clang-format on
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

const uint32_t world_part_count = COUNT_OF(world_parts);

// Every ARRAY is laid out as this one is.
typedef ARRAY(char) AnyArray;

static bool is_array(const WorldPart *part) { return part->item_size > 0; }

static AnyArray array_in(const World *world, const WorldPart *part) {
    AnyArray array;
    memcpy(&array, (const char *)world + part->offset, sizeof array);
    return array;
}

static void store_array(World *world, const WorldPart *part, AnyArray array) {
    memcpy((char *)world + part->offset, &array, sizeof array);
}

bool reserve_parts(Memory *memory, World *to, const World *from) {
    for (const WorldPart *part = world_parts; part < world_parts + world_part_count; part++) {
        if (!is_array(part))
            continue;
        AnyArray array = array_in(to, part);
        uint32_t wanted = array_in(from, part).count;
        if (wanted > array.capacity && !tac_array_grow(memory, &array.at, array.count,
                                                       &array.capacity, part->item_size, wanted))
            return false;
        store_array(to, part, array);
    }
    return true;
}

// A debug build checks that no change went without its note_edit().
static bool has_part_already(const World *to, const World *from, const WorldPart *part) {
    AnyArray target = array_in(to, part), source = array_in(from, part);
    if (part->kind == PART_ARRAY || to->edition != from->edition || target.count != source.count)
        return false;
    assert(source.count == 0 || memcmp(target.at, source.at, source.count * part->item_size) == 0);
    return true;
}

void copy_part(World *to, const World *from, const WorldPart *part) {
    if (part->kind == PART_VALUE)
        memcpy((char *)to + part->offset, (const char *)from + part->offset, part->size);
    if (!is_array(part) || has_part_already(to, from, part))
        return;
    AnyArray target = array_in(to, part), source = array_in(from, part);
    if (source.count > 0)
        memcpy(target.at, source.at, source.count * part->item_size);
    target.count = source.count;
    store_array(to, part, target);
}

void free_parts(Memory *memory, World *saved) {
    for (const WorldPart *part = world_parts; part < world_parts + world_part_count; part++)
        if (is_array(part))
            tac_release(memory, array_in(saved, part).at);
}
