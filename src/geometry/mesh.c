// Building and deforming chains and meshes. A vertex is kept only in the leaves of the facets that
// have it, so a query reads a leaf in one piece. The tree's marks are the numbers of vertices,
// which is how a change finds its way to them.
#include "geometry/mesh.h"

#include "geometry/edit.h"
#include "geometry/piecewise.h"

#define MESH_KIND (DIM == 2 ? TAC_SHAPE_CHAIN : TAC_SHAPE_MESH)

typedef struct {
    Surface surface;
    uint32_t vertex_count, facet_count;
    uint32_t *indices; // DIM for each facet, in the order of the leaves
    uint32_t *leaves;  // of each part
} Mesh;

static void locate(const Placed *placed, Dvec point, Site *site) {
    const Mesh *mesh = (const Mesh *)surface_of(placed);
    Leaf leaf = stored_leaf(&mesh->surface, mesh->leaves[site->part]);
    uint32_t lane = 0;
    while (part_in(&leaf, lane) != site->part)
        lane++;
    size_t place = leaf_first(mesh->leaves[site->part]) + lane;
    memcpy(site->vertices, mesh->indices + place * DIM, sizeof site->vertices);
    weigh_site(placed, facet_in(&leaf, lane), point, site);
}

static const ConcaveTests mesh_tests = {.is_surface = true,
                                        .find_pieces = surface_pieces,
                                        .overlap = piecewise_overlap,
                                        .contact = piecewise_contact,
                                        .distance = piecewise_distance,
                                        .sweep = piecewise_sweep,
                                        .raycast = surface_raycast,
                                        .contains = surface_contains,
                                        .raycast_batch = surface_raycast_batch,
                                        .locate = locate,
                                        .release = surface_release};

// The bytes that follow a Mesh in its block. The last row of floats can be read past its end.
static uint64_t body_size(uint32_t facet_count) {
    return 4 * ((uint64_t)facet_count * (LEAF_ROWS + DIM + 1) + TREE_WIDTH);
}

// A mesh with no tree, and all else zero.
static Mesh *new_mesh(uint32_t vertex_count, uint32_t facet_count, tac_allocator allocator) {
    uint64_t size = sizeof(Mesh) + body_size(facet_count);
    Mesh *mesh = size < SIZE_MAX ? geometry_create(MESH_KIND, (size_t)size, allocator, NULL) : NULL;
    if (!mesh)
        return NULL;
    mesh->surface.geometry.concave = &mesh_tests;
    mesh->surface.unit = scale_or_one((Vec){0});
    mesh->vertex_count = vertex_count;
    mesh->facet_count = facet_count;
    mesh->leaves = (uint32_t *)(mesh + 1);
    mesh->indices = mesh->leaves + facet_count;
    mesh->surface.rows = (float *)(mesh->indices + (size_t)facet_count * DIM);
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
    for (int i = 0; i < DIM; i++) {
        for (uint32_t lane = 0; lane < leaf->count; lane++) {
            for (int k = 0; k < DIM; k++) {
                box.min[k] = min_float(box.min[k], leaf_row(leaf, i, k)[lane]);
                box.max[k] = max_float(box.max[k], leaf_row(leaf, i, k)[lane]);
            }
        }
    }
    return box;
}

static Cover move_leaf(uint32_t number, void *context) {
    Move *move = context;
    const Surface *surface = &move->mesh->surface;
    Leaf leaf = stored_leaf(surface, number);
    float *rows = surface->rows + (size_t)leaf_first(number) * LEAF_ROWS;
    const uint32_t *indices = move->mesh->indices + (size_t)leaf_first(number) * DIM;
    Box before = box_of_leaf(&leaf);
    Marks marks = {NONE, 0};
    bool moved = false;
    for (uint32_t lane = 0; lane < leaf.count; lane++) {
        for (uint32_t i = 0; i < DIM; i++) {
            uint32_t vertex = *indices++;
            marks = (Marks){min_u32(marks.least, vertex), max_u32(marks.most, vertex)};
            if (vertex - move->first >= move->count)
                continue;
            float to[DIM];
            memcpy(to, &move->vertices[vertex - move->first], sizeof to);
            for (uint32_t k = 0; k < DIM; k++)
                rows[(i * DIM + k) * leaf.count + lane] = to[k];
            moved = true;
        }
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

static void fill_leaf(Mesh *mesh, uint32_t leaf, const MeshSource *source,
                      const NumberedBox *items) {
    size_t first = leaf_first(leaf), count = leaf_count(leaf);
    float *parts = mesh->surface.rows + first * LEAF_ROWS + count * PART_ROW;
    for (size_t at = first; at < first + count; at++) {
        store_part(parts++, items[at].number);
        mesh->leaves[items[at].number] = leaf;
        for (size_t i = 0; i < DIM; i++)
            mesh->indices[at * DIM + i] = vertex_of(source, items[at].number, i);
    }
}

static bool arrange(Mesh *mesh, const MeshSource *source) {
    Memory *memory = &mesh->surface.geometry.memory;
    BoxTree *tree = &mesh->surface.tree;
    NumberedBox *items = tac_allocate(memory, mesh->facet_count * sizeof *items);
    if (!items)
        return false;
    for (uint32_t part = 0; part < mesh->facet_count; part++)
        items[part] = item_of(source, part);
    bool arranged = box_tree_arrange(tree, memory, items, mesh->facet_count, TREE_WIDTH);
    for (uint32_t node = 0; node < tree->node_count; node++)
        for (int i = 0; i < TREE_WIDTH; i++)
            if (tree->nodes[node].children[i] & TREE_LEAF)
                fill_leaf(mesh, tree->nodes[node].children[i], source, items);
    tac_release(memory, items);
    return arranged;
}

Shape build_mesh(const MeshSource *source, tac_error *error) {
    Mesh *mesh =
        new_mesh((uint32_t)source->vertex_count, (uint32_t)source->facet_count, source->allocator);
    if (!mesh || !arrange(mesh, source))
        return out_of_memory(mesh, error);
    set_vertices(mesh, 0, source->vertices, mesh->vertex_count);
    return shape_of_geometry(&mesh->surface.geometry, 1, 0);
}

// Gives `shape` a mesh that nothing else holds.
static bool unshare(Shape *shape, tac_error *error) {
    const Mesh *shared = (const Mesh *)shape->geometry;
    const BoxTree *tree = &shared->surface.tree;
    Mesh *own =
        new_mesh(shared->vertex_count, shared->facet_count, shape->geometry->memory.allocator);
    size_t node_bytes = tree->node_count * sizeof(TreeNode);
    TreeNode *nodes = own ? tac_allocate(&own->surface.geometry.memory, node_bytes) : NULL;
    if (!nodes)
        return out_of_memory(own, error), false;
    memcpy(own + 1, shared + 1, (size_t)body_size(shared->facet_count));
    own->surface.tree = *tree;
    own->surface.tree.nodes = memcpy(nodes, tree->nodes, node_bytes);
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
