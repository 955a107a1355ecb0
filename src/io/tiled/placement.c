#include "placement.h"

#include <math.h>

float tac_tiled_radians_of(const Object *object) {
    const double radians_per_degree = 3.14159265358979323846 / 180;
    return (float)(remainder(object->degrees, 360) * radians_per_degree);
}

// On an isometric grid, both of an object's axes run along the cells, a cell's height to a cell.
static Affine projection(Grid grid) {
    if (!grid.isometric)
        return translation((Point){0, 0});
    double across = grid.cell_size.x / grid.cell_size.y / 2;
    return (Affine){{across, 0.5}, {-across, 0.5}, {grid.origin_x, 0}};
}

// An object is projected first, and then turned on the screen. Tiles and text stand upright.
Affine tac_tiled_place_object(Grid grid, const Object *object) {
    Affine flat = projection(grid);
    tac2_rotation turn = tac2_rotation_of(tac_tiled_radians_of(object));
    double c = (double)turn.c, s = (double)turn.s;
    Affine turned = {{c, s}, {-s, c}, map_point(flat, object->position)};
    if (object->form == TAC_TILED_TILE || object->form == TAC_TILED_TEXT)
        return turned;
    flat.origin = (Point){0, 0};
    return compose(turned, flat);
}

// The one cell of an isometric tileset's grid sits at the bottom left of the image.
Affine tac_tiled_place_tile_shape(const Tileset *tileset, const Tile *tile, const Object *shape) {
    Affine place = tac_tiled_place_object(tileset->grid, shape);
    if (tileset->grid.isometric)
        place.origin.y += tile->size.y - tileset->grid.cell_size.y;
    return place;
}

TileBox tac_tiled_tile_box(const Tileset *tileset, const Tile *tile, Point size) {
    Point scale = {size.x / tile->size.x, size.y / tile->size.y}, margin = {0, 0};
    if (tileset->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
        margin = point_times(point_sum(size, point_times(tile->size, -scale.x)), 0.5);
    }
    return (TileBox){size, scaling(scale, margin), point_product(tileset->offset, scale)};
}

// As in a tile map, a box that is flipped diagonally keeps its bottom left corner.
static Affine flipping(uint32_t flips, Point size) {
    Affine flip = translation((Point){0, 0});
    Point middle = point_times(size, 0.5), flipped_middle = middle;
    if (flips & TAC_TILE_FLIP_DIAGONAL) {
        flip = (Affine){.u = {0, 1}, .v = {1, 0}};
        flipped_middle = (Point){middle.y, size.y - middle.x};
    }
    Point signs = {flips & TAC_TILE_FLIP_X ? -1 : 1, flips & TAC_TILE_FLIP_Y ? -1 : 1};
    return compose(scaling(signs, flipped_middle),
                   compose(flip, translation(point_times(middle, -1))));
}

Affine tac_tiled_place_tile_box(Grid grid, const Object *object, TileBox box) {
    const Tileset *tileset = object->tileset;
    Point alignment = tileset->aligned ? tileset->alignment : (Point){grid.isometric ? 0.5 : 0, 1};
    Point corner = point_sum(box.shift, point_times(point_product(alignment, box.size), -1));
    return compose(tac_tiled_place_object(grid, object),
                   compose(translation(corner), flipping(object->flips, box.size)));
}
