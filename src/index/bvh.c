// Editing the hierarchy, after Guttman's R-tree (1984): a full node splits in two, and the tree
// grows at its root, so no order of insertions can make it lopsided.
#include "index/bvh.h"

// Refitting gives up when nodes are, on average, this much more exposed than when they were built.
#define MAX_STRETCH 1.6f

uint32_t bvh_new_node(Bvh *bvh) {
    uint32_t number = bvh->first_free;
    if (number == NONE)
        number = bvh->nodes.count++;
    else
        bvh->first_free = bvh->nodes.at[number].place;
    BvhNode *node = &bvh->nodes.at[number];
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
        bvh_set_lane(node, lane, empty_box(), 0);
        node->children[lane] = NONE;
    }
    node->count = 0;
    node->place = NONE;
    node->built_exposure = 0;
    return number;
}

static Box child_box(const Bvh *bvh, uint32_t child, tac_layers *layers) {
    if (!(child & BVH_ITEM))
        return bvh_node_box(&bvh->nodes.at[child], layers);
    *layers = layers_of(bvh->base.items, child - BVH_ITEM);
    return bvh->base.items->boxes.at[child - BVH_ITEM];
}

static void put_child(Bvh *bvh, uint32_t place, uint32_t child) {
    BvhNode *node = &bvh->nodes.at[place / BVH_WIDTH];
    tac_layers layers;
    Box box = child_box(bvh, child, &layers);
    bvh_set_lane(node, place % BVH_WIDTH, box, layers);
    node->children[place % BVH_WIDTH] = child;
    if (child & BVH_ITEM)
        bvh->places.at[child - BVH_ITEM] = place;
    else
        bvh->nodes.at[child].place = place;
}

void bvh_adopt(Bvh *bvh, uint32_t parent, uint32_t child) {
    put_child(bvh, parent * BVH_WIDTH + bvh->nodes.at[parent].count++, child);
}

static void refit_ancestors(Bvh *bvh, uint32_t node) {
    for (uint32_t place; (place = bvh->nodes.at[node].place) != NONE; node = place / BVH_WIDTH)
        put_child(bvh, place, node);
}

// Empties a full node, and deals its children and one more between it and a new node.
static uint32_t split_node(Bvh *bvh, uint32_t number, uint32_t extra) {
    BvhNode *node = &bvh->nodes.at[number];
    NumberedBox entries[BVH_WIDTH + 1];
    tac_layers layers;
    Box all = box_union(bvh_node_box(node, &layers), child_box(bvh, extra, &layers));
    int axis = longest_axis(&all);
    for (uint32_t i = 0; i <= BVH_WIDTH; i++) {
        uint32_t child = i < BVH_WIDTH ? node->children[i] : extra, at = i;
        NumberedBox entry = {child_box(bvh, child, &layers), child};
        for (; at > 0 && box_centre2(&entries[at - 1].box, axis) > box_centre2(&entry.box, axis);
             at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
    for (node->count = BVH_WIDTH; node->count > 0;)
        bvh_set_lane(node, --node->count, empty_box(), 0);
    uint32_t sibling = bvh_new_node(bvh);
    bvh->nodes.at[sibling].built_exposure = node->built_exposure;
    for (uint32_t i = 0; i <= BVH_WIDTH; i++)
        bvh_adopt(bvh, i <= BVH_WIDTH / 2 ? number : sibling, entries[i].number);
    return sibling;
}

static void add_child(Bvh *bvh, uint32_t node, uint32_t child) {
    while (bvh->nodes.at[node].count == BVH_WIDTH) {
        child = split_node(bvh, node, child);
        if (node == bvh->root) {
            bvh->root = bvh_new_node(bvh);
            bvh->height++;
            bvh_adopt(bvh, bvh->root, node);
        }
        put_child(bvh, bvh->nodes.at[node].place, node);
        node = bvh->nodes.at[node].place / BVH_WIDTH;
    }
    bvh_adopt(bvh, node, child);
    refit_ancestors(bvh, node);
}

// The child node that `box` would swell least, or NONE if the box is better off in `node` itself.
static uint32_t best_child(const BvhNode *node, Box box) {
    uint32_t best = NONE;
    float least = INFINITY, exposure_of_best = 0;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        Box before = bvh_lane(node, lane), after = box_union(before, box);
        // Among children that hold the box already, the small share of exposure picks the tightest.
        float cost = box_exposure(&after) - 0.99f * box_exposure(&before);
        if (!(node->children[lane] & BVH_ITEM) && cost < least) {
            best = node->children[lane];
            least = cost;
            exposure_of_best = box_exposure(&before);
        }
    }
    return least > exposure_of_best ? NONE : best;
}

static bool insert(Structure *self, uint32_t slot) {
    Bvh *bvh = (Bvh *)self;
    const Items *items = self->items;
    if (bvh->edits_left == 0 || bvh->height == BVH_MAX_HEIGHT ||
        !ARRAY_ROOM(items->memory, bvh->nodes, bvh->height + 1) ||
        !ARRAY_RESERVE(items->memory, bvh->places, items->boxes.count))
        return false;
    bvh->places.count = items->boxes.count;
    bvh->edits_left--;
    uint32_t node = bvh->root;
    for (uint32_t next; (next = best_child(&bvh->nodes.at[node], items->boxes.at[slot])) != NONE;)
        node = next;
    add_child(bvh, node, slot | BVH_ITEM);
    return true;
}

static void remove_place(Bvh *bvh, uint32_t place) {
    uint32_t number = place / BVH_WIDTH;
    BvhNode *node = &bvh->nodes.at[number];
    uint32_t last = --node->count;
    if (place % BVH_WIDTH != last)
        put_child(bvh, place, node->children[last]);
    bvh_set_lane(node, last, empty_box(), 0);
    if (node->count > 0 || number == bvh->root) {
        refit_ancestors(bvh, number);
        return;
    }
    remove_place(bvh, node->place);
    node->place = bvh->first_free;
    bvh->first_free = number;
}

static void remove_slot(Structure *self, uint32_t slot) {
    remove_place((Bvh *)self, ((Bvh *)self)->places.at[slot]);
}

// An item that stays near where it was keeps its node, and stretches it if it must.
static bool move(Structure *self, uint32_t slot) {
    Bvh *bvh = (Bvh *)self;
    uint32_t place = bvh->places.at[slot];
    const BvhNode *node = &bvh->nodes.at[place / BVH_WIDTH];
    tac_layers layers;
    Box after = box_union(bvh_node_box(node, &layers), self->items->boxes.at[slot]);
    if (box_exposure(&after) <= MAX_STRETCH * node->built_exposure) {
        put_child(bvh, place, slot | BVH_ITEM);
        refit_ancestors(bvh, place / BVH_WIDTH);
        return true;
    }
    remove_place(bvh, place);
    return insert(self, slot);
}

// Returns the sum of how stretched the nodes are.
static float refit_node(Bvh *bvh, uint32_t number) {
    BvhNode *node = &bvh->nodes.at[number];
    float stretch = 0;
    Box all = empty_box();
    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t child = node->children[lane];
        stretch += child & BVH_ITEM ? 0 : refit_node(bvh, child);
        tac_layers layers;
        Box box = child_box(bvh, child, &layers);
        bvh_set_lane(node, lane, box, layers);
        all = box_union(all, box);
    }
    if (!(node->built_exposure > 0)) // it was made by an edit, or has no size
        node->built_exposure = max_float(box_exposure(&all), 1e-30f);
    return stretch + box_exposure(&all) / node->built_exposure;
}

static bool refit(Structure *self, const uint32_t *slots, uint32_t count) {
    Bvh *bvh = (Bvh *)self;
    (void)slots;
    return count == 0 || refit_node(bvh, bvh->root) <= MAX_STRETCH * (float)bvh->nodes.count;
}

static void release(Structure *self) {
    Bvh *bvh = (Bvh *)self;
    ARRAY_FREE(self->items->memory, bvh->nodes);
    ARRAY_FREE(self->items->memory, bvh->places);
    ARRAY_FREE(self->items->memory, bvh->scratch);
}

static void visit_nodes(const Bvh *bvh, uint32_t number, int depth, const Box *region,
                        CellVisitor *visit, void *context) {
    const BvhNode *node = &bvh->nodes.at[number];
    uint32_t items = 0;
    for (uint32_t lane = 0; lane < node->count; lane++)
        items += (node->children[lane] & BVH_ITEM) != 0;
    tac_layers layers;
    Box box = bvh_node_box(node, &layers);
    if (node->count == 0 || !boxes_overlap(&box, region))
        return;
    visit(context, box, depth, items);
    for (uint32_t lane = 0; lane < node->count; lane++)
        if (!(node->children[lane] & BVH_ITEM))
            visit_nodes(bvh, node->children[lane], depth + 1, region, visit, context);
}

static void cells(const Structure *self, const Box *region, CellVisitor *visit, void *context) {
    visit_nodes((const Bvh *)self, ((const Bvh *)self)->root, 0, region, visit, context);
}

static const BvhKernels *kernels(const Structure *self) {
    return KERNELS_FOR(INTERNAL(bvh_kernels), self->items->simd);
}

static void search(const Structure *self, Search *query) {
    kernels(self)->search((const Bvh *)self, query);
}

static void probe(const Structure *self, Probe *query) {
    kernels(self)->probe((const Bvh *)self, query);
}

static bool volley(const Structure *self, const Volley *rays, Leads *leads) {
    return kernels(self)->volley((const Bvh *)self, rays, leads);
}

static void pairs(const Structure *self, int task, uint32_t tasks, PairSink *sink) {
    const Bvh *bvh = (const Bvh *)self;
    kernels(self)->pairs(bvh, slice_of(bvh->nodes.count, task, tasks), sink);
}

const StructureKind bvh_kind = {.size = sizeof(Bvh),
                                .release = release,
                                .build = bvh_build,
                                .refit = refit,
                                .insert = insert,
                                .move = move,
                                .remove = remove_slot,
                                .search = search,
                                .probe = probe,
                                .volley = volley,
                                .cells = cells,
                                .pairs = pairs};
