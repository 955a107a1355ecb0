// A loose quadtree or octree (Ulrich, 2000). A box is in one node: the deepest that holds its
// centre and is no smaller than it. It may stick out, so no box is stuck near the root for crossing
// a border. A leaf splits when it is crowded, and the root doubles until it holds everything.
#ifndef TACTUS_INDEX_TREE_H
#define TACTUS_INDEX_TREE_H

#include "index/cell_tree.h"

enum { MOST_IN_LEAF = DIM == 2 ? 32 : 48 };

// A square, in 2D.
typedef struct {
    double centre[DIM], half; // of its side, which is a power of two
} Cube;

typedef struct {
    CellTree nodes;
    ARRAY(Cube) cubes; // of each node
} Tree;

static inline double centre_of(const Box *box, int axis) {
    return (double)box_centre2(box, axis) / 2;
}

// A bit for each axis on which the box's centre is in the upper half.
static inline unsigned octant_of(const Cube *cube, const Box *box) {
    unsigned octant = 0;
    for (int k = 0; k < DIM; k++)
        octant |= (unsigned)(centre_of(box, k) >= cube->centre[k]) << k;
    return octant;
}

static inline Cube child_cube(Cube cube, unsigned octant) {
    cube.half /= 2;
    for (int k = 0; k < DIM; k++)
        cube.centre[k] += octant >> k & 1 ? cube.half : -cube.half;
    return cube;
}

// Keeps the cubes as roomy as the nodes are.
static inline bool tree_match_room(Tree *tree) {
    return ARRAY_RESERVE(tree->nodes.base.items->memory, tree->cubes, tree->nodes.cells.capacity);
}

// As cell_tree_add().
#define tree_add_node INTERNAL(tree_add_node)
uint32_t tree_add_node(Tree *tree, uint32_t parent, Cube cube);

// Deals a leaf's boxes to new nodes under it, as far down as they are crowded and can be parted.
#define tree_split INTERNAL(tree_split)
bool tree_split(Tree *tree, uint32_t leaf);

#define tree_build INTERNAL(tree_build)
bool tree_build(Structure *self, const uint32_t *slots, uint32_t count);

#endif
