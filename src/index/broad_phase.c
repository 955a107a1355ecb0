// Which boxes move and which rest.
#include "index/broad_phase.h"

#include "base/float_mode.h"

enum {
    // A box comes to rest only after this many frames, so that one that moves now and then does not
    // go back and forth.
    IDLE_FRAMES = 4,
    // Putting boxes to rest costs about this many frames of looking at every moving one. It is done
    // once that much has been wasted on idle boxes, which is never worse than twice the best
    // timing.
    SETTLING_COST = 8
};

static const StructureKind *structure_kind(tac_index_kind kind) {
    switch (kind) {
    case TAC_INDEX_GRID:
        return &grid_kind;
    case TAC_INDEX_TREE:
        return &tree_kind;
    case TAC_INDEX_BRUTE:
        return &brute_kind;
    default:
        return &bvh_kind;
    }
}

static bool check_settings(BroadSettings *settings, tac_error *error) {
    if (!tac_index_kind_name(settings->kind))
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.%s is %d, not a tac_index_kind",
                        settings->kind_field, (int)settings->kind);
    if (!check_floats(&settings->cell_size, 1, "desc", ".cell_size", error))
        return false;
    if (settings->cell_size < 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.cell_size is negative");
    if (settings->max_pairs < 0 || settings->max_pairs > TAC_MAX_PAIRS)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.max_pairs is %d, not 0 to %d",
                        settings->max_pairs, TAC_MAX_PAIRS);
    return tac_resolve_simd(&settings->simd, error) && tac_check_arithmetic(error);
}

bool broad_init(BroadPhase *broad, BroadSettings settings, Memory *memory, tac_error *error) {
    broad->items.memory = memory;
    broad->items.usual_layers = TAC_ALL_LAYERS;
    broad->items.jobs = &broad->jobs;
    broad->sweep.items = &broad->items;
    if (!check_settings(&settings, error) ||
        !tac_jobs_start(&broad->jobs, settings.threads, memory, error))
        return false;
    broad->settings = settings;
    broad->items.simd = settings.simd;
    broad->items.max_pairs =
        (uint32_t)(settings.max_pairs > 0 ? settings.max_pairs : TAC_DEFAULT_MAX_PAIRS);
    const StructureKind *kind = structure_kind(settings.kind);
    broad->sinks =
        tac_allocate_zeroed(memory, (size_t)broad->jobs.threads.count * sizeof(PairSink));
    for (int i = 0; broad->sinks && i < broad->jobs.threads.count; i++)
        broad->sinks[i].tally = &broad->tally;
    if (!broad->sinks || !group_init(&broad->moving, kind, &broad->items, settings.cell_size) ||
        !group_init(&broad->resting, kind, &broad->items, settings.cell_size) ||
        !group_init(&broad->outsiders, &bvh_kind, &broad->items, 0))
        return tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    broad->resting.structure->holds_resting = true;
    return true;
}

void broad_free(BroadPhase *broad) {
    Memory *memory = broad->items.memory;
    tac_jobs_stop(&broad->jobs, memory);
    for (int i = 0; broad->sinks && i < broad->jobs.threads.count; i++)
        ARRAY_FREE(memory, broad->sinks[i].pairs);
    tac_release(memory, broad->sinks);
    group_free(&broad->moving, memory);
    group_free(&broad->resting, memory);
    group_free(&broad->outsiders, memory);
    ARRAY_FREE(memory, broad->outside_crowd);
    sweep_free(&broad->sweep);
    nearby_free(&broad->nearby, memory);
    ARRAY_FREE(memory, broad->last_moves);
    ARRAY_FREE(memory, broad->items.boxes);
    ARRAY_FREE(memory, broad->items.layerings);
}

static void fill_layerings(Items *items) {
    while ((items->layered || items->filtered) && items->layerings.count < items->boxes.count)
        ARRAY_PUSH(items->layerings, usual_layering(items));
}

bool broad_reserve(BroadPhase *broad, uint32_t slot_count) {
    Items *items = &broad->items;
    if (!ARRAY_RESERVE(items->memory, items->boxes, slot_count) ||
        !ARRAY_RESERVE(items->memory, items->layerings, slot_count) ||
        !ARRAY_RESERVE(items->memory, broad->last_moves, slot_count) ||
        !group_reserve(&broad->moving, slot_count) || !group_reserve(&broad->resting, slot_count) ||
        (broad->rest_changes && !slot_set_reserve(items->memory, broad->rest_changes, slot_count)))
        return false;
    while (items->boxes.count < slot_count) {
        ARRAY_PUSH(items->boxes, empty_box());
        ARRAY_PUSH(broad->last_moves, broad->frame - FRAME_STEP);
    }
    fill_layerings(items);
    return true;
}

static void set_resting(BroadPhase *broad, uint32_t slot, bool resting) {
    if (broad->rest_changes && group_has(&broad->resting, slot) != resting)
        slot_set_add(broad->rest_changes, slot);
    group_put(&broad->resting, slot, resting);
}

void broad_start_moving(BroadPhase *broad, uint32_t slot) {
    set_resting(broad, slot, false);
    group_put(&broad->moving, slot, true);
    nearby_forget(&broad->nearby, slot);
}

void broad_remove(BroadPhase *broad, uint32_t slot) {
    broad_set_restless(broad, slot, false);
    set_resting(broad, slot, false);
    group_put(&broad->moving, slot, false);
    nearby_forget(&broad->nearby, slot);
}

void broad_set_layering(BroadPhase *broad, uint32_t slot, Layering layering) {
    broad->items.layered |= layering.layers != broad->items.usual_layers;
    broad->items.filtered |= layering.collides_with != TAC_ALL_LAYERS;
    fill_layerings(&broad->items);
    if (slot < broad->items.layerings.count)
        broad->items.layerings.at[slot] = layering;
    nearby_forget(&broad->nearby, slot);
    if (broad_has(broad, slot))
        broad_set(broad, slot, broad->items.boxes.at[slot]);
}

void broad_set_restless(BroadPhase *broad, uint32_t slot, bool restless) {
    uint32_t *last = &broad->last_moves.at[slot];
    if (restless == (*last == ALWAYS_MOVING))
        return;
    if (restless && !group_has(&broad->moving, slot))
        broad_start_moving(broad, slot);
    broad->restless += restless ? 1 : (uint32_t)-1;
    *last = restless ? ALWAYS_MOVING : broad->frame;
}

void broad_begin_frame(BroadPhase *broad) {
    slot_set_keep_tidy(&broad->moving.members, broad->items.boxes.count);
    const U32Array *moving = &broad->moving.members.slots;
    if (broad->idle_visits <= (uint64_t)SETTLING_COST * moving->count)
        return;
    broad->idle_visits = 0;
    uint32_t resting_before = group_size(&broad->resting);
    for (uint32_t i = moving->count; i-- > 0;) {
        uint32_t slot = moving->at[i], last = broad->last_moves.at[slot];
        if (last != ALWAYS_MOVING && broad->frame - last >= IDLE_FRAMES * FRAME_STEP) {
            group_put(&broad->moving, slot, false);
            set_resting(broad, slot, true);
        }
    }
    if (group_size(&broad->resting) > resting_before)
        nearby_forget_all(&broad->nearby);
    if (group_size(&broad->resting) - resting_before >= max_u32(LANDSLIDE, 8 * moving->count))
        sweep_free(&broad->sweep);
}

tac_status broad_log_failure(BroadPhase *broad, ErrorLog *log, const char *function) {
    if (!broad->is_past_limit)
        return tac_log_out_of_memory(log, function);
    broad->is_past_limit = false;
    return tac_log_fail(log, function, TAC_ERROR_LIMIT,
                        "too many things overlap: their pairs are past the limit of %u",
                        broad->items.max_pairs);
}

void broad_end_frame(BroadPhase *broad) {
    uint32_t moving = group_size(&broad->moving);
    uint32_t allowance = broad_way(broad) == TAC_INDEX_SWEEP ? broad->idle_allowance : 0;
    broad->idle_visits +=
        moving - min_u32(moving, (1 + allowance) * (broad->moves + broad->restless));
    broad->moves = 0;
    broad->frame += FRAME_STEP;
}
