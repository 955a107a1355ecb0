// A set of pairs of slots, in a dense array. A pair can be found by its slots, and the pairs of one
// slot can be listed, each in time that does not depend on the rest. Zeroed, it is empty.
#ifndef TACTUS_BASE_PAIR_TABLE_H
#define TACTUS_BASE_PAIR_TABLE_H

#include "base/map.h"

// A pair is in two lists, one for each slot. A link is twice a pair's place, plus the side of it
// that the list's slot is on.
typedef struct {
    uint32_t slots[2]; // the lower first; in a hole, the same twice
    uint32_t next[2], previous[2];
} PairEntry;

typedef struct {
    ARRAY(PairEntry) pairs;
    U32Array first; // the first link of each slot, or NONE
    Map places;
    bool is_unkeyed; // for an owner that never finds a pair by its slots, and so needs no `places`
} PairTable;

// These sort by the lower slot, and then by the higher.
static inline uint64_t ordered_pair_key(uint32_t low, uint32_t high) {
    return (uint64_t)low << 32 | high;
}

static inline uint64_t pair_key(uint32_t a, uint32_t b) {
    uint64_t one = ordered_pair_key(b, a), other = one << 32 | one >> 32;
    return one < other ? one : other;
}

static inline uint64_t key_at_place(const PairTable *table, uint32_t place) {
    return ordered_pair_key(table->pairs.at[place].slots[0], table->pairs.at[place].slots[1]);
}

// The pair's place, or NONE.
static inline uint32_t pair_table_find(const PairTable *table, uint32_t a, uint32_t b) {
    return map_get(&table->places, pair_key(a, b));
}

ALWAYS_INLINE void pair_table_prefetch(const PairTable *table, uint32_t a, uint32_t b) {
    map_prefetch(&table->places, pair_key(a, b));
}

static inline uint32_t pair_table_first(const PairTable *table, uint32_t slot) {
    return slot < table->first.count ? table->first.at[slot] : NONE;
}

static inline uint32_t pair_table_next(const PairTable *table, uint32_t link) {
    return table->pairs.at[link / 2].next[link % 2];
}

// Makes room for `more` pairs, among slots below `slot_count`.
bool tac_pair_table_room(Memory *memory, PairTable *table, size_t more, uint32_t slot_count);

// Takes a pair out, and leaves a hole at its place. Every hole must be filled or closed before the
// table's array is next read.
void tac_pair_table_vacate(PairTable *table, uint32_t place);

// Puts a new pair in a hole.
void tac_pair_table_put(PairTable *table, uint32_t place, uint32_t a, uint32_t b);

// Moves the last pair into a hole. Returns where that was, or NONE if the array now ends before the
// hole.
uint32_t tac_pair_table_close(PairTable *table, uint32_t place);

static inline void tac_pair_table_add(PairTable *table, uint32_t a, uint32_t b) {
    tac_pair_table_put(table, table->pairs.count++, a, b);
}

// The last pair moves into `place`.
static inline void tac_pair_table_remove(PairTable *table, uint32_t place) {
    tac_pair_table_vacate(table, place);
    tac_pair_table_close(table, place);
}

void tac_pair_table_free(Memory *memory, PairTable *table);

#endif
