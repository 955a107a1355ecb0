// Building and deforming chains and meshes. A vertex is kept only in the leaves of the facets that
// have it, so a query reads a leaf in one piece. The tree's marks are the numbers of vertices,
// which is how a change finds its way to them.
#include "geometry/mesh.h"

#include "geometry/edit.h"
#include "geometry/mesh_layout.h"
#include "geometry/surface_tests.h"

#define MESH_KIND (DIM == 2 ? TAC_SHAPE_CHAIN : TAC_SHAPE_MESH)

typedef struct {
    Surface surface;
    uint32_t vertex_count, facet_count;
    uint32_t leaves[]; // of each part
} Mesh;

static const uint32_t *vertex_numbers(const LeafHead *head) {
    return (const void *)((const char *)head + leaf_layout(*head).numbers);
}

static void locate(const Placed *placed, Dvec point, Site *site) {
    const Mesh *mesh = (const Mesh *)surface_of(placed);
    const LeafHead *head = stored_head(&mesh->surface, mesh->leaves[site->part]);
    Leaf leaf = leaf_at(head);
    uint32_t lane = 0;
    while (leaf.parts[lane] != site->part)
        lane++;
    for (int i = 0; i < DIM; i++)
        site->vertices[i] = vertex_numbers(head)[leaf.corners->at[i][lane]];
    weigh_site(placed, facet_in(&leaf, lane), point, site);
}

static const ConcaveTests mesh_tests = {SURFACE_TESTS, .locate = locate};

// A mesh with no tree, and all else zero.
static Mesh *new_mesh(uint32_t vertex_count, uint32_t facet_count, tac_allocator allocator) {
    uint64_t size = sizeof(Mesh) + (uint64_t)facet_count * sizeof(uint32_t);
    Mesh *mesh = size < SIZE_MAX ? geometry_create(MESH_KIND, (size_t)size, allocator, NULL) : NULL;
    if (!mesh)
        return NULL;
    mesh->surface.geometry.concave = &mesh_tests;
    mesh->surface.unit = scale_or_one((Vec){0});
    mesh->vertex_count = vertex_count;
    mesh->facet_count = facet_count;
    return mesh;
}

// Gives up a mesh that could not be finished, or was not even begun.
static Shape out_of_memory(Mesh *mesh, tac_error *error) {
    TAC(shape_release)(&(Shape){.geometry = (Geometry *)mesh});
    tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    return (Shape){0};
}

typedef struct {
    Mesh *mesh;
    const Vec *vertices;
    uint32_t first, count;
    Box changed;
} Move;

static Box box_of_leaf(const Leaf *leaf) {
    Box box = empty_box();
    for (int k = 0; k < DIM; k++) {
        for (uint32_t i = 0; i < leaf->vertex_count; i++) {
            box.min[k] = min_float(box.min[k], leaf_row(leaf, k)[i]);
            box.max[k] = max_float(box.max[k], leaf_row(leaf, k)[i]);
        }
    }
    return box;
}

static Cover move_leaf(uint32_t number, void *context) {
    Move *move = context;
    LeafHead *head = stored_head(&move->mesh->surface, number);
    Leaf leaf = leaf_at(head);
    float *rows = (void *)((char *)head + leaf_layout(*head).rows);
    const uint32_t *numbers = vertex_numbers(head);
    Box before = box_of_leaf(&leaf);
    Marks marks = {NONE, 0};
    bool moved = false;
    for (uint32_t i = 0; i < leaf.vertex_count; i++) {
        marks = (Marks){min_u32(marks.least, numbers[i]), max_u32(marks.most, numbers[i])};
        if (numbers[i] - move->first >= move->count)
            continue;
        float to[DIM];
        memcpy(to, &move->vertices[numbers[i] - move->first], sizeof to);
        for (uint32_t k = 0; k < DIM; k++)
            rows[k * leaf.vertex_count + i] = to[k];
        moved = true;
    }
    if (!moved)
        return (Cover){before, marks};
    Box after = box_of_leaf(&leaf);
    move->changed = box_union(move->changed, box_union(before, after));
    return (Cover){after, marks};
}

// Returns a box around what has changed. `count` is not zero.
static Box set_vertices(Mesh *mesh, uint32_t first, const Vec *vertices, uint32_t count) {
    Move move = {mesh, vertices, first, count, empty_box()};
    box_tree_fit(&mesh->surface.tree, (Marks){first, first + count - 1}, move_leaf, &move);
    mesh->surface.geometry.bounds = aabb_of(mesh->surface.tree.nodes->cover.box);
    return move.changed;
}

Shape build_mesh(const MeshSource *source, tac_error *error) {
    Mesh *mesh =
        new_mesh((uint32_t)source->vertex_count, (uint32_t)source->facet_count, source->allocator);
    if (!mesh || !lay_out_mesh(&mesh->surface, source, mesh->leaves))
        return out_of_memory(mesh, error);
    set_vertices(mesh, 0, source->vertices, mesh->vertex_count);
    return shape_of_geometry(&mesh->surface.geometry, 1, 0);
}

// Gives `shape` a mesh that nothing else holds.
static bool unshare(Shape *shape, tac_error *error) {
    const Mesh *shared = (const Mesh *)shape->geometry;
    Mesh *own =
        new_mesh(shared->vertex_count, shared->facet_count, shape->geometry->memory.allocator);
    if (!own)
        return out_of_memory(own, error), false;
    Surface *surface = &own->surface;
    surface->tree = shared->surface.tree;
    surface->leaf_size = shared->surface.leaf_size;
    surface->tree.nodes = tac_copy_block(&surface->geometry.memory, shared->surface.tree.nodes);
    surface->store = tac_copy_block(&surface->geometry.memory, shared->surface.store);
    if (!surface->tree.nodes || !surface->store)
        return out_of_memory(own, error), false;
    memcpy(own->leaves, shared->leaves, shared->facet_count * sizeof *own->leaves);
    TAC(shape_release)(&(Shape){.geometry = shape->geometry});
    shape->geometry = &own->surface.geometry;
    return true;
}

bool check_list(const void *items, const char *name, size_t count, const char *count_name,
                size_t least, size_t most, tac_error *error) {
    if (count < least)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "%s is %zu, and must be at least %zu",
                        count_name, count, least);
    if (count > most)
        return tac_fail(error, TAC_ERROR_LIMIT, "%s is %zu, past the limit of %zu", count_name,
                        count, most);
    return check_pointer(items, name, error);
}

bool check_vertices(const Vec *vertices, size_t count, const char *name, tac_error *error) {
    size_t bad = first_out_of_range(vertices, count * DIM) / DIM;
    if (bad == count)
        return true;
    char place[32];
    tac_format(place, sizeof place, "[%zu]", bad);
    return fail_out_of_range(&vertices[bad], DIM, name, place, error);
}

// The shape must still pass its checks afterwards.
static bool check_scaled(const Shape *shape, const Vec *vertices, size_t count, tac_error *error) {
    Dvec scale = widen(shape->scale);
    for (size_t i = 0; i < count && magnitude(scale) > 1; i++)
        if (magnitude(times_each(widen(vertices[i]), scale)) > (double)TAC_MAX_COORDINATE)
            return tac_fail(error, TAC_ERROR_ARGUMENT,
                            "vertices[%zu], once scaled, is past the limit of %g", i,
                            (double)TAC_MAX_COORDINATE);
    return true;
}

static bool check_move(const Shape *shape, size_t first, const Vec *vertices, size_t count,
                       tac_error *error) {
    if (!check_shape(shape, "shape", error) || !check_array(vertices, count, "vertices", error))
        return false;
    if (shape->kind != MESH_KIND)
        return tac_fail(error, TAC_ERROR_ARGUMENT,
                        "shape is not a %s, so it has no vertices to set",
                        DIM == 2 ? "chain" : "mesh");
    size_t held = ((const Mesh *)shape->geometry)->vertex_count;
    if (first > held || count > held - first)
        return tac_fail(error, TAC_ERROR_ARGUMENT,
                        "first is %zu and count is %zu, but the shape has %zu vertices", first,
                        count, held);
    return check_vertices(vertices, count, "vertices", error) &&
           check_scaled(shape, vertices, count, error);
}

bool move_vertices(Shape *shape, size_t first, const Vec *vertices, size_t count, Aabb *changed,
                   tac_error *error) {
    *changed = aabb_of(empty_box());
    if (!check_move(shape, first, vertices, count, error))
        return false;
    if (count == 0)
        return true;
    if (geometry_is_shared(shape->geometry) && !unshare(shape, error))
        return false;
    forget_digest(shape->geometry);
    *changed =
        aabb_of(set_vertices((Mesh *)shape->geometry, (uint32_t)first, vertices, (uint32_t)count));
    return true;
}

tac_status TAC(shape_set_vertices)(Shape *shape, size_t first, const Vec *vertices, size_t count,
                                   tac_error *error) {
    tac_error own;
    Aabb changed;
    error = error ? error : &own;
    return move_vertices(shape, first, vertices, count, &changed, error) ? TAC_OK : error->status;
}
