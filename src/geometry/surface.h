// What chains, meshes and heightfields share: facets in the leaves of a tree, and the tests on
// them.
#ifndef TACTUS_GEOMETRY_SURFACE_H
#define TACTUS_GEOMETRY_SURFACE_H

#include "geometry/leaf.h"

typedef struct Surface Surface;
struct Surface {
    Geometry geometry;
    BoxTree tree;
    Dvec unit; // of the coordinates in the tree and its leaves, before the shape's scale
    // Either the leaves are stored, and their numbers count LEAF_UNITs from here, or `make_leaf`
    // makes one when it is needed.
    char *store;
    size_t leaf_size; // how many bytes a query reads of a usual one
    Leaf (*make_leaf)(const Surface *surface, uint32_t leaf, LeafRoom *room);
};

static inline const Surface *surface_of(const Placed *placed) {
    return (const Surface *)placed->shape->geometry;
}

static inline Dvec surface_scale(const Placed *placed) {
    return times_each(widen(placed->shape->scale), surface_of(placed)->unit);
}

static inline LeafHead *stored_head(const Surface *surface, uint32_t leaf) {
    return (void *)(surface->store + (size_t)(leaf - TREE_LEAF) * LEAF_UNIT);
}

ALWAYS_INLINE Leaf open_leaf(const Surface *surface, uint32_t leaf, LeafRoom *room) {
    return surface->store ? leaf_at(stored_head(surface, leaf))
                          : surface->make_leaf(surface, leaf, room);
}

// Hands a facet to a search as a piece, unless it has no area or is plainly out of the way.
#define offer_facet INTERNAL(offer_facet)
void offer_facet(const Placed *placed, const Leaf *leaf, uint32_t lane, PieceSearch *search);

// Sets the weights of `site`, for the facet of that part.
#define weigh_site INTERNAL(weigh_site)
void weigh_site(const Placed *placed, Facet facet, Dvec point, Site *site);

// These are members of ConcaveTests.
#define surface_pieces INTERNAL(surface_pieces)
void surface_pieces(const Placed *placed, PieceSearch *search);

#define surface_raycast INTERNAL(surface_raycast)
Impact surface_raycast(const Line *ray, const Placed *placed);

#define surface_raycast_given INTERNAL(surface_raycast_given)
Cast surface_raycast_given(const Ray *ray, const Shape *shape, const Pose *pose);

#define surface_raycast_batch INTERNAL(surface_raycast_batch)
size_t surface_raycast_batch(const Ray *rays, size_t count, const Shape *shape, const Pose *pose,
                             Cast *casts);

#define surface_contains INTERNAL(surface_contains)
bool surface_contains(const Placed *placed, Dvec point);

#define surface_release INTERNAL(surface_release)
void surface_release(Geometry *geometry);

typedef struct {
    void (*find_pieces)(const Placed *placed, PieceSearch *search);
    Impact (*raycast)(const Line *ray, const Placed *placed);
    Cast (*raycast_given)(const Ray *ray, const Shape *shape, const Pose *pose);
    size_t (*raycast_batch)(const Ray *rays, size_t count, const Shape *shape, const Pose *pose,
                            Cast *casts);
} SurfaceKernels;

KERNELS_DECLARE(SurfaceKernels, INTERNAL(surface_kernels));

#endif
