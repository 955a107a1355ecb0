#include "geometry/2d/tile_values.h"

static uint64_t page_key(Coords cell) {
    return (uint64_t)(cell.at[1] >> FAN_SHIFT) << 32 | (uint64_t)(cell.at[0] >> FAN_SHIFT);
}

uint32_t tile_value(const TileValues *values, Coords cell) {
    uint32_t place = map_get(&values->places, page_key(cell));
    return place == NONE ? 0 : values->pages.at[place].values[slot_of(cell, 0)];
}

bool tile_values_room(TileValues *values, Memory *memory, size_t pages) {
    return ARRAY_ROOM(memory, values->pages, pages) && tac_map_room(memory, &values->places, pages);
}

// Counts the pages under `block` that are neither there nor `counted`. If `more_follow`, they join
// the latter. Returns false if memory ran out.
static bool count_missing(const TileValues *values, Memory *memory, Cells block, bool more_follow,
                          Map *counted, size_t *missing) {
    Cells cubes = cubes_over(block, FAN_SHIFT);
    Coords cube = first_cell(cubes);
    do {
        uint64_t key = page_key(cube_corner(cube, FAN_SHIFT));
        if (map_get(&values->places, key) != NONE || map_get(counted, key) != NONE)
            continue;
        ++*missing;
        if (!more_follow)
            continue;
        if (!tac_map_room(memory, counted, 1))
            return false;
        map_put(counted, key, 0);
    } while (next_cell(cubes, &cube));
    return true;
}

bool tile_values_room_to_fill(TileValues *values, Memory *memory, const Cells *blocks,
                              uint32_t count) {
    Map counted = {0};
    size_t missing = 0;
    bool fits = true;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = count_missing(values, memory, blocks[i], i + 1 < count, &counted, &missing);
    tac_map_free(memory, &counted);
    return fits && tile_values_room(values, memory, missing);
}

void tile_values_add(TileValues *values, const TilePage *page) {
    map_put(&values->places, page_key(page->corner), values->pages.count);
    ARRAY_PUSH(values->pages, *page);
}

static bool is_blank(const TilePage *page) {
    uint32_t any = 0;
    for (int i = 0; i < WORD_BITS; i++)
        any |= page->values[i];
    return any == 0;
}

// The last page takes its place.
static void remove_page(TileValues *values, uint32_t place) {
    TilePage *page = &values->pages.at[place];
    uint64_t key = page_key(page->corner);
    *page = values->pages.at[--values->pages.count];
    map_put(&values->places, page_key(page->corner), place);
    tac_map_remove(&values->places, key);
}

static bool fill_page(TileValues *values, uint32_t place, Cells block, uint32_t value) {
    TilePage *page = &values->pages.at[place];
    Cells part = cells_shared(block, cube_around(page->corner, FAN_SHIFT));
    if (cells_empty(part))
        return false;
    bool changed = false;
    for (uint64_t slots = slots_over(part, 0); slots; slots &= slots - 1) {
        changed |= page->values[lowest_bit(slots)] != value;
        page->values[lowest_bit(slots)] = value;
    }
    if (value == 0 && is_blank(page))
        remove_page(values, place);
    return changed;
}

bool tile_values_fill(TileValues *values, Cells block, uint32_t value) {
    Cells cubes = cubes_over(block, FAN_SHIFT);
    bool changed = false;
    if (value == 0 && cells_count(cubes) > values->pages.count) { // most of the block is empty
        for (uint32_t place = values->pages.count; place-- > 0;)
            changed |= fill_page(values, place, block, 0);
        return changed;
    }
    Coords cube = first_cell(cubes);
    do {
        Coords corner = cube_corner(cube, FAN_SHIFT);
        uint32_t place = map_get(&values->places, page_key(corner));
        if (place == NONE && value != 0) {
            place = values->pages.count;
            tile_values_add(values, &(TilePage){.corner = corner});
        }
        changed |= place != NONE && fill_page(values, place, block, value);
    } while (next_cell(cubes, &cube));
    return changed;
}

void tile_values_free(TileValues *values, Memory *memory) {
    ARRAY_FREE(memory, values->pages);
    tac_map_free(memory, &values->places);
}
