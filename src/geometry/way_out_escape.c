// Moving a buried shape out of the ground, past one piece after another.
#include "geometry/way_out.h"

static bool is_shorter(const WayOut *way, const WayOut *than) {
    return way->depth < than->depth * SHORTER;
}

// Retreats until the pieces of `pair` are clear of each other.
static void step_clear(WayOut *retreat, const PiecePair *pair) {
    const Convex *a = &pair->a.convex, *b = &pair->b.convex;
    double least = convex_hair(a) + convex_hair(b);
    double clear = depth_along(a, b, retreat->normal);
    if (b->kind == TAC_SHAPE_BOX && !is_flat(a)) // among cells, a step too long can skip a hollow
        clear = least_retreat(a, b, retreat->normal, clear);
    retreat->depth = greater(clear, retreat->depth + least);
    retreat->pair = *pair;
}

// Returns false if the shape is free already.
static bool retreat_farther(const Meeting *meeting, WayOut *retreat) {
    Dvec move = times(retreat->normal, -retreat->depth);
    Placed moved = placed_moved(*meeting->a, move);
    PiecePair pair;
    if (!find_overlapping_pair(&moved, meeting->b, &pair))
        return false;
    pair.a.convex = convex_moved(pair.a.convex, negated(move));
    step_clear(retreat, &pair);
    return true;
}

// Always goes on with the shortest, so the cost follows the depth and not the size of the ground.
void escape_along_axes(const Meeting *meeting, const PiecePair *pair, WayOut *way) {
    WayOut retreats[2 * DIM];
    for (int i = 0; i < 2 * DIM; i++) {
        retreats[i] = (WayOut){times(meeting->b->frame.axis[i / 2], i % 2 ? 1 : -1), .depth = 0};
        step_clear(&retreats[i], pair);
    }
    for (;;) {
        WayOut *shortest = &retreats[0];
        for (int i = 1; i < 2 * DIM; i++)
            shortest = retreats[i].depth < shortest->depth ? &retreats[i] : shortest;
        if (!is_shorter(shortest, way))
            return;
        if (!retreat_farther(meeting, shortest)) {
            *way = *shortest;
            return;
        }
    }
}

typedef struct {
    PieceSearch search;
    const Meeting *meeting;
    const Piece *buried;
    WayOut *way;
} SlantSearch;

// Whether a retreat would come out at the face of its piece that it is aimed through.
static bool comes_out_there(const Meeting *meeting, const WayOut *retreat) {
    const Convex *piece = &retreat->pair.b.convex;
    Convex moved = convex_moved(retreat->pair.a.convex, times(retreat->normal, -retreat->depth));
    Separation apart = convex_separation(piece, &moved);
    double weld = weld_between(piece, &moved);
    Dvec outward = negated(retreat->normal);
    return apart.distance <= convex_span(&moved) + weld &&
           is_exposed(meeting->b, piece, step_onto_face(piece, outward, apart.point_a, 1000 * weld),
                      outward, weld);
}

static void escape_through_faces(PieceSearch *search, const Piece *piece) {
    const SlantSearch *slants = (const SlantSearch *)search;
    if (piece->convex.kind == TAC_SHAPE_BOX && slants->meeting->b->shape->geometry->concave->cells)
        return; // the axes have been tried
    for (uint32_t i = 0; i < piece_face_count(piece); i++) {
        WayOut retreat = {negated(piece_face_normal(piece, i)), 0, {*slants->buried, *piece}};
        retreat.depth = depth_along(&slants->buried->convex, &piece->convex, retreat.normal);
        if (retreat.depth <= 0 || !is_shorter(&retreat, slants->way) ||
            !comes_out_there(slants->meeting, &retreat))
            continue;
        while (is_shorter(&retreat, slants->way))
            if (!retreat_farther(slants->meeting, &retreat))
                *slants->way = retreat;
    }
    search->margin = lesser(search->margin, slants->way->depth);
}

void shorten_by_escape(const Meeting *meeting, const PiecePair *pair, WayOut *way) {
    escape_along_axes(meeting, pair, way);
    SlantSearch slants = {
        {.margin = way->depth, .found = escape_through_faces}, meeting, &pair->a, way};
    // Deep in a grid, looking at every cell nearer than the way out would cost far more than it
    // could gain.
    if (meeting->b->shape->geometry->concave->cells)
        slants.search.margin = lesser(way->depth, 2 * convex_span(&pair->a.convex));
    aim_search(&slants.search, meeting->b, &pair->a.convex, zero_vector());
    find_pieces(meeting->b, &slants.search);
}
