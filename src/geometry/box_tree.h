// A bounding volume hierarchy for the parts of one shape: built once, refitted, never edited. A
// node has eight children, whose boxes are bytes on a grid over its own, after Ylitie, Karras and
// Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs" (2017).
#ifndef TACTUS_GEOMETRY_BOX_TREE_H
#define TACTUS_GEOMETRY_BOX_TREE_H

#include "base/cpu.h"
#include "geometry/pieces.h"
#include "math/box.h"

enum {
    TREE_WIDTH = 8, // children in a node, and the most items in a leaf
    TREE_MAX_HEIGHT = 32,
    TREE_MAX_ITEMS = (1 << 28) - 1
};

// Marks a child that is not a node, but a leaf. It starts as a run of items, which the tree's owner
// may replace by any other number.
#define TREE_LEAF 0x80000000u

static inline uint32_t leaf_of(uint32_t first, uint32_t count) {
    return TREE_LEAF | (first * TREE_WIDTH + count - 1);
}
static inline uint32_t leaf_first(uint32_t leaf) { return (leaf & ~TREE_LEAF) / TREE_WIDTH; }
static inline uint32_t leaf_count(uint32_t leaf) { return leaf % TREE_WIDTH + 1; }

// The numbers from `least` to `most`.
typedef struct {
    uint32_t least, most;
} Marks;

// What lies under a child. Its marks are the owner's, and say which refits concern it.
typedef struct {
    Box box;
    Marks marks;
} Cover;

typedef struct {
    // The children's low sides and then their high ones, as so many of `step` from cover.box.min.
    _Alignas(CACHE_LINE) uint8_t rows[2 * DIM][TREE_WIDTH];
    float step[DIM];
    uint32_t lanes; // a bit for each child
    Cover cover;
    uint32_t children[TREE_WIDTH];
} TreeNode;

// Zeroed, it is empty. Free it by releasing `nodes`.
typedef struct {
    TreeNode *nodes; // the root comes first
    uint32_t node_count;
    double size; // the largest of its coordinates' magnitudes
} BoxTree;

// Builds a tree with a leaf for each box. It fails, for lack of memory, past TREE_MAX_ITEMS too.
#define box_tree_build INTERNAL(box_tree_build)
bool box_tree_build(BoxTree *tree, Memory *memory, const Box *boxes, uint32_t count);

typedef void BoxFound(PieceSearch *search, uint32_t box, const void *context);

// Calls `found` for each box, times `scale`, that `search` reaches, by the rules of pieces.h. It
// does not call search->found itself.
#define box_tree_search INTERNAL(box_tree_search)
void box_tree_search(const BoxTree *tree, Dvec scale, PieceSearch *search, BoxFound *found,
                     const void *context);

// The rest is for an owner that keeps several items in a leaf, and tests them itself.

// Makes the nodes, and orders `items` so that each leaf is a run of at most `leaf_size`. The tree
// has no boxes until it is fitted.
#define box_tree_arrange INTERNAL(box_tree_arrange)
bool box_tree_arrange(BoxTree *tree, Memory *memory, NumberedBox *items, uint32_t count,
                      uint32_t leaf_size);

// A node that is yet to be fitted.
static inline TreeNode unfitted_node(void) { return (TreeNode){.cover.marks = {0, NONE}}; }

static inline void add_child(TreeNode *node, uint32_t child) {
    node->children[count_bits(node->lanes)] = child;
    node->lanes = 2 * node->lanes + 1;
}

typedef Cover CoverLeaf(uint32_t leaf, void *context);

// Fits the nodes that are new or have one of `marks` under them. It asks once about each of their
// leaves.
#define box_tree_fit INTERNAL(box_tree_fit)
void box_tree_fit(BoxTree *tree, Marks marks, CoverLeaf *cover_leaf, void *context);

typedef struct {
    void (*search)(const BoxTree *tree, Dvec scale, PieceSearch *search, BoxFound *found,
                   const void *context);
} BoxTreeKernels;

KERNELS_DECLARE(BoxTreeKernels, INTERNAL(box_tree_kernels));

#endif
