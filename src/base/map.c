#include "base/map.h"

bool tac_map_room(Memory *memory, Map *map, size_t more) {
    uint64_t wanted = (uint64_t)map->count + more, capacity = 16;
    if (2 * wanted <= map->capacity)
        return true;
    while (capacity < 3 * wanted)
        capacity *= 2;
    if (capacity > UINT32_MAX || capacity > SIZE_MAX / sizeof(MapEntry))
        return false;
    Map grown = {tac_allocate(memory, (size_t)capacity * sizeof(MapEntry)), 0, (uint32_t)capacity};
    if (!grown.entries)
        return false;
    memset(grown.entries, 0xFF, (size_t)capacity * sizeof(MapEntry));
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value != NONE)
            map_put(&grown, map_key(&map->entries[i]), map->entries[i].value);
    tac_release(memory, map->entries);
    *map = grown;
    return true;
}

// Later entries move back into the hole, so no gravestones pile up.
void tac_map_remove(Map *map, uint64_t key) {
    MapEntry *entries = map->entries, *found = map->count > 0 ? map_entry(map, key) : NULL;
    if (!found || found->value == NONE)
        return;
    uint32_t mask = map->capacity - 1, hole = (uint32_t)(found - entries);
    for (uint32_t at = (hole + 1) & mask; entries[at].value != NONE; at = (at + 1) & mask) {
        if (((at - map_home(map, map_key(&entries[at]))) & mask) >= ((at - hole) & mask)) {
            entries[hole] = entries[at];
            hole = at;
        }
    }
    entries[hole].value = NONE;
    map->count--;
}

void tac_map_free(Memory *memory, Map *map) {
    tac_release(memory, map->entries);
    *map = (Map){0};
}
