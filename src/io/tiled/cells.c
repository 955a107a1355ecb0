// The cells of a tile layer, in any of their encodings.
#include "reader.h"

#include <math.h>
#include <string.h>

#define SPACE " \t\n\r"

enum { CELL_BYTES = 4, FARTHEST_CELL = 1 << 29 };

// These read up to `room` cells, and say how many there were.

static bool read_array(Field data, uint32_t *cells, size_t room, size_t *count) {
    for (*count = 0; *count < item_count(&data) && *count < room; ++*count)
        if (!tac_tiled_read_gid(item(&data, *count), &cells[*count]))
            return false;
    return true;
}

static const char *scan_gid(const char *text, uint32_t *gid) {
    double number = 0;
    const char *end = text;
    for (; *end >= '0' && *end <= '9'; end++)
        number = 10 * number + (*end - '0');
    if (end == text || *end == '.')
        end = tac_tiled_scan_number(text, &number);
    if (!end || number < 0 || number > UINT32_MAX || number != floor(number))
        return NULL;
    *gid = (uint32_t)number;
    return *end == ',' || (unsigned char)*end <= ' ' ? end : NULL;
}

static bool read_csv(Field data, uint32_t *cells, size_t room, size_t *count) {
    const char *at = json_string_value(data.json);
    for (*count = 0; *count < room; ++*count) {
        at += strspn(at, SPACE);
        if (!*at)
            break;
        const char *end = scan_gid(at, &cells[*count]);
        if (!end) {
            size_t length = strcspn(at, "," SPACE);
            return tac_field_fail(data, "cell %zu must be a tile's number, not \"%.*s\"", *count,
                                  (int)(length < 20 ? length : 20), at);
        }
        at = end + strspn(end, SPACE);
        at += *at == ',';
    }
    return true;
}

static bool read_base64(Field data, Field compression, uint32_t *cells, size_t room,
                        size_t *count) {
    size_t size = 0;
    if (!tac_tiled_unpack(data, compression, cells, room * CELL_BYTES, &size))
        return false;
    if (size % CELL_BYTES != 0)
        return tac_field_fail(data, "ends within a cell, after %zu bytes", size);
    *count = size / CELL_BYTES;
    for (size_t i = 0; i < *count; i++) {
        const unsigned char *b = (const unsigned char *)&cells[i];
        cells[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return true;
}

static bool read_data(const Field *layer, Field data, uint32_t *cells, size_t room, size_t *count) {
    enum { CSV, BASE64 };
    size_t choice = CSV;
    Field encoding = member(layer, "encoding"), compression = member(layer, "compression");
    if (json_string_length(encoding.json) > 0 &&
        !tac_read_choice(encoding, "encoding", WORDS("csv", "base64"), &choice))
        return false;
    if (!data.json || json_is_array(data.json))
        return read_array(data, cells, room, count);
    if (!json_is_string(data.json))
        return tac_field_expected(data, "an array or a string");
    return choice == CSV ? read_csv(data, cells, room, count)
                         : read_base64(data, compression, cells, room, count);
}

// Counts the cells that are not empty, and leaves in each only the bits that a tile map knows.
static bool check_cells(const tac_tiled *map, Field data, const Chunk *chunk, uint32_t *cells,
                        size_t *filled) {
    uint32_t least = map->numberings.count > 0 ? map->numberings.at[0].first : UINT32_MAX;
    size_t width = (size_t)chunk->width;
    for (size_t i = 0; i < width * (size_t)chunk->height; i++) {
        uint32_t number = cells[i] & TAC_TILE_NUMBER;
        if (number != 0 && number < least)
            return tac_field_fail(data, "cell (%d, %d) holds tile %u, which is in no tileset",
                                  chunk->column + (int)(i % width), chunk->row + (int)(i / width),
                                  (unsigned)number);
        cells[i] = number ? number | (cells[i] & TILE_FLIPS) : 0;
        *filled += number != 0;
    }
    return true;
}

// Moves a chunk by the members `x` and `y` of `object`.
static bool read_shift(const Field *object, const char *x, const char *y, Chunk *chunk) {
    int columns = 0, rows = 0;
    if (!tac_read_int(member(object, x), -FARTHEST_CELL, FARTHEST_CELL, &columns) ||
        !tac_read_int(member(object, y), -FARTHEST_CELL, FARTHEST_CELL, &rows))
        return false;
    chunk->column += columns;
    chunk->row += rows;
    return true;
}

// `holder` has the size and the data. It is a chunk, or the layer itself.
static bool read_chunk(Reader *reader, const Field *layer, const Field *holder, Chunk *chunk,
                       size_t *filled) {
    if (!read_shift(layer, "x", "y", chunk) ||
        !tac_read_int(member(holder, "width"), 0, INT32_MAX, &chunk->width) ||
        !tac_read_int(member(holder, "height"), 0, INT32_MAX, &chunk->height))
        return false;
    if (!tac_spend(reader->budget, COST_MAP_CELLS, (uint64_t)chunk->width * (uint64_t)chunk->height,
                   *holder))
        return false;
    if (chunk->width > TAC_MAX_TILEMAP_SIDE || chunk->height > TAC_MAX_TILEMAP_SIDE)
        return tac_field_past_limit(*holder, "a side is", TAC_MAX_TILEMAP_SIDE, "cells");
    size_t wanted = (size_t)chunk->width * (size_t)chunk->height, count = 0;
    // One cell more than is wanted shows that there are too many.
    Field data = member(holder, "data");
    uint32_t *cells = tac_tiled_keep(reader, data, wanted + 1, sizeof *cells);
    chunk->cells = cells;
    if (!cells || !read_data(layer, data, cells, wanted + 1, &count))
        return false;
    if (count > wanted)
        return tac_field_fail(data, "holds more than its %d by %d cells", chunk->width,
                              chunk->height);
    if (count < wanted)
        return tac_field_fail(data, "holds only %zu of its %d by %d cells", count, chunk->width,
                              chunk->height);
    return check_cells(reader->map, data, chunk, cells, filled);
}

static bool is_blank(const json_t *data) {
    const char *text = json_string_value(data);
    return text ? text[strspn(text, SPACE)] == '\0' : json_array_size(data) == 0;
}

bool tac_tiled_read_cells(Reader *reader, const Field *layer, bool infinite, LayerContent *content,
                          size_t *count) {
    Field list = member(layer, "chunks");
    bool chunked = item_count(&list) > 0 || (infinite && is_blank(member(layer, "data").json));
    content->chunk_count = chunked ? item_count(&list) : 1;
    content->chunks = tac_tiled_keep(reader, list, content->chunk_count, sizeof(Chunk));
    if (!content->chunks || !tac_read_array(list))
        return false;
    if (!chunked) {
        *content->chunks = (Chunk){0, 0, reader->map->info.width, reader->map->info.height};
        return read_shift(layer, "startx", "starty", content->chunks) &&
               read_chunk(reader, layer, layer, content->chunks, count);
    }
    for (size_t i = 0; i < content->chunk_count; i++) {
        Field holder = tac_tiled_placed(item(&list, i));
        if (!tac_read_object(holder) || !read_shift(&holder, "x", "y", &content->chunks[i]) ||
            !read_chunk(reader, layer, &holder, &content->chunks[i], count))
            return false;
    }
    return true;
}
