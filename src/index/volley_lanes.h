// The walk of volley.h.
#ifndef TACTUS_INDEX_VOLLEY_LANES_H
#define TACTUS_INDEX_VOLLEY_LANES_H

#include "index/bvh_node_lanes.h"

// Nodes are opened this many at a time, and what they hold is then sorted.
enum { OPENED_AT_ONCE = 64, MOST_OPENED = OPENED_AT_ONCE * BVH_WIDTH + LANES };

typedef struct {
    uint32_t rays[MOST_OPENED], children[MOST_OPENED];
} Opened;

// The lanes of a node from `lane` on that a ray has business with in this stretch.
ALWAYS_INLINE unsigned lanes_on_the_way(const BvhNode *node, int lane, const Shot *shot,
                                        bool from_start, Floats near, Floats far) {
    Floats enter, leave = f_min(f_splat(shot->reach), far);
    cross_children(node, lane, shot, &enter, &leave);
    if (from_start)
        return b_bits(f_at_most(enter, leave));
    Bools is_item = i_less(i_splat(BVH_ITEM - 1), i_load(&node->children[lane]));
    return b_bits(b_and(f_at_most(enter, leave), f_less(near, f_select(is_item, enter, leave))));
}

// Returns how many children the rays meet.
ALWAYS_INLINE uint32_t open_nodes(const Bvh *bvh, const Volley *volley, const Leads *level,
                                  Slice some, bool from_start, tac_layers layers, Opened *opened) {
    const BvhNode *nodes = bvh->nodes.at;
    Floats near = f_splat(volley->near), far = f_splat(volley->far);
    size_t count = 0;
    for (size_t i = some.first; i < some.end; i++) {
        prefetch_rows(&nodes[level->targets[i + LEAD_PADDING]]);
        const BvhNode *node = &nodes[level->targets[i]];
        const Shot *shot = &volley->shots[level->rays[i]];
        unsigned wanted = keep_layers(node, ~0u, layers);
        for (int lane = 0; lane < BVH_WIDTH; lane += LANES) {
            unsigned bits =
                lanes_on_the_way(node, lane, shot, from_start, near, far) & wanted >> lane;
            i_store(opened->rays + count, i_splat(level->rays[i]));
            i_pack(opened->children + count, i_load(&node->children[lane]), bits);
            count += lanes_in(bits);
        }
    }
    return (uint32_t)count;
}

// The usual cases get loops of their own.
static uint32_t open_some(const Bvh *bvh, const Volley *volley, const Leads *level, Slice some,
                          Opened *opened) {
    if (volley->layers != TAC_ALL_LAYERS)
        return open_nodes(bvh, volley, level, some, false, volley->layers, opened);
    return volley->near < 0 ? open_nodes(bvh, volley, level, some, true, TAC_ALL_LAYERS, opened)
                            : open_nodes(bvh, volley, level, some, false, TAC_ALL_LAYERS, opened);
}

ALWAYS_INLINE void add_leads(Leads *leads, uint32_t *count, Ints rays, Ints targets,
                             unsigned bits) {
    i_pack(leads->rays + *count, rays, bits);
    i_pack(leads->targets + *count, targets, bits);
    *count += lanes_in(bits);
}

// Returns false if there may be no room.
ALWAYS_INLINE bool sort_children(const Opened *opened, uint32_t count, Leads *nodes, Leads *items) {
    uint32_t node_count = nodes->count, item_count = items->count;
    if (max_u32(node_count, item_count) + count > MAX_LEADS)
        return false;
    for (uint32_t i = 0; i < count; i += LANES) {
        Ints rays = i_load(opened->rays + i), children = i_load(opened->children + i);
        unsigned live = live_lanes(count - i), inner = b_bits(i_less(children, i_splat(BVH_ITEM)));
        add_leads(nodes, &node_count, rays, children, live & inner);
        add_leads(items, &item_count, rays, i_sub(children, i_splat(BVH_ITEM)), live & ~inner);
    }
    nodes->count = node_count;
    items->count = item_count;
    return true;
}

static bool walk_volley(const Bvh *bvh, const Volley *volley, Leads *items) {
    Leads levels[2], *level = &levels[0], *next = &levels[1];
    for (level->count = 0; level->count < volley->count; level->count++) {
        level->rays[level->count] = volley->rays[level->count];
        level->targets[level->count] = bvh->root;
    }
    while (level->count > 0) {
        next->count = 0;
        for (uint32_t i = 0; i < LEAD_PADDING; i++) // for looking ahead
            level->targets[level->count + i] = bvh->root;
        for (uint32_t first = 0; first < level->count; first += OPENED_AT_ONCE) {
            Opened opened;
            Slice some = {first, min_u32(first + OPENED_AT_ONCE, level->count)};
            if (!sort_children(&opened, open_some(bvh, volley, level, some, &opened), next, items))
                return false;
        }
        Leads *done = level;
        level = next;
        next = done;
    }
    return true;
}

#endif
