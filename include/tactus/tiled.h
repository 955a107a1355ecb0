/// @file
/// Maps from the Tiled editor, in TMX or JSON. This is part of the library `tactus::io`.
///
/// All is in Tiled's pixels, with y down, and with the offsets of layers and groups applied. What a
/// map gives you lasts until it is destroyed, and none of its strings is null. A map never changes,
/// so many threads may read it at once.
#ifndef TACTUS_TILED_H
#define TACTUS_TILED_H

#include "2d/tiles.h"
#include "2d/world.h"

typedef struct tac_tiled tac_tiled;

typedef enum tac_tiled_type {
    TAC_TILED_STRING, ///< Also a colour, or the name of a file.
    TAC_TILED_NUMBER, ///< Also the id of an object.
    TAC_TILED_BOOL
} tac_tiled_type;

/// A custom property. A member of one whose type is a class is named as in "door.locked".
typedef struct tac_tiled_property {
    const char *name;
    tac_tiled_type type;
    double number; ///< For a bool, 0 or 1.
    const char *string;
} tac_tiled_property;

typedef struct tac_tiled_properties {
    const tac_tiled_property *at;
    size_t count;
} tac_tiled_properties;

typedef enum tac_tiled_form {
    TAC_TILED_RECTANGLE,
    TAC_TILED_ELLIPSE,
    TAC_TILED_CAPSULE,
    TAC_TILED_POLYGON,
    TAC_TILED_POLYLINE,
    TAC_TILED_TILE,
    TAC_TILED_POINT,
    TAC_TILED_TEXT
} tac_tiled_form;

/// An object, with all that it inherits from its template and its tile.
typedef struct tac_tiled_object {
    int id;
    const char *name, *class_name;
    tac_tiled_form form;
    /// What it turns about: a rectangle's top left corner, or a tile's bottom left, unless its
    /// tileset aligns it otherwise. In an isometric map it is where that point is drawn.
    tac2_vec position;
    tac2_vec size;  ///< As Tiled shows it.
    float rotation; ///< In radians, from -pi to pi.
    /// Its tile's number and flips, as in a cell; 0 unless the tile is in one of the map's
    /// tilesets.
    uint32_t tile;
    const tac2_vec *points; ///< Of a polygon or a polyline, where they are drawn in the map.
    size_t point_count;
    tac_tiled_properties properties;
    TAC_RESERVED(8);
} tac_tiled_object;

typedef enum tac_tiled_layer_kind {
    TAC_TILED_TILE_LAYER,
    TAC_TILED_OBJECT_LAYER,
    TAC_TILED_IMAGE_LAYER,
    TAC_TILED_GROUP
} tac_tiled_layer_kind;

/// A rectangle of a tile layer's cells.
typedef struct tac_tiled_chunk {
    int column, row, width, height; ///< In Tiled's cells.
    const uint32_t *cells;          ///< Row by row. Each is 0, or a tile's number and flips.
} tac_tiled_chunk;

typedef struct tac_tiled_layer {
    const char *name, *class_name;
    tac_tiled_layer_kind kind;
    size_t count;                        ///< Of its cells that are not empty, or of its objects.
    const tac_tiled_object *objects;     ///< Null unless it is an object layer.
    const struct tac_tiled_layer *group; ///< The group that it is in, or null.
    /// Which of Tiled's cells is (0, 0) in a tile layer's shape. They differ in an infinite map.
    int first_column, first_row;
    tac_tiled_properties properties;
    /// A tile layer's cells as the file has them, to draw. There is one unless the map is infinite.
    const tac_tiled_chunk *chunks;
    size_t chunk_count;
    TAC_RESERVED(8 - 2 * sizeof(void *) / 4);
} tac_tiled_layer;

typedef struct tac_tiled_info {
    const char *orientation; ///< Such as "orthogonal", "isometric" or "hexagonal".
    int width, height;       ///< In cells. They do not bound an infinite map.
    tac2_vec cell_size;
    const tac_tiled_layer *layers; ///< In the order of the file, a group before what is in it.
    size_t layer_count;
    tac_tiled_properties properties;
    TAC_RESERVED(8);
} tac_tiled_info;

/// Reads a map with its tilesets and templates, or returns null. No image is needed.
TAC_API tac_tiled *tac_tiled_load(const char *path, tac_error *error);

/// Frees a map. The bodies that were made from it stay. Null is allowed.
TAC_API void tac_tiled_destroy(tac_tiled *map);

/// What a map holds; all zero for null.
TAC_API tac_tiled_info tac_tiled_get(const tac_tiled *map);

/// The first object of this name in any layer, or null.
TAC_API const tac_tiled_object *tac_tiled_find_object(const tac_tiled *map, const char *name);

/// The property of this name, or null.
TAC_API const tac_tiled_property *tac_tiled_find_property(tac_tiled_properties properties,
                                                          const char *name);

/// The properties of the tile that a cell holds, such as one from tac2_shape_cell().
TAC_API tac_tiled_properties tac_tiled_tile_properties(const tac_tiled *map, uint32_t cell);

/// Sees a collider before it is made. It may change `collider`, say into a trigger, or return false
/// to leave it out. For a tile layer, `object` is null.
typedef bool tac_tiled_collider_fn(const tac_tiled_layer *layer, const tac_tiled_object *object,
                                   tac2_collider_desc *collider, void *context);

typedef struct tac_tiled_add_desc {
    /// The names of the layers to add; all of them if it is null. A group stands for all in it.
    const char *const *solid;
    size_t solid_count;
    tac_tiled_properties where; ///< Only tiles and objects that have all of these are added.
    int layer;                  ///< The collision layer of every collider.
    tac_tiled_collider_fn *on_collider;
    void *context;
    tac_allocator allocator; ///< For the shapes.
    TAC_RESERVED(8);
} tac_tiled_add_desc;

/// Adds each chosen tile layer and object layer to `world`, in order, as a static body of its name.
/// A tile layer is one collider: a tac2_tilemap() whose cells are Tiled's. `desc` may be null.
///
/// Unless it is null, `bodies` has room for a handle for each of the map's layers, and gets their
/// bodies, with a zeroed handle for a layer that was not added. On failure no body is added.
TAC_API tac_status tac_tiled_add(const tac_tiled *map, tac2_world *world,
                                 const tac_tiled_add_desc *desc, tac2_body *bodies,
                                 tac_error *error);

#endif
