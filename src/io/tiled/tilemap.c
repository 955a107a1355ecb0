// A tile layer, as one tile map.
#include "builder.h"

#include <stdlib.h>

// What these cost in time and memory, as so many points.
enum { POINTS_OF_A_TILE_MAP = 256, POINTS_OF_A_RUN = 8 };

// Goes through the tiles that have collision shapes, by rising number. Start it zeroed.
typedef struct {
    size_t numbering, next;
    const Tileset *tileset;
    const Tile *tile;
    uint32_t number;
} ShapedTile;

static bool next_shaped_tile(Numberings numberings, ShapedTile *at) {
    for (; at->numbering < numberings.count; at->numbering++, at->next = 0) {
        const Numbering *numbering = &numberings.at[at->numbering];
        uint32_t end = at->numbering + 1 < numberings.count ? numbering[1].first : UINT32_MAX;
        at->tileset = numbering->tileset;
        while (at->next < at->tileset->tile_count) {
            at->tile = &at->tileset->tiles[at->next++];
            at->number = numbering->first + at->tile->id;
            if (at->number >= end)
                break;
            if (at->tile->shape_count > 0)
                return true;
        }
    }
    return false;
}

// A tile stands on the bottom left corner of the box around its cell.
static bool add_tile(Builder *builder, const ShapedTile *at, tac2_tile *entry) {
    Point cell = builder->map->grid.cell_size;
    TileBox box =
        tac_tiled_tile_box(at->tileset, at->tile, at->tileset->fills_cell ? cell : at->tile->size);
    Point corner = point_sum(box.shift, (Point){0, cell.y - box.size.y});
    size_t first = builder->parts.count;
    if (!tac_tiled_add_tile_shapes(builder, at->tileset, at->tile,
                                   compose(translation(corner), box.from_image)))
        return false;
    entry->shape_count = builder->parts.count - first;
    entry->frame = (tac2_aabb){vec_of(corner), vec_of(point_sum(corner, box.size))};
    return true;
}

// Every tile gets its shapes, used or not, since a game may put it in a cell later.
static bool fill_table(Builder *builder, TileTable *table) {
    Numberings numberings = builder->map->numberings;
    size_t count = 0, first = builder->parts.count;
    for (size_t i = 0; i < numberings.count; i++)
        if (!tac_tiled_spend(builder, 1 + numberings.at[i].tileset->tile_count))
            return false;
    for (ShapedTile at = {0}; next_shaped_tile(numberings, &at);)
        count = at.number;
    if (count > TAC_MAX_TILED_SHAPED_TILE)
        return tac_file_fail(&builder->cause, TAC_ERROR_LIMIT, NULL,
                             "tile %zu has shapes, and is past the limit of %d tiles", count,
                             TAC_MAX_TILED_SHAPED_TILE);
    table->tiles = tac_tiled_scratch(builder, count, sizeof *table->tiles);
    if (!table->tiles)
        return false;
    for (ShapedTile at = {0}; next_shaped_tile(numberings, &at);)
        if (!add_tile(builder, &at, &table->tiles[at.number - 1]))
            return false;
    table->shapes = tac_tiled_scratch(builder, builder->parts.count - first, sizeof *table->shapes);
    if (!table->shapes)
        return false;
    for (size_t i = first; i < builder->parts.count; i++)
        table->shapes[table->shape_count++] = builder->parts.at[i].placed;
    builder->parts.count = first;
    table->count = count;
    const tac2_tile_shape *next = table->shapes;
    for (ShapedTile at = {0}; next_shaped_tile(numberings, &at);) {
        table->tiles[at.number - 1].shapes = next;
        next += table->tiles[at.number - 1].shape_count;
    }
    return true;
}

void tac_tiled_free_table(TileTable *table) {
    for (size_t i = 0; i < table->shape_count; i++)
        tac2_shape_release(&table->shapes[i].shape);
    free(table->shapes);
    free(table->tiles);
}

// Copies those cells of a chunk that pass `where` to `out`, whose rows are `stride` cells apart.
static bool choose_cells(Builder *builder, const Chunk *chunk, uint32_t *out, size_t stride) {
    const uint32_t *cell = chunk->cells;
    uint32_t last = 0;
    bool passes = false;
    for (int row = 0; row < chunk->height; row++, out += stride) {
        for (int column = 0; column < chunk->width; column++, cell++) {
            uint32_t number = *cell & TAC_TILE_NUMBER;
            if (number != 0 && number != last) {
                const Numbering *from = tac_tiled_numbering_of(builder->map->numberings, number);
                const Tile *tile = tac_tiled_tile_in(from->tileset, number - from->first);
                if (!tile)
                    return tac_file_fail(&builder->cause, TAC_ERROR_FILE, NULL,
                                         "cell (%d, %d) holds tile %u, which is in no tileset",
                                         chunk->column + column, chunk->row + row,
                                         (unsigned)number);
                passes = tac_tiled_has_all(tile->properties, builder->desc->where);
                last = number;
            }
            out[column] = passes ? *cell : 0;
        }
    }
    return true;
}

static tac2_shape build_at_once(Builder *builder, const LayerContent *content,
                                tac2_tilemap_desc desc) {
    size_t width = (size_t)desc.width;
    uint32_t *cells = tac_tiled_scratch(builder, width * (size_t)desc.height, sizeof *cells);
    bool good = cells != NULL;
    for (size_t i = 0; good && i < content->chunk_count; i++) {
        const Chunk *chunk = &content->chunks[i];
        size_t column = (size_t)(chunk->column - builder->layer->first_column);
        size_t row = (size_t)(chunk->row - builder->layer->first_row);
        good = chunk->width == 0 || chunk->height == 0 ||
               choose_cells(builder, chunk, cells + row * width + column, width);
    }
    desc.cells = cells;
    tac2_shape shape = good ? tac2_tilemap(&desc, &builder->cause) : (tac2_shape){0};
    free(cells);
    return shape;
}

static bool fill_chunk(Builder *builder, const Chunk *chunk, tac2_shape *shape) {
    size_t width = (size_t)chunk->width, count = width * (size_t)chunk->height;
    uint32_t *cells = tac_tiled_scratch(builder, count, sizeof *cells);
    bool good = cells && choose_cells(builder, chunk, cells, width);
    for (size_t i = 0, end = 0; good && i < count; i = end) {
        for (end = i + 1; end % width != 0 && cells[end] == cells[i];)
            end++;
        tac2_coords first = {{chunk->column - builder->layer->first_column + (int)(i % width),
                              chunk->row - builder->layer->first_row + (int)(i / width)}};
        tac2_coords size = {{(int)(end - i), 1}};
        good = cells[i] == 0 ||
               (tac_tiled_spend(builder, POINTS_OF_A_RUN) &&
                tac2_shape_fill(shape, first, size, cells[i], &builder->cause) == TAC_OK);
    }
    free(cells);
    return good;
}

// For chunks that lie far apart, so that the space between them takes no memory.
static tac2_shape build_by_chunks(Builder *builder, const LayerContent *content,
                                  tac2_tilemap_desc desc) {
    tac2_shape shape = tac2_tilemap(&desc, &builder->cause);
    for (size_t i = 0; shape.kind != TAC_SHAPE_NONE && i < content->chunk_count; i++)
        if (!fill_chunk(builder, &content->chunks[i], &shape))
            tac2_shape_release(&shape);
    return shape;
}

static tac2_pose pose_of_layer(Grid grid, const tac_tiled_layer *layer, Point offset) {
    double column = layer->first_column, row = layer->first_row;
    Point cells =
        grid.isometric ? (Point){(column - row) / 2, (column + row) / 2} : (Point){column, row};
    offset.x += grid.isometric ? grid.origin_x : 0;
    return (tac2_pose){.position = vec_of(point_sum(offset, point_product(cells, grid.cell_size)))};
}

// A tile map keeps its cells in blocks, and even an empty chunk takes a look.
static uint64_t cost_of(const Chunk *chunk) {
    enum { BLOCK_SIDE = 16 };
    uint64_t cells =
        in_whole_blocks(chunk->width, BLOCK_SIDE) * in_whole_blocks(chunk->height, BLOCK_SIDE);
    return cells > 0 ? cells : BLOCK_SIDE;
}

bool tac_tiled_add_tilemap(Builder *builder, const LayerContent *content, TileTable *table) {
    const tac_tiled_layer *layer = builder->layer;
    int64_t width = 0, height = 0, held = 0;
    for (size_t i = 0; i < content->chunk_count; i++) {
        const Chunk *chunk = &content->chunks[i];
        int64_t right = (int64_t)chunk->column + chunk->width - layer->first_column;
        int64_t bottom = (int64_t)chunk->row + chunk->height - layer->first_row;
        width = right > width ? right : width;
        height = bottom > height ? bottom : height;
        held += (int64_t)chunk->width * chunk->height;
        if (!tac_tiled_spend_on(builder, COST_BUILT_CELLS, cost_of(chunk)))
            return false;
    }
    if (held == 0)
        return true;
    if (width > TAC_MAX_TILEMAP_SIDE || height > TAC_MAX_TILEMAP_SIDE)
        return tac_file_fail(&builder->cause, TAC_ERROR_LIMIT, NULL,
                             "its chunks span %lld by %lld cells, past the limit of %d on a side",
                             (long long)width, (long long)height, TAC_MAX_TILEMAP_SIDE);
    if ((!table->tiles && !fill_table(builder, table)) ||
        !tac_tiled_spend(builder, POINTS_OF_A_TILE_MAP + table->count + table->shape_count))
        return false;
    Grid grid = builder->map->grid;
    tac2_tilemap_desc desc = {.width = (int)width,
                              .height = (int)height,
                              .cell_size = vec_of(grid.cell_size),
                              .tiles = table->tiles,
                              .tile_count = table->count,
                              .isometric = grid.isometric,
                              .allocator = builder->desc->allocator};
    // Filling a run of cells takes as long as passing over hundreds of empty ones.
    bool dense = width * height <= 8 * held && width * height <= 2 * TAC_MAX_TILED_CELLS;
    tac2_shape shape = (dense ? build_at_once : build_by_chunks)(builder, content, desc);
    return tac_tiled_add_part(builder, shape, pose_of_layer(grid, layer, content->offset));
}
