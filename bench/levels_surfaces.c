// Building and refitting a large mesh, and what queries cost on small and on huge surfaces.
#include "levels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Rolling ground of `side` by `side` samples, one apart, both as heights and as a mesh.
typedef struct {
    int side;
    float *heights;
    tac3_vec *vertices;
    uint32_t *indices;
    tac3_mesh_desc mesh;
} Ground;

static float height_at(float x, float z) {
    return 4 * sinf(x / 16) * cosf(z / 12) + 0.5f * sinf(x / 2 + z / 3);
}

static Ground make_ground(int side) {
    uint32_t n = (uint32_t)side, count = n * n, triangles = 0;
    Ground ground = {side, levels_allocate(count, sizeof(float)),
                     levels_allocate(count, sizeof(tac3_vec)),
                     levels_allocate(count, 6 * sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = i % n, z = i / n;
        ground.heights[i] = height_at((float)x, (float)z);
        ground.vertices[i] = (tac3_vec){(float)x, ground.heights[i], (float)z};
        if (x + 1 == n || z + 1 == n)
            continue;
        const uint32_t cell[6] = {i, i + n, i + 1, i + 1, i + n, i + n + 1};
        for (uint32_t k = 0; k < 6; k++)
            ground.indices[3 * triangles + k] = cell[k];
        triangles += 2;
    }
    ground.mesh = (tac3_mesh_desc){ground.vertices, count, ground.indices, triangles};
    return ground;
}

static void free_ground(Ground *ground) {
    free(ground->heights);
    free(ground->vertices);
    free(ground->indices);
}

static void *counted_allocate(size_t size, void *held) {
    *(size_t *)held += size;
    return malloc(size);
}

static void counted_release(void *memory, size_t size, void *held) {
    *(size_t *)held -= size;
    free(memory);
}

static void time_refit(const char *what, tac3_shape *mesh, const Ground *ground, size_t count) {
    enum { ROUNDS = 10 };
    tac_error error = {0};
    double start = levels_now();
    for (int round = 0; round < ROUNDS; round++)
        tac3_shape_set_vertices(mesh, 0, ground->vertices, count, &error);
    levels_check(&error, NULL);
    levels_report(what, (levels_now() - start) * 1e3 / ROUNDS, "ms");
}

void bench_mesh_build(void) {
    Ground ground = make_ground(709);
    size_t held = 0;
    tac_error error = {0};
    ground.mesh.allocator = (tac_allocator){counted_allocate, counted_release, &held};
    double start = levels_now();
    tac3_shape mesh = tac3_mesh(&ground.mesh, &error);
    levels_check(&error, NULL);
    levels_report("build a million triangles", (levels_now() - start) * 1e3, "ms");
    levels_report("memory", (double)held / (double)ground.mesh.triangle_count, "bytes a triangle");
    time_refit("move every vertex", &mesh, &ground, ground.mesh.vertex_count);
    time_refit("move 100 vertices", &mesh, &ground, 100);
    tac3_shape_release(&mesh);
    free_ground(&ground);
}

enum { QUERIES = 50000 };

// Each says whether it met the surface, from `at`, which is on it.
typedef bool Query(const tac3_shape *surface, tac3_vec at);

static const tac3_shape capsule = {TAC_SHAPE_CAPSULE, 0.4f, {0, 0.4f, 0}, {0, 1.4f, 0}};

static bool cast_ray(const tac3_shape *surface, tac3_vec at) {
    tac3_ray ray = {{at.x - 3, at.y + 8, at.z - 2}, {3, -8, 2}};
    return tac3_raycast(ray, surface, (tac3_pose){0}, NULL).hit;
}

static bool overlap_capsule(const tac3_shape *surface, tac3_vec at) {
    return tac3_overlap(&capsule, (tac3_pose){at}, surface, (tac3_pose){0}, NULL);
}

static bool collide_box(const tac3_shape *surface, tac3_vec at) {
    tac3_shape box = tac3_box_between((tac3_vec){-0.5f, 0, -0.5f}, (tac3_vec){0.5f, 1, 0.5f});
    return tac3_collide(&box, (tac3_pose){at}, surface, (tac3_pose){0}, NULL).point_count > 0;
}

static bool sweep_capsule(const tac3_shape *surface, tac3_vec at) {
    tac3_pose above = {{at.x, at.y + 0.3f, at.z}};
    return tac3_sweep(&capsule, above, (tac3_vec){0.3f, -0.5f, 0.1f}, surface, (tac3_pose){0}, NULL)
        .hit;
}

// The queries fall on a plot of the same size in each, so that only the surface's own size differs.
static void time_queries(const char *kind, tac3_shape surface, const Ground *ground) {
    static const struct {
        const char *name;
        Query *run;
    } queries[] = {{"ray", cast_ray},
                   {"capsule overlap", overlap_capsule},
                   {"capsule sweep", sweep_capsule},
                   {"box contact", collide_box}};
    tac3_vec *places = levels_allocate(QUERIES, sizeof *places);
    for (int i = 0; i < QUERIES; i++) {
        float x = levels_random(4, 28), z = levels_random(4, 28);
        places[i] = (tac3_vec){x, height_at(x, z), z};
    }
    for (size_t q = 0; q < sizeof queries / sizeof *queries; q++) {
        int hits = 0;
        double start = levels_now();
        for (int i = 0; i < QUERIES; i++)
            hits += queries[q].run(&surface, places[i]);
        double seconds = levels_now() - start;
        char what[80];
        snprintf(what, sizeof what, "%s, %s of %zu (%d%% hit)", queries[q].name, kind,
                 ground->mesh.triangle_count, 100 * hits / QUERIES);
        levels_report(what, seconds * 1e9 / QUERIES, "ns");
    }
    free(places);
    tac3_shape_release(&surface);
}

void bench_surface_queries(void) {
    static const int sides[] = {33, 1025};
    for (int i = 0; i < 2; i++) {
        Ground ground = make_ground(sides[i]);
        tac_error error = {0};
        tac3_shape mesh = tac3_mesh(&ground.mesh, &error);
        tac3_shape field = tac3_heightfield(
            &(tac3_heightfield_desc){ground.heights, ground.side, ground.side}, &error);
        levels_check(&error, NULL);
        time_queries("mesh", mesh, &ground);
        time_queries("heightfield", field, &ground);
        free_ground(&ground);
    }
}
