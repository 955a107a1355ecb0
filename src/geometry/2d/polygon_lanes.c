// Polygons against each other, a lane to a pair.
#include "geometry/2d/polygon_alone_lanes.h"

// A lane with fewer sides than `count` repeats its last, which changes no answer.
typedef struct {
    Sides sides[MAX_KERNEL_VERTICES];
    uint32_t count;
    Floats size; // of its coordinates
} Polygons;

typedef struct {
    Ring rings[LANES];
    bool all_alike; // whether every lane has the same vertices
} Outlines;

// Returns the most sides in any lane.
ALWAYS_INLINE uint32_t find_outlines(const void *const shapes[LANES], Outlines *outlines) {
    uint32_t most = 0;
    outlines->all_alike = true;
    for (int lane = 0; lane < LANES; lane++) {
        Ring ring = outlines->rings[lane] = ring_of(shapes[lane]);
        outlines->all_alike &= ring.vertices == outlines->rings[0].vertices;
        most = max_u32(most, ring.last + 1);
    }
    return most;
}

// The two ends of each lane's side `i`.
ALWAYS_INLINE void load_ends(const Outlines *outlines, uint32_t i, Floats fields[4]) {
    if (outlines->all_alike) {
        const Vec *ends = outlines->rings[0].vertices + i;
        fields[0] = f_splat(ends[0].x), fields[1] = f_splat(ends[0].y);
        fields[2] = f_splat(ends[1].x), fields[3] = f_splat(ends[1].y);
        return;
    }
    const void *ends[LANES];
    for (int lane = 0; lane < LANES; lane++)
        ends[lane] = outlines->rings[lane].vertices + min_u32(i, outlines->rings[lane].last);
    f_gather4(ends, 0, fields);
}

static void load_polygons(const void *const shapes[LANES], const Poses *poses, Vecs origin,
                          Polygons *polygons, Bools *valid) {
    Outlines outlines;
    uint32_t count = polygons->count = find_outlines(shapes, &outlines);
    Floats fields[SHAPE_FLOATS];
    f_gather(shapes, 0, SHAPE_FLOATS, fields);
    Placing placing = start_placing(fields, poses, origin, valid);
    for (uint32_t i = 0; i < count; i++) {
        Floats ends[4];
        load_ends(&outlines, i, ends);
        polygons->sides[i] = place_sides(&placing, ends);
    }
    polygons->size = finish_placing(&placing, valid);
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

ALWAYS_INLINE void keep_points_inside(const Polygons both[2], const Ruling *ruling,
                                      Contacts *found) {
    for (uint32_t i = 0; i < max_u32(both[0].count, both[1].count); i++) {
        Sides side = side_of_either(ruling->second, both, i);
        for (int k = 0; k < 2; k++)
            found->has_point[k] =
                b_and(found->has_point[k], is_behind(found->points[k], &side, ruling));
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
    Sides best[2];
    const Floats gaps[2] = {best_side(&both[0], &both[1], &best[0]),
                            best_side(&both[1], &both[0], &best[1])};
    Ruling ruling = rule_on(gaps, f_add(f_add(both[0].size, both[1].size), v_size(offset)), valid);
    if (batch->contacts && b_all(ruling.verdicts.apart)) {
        clear_contacts(batch, jobs);
    } else if (batch->contacts) {
        Sides reference = select_sides(ruling.second, &best[1], &best[0]);
        Sides incident = incident_side(both, ruling.second, reference.normal);
        Contacts found;
        find_points(&reference, &incident, &ruling, &found);
        keep_points_inside(both, &ruling, &found);
        store_points(batch, jobs, a.position, &found, &ruling.verdicts);
    }
    store_verdicts(batch, jobs, ruling.verdicts);
}

const PolytopeKernels KERNELS_NAME(INTERNAL(polytope_kernels)) = {LANES, polygons, polygons_alone};
