// Joins a wrap's triangles into faces. A face grows a triangle at a time, stays a convex polygon
// throughout, and keeps the plane of its first triangle, which has all vertices behind it.
#include "geometry/3d/hull_build.h"

// How far past a sharp rim the planes may reach, as a share of the hull's size.
#define MAX_OVERHANG 1e-5

typedef struct {
    uint32_t number; // in the draft
    uint32_t degree; // how many edges meet here
    // The latest face that has this vertex, counting from 1, and its neighbours in that face.
    uint32_t face, before, after;
} Vertex;

typedef struct {
    Wrap *wrap;
    Vertex *vertices; // for each point
    uint32_t *stack;  // of sides to grow across
} Joiner;

static bool turns_left(const Wrap *wrap, const Triangle *seed, uint32_t a, uint32_t b, uint32_t c) {
    const Cloud *cloud = wrap->cloud;
    Dvec normal = exact_normal(point_of(cloud, a), point_of(cloud, b), point_of(cloud, c));
    return dot(normal, seed->normal) > 0;
}

// Where planes meet at a knife's edge, lifting one by a hair moves their meeting far out.
static bool would_overhang(const Wrap *wrap, const Triangle *seed, uint32_t side) {
    double lift = depth_under(wrap, seed, point_of(wrap->cloud, apex_of(wrap, side)));
    if (wrap->cloud->tolerance == 0 || lift <= MAX_OVERHANG * depth_under(wrap, seed, wrap->centre))
        return false;
    uint32_t first = next_side(next_side(side)), spoke = first;
    do {
        if (dot(triangle_of(wrap, spoke)->normal, seed->normal) < -0.1)
            return true;
        spoke = side_around(wrap, spoke);
    } while (spoke != first);
    return false;
}

// Whether the face of `seed` can take in the triangle of `side`, which borders on it.
static bool can_absorb(const Joiner *joiner, const Triangle *seed, uint32_t side) {
    const Wrap *wrap = joiner->wrap;
    if (triangle_of(wrap, side)->face != NONE || !is_level_with(wrap, seed, side))
        return false;
    uint32_t from = end_of(wrap, side), to = start_of(wrap, side), apex = apex_of(wrap, side);
    const Vertex *vertices = joiner->vertices;
    return vertices[apex].face != seed->face + 1 && vertices[from].degree > 3 &&
           vertices[to].degree > 3 && turns_left(wrap, seed, vertices[from].before, from, apex) &&
           turns_left(wrap, seed, apex, to, vertices[to].after) &&
           !would_overhang(wrap, seed, side);
}

static void connect(Vertex *vertices, uint32_t face, uint32_t from, uint32_t to) {
    vertices[from].after = to;
    vertices[to].before = from;
    vertices[to].face = face + 1;
}

static void grow_face(const Joiner *joiner, Triangle *seed, uint32_t face) {
    const Wrap *wrap = joiner->wrap;
    uint32_t count = 0;
    seed->face = face;
    for (int k = 0; k < 3; k++) {
        connect(joiner->vertices, face, seed->corners[k], seed->corners[(k + 1) % 3]);
        joiner->stack[count++] = seed->twins[k];
    }
    while (count > 0) {
        uint32_t side = joiner->stack[--count];
        if (!can_absorb(joiner, seed, side))
            continue;
        triangle_of(wrap, side)->face = face;
        joiner->vertices[start_of(wrap, side)].degree--;
        joiner->vertices[end_of(wrap, side)].degree--;
        for (uint32_t rim = next_side(side); rim != side; rim = next_side(rim)) {
            connect(joiner->vertices, face, start_of(wrap, rim), end_of(wrap, rim));
            joiner->stack[count++] = twin_of(wrap, rim);
        }
    }
}

static void list_vertices(const Joiner *joiner, Draft *draft) {
    const Wrap *wrap = joiner->wrap;
    for (uint32_t side = 0; side < 3 * wrap->triangles.count; side++)
        if (is_in_use(wrap, side))
            joiner->vertices[start_of(wrap, side)].degree++;
    for (uint32_t point = 0; point < wrap->cloud->count; point++) {
        joiner->vertices[point].number = draft->corners.count;
        if (joiner->vertices[point].degree > 0)
            ARRAY_PUSH(draft->corners, point);
    }
}

static void list_faces(const Joiner *joiner, Draft *draft) {
    const Wrap *wrap = joiner->wrap;
    for (uint32_t i = 0; i < wrap->largest_first.count; i++) {
        Triangle *seed = &wrap->triangles.at[wrap->largest_first.at[i].index];
        if (seed->face != NONE)
            continue;
        grow_face(joiner, seed, draft->planes.count);
        uint32_t point = seed->corners[0];
        do {
            ARRAY_PUSH(draft->face_vertices, joiner->vertices[point].number);
            point = joiner->vertices[point].after;
        } while (point != seed->corners[0]);
        draft_end_face(wrap->cloud, draft, seed->normal);
    }
}

static void list_edges(const Joiner *joiner, Draft *draft) {
    const Wrap *wrap = joiner->wrap;
    for (uint32_t side = 0; side < 3 * wrap->triangles.count; side++) {
        uint32_t twin = twin_of(wrap, side);
        if (!is_in_use(wrap, side) || twin < side || !is_border(wrap, side))
            continue;
        HullEdge edge = {{joiner->vertices[start_of(wrap, side)].number,
                          joiner->vertices[start_of(wrap, twin)].number},
                         {triangle_of(wrap, side)->face, triangle_of(wrap, twin)->face}};
        ARRAY_PUSH(draft->edges, edge);
    }
}

bool draft_faces(Wrap *wrap, Draft *draft) {
    const Cloud *cloud = wrap->cloud;
    Memory *memory = cloud->memory;
    uint32_t triangles = wrap->largest_first.count, vertices = triangles / 2 + 2; // by Euler
    Joiner joiner = {wrap, tac_allocate_zeroed(memory, cloud->count * sizeof *joiner.vertices),
                     tac_allocate(memory, vertices * sizeof *joiner.stack)};
    bool ok = joiner.vertices && joiner.stack && ARRAY_RESERVE(memory, draft->corners, vertices) &&
              ARRAY_RESERVE(memory, draft->edges, 3 * triangles / 2) &&
              draft_reserve(cloud, draft, triangles, 3 * triangles);
    if (ok) {
        draft->rank = 3;
        list_vertices(&joiner, draft);
        list_faces(&joiner, draft);
        list_edges(&joiner, draft);
    }
    tac_release(memory, joiner.vertices);
    tac_release(memory, joiner.stack);
    return ok;
}
