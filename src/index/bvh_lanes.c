// Walking the hierarchy, with a node's children in the lanes.
#include "index/volley_lanes.h"

enum { STACK_SIZE = BVH_MAX_HEIGHT * BVH_WIDTH + BVH_WIDTH };

// Returns the new top of the stack.
ALWAYS_INLINE uint32_t *push_children(uint32_t *top, const BvhNode *node, unsigned bits) {
    for (int lane = 0; lane < BVH_WIDTH; lane += LANES) {
        unsigned these = bits >> lane & ALL_LANES;
        i_pack(top, i_load(&node->children[lane]), these);
        top += lanes_in(these);
    }
    return top;
}

static void search(const Bvh *bvh, Search *query) {
    Boxes box = boxes_splat(&query->box);
    uint32_t stack[STACK_SIZE], *top = stack;
    for (*top++ = bvh->root; top > stack;) {
        uint32_t child = *--top;
        if (child & BVH_ITEM) {
            query->found(query, child - BVH_ITEM);
            continue;
        }
        const BvhNode *node = &bvh->nodes.at[child];
        uint32_t *first = top;
        top = push_children(top, node,
                            keep_layers(node, children_overlapping(node, &box), query->layers));
        // The child that comes off the stack last has the most time to arrive.
        if (top > first + 1 && !(*first & BVH_ITEM))
            prefetch_rows(&bvh->nodes.at[*first]);
    }
}

ALWAYS_INLINE Shot shot_of(const Probe *probe) {
    Shot shot;
    for (uint32_t k = 0; k < DIM; k++) {
        uint32_t backward = probe->inverse[k] < 0;
        const float sides[2] = {probe->start.max[k], probe->start.min[k]};
        shot.first_from[k] = sides[backward];
        shot.last_from[k] = sides[1 - backward];
        shot.backward[k] = -probe->inverse[k];
        shot.first_side[k] = (k + DIM * backward) * BVH_WIDTH;
        shot.last_side[k] = (k + DIM * (1 - backward)) * BVH_WIDTH;
    }
    shot.reach = probe->reach;
    return shot;
}

// As probe_distance(), for a node's children. Returns the bits of those within `reach`.
ALWAYS_INLINE unsigned measure(const BvhNode *node, const Shot *shot, bool is_ray, float reach,
                               float distances[BVH_WIDTH]) {
    unsigned bits = 0;
    for (int lane = 0; lane < BVH_WIDTH; lane += LANES) {
        Floats enter, leave = f_splat(reach), square = f_zero();
        for (int k = 0; k < DIM && !is_ray; k++) {
            Floats gap = f_max(f_negate(past_first_sides(node, lane, shot, k)),
                               past_last_sides(node, lane, shot, k));
            square = f_add(square, f_square(f_max(gap, f_zero())));
        }
        if (is_ray)
            cross_children(node, lane, shot, &enter, &leave);
        else
            enter = f_scale(f_sqrt(square), PROBE_SHRINK);
        f_store(&distances[lane], enter);
        bits |= b_bits(f_at_most(enter, leave)) << lane;
    }
    return bits;
}

// A distance above a child. Distances are not negative, so their bits order as they do.
ALWAYS_INLINE uint64_t visit_of(const BvhNode *node, const float *distances, unsigned bits) {
    uint32_t distance;
    memcpy(&distance, &distances[lowest_bit(bits)], sizeof distance);
    return (uint64_t)distance << 32 | node->children[lowest_bit(bits)];
}

ALWAYS_INLINE float distance_of(uint64_t visit) {
    uint32_t bits = (uint32_t)(visit >> 32);
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    return distance;
}

// Fetching all the children that will be visited at once overlaps the waits for them.
ALWAYS_INLINE void prefetch_child(const Bvh *bvh, const Probe *probe, uint32_t child) {
    bool is_record = (child & BVH_ITEM) && probe->records;
    const char *first = is_record ? probe->records : (const void *)bvh->nodes.at;
    size_t size = is_record ? probe->record_size : child & BVH_ITEM ? 0 : sizeof(BvhNode);
    const char *at = first + (child % BVH_ITEM) * size;
    PREFETCH(at);
    PREFETCH(at + size / 4);
    PREFETCH(at + size / 2);
    PREFETCH(at + size * 3 / 4);
}

// Pushes the children in `bits`, the nearest on top. Each sinks by exchanges that need no branch.
ALWAYS_INLINE uint64_t *push_in_order(const Bvh *bvh, const Probe *probe, uint64_t *top,
                                      const BvhNode *node, const float *distances, unsigned bits) {
    for (uint64_t *first = top; bits; bits &= bits - 1) {
        uint64_t visit = visit_of(node, distances, bits);
        prefetch_child(bvh, probe, (uint32_t)visit);
        for (uint64_t *at = first; at < top; at++) {
            uint64_t there = *at;
            *at = there > visit ? there : visit;
            visit = there > visit ? visit : there;
        }
        *top++ = visit;
    }
    return top;
}

ALWAYS_INLINE void walk(const Bvh *bvh, Probe *query, bool is_ray) {
    const Shot shot = shot_of(query);
    uint64_t stack[STACK_SIZE], *top = stack;
    for (*top++ = bvh->root; top > stack;) {
        uint64_t visit = *--top;
        uint32_t child = (uint32_t)visit;
        if (distance_of(visit) > query->reach)
            continue;
        if (child & BVH_ITEM) {
            query->found(query, child - BVH_ITEM);
            continue;
        }
        const BvhNode *node = &bvh->nodes.at[child];
        float distances[BVH_WIDTH];
        unsigned bits = measure(node, &shot, is_ray, query->reach, distances);
        top =
            push_in_order(bvh, query, top, node, distances, keep_layers(node, bits, query->layers));
    }
}

static void probe(const Bvh *bvh, Probe *query) {
    if (query->is_ray)
        walk(bvh, query, true);
    else
        walk(bvh, query, false);
}

// The items of one node, which look for partners together: those that they can have are in the
// same few nodes.
typedef struct {
    Boxes around;
    const BvhNode *node;
    tac_layers collides_with;
    unsigned lanes;
} Seekers;

ALWAYS_INLINE unsigned item_lanes(const BvhNode *node) {
    unsigned bits = 0;
    for (int lane = 0; lane < BVH_WIDTH; lane += LANES)
        bits |= b_bits(i_less(i_splat(BVH_ITEM - 1), i_load(&node->children[lane]))) << lane;
    return bits & ((1u << node->count) - 1);
}

static Seekers seekers_of(const Items *items, const BvhNode *node) {
    Seekers seekers = {.node = node,
                       .lanes = item_lanes(node),
                       .collides_with = items->filtered ? 0 : TAC_ALL_LAYERS};
    Box around = empty_box();
    for (unsigned bits = seekers.lanes; bits; bits &= bits - 1) {
        uint32_t lane = (uint32_t)lowest_bit(bits);
        around = box_union(around, bvh_lane(node, lane));
        if (items->filtered)
            seekers.collides_with |=
                items->layerings.at[node->children[lane] - BVH_ITEM].collides_with;
    }
    seekers.around = boxes_splat(&around);
    return seekers;
}

// Pairs the seekers with the items of `node` in `bits`. Two nodes meet twice, once each way, and
// only the meeting whose seekers are in the earlier node counts.
ALWAYS_INLINE void pair_with(const Items *items, const Seekers *seekers, const BvhNode *node,
                             unsigned bits, PairSink *sink) {
    for (bits = node < seekers->node ? 0 : bits; bits; bits &= bits - 1) {
        int lane = lowest_bit(bits);
        Boxes box = boxes_splat_from(&node->rows[0][lane], BVH_WIDTH);
        unsigned hits = children_overlapping(seekers->node, &box) & seekers->lanes;
        for (hits &= node == seekers->node ? (1u << lane) - 1 : ~0u; hits; hits &= hits - 1)
            sink_offer(items, sink, seekers->node->children[lowest_bit(hits)] - BVH_ITEM,
                       node->children[lane] - BVH_ITEM);
    }
}

static void pairs(const Bvh *bvh, Slice nodes, PairSink *sink) {
    for (uint32_t number = nodes.first; number < nodes.end && !sink->failed; number++) {
        Seekers seekers = seekers_of(bvh->base.items, &bvh->nodes.at[number]);
        uint32_t stack[STACK_SIZE], *top = stack;
        for (*top++ = bvh->root; top > stack && seekers.lanes;) {
            const BvhNode *node = &bvh->nodes.at[*--top];
            unsigned bits = children_overlapping(node, &seekers.around), items = item_lanes(node);
            bits = keep_layers(node, bits, seekers.collides_with);
            top = push_children(top, node, bits & ~items);
            pair_with(bvh->base.items, &seekers, node, bits & items, sink);
        }
    }
}

const BvhKernels KERNELS_NAME(INTERNAL(bvh_kernels)) = {search, probe, walk_volley, pairs};
