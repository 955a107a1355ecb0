// Editing the loose tree, and finding its pairs.
#include "index/tree.h"

uint32_t tree_add_node(Tree *tree, uint32_t parent, Cube cube) {
    uint32_t node = cell_tree_add(&tree->nodes, parent);
    if (node == NONE || !tree_match_room(tree))
        return NONE;
    ARRAY_PUSH(tree->cubes, cube);
    return node;
}

static bool cube_holds(const Cube *cube, const Box *box) {
    bool holds = longest_side(box) <= 2 * cube->half;
    for (int k = 0; k < DIM; k++)
        holds &= fabs(centre_of(box, k) - cube->centre[k]) <= cube->half;
    return holds;
}

// Each new root is twice as large, on the side of the box, and has the old one as a child.
static bool grow_to_hold(Tree *tree, const Box *box) {
    for (Cube cube = tree->cubes.at[tree->nodes.root]; !cube_holds(&cube, box);) {
        for (int k = 0; k < DIM; k++)
            cube.centre[k] += centre_of(box, k) < cube.centre[k] ? -cube.half : cube.half;
        cube.half *= 2;
        if (tree_add_node(tree, NONE, cube) == NONE)
            return false;
    }
    return true;
}

static bool goes_deeper(const Tree *tree, uint32_t node, const Box *box) {
    return tree->nodes.cells.at[node].first_child != NONE &&
           longest_side(box) <= tree->cubes.at[node].half;
}

static bool same_centre(const Cube *a, const Cube *b) {
    bool same = true;
    for (int k = 0; k < DIM; k++)
        same &= a->centre[k] == b->centre[k];
    return same;
}

// Makes the child if it is missing. Returns NONE if it cannot, as when centres have been rounded so
// that none of a full set of children is the one.
static uint32_t child_for(Tree *tree, uint32_t node, const Box *box) {
    const Cell *cells = tree->nodes.cells.at;
    Cube cube = child_cube(tree->cubes.at[node], octant_of(&tree->cubes.at[node], box));
    int children = 0;
    for (uint32_t child = cells[node].first_child; child != NONE; children++) {
        if (same_centre(&tree->cubes.at[child], &cube))
            return child;
        child = cells[child].next_sibling;
    }
    return children < MAX_CHILD_CELLS ? tree_add_node(tree, node, cube) : NONE;
}

// A leaf that could not be split is tried again only when its excess has doubled.
static bool split_if_crowded(Tree *tree, uint32_t node) {
    const Cell *cell = &tree->nodes.cells.at[node];
    uint32_t excess = cell->count - MOST_IN_LEAF;
    if (cell->first_child != NONE || cell->count <= MOST_IN_LEAF || (excess & (excess - 1)) != 0)
        return true;
    if (!tree_split(tree, node))
        return false;
    cell_tree_summarise(&tree->nodes, node);
    // That may have read layers whose change is yet to be told, which will then stop at this node.
    Cell *cells = tree->nodes.cells.at;
    for (uint32_t above = cells[node].parent; above != NONE; above = cells[above].parent)
        cells[above].layers |= cells[node].layers;
    return true;
}

static bool place(Tree *tree, uint32_t slot) {
    const Box *box = &tree->nodes.base.items->boxes.at[slot];
    uint32_t node = grow_to_hold(tree, box) ? tree->nodes.root : NONE;
    while (node != NONE && goes_deeper(tree, node, box))
        node = child_for(tree, node, box);
    return node != NONE && cell_tree_insert(&tree->nodes, node, slot) &&
           split_if_crowded(tree, node);
}

static bool begin_edit(Tree *tree) {
    return cell_tree_begin_edit(&tree->nodes) && tree_match_room(tree);
}

static bool insert(Structure *self, uint32_t slot) {
    return begin_edit((Tree *)self) && place((Tree *)self, slot);
}

static bool move(Structure *self, uint32_t slot) {
    Tree *tree = (Tree *)self;
    if (!begin_edit(tree))
        return false;
    const Box *box = &self->items->boxes.at[slot];
    uint32_t node = tree->nodes.places.at[slot].cell;
    if (cube_holds(&tree->cubes.at[node], box) && !goes_deeper(tree, node, box)) {
        cell_tree_update(&tree->nodes, slot);
        return true;
    }
    cell_tree_remove(self, slot);
    return place(tree, slot);
}

// Meets `first`, the siblings after it, and all that is under those.
static void meet_siblings(const CellTree *nodes, uint32_t first, Meeting *meeting) {
    for (uint32_t node = first; node != NONE; node = nodes->cells.at[node].next_sibling) {
        const Cell *cell = &nodes->cells.at[node];
        if (!meeting_wants(meeting, &cell->bounds, cell->layers))
            continue;
        if (cell->count > 0)
            meeting_add(meeting, run_of(nodes, cell));
        meet_siblings(nodes, cell->first_child, meeting);
    }
}

// So that two nodes meet once, a node looks only at its ancestors, and at the later branches of the
// way up to the root.
static void pairs(const Structure *self, int task, uint32_t tasks, PairSink *sink) {
    const CellTree *nodes = (const CellTree *)self;
    Slice share = slice_of(nodes->cells.count, task, tasks);
    for (uint32_t node = share.first; node < share.end && !sink->failed; node++) {
        const Cell *cell = &nodes->cells.at[node];
        if (cell->count == 0)
            continue;
        Meeting meeting;
        meeting_begin(&meeting, self->items, run_of(nodes, cell), sink);
        while (cell->parent != NONE) {
            meet_siblings(nodes, cell->next_sibling, &meeting);
            cell = &nodes->cells.at[cell->parent];
            if (cell->count > 0)
                meeting_add(&meeting, run_of(nodes, cell));
        }
        meeting_end(&meeting);
    }
}

static void visit_siblings(const Tree *tree, uint32_t first, int depth, const Box *region,
                           CellVisitor *visit, void *context) {
    for (uint32_t node = first; node != NONE; node = tree->nodes.cells.at[node].next_sibling) {
        const Cube *cube = &tree->cubes.at[node];
        Box box;
        for (int k = 0; k < DIM; k++) {
            box.min[k] = (float)(cube->centre[k] - cube->half);
            box.max[k] = (float)(cube->centre[k] + cube->half);
        }
        if (!boxes_overlap(&box, region))
            continue;
        visit(context, box, depth, tree->nodes.cells.at[node].count);
        visit_siblings(tree, tree->nodes.cells.at[node].first_child, depth + 1, region, visit,
                       context);
    }
}

static void cells(const Structure *self, const Box *region, CellVisitor *visit, void *context) {
    visit_siblings((const Tree *)self, ((const CellTree *)self)->root, 0, region, visit, context);
}

static void release(Structure *self) {
    cell_tree_release(self);
    ARRAY_FREE(self->items->memory, ((Tree *)self)->cubes);
}

const StructureKind tree_kind = {.size = sizeof(Tree),
                                 .release = release,
                                 .build = tree_build,
                                 .insert = insert,
                                 .move = move,
                                 .remove = cell_tree_remove,
                                 .search = cell_tree_search,
                                 .probe = cell_tree_probe,
                                 .cells = cells,
                                 .pairs = pairs};
