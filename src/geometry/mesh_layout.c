#include "geometry/mesh_layout.h"

static uint32_t vertex_of(const MeshSource *source, size_t part, size_t corner) {
    return source->indices ? source->indices[part * DIM + corner]
                           : (uint32_t)((part + corner) % source->vertex_count);
}

static NumberedBox item_of(const MeshSource *source, uint32_t part) {
    Box box = empty_box();
    for (size_t i = 0; i < DIM; i++) {
        Vec corner = source->vertices[vertex_of(source, part, i)];
        box = box_union(box, box_of((Aabb){corner, corner}));
    }
    return (NumberedBox){box, part};
}

// All of a stored leaf but its rows.
typedef struct {
    LeafHead head;
    uint32_t parts[TREE_WIDTH];
    Corners corners;
    uint32_t numbers[MAX_LEAF_VERTICES];
} LeafPlan;

static uint8_t place_of_vertex(LeafPlan *plan, uint32_t number) {
    uint8_t place = 0;
    plan->numbers[plan->head.vertex_count] = number;
    while (plan->numbers[place] != number)
        place++;
    plan->head.vertex_count = (uint16_t)max_u32(plan->head.vertex_count, place + 1u);
    return place;
}

static LeafPlan plan_leaf(const MeshSource *source, const NumberedBox *items, uint32_t run) {
    LeafPlan plan = {.head.count = (uint16_t)leaf_count(run)};
    for (uint32_t lane = 0; lane < plan.head.count; lane++) {
        uint32_t part = plan.parts[lane] = items[leaf_first(run) + lane].number;
        for (size_t i = 0; i < DIM; i++)
            plan.corners.at[i][lane] = place_of_vertex(&plan, vertex_of(source, part, i));
    }
    return plan;
}

static uint32_t units_of(LeafHead head) {
    return (uint32_t)(leaf_layout(head).end + LEAF_UNIT - 1) / LEAF_UNIT;
}

static void store_leaf(const LeafPlan *plan, char *to) {
    LeafLayout at = leaf_layout(plan->head);
    memcpy(to, &plan->head, sizeof plan->head);
    memcpy(to + at.parts, plan->parts, at.corners - at.parts);
    memcpy(to + at.corners, &plan->corners, at.numbers - at.corners);
    memcpy(to + at.numbers, plan->numbers, at.end - at.numbers);
}

// Returns how many LEAF_UNITs the tree's runs of items need. Once the surface has a store, it also
// turns each into a leaf there.
static uint64_t pack_leaves(Surface *surface, const MeshSource *source, const NumberedBox *items,
                            uint32_t *leaves) {
    uint64_t units = 0, bytes_read = 0, count = 0;
    for (size_t i = 0; i < (size_t)surface->tree.node_count * TREE_WIDTH; i++) {
        uint32_t *child = &surface->tree.nodes[i / TREE_WIDTH].children[i % TREE_WIDTH];
        if (!(*child & TREE_LEAF))
            continue;
        LeafPlan plan = plan_leaf(source, items, *child);
        if (surface->store) {
            *child = TREE_LEAF + (uint32_t)units;
            store_leaf(&plan, (char *)stored_head(surface, *child));
            for (uint32_t lane = 0; lane < plan.head.count; lane++)
                leaves[plan.parts[lane]] = *child;
        }
        units += units_of(plan.head);
        bytes_read += leaf_layout(plan.head).numbers;
        count++;
    }
    surface->leaf_size = (size_t)(bytes_read / (count + !count));
    return units;
}

static bool store_leaves(Surface *surface, const MeshSource *source, const NumberedBox *items,
                         uint32_t *leaves) {
    uint64_t units = pack_leaves(surface, source, items, leaves);
    // Queries read and fetch past the last leaf.
    uint64_t size = units * LEAF_UNIT + surface->leaf_size + MAX_TABLE * sizeof(float);
    if (units >= TREE_LEAF || size >= SIZE_MAX ||
        !(surface->store = tac_allocate_zeroed(&surface->geometry.memory, (size_t)size)))
        return false;
    pack_leaves(surface, source, items, leaves);
    return true;
}

bool lay_out_mesh(Surface *surface, const MeshSource *source, uint32_t *leaves) {
    Memory *memory = &surface->geometry.memory;
    uint32_t count = (uint32_t)source->facet_count;
    ARRAY(NumberedBox) items = {0};
    if (!ARRAY_RESERVE(memory, items, max_u32(count, 1)))
        return false;
    for (uint32_t part = 0; part < count; part++)
        items.at[part] = item_of(source, part);
    bool done = box_tree_arrange(&surface->tree, memory, items.at, count, TREE_WIDTH) &&
                store_leaves(surface, source, items.at, leaves);
    ARRAY_FREE(memory, items);
    return done;
}
