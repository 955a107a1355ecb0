// Where Tiled draws things. Each map here goes from a thing's own pixels to those of what holds it.
#ifndef TACTUS_IO_TILED_PLACEMENT_H
#define TACTUS_IO_TILED_PLACEMENT_H

#include "model.h"

float tac_tiled_radians_of(const Object *object);

// From an object's own frame, whose origin is its position.
Affine tac_tiled_place_object(Grid grid, const Object *object);

// From the frame of one of a tile's collision shapes to the tile's image.
Affine tac_tiled_place_tile_shape(const Tileset *tileset, const Tile *tile, const Object *shape);

// A tile is drawn in a box, which has its top left corner at the origin and is flipped as a whole.
typedef struct {
    Point size;
    Affine from_image;
    Point shift; // of the box, by the tileset's offset
} TileBox;

TileBox tac_tiled_tile_box(const Tileset *tileset, const Tile *tile, Point size);

// From a tile object's box to its layer.
Affine tac_tiled_place_tile_box(Grid grid, const Object *object, TileBox box);

#endif
