// Building the loose tree from the top down, by partitioning its entries in place.
#include "index/tree.h"

// No node is smaller than this, which bounds the depth.
#define LEAST_HALF 0x1p-70

typedef struct {
    Box lowest, highest; // points, at the least and the greatest centre on each axis
    double largest;      // side
} Spread;

static Spread spread_of(Run run) {
    Box centres = empty_box();
    Spread spread = {.largest = 0};
    for (uint32_t i = 0; i < run.count; i++) {
        for (int k = 0; k < DIM; k++) {
            centres.min[k] = min_float(centres.min[k], box_centre2(&run.at[i].box, k));
            centres.max[k] = max_float(centres.max[k], box_centre2(&run.at[i].box, k));
        }
        double side = longest_side(&run.at[i].box);
        spread.largest = side > spread.largest ? side : spread.largest;
    }
    for (int k = 0; k < DIM; k++) {
        spread.lowest.min[k] = spread.lowest.max[k] = centres.min[k] / 2;
        spread.highest.min[k] = spread.highest.max[k] = centres.max[k] / 2;
    }
    return spread;
}

// These two return where the rest begin.
static uint32_t put_large_first(NumberedBox *entries, uint32_t first, uint32_t end, double limit) {
    for (uint32_t i = first; i < end; i++)
        first = partition_step(entries, i, first, longest_side(&entries[i].box) > limit);
    return first;
}

static uint32_t put_lower_first(NumberedBox *entries, uint32_t first, uint32_t end, int axis,
                                double middle) {
    for (uint32_t i = first; i < end; i++)
        first = partition_step(entries, i, first, centre_of(&entries[i].box, axis) < middle);
    return first;
}

static void give_run(Tree *tree, uint32_t node, uint32_t first, uint32_t end) {
    Cell *cell = &tree->nodes.cells.at[node];
    cell->first = first;
    cell->count = cell->capacity = end - first;
}

// Leaves a node the boxes that are too large for its children, and deals them the rest.
static bool deal_to_children(Tree *tree, uint32_t node, double largest) {
    NumberedBox *entries = tree->nodes.entries.at;
    Cube cube = tree->cubes.at[node];
    uint32_t first = tree->nodes.cells.at[node].first, starts[MAX_CHILD_CELLS + 1];
    uint32_t end = starts[MAX_CHILD_CELLS] = first + tree->nodes.cells.at[node].count;
    starts[0] = largest > cube.half ? put_large_first(entries, first, end, cube.half) : first;
    if (starts[0] == end)
        return true;
    for (int axis = DIM - 1; axis >= 0; axis--)
        for (int octant = 0, step = 1 << axis; octant < MAX_CHILD_CELLS; octant += 2 * step)
            starts[octant + step] = put_lower_first(
                entries, starts[octant], starts[octant + 2 * step], axis, cube.centre[axis]);
    give_run(tree, node, first, starts[0]);
    for (unsigned octant = 0; octant < MAX_CHILD_CELLS; octant++) {
        if (starts[octant] == starts[octant + 1])
            continue;
        uint32_t child = tree_add_node(tree, node, child_cube(cube, octant));
        if (child == NONE)
            return false;
        give_run(tree, child, starts[octant], starts[octant + 1]);
    }
    return true;
}

// Hands a node's whole run down for as long as it would all go to one child. That spares a pass at
// each of the many levels between a cluster and something far from it.
static uint32_t skip_empty_levels(Tree *tree, uint32_t node, const Spread *spread) {
    uint32_t first = tree->nodes.cells.at[node].first;
    uint32_t end = first + tree->nodes.cells.at[node].count;
    while (node != NONE) {
        Cube cube = tree->cubes.at[node];
        unsigned octant = octant_of(&cube, &spread->lowest);
        if (octant != octant_of(&cube, &spread->highest) || spread->largest > cube.half ||
            cube.half <= LEAST_HALF) {
            give_run(tree, node, first, end);
            break;
        }
        give_run(tree, node, first, first);
        node = tree_add_node(tree, node, child_cube(cube, octant));
    }
    return node;
}

// No box in the node has a side longer than `largest`.
static bool split(Tree *tree, uint32_t node, double largest) {
    uint32_t count = tree->nodes.cells.at[node].count, first_child = tree->nodes.cells.count;
    if (count <= MOST_IN_LEAF || tree->cubes.at[node].half <= LEAST_HALF)
        return true;
    if (!deal_to_children(tree, node, largest))
        return false;
    for (uint32_t child = first_child, end = tree->nodes.cells.count; child < end; child++) {
        bool lopsided = tree->nodes.cells.at[child].count > count - count / 8;
        if (!(lopsided ? tree_split(tree, child) : split(tree, child, largest)))
            return false;
    }
    return true;
}

static bool split_measured(Tree *tree, uint32_t node, const Spread *spread) {
    if (boxes_equal(&spread->lowest, &spread->highest)) // on one point, which no split would part
        return true;
    node = skip_empty_levels(tree, node, spread);
    return node != NONE && split(tree, node, spread->largest);
}

bool tree_split(Tree *tree, uint32_t leaf) {
    Spread spread = spread_of(run_of(&tree->nodes, &tree->nodes.cells.at[leaf]));
    return split_measured(tree, leaf, &spread);
}

// The root's centre is on a lattice of its own scale, so nodes stay put from frame to frame.
static Cube cube_around(const Spread *spread) {
    double extent = spread->largest / 2;
    for (int k = 0; k < DIM; k++)
        extent = fmax(extent, centre_of(&spread->highest, k) - centre_of(&spread->lowest, k));
    int exponent;
    frexp(fmax(extent, LEAST_HALF), &exponent);
    Cube cube = {.half = ldexp(1, exponent)};
    for (int k = 0; k < DIM; k++)
        cube.centre[k] = (floor(centre_of(&spread->lowest, k) / cube.half) + 1) * cube.half;
    return cube;
}

bool tree_build(Structure *self, const uint32_t *slots, uint32_t count) {
    Tree *tree = (Tree *)self;
    tree->cubes.count = 0;
    if (!cell_tree_reset(&tree->nodes, count))
        return false;
    if (count == 0)
        return true;
    for (uint32_t i = 0; i < count; i++)
        tree->nodes.entries.at[i] = (NumberedBox){self->items->boxes.at[slots[i]], slots[i]};
    Spread spread = spread_of((Run){tree->nodes.entries.at, count});
    uint32_t root = tree_add_node(tree, NONE, cube_around(&spread));
    if (root == NONE)
        return false;
    give_run(tree, root, 0, count);
    if (count > MOST_IN_LEAF && !split_measured(tree, root, &spread))
        return false;
    cell_tree_end_build(&tree->nodes);
    return tree_match_room(tree);
}
