// What a tile map answers.
#include "geometry/2d/tilemap.h"
#include "geometry/piecewise.h"

typedef struct {
    CellSearch search;
    const Tilemap *map;
    Dvec scale;
} TileSearch;

static void found_tile(CellSearch *search, Cells block) {
    const Tilemap *map = ((TileSearch *)search)->map;
    Dvec scale = ((TileSearch *)search)->scale, corner = map->corner;
    Coords cell = first_cell(block);
    uint32_t value = tile_value(&map->values, cell);
    const Tile *tile = tile_of(&map->set, value);
    for (int k = 0; k < 2; k++)
        corner = advance(corner, map->spread.step[k], cell.at[k]);
    TilePlace place = flipped_tile(tile, value);
    place.factors = times_each(place.factors, scale);
    place.offset = times_each(add(place.offset, corner), scale);
    for (uint32_t i = 0; i < tile->count; i++) {
        const TilePiece *own = &map->set.pieces.at[tile->first + i];
        Dvec low = own->low, high = own->high;
        place_tile_box(&place, &low, &high);
        if (!search_reaches_box(search->pieces, low, high))
            continue;
        Piece piece = place_tile_piece(&place, &own->piece, search->lattice->frame);
        piece.part = cell_number(search->lattice->size, cell);
        search->pieces->found(search->pieces, &piece);
    }
}

static void find_shaped_pieces(const Placed *placed, PieceSearch *search) {
    const Tilemap *map = tilemap_of(placed->shape->geometry);
    if (!map->grids[SHAPED_TILES].root.any || search->limit < 0)
        return;
    Dvec scale = widen(placed->shape->scale);
    Lattice lattice = grid_lattice(&map->grids[SHAPED_TILES], map->cell, &placed->frame);
    TileSearch tiles = {
        {&lattice, search, spread_scaled(map->spread, scale), found_tile, .singly = true},
        map,
        scale};
    search_cells(&tiles.search);
}

static void pieces(const Placed *placed, PieceSearch *search) {
    cells_find_pieces(placed, search);
    find_shaped_pieces(placed, search);
}

static void stop(PieceSearch *search, const Piece *piece) {
    (void)piece;
    search->limit = -1;
}

// Whether a tile with shapes of its own may be on `ray` within `distance`.
static bool passes_shaped_tile(const Placed *placed, const Line *ray, double distance) {
    Dvec origin = point_to_local(&placed->frame, ray->origin);
    Convex bounds = convex_around(placed);
    PieceSearch search = {origin,
                          origin,
                          direction_to_local(&placed->frame, ray->direction),
                          4 * TOUCH_TOLERANCE * convex_size(&bounds),
                          distance,
                          stop};
    find_shaped_pieces(placed, &search);
    return search.limit < 0;
}

// A seam between a shaped tile and a whole one is seen only among pieces.
static Impact raycast(const Line *ray, const Placed *placed) {
    Impact impact = cells_raycast(ray, placed);
    if (!tilemap_of(placed->shape->geometry)->grids[SHAPED_TILES].root.any ||
        !passes_shaped_tile(placed, ray, impact.hit ? impact.at : ray->reach))
        return impact;
    return piecewise_raycast(ray, placed);
}

static void locate(const Placed *placed, Dvec point, Site *site) {
    const BitGrid *whole = &tilemap_of(placed->shape->geometry)->grids[WHOLE_TILES];
    if (grid_solid(whole, numbered_cell(whole->size, site->part)))
        cells_locate(placed, point, site);
}

const ConcaveTests tilemap_concave_tests = {.find_pieces = pieces,
                                            PIECEWISE_PAIR_TESTS,
                                            .raycast = raycast,
                                            .contains = piecewise_contains,
                                            .locate = locate,
                                            .release = tilemap_release,
                                            .cells = &tilemap_grid};
