// Finds the real corners of a wrap. The surface is divided into flat patches; a vertex inside one,
// or on a straight border between two, is no corner.
#include "geometry/3d/hull_build.h"

// Spreads from one triangle over all that are level with it. `stack` has room for every triangle.
static void flood(Wrap *wrap, uint32_t slot, uint32_t *stack) {
    Triangle *seed = &wrap->triangles.at[slot];
    seed->face = stack[0] = slot;
    for (uint32_t count = 1; count > 0;) {
        const Triangle *triangle = &wrap->triangles.at[stack[--count]];
        for (int k = 0; k < 3; k++) {
            uint32_t beyond = triangle->twins[k];
            if (triangle_of(wrap, beyond)->face == NONE && is_level_with(wrap, seed, beyond)) {
                triangle_of(wrap, beyond)->face = slot;
                stack[count++] = beyond / 3;
            }
        }
    }
}

typedef struct {
    bool in_wrap, on_straight;
    uint32_t borders; // that meet here
} Vertex;

// The border that goes on from the end of `side`, along the same patch.
static uint32_t next_border(const Wrap *wrap, uint32_t side) {
    side = next_side(side);
    while (!is_border(wrap, side))
        side = side_around(wrap, side);
    return side;
}

// Follows a border from one junction of patches to the next, and marks it if it is straight.
static void mark_if_straight(const Wrap *wrap, uint32_t first, Vertex *vertices) {
    const Cloud *cloud = wrap->cloud;
    uint32_t last = first;
    while (vertices[end_of(wrap, last)].borders == 2)
        last = next_border(wrap, last);
    Dvec from = point_of(cloud, start_of(wrap, first)), to = point_of(cloud, end_of(wrap, last));
    for (uint32_t side = first; side != last; side = next_border(wrap, side))
        if (!lies_on_segment(cloud, point_of(cloud, end_of(wrap, side)), from, to))
            return;
    for (uint32_t side = first; side != last; side = next_border(wrap, side))
        vertices[end_of(wrap, side)].on_straight = true;
}

static void classify_vertices(const Wrap *wrap, Vertex *vertices) {
    uint32_t sides = 3 * wrap->triangles.count;
    for (uint32_t side = 0; side < sides; side++) {
        if (is_in_use(wrap, side)) {
            vertices[start_of(wrap, side)].in_wrap = true;
            vertices[start_of(wrap, side)].borders += is_border(wrap, side);
        }
    }
    for (uint32_t side = 0; side < sides; side++)
        if (is_in_use(wrap, side) && vertices[start_of(wrap, side)].borders > 2 &&
            is_border(wrap, side))
            mark_if_straight(wrap, side, vertices);
}

// Returns whether every vertex of the wrap was kept.
static bool keep_corners(const Vertex *vertices, U32Array *points) {
    uint32_t kept = 0, in_wrap = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        const Vertex *vertex = &vertices[points->at[i]];
        in_wrap += vertex->in_wrap;
        if (vertex->borders > 0 && !vertex->on_straight)
            points->at[kept++] = points->at[i];
    }
    points->count = kept;
    return kept == in_wrap;
}

bool find_corners(Wrap *wrap, U32Array *points, bool *all_kept) {
    Memory *memory = wrap->cloud->memory;
    uint32_t *stack = tac_allocate(memory, wrap->triangles.count * sizeof *stack);
    Vertex *vertices = tac_allocate_zeroed(memory, wrap->cloud->count * sizeof *vertices);
    bool ok = stack && vertices;
    if (ok) {
        // Large triangles go first, since rounding tilts their planes least.
        for (uint32_t i = 0; i < wrap->largest_first.count; i++)
            if (wrap->triangles.at[wrap->largest_first.at[i].index].face == NONE)
                flood(wrap, wrap->largest_first.at[i].index, stack);
        classify_vertices(wrap, vertices);
        *all_kept = keep_corners(vertices, points);
        for (uint32_t slot = 0; slot < wrap->triangles.count; slot++)
            wrap->triangles.at[slot].face = NONE;
    }
    tac_release(memory, stack);
    tac_release(memory, vertices);
    return ok;
}
