#include "base/pair_table.h"

bool tac_pair_table_room(Memory *memory, PairTable *table, size_t more, uint32_t slot_count) {
    if (!ARRAY_ROOM(memory, table->pairs, more) ||
        (!table->is_unkeyed && !tac_map_room(memory, &table->places, more)) ||
        !ARRAY_RESERVE(memory, table->first, slot_count))
        return false;
    while (table->first.count < slot_count)
        ARRAY_PUSH(table->first, NONE);
    return true;
}

// Makes the neighbours of one side of `pair` point at something else: the one before at `forward`,
// and the one after at `backward`.
static void redirect(PairTable *table, const PairEntry *pair, uint32_t side, uint32_t forward,
                     uint32_t backward) {
    uint32_t previous = pair->previous[side], next = pair->next[side];
    if (previous == NONE)
        table->first.at[pair->slots[side]] = forward;
    else
        table->pairs.at[previous / 2].next[previous % 2] = forward;
    if (next != NONE)
        table->pairs.at[next / 2].previous[next % 2] = backward;
}

static void put_at(PairTable *table, uint32_t place, PairEntry pair) {
    table->pairs.at[place] = pair;
    for (uint32_t side = 0; side < 2; side++)
        redirect(table, &pair, side, 2 * place + side, 2 * place + side);
    if (!table->is_unkeyed)
        map_put(&table->places, pair_key(pair.slots[0], pair.slots[1]), place);
}

void tac_pair_table_put(PairTable *table, uint32_t place, uint32_t a, uint32_t b) {
    uint32_t low = min_u32(a, b), high = max_u32(a, b);
    PairEntry pair = {{low, high}, {table->first.at[low], table->first.at[high]}, {NONE, NONE}};
    put_at(table, place, pair);
}

void tac_pair_table_vacate(PairTable *table, uint32_t place) {
    PairEntry *pair = &table->pairs.at[place];
    for (uint32_t side = 0; side < 2; side++)
        redirect(table, pair, side, pair->next[side], pair->previous[side]);
    tac_map_remove(&table->places, pair_key(pair->slots[0], pair->slots[1]));
    pair->slots[1] = pair->slots[0];
}

static bool ends_in_hole(const PairTable *table) {
    const PairEntry *last = &table->pairs.at[table->pairs.count - 1];
    return last->slots[0] == last->slots[1];
}

uint32_t tac_pair_table_close(PairTable *table, uint32_t place) {
    while (table->pairs.count > place && ends_in_hole(table))
        table->pairs.count--;
    if (table->pairs.count <= place)
        return NONE;
    put_at(table, place, table->pairs.at[--table->pairs.count]);
    return table->pairs.count;
}

void tac_pair_table_free(Memory *memory, PairTable *table) {
    ARRAY_FREE(memory, table->pairs);
    ARRAY_FREE(memory, table->first);
    tac_map_free(memory, &table->places);
}
