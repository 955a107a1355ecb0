// The tree of layers, flattened into a list, and objects as a game sees them.
#include "placement.h"
#include "reader.h"

typedef struct {
    Reader *reader;
    bool infinite;
    tac_tiled_layer *layers;
} LayerList;

static bool count_layers(const Field *holder, int depth, size_t *count) {
    Field list = member(holder, "layers");
    if (depth > TAC_MAX_TILED_DEPTH && item_count(&list) > 0)
        return tac_field_past_limit(*holder, "groups are", TAC_MAX_TILED_DEPTH, "levels");
    *count += item_count(&list);
    for (size_t i = 0; i < item_count(&list); i++) {
        Field layer = tac_tiled_placed(item(&list, i));
        if (!tac_read_object(layer) || !count_layers(&layer, depth + 1, count))
            return false;
    }
    return tac_read_array(list);
}

static bool inherit_from_tile(Reader *reader, Field field, Object *object) {
    const Tile *tile = tac_tiled_tile_in(object->tileset, object->tile_id);
    if (!tile)
        tile = &object->tileset->plain;
    object->size.x = object->size.x != 0 ? object->size.x : tile->size.x;
    object->size.y = object->size.y != 0 ? object->size.y : tile->size.y;
    object->class_name = object->class_name[0] ? object->class_name : tile->class_name;
    return tac_tiled_inherit(reader, field, tile->properties, object);
}

static bool show_object(Reader *reader, Field field, Point offset, Object *object,
                        tac_tiled_object *shown) {
    if (object->tileset && !inherit_from_tile(reader, field, object))
        return false;
    Affine place = compose(translation(offset), tac_tiled_place_object(reader->map->grid, object));
    *shown = (tac_tiled_object){.id = object->id,
                                .name = object->name,
                                .class_name = object->class_name,
                                .form = object->form,
                                .position = vec_of(place.origin),
                                .size = vec_of(object->size),
                                .rotation = tac_tiled_radians_of(object),
                                .tile = object->number ? object->number | object->flips : 0,
                                .point_count = object->point_count,
                                .properties = object->properties};
    if (object->point_count == 0)
        return true;
    tac2_vec *points = tac_tiled_keep(reader, field, object->point_count, sizeof *points);
    for (size_t i = 0; points && i < object->point_count; i++)
        points[i] = vec_of(map_point(place, object->points[i]));
    shown->points = points;
    return points != NULL;
}

static bool read_object_layer(Reader *reader, const Field *field, tac_tiled_layer *layer,
                              LayerContent *content) {
    content->objects =
        tac_tiled_read_objects(reader, field, reader->map->numberings, &layer->count);
    tac_tiled_object *shown =
        content->objects ? tac_tiled_keep(reader, *field, layer->count, sizeof *shown) : NULL;
    for (size_t i = 0; shown && i < layer->count; i++)
        if (!show_object(reader, *field, content->offset, &content->objects[i], &shown[i]))
            return false;
    layer->objects = shown;
    return shown != NULL;
}

static bool read_tile_layer(const LayerList *all, const Field *field, tac_tiled_layer *layer,
                            LayerContent *content) {
    if (!tac_tiled_read_cells(all->reader, field, all->infinite, content, &layer->count))
        return false;
    layer->chunks = content->chunks;
    layer->chunk_count = content->chunk_count;
    for (size_t i = 0; i < content->chunk_count; i++) {
        const Chunk *chunk = &content->chunks[i];
        if (i == 0 || chunk->column < layer->first_column)
            layer->first_column = chunk->column;
        if (i == 0 || chunk->row < layer->first_row)
            layer->first_row = chunk->row;
    }
    return true;
}

static bool read_heading(Reader *reader, const Field *field, tac_tiled_layer *layer,
                         Point *offset) {
    size_t kind = 0;
    bool good = tac_require_keys(field, WORDS("type")) &&
                tac_read_choice(member(field, "type"), "type of layer",
                                WORDS("tilelayer", "objectgroup", "imagelayer", "group"), &kind) &&
                tac_tiled_read_text(reader, member(field, "name"), &layer->name) &&
                tac_tiled_read_text(reader, member(field, "class"), &layer->class_name) &&
                tac_tiled_read_pair(field, "offsetx", "offsety", offset) &&
                tac_tiled_read_properties(reader, member(field, "properties"), &layer->properties);
    layer->kind = (tac_tiled_layer_kind)kind;
    return good;
}

static bool read_children(const LayerList *all, const Field *holder, const tac_tiled_layer *group,
                          Point group_offset) {
    Reader *reader = all->reader;
    Field list = member(holder, "layers");
    for (size_t i = 0; i < item_count(&list); i++) {
        Field field = tac_tiled_placed(item(&list, i));
        size_t index = reader->map->info.layer_count++;
        tac_tiled_layer *layer = &all->layers[index];
        LayerContent *content = &reader->map->contents[index];
        *layer = (tac_tiled_layer){.name = "", .class_name = "", .group = group};
        bool good = read_heading(reader, &field, layer, &content->offset);
        content->offset = point_sum(content->offset, group_offset);
        if (good && layer->kind == TAC_TILED_TILE_LAYER) {
            good = read_tile_layer(all, &field, layer, content);
        } else if (good && layer->kind == TAC_TILED_OBJECT_LAYER) {
            good = read_object_layer(reader, &field, layer, content);
        } else if (good && layer->kind == TAC_TILED_GROUP) {
            good = read_children(all, &field, layer, content->offset);
        }
        if (!good)
            return false;
    }
    return true;
}

bool tac_tiled_read_layers(Reader *reader, const Field *root, bool infinite) {
    tac_tiled *map = reader->map;
    size_t count = 0;
    if (!count_layers(root, 0, &count))
        return false;
    LayerList all = {reader, infinite, tac_tiled_keep(reader, *root, count, sizeof *all.layers)};
    map->info.layers = all.layers;
    map->contents = all.layers ? tac_tiled_keep(reader, *root, count, sizeof *map->contents) : NULL;
    return map->contents && read_children(&all, root, NULL, (Point){0, 0});
}
