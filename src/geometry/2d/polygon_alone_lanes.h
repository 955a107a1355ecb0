// Two polygons, with their sides spread over the lanes.
#ifndef TACTUS_GEOMETRY_2D_POLYGON_ALONE_LANES_H
#define TACTUS_GEOMETRY_2D_POLYGON_ALONE_LANES_H

#include "geometry/2d/polygon_steps_lanes.h"

enum { MOST_GROUPS = MAX_KERNEL_VERTICES / LANES };

// Spare lanes repeat the last side, which changes no answer.
typedef struct {
    Sides groups[MOST_GROUPS];
    uint32_t count, group_count;
} Spread;

// Returns the size of its coordinates.
ALWAYS_INLINE Floats spread_polygon(const Shape *shape, const Poses *pose, Vecs origin,
                                    Spread *spread, Bools *valid) {
    Ring ring = ring_of(shape);
    Floats fields[SHAPE_FLOATS];
    f_splat_each(shape, SHAPE_FLOATS, fields);
    Placing placing = start_placing(fields, pose, origin, valid);
    spread->count = ring.last + 1;
    spread->group_count = ring.last / LANES + 1;
    for (uint32_t group = 0; group <= ring.last / LANES; group++) {
        const void *sides[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            sides[lane] = ring.vertices + min_u32(group * LANES + lane, ring.last);
        Floats ends[4];
        f_gather4(sides, 0, ends);
        spread->groups[group] = place_sides(&placing, ends);
    }
    placing.farthest = f_negate(f_least(f_negate(placing.farthest)));
    return finish_placing(&placing, valid);
}

// One side, in every lane.
ALWAYS_INLINE Sides side_at(const Spread *spread, uint32_t side) {
    const char *first = (const char *)&spread->groups[side / LANES] + side % LANES * sizeof(float);
    Floats fields[sizeof(Sides) / sizeof(Floats)];
    for (size_t k = 0; k < COUNT_OF(fields); k++)
        f_splat_each(first + k * sizeof(Floats), 1, &fields[k]);
    return (Sides){v_of(fields), v_of(fields + 2), v_of(fields + 4)};
}

// The first side with the least of `scores`, which it sets `least` to. With a NaN it is any side.
ALWAYS_INLINE uint32_t first_with_least(const Spread *spread, const Floats *scores, Floats *least) {
    *least = f_splat(INFINITY);
    for (uint32_t group = 0; group < spread->group_count; group++)
        *least = f_min(scores[group], *least);
    *least = f_least(*least);
    uint64_t sides = (uint64_t)1 << (spread->count - 1);
    for (uint32_t group = 0; group < spread->group_count; group++)
        sides |= (uint64_t)b_bits(f_at_most(scores[group], *least)) << group * LANES;
    return (uint32_t)lowest_bit(sides);
}

// The side of `own` that `other` is farthest in front of, by `gap`.
ALWAYS_INLINE uint32_t farthest_side(const Spread *own, const Spread *other, Floats *gap) {
    Floats depths[MOST_GROUPS], least;
    for (uint32_t group = 0; group < own->group_count; group++) {
        const Sides *sides = &own->groups[group];
        Floats lowest = f_splat(INFINITY);
        for (uint32_t j = 0; j < other->count; j++)
            lowest = f_min(lowest, v_dot(side_at(other, j).start, sides->normal));
        depths[group] = f_sub(v_dot(sides->start, sides->normal), lowest);
    }
    uint32_t side = first_with_least(own, depths, &least);
    *gap = f_negate(least);
    return side;
}

ALWAYS_INLINE void find_points_alone(const Spread *own, uint32_t side, const Spread *other,
                                     const Ruling *ruling, Contacts *found) {
    Sides reference = side_at(own, side);
    Floats facings[MOST_GROUPS], least;
    for (uint32_t group = 0; group < other->group_count; group++)
        facings[group] = v_dot(other->groups[group].normal, reference.normal);
    Sides incident = side_at(other, first_with_least(other, facings, &least));
    find_points(&reference, &incident, ruling, found);
    for (int k = 0; k < 2; k++) {
        Bools inside = found->has_point[k];
        for (uint32_t group = 0; group < own->group_count; group++)
            inside = b_and(inside, is_behind(found->points[k], &own->groups[group], ruling));
        found->has_point[k] = b_splat(b_all(inside));
    }
}

static void polygons_alone(const Batch *batch, const Job *jobs) {
    static const Contact none;
    Poses a = splat_pose(job_pose(batch, *jobs, 0)), b = splat_pose(job_pose(batch, *jobs, 1));
    Vecs offset = v_sub(b.position, a.position);
    Spread both[2];
    Bools valid = b_splat(true);
    Floats size = spread_polygon(job_shape(batch, *jobs, 0), &a, v_zero(), &both[0], &valid);
    size = f_add(size, spread_polygon(job_shape(batch, *jobs, 1), &b, offset, &both[1], &valid));
    Floats gaps[2];
    const uint32_t sides[2] = {farthest_side(&both[0], &both[1], &gaps[0]),
                               farthest_side(&both[1], &both[0], &gaps[1])};
    Ruling ruling = rule_on(gaps, f_add(size, v_size(offset)), b_splat(b_all(valid)));
    if (batch->contacts && b_any(ruling.verdicts.overlapping)) {
        bool second = b_any(ruling.second);
        Contacts found;
        find_points_alone(&both[second], sides[second], &both[!second], &ruling, &found);
        store_points(batch, jobs, a.position, &found, &ruling.verdicts);
    } else if (batch->contacts) {
        batch->contacts[*jobs / 2] = none;
    }
    batch->verdicts[*jobs / 2] = (uint8_t)i_first_lane(codes_of(ruling.verdicts));
}

#endif
