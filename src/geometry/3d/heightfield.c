// Heightfields keep only their samples. A leaf is a patch of two cells by two, whose eight
// triangles are made when they are needed, and the tree over the patches is their levels of least
// and greatest height. Its x and z count cells, so they are exact.
#include "geometry/surface_tests.h"

// Floats count exactly up to the first, and the second keeps the patches within TREE_MAX_ITEMS.
enum { MAX_SIDE = 1 << 24, MAX_SAMPLES = 1 << 29 };

typedef struct {
    Surface surface;
    uint32_t width, depth; // in samples
    const float *heights;
} Heightfield;

// The corners of a cell's two triangles, as steps on x and z.
static const uint8_t corner_steps[2][3][2] = {{{0, 0}, {0, 1}, {1, 0}}, {{1, 0}, {0, 1}, {1, 1}}};

// The samples of a patch. One that hangs over the edge repeats the last, which leaves the triangles
// out there with no area.
typedef struct {
    uint32_t x[3], z[3];
    float heights[3][3]; // by z and then x
} Patch;

static Patch patch_of(const Heightfield *field, uint32_t leaf) {
    uint32_t across = field->width / 2, number = leaf_first(leaf);
    Patch patch;
    for (uint32_t i = 0; i < 3; i++) {
        patch.x[i] = min_u32(number % across * 2 + i, field->width - 1);
        patch.z[i] = min_u32(number / across * 2 + i, field->depth - 1);
    }
    for (int z = 0; z < 3; z++)
        for (int x = 0; x < 3; x++)
            patch.heights[z][x] = field->heights[(size_t)patch.z[z] * field->width + patch.x[x]];
    return patch;
}

static Leaf make_leaf(const Surface *surface, uint32_t leaf, LeafRoom *room) {
    // The corner_steps of each cell in turn, among samples that go by z and then x.
    static const Corners corners = {
        {{0, 1, 1, 2, 3, 4, 4, 5}, {3, 3, 4, 4, 6, 6, 7, 7}, {1, 4, 2, 5, 4, 7, 5, 8}}};
    enum { SAMPLES = 9 };
    const Heightfield *field = (const Heightfield *)surface;
    Patch patch = patch_of(field, leaf);
    for (int i = 0; i < SAMPLES; i++) {
        int x = i % 3, z = i / 3;
        room->rows[i] = (float)patch.x[x];
        room->rows[SAMPLES + i] = patch.heights[z][x];
        room->rows[2 * SAMPLES + i] = (float)patch.z[z];
    }
    for (uint32_t i = 0; i < TREE_WIDTH; i++)
        room->parts[i] = 2 * (patch.z[i / 4] * (field->width - 1) + patch.x[i / 2 % 2]) + i % 2;
    return (Leaf){TREE_WIDTH, SAMPLES, room->rows, room->parts, &corners};
}

static Cover cover_patch(uint32_t leaf, void *field) {
    Patch patch = patch_of(field, leaf);
    Box box = {{(float)patch.x[0], INFINITY, (float)patch.z[0]},
               {(float)patch.x[2], -INFINITY, (float)patch.z[2]}};
    for (int i = 0; i < 9; i++) {
        box.min[1] = min_float(box.min[1], patch.heights[i / 3][i % 3]);
        box.max[1] = max_float(box.max[1], patch.heights[i / 3][i % 3]);
    }
    return (Cover){box};
}

static void locate(const Placed *placed, Dvec point, Site *site) {
    const Heightfield *field = (const Heightfield *)surface_of(placed);
    uint32_t cell = site->part / 2;
    Facet facet;
    for (int i = 0; i < 3; i++) {
        const uint8_t *step = corner_steps[site->part % 2][i];
        uint32_t x = cell % (field->width - 1) + step[0], z = cell / (field->width - 1) + step[1];
        site->vertices[i] = z * field->width + x;
        facet.corners[i] = (Dvec){{x, (double)field->heights[site->vertices[i]], z}};
    }
    weigh_site(placed, facet, point, site);
}

static const ConcaveTests heightfield_tests = {SURFACE_TESTS, .locate = locate};

// A grid of patches or of nodes. The pairs are for x and z.
typedef struct {
    uint32_t count[2];
    uint32_t span[2];  // of one, in patches
    uint32_t group[2]; // of one, in those of the level below
} Level;

// A node takes in eight of those below, as near to a square as the field allows.
static Level level_above(Level level) {
    level.group[0] = level.group[1] = 1;
    for (int doubling = 0; doubling < 3; doubling++) {
        int k = level.count[0] == 1 || (level.count[1] > 1 && level.span[1] < level.span[0]);
        level.count[k] = (level.count[k] + 1) / 2;
        level.span[k] *= 2;
        level.group[k] *= 2;
    }
    return level;
}

static uint32_t level_size(const Level *level) { return level->count[0] * level->count[1]; }

// `first_child` is the first node of the level below, or 0 if that is the patches.
static void link_level(TreeNode *nodes, const Level *level, const Level *below,
                       uint32_t first_child) {
    for (uint32_t i = 0; i < level_size(level); i++)
        nodes[i] = unfitted_node();
    for (uint32_t z = 0, child = 0; z < below->count[1]; z++)
        for (uint32_t x = 0; x < below->count[0]; x++, child++)
            add_child(&nodes[z / level->group[1] * level->count[0] + x / level->group[0]],
                      first_child ? first_child + child : leaf_of(child, 1));
}

static bool build_levels(Heightfield *field) {
    BoxTree *tree = &field->surface.tree;
    Level levels[TREE_MAX_HEIGHT] = {{{field->width / 2, field->depth / 2}, {1, 1}}};
    int top = 0;
    do {
        levels[top + 1] = level_above(levels[top]);
        tree->node_count += level_size(&levels[++top]);
    } while (level_size(&levels[top]) > 1);
    uint64_t size = (uint64_t)tree->node_count * sizeof(TreeNode);
    tree->nodes =
        size < SIZE_MAX ? tac_allocate(&field->surface.geometry.memory, (size_t)size) : NULL;
    if (!tree->nodes)
        return false;
    for (uint32_t first = 0; top > 0; top--) {
        uint32_t end = first + level_size(&levels[top]);
        link_level(tree->nodes + first, &levels[top], &levels[top - 1], top > 1 ? end : 0);
        first = end;
    }
    box_tree_fit(tree, (Marks){0, NONE}, cover_patch, field);
    return true;
}

static bool check_side(int samples, const char *name, double cell_size, tac_error *error) {
    if (samples < 2)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "%s is %d, and must be at least 2 samples", name,
                        samples);
    if (samples > MAX_SIDE)
        return tac_fail(error, TAC_ERROR_LIMIT, "%s is %d, past the limit of %d", name, samples,
                        MAX_SIDE);
    return (samples - 1) * cell_size < (double)TAC_MAX_COORDINATE ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "%s times desc.cell_size is past the limit of %g",
                    name, (double)TAC_MAX_COORDINATE);
}

static bool check_desc(const tac3_heightfield_desc *desc, tac_error *error) {
    if (!check_pointer(desc, "desc", error) || !CHECK_RESERVED(desc, "desc", error) ||
        !check_floats(&desc->cell_size, 1, "desc.cell_size", "", error) ||
        !check_side(desc->width, "desc.width", (double)desc->cell_size, error) ||
        !check_side(desc->depth, "desc.depth", (double)desc->cell_size, error) ||
        !check_pointer(desc->heights, "desc.heights", error) ||
        !tac_check_allocator(&desc->allocator, "desc.allocator", error))
        return false;
    if (desc->cell_size < 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.cell_size is %g, and must be positive",
                        (double)desc->cell_size);
    if ((int64_t)desc->width * desc->depth >= MAX_SAMPLES)
        return tac_fail(error, TAC_ERROR_LIMIT, "desc has %d by %d samples, past the limit of %d",
                        desc->width, desc->depth, MAX_SAMPLES - 1);
    size_t width = (size_t)desc->width, count = width * (size_t)desc->depth;
    size_t bad = first_out_of_range(desc->heights, count);
    if (bad == count)
        return true;
    char place[64];
    tac_format(place, sizeof place, "[%zu], at x %zu and z %zu,", bad, bad % width, bad / width);
    return fail_out_of_range(&desc->heights[bad], 1, "desc.heights", place, error);
}

// The float that is next above or equal.
static float rounded_up(double x) {
    float near = (float)x;
    return (double)near < x ? nextafterf(near, INFINITY) : near;
}

Shape tac3_heightfield(const tac3_heightfield_desc *desc, tac_error *error) {
    if (!check_desc(desc, error))
        return (Shape){0};
    size_t bytes = (size_t)desc->width * (size_t)desc->depth * sizeof(float);
    Heightfield *field =
        geometry_create(TAC_SHAPE_HEIGHTFIELD, sizeof *field + bytes, desc->allocator, error);
    if (!field)
        return (Shape){0};
    Geometry *geometry = &field->surface.geometry;
    Shape shape = shape_of_geometry(geometry, 1, 0);
    double cell_size = desc->cell_size > 0 ? (double)desc->cell_size : 1;
    geometry->concave = &heightfield_tests;
    field->surface.unit = (Dvec){{cell_size, 1, cell_size}};
    field->surface.make_leaf = make_leaf;
    field->width = (uint32_t)desc->width;
    field->depth = (uint32_t)desc->depth;
    field->heights = memcpy(field + 1, desc->heights, bytes);
    if (!build_levels(field)) {
        tac3_shape_release(&shape);
        tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
        return shape;
    }
    geometry->bounds = aabb_of(field->surface.tree.nodes->cover.box);
    geometry->bounds.max.x = rounded_up((desc->width - 1) * cell_size);
    geometry->bounds.max.z = rounded_up((desc->depth - 1) * cell_size);
    return shape;
}
