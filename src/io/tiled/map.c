// Loading a map, and looking things up in it.
#include "reader.h"
#include "within.h"

#include <stdlib.h>
#include <string.h>

static bool read_grid(Reader *reader, const Field *root) {
    tac_tiled *map = reader->map;
    tac_tiled_info *info = &map->info;
    int width = 0, height = 0;
    info->orientation = "orthogonal";
    if (!tac_require_keys(root, WORDS("tilewidth", "tileheight")) ||
        !tac_read_int(member(root, "tilewidth"), 1, INT32_MAX, &width) ||
        !tac_read_int(member(root, "tileheight"), 1, INT32_MAX, &height) ||
        !tac_read_int(member(root, "width"), 0, INT32_MAX, &info->width) ||
        !tac_read_int(member(root, "height"), 0, INT32_MAX, &info->height) ||
        !tac_tiled_read_text(reader, member(root, "orientation"), &info->orientation))
        return false;
    // Tiled draws an isometric map with its leftmost corner at x = 0.
    map->grid = (Grid){.isometric = tac_same_word(info->orientation, "isometric"),
                       .cell_size = {width, height},
                       .origin_x = (double)info->height * width / 2};
    info->cell_size = vec_of(map->grid.cell_size);
    return true;
}

static bool read_map(Reader *reader, Field root) {
    tac_tiled *map = reader->map;
    const json_t *infinite = member(&root, "infinite").json;
    map->path = tac_tiled_keep_text(reader, root, root.file);
    return map->path && read_grid(reader, &root) &&
           tac_tiled_read_properties(reader, member(&root, "properties"), &map->info.properties) &&
           tac_tiled_read_tilesets(reader, member(&root, "tilesets"), &map->numberings) &&
           tac_tiled_read_layers(reader, &root,
                                 json_is_true(infinite) || json_number_value(infinite) != 0);
}

tac_tiled *tac_tiled_load_within(const char *path, Budget *budget, tac_error *error) {
    Reader reader = {.map = calloc(1, sizeof *reader.map),
                     .linked = json_pack("{s{}s{}}", "tileset", "template"),
                     .budget = budget};
    json_t *json = NULL;
    if (reader.map && reader.linked)
        json = tac_tiled_open(&reader, path, "map", error);
    else
        tac_file_fail(error, TAC_ERROR_MEMORY, path, "out of memory");
    bool good = json && read_map(&reader, tac_tiled_placed(root_field(json, path, error)));
    json_decref(json);
    json_decref(reader.linked);
    if (good)
        return reader.map;
    tac_tiled_destroy(reader.map);
    return NULL;
}

tac_tiled *tac_tiled_load(const char *path, tac_error *error) {
    if (path)
        return tac_tiled_load_within(path, &(Budget){0}, error);
    tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL, "path is null");
    return NULL;
}

void tac_tiled_destroy(tac_tiled *map) {
    while (map && map->blocks) {
        Block *block = map->blocks;
        map->blocks = block->next;
        free(block);
    }
    free(map);
}

tac_tiled_info tac_tiled_get(const tac_tiled *map) { return map ? map->info : (tac_tiled_info){0}; }

const tac_tiled_object *tac_tiled_find_object(const tac_tiled *map, const char *name) {
    for (size_t i = 0; map && name && i < map->info.layer_count; i++) {
        const tac_tiled_layer *layer = &map->info.layers[i];
        for (size_t k = 0; layer->objects && k < layer->count; k++)
            if (strcmp(layer->objects[k].name, name) == 0)
                return &layer->objects[k];
    }
    return NULL;
}

tac_tiled_properties tac_tiled_tile_properties(const tac_tiled *map, uint32_t cell) {
    const Numbering *numbering = map ? tac_tiled_numbering_of(map->numberings, cell) : NULL;
    const Tile *tile = numbering ? tac_tiled_tile_in(numbering->tileset,
                                                     (cell & TAC_TILE_NUMBER) - numbering->first)
                                 : NULL;
    return tile ? tile->properties : (tac_tiled_properties){0};
}
