// Making an index and changing its boxes.
#include "index/index.h"

#include "index/intake.h"

enum {
    // A mover's search among resting boxes costs about as much as sweeping this many.
    IDLE_ALLOWANCE = 2,
    LOOK_AHEAD = 320
};

Index *TAC(index_create)(const TAC(index_desc) *desc) {
    TAC(index_desc) given = desc ? *desc : (TAC(index_desc)){0};
    ErrorLog log = {.callback = given.on_error, .context = given.error_context};
    tac_error error;
    if (!CHECK_RESERVED(&given, "desc", &error) ||
        !tac_check_allocator(&given.allocator, "desc.allocator", &error))
        return tac_log_error(&log, __func__, &error), NULL;
    Memory memory = {.allocator = given.allocator};
    Index *index = tac_allocate_zeroed(&memory, sizeof *index);
    if (!index)
        return tac_log_out_of_memory(&log, __func__), NULL;
    index->memory = memory;
    index->log = log;
    index->broad.rest_changes = &index->rest_changes;
    index->resting_pairs.is_unkeyed = true;
    index->broad.idle_allowance = IDLE_ALLOWANCE;
    BroadSettings settings = {given.kind, given.cell_size, given.threads,
                              given.simd, given.max_pairs, "kind"};
    if (broad_init(&index->broad, settings, &index->memory, &error))
        return index;
    TAC(index_destroy)(index);
    return tac_log_error(&log, __func__, &error), NULL;
}

void TAC(index_destroy)(Index *index) {
    if (!index)
        return;
    Memory *memory = &index->memory;
    broad_free(&index->broad);
    ARRAY_FREE(memory, index->ids);
    tac_map_free(memory, &index->strays);
    ARRAY_FREE(memory, index->free_slots);
    ARRAY_FREE(memory, index->hints);
    slot_set_free(memory, &index->rest_changes);
    tac_pair_table_free(memory, &index->resting_pairs);
    tac_release_owner(memory, index);
}

tac_error TAC(index_last_error)(const Index *index) {
    return index ? tac_log_last(index_log(index))
                 : (tac_error){TAC_ERROR_ARGUMENT, "index is null"};
}

static inline uint32_t slot_of(const Index *index, uint32_t id) {
    return id < index->ids.count && index->ids.at[id] == id ? id : map_get(&index->strays, id);
}

static void take_free_slot(Index *index, uint32_t slot) {
    uint32_t last = index->free_slots.at[--index->free_slots.count];
    index->free_slots.at[~index->ids.at[slot]] = last;
    index->ids.at[last] = index->ids.at[slot];
}

static bool slot_is_free(const Index *index, uint32_t slot) {
    return slot < index->ids.count && !broad_has(&index->broad, slot);
}

// An id gets the slot of its own number if it can, and is then found with no hashing. Next best is
// `vacated`, which keeps the slots in the order of the caller's arrays.
static uint32_t add_id(Index *index, uint32_t id, uint32_t vacated) {
    const U32Array *free_slots = &index->free_slots;
    uint32_t slot = index->ids.count;
    if (slot_is_free(index, id))
        slot = id;
    else if (slot_is_free(index, vacated))
        slot = vacated;
    else if (free_slots->count > 0)
        slot = free_slots->at[free_slots->count - 1];
    if (slot == index->ids.count)
        index->ids.count++;
    else
        take_free_slot(index, slot);
    index->ids.at[slot] = id;
    if (slot != id)
        map_put(&index->strays, id, slot);
    return slot;
}

static bool check_boxes(const Index *index, const Aabb *boxes, size_t count, tac_error *error) {
    if (!check_array(boxes, count, "boxes", error))
        return false;
    if (count >= MAX_SLOTS)
        return tac_fail(error, TAC_ERROR_LIMIT, "count is %zu; an index holds under %d boxes",
                        count, MAX_SLOTS);
    const IntakeKernels *intake = intake_of(&index->broad);
    if (intake->are_sound(boxes, (uint32_t)count))
        return true;
    size_t bad = 0;
    while (intake->are_sound(&boxes[bad], 1))
        bad++;
    char name[40];
    tac_format(name, sizeof name, "boxes[%zu]", bad);
    return check_aabb(&boxes[bad], name, error);
}

// Whether each id is there already, in the slot of its own number.
static bool ids_are_slots(const Index *index, const uint32_t *ids, uint32_t count) {
    if (index->strays.count > 0 || (!ids && count > index->ids.count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (slot_of(index, ids ? ids[i] : i) == NONE)
            return false;
    return true;
}

// A wrong hint is its slot plus MAX_SLOTS, or NONE.
static inline bool hint_is_right(uint32_t hint) { return hint < MAX_SLOTS; }

// The hash of many ids is too large for the cache, so it is asked for an entry well ahead.
ALWAYS_INLINE void prefetch_ahead(const Index *index, const uint32_t *ids, uint32_t i,
                                  uint32_t count) {
    uint32_t ahead = i + LOOK_AHEAD;
    if (ahead < count && !hint_is_right(index->hints.at[ahead]))
        map_prefetch(&index->strays, ids ? ids[ahead] : ahead);
}

static void mark_wrong_hints(Index *index, const uint32_t *ids, uint32_t count) {
    for (uint32_t i = 0; i < min_u32(count, index->hints.count); i++) {
        uint32_t *hint = &index->hints.at[i];
        if (hint_is_right(*hint) &&
            (index->ids.at[*hint] != (ids ? ids[i] : i) || !broad_has(&index->broad, *hint)))
            *hint += MAX_SLOTS;
    }
    while (index->hints.count < count)
        ARRAY_PUSH(index->hints, NONE);
}

// Puts a hint right, unless its id is new. Returns whether it is right.
static inline bool mend_hint(const Index *index, uint32_t *hint, uint32_t id) {
    uint32_t slot = hint_is_right(*hint) ? *hint : slot_of(index, id);
    *hint = slot == NONE ? *hint : slot;
    return slot != NONE;
}

static bool reserve_slots(Index *index, uint32_t slots, uint32_t new_strays, tac_error *error) {
    if (slots >= MAX_SLOTS)
        return tac_fail(error, TAC_ERROR_LIMIT, "an index holds under %d boxes", MAX_SLOTS);
    return (ARRAY_RESERVE(&index->memory, index->ids, slots) &&
            ARRAY_RESERVE(&index->memory, index->free_slots, slots) &&
            tac_map_room(&index->memory, &index->strays, new_strays) &&
            broad_reserve(&index->broad, slots)) ||
           tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
}

// Puts right the hint of each id that is there. Then makes room for the new ids.
static bool look_up_ids(Index *index, const uint32_t *ids, uint32_t count, tac_error *error) {
    if (!ARRAY_RESERVE(&index->memory, index->hints, count))
        return tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    mark_wrong_hints(index, ids, count);
    uint32_t fresh = 0, free_count = index->free_slots.count;
    bool in_order = free_count == 0; // whether each new id will get the slot of its own number
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = ids ? ids[i] : i, *hint = &index->hints.at[i];
        prefetch_ahead(index, ids, i, count);
        if (!mend_hint(index, hint, id))
            in_order &= id == index->ids.count + fresh++;
    }
    uint32_t slots = index->ids.count + fresh - min_u32(fresh, free_count);
    return reserve_slots(index, slots, in_order ? 0 : fresh, error);
}

// For ids from 0 up, in an index whose ids are all the numbers of their slots.
static bool set_in_order(Index *index, const Aabb *boxes, uint32_t count, tac_error *error) {
    uint32_t known = min_u32(count, index->ids.count);
    if (count > known && !reserve_slots(index, count, 0, error))
        return false;
    intake_of(&index->broad)->move_all(&index->broad, boxes, known);
    for (uint32_t id = known; id < count; id++)
        broad_set(&index->broad, add_id(index, id, NONE), box_of(boxes[id]));
    return true;
}

tac_status TAC(index_set)(Index *index, const uint32_t *ids, const Aabb *boxes, size_t count) {
    tac_error error;
    if (!index)
        return TAC_ERROR_ARGUMENT;
    if (!check_boxes(index, boxes, count, &error))
        return tac_log_error(&index->log, __func__, &error);
    if (!ids && index->strays.count == 0 && index->free_slots.count == 0)
        return set_in_order(index, boxes, (uint32_t)count, &error)
                   ? TAC_OK
                   : tac_log_error(&index->log, __func__, &error);
    if (ids_are_slots(index, ids, (uint32_t)count)) {
        if (!ids)
            intake_of(&index->broad)->move_all(&index->broad, boxes, (uint32_t)count);
        for (uint32_t i = 0; ids && i < count; i++)
            broad_move(&index->broad, ids[i], box_of(boxes[i]));
        return TAC_OK;
    }
    if (!look_up_ids(index, ids, (uint32_t)count, &error))
        return tac_log_error(&index->log, __func__, &error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = ids ? ids[i] : i, *slot = &index->hints.at[i];
        prefetch_ahead(index, ids, i, (uint32_t)count);
        if (mend_hint(index, slot, id)) // a new id may have come earlier in this call
            broad_move(&index->broad, *slot, box_of(boxes[i]));
        else
            broad_set(&index->broad, *slot = add_id(index, id, *slot - MAX_SLOTS),
                      box_of(boxes[i]));
    }
    return TAC_OK;
}

static tac_status find_slot(Index *index, uint32_t id, const char *function, uint32_t *slot) {
    if (!index)
        return TAC_ERROR_ARGUMENT;
    *slot = slot_of(index, id);
    return *slot != NONE ? TAC_OK
                         : tac_log_fail(&index->log, function, TAC_ERROR_HANDLE,
                                        "id %u is not in the index", id);
}

tac_status TAC(index_set_layers)(Index *index, uint32_t id, tac_layers layers,
                                 tac_layers collides_with) {
    uint32_t slot = NONE;
    tac_status status = find_slot(index, id, __func__, &slot);
    if (status == TAC_OK)
        broad_set_layering(&index->broad, slot,
                           (Layering){all_if_zero(layers), all_if_zero(collides_with)});
    return status;
}

tac_status TAC(index_remove)(Index *index, uint32_t id) {
    uint32_t slot = NONE;
    tac_status status = find_slot(index, id, __func__, &slot);
    if (status != TAC_OK)
        return status;
    broad_remove(&index->broad, slot);
    broad_set_layering(&index->broad, slot, usual_layering(&index->broad.items));
    tac_map_remove(&index->strays, id);
    index->ids.at[slot] = ~index->free_slots.count;
    ARRAY_PUSH(index->free_slots, slot);
    return TAC_OK;
}
