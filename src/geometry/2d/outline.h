// Any 2D core as a ring of corners: one for a circle, two for a capsule.
#ifndef TACTUS_GEOMETRY_2D_OUTLINE_H
#define TACTUS_GEOMETRY_2D_OUTLINE_H

#include "geometry/convex.h"

static inline uint32_t outline_count(const Convex *shape) {
    if (shape->kind == TAC_SHAPE_HULL)
        return shape->hull->vertex_count;
    return shape->kind == TAC_SHAPE_BOX ? 4 : shape->kind == TAC_SHAPE_CAPSULE ? 2 : 1;
}

static inline uint32_t outline_next(const Convex *shape, uint32_t i) {
    return i + 1 == outline_count(shape) ? 0 : i + 1;
}

static inline uint32_t outline_previous(const Convex *shape, uint32_t i) {
    return (i == 0 ? outline_count(shape) : i) - 1;
}

// In the shape's frame, and counter-clockwise even if the shape is mirrored.
static inline Dvec outline_corner(const Convex *shape, uint32_t i) {
    if (shape->kind == TAC_SHAPE_HULL) {
        bool mirrored = (shape->scale.at[0] < 0) != (shape->scale.at[1] < 0);
        return hull_vertex(shape, mirrored ? shape->hull->vertex_count - 1 - i : i);
    }
    if (shape->kind == TAC_SHAPE_BOX)
        return (Dvec){{i == 1 || i == 2 ? shape->to.at[0] : shape->from.at[0],
                       i >= 2 ? shape->to.at[1] : shape->from.at[1]}};
    return i == 0 ? shape->from : shape->to;
}

// The outward unit normal of the side from corner `i` to the next; zero if they coincide.
static inline Dvec outline_normal(const Convex *shape, uint32_t i) {
    Dvec back = subtract(outline_corner(shape, i), outline_corner(shape, outline_next(shape, i)));
    return normalized(perpendicular(back));
}

// The corner that is farthest along a local direction, found by walking uphill from `start`.
static inline uint32_t outline_climb(const Convex *shape, Dvec local, uint32_t start) {
    double height = dot(outline_corner(shape, start), local);
    for (int forward = 0; forward < 2; forward++) {
        // Level steps are taken too: rounding can flatten a short side anywhere on the way up.
        for (uint32_t steps = outline_count(shape); steps > 1; steps--) {
            uint32_t next = forward ? outline_next(shape, start) : outline_previous(shape, start);
            double next_height = dot(outline_corner(shape, next), local);
            if (next_height < height)
                break;
            start = next;
            height = next_height;
        }
    }
    return start;
}

#endif
