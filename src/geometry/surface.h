// What chains, meshes and heightfields share: facets in the leaves of a tree, and the tests on
// them.
#ifndef TACTUS_GEOMETRY_SURFACE_H
#define TACTUS_GEOMETRY_SURFACE_H

#include "geometry/box_tree.h"
#include "geometry/facet.h"

enum {
    PART_ROW = DIM * DIM,
    LEAF_ROWS,
    // Added to a part, so that lanes which run over into it see no subnormal float, which is slow.
    PART_BIAS = 0x30000000
};

// The facets of a leaf, as a row of `count` floats for each coordinate of each corner, and then a
// row of their parts. Any row can be read as TREE_WIDTH floats.
typedef struct {
    const float *rows;
    uint32_t count;
} Leaf;

// Room for a leaf that is not stored.
typedef struct {
    float rows[LEAF_ROWS][TREE_WIDTH];
} LeafRoom;

typedef struct Surface Surface;
struct Surface {
    Geometry geometry;
    BoxTree tree;
    Dvec unit; // of the coordinates in the tree and its leaves, before the shape's scale
    // Either the leaves are stored, end to end, or `make_leaf` makes one when it is needed.
    float *rows;
    void (*make_leaf)(const Surface *surface, uint32_t leaf, LeafRoom *room);
};

static inline const Surface *surface_of(const Placed *placed) {
    return (const Surface *)placed->shape->geometry;
}

static inline Dvec surface_scale(const Placed *placed) {
    return times_each(widen(placed->shape->scale), surface_of(placed)->unit);
}

static inline Leaf stored_leaf(const Surface *surface, uint32_t leaf) {
    return (Leaf){surface->rows + (size_t)leaf_first(leaf) * LEAF_ROWS, leaf_count(leaf)};
}

static inline Leaf open_leaf(const Surface *surface, uint32_t leaf, LeafRoom *room) {
    if (surface->rows)
        return stored_leaf(surface, leaf);
    surface->make_leaf(surface, leaf, room);
    return (Leaf){(const float *)room->rows, TREE_WIDTH};
}

static inline const float *leaf_row(const Leaf *leaf, int corner, int axis) {
    return leaf->rows + (size_t)(corner * DIM + axis) * leaf->count;
}

static inline void store_part(float *to, uint32_t part) {
    part += PART_BIAS;
    memcpy(to, &part, sizeof part);
}

static inline uint32_t part_in(const Leaf *leaf, uint32_t lane) {
    uint32_t biased;
    memcpy(&biased, leaf->rows + (size_t)PART_ROW * leaf->count + lane, sizeof biased);
    return biased - PART_BIAS;
}

static inline Facet facet_in(const Leaf *leaf, uint32_t lane) {
    Facet facet;
    for (int i = 0; i < DIM; i++)
        for (int k = 0; k < DIM; k++)
            facet.corners[i].at[k] = (double)leaf_row(leaf, i, k)[lane];
    return facet;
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

#define surface_raycast_batch INTERNAL(surface_raycast_batch)
size_t surface_raycast_batch(const Ray *rays, size_t count, const Placed *placed, Cast *casts);

#define surface_contains INTERNAL(surface_contains)
bool surface_contains(const Placed *placed, Dvec point);

#define surface_release INTERNAL(surface_release)
void surface_release(Geometry *geometry);

typedef struct {
    void (*find_pieces)(const Placed *placed, PieceSearch *search);
    Impact (*raycast)(const Line *ray, const Placed *placed);
    size_t (*raycast_batch)(const Ray *rays, size_t count, const Placed *placed, Cast *casts);
} SurfaceKernels;

KERNELS_DECLARE(SurfaceKernels, INTERNAL(surface_kernels));

#endif
