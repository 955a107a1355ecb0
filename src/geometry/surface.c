#include "geometry/surface.h"

static Facet scaled_facet(Facet facet, Dvec scale) {
    for (int i = 0; i < DIM; i++)
        facet.corners[i] = times_each(facet.corners[i], scale);
    return facet;
}

// Whether a search stays to one side of a plane. On sloping ground this spares most of the facets
// whose boxes it meets.
static bool stays_clear(const PieceSearch *search, Dvec point, Dvec normal) {
    double travel = dot(search->motion, normal) * search->limit;
    double lowest = lesser(travel, 0), highest = greater(travel, 0);
    for (int k = 0; k < DIM; k++) {
        double one = (search->low.at[k] - point.at[k]) * normal.at[k];
        double other = (search->high.at[k] - point.at[k]) * normal.at[k];
        lowest += lesser(one, other);
        highest += greater(one, other);
    }
    double size = magnitude(point) + magnitude(search->low) + magnitude(search->high);
    return greater(lowest, -highest) >
           (greater(search->margin, 0) + 1e-7 * size) * length_of(normal);
}

void offer_facet(const Placed *placed, const Leaf *leaf, uint32_t lane, PieceSearch *search) {
    Facet facet = facet_in(leaf, lane);
    Dvec scale = surface_scale(placed), front = over_each(facet_front(&facet), scale);
    facet = scaled_facet(facet, scale);
    if (magnitude(front) == 0 || stays_clear(search, facet.corners[0], front))
        return;
    search->found(search, &(Piece){convex_facet(&placed->frame, facet.corners), leaf->parts[lane],
                                   direction_to_world(&placed->frame, front)});
}

void weigh_site(const Placed *placed, Facet facet, Dvec point, Site *site) {
    facet = scaled_facet(facet, surface_scale(placed));
    weigh_corners(&facet, point_to_local(&placed->frame, point), site->weights);
}

void surface_pieces(const Placed *placed, PieceSearch *search) {
    KERNELS_FOR(INTERNAL(surface_kernels), best_simd())->find_pieces(placed, search);
}

Impact surface_raycast(const Line *ray, const Placed *placed) {
    return KERNELS_FOR(INTERNAL(surface_kernels), best_simd())->raycast(ray, placed);
}

Cast surface_raycast_given(const Ray *ray, const Shape *shape, const Pose *pose) {
    return KERNELS_FOR(INTERNAL(surface_kernels), best_simd())->raycast_given(ray, shape, pose);
}

size_t surface_raycast_batch(const Ray *rays, size_t count, const Shape *shape, const Pose *pose,
                             Cast *casts) {
    return KERNELS_FOR(INTERNAL(surface_kernels), best_simd())
        ->raycast_batch(rays, count, shape, pose, casts);
}

typedef struct {
    PieceSearch search;
    Dvec point;
} PointSearch;

static void stop_if_on(PieceSearch *search, const Piece *piece) {
    double slack = TOUCH_TOLERANCE * convex_size(&piece->convex);
    if (convex_contains(&piece->convex, ((const PointSearch *)search)->point, slack))
        search->limit = -1;
}

bool surface_contains(const Placed *placed, Dvec point) {
    Dvec local = point_to_local(&placed->frame, point);
    double size = surface_of(placed)->tree.size * magnitude(surface_scale(placed));
    PointSearch at = {
        {local, local, .margin = 2 * TOUCH_TOLERANCE * size, .limit = 1, .found = stop_if_on},
        point};
    surface_pieces(placed, &at.search);
    return at.search.limit < 0;
}

void surface_release(Geometry *geometry) {
    tac_release(&geometry->memory, ((Surface *)geometry)->tree.nodes);
    tac_release(&geometry->memory, ((Surface *)geometry)->store);
}
