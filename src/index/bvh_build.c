// Building from the top down, by the surface area heuristic over bins (Wald, 2007). A node's items
// are split, the largest part first, until there are eight parts.
#include "index/bvh.h"

enum {
    BINS = 16,
    // Below this depth parts are simply halved, so that no input can make the tree too tall.
    MAX_CHOSEN_DEPTH = BVH_MAX_HEIGHT / 2
};

typedef struct {
    NumberedBox *entries;
    uint32_t count;
} Part;

typedef struct {
    int axis;
    float low, scale;
} Binning;

static inline uint32_t bin_of(const Binning *binning, const Box *box) {
    float bin = (box_centre2(box, binning->axis) - binning->low) * binning->scale;
    return (uint32_t)(int)min_float(bin, BINS - 1);
}

// A leaf costs the same however full it is.
static float cost_of(const Box *box, uint32_t count) {
    uint32_t leaves = (count + BVH_WIDTH - 1) / BVH_WIDTH;
    return box_exposure(box) * (float)leaves;
}

// The first bin of the cheapest upper part.
static uint32_t choose_bin(Part part, const Binning *binning) {
    Box boxes[BINS], grown = empty_box();
    uint32_t counts[BINS] = {0}, total = 0, best = BINS / 2;
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = empty_box();
    for (uint32_t i = 0; i < part.count; i++) {
        uint32_t bin = bin_of(binning, &part.entries[i].box);
        boxes[bin] = box_union(boxes[bin], part.entries[i].box);
        counts[bin]++;
    }
    float costs[BINS], least = INFINITY;
    for (uint32_t bin = 0; bin < BINS; bin++) {
        grown = box_union(grown, boxes[bin]);
        total += counts[bin];
        costs[bin] = cost_of(&grown, total);
    }
    grown = empty_box();
    total = 0;
    for (uint32_t bin = BINS - 1; bin > 0; bin--) {
        grown = box_union(grown, boxes[bin]);
        total += counts[bin];
        float cost = costs[bin - 1] + cost_of(&grown, total);
        best = cost < least ? bin : best;
        least = min_float(cost, least);
    }
    return best;
}

// An item that is larger than the spread of the rest would swell every node that it went down.
static uint32_t put_large_first(Part part, float spread) {
    uint32_t large = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        const Box *box = &part.entries[i].box;
        large = partition_step(part.entries, i, large, box_size(box, longest_axis(box)) > spread);
    }
    return large;
}

// Reorders a part, and returns the size of the first of the two that it should become.
static uint32_t split(Part part) {
    Box centres = empty_box();
    float largest = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        for (int k = 0; k < DIM; k++) {
            centres.min[k] = min_float(centres.min[k], box_centre2(&part.entries[i].box, k));
            centres.max[k] = max_float(centres.max[k], box_centre2(&part.entries[i].box, k));
            largest = max_float(largest, box_size(&part.entries[i].box, k));
        }
    }
    int axis = longest_axis(&centres);
    float spread = box_size(&centres, axis) / 2;
    uint32_t first = largest > spread ? put_large_first(part, spread) : 0;
    if (first > 0 && first <= part.count / 2)
        return first;
    if (!(spread > 1e-30f))
        return part.count / 2;
    Binning binning = {axis, centres.min[axis], BINS / (2 * spread)};
    uint32_t upper = choose_bin(part, &binning);
    first = 0;
    for (uint32_t i = 0; i < part.count; i++)
        first =
            partition_step(part.entries, i, first, bin_of(&binning, &part.entries[i].box) < upper);
    return first > 0 && first < part.count ? first : part.count / 2;
}

static uint32_t split_into_parts(Part whole, uint32_t depth, Part parts[BVH_WIDTH]) {
    uint32_t count = 1;
    parts[0] = whole;
    for (; count < BVH_WIDTH; count++) {
        Part *largest = &parts[0];
        for (uint32_t i = 1; i < count; i++)
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        if (largest->count <= BVH_WIDTH)
            break;
        uint32_t first = depth < MAX_CHOSEN_DEPTH ? split(*largest) : largest->count / 2;
        parts[count] = (Part){largest->entries + first, largest->count - first};
        largest->count = first;
    }
    return count;
}

// Returns NONE if there is no memory.
static uint32_t build_node(Bvh *bvh, Part whole, uint32_t depth) {
    if (!ARRAY_ROOM(bvh->base.items->memory, bvh->nodes, 1))
        return NONE;
    uint32_t node = bvh_new_node(bvh);
    bvh->height = max_u32(bvh->height, depth + 1);
    Part parts[BVH_WIDTH];
    uint32_t count = split_into_parts(whole, depth, parts), spare = BVH_WIDTH - count;
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].count <= spare + 1) { // its items fit here, and need no node of their own
            for (uint32_t k = 0; k < parts[i].count; k++)
                bvh_adopt(bvh, node, parts[i].entries[k].number);
            spare -= parts[i].count - 1;
            continue;
        }
        uint32_t child = build_node(bvh, parts[i], depth + 1);
        if (child == NONE)
            return NONE;
        bvh_adopt(bvh, node, child);
    }
    tac_layers layers;
    Box box = bvh_node_box(&bvh->nodes.at[node], &layers);
    bvh->nodes.at[node].built_exposure = box_exposure(&box);
    return node;
}

bool bvh_build(Structure *self, const uint32_t *slots, uint32_t count) {
    Bvh *bvh = (Bvh *)self;
    const Items *items = self->items;
    bool is_landslide = self->holds_resting && count >= LANDSLIDE && bvh->nodes.count < count / 64;
    bvh->nodes.count = bvh->places.count = bvh->height = 0;
    bvh->first_free = NONE;
    bvh->edits_left = count + 64;
    if (!ARRAY_RESERVE(items->memory, bvh->places, items->boxes.count) ||
        !ARRAY_RESERVE(items->memory, bvh->scratch, count) ||
        !ARRAY_RESERVE(items->memory, bvh->nodes, count / 6 + 1))
        return false;
    bvh->places.count = items->boxes.count;
    for (uint32_t i = 0; i < count; i++)
        bvh->scratch.at[i] = (NumberedBox){items->boxes.at[slots[i]], slots[i] | BVH_ITEM};
    uint32_t old_capacity = bvh->nodes.capacity;
    bvh->root = build_node(bvh, (Part){bvh->scratch.at, count}, 0);
    if (is_landslide)
        ARRAY_FREE(items->memory, bvh->scratch);
    ARRAY_OUTGROW(items->memory, bvh->nodes, old_capacity);
    return bvh->root != NONE;
}
