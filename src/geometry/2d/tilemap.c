// Building, copying and editing a tile map.
#include "geometry/2d/tilemap.h"

#include "math/box.h"

_Static_assert(TAC_MAX_TILEMAP_SIDE == MAX_CELLS_ACROSS, "the limit is that of any grid");

// Flips of no tile are nothing.
static uint32_t tidied(uint32_t value) { return value & TAC_TILE_NUMBER ? value : 0; }

// The grid that marks a cell which holds `value`, or TILE_GRIDS if that has nothing solid.
static TileGrid grid_for(const Tilemap *map, uint32_t value) {
    const Tile *tile = tile_of(&map->set, value);
    if (tidied(value) == 0)
        return TILE_GRIDS;
    if (tile->whole_flips >> (value >> FLIP_SHIFT) & 1)
        return WHOLE_TILES;
    return tile->count > 0 ? SHAPED_TILES : TILE_GRIDS;
}

static void make_room_for(const Tilemap *map, uint32_t value, Spread *spread) {
    if (grid_for(map, value) != SHAPED_TILES)
        return;
    const Tile *tile = tile_of(&map->set, value);
    TilePlace place = flipped_tile(tile, value);
    Dvec low = tile->low, high = tile->high;
    place_tile_box(&place, &low, &high);
    for (int k = 0; k < 2; k++) {
        spread->low.at[k] = lesser(spread->low.at[k], map->corner.at[k] + low.at[k]);
        spread->high.at[k] = greater(spread->high.at[k], map->corner.at[k] + high.at[k]);
    }
}

static void settle(Tilemap *map) {
    const Spread spreads[TILE_GRIDS] = {spread_of_boxes(map->cell), map->spread};
    Box bounds = empty_box();
    for (int i = 0; i < TILE_GRIDS; i++) {
        grid_settle(&map->grids[i], &map->geometry.memory);
        if (map->grids[i].root.any)
            bounds = box_union(bounds, box_of(spread_bounds(&spreads[i], map->grids[i].root.box)));
    }
    map->geometry.bounds = bounds.min[0] <= bounds.max[0] ? aabb_of(bounds) : (Aabb){{0}, {0}};
}

void tilemap_release(Geometry *geometry) {
    Tilemap *map = (Tilemap *)geometry;
    tile_set_free(&map->set, &geometry->memory);
    tile_values_free(&map->values, &geometry->memory);
    for (int i = 0; i < TILE_GRIDS; i++)
        grid_free(&map->grids[i], &geometry->memory);
}

static Lattice whole_tiles(const Placed *placed) {
    const Tilemap *map = tilemap_of(placed->shape->geometry);
    return grid_lattice(&map->grids[WHOLE_TILES],
                        times_each(map->cell, widen(placed->shape->scale)), &placed->frame);
}

static Coords size_of(const Geometry *geometry) { return tilemap_of(geometry)->grids[0].size; }

static uint32_t get(const Geometry *geometry, Coords cell) {
    return tile_value(&tilemap_of(geometry)->values, cell);
}

static Spread spread_with(const Geometry *geometry, uint32_t value) {
    Spread spread = tilemap_of(geometry)->spread;
    make_room_for(tilemap_of(geometry), value, &spread);
    return spread;
}

static Geometry *copy(const Geometry *geometry) {
    const Tilemap *map = tilemap_of(geometry);
    Tilemap *own =
        geometry_create(TAC_SHAPE_TILEMAP, sizeof *own, geometry->memory.allocator, NULL);
    if (!own)
        return NULL;
    Memory *memory = &own->geometry.memory;
    own->geometry.concave = geometry->concave;
    own->geometry.bounds = geometry->bounds;
    own->cell = map->cell;
    own->corner = map->corner;
    own->spread = map->spread;
    bool copied = tile_set_copy(&own->set, memory, &map->set) &&
                  tile_values_room(&own->values, memory, map->values.pages.count);
    for (uint32_t i = 0; copied && i < map->values.pages.count; i++)
        tile_values_add(&own->values, &map->values.pages.at[i]);
    for (int i = 0; copied && i < TILE_GRIDS; i++)
        copied = grid_copy(&own->grids[i], memory, &map->grids[i]);
    return copied ? &own->geometry : abandon_geometry(&own->geometry);
}

static bool open_blocks(Tilemap *map, CellEdit edit) {
    Memory *memory = &map->geometry.memory;
    for (uint32_t i = 0; i < edit.count; i++)
        for (TileGrid grid = 0; grid < TILE_GRIDS; grid++)
            if (!grid_open(&map->grids[grid], memory, edit.blocks[i],
                           grid == grid_for(map, edit.value)))
                return false;
    return edit.value == 0 ||
           tile_values_room_to_fill(&map->values, memory, edit.blocks, edit.count);
}

static bool write_tiles(Geometry *geometry, CellEdit edit, Cells *changed) {
    Tilemap *map = (Tilemap *)geometry;
    edit.value = tidied(edit.value);
    bool opened = open_blocks(map, edit);
    for (uint32_t i = 0; opened && i < edit.count; i++) {
        if (!tile_values_fill(&map->values, edit.blocks[i], edit.value))
            continue;
        *changed = cells_joined(*changed, edit.blocks[i]);
        for (TileGrid grid = 0; grid < TILE_GRIDS; grid++)
            grid_write(&map->grids[grid], &geometry->memory, edit.blocks[i],
                       grid == grid_for(map, edit.value));
    }
    if (opened)
        make_room_for(map, edit.value, &map->spread);
    settle(map);
    return opened;
}

const CellGrid tilemap_grid = {whole_tiles, size_of, get, spread_with, copy, write_tiles};

static bool check_desc(const tac2_tilemap_desc *desc, tac_error *error) {
    if (!check_pointer(desc, "desc", error) || !CHECK_RESERVED(desc, "desc", error) ||
        !check_grid_size((Coords){{desc->width, desc->height}}, error))
        return false;
    int longest = max_int(desc->width, desc->height);
    return check_cell_size(desc->cell_size.x, desc->isometric ? longest : desc->width,
                           "desc.cell_size.x", error) &&
           check_cell_size(desc->cell_size.y, desc->isometric ? longest : desc->height,
                           "desc.cell_size.y", error) &&
           check_tiles(desc, error) &&
           tac_check_allocator(&desc->allocator, "desc.allocator", error);
}

static void lay_out_diamonds(Tilemap *map) {
    double width = map->cell.at[0], height = map->cell.at[1];
    map->corner = (Dvec){{-width / 2, 0}};
    map->spread = (Spread){.step = {{{width / 2, height / 2}}, {{-width / 2, height / 2}}},
                           .across = {{{1 / width, 1 / height}}, {{-1 / width, 1 / height}}},
                           .centre = {{0, height / 2}},
                           .low = map->corner,
                           .high = add(map->corner, map->cell)};
}

static bool read_page(Tilemap *map, const uint32_t *cells, Coords corner) {
    Memory *memory = &map->geometry.memory;
    Coords size = map->grids[0].size, cell = corner;
    Cells part = cells_shared(cube_around(corner, FAN_SHIFT), all_cells(size));
    TilePage page = {.corner = corner};
    uint64_t words[TILE_GRIDS + 1] = {0}; // the last is of tiles with nothing solid
    do {
        uint32_t value = tidied(cells[cell_number(size, cell)]);
        if (value == 0)
            continue;
        page.values[slot_of(cell, 0)] = value;
        words[grid_for(map, value)] |= (uint64_t)1 << slot_of(cell, 0);
        make_room_for(map, value, &map->spread);
    } while (next_cell(part, &cell));
    if (!(words[WHOLE_TILES] | words[SHAPED_TILES] | words[TILE_GRIDS]))
        return true;
    if (!tile_values_room(&map->values, memory, 1))
        return false;
    tile_values_add(&map->values, &page);
    return grid_set_word(&map->grids[WHOLE_TILES], memory, corner, words[WHOLE_TILES]) &&
           grid_set_word(&map->grids[SHAPED_TILES], memory, corner, words[SHAPED_TILES]);
}

static bool build(Tilemap *map, const tac2_tilemap_desc *desc) {
    Coords size = {{desc->width, desc->height}};
    map->geometry.concave = &tilemap_concave_tests;
    map->cell = scale_or_one(desc->cell_size);
    map->spread = spread_of_boxes(map->cell);
    if (desc->isometric)
        lay_out_diamonds(map);
    for (int i = 0; i < TILE_GRIDS; i++)
        grid_init(&map->grids[i], size);
    bool built = tile_set_build(&map->set, &map->geometry.memory, desc);
    Cells cubes = cubes_over(all_cells(size), FAN_SHIFT);
    Coords cube = first_cell(cubes);
    for (bool more = desc->cells != NULL; built && more; more = next_cell(cubes, &cube))
        built = read_page(map, desc->cells, cube_corner(cube, FAN_SHIFT));
    settle(map);
    return built;
}

Shape tac2_tilemap(const tac2_tilemap_desc *desc, tac_error *error) {
    if (!check_desc(desc, error))
        return (Shape){0};
    Tilemap *map = geometry_create(TAC_SHAPE_TILEMAP, sizeof *map, desc->allocator, error);
    if (!map)
        return (Shape){0};
    Shape shape = shape_of_geometry(&map->geometry, 1, 0);
    bool sound = build(map, desc) ? check_floats(&map->geometry.bounds, 4, "desc.tiles",
                                                 ", once in their cells,", error)
                                  : tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    if (!sound)
        tac2_shape_release(&shape);
    return shape;
}
