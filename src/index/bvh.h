// A bounding volume hierarchy with eight children to a node, so that one SIMD test covers a node.
// A child is a node or an item. It is built from the top down, and edited as an R-tree is.
#ifndef TACTUS_INDEX_BVH_H
#define TACTUS_INDEX_BVH_H

#include "base/cpu.h"
#include "index/structure.h"

enum {
    BVH_WIDTH = 8,
    BVH_MAX_HEIGHT = 48, // bounds the stacks of a traversal
    BVH_ITEM = MAX_SLOTS // marks a child that is a slot
};

// A place is a node's number times BVH_WIDTH, plus a lane in it.
typedef struct {
    _Alignas(CACHE_LINE) float rows[2 * DIM][BVH_WIDTH]; // unused lanes hold empty boxes
    uint32_t children[BVH_WIDTH];
    uint32_t count;
    uint32_t place;       // in its parent; NONE for the root; the next free node if it is free
    float built_exposure; // shows how far refitting has stretched it
    _Alignas(CACHE_LINE) tac_layers layers[BVH_WIDTH]; // of everything under each child
} BvhNode;

typedef struct {
    Structure base;
    ARRAY(BvhNode) nodes;
    U32Array places; // of each slot
    ARRAY(NumberedBox) scratch;
    uint32_t root, first_free;
    uint32_t height;     // at most
    uint32_t edits_left; // before it is worth building afresh
} Bvh;

static inline Box bvh_lane(const BvhNode *node, uint32_t lane) {
    Box box;
    for (int k = 0; k < DIM; k++) {
        box.min[k] = node->rows[k][lane];
        box.max[k] = node->rows[DIM + k][lane];
    }
    return box;
}

static inline void bvh_set_lane(BvhNode *node, uint32_t lane, Box box, tac_layers layers) {
    for (int k = 0; k < DIM; k++) {
        node->rows[k][lane] = box.min[k];
        node->rows[DIM + k][lane] = box.max[k];
    }
    node->layers[lane] = layers;
}

// The box and the layers of all of a node's children.
static inline Box bvh_node_box(const BvhNode *node, tac_layers *layers) {
    Box box = empty_box();
    *layers = 0;
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
        box = box_union(box, bvh_lane(node, lane));
        *layers |= node->layers[lane];
    }
    return box;
}

// An empty node, for which there must be room.
#define bvh_new_node INTERNAL(bvh_new_node)
uint32_t bvh_new_node(Bvh *bvh);

// Adds a child to a node that is not full, with the box that the child has now.
#define bvh_adopt INTERNAL(bvh_adopt)
void bvh_adopt(Bvh *bvh, uint32_t parent, uint32_t child);

#define bvh_build INTERNAL(bvh_build)
bool bvh_build(Structure *self, const uint32_t *slots, uint32_t count);

typedef struct {
    void (*search)(const Bvh *bvh, Search *search);
    void (*probe)(const Bvh *bvh, Probe *probe);
    bool (*volley)(const Bvh *bvh, const Volley *volley, Leads *leads);
    void (*pairs)(const Bvh *bvh, Slice nodes, PairSink *sink);
} BvhKernels;

KERNELS_DECLARE(BvhKernels, INTERNAL(bvh_kernels));

#endif
