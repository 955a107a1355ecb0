// Random chains, meshes and heightfields, kept as plain lists too, and brute force over those.
#ifndef TACTUS_TESTS_SURFACES_H
#define TACTUS_TESTS_SURFACES_H

#include "geometry/surface.h"
#include "support/oracle.h"

enum { MAX_SHEET_VERTICES = 900, MAX_SHEET_FACETS = 2 * MAX_SHEET_VERTICES };

// A surface, and what it was made from.
typedef struct {
    Vec vertices[MAX_SHEET_VERTICES];
    uint32_t indices[MAX_SHEET_FACETS][DIM];
    int vertex_count, facet_count;
    Shape shape;
    Pose pose;
} Sheet;

// In 2D `indices` must be null, or those of an open chain.
static inline Shape surface_from(const Vec *vertices, size_t vertex_count, const uint32_t *indices,
                                 size_t facet_count, tac_allocator allocator, tac_error *error) {
#if DIM == 2
    (void)indices;
    return tac2_chain(
        &(tac2_chain_desc){vertices, vertex_count, facet_count == vertex_count, allocator}, error);
#else
    return tac3_mesh(&(tac3_mesh_desc){vertices, vertex_count, indices, facet_count, allocator},
                     error);
#endif
}

static inline Shape shape_of_sheet(const Sheet *sheet, tac_allocator allocator, tac_error *error) {
    return surface_from(sheet->vertices, (size_t)sheet->vertex_count, sheet->indices[0],
                        (size_t)sheet->facet_count, allocator, error);
}

static inline void add_facet(Sheet *sheet, int a, int b, int c) {
    const uint32_t corners[] = {(uint32_t)a, (uint32_t)b, (uint32_t)c};
    memcpy(sheet->indices[sheet->facet_count++], corners, sizeof *sheet->indices);
}

// A tangle, some of whose facets have no area.
static inline void lay_tangle(Sheet *sheet, int count) {
    *sheet = (Sheet){.vertex_count = count};
    for (int i = 0; i < count; i++) {
        V3 step = v3_of(random_vec(one_in(30) ? 6 : 1));
        V3 last = i > 0 ? v3_times(v3_of(sheet->vertices[i - 1]), 0.98) : step;
        sheet->vertices[i] =
            i > 0 && one_in(20) ? sheet->vertices[i - 1] : v3_rounded(v3_add(last, step));
    }
    for (int i = 0; i + DIM <= count; i++)
        add_facet(sheet, i, i + 1, i + 2);
    if (DIM == 2 && one_in(2))
        add_facet(sheet, count - 1, 0, 0);
}

// Ground that faces +y, with samples `cell` apart, cut up as a heightfield is. In 2D it has no
// depth, and runs toward -x.
static inline void lay_ground(Sheet *sheet, int width, int depth, float cell, float roughness) {
    *sheet = (Sheet){.vertex_count = DIM == 2 ? width : width * depth};
    for (int i = 0; i < sheet->vertex_count; i++) {
        int x = DIM == 2 ? width - 1 - i : i % width, z = i / width;
        sheet->vertices[i] =
            vec_xyz((float)x * cell, random_float(-roughness, roughness), (float)z * cell);
        if (DIM == 2 && i + 1 < width)
            add_facet(sheet, i, i + 1, 0);
        if (DIM == 3 && x + 1 < width && z + 1 < depth) {
            add_facet(sheet, i, i + width, i + 1);
            add_facet(sheet, i + 1, i + width, i + width + 1);
        }
    }
}

// Half of the ground in 3D is a heightfield.
static inline void make_ground(Sheet *sheet, int width, int depth, float cell, float roughness) {
    lay_ground(sheet, width, depth, cell, roughness);
#if DIM == 3
    float heights[MAX_SHEET_VERTICES];
    for (int i = 0; i < sheet->vertex_count; i++)
        heights[i] = sheet->vertices[i].y;
    if (one_in(2))
        sheet->shape =
            tac3_heightfield(&(tac3_heightfield_desc){heights, width, depth, cell}, NULL);
#endif
    if (!sheet->shape.geometry)
        sheet->shape = shape_of_sheet(sheet, (tac_allocator){0}, NULL);
}

static inline void place_at_random(Sheet *sheet) {
    float scale[DIM];
    for (int k = 0; k < DIM; k++)
        scale[k] = random_float(0.3f, 3) * (one_in(3) ? -1.0f : 1.0f);
    if (one_in(2))
        sheet->shape = TAC(shape_scaled)(sheet->shape, vec_from(scale));
    sheet->pose = random_pose(5);
}

static inline void make_random_sheet(Sheet *sheet) {
    if (one_in(3)) {
        lay_tangle(sheet, DIM + random_below(one_in(3) ? 10 : 700));
        sheet->shape = shape_of_sheet(sheet, (tac_allocator){0}, NULL);
    } else {
        int width = 2 + random_below(one_in(4) ? 200 : 28);
        make_ground(sheet, width, 2 + random_below(width > 30 ? 3 : 28), 0.75f, 0.6f);
    }
    EXPECT(sheet->shape.geometry);
    place_at_random(sheet);
}

static inline V3 scaled_vertex(const Sheet *sheet, uint32_t vertex) {
    V3 v = v3_of(sheet->vertices[vertex]), scale = v3_of(sheet->shape.scale);
    return (V3){v.x * scale.x, v.y * scale.y, v.z * scale.z};
}

static inline V3 sheet_to_world(const Sheet *sheet, V3 local) {
    return v3_add(v3_of(sheet->pose.position), v3_turned(local, sheet->pose.rotation));
}

static inline V3 world_vertex(const Sheet *sheet, uint32_t vertex) {
    return sheet_to_world(sheet, scaled_vertex(sheet, vertex));
}

// A facet in the world. A segment is a triangle that stands on it, around the plane z = 0.
typedef struct {
    V3 corner, sides[2];
    V3 front; // a unit vector, or zero
} Flat;

static inline Flat flat_of(const Sheet *sheet, int part) {
    const uint32_t *indices = sheet->indices[part];
    V3 corner = world_vertex(sheet, indices[0]), scale = v3_of(sheet->shape.scale);
    Flat flat = {corner,
                 {v3_sub(world_vertex(sheet, indices[1]), corner),
                  DIM == 2 ? v3_axes[2] : v3_sub(world_vertex(sheet, indices[DIM - 1]), corner)}};
    double handedness = scale.x * scale.y * (DIM == 2 ? 1 : scale.z);
    flat.front = v3_unit(v3_times(v3_cross(flat.sides[0], flat.sides[1]), handedness));
    return flat;
}

static inline V3 random_point_on(const Sheet *sheet, int part) {
    Flat flat = flat_of(sheet, part);
    double u = random_float(0.05f, 0.9f), v = DIM == 2 ? 0 : (1 - u) * random_float(0.1f, 0.9f);
    return v3_step(v3_step(flat.corner, flat.sides[0], u), flat.sides[1], v);
}

static inline Vec random_point_near(const Sheet *sheet, float range) {
    V3 on = random_point_on(sheet, random_below(sheet->facet_count));
    return v3_rounded(v3_add(on, v3_of(random_vec(range))));
}

// By Cramer's rule. It is infinite for a miss.
static inline double distance_to_flat(const Flat *flat, V3 origin, V3 unit) {
    V3 normal = v3_cross(flat->sides[0], flat->sides[1]), offset = v3_sub(flat->corner, origin);
    double whole = v3_dot(normal, unit), t = v3_dot(normal, offset) / whole;
    double u = -v3_dot(v3_cross(offset, flat->sides[1]), unit) / whole;
    double v = -v3_dot(v3_cross(flat->sides[0], offset), unit) / whole;
    return whole != 0 && t >= 0 && u >= 0 && v >= 0 && u + v <= 1 ? t : INFINITY;
}

static inline bool same_impact(Impact a, Impact b) {
    return a.hit == b.hit && a.at == b.at && a.part == b.part && a.back_face == b.back_face &&
           same_bits(&a.normal, &b.normal, sizeof a.normal);
}

static inline const SurfaceKernels *surface_kernels_for(tac_simd simd) {
    return KERNELS_FOR(INTERNAL(surface_kernels), simd);
}

// Casts a ray at every lane width, which must all agree.
static inline Impact cast_at_sheet(const Sheet *sheet, Ray ray, bool one_sided) {
    Line line;
    EXPECT(check_ray(&ray, &line, NULL));
    Placed placed = {&sheet->shape, frame_of(sheet->pose), one_sided};
    Impact impact = sheet->shape.geometry->concave->raycast(&line, &placed);
    FOR_EACH_SIMD (simd)
        EXPECT(same_impact(surface_kernels_for(simd)->raycast(&line, &placed), impact));
    return impact;
}

// A random ray must hit what brute force does. Returns whether it hit.
static inline bool check_random_ray(const Sheet *sheet) {
    Vec origin = random_point_near(sheet, one_in(5) ? 300 : 4);
    Ray ray = {origin, v3_rounded(v3_sub(v3_of(random_point_near(sheet, 1)), v3_of(origin))),
               one_in(3) ? random_float(0.1f, 9) : 0};
    bool one_sided = one_in(3);
    V3 unit = v3_unit(v3_of(ray.direction));
    double nearest = INFINITY;
    for (int part = 0; part < sheet->facet_count; part++) {
        Flat flat = flat_of(sheet, part);
        if (!one_sided || v3_dot(flat.front, unit) < 0)
            nearest = fmin(nearest, distance_to_flat(&flat, v3_of(origin), unit));
    }
    Impact impact = cast_at_sheet(sheet, ray, one_sided);
    EXPECT(impact.hit == (nearest < (ray.max_distance > 0 ? ray.max_distance : INFINITY)));
    if (!impact.hit)
        return false;
    Flat flat = flat_of(sheet, (int)impact.part);
    EXPECT_NEAR(impact.at, nearest, 1e-7);
    EXPECT_NEAR(distance_to_flat(&flat, v3_of(origin), unit), nearest, 1e-7);
    EXPECT(impact.back_face == (v3_dot(flat.front, unit) > 0));
    EXPECT_NEAR(v3_dot(v3_of(narrow(impact.normal)), flat.front), impact.back_face ? -1 : 1, 1e-6);
    return true;
}

#endif
