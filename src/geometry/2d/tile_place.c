// Putting a tile in its cell: flipped, moved and scaled.
#include "geometry/2d/tile_set.h"

TilePlace flipped_tile(const Tile *tile, uint32_t value) {
    static const uint32_t mirrors[] = {TAC_TILE_FLIP_X, TAC_TILE_FLIP_Y};
    TilePlace place = {.factors = {{1, 1}}};
    if (tile->plain)
        return place;
    Dvec low = tile->frame_low, high = tile->frame_high;
    if (value & TAC_TILE_FLIP_DIAGONAL) {
        Dvec size = subtract(high, low);
        high.at[0] = low.at[0] + size.at[1];
        low.at[1] = high.at[1] - size.at[0];
        place.swapped = true;
        for (int k = 0; k < 2; k++)
            place.offset.at[k] = low.at[k] - tile->frame_low.at[1 - k];
    }
    for (int k = 0; k < 2; k++) {
        if (value & mirrors[k]) {
            place.factors.at[k] = -1;
            place.offset.at[k] = low.at[k] + high.at[k] - place.offset.at[k];
        }
    }
    return place;
}

static Dvec swapped(const TilePlace *place, Dvec v) {
    return place->swapped ? (Dvec){{v.at[1], v.at[0]}} : v;
}

static Dvec place_direction(const TilePlace *place, Dvec v) {
    return times_each(swapped(place, v), place->factors);
}

void place_tile_box(const TilePlace *place, Dvec *low, Dvec *high) {
    *low = add(place_direction(place, *low), place->offset);
    *high = add(place_direction(place, *high), place->offset);
    sort_corners(low, high);
}

// A hull can only be scaled and turned, and a swap is a mirroring and a quarter turn.
static void place_hull(const TilePlace *place, Convex *hull) {
    hull->scale = place->factors;
    if (place->swapped) {
        Dvec x = hull->frame.axis[0];
        hull->frame.axis[0] = hull->frame.axis[1];
        hull->frame.axis[1] = negated(x);
        hull->scale = (Dvec){{place->factors.at[1], -place->factors.at[0]}};
    }
    hull->from = times_each(hull->from, hull->scale);
    hull->to = times_each(hull->to, hull->scale);
}

Piece place_tile_piece(const TilePlace *place, const Piece *piece, const Frame *frame) {
    Piece placed = *piece;
    Convex *convex = &placed.convex;
    Dvec origin = add(place_direction(place, convex->frame.origin), place->offset);
    convex->frame = *frame;
    convex->frame.origin = point_to_world(frame, origin);
    // What is round stays round, and within the map's bounds.
    convex->radius *= lesser(fabs(place->factors.at[0]), fabs(place->factors.at[1]));
    if (convex->hull) {
        place_hull(place, convex);
    } else {
        convex->from = place_direction(place, convex->from);
        convex->to = place_direction(place, convex->to);
    }
    if (convex->kind == TAC_SHAPE_BOX)
        sort_corners(&convex->from, &convex->to);
    if (magnitude(piece->front) > 0)
        placed.front =
            direction_to_world(frame, over_each(swapped(place, piece->front), place->factors));
    return placed;
}
