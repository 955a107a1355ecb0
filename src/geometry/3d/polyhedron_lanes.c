// Two polyhedra by separating axes, with their faces, vertices or edges spread over the lanes.
// Edge pairs are pruned on the Gauss map, as in Gregorius, "The Separating Axis Test between Convex
// Polyhedra" (GDC 2013).
#include "geometry/batch_lanes.h"
#include "geometry/hull.h"

// Euler's formula bounds the faces and edges. Arrays are padded to whole lanes by repeating.
enum {
    MAX_FACES = 2 * MAX_KERNEL_VERTICES,
    MAX_EDGES = 3 * MAX_KERNEL_VERTICES,
};

// In the world's directions, from the origin of the pair's first shape.
typedef struct {
    const Hull *hull;
    float vertices[3][MAX_KERNEL_VERTICES];
    float normals[3][MAX_FACES], offsets[MAX_FACES];
    float extent;
} Polyhedron;

// The least overlap so far, along a normal from the first shape toward the second.
typedef struct {
    float depth, normal[3];
} Axis;

// A box is this cube, scaled and moved. Only the members that this file reads are there.
static const Vec cube_vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                    {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
static const Plane cube_planes[] = {{{{-1, 0, 0}}, 0}, {{{1, 0, 0}}, 1},  {{{0, -1, 0}}, 0},
                                    {{{0, 1, 0}}, 1},  {{{0, 0, -1}}, 0}, {{{0, 0, 1}}, 1}};
static const HullEdge cube_edges[] = {{{0, 1}, {2, 4}}, {{2, 3}, {4, 3}}, {{4, 5}, {5, 2}},
                                      {{6, 7}, {3, 5}}, {{0, 2}, {4, 0}}, {{1, 3}, {1, 4}},
                                      {{4, 6}, {0, 5}}, {{5, 7}, {5, 1}}, {{0, 4}, {0, 2}},
                                      {{1, 5}, {2, 1}}, {{2, 6}, {3, 0}}, {{3, 7}, {1, 3}}};
static const Hull unit_cube = {.vertex_count = 8,
                               .face_count = 6,
                               .edge_count = 12,
                               .vertices = cube_vertices,
                               .planes = cube_planes,
                               .edges = cube_edges};

#define LOAD_VECS(rows, i)                                                                         \
    ((Vecs){{f_load(&(rows)[0][i]), f_load(&(rows)[1][i]), f_load(&(rows)[2][i])}})
#define SPLAT_VECS(rows, i)                                                                        \
    ((Vecs){{f_splat((rows)[0][i]), f_splat((rows)[1][i]), f_splat((rows)[2][i])}})

static void place_vertices(Polyhedron *out, const Bases *scaled, Vecs origin) {
    uint32_t count = out->hull->vertex_count;
    for (uint32_t i = 0; i < count; i += LANES) {
        float rows[3][LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const Vec *vertex = &out->hull->vertices[min_u32(i + lane, count - 1)];
            rows[0][lane] = vertex->x, rows[1][lane] = vertex->y, rows[2][lane] = vertex->z;
        }
        Vecs placed = v_add(v_to_world(scaled, LOAD_VECS(rows, 0)), origin);
        for (int k = 0; k < 3; k++)
            f_store(&out->vertices[k][i], placed.at[k]);
    }
}

static void place_faces(Polyhedron *out, const Bases *unscaled, Vecs origin) {
    uint32_t count = out->hull->face_count;
    for (uint32_t i = 0; i < count; i += LANES) {
        float planes[LANES][4];
        const void *records[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            double plane[4];
            memcpy(plane, &out->hull->planes[min_u32(i + lane, count - 1)], sizeof plane);
            for (int k = 0; k < 4; k++)
                planes[lane][k] = (float)plane[k];
            records[lane] = planes[lane];
        }
        Floats fields[4];
        f_gather4(records, 0, fields);
        Vecs normal = v_to_world(unscaled, v_of(fields));
        Floats inverse = f_div(f_splat(1), v_length(normal));
        normal = v_times(normal, inverse);
        for (int k = 0; k < 3; k++)
            f_store(&out->normals[k][i], normal.at[k]);
        f_store(&out->offsets[i], f_mul_add(fields[3], inverse, v_dot(normal, origin)));
    }
}

static Poses splat_pose(const Pose *pose) {
    float fields[POSE_FLOATS];
    memcpy(fields, pose, sizeof fields);
    return (Poses){
        v_splat(fields),
        {{f_splat(fields[3]), f_splat(fields[4]), f_splat(fields[5]), f_splat(fields[6])}}};
}

static Vecs splat_vec(Vec v) { return (Vecs){{f_splat(v.x), f_splat(v.y), f_splat(v.z)}}; }

// Returns the size of the shape's coordinates, or NaN if a number is out of the kernel's range.
static float place_polyhedron(Polyhedron *out, const Shape *shape, const Poses *pose, Vecs origin) {
    bool box = shape->kind == TAC_SHAPE_BOX;
    out->hull = box ? &unit_cube : hull_of(shape);
    Vecs low = splat_vec(box ? shape->from : shape->geometry->bounds.min);
    Vecs high = splat_vec(box ? shape->to : shape->geometry->bounds.max);
    Vecs scale = box ? v_sub(high, low) : splat_vec(shape->scale);
    Bases basis = bases_of(pose->rotation), scaled, unscaled;
    Bools valid = b_and(poses_are_tame(pose), b_splat(shape->radius == 0));
    for (int k = 0; k < 3; k++) {
        scaled.axis[k] = v_times(basis.axis[k], scale.at[k]);
        unscaled.axis[k] = v_times(basis.axis[k], f_div(f_splat(1), scale.at[k]));
        valid = b_and(valid, size_is_tame(box ? scale.at[k] : f_abs(scale.at[k])));
    }
    origin = box ? v_add(origin, v_to_world(&basis, low)) : origin;
    place_vertices(out, &scaled, origin);
    place_faces(out, &unscaled, origin);
    out->extent = f_first_lane(v_size(box ? scale : v_times_each(v_sub(high, low), scale)));
    Vecs corners = v_add(v_abs(low), v_abs(high));
    return b_all(valid) ? f_first_lane(v_size(box ? corners : v_times_each(corners, scale))) : NAN;
}

// `sign` is 1 if `own` is the first shape, and -1 if not.
static void try_faces(const Polyhedron *own, const Polyhedron *other, float sign, Axis *best) {
    float depths[MAX_FACES];
    uint32_t least = 0;
    for (uint32_t i = 0; i < own->hull->face_count; i += LANES) {
        Vecs normal = LOAD_VECS(own->normals, i);
        Floats lowest = f_splat(INFINITY);
        for (uint32_t j = 0; j < other->hull->vertex_count; j++)
            lowest = f_min(lowest, v_dot(normal, SPLAT_VECS(other->vertices, j)));
        f_store(&depths[i], f_sub(f_load(&own->offsets[i]), lowest));
    }
    float depth = best->depth;
    for (uint32_t i = 0; i < own->hull->face_count; i++) {
        least = depths[i] < depth ? i : least;
        depth = depths[i] < depth ? depths[i] : depth;
    }
    if (depth < best->depth)
        *best = (Axis){depth,
                       {sign * own->normals[0][least], sign * own->normals[1][least],
                        sign * own->normals[2][least]}};
}

// The first vertex that is farthest along `sign` times `normal`, and how far that is.
static uint32_t leading_vertex(const Polyhedron *shape, const float normal[3], float sign,
                               float *reach) {
    float heights[MAX_KERNEL_VERTICES], highest = -INFINITY;
    Vecs direction = v_flip(v_splat(normal), f_splat(sign));
    for (uint32_t i = 0; i < shape->hull->vertex_count; i += LANES)
        f_store(&heights[i], v_dot(direction, LOAD_VECS(shape->vertices, i)));
    uint32_t best = 0;
    for (uint32_t i = 0; i < shape->hull->vertex_count; i++) {
        best = heights[i] > highest ? i : best;
        highest = heights[i] > highest ? heights[i] : highest;
    }
    *reach = highest;
    return best;
}

typedef struct {
    float starts[3][MAX_EDGES], directions[3][MAX_EDGES], normals[2][3][MAX_EDGES];
    uint32_t count;
} Edges;

// If a point of the other shape lies at least the best depth behind both faces of an edge, it does
// so along every normal of that edge, and the edge cannot do better. Its leading vertex rules out
// most edges that way.
static void list_promising_edges(const Polyhedron *own, const Polyhedron *other, float sign,
                                 const Axis *best, Edges *edges) {
    float reach, behind[MAX_FACES];
    uint32_t lead = leading_vertex(other, best->normal, -sign, &reach), count = 0;
    for (uint32_t i = 0; i < own->hull->face_count; i += LANES) {
        Floats height = v_dot(LOAD_VECS(own->normals, i), SPLAT_VECS(other->vertices, lead));
        f_store(&behind[i], f_sub(f_load(&own->offsets[i]), height));
    }
    uint8_t listed[MAX_EDGES] = {0};
    float limit = best->depth > 0 ? best->depth : 0;
    for (uint32_t i = 0; i < own->hull->edge_count; i++) {
        const uint32_t *faces = own->hull->edges[i].faces;
        listed[count] = (uint8_t)i;
        count += (uint32_t)(behind[faces[0]] < limit) | (uint32_t)(behind[faces[1]] < limit);
    }
    edges->count = count;
    for (uint32_t i = 0; i < count || i % LANES != 0; i++) {
        const HullEdge *edge = &own->hull->edges[listed[min_u32(i, count - 1)]];
        for (int k = 0; k < 3; k++) {
            edges->starts[k][i] = own->vertices[k][edge->ends[0]];
            edges->directions[k][i] = own->vertices[k][edge->ends[1]] - edges->starts[k][i];
            edges->normals[0][k][i] = own->normals[k][edge->faces[0]];
            edges->normals[1][k][i] = own->normals[k][edge->faces[1]];
        }
    }
}

// The outward normal of an edge that is at right angles to `across`, of any length. `exists` says
// whether the edge has one.
ALWAYS_INLINE Vecs normal_across(Vecs first, Vecs second, Vecs across, Bools *exists) {
    Floats lean_first = v_dot(first, across), lean_second = v_dot(second, across);
    *exists = f_less(f_mul(lean_first, lean_second), f_zero());
    return v_advance(v_times(first, f_abs(lean_second)), second, f_abs(lean_first));
}

// x |x|, which orders as x does. It lets depths be compared before their axes are normalised.
ALWAYS_INLINE Floats signed_square(Floats x) { return f_mul(x, f_abs(x)); }

// `along` is the overlap along `axis`, times that axis's length.
ALWAYS_INLINE Bools seems_better(Vecs axis, Floats along, const Axis *best) {
    return f_less(signed_square(along),
                  f_mul(signed_square(f_splat(best->depth)), v_dot(axis, axis)));
}

// Rounding can pass off edges that are near parallel as a pair, so an axis that seems better is
// measured against all the vertices.
static void confirm_axes(const Polyhedron both[2], Vecs axes, Floats along, unsigned lanes,
                         Axis *best) {
    float normals[3][LANES];
    Vecs unit = v_normalized(axes);
    for (int k = 0; k < 3; k++)
        f_store(normals[k], unit.at[k]);
    for (; lanes; lanes &= (lanes - 1) & b_bits(seems_better(axes, along, best))) {
        int lane = lowest_bit(lanes);
        Axis axis = {0, {normals[0][lane], normals[1][lane], normals[2][lane]}};
        float reach_a, reach_b;
        leading_vertex(&both[0], axis.normal, 1, &reach_a);
        leading_vertex(&both[1], axis.normal, -1, &reach_b);
        axis.depth = reach_a + reach_b;
        *best = axis.depth < best->depth ? axis : *best;
    }
}

static void try_edges(const Polyhedron both[2], Axis *best) {
    Edges a, b;
    list_promising_edges(&both[0], &both[1], 1, best, &a);
    list_promising_edges(&both[1], &both[0], -1, best, &b);
    for (uint32_t i = 0; i < a.count; i++) {
        Vecs along_a = SPLAT_VECS(a.directions, i);
        for (uint32_t j = 0; j < b.count; j += LANES) {
            Vecs along_b = LOAD_VECS(b.directions, j);
            Bools on_a, on_b;
            Vecs out_of_a = normal_across(SPLAT_VECS(a.normals[0], i), SPLAT_VECS(a.normals[1], i),
                                          along_b, &on_a);
            Vecs out_of_b = normal_across(LOAD_VECS(b.normals[0], j), LOAD_VECS(b.normals[1], j),
                                          along_a, &on_b);
            Bools facing = b_and(b_and(on_a, on_b), f_less(v_dot(out_of_a, out_of_b), f_zero()));
            Vecs axis = v_cross(along_a, along_b);
            facing = b_and(facing, f_greater(v_size(axis), f_splat(1e-15f)));
            axis = v_flip(axis, v_dot(axis, out_of_a));
            Floats along = v_dot(axis, v_sub(SPLAT_VECS(a.starts, i), LOAD_VECS(b.starts, j)));
            unsigned better = b_bits(b_and(facing, seems_better(axis, along, best)));
            if (better)
                confirm_axes(both, axis, along, better, best);
        }
    }
}

static Verdict judge(const Batch *batch, Job job, Axis *best) {
    Polyhedron both[2];
    Poses a = splat_pose(job_pose(batch, job, 0)), b = splat_pose(job_pose(batch, job, 1));
    Vecs offset = v_sub(b.position, a.position);
    float size = f_first_lane(v_size(offset));
    size += place_polyhedron(&both[0], job_shape(batch, job, 0), &a, v_zero());
    size += place_polyhedron(&both[1], job_shape(batch, job, 1), &b, offset);
    // An edge's direction squared, and crossed with another's, must fit a float too.
    if (!(size > 1e3f * SMALLEST_SIZE && size < 1e-2f * LARGEST_SIZE))
        return UNSURE;
    float sure_gap = SURE_GAP * size;
    try_faces(&both[0], &both[1], 1, best);
    if (best->depth >= -sure_gap)
        try_faces(&both[1], &both[0], -1, best);
    if (best->depth >= -sure_gap) {
        Axis across_edges = *best;
        // A face wins a near tie, for its points.
        float sure_depth = SURE_DEPTH * (both[0].extent + both[1].extent);
        across_edges.depth -= 0.05f * sure_gap < sure_depth ? 0.05f * sure_gap : sure_depth;
        float to_beat = across_edges.depth;
        try_edges(both, &across_edges);
        *best = across_edges.depth < to_beat ? across_edges : *best;
    }
    return best->depth < -sure_gap ? APART : best->depth > sure_gap ? NEEDS_POINTS : UNSURE;
}

static void polyhedra(const Batch *batch, const Job *jobs) {
    Axis best = {INFINITY, {0}};
    Verdict verdict = judge(batch, jobs[0], &best);
    Contact *contact = &batch->contacts[jobs[0] / 2];
    batch->verdicts[jobs[0] / 2] = (uint8_t)verdict;
    *contact = (Contact){0};
    if (verdict != NEEDS_POINTS)
        return;
    Dvec normal = widen((Vec){best.normal[0], best.normal[1], best.normal[2]});
    contact->normal = narrow(jobs[0] % 2 ? negated(normal) : normal);
    contact->depth = best.depth;
}

const PolytopeKernels KERNELS_NAME(INTERNAL(polytope_kernels)) = {1, polyhedra};
