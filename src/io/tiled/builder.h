// The making of shapes from a map's objects and tiles.
#ifndef TACTUS_IO_TILED_BUILDER_H
#define TACTUS_IO_TILED_BUILDER_H

#include "io/read/budget.h"
#include "io/read/list.h"
#include "placement.h"

// What a collider or a body costs, as so many points.
enum { POINTS_OF_A_PART = 16 };

// A shape that will be a collider, or one of a tile's.
typedef struct {
    tac2_tile_shape placed;
    const tac_tiled_layer *layer;
    const tac_tiled_object *object; // null in a tile layer
} Part;

// Set the first three fields, and zero the rest.
typedef struct {
    const tac_tiled *map;
    const tac_tiled_add_desc *desc;
    Budget *budget;
    bool *chosen;                 // for each of the map's layers, whether it is added
    const tac_tiled_layer *layer; // the layer and the object that new parts are for
    const tac_tiled_object *object;
    LIST(Part) parts;
    tac_error cause; // of a failure, without its place
} Builder;

// The collision shapes of the map's tiles, as tile maps take them.
typedef struct {
    tac2_tile *tiles;
    size_t count;
    tac2_tile_shape *shapes;
    size_t shape_count;
} TileTable;

bool tac_tiled_spend_on(Builder *builder, Cost cost, uint64_t amount);

// A small file can repeat a large tile or template without end, so the points of its shapes are
// counted. This fails once there are too many.
static inline bool tac_tiled_spend(Builder *builder, size_t points) {
    return tac_tiled_spend_on(builder, COST_MAP_POINTS, points);
}

// Sets `chosen`, which the caller frees.
bool tac_tiled_choose_layers(Builder *builder);

// Zeroed memory for the caller to free, or null.
void *tac_tiled_scratch(Builder *builder, size_t count, size_t size);

// Adds a part, and takes over `shape`. It fails if `shape` is none, whose maker set the cause.
bool tac_tiled_add_part(Builder *builder, tac2_shape shape, tac2_pose pose);

void tac_tiled_drop_parts(Builder *builder);

// Adds the parts of an object that is not a tile. It may have none.
bool tac_tiled_add_figure(Builder *builder, const Object *object, Affine place);

// Adds the parts of a tile's own collision shapes.
bool tac_tiled_add_tile_shapes(Builder *builder, const Tileset *tileset, const Tile *tile,
                               Affine from_image);

// Adds the inside of an outline that crosses or touches itself. With no area it has no part.
bool tac_tiled_add_tangle(Builder *builder, const tac2_vec *points, size_t count, tac2_pose pose);

// Adds a tile layer's one part. `table` starts zeroed, and is filled in when it is first needed.
bool tac_tiled_add_tilemap(Builder *builder, const LayerContent *content, TileTable *table);
void tac_tiled_free_table(TileTable *table);

#endif
