// Tilesets, and how a file numbers their tiles.
#include "reader.h"

#include <math.h>
#include <stdlib.h>

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const Tile *)a)->id, second = ((const Tile *)b)->id;
    return (first > second) - (first < second);
}

static int by_first(const void *a, const void *b) {
    uint32_t first = ((const Numbering *)a)->first, second = ((const Numbering *)b)->first;
    return (first > second) - (first < second);
}

const Tile *tac_tiled_tile_in(const Tileset *tileset, uint32_t id) {
    const Tile *tile =
        bsearch(&(Tile){.id = id}, tileset->tiles, tileset->tile_count, sizeof *tile, by_id);
    return !tile && id < tileset->id_count ? &tileset->plain : tile;
}

const Numbering *tac_tiled_numbering_of(Numberings numberings, uint32_t cell) {
    size_t low = 0, high = numberings.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (numberings.at[middle].first <= (cell & TAC_TILE_NUMBER))
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &numberings.at[low - 1] : NULL;
}

// A tile of a collection has an image of its own, or a part of one. A size of zero is none.
static bool read_tile_size(const Field *field, const char *x, const char *y, Tile *tile) {
    Point size = {0, 0};
    if (!tac_tiled_read_pair(field, x, y, &size))
        return false;
    tile->size.x = size.x > 0 ? size.x : tile->size.x;
    tile->size.y = size.y > 0 ? size.y : tile->size.y;
    return true;
}

static bool read_tile(Reader *reader, Field field, Tile *tile) {
    Field group = tac_tiled_placed(member(&field, "objectgroup"));
    if (!read_tile_size(&field, "imagewidth", "imageheight", tile) ||
        !read_tile_size(&field, "width", "height", tile) ||
        !tac_tiled_read_class(reader, &field, &tile->class_name) ||
        !tac_tiled_read_properties(reader, member(&field, "properties"), &tile->properties))
        return false;
    if (!group.json || json_is_null(group.json))
        return true;
    tile->shapes = tac_tiled_read_objects(reader, &group, (Numberings){0}, &tile->shape_count);
    for (size_t i = 0; tile->shapes && i < tile->shape_count; i++)
        if (tile->shapes[i].form == TAC_TILED_TILE)
            return tac_field_unsupported(group, "a tile object as a tile's collision shape");
    return tile->shapes != NULL;
}

static bool read_listed_tiles(Reader *reader, const Field *list, Tile plain, Tile *tiles) {
    for (size_t i = 0; i < item_count(list); i++) {
        Field field = tac_tiled_placed(item(list, i));
        int id = 0;
        tiles[i] = plain;
        if (!read_tile(reader, field, &tiles[i]) || !tac_require_keys(&field, WORDS("id")) ||
            !tac_read_int(member(&field, "id"), 0, TAC_TILE_NUMBER, &id))
            return false;
        tiles[i].id = (uint32_t)id;
    }
    return true;
}

// JSON before Tiled 1.2 keys tiles by id, and keeps their properties apart. This adds those of
// `keyed` that are not also in `done`.
static bool read_keyed_tiles(Reader *reader, const Field *field, json_t *keyed, const json_t *done,
                             Tileset *tileset, Tile *tiles) {
    Field details = member(field, "tiles"), properties = member(field, "tileproperties");
    for (void *at = json_object_iter(keyed); at; at = json_object_iter_next(keyed, at)) {
        const char *key = json_object_iter_key(at);
        double id = 0;
        if (json_object_get(done, key))
            continue;
        if (!tac_tiled_parse_number(key, &id) || id < 0 || id > TAC_TILE_NUMBER || id != floor(id))
            return tac_field_fail(*field, QUOTE " is not the id of a tile", key);
        Tile *tile = &tiles[tileset->tile_count++];
        *tile = tileset->plain;
        tile->id = (uint32_t)id;
        if (!read_tile(reader, member(&details, key), tile) ||
            !tac_tiled_read_properties(reader, member(&properties, key), &tile->properties))
            return false;
    }
    return true;
}

static bool read_tiles(Reader *reader, const Field *field, Tileset *tileset) {
    Field list = member(field, "tiles");
    json_t *properties = member(field, "tileproperties").json;
    size_t room = item_count(&list) + json_object_size(list.json) + json_object_size(properties);
    Tile *tiles = tac_tiled_keep(reader, list, room, sizeof *tiles);
    tileset->tiles = tiles;
    tileset->tile_count = item_count(&list);
    if (!tiles || (!json_is_object(list.json) && !tac_read_array(list)) ||
        !read_listed_tiles(reader, &list, tileset->plain, tiles) ||
        !read_keyed_tiles(reader, field, list.json, NULL, tileset, tiles) ||
        !read_keyed_tiles(reader, field, properties, list.json, tileset, tiles))
        return false;
    qsort(tiles, tileset->tile_count, sizeof *tiles, by_id);
    for (size_t i = 1; i < tileset->tile_count; i++)
        if (tiles[i].id == tiles[i - 1].id)
            return tac_field_fail(*field, "describes tile %u twice", (unsigned)tiles[i].id);
    return true;
}

// Tiled cuts a sheet's tiles from its image, whatever "tilecount" says, and old files say neither.
static bool read_id_count(const Field *field, Tileset *tileset) {
    Point image = {0, 0}, size = tileset->plain.size;
    double stated = 0, margin = 0, spacing = 0;
    if (!tac_tiled_read_pair(field, "imagewidth", "imageheight", &image) ||
        !tac_tiled_read_number(member(field, "tilecount"), &stated) ||
        !tac_tiled_read_number(member(field, "margin"), &margin) ||
        !tac_tiled_read_number(member(field, "spacing"), &spacing))
        return false;
    // A collection of images lists each of its tiles, and its ids may have gaps.
    json_t *first_tile = json_array_get(member(field, "tiles").json, 0);
    if (!member(field, "image").json && json_object_get(first_tile, "image"))
        return true;
    spacing = fmax(spacing, 0);
    double columns = floor((image.x - margin + spacing) / (size.x + spacing));
    double rows = floor((image.y - margin + spacing) / (size.y + spacing));
    double count = fmax(stated, columns > 0 && rows > 0 ? columns * rows : 0);
    tileset->id_count = count >= 1 && count < TAC_TILE_NUMBER ? (uint32_t)count : TAC_TILE_NUMBER;
    return true;
}

static bool read_grid(Field field, Grid *grid) {
    size_t orientation = 0;
    if (!tac_tiled_read_pair(&field, "width", "height", &grid->cell_size) ||
        !tac_read_choice(member(&field, "orientation"), "orientation",
                         WORDS("orthogonal", "isometric"), &orientation))
        return false;
    grid->isometric = orientation == 1;
    grid->origin_x = grid->cell_size.x / 2;
    return !grid->isometric || (grid->cell_size.x >= 1 && grid->cell_size.y >= 1) ||
           tac_field_fail(field, "its width and height must be at least 1");
}

static bool read_drawing(const Field *field, Tileset *tileset) {
    enum { UNSPECIFIED = 9 };
    size_t alignment = UNSPECIFIED, render_size = 0, fill_mode = 0;
    Field offset = tac_tiled_placed(member(field, "tileoffset"));
    bool good = tac_tiled_read_pair(&offset, "x", "y", &tileset->offset) &&
                tac_read_choice(member(field, "objectalignment"), "alignment",
                                WORDS("topleft", "top", "topright", "left", "center", "right",
                                      "bottomleft", "bottom", "bottomright", "unspecified"),
                                &alignment) &&
                tac_read_choice(member(field, "tilerendersize"), "render size",
                                WORDS("tile", "grid"), &render_size) &&
                tac_read_choice(member(field, "fillmode"), "fill mode",
                                WORDS("stretch", "preserve-aspect-fit"), &fill_mode);
    size_t column = alignment % 3, row = alignment / 3;
    tileset->aligned = alignment != UNSPECIFIED;
    tileset->alignment = (Point){(double)column / 2, (double)row / 2};
    tileset->fills_cell = render_size == 1;
    tileset->keeps_aspect = fill_mode == 1;
    return good;
}

static void *read_tileset(Reader *reader, Field field) {
    Tileset *tileset = tac_tiled_keep(reader, field, 1, sizeof *tileset);
    if (!tileset)
        return NULL;
    *tileset =
        (Tileset){.name = "", .plain = {.class_name = "", .size = reader->map->grid.cell_size}};
    if (!read_tile_size(&field, "tilewidth", "tileheight", &tileset->plain))
        return NULL;
    tileset->grid.cell_size = tileset->plain.size;
    bool good = tac_tiled_read_text(reader, member(&field, "name"), &tileset->name) &&
                read_grid(tac_tiled_placed(member(&field, "grid")), &tileset->grid) &&
                read_drawing(&field, tileset) && read_id_count(&field, tileset) &&
                read_tiles(reader, &field, tileset);
    return good ? tileset : NULL;
}

bool tac_tiled_read_numbering(Reader *reader, Field entry, Numbering *numbering) {
    Field source = member(&entry, "source");
    int first = 1;
    if (!tac_read_object(entry) ||
        !tac_read_int(member(&entry, "firstgid"), 1, TAC_TILE_NUMBER, &first))
        return false;
    numbering->first = (uint32_t)first;
    numbering->tileset = source.json ? tac_tiled_linked(reader, source, "tileset", read_tileset)
                                     : read_tileset(reader, entry);
    return numbering->tileset != NULL;
}

bool tac_tiled_read_tilesets(Reader *reader, Field list, Numberings *numberings) {
    Numbering *at = tac_tiled_keep(reader, list, item_count(&list), sizeof *at);
    if (!at || !tac_read_array(list))
        return false;
    // An empty tileset shares its first number with the next, which then has it.
    size_t count = 0;
    for (size_t i = 0; i < item_count(&list); i++) {
        if (!tac_tiled_read_numbering(reader, tac_tiled_placed(item(&list, i)), &at[count]))
            return false;
        at[count].tileset->first_in_map = at[count].first;
        if (count > 0 && at[count - 1].first == at[count].first)
            at[count - 1] = at[count];
        else
            count++;
    }
    qsort(at, count, sizeof *at, by_first);
    for (size_t i = 1; i < count; i++)
        if (at[i].first == at[i - 1].first)
            return tac_field_fail(list, "two start at tile %u", (unsigned)at[i].first);
    *numberings = (Numberings){at, count};
    return true;
}
