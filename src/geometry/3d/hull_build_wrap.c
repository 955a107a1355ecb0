// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). With exact predicates, what a point sees of the
// surface is always a disc, so there is nothing to repair.
#include "geometry/3d/hull_build.h"

// Until the wrap is done, `face` marks the triangles that the point being added sees.
enum { SEEN = 0 };

// The points in front of a triangle that no other has claimed.
typedef struct {
    uint32_t first; // the farthest, or NONE
    double volume;  // over the first
} Outside;

typedef struct {
    uint32_t next_outside;
    uint32_t spoke; // the newest triangle whose side 0 starts here
} Links;

typedef struct {
    Wrap *wrap;
    Links *links;           // for each point
    ARRAY(Outside) outside; // for each triangle
    U32Array queue;         // of triangles with points outside; oldest first keeps degrees low
    U32Array free_slots, seen, horizon, fresh;
} Quickhull;

static bool make_room(Quickhull *q, uint32_t triangles) {
    Memory *memory = q->wrap->cloud->memory;
    q->fresh.count = 0;
    return ARRAY_ROOM(memory, q->wrap->triangles, triangles) &&
           ARRAY_ROOM(memory, q->outside, triangles) && ARRAY_ROOM(memory, q->queue, triangles) &&
           ARRAY_ROOM(memory, q->fresh, triangles) &&
           ARRAY_ROOM(memory, q->free_slots, q->seen.count);
}

static uint32_t add_triangle(Quickhull *q, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t slot = q->free_slots.count > 0 ? q->free_slots.at[--q->free_slots.count]
                                            : q->wrap->triangles.count++;
    q->outside.count = q->wrap->triangles.count;
    q->wrap->triangles.at[slot] = (Triangle){.corners = {a, b, c}, .face = NONE};
    q->outside.at[slot] = (Outside){NONE, 0};
    ARRAY_PUSH(q->fresh, slot);
    return slot;
}

static void join(Wrap *wrap, uint32_t side, uint32_t twin) {
    triangle_of(wrap, side)->twins[side % 3] = twin;
    triangle_of(wrap, twin)->twins[twin % 3] = side;
}

// Raises a triangle from each side of the horizon to `apex`.
static void raise_cone(Quickhull *q, uint32_t apex) {
    Wrap *wrap = q->wrap;
    for (uint32_t i = 0; i < q->horizon.count; i++) {
        uint32_t side = q->horizon.at[i], from = end_of(wrap, side);
        q->links[from].spoke = add_triangle(q, from, start_of(wrap, side), apex);
        join(wrap, 3 * q->links[from].spoke, side);
    }
    for (uint32_t i = 0; i < q->horizon.count; i++) {
        uint32_t base = twin_of(wrap, q->horizon.at[i]);
        join(wrap, base + 1, 3 * q->links[end_of(wrap, base)].spoke + 2);
    }
}

// Gives a point to the first new triangle that it is in front of. If there is none, it is inside.
static void assign(Quickhull *q, uint32_t point) {
    for (uint32_t i = 0; i < q->fresh.count; i++) {
        uint32_t slot = q->fresh.at[i];
        double volume = volume_over(q->wrap->cloud, q->wrap->triangles.at[slot].corners, point);
        if (volume <= 0)
            continue;
        Outside *outside = &q->outside.at[slot];
        if (outside->first == NONE)
            ARRAY_PUSH(q->queue, slot);
        uint32_t *link =
            volume > outside->volume ? &outside->first : &q->links[outside->first].next_outside;
        q->links[point].next_outside = *link;
        *link = point;
        outside->volume = greater(outside->volume, volume);
        return;
    }
}

// Lists the triangles that `point` sees, from one of them, and the sides just beyond.
static bool find_horizon(Quickhull *q, uint32_t slot, uint32_t point) {
    Wrap *wrap = q->wrap;
    Memory *memory = wrap->cloud->memory;
    q->seen.count = q->horizon.count = 0;
    if (!ARRAY_ROOM(memory, q->seen, 1))
        return false;
    wrap->triangles.at[slot].face = SEEN;
    ARRAY_PUSH(q->seen, slot);
    for (uint32_t i = 0; i < q->seen.count; i++) {
        if (!ARRAY_ROOM(memory, q->seen, 3) || !ARRAY_ROOM(memory, q->horizon, 3))
            return false;
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t beyond = twin_of(wrap, 3 * q->seen.at[i] + k);
            Triangle *neighbour = triangle_of(wrap, beyond);
            if (neighbour->face == SEEN)
                continue;
            if (volume_over(wrap->cloud, neighbour->corners, point) > 0) {
                neighbour->face = SEEN;
                ARRAY_PUSH(q->seen, beyond / 3);
            } else {
                ARRAY_PUSH(q->horizon, beyond);
            }
        }
    }
    return true;
}

// Whether `point` is a vertex over again, but for rounding, as at the seam of a modelled sphere.
// Adding it would make an edge too short to have a direction.
static bool repeats_vertex(const Quickhull *q, uint32_t point) {
    const Cloud *cloud = q->wrap->cloud;
    for (uint32_t i = 0; i < q->horizon.count; i++) {
        Dvec vertex = point_of(cloud, start_of(q->wrap, q->horizon.at[i]));
        Dvec offset = subtract(vertex, point_of(cloud, point));
        if (dot(offset, offset) < cloud->tolerance * cloud->tolerance)
            return true;
    }
    return false;
}

// Shares out the points from `first` on among the new triangles.
static void assign_list(Quickhull *q, uint32_t first) {
    while (first != NONE) {
        uint32_t next = q->links[first].next_outside;
        assign(q, first);
        first = next;
    }
}

// Adds the farthest point outside a triangle.
static bool grow(Quickhull *q, uint32_t slot) {
    uint32_t apex = q->outside.at[slot].first, others = q->links[apex].next_outside;
    if (!find_horizon(q, slot, apex) || !make_room(q, q->horizon.count))
        return false;
    q->outside.at[slot] = (Outside){NONE, 0};
    if (repeats_vertex(q, apex)) {
        for (uint32_t i = 0; i < q->seen.count; i++)
            q->wrap->triangles.at[q->seen.at[i]].face = NONE;
        ARRAY_PUSH(q->fresh, slot);
        assign_list(q, others);
        return true;
    }
    raise_cone(q, apex);
    assign_list(q, others);
    for (uint32_t i = 0; i < q->seen.count; i++) {
        uint32_t gone = q->seen.at[i];
        assign_list(q, q->outside.at[gone].first);
        q->outside.at[gone].first = q->wrap->triangles.at[gone].corners[0] = NONE;
        ARRAY_PUSH(q->free_slots, gone);
    }
    return true;
}

static bool start_tetrahedron(Quickhull *q, const uint32_t start[4]) {
    const Cloud *cloud = q->wrap->cloud;
    if (!make_room(q, 4) || !ARRAY_ROOM(cloud->memory, q->horizon, 3))
        return false;
    uint32_t base = add_triangle(q, start[0], start[1], start[2]);
    for (uint32_t k = 0; k < 3; k++)
        ARRAY_PUSH(q->horizon, 3 * base + k);
    raise_cone(q, start[3]);
    q->wrap->centre = zero_vector();
    for (int k = 0; k < 4; k++)
        q->wrap->centre = advance(q->wrap->centre, point_of(cloud, start[k]), 0.25);
    return true;
}

static bool measure_triangles(Wrap *wrap) {
    const Cloud *cloud = wrap->cloud;
    if (!ARRAY_RESERVE(cloud->memory, wrap->largest_first, wrap->triangles.count))
        return false;
    for (uint32_t slot = 0; slot < wrap->triangles.count; slot++) {
        Triangle *triangle = &wrap->triangles.at[slot];
        const uint32_t *corners = triangle->corners;
        if (corners[0] == NONE)
            continue;
        Dvec normal = exact_normal(point_of(cloud, corners[0]), point_of(cloud, corners[1]),
                                   point_of(cloud, corners[2]));
        triangle->normal = normalized(normal);
        ARRAY_PUSH(wrap->largest_first, (Ranked){-dot(normal, normal), 0, slot});
    }
    sort_ranked(wrap->largest_first.at, wrap->largest_first.count);
    return true;
}

bool wrap_points(Wrap *wrap, const uint32_t start[4], const U32Array *points) {
    Memory *memory = wrap->cloud->memory;
    wrap->triangles.count = wrap->largest_first.count = 0;
    Quickhull q = {wrap, .links = tac_allocate(memory, wrap->cloud->count * sizeof *q.links)};
    bool ok = q.links && start_tetrahedron(&q, start);
    for (uint32_t i = 0; ok && i < points->count; i++)
        assign(&q, points->at[i]);
    for (uint32_t i = 0; ok && i < q.queue.count; i++)
        if (q.outside.at[q.queue.at[i]].first != NONE)
            ok = grow(&q, q.queue.at[i]);
    tac_release(memory, q.links);
    ARRAY_FREE(memory, q.outside);
    ARRAY_FREE(memory, q.queue);
    ARRAY_FREE(memory, q.free_slots);
    ARRAY_FREE(memory, q.seen);
    ARRAY_FREE(memory, q.horizon);
    ARRAY_FREE(memory, q.fresh);
    return ok && measure_triangles(wrap);
}
