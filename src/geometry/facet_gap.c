// All is worked out in the frame of the shape that is not the facet.
#include "geometry/facet_gap.h"

#include "geometry/facet.h"
#include "geometry/manifold.h"

enum { FACET_EDGES = DIM == 2 ? 1 : 3 };

ALWAYS_INLINE Facet facet_seen_from(const Frame *frame, const Convex *facet) {
    Dvec offset = subtract(facet->frame.origin, frame->origin);
    const Dvec corners[3] = {facet->from, facet->to};
    Facet seen;
    for (int i = 0; i < DIM; i++)
        seen.corners[i] =
            direction_to_local(frame, add(offset, direction_to_world(&facet->frame, corners[i])));
    return seen;
}

typedef struct {
    double low, high;
} Extent;

ALWAYS_INLINE Extent extent_along(const Facet *facet, Dvec axis) {
    Extent extent = {dot(facet->corners[0], axis), dot(facet->corners[0], axis)};
    for (int i = 1; i < DIM; i++)
        extent = (Extent){lesser(extent.low, dot(facet->corners[i], axis)),
                          greater(extent.high, dot(facet->corners[i], axis))};
    return extent;
}

// A point of a core, and the vector from it to a point of the facet.
typedef struct {
    Dvec point, across;
} Bridge;

// For segments that are near parallel it may not be the shortest. A NaN clamps to 0.
ALWAYS_INLINE Bridge bridge_to_edge(Dvec from, Dvec axis, Dvec start, Dvec edge) {
    Dvec apart = subtract(start, from);
    double axis_square = dot(axis, axis), edge_square = dot(edge, edge), both = dot(axis, edge);
    double on_axis = dot(apart, axis), on_edge = dot(apart, edge);
    double s = clamped(
        (on_axis * edge_square - on_edge * both) / (axis_square * edge_square - both * both), 0, 1);
    double t = clamped((s * both - on_edge) / edge_square, 0, 1);
    s = clamped((t * both + on_axis) / axis_square, 0, 1);
    return (Bridge){advance(from, axis, s), advance(advance(apart, edge, t), axis, -s)};
}

// The end that is nearer to the plane is over the facet, or else an edge is nearest.
ALWAYS_INLINE Bridge bridge_from_segment(Dvec from, Dvec to, const Facet *facet) {
    Dvec front = facet_front(facet);
    double from_height = dot(subtract(from, facet->corners[0]), front);
    double to_height = dot(subtract(to, facet->corners[0]), front);
    bool from_is_nearer = fabs(from_height) <= fabs(to_height);
    Dvec end = from_is_nearer ? from : to;
    if (is_over_facet(facet, front, end))
        return (Bridge){
            end, times(front, -(from_is_nearer ? from_height : to_height) / dot(front, front))};
    Bridge bridges[FACET_EDGES];
    int best = 0;
    double least = (double)INFINITY;
    for (int i = 0; i < FACET_EDGES; i++) {
        Dvec start = facet->corners[i], edge = subtract(facet->corners[(i + 1) % DIM], start);
        bridges[i] = bridge_to_edge(from, subtract(to, from), start, edge);
        double square = dot(bridges[i].across, bridges[i].across);
        best = square < least ? i : best;
        least = lesser(square, least);
    }
    return bridges[best];
}

// The proof is a slab between them that is as thick as the bridge is long.
static bool gap_from_segment(const Convex *shape, const Facet *facet, double tolerance,
                             CoreGap *found) {
    Bridge bridge = bridge_from_segment(shape->from, shape->to, facet);
    Dvec normal = normalized(bridge.across);
    double slab =
        extent_along(facet, normal).low - greater(dot(shape->from, normal), dot(shape->to, normal));
    *found = (CoreGap){length_of(bridge.across), normal, bridge.point};
    return slab > 2 * tolerance && found->gap - slab <= 0.1 * tolerance;
}

// The search for the axis along which a box and a facet are farthest apart, or overlap least. Gaps
// are kept as their squares, with their signs, so that no axis needs a square root.
typedef struct {
    const Facet *facet; // about the box's centre
    Dvec half;
    double best_square;
    Dvec best_axis;
} AxisSearch;

// An axis must win by more than rounding, so that a tie goes to the earlier, which is a face's.
ALWAYS_INLINE void try_axis(AxisSearch *search, Dvec axis) {
    Extent extent = extent_along(search->facet, axis);
    double reach = 0;
    for (int k = 0; k < DIM; k++)
        reach += fabs(axis.at[k]) * search->half.at[k];
    double gap = greater(extent.low, -extent.high) - reach;
    double square = gap * fabs(gap) / dot(axis, axis);
    if (square - 1e-13 * fabs(square) > search->best_square) {
        search->best_square = square;
        search->best_axis = times(axis, copysign(1, extent.low + extent.high));
    }
}

// Stops early once the gap's signed square is over `enough`.
static AxisSearch search_axes(const Facet *facet, Dvec half, double enough) {
    AxisSearch search = {facet, half, -(double)INFINITY};
    try_axis(&search, facet_front(facet));
    for (int k = 0; k < DIM; k++)
        try_axis(&search, along_axis(k, 1));
    for (int i = 0; DIM == 3 && i < 3 && search.best_square <= enough; i++) {
        Dvec edge = subtract(facet->corners[(i + 1) % DIM], facet->corners[i]);
        for (int k = 0; k < DIM; k++) {
            Dvec axis = zero_vector();
            axis.at[(k + 1) % DIM] = edge.at[(k + 2) % DIM];
            axis.at[(k + 2) % DIM] = -edge.at[(k + 1) % DIM];
            try_axis(&search, axis);
        }
    }
    return search;
}

// Returns half the box's size, and moves `facet` so that the box is about the origin.
ALWAYS_INLINE Dvec centre_on_box(const Convex *box, Facet *facet) {
    for (int i = 0; i < DIM; i++)
        facet->corners[i] = subtract(facet->corners[i], between(box->from, box->to, 0.5));
    return times(subtract(box->to, box->from), 0.5);
}

// The middle of what is left of a facet in a box, if anything is.
static bool point_in_box(const Facet *facet, Dvec centre, Dvec half, double slack, Dvec *point) {
    Feature left;
    left.count = DIM;
    memcpy(left.corners, facet->corners, sizeof facet->corners);
    for (int side = 0; side < 2 * DIM && left.count > 0; side++) {
        Dvec outward = along_axis(side / 2, side % 2 ? -1 : 1);
        clip_to_plane(&left, advance(centre, outward, half.at[side / 2] + slack), outward);
    }
    *point = zero_vector();
    for (int i = 0; i < left.count; i++)
        *point = advance(*point, left.corners[i], 1.0 / left.count);
    return left.count > 0;
}

// The best axis gives the depth. It gives a gap too if the box, moved that far along it, touches.
static bool gap_from_box(const Convex *box, Facet *facet, double tolerance, CoreGap *found) {
    Dvec half = centre_on_box(box, facet), point;
    AxisSearch search = search_axes(facet, half, (double)INFINITY);
    found->gap = copysign(sqrt(fabs(search.best_square)), search.best_square);
    found->normal = normalized(search.best_axis);
    Dvec move = times(found->normal, greater(found->gap, 0));
    if (!point_in_box(facet, move, half, 0.05 * tolerance, &point))
        return false;
    found->point = add(subtract(point, move), between(box->from, box->to, 0.5));
    return true;
}

bool gap_to_facet(const Convex *shape, const Convex *facet, double tolerance, CoreGap *found) {
    bool is_box = shape->kind == TAC_SHAPE_BOX && shape->radius == 0;
    if (!is_box && shape->kind != TAC_SHAPE_BALL && shape->kind != TAC_SHAPE_CAPSULE)
        return false;
    Facet seen = facet_seen_from(&shape->frame, facet);
    if (!(is_box ? gap_from_box(shape, &seen, tolerance, found)
                 : gap_from_segment(shape, &seen, tolerance, found)))
        return false;
    found->normal = direction_to_world(&shape->frame, found->normal);
    found->point = point_to_world(&shape->frame, found->point);
    return true;
}

bool box_overlaps_facet(const Convex *box, const Convex *facet, double tolerance) {
    Facet seen = facet_seen_from(&box->frame, facet);
    Dvec half = centre_on_box(box, &seen);
    double touching = -tolerance * tolerance;
    return search_axes(&seen, half, touching).best_square < touching;
}
