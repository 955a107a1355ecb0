// Two polyhedra by separating axes, with their faces, vertices or edges spread over the lanes.
// Edge pairs are pruned on the Gauss map, as in Gregorius, "The Separating Axis Test between Convex
// Polyhedra" (GDC 2013).
#include "geometry/3d/polyhedron_lanes.h"

// The least overlap so far, along a normal from the first shape toward the second.
typedef struct {
    float depth, normal[3];
    uint32_t edges[2]; // places among the listed ones, or NONE if it is a face's normal
} Axis;

// How high some vertices of one shape are along the normal of each face of the other: all of them,
// if they fit, or else every second or fourth.
enum { MOST_HEIGHTS = 2048, MOST_MARKS = 32 };

typedef struct {
    float at[MOST_HEIGHTS]; // by group of faces, then by vertex, then by lane
    uint32_t vertex_count;
} Heights;

// One vertex in 2 to this power gets its heights kept.
ALWAYS_INLINE int thinning(uint32_t faces, uint32_t vertices) {
    uint32_t most = min_u32(MOST_MARKS, MOST_HEIGHTS / hull_row_length(faces));
    return (vertices > most) + (vertices > 2 * most);
}

// The first face whose depth is `depth`.
ALWAYS_INLINE uint32_t face_at(const float *depths, uint32_t count, float depth) {
    uint32_t face = 0;
    for (uint32_t i = (count - 1) / LANES * LANES; i < count; i -= LANES) {
        unsigned bits = b_bits(f_at_most(f_load(&depths[i]), f_splat(depth)));
        uint32_t first = i + (uint32_t)lowest_bit(bits | 1u << LANES);
        face = bits ? first : face;
    }
    return face;
}

// `sign` is 1 if `own` is the first shape, and -1 if not.
static void try_faces(const Polyhedron *own, const Polyhedron *other, float sign, Heights *heights,
                      Axis *best) {
    float depths[MAX_FACES], *height = heights->at;
    uint32_t faces = own->hull->face_count, vertices = other->hull->vertex_count;
    int shift = thinning(faces, vertices);
    uint32_t kept = heights->vertex_count = ((vertices - 1) >> shift) + 1;
    Floats least = f_splat(INFINITY);
    for (uint32_t i = 0; i < faces; i += LANES, height += kept * LANES) {
        Vecs normal = LOAD_VECS(own->normals, i);
        Floats lowest = f_splat(INFINITY);
        UNROLLED
        for (size_t j = 0; j < vertices; j++) {
            Floats along = v_dot(normal, SPLAT_VECS(other->vertices, j));
            f_store(height + (j >> shift) * LANES, along);
            lowest = f_min(lowest, along);
        }
        Floats depth = f_sub(f_load(&own->offsets[i]), lowest);
        f_store(&depths[i], depth);
        least = f_min(depth, least);
    }
    float depth = least_lane(least);
    uint32_t face = face_at(depths, faces, depth);
    if (depth < best->depth)
        *best = (Axis){depth,
                       {sign * own->normals[0][face], sign * own->normals[1][face],
                        sign * own->normals[2][face]},
                       {NONE, NONE}};
}

// Gives each face a bit for each of those vertices that is more than `limit` behind it.
ALWAYS_INLINE void mark_deep_vertices(const Polyhedron *own, const Heights *heights, float limit,
                                      uint32_t marks[MAX_FACES]) {
    size_t vertices = heights->vertex_count;
    for (uint32_t i = 0; i < own->hull->face_count; i += LANES) {
        Floats level = f_sub(f_load(&own->offsets[i]), f_splat(limit));
        const float *height = &heights->at[i * vertices], *end = height + vertices * LANES;
        Ints bits = i_splat(0);
        UNROLLED
        for (; height < end; height += LANES) // the sign bit of the difference says which is higher
            bits = i_or(i_add(bits, bits), i_shift_right(f_bits(f_sub(f_load(height), level)), 31));
        i_store(&marks[i], bits);
    }
}

typedef struct {
    float starts[3][MAX_EDGES], directions[3][MAX_EDGES], normals[2][3][MAX_EDGES];
    uint32_t count;
} Edges;

ALWAYS_INLINE void list_edge(const Polyhedron *own, const HullEdge *edge, Edges *edges) {
    uint32_t i = edges->count++;
    for (int k = 0; k < 3; k++) {
        edges->starts[k][i] = own->vertices[k][edge->ends[0]];
        edges->directions[k][i] = own->vertices[k][edge->ends[1]] - edges->starts[k][i];
        edges->normals[0][k][i] = own->normals[k][edge->faces[0]];
        edges->normals[1][k][i] = own->normals[k][edge->faces[1]];
    }
}

// A spare lane's edge has no normals, so it faces nothing.
ALWAYS_INLINE void pad_edges(Edges *edges) {
    for (int k = 0; k < 3; k++) {
        float *rows[] = {edges->starts[k], edges->directions[k], edges->normals[0][k],
                         edges->normals[1][k]};
        for (size_t row = 0; row < COUNT_OF(rows); row++)
            f_store(rows[row] + edges->count, f_zero());
    }
}

// If a vertex of the other shape lies at least the best depth behind both faces of an edge, it does
// so along every normal of that edge, and the edge cannot do better. That leaves very few.
static void list_promising_edges(const Polyhedron *own, const Heights *heights, const Axis *best,
                                 Edges *edges) {
    uint32_t marks[MAX_FACES], total = own->hull->edge_count;
    mark_deep_vertices(own, heights, best->depth > 0 ? best->depth : 0, marks);
    edges->count = 0;
    for (uint32_t first = 0; first < total; first += 64) {
        const HullEdge *some = own->hull->edges + first;
        uint64_t promising = 0;
        UNROLLED
        for (uint32_t i = min_u32(total - first, 64); i-- > 0;)
            promising = 2 * promising + ((marks[some[i].faces[0]] & marks[some[i].faces[1]]) == 0);
        for (; promising; promising &= promising - 1)
            list_edge(own, &some[lowest_bit(promising)], edges);
    }
    pad_edges(edges);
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

// How far the shapes overlap along a unit `normal`, from the first toward the second.
ALWAYS_INLINE float depth_along(const Polyhedron both[2], Vecs normal) {
    return reach_along(&both[0], normal) + reach_along(&both[1], v_flip(normal, f_splat(-1)));
}

// Rounding can pass off edges that are near parallel as a pair, so an axis that seems better is
// measured against all the vertices. `edges` are those of the first lane.
static void confirm_axes(const Polyhedron both[2], Vecs axes, Floats along, unsigned lanes,
                         const uint32_t edges[2], Axis *best) {
    float normals[3][LANES];
    Vecs unit = v_normalized(axes);
    for (int k = 0; k < 3; k++)
        f_store(normals[k], unit.at[k]);
    for (; lanes; lanes &= (lanes - 1) & b_bits(seems_better(axes, along, best))) {
        uint32_t lane = (uint32_t)lowest_bit(lanes);
        float depth = depth_along(both, SPLAT_VECS(normals, lane));
        if (depth < best->depth)
            *best = (Axis){depth,
                           {normals[0][lane], normals[1][lane], normals[2][lane]},
                           {edges[0], edges[1] + lane}};
    }
}

static void try_edges(const Polyhedron both[2], const Edges *a, const Edges *b, Axis *best) {
    for (uint32_t i = 0; i < a->count; i++) {
        Vecs along_a = SPLAT_VECS(a->directions, i);
        for (uint32_t j = 0; j < b->count; j += LANES) {
            Vecs along_b = LOAD_VECS(b->directions, j);
            Bools on_a, on_b;
            Vecs out_of_a = normal_across(SPLAT_VECS(a->normals[0], i),
                                          SPLAT_VECS(a->normals[1], i), along_b, &on_a);
            Vecs out_of_b = normal_across(LOAD_VECS(b->normals[0], j), LOAD_VECS(b->normals[1], j),
                                          along_a, &on_b);
            Bools facing = b_and(b_and(on_a, on_b), f_less(v_dot(out_of_a, out_of_b), f_zero()));
            Vecs axis = v_cross(along_a, along_b);
            facing = b_and(facing, f_greater(v_size(axis), f_splat(1e-15f)));
            axis = v_flip(axis, v_dot(axis, out_of_a));
            Floats along = v_dot(axis, v_sub(SPLAT_VECS(a->starts, i), LOAD_VECS(b->starts, j)));
            unsigned better = b_bits(b_and(facing, seems_better(axis, along, best)));
            if (better)
                confirm_axes(both, axis, along, better, (uint32_t[]){i, j}, best);
        }
    }
}

// Everything about one pair.
typedef struct {
    Polyhedron both[2];
    Heights heights[2];
    Edges edges[2];
    Axis best;
    float sure_gap;
} Trial;

static void try_all_edges(Trial *trial) {
    const Polyhedron *both = trial->both;
    Axis across = trial->best;
    // A face wins a near tie, for its points.
    float sure_depth = SURE_DEPTH * (both[0].extent + both[1].extent);
    across.depth -= 0.05f * trial->sure_gap < sure_depth ? 0.05f * trial->sure_gap : sure_depth;
    for (int i = 0; i < 2; i++) {
        list_promising_edges(&both[i], &trial->heights[i], &across, &trial->edges[i]);
        if (trial->edges[i].count == 0)
            return;
    }
    try_edges(both, &trial->edges[0], &trial->edges[1], &across);
    if (across.edges[0] != NONE)
        trial->best = across;
}

static Verdict judge(const Batch *batch, Job job, Trial *trial) {
    Polyhedron *both = trial->both;
    const Pose *a = job_pose(batch, job, 0), *b = job_pose(batch, job, 1);
    Vec offset = {b->position.x - a->position.x, b->position.y - a->position.y,
                  b->position.z - a->position.z};
    Placing placings[2];
    float size = f_first_lane(v_size(splat_vec(offset)));
    size += start_polyhedron(&both[0], job_shape(batch, job, 0), a, (Vec){0}, &placings[0]);
    size += start_polyhedron(&both[1], job_shape(batch, job, 1), b, offset, &placings[1]);
    // An edge's direction squared, and crossed with another's, must fit a float too.
    if (!(size > 1e3f * SMALLEST_SIZE && size < 1e-2f * LARGEST_SIZE))
        return UNSURE;
    float sure_gap = trial->sure_gap = SURE_GAP * size;
    // The line between them parts most shapes that are apart, and needs no faces.
    if (f_first_lane(v_size(splat_vec(offset))) > SMALLEST_SIZE &&
        depth_along(both, v_normalized(splat_vec(offset))) < -sure_gap)
        return APART;
    for (int i = 0; i < 2; i++)
        finish_polyhedron(&both[i], &placings[i]);
    Axis *best = &trial->best;
    *best = (Axis){INFINITY, {0}, {NONE, NONE}};
    try_faces(&both[0], &both[1], 1, &trial->heights[0], best);
    if (best->depth >= -sure_gap)
        try_faces(&both[1], &both[0], -1, &trial->heights[1], best);
    if (best->depth >= -sure_gap)
        try_all_edges(trial);
    return best->depth < -sure_gap ? APART : best->depth > sure_gap ? NEEDS_POINTS : UNSURE;
}

// Midway between the best axis's edges, where they cross. Returns false if it has none, if faces
// have to be clipped all the same, or if that point is not in both shapes.
static bool find_crossing(const Trial *trial, Vec *crossing) {
    const uint32_t *at = trial->best.edges;
    if (at[0] == NONE)
        return false;
    const Edges *a = &trial->edges[0], *b = &trial->edges[1];
    Vecs normal = v_splat(trial->best.normal), start = SPLAT_VECS(a->starts, at[0]);
    Vecs edge = SPLAT_VECS(a->directions, at[0]),
         apart = v_sub(SPLAT_VECS(b->starts, at[1]), start);
    Vecs across_b = v_cross(SPLAT_VECS(b->directions, at[1]), normal);
    Floats along = f_clamp_unit(f_div(v_dot(apart, across_b), v_dot(edge, across_b)));
    Vecs point =
        v_advance(v_advance(start, edge, along), normal, f_scale(v_dot(apart, normal), 0.5f));
    *crossing =
        (Vec){f_first_lane(point.at[0]), f_first_lane(point.at[1]), f_first_lane(point.at[2])};
    float slack = 0.05f * trial->sure_gap;
    return !faces_or_excludes(&trial->both[0], normal, point, slack) &&
           !faces_or_excludes(&trial->both[1], v_flip(normal, f_splat(-1)), point, slack);
}

static void polyhedra(const Batch *batch, const Job *jobs) {
    static const Contact none;
    Trial trial;
    Verdict verdict = judge(batch, jobs[0], &trial);
    Contact *contact = &batch->contacts[jobs[0] / 2];
    *contact = none;
    if (verdict == NEEDS_POINTS) {
        const float *best = trial.best.normal;
        Dvec normal = widen((Vec){best[0], best[1], best[2]});
        contact->normal = narrow(jobs[0] % 2 ? negated(normal) : normal);
        contact->depth = trial.best.depth;
    }
    Vec crossing;
    if (verdict == NEEDS_POINTS && find_crossing(&trial, &crossing)) {
        set_only_point(contact, add(widen(crossing), widen(job_pose(batch, jobs[0], 0)->position)));
        verdict = OVERLAPPING;
    }
    batch->verdicts[jobs[0] / 2] = (uint8_t)verdict;
}

const PolytopeKernels KERNELS_NAME(INTERNAL(polytope_kernels)) = {1, polyhedra, polyhedra};
