// The shape of a tree. Its items are split in two until they fit leaves, and those forks are then
// gathered into wide nodes, in the way that makes a ray least likely to meet one (Ylitie, Karras
// and Laine, as in box_tree.h).
#include "geometry/box_tree.h"
#include "geometry/box_tree_split.h"

#include <float.h>

// Runs are halved from this many forks down, which bounds both the height and the time.
enum { HALVING_DEPTH = 56, MOST_HALVINGS = 28, FORKS_PER_NODE = 3 };
_Static_assert((HALVING_DEPTH + MOST_HALVINGS) / FORKS_PER_NODE + 1 < TREE_MAX_HEIGHT,
               "a walk has room for the highest tree");

typedef struct {
    uint32_t sides[2]; // each a fork or a leaf
    // If it gets i + 1 of a node's children, how many go to its left. With 0 it is one of them.
    uint8_t lefts[TREE_WIDTH];
    uint32_t height;
} Fork;

// A fork or a leaf.
typedef struct {
    uint32_t number;
    Box box;
    float costs[TREE_WIDTH]; // of all its nodes, if it gets i + 1 children
} Branch;

typedef struct {
    Memory *memory;
    NumberedBox *items;
    uint32_t leaf_size;
    float rent; // what a node costs besides its exposure, so that small ones do not fill the memory
    ARRAY(Fork) forks;
    ARRAY(TreeNode) nodes;
} Builder;

static Box box_around(const NumberedBox *items, uint32_t count) {
    Box box = empty_box();
    for (uint32_t i = 0; i < count; i++)
        box = box_union(box, items[i].box);
    return box;
}

// Returns the least cost of sharing `children` between two sides, and in `left` the first's share.
static float best_share(const Branch sides[2], int children, uint8_t *left) {
    float least = INFINITY;
    for (int share = 1; share < children; share++) {
        float cost = sides[0].costs[share - 1] + sides[1].costs[children - share - 1];
        *left = cost < least ? (uint8_t)share : *left;
        least = min_float(cost, least);
    }
    return least;
}

static uint32_t height_of(const Builder *builder, uint32_t branch) {
    return branch & TREE_LEAF ? 0 : builder->forks.at[branch].height;
}

static Branch join_branches(Builder *builder, const Branch sides[2]) {
    Branch joint = {builder->forks.count, box_union(sides[0].box, sides[1].box)};
    Fork fork = {{sides[0].number, sides[1].number}};
    fork.height = 1 + max_u32(height_of(builder, fork.sides[0]), height_of(builder, fork.sides[1]));
    float inside = best_share(sides, TREE_WIDTH, &fork.lefts[TREE_WIDTH - 1]);
    float whole = inside + box_exposure(&joint.box) + builder->rent;
    for (int i = 0; i < TREE_WIDTH - 1; i++) {
        float shared = best_share(sides, i + 1, &fork.lefts[i]);
        fork.lefts[i] = whole < shared ? 0 : fork.lefts[i];
        joint.costs[i] = min_float(whole, shared);
    }
    ARRAY_PUSH(builder->forks, fork);
    return joint;
}

static bool grow_branch(Builder *builder, uint32_t first, uint32_t count, int depth,
                        Branch *grown) {
    if (count <= builder->leaf_size) {
        *grown = (Branch){leaf_of(first, count), box_around(builder->items + first, count)};
        return true;
    }
    uint32_t left = depth < HALVING_DEPTH
                        ? split_items(builder->items + first, count, builder->leaf_size)
                        : count / 2;
    Branch sides[2];
    if (!grow_branch(builder, first, left, depth + 1, &sides[0]) ||
        !grow_branch(builder, first + left, count - left, depth + 1, &sides[1]) ||
        !ARRAY_ROOM(builder->memory, builder->forks, 1))
        return false;
    *grown = join_branches(builder, sides);
    return true;
}

// Gives a node up to `room` children that together hold a branch. They are still forks or leaves.
static void gather(const Builder *builder, uint32_t branch, int room, bool evenly, TreeNode *node) {
    int left = 0;
    if (!(branch & TREE_LEAF))
        left = evenly ? room / 2 : builder->forks.at[branch].lefts[room - 1];
    if (left == 0) {
        add_child(node, branch);
        return;
    }
    gather(builder, builder->forks.at[branch].sides[0], left, evenly, node);
    gather(builder, builder->forks.at[branch].sides[1], room - left, evenly, node);
}

static bool add_node(Builder *builder, uint32_t branch, uint32_t depth) {
    if (!ARRAY_ROOM(builder->memory, builder->nodes, 1))
        return false;
    uint32_t number = builder->nodes.count++;
    TreeNode node = unfitted_node();
    bool too_high = depth + height_of(builder, branch) / FORKS_PER_NODE + 3 > TREE_MAX_HEIGHT;
    gather(builder, branch, TREE_WIDTH, too_high, &node);
    for (int i = 0; node.lanes >> i; i++) {
        uint32_t child = node.children[i];
        if (child & TREE_LEAF)
            continue;
        node.children[i] = builder->nodes.count;
        if (!add_node(builder, child, depth + 1))
            return false;
    }
    builder->nodes.at[number] = node;
    return true;
}

bool box_tree_arrange(BoxTree *tree, Memory *memory, NumberedBox *items, uint32_t count,
                      uint32_t leaf_size) {
    Box all = box_around(items, count);
    float leaves = (float)count / (float)leaf_size;
    Builder builder = {memory, items, leaf_size,
                       max_float(2 * box_exposure(&all) / leaves, FLT_MIN)};
    Branch root;
    *tree = (BoxTree){0};
    if (grow_branch(&builder, 0, count, 0, &root) && add_node(&builder, root.number, 0))
        tree->nodes = tac_allocate(memory, builder.nodes.count * sizeof(TreeNode));
    if (tree->nodes) {
        tree->node_count = builder.nodes.count;
        memcpy(tree->nodes, builder.nodes.at, tree->node_count * sizeof(TreeNode));
    }
    ARRAY_FREE(memory, builder.forks);
    ARRAY_FREE(memory, builder.nodes);
    return tree->nodes != NULL;
}
