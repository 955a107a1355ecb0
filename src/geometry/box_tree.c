// Fitting a tree's boxes, and the tree over a plain list of boxes.
#include "geometry/box_tree.h"

enum { GRID_STEPS = 255 };

// Each side goes outward to the grid. What rounding leaves over, a walk allows for.
static void quantise(TreeNode *node, const Cover *children, int count) {
    for (int k = 0; k < DIM; k++) {
        double low = (double)node->cover.box.min[k], size = (double)node->cover.box.max[k] - low;
        double per_length = size > 0 ? GRID_STEPS / size : 0;
        node->step[k] = (float)(size / GRID_STEPS);
        for (int i = 0; i < count; i++) {
            double below = (double)children[i].box.min[k] - low;
            double above = (double)node->cover.box.max[k] - (double)children[i].box.max[k];
            node->rows[k][i] = (uint8_t)(below * per_length);
            node->rows[DIM + k][i] = (uint8_t)(GRID_STEPS - (int)(above * per_length));
        }
    }
}

typedef struct {
    TreeNode *nodes;
    Marks marks;
    CoverLeaf *cover_leaf;
    void *context;
} Fitting;

static Cover fit_node(const Fitting *fitting, TreeNode *node) {
    if (node->cover.marks.most < fitting->marks.least ||
        node->cover.marks.least > fitting->marks.most)
        return node->cover;
    Cover children[TREE_WIDTH], all = {empty_box(), {NONE, 0}};
    int count = 0;
    for (; node->lanes >> count; count++) {
        uint32_t child = node->children[count];
        Cover cover = child & TREE_LEAF ? fitting->cover_leaf(child, fitting->context)
                                        : fit_node(fitting, &fitting->nodes[child]);
        all = (Cover){box_union(all.box, cover.box),
                      {min_u32(all.marks.least, cover.marks.least),
                       max_u32(all.marks.most, cover.marks.most)}};
        children[count] = cover;
    }
    node->cover = all;
    quantise(node, children, count);
    return all;
}

void box_tree_fit(BoxTree *tree, Marks marks, CoverLeaf *cover_leaf, void *context) {
    Fitting fitting = {tree->nodes, marks, cover_leaf, context};
    Aabb bounds = aabb_of(fit_node(&fitting, tree->nodes).box);
    tree->size = greater(magnitude(widen(bounds.min)), magnitude(widen(bounds.max)));
}

static Cover cover_item(uint32_t leaf, void *items) {
    return (Cover){((const NumberedBox *)items)[leaf_first(leaf)].box};
}

// A leaf of one can hold its box's own number, so that the order need not be kept.
static void number_leaves(BoxTree *tree, const NumberedBox *items) {
    for (TreeNode *node = tree->nodes; node < tree->nodes + tree->node_count; node++)
        for (int i = 0; i < TREE_WIDTH; i++)
            if (node->children[i] & TREE_LEAF)
                node->children[i] = leaf_of(items[leaf_first(node->children[i])].number, 1);
}

bool box_tree_build(BoxTree *tree, Memory *memory, const Box *boxes, uint32_t count) {
    *tree = (BoxTree){0};
    if (count == 0 || count > TREE_MAX_ITEMS)
        return count == 0;
    ARRAY(NumberedBox) items = {0};
    if (!ARRAY_RESERVE(memory, items, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        items.at[i] = (NumberedBox){boxes[i], i};
    bool built = box_tree_arrange(tree, memory, items.at, count, 1);
    if (built) {
        box_tree_fit(tree, (Marks){0, NONE}, cover_item, items.at);
        number_leaves(tree, items.at);
    }
    ARRAY_FREE(memory, items);
    return built;
}

void box_tree_search(const BoxTree *tree, Dvec scale, PieceSearch *search, BoxFound *found,
                     const void *context) {
    if (tree->node_count > 0)
        KERNELS_FOR(INTERNAL(box_tree_kernels), best_simd())
            ->search(tree, scale, search, found, context);
}
