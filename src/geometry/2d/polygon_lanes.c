// Polygons against each other, a lane to a pair: separating axes, then clipping.
#include "geometry/batch_lanes.h"
#include "geometry/hull.h"

// In the world's directions, from the origin of the pair's first shape.
typedef struct {
    Vecs start, edge, normal;
} Sides;

// A lane with fewer sides than `count` repeats its last, which changes no answer.
typedef struct {
    Sides sides[MAX_KERNEL_VERTICES];
    uint32_t count;
    Floats size; // of its coordinates
} Polygons;

// A box is this square, scaled and moved.
static const Vec unit_square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};

typedef struct {
    const Vec *vertices[LANES];
    uint32_t last[LANES];
    bool all_alike; // whether every lane has the same vertices
    Vecs scale, shift;
} Outlines;

// Returns the most sides in any lane.
ALWAYS_INLINE uint32_t find_outlines(const void *const shapes[LANES], Outlines *outlines,
                                     Bools *valid) {
    uint32_t most = 0;
    outlines->all_alike = true;
    for (int lane = 0; lane < LANES; lane++) {
        const Shape *shape = shapes[lane];
        bool box = shape->kind == TAC_SHAPE_BOX;
        outlines->vertices[lane] = box ? unit_square : hull_of(shape)->vertices;
        outlines->last[lane] = box ? 3 : hull_of(shape)->vertex_count - 1;
        outlines->all_alike &= outlines->vertices[lane] == outlines->vertices[0];
        most = max_u32(most, outlines->last[lane] + 1);
    }
    Floats fields[8]; // kind, radius, from, to and scale
    f_gather(shapes, 0, 8, fields);
    Bools box = i_less(f_bits(fields[0]), i_splat(TAC_SHAPE_HULL));
    Vecs from = v_of(fields + 2), size = v_sub(v_of(fields + 4), from);
    outlines->scale = v_select(box, size, v_of(fields + 6));
    outlines->shift = v_select(box, from, v_zero());
    *valid = b_and(*valid, f_at_most(f_abs(fields[1]), f_zero()));
    for (int k = 0; k < 2; k++)
        *valid = b_and(*valid, size_is_tame(f_select(box, size.at[k], f_abs(fields[6 + k]))));
    return most;
}

// The two ends of each lane's side `i`.
ALWAYS_INLINE void load_ends(const Outlines *outlines, uint32_t i, Floats fields[4]) {
    if (outlines->all_alike) {
        const Vec *ends = outlines->vertices[0] + i;
        fields[0] = f_splat(ends[0].x), fields[1] = f_splat(ends[0].y);
        fields[2] = f_splat(ends[1].x), fields[3] = f_splat(ends[1].y);
        return;
    }
    const void *ends[LANES];
    for (int lane = 0; lane < LANES; lane++)
        ends[lane] = outlines->vertices[lane] + min_u32(i, outlines->last[lane]);
    f_gather4(ends, 0, fields);
}

static void load_polygons(const void *const shapes[LANES], const Poses *poses, Vecs origin,
                          Polygons *polygons, Bools *valid) {
    Outlines outlines;
    uint32_t count = polygons->count = find_outlines(shapes, &outlines, valid);
    Bases basis = bases_of(poses->rotation), scaled;
    for (int k = 0; k < 2; k++)
        scaled.axis[k] = v_times(basis.axis[k], outlines.scale.at[k]);
    Vecs shifted = v_add(origin, v_to_world(&basis, outlines.shift));
    Floats outward = f_flip(f_splat(-1), f_mul(outlines.scale.at[0], outlines.scale.at[1]));
    Floats size = f_zero(), shortest = f_splat(INFINITY);
    for (uint32_t i = 0; i < count; i++) {
        Floats fields[4];
        load_ends(&outlines, i, fields);
        // Subtracting before turning keeps the direction of a short side.
        Vecs edge = v_to_world(&scaled, v_sub(v_of(fields + 2), v_of(fields)));
        Vecs start = v_to_world(&scaled, v_of(fields));
        Floats length = v_length(edge);
        polygons->sides[i] = (Sides){v_add(start, shifted), edge,
                                     v_times(v_perpendicular(edge), f_div(outward, length))};
        size = f_max(size, v_size(start));
        shortest = f_min(shortest, length);
    }
    polygons->size = f_add(size, v_size(outlines.shift));
    *valid = b_and(*valid, f_greater(shortest, f_splat(SMALLEST_SIZE * SMALLEST_SIZE)));
    *valid = b_and(*valid, poses_are_tame(poses));
}

ALWAYS_INLINE Sides select_sides(Bools which, const Sides *yes, const Sides *no) {
    return (Sides){v_select(which, yes->start, no->start), v_select(which, yes->edge, no->edge),
                   v_select(which, yes->normal, no->normal)};
}

// Finds the side of `own` that `other` is farthest in front of, and returns how far. Four sides go
// at a time, so that no minimum has to wait for the last.
static Floats best_side(const Polygons *own, const Polygons *other, Sides *best) {
    enum { AT_ONCE = 4 };
    Floats most = f_splat(-INFINITY);
    Sides found = own->sides[0];
    for (uint32_t first = 0; first < own->count; first += AT_ONCE) {
        const Sides *sides[AT_ONCE];
        Floats lowest[AT_ONCE];
        for (uint32_t i = 0; i < AT_ONCE; i++) {
            sides[i] = &own->sides[min_u32(first + i, own->count - 1)];
            lowest[i] = f_splat(INFINITY);
        }
        for (uint32_t j = 0; j < other->count; j++)
            for (int i = 0; i < AT_ONCE; i++)
                lowest[i] = f_min(lowest[i], v_dot(other->sides[j].start, sides[i]->normal));
        for (int i = 0; i < AT_ONCE; i++) {
            Floats gap = f_sub(lowest[i], v_dot(sides[i]->start, sides[i]->normal));
            found = select_sides(f_greater(gap, most), sides[i], &found);
            most = f_max(gap, most);
        }
    }
    *best = found;
    return most;
}

ALWAYS_INLINE Sides side_of_either(Bools second, const Polygons both[2], uint32_t i) {
    return select_sides(second, &both[1].sides[min_u32(i, both[1].count - 1)],
                        &both[0].sides[min_u32(i, both[0].count - 1)]);
}

// The side, of the polygon that is not the reference, that faces `normal` most squarely.
ALWAYS_INLINE Sides incident_side(const Polygons both[2], Bools second_is_reference, Vecs normal) {
    Sides best = both[0].sides[0];
    Floats least = f_splat(INFINITY);
    for (uint32_t i = 0; i < max_u32(both[0].count, both[1].count); i++) {
        Sides side = side_of_either(b_not(second_is_reference), both, i);
        Floats facing = v_dot(side.normal, normal);
        best = select_sides(f_less(facing, least), &side, &best);
        least = f_min(facing, least);
    }
    return best;
}

// The ends of the part of `incident` that lies over `reference`.
ALWAYS_INLINE void clip(const Sides *incident, const Sides *reference, Vecs points[2]) {
    Floats start = v_dot(v_sub(incident->start, reference->start), reference->edge);
    Floats inverse = f_div(f_splat(1), v_dot(incident->edge, reference->edge));
    Floats to_start = f_mul(f_negate(start), inverse);
    Floats to_end = f_mul(f_sub(v_dot(reference->edge, reference->edge), start), inverse);
    points[0] = v_advance(incident->start, incident->edge, f_clamp_unit(to_start));
    points[1] = v_advance(incident->start, incident->edge, f_clamp_unit(to_end));
}

// Keeps the clipped points that are in the reference polygon: a deep one can be out of its back.
ALWAYS_INLINE void find_points(const Polygons both[2], Bools second, const Sides *reference,
                               Floats slack, Contacts *found) {
    Sides incident = incident_side(both, second, reference->normal);
    clip(&incident, reference, found->points);
    Bools *has = found->has_point;
    for (int k = 0; k < 2; k++) {
        Floats depth = v_dot(v_sub(reference->start, found->points[k]), reference->normal);
        has[k] = f_greater(depth, f_zero());
        found->depths[k] = f_min(depth, found->depth);
    }
    for (uint32_t i = 0; i < max_u32(both[0].count, both[1].count); i++) {
        Sides side = side_of_either(second, both, i);
        for (int k = 0; k < 2; k++)
            has[k] = b_and(has[k],
                           f_less(v_dot(v_sub(found->points[k], side.start), side.normal), slack));
    }
}

static void polygons(const Batch *batch, const Job *jobs) {
    Operands in;
    find_operands(batch, jobs, &in);
    Poses a = gather_poses(in.poses[0], 0), b = gather_poses(in.poses[1], 0);
    Vecs offset = v_sub(b.position, a.position);
    Polygons both[2];
    Bools valid = b_splat(true);
    load_polygons(in.shapes[0], &a, v_zero(), &both[0], &valid);
    load_polygons(in.shapes[1], &b, offset, &both[1], &valid);
    Floats size = f_add(f_add(both[0].size, both[1].size), v_size(offset));
    valid = b_and(valid, size_is_tame(size));
    Floats sure_gap = f_scale(size, SURE_GAP), rounding = f_scale(sure_gap, 0.05f);
    Sides of_a, of_b;
    Floats gap_a = best_side(&both[0], &both[1], &of_a),
           gap_b = best_side(&both[1], &both[0], &of_b);
    Bools second = f_greater(gap_b, f_add(gap_a, rounding));
    Floats gap = f_select(second, gap_b, gap_a);
    Verdicts verdicts = {b_and(valid, f_greater(gap, sure_gap)),
                         b_and(valid, f_less(gap, f_negate(sure_gap))), b_splat(false)};
    if (batch->contacts && b_all(verdicts.apart)) {
        clear_contacts(batch, jobs);
    } else if (batch->contacts) {
        Sides reference = select_sides(second, &of_b, &of_a);
        Contacts found;
        found.most_points = 2;
        found.normal = v_select(second, v_flip(of_b.normal, f_splat(-1)), of_a.normal);
        found.depth = f_negate(gap);
        find_points(both, second, &reference, rounding, &found);
        verdicts.overlapping =
            b_and(verdicts.overlapping, b_or(found.has_point[0], found.has_point[1]));
        for (int k = 0; k < 2; k++)
            found.points[k] = v_add(found.points[k], a.position);
        store_contacts(batch, jobs, verdicts.overlapping, &found);
    }
    store_verdicts(batch, jobs, verdicts);
}

const PolytopeKernels KERNELS_NAME(INTERNAL(polytope_kernels)) = {LANES, polygons};
