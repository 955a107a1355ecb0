#include "geometry/concave.h"

void aim_search(PieceSearch *search, const Placed *placed, const Convex *shape, Dvec motion) {
    const Frame *frame = &placed->frame;
    Convex near = *shape;
    near.frame.origin = subtract(shape->frame.origin, frame->origin);
    for (int k = 0; k < DIM; k++) {
        search->low.at[k] = -convex_reach(&near, negated(frame->axis[k]));
        search->high.at[k] = convex_reach(&near, frame->axis[k]);
    }
    search->motion = direction_to_local(frame, motion);
    search->limit = 1;
}

void find_pieces(const Placed *placed, PieceSearch *search) {
    if (is_convex(placed->shape))
        search->found(search, &(Piece){.convex = convex_of(placed)});
    else
        placed->shape->geometry->concave->find_pieces(placed, search);
}

Site site_at(const Placed *placed, const Piece *piece, Dvec point) {
    Site site = {.part = piece->part};
    if (!is_convex(placed->shape) && placed->shape->geometry->concave->locate)
        placed->shape->geometry->concave->locate(placed, point, &site);
    return site;
}

Convex convex_around(const Placed *placed) {
    const Shape *shape = placed->shape;
    if (is_convex(shape))
        return convex_of(placed);
    Dvec low = times_each(widen(shape->geometry->bounds.min), widen(shape->scale));
    Dvec high = times_each(widen(shape->geometry->bounds.max), widen(shape->scale));
    sort_corners(&low, &high);
    return convex_box(&placed->frame, low, high);
}
