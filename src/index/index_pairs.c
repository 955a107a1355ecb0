// An index's pairs: those that rest, which are kept, and then those with a mover in them.
#include "index/index.h"

static void drop_resting_pairs(Index *index, uint32_t slot) {
    PairTable *table = &index->resting_pairs;
    PairArray *listed = broad_pairs(&index->broad);
    for (uint32_t link; (link = pair_table_first(table, slot)) != NONE;) {
        tac_pair_table_remove(table, link / 2);
        listed->at[link / 2] = listed->at[--listed->count];
        index->unchanged = min_u32(index->unchanged, link / 2);
    }
}

// The search leaves its finds after the listed pairs, where the new ones then stay.
static bool add_resting_pairs(Index *index, uint32_t slot) {
    BroadPhase *broad = &index->broad;
    PairTable *table = &index->resting_pairs;
    PairArray *listed = broad_pairs(broad);
    const Structure *resting = group_structure(&broad->resting);
    if (!resting)
        return false;
    search_for_partners(resting, slot, broad->items.boxes.at[slot], &broad->sinks[0]);
    uint32_t end = listed->count;
    listed->count = table->pairs.count;
    if (!broad_join_sinks(broad) || !broad_allows(broad, listed->count) ||
        !tac_pair_table_room(&index->memory, table, end - listed->count, index->ids.count))
        return false;
    for (uint32_t i = listed->count; i < end; i++) {
        uint32_t other = listed->at[i].b;
        // Two that have both just come to rest find each other, and the higher keeps the pair.
        if (other < slot || !slot_set_has(&index->rest_changes, other)) {
            tac_pair_table_add(table, slot, other);
            ARRAY_PUSH(*listed, (tac_id_pair){index->ids.at[slot], index->ids.at[other]});
        }
    }
    return true;
}

// After a failure it can simply be done again.
static bool update_resting_pairs(Index *index) {
    const U32Array *changes = &index->rest_changes.slots;
    broad_pairs(&index->broad)->count = index->resting_pairs.pairs.count;
    for (uint32_t i = 0; i < changes->count; i++)
        drop_resting_pairs(index, changes->at[i]);
    for (uint32_t i = 0; i < changes->count; i++)
        if (group_has(&index->broad.resting, changes->at[i]) &&
            !add_resting_pairs(index, changes->at[i]))
            return false;
    slot_set_clear(&index->rest_changes);
    return true;
}

tac_id_pairs TAC(index_pairs)(Index *index) {
    if (!index)
        return (tac_id_pairs){.status = TAC_ERROR_ARGUMENT};
    broad_begin_frame(&index->broad);
    if (!update_resting_pairs(index) || !broad_find_pairs(&index->broad)) {
        index->unchanged = 0; // the user has just been told of no pairs
        return (tac_id_pairs){.status = broad_log_failure(&index->broad, &index->log, __func__)};
    }
    broad_end_frame(&index->broad);
    PairArray *listed = broad_pairs(&index->broad);
    uint32_t resting = index->resting_pairs.pairs.count;
    for (uint32_t i = resting; i < listed->count && index->strays.count > 0; i++)
        listed->at[i] =
            (tac_id_pair){index->ids.at[listed->at[i].a], index->ids.at[listed->at[i].b]};
    tac_id_pairs result = {listed->at, listed->count, index->unchanged, TAC_OK};
    index->unchanged = resting;
    return result;
}
