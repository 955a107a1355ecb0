// From a map's tiles, as they are given, to convex pieces.
#include "geometry/2d/tile_set.h"

static bool check_tile(const tac2_tile *tile, size_t index, tac_error *error) {
    // Most of a large table is blank, and writing the names takes far longer than the checks.
    if (tile->shape_count == 0 && all_zero(&tile->frame, 4) && RESERVED_IS_ZERO(tile))
        return true;
    char name[96];
    tac_format(name, sizeof name, "desc.tiles[%zu]", index);
    if (!CHECK_RESERVED(tile, name, error))
        return false;
    tac_format(name, sizeof name, "desc.tiles[%zu].frame", index);
    if (!check_aabb(&tile->frame, name, error))
        return false;
    tac_format(name, sizeof name, "desc.tiles[%zu].shapes", index);
    if (!check_array(tile->shapes, tile->shape_count, name, error))
        return false;
    for (size_t i = 0; i < tile->shape_count; i++) {
        tac_format(name, sizeof name, "desc.tiles[%zu].shapes[%zu].shape", index, i);
        if (!check_shape(&tile->shapes[i].shape, name, error))
            return false;
        tac_format(name, sizeof name, "desc.tiles[%zu].shapes[%zu].offset", index, i);
        if (!check_pose(&tile->shapes[i].offset, name, error))
            return false;
    }
    return true;
}

bool check_tiles(const tac2_tilemap_desc *desc, tac_error *error) {
    if (desc->tile_count > TAC_TILE_NUMBER)
        return tac_fail(error, TAC_ERROR_LIMIT, "desc.tile_count is %zu, past the limit of %u",
                        desc->tile_count, TAC_TILE_NUMBER);
    bool sound = check_array(desc->tiles, desc->tile_count, "desc.tiles", error);
    for (size_t i = 0; sound && i < desc->tile_count; i++)
        sound = check_tile(&desc->tiles[i], i, error);
    return sound;
}

typedef struct {
    PieceSearch search; // its `limit` is negative once memory has run out
    TileSet *set;
    Memory *memory;
    ARRAY(Vec) corners;
} Builder;

static bool is_upright_rectangle(const Convex *hull) {
    bool upright = hull->radius == 0 && hull->hull->vertex_count == 4;
    for (uint32_t i = 0; upright && i < 4; i++) {
        Dvec side = subtract(hull_vertex(hull, (i + 1) % 4), hull_vertex(hull, i));
        upright = side.at[0] == 0 || side.at[1] == 0;
    }
    return upright;
}

// Makes `piece` the hull of the builder's corners.
static bool build_hull(Builder *builder, TilePiece *piece) {
    Convex *convex = &piece->piece.convex;
    tac2_hull_desc desc = {builder->corners.at, builder->corners.count, (float)convex->radius,
                           builder->memory->allocator};
    piece->hull = tac2_hull(&desc, NULL);
    if (!piece->hull.geometry)
        return false;
    *convex = convex_of(&(Placed){&piece->hull, frame_at(convex->frame.origin)});
    if (is_upright_rectangle(convex))
        *convex = convex_box(&convex->frame, convex->from, convex->to);
    return true;
}

static bool list_corners(Builder *builder, const Convex *convex) {
    uint32_t count = convex->hull ? convex->hull->vertex_count : 4;
    builder->corners.count = 0;
    if (!ARRAY_RESERVE(builder->memory, builder->corners, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        Dvec corner = convex->hull
                          ? hull_vertex(convex, i)
                          : local_support(convex, (Dvec){{i & 1 ? 1 : -1, i & 2 ? 1 : -1}});
        ARRAY_PUSH(builder->corners, narrow(direction_to_world(&convex->frame, corner)));
    }
    return true;
}

// Moves the rotation of a piece from its frame into its corners.
static bool unrotate(Builder *builder, TilePiece *piece) {
    Convex *convex = &piece->piece.convex;
    bool slanted = convex->frame.axis[0].at[0] != 0 && convex->frame.axis[0].at[1] != 0;
    if (convex->hull || (convex->kind == TAC_SHAPE_BOX && slanted))
        return list_corners(builder, convex) && build_hull(builder, piece);
    convex->from = direction_to_world(&convex->frame, convex->from);
    convex->to = direction_to_world(&convex->frame, convex->to);
    convex->frame = frame_at(convex->frame.origin);
    if (convex->kind == TAC_SHAPE_BOX)
        sort_corners(&convex->from, &convex->to);
    return true;
}

// Adds a piece to the last tile. There is room for it.
static void keep_piece(TileSet *set, TilePiece piece) {
    Tile *tile = &set->tiles.at[set->tiles.count - 1];
    for (int k = 0; k < 2; k++) {
        piece.low.at[k] = -convex_reach(&piece.piece.convex, along_axis(k, -1));
        piece.high.at[k] = convex_reach(&piece.piece.convex, along_axis(k, 1));
        tile->low.at[k] = lesser(tile->low.at[k], piece.low.at[k]);
        tile->high.at[k] = greater(tile->high.at[k], piece.high.at[k]);
    }
    tile->count++;
    ARRAY_PUSH(set->pieces, piece);
}

static void found_piece(PieceSearch *search, const Piece *found) {
    Builder *builder = (Builder *)search;
    TilePiece piece = {.piece = *found};
    if (ARRAY_ROOM(builder->memory, builder->set->pieces, 1) && unrotate(builder, &piece))
        keep_piece(builder->set, piece);
    else
        search->limit = -1;
}

// Null if memory runs out.
static Tile *begin_tile(Builder *builder) {
    const double far = (double)INFINITY;
    TileSet *set = builder->set;
    if (!ARRAY_ROOM(builder->memory, set->tiles, 1))
        return NULL;
    ARRAY_PUSH(set->tiles, (Tile){set->pieces.count, .low = {{far, far}}, .high = {{-far, -far}}});
    return &set->tiles.at[set->tiles.count - 1];
}

static bool add_plain_tile(Builder *builder, Dvec cell, bool isometric) {
    Tile *tile = begin_tile(builder);
    if (!tile)
        return false;
    tile->plain = true;
    tile->whole_flips = isometric ? 0 : UINT8_MAX;
    if (!isometric)
        return true;
    if (!ARRAY_RESERVE(builder->memory, builder->corners, 4) ||
        !ARRAY_ROOM(builder->memory, builder->set->pieces, 1))
        return false;
    for (int i = 0; i < 4; i++)
        ARRAY_PUSH(builder->corners, narrow(along_axis(i / 2, cell.at[i / 2] / (i % 2 ? 2 : -2))));
    TilePiece diamond = {.piece.convex.frame = frame_at(times(cell, 0.5))};
    if (!build_hull(builder, &diamond))
        return false;
    keep_piece(builder->set, diamond);
    return true;
}

static uint8_t whole_flips(const TileSet *set, const Tile *tile, Dvec cell) {
    if (tile->count != 1 || set->pieces.at[tile->first].piece.convex.kind != TAC_SHAPE_BOX)
        return 0;
    unsigned whole = 0;
    for (uint32_t flips = 0; flips < FLIP_COUNT; flips++) {
        TilePlace place = flipped_tile(tile, flips << FLIP_SHIFT);
        Dvec low = tile->low, high = tile->high;
        place_tile_box(&place, &low, &high);
        whole |= (unsigned)(magnitude(low) == 0 && magnitude(subtract(high, cell)) == 0) << flips;
    }
    return (uint8_t)whole;
}

static bool add_tile(Builder *builder, const tac2_tile *given, Dvec cell, bool isometric) {
    TileSet *set = builder->set;
    Tile *tile = begin_tile(builder);
    if (!tile)
        return false;
    tile->frame_low = widen(given->frame.min);
    tile->frame_high = widen(given->frame.max);
    if (magnitude(tile->frame_low) == 0 && magnitude(tile->frame_high) == 0)
        tile->frame_high = cell;
    for (size_t i = 0; i < given->shape_count && builder->search.limit >= 0; i++) {
        Placed placed = place(&given->shapes[i].shape, given->shapes[i].offset);
        find_pieces(&placed, &builder->search);
    }
    tile->whole_flips = isometric ? 0 : whole_flips(set, tile, cell);
    return builder->search.limit >= 0;
}

bool tile_set_build(TileSet *set, Memory *memory, const tac2_tilemap_desc *desc) {
    Builder builder = {{.margin = (double)INFINITY, .limit = 1, .found = found_piece}, set, memory};
    Dvec cell = scale_or_one(desc->cell_size);
    bool built = ARRAY_EXTEND(memory, set->places, (uint32_t)desc->tile_count + 1) &&
                 add_plain_tile(&builder, cell, desc->isometric);
    for (size_t i = 0; built && i < desc->tile_count; i++) {
        if (desc->tiles[i].shape_count == 0)
            continue;
        set->places.at[i + 1] = set->tiles.count;
        built = add_tile(&builder, &desc->tiles[i], cell, desc->isometric);
    }
    ARRAY_FREE(memory, builder.corners);
    return built;
}

bool tile_set_copy(TileSet *copy, Memory *memory, const TileSet *set) {
    if (!ARRAY_RESERVE(memory, copy->tiles, set->tiles.count) ||
        !ARRAY_RESERVE(memory, copy->places, set->places.count) ||
        !ARRAY_RESERVE(memory, copy->pieces, set->pieces.count))
        return false;
    for (uint32_t i = 0; i < set->tiles.count; i++)
        ARRAY_PUSH(copy->tiles, set->tiles.at[i]);
    for (uint32_t i = 0; i < set->places.count; i++)
        ARRAY_PUSH(copy->places, set->places.at[i]);
    for (uint32_t i = 0; i < set->pieces.count; i++) {
        ARRAY_PUSH(copy->pieces, set->pieces.at[i]);
        tac2_shape_retain(&set->pieces.at[i].hull);
    }
    return true;
}

void tile_set_free(TileSet *set, Memory *memory) {
    for (uint32_t i = 0; i < set->pieces.count; i++)
        tac2_shape_release(&set->pieces.at[i].hull);
    ARRAY_FREE(memory, set->tiles);
    ARRAY_FREE(memory, set->places);
    ARRAY_FREE(memory, set->pieces);
}
