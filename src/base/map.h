// A hash map from 64-bit keys to 32-bit values, with linear probing. Zeroed, it is empty.
#ifndef TACTUS_BASE_MAP_H
#define TACTUS_BASE_MAP_H

#include "base/memory.h"

typedef struct {
    uint32_t key[2];
    uint32_t value; // NONE where the entry is free
} MapEntry;

typedef struct {
    MapEntry *entries;
    uint32_t count, capacity; // a power of two, or 0
} Map;

static inline uint32_t map_home(const Map *map, uint64_t key) {
    key = (key ^ key >> 29) * 0x9E3779B97F4A7C15u;
    return (uint32_t)(key >> 32) & (map->capacity - 1);
}

// A search often runs on into the next cache line. This and its callers must be inlined: gcc takes
// a function that only prefetches to do nothing, and drops the call.
ALWAYS_INLINE void map_prefetch(const Map *map, uint64_t key) {
    if (map->count == 0)
        return;
    PREFETCH(&map->entries[map_home(map, key)]);
    PREFETCH(&map->entries[(map_home(map, key) + 3) & (map->capacity - 1)]);
}

static inline uint64_t map_key(const MapEntry *entry) {
    uint64_t key;
    memcpy(&key, entry->key, sizeof key);
    return key;
}

// The entry that holds `key`, or the free one where it belongs. The map must have a capacity.
static inline MapEntry *map_entry_from(const Map *map, uint64_t key, uint32_t home) {
    uint32_t at = home;
    while (map_key(&map->entries[at]) != key && map->entries[at].value != NONE)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static inline MapEntry *map_entry(const Map *map, uint64_t key) {
    return map_entry_from(map, key, map_home(map, key));
}

enum { MOST_LOOKED_UP = 256 };

// Looks up many keys, whose waits for memory then overlap. Most are settled by their homes, with no
// branch on whether they are there.
static inline void map_get_each(const Map *map, const uint64_t *keys, size_t count,
                                uint32_t *values) {
    const Map own = *map; // which no value written can seem to change
    if (own.count == 0) {
        memset(values, 0xFF, count * sizeof *values);
        return;
    }
    uint32_t homes[MOST_LOOKED_UP], strays[MOST_LOOKED_UP];
    size_t stray_count = 0;
    for (size_t i = 0; i < count; i++)
        PREFETCH(&own.entries[homes[i] = map_home(&own, keys[i])]);
    for (size_t i = 0; i < count; i++) {
        const MapEntry *entry = &own.entries[homes[i]];
        values[i] = entry->value;
        strays[stray_count] = (uint32_t)i;
        stray_count += (map_key(entry) != keys[i]) & (entry->value != NONE);
    }
    for (const uint32_t *i = strays; i < strays + stray_count; i++)
        values[*i] = map_entry_from(&own, keys[*i], (homes[*i] + 1) & (own.capacity - 1))->value;
}

// NONE if it is not there.
static inline uint32_t map_get(const Map *map, uint64_t key) {
    return map->count == 0 ? NONE : map_entry(map, key)->value;
}

// A new key needs room.
static inline void map_put(Map *map, uint64_t key, uint32_t value) {
    MapEntry *entry = map_entry(map, key);
    map->count += entry->value == NONE;
    memcpy(entry->key, &key, sizeof key);
    entry->value = value;
}

// Makes room for `more` keys.
bool tac_map_room(Memory *memory, Map *map, size_t more);

// The key need not be there.
void tac_map_remove(Map *map, uint64_t key);

void tac_map_free(Memory *memory, Map *map);

#endif
