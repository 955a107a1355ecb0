// The tests that work for any convex shapes, in double precision. They are the reference: the
// kernels in lanes answer only where they are sure to agree, and leave the rest to these.
//
// A convex shape is a core (a point, segment, triangle, box, hull or cylinder), grown by a radius.
#ifndef TACTUS_GEOMETRY_CONVEX_H
#define TACTUS_GEOMETRY_CONVEX_H

#include "geometry/hull.h"

// Shapes that reach into each other by less than this share of their sizes only touch. It is far
// above the rounding of doubles and far below that of floats, so exact inputs get exact answers.
#define TOUCH_TOLERANCE 1e-11

// The kind of a core that is one triangle, in 3D. No public shape is.
#define CORE_TRIANGLE TAC_SHAPE_MESH

typedef struct {
    tac_shape_kind kind;
    Frame frame;
    // In `frame`: a box's lowest and highest corners, a capsule's ends, the corners of a triangle
    // that follow the one at the origin, or the corners of a box around any other core.
    Dvec from, to;
    double radius; // 0 for a cylinder, whose own radius is to.x
    const Hull *hull;
    Dvec scale; // of `hull`
} Convex;

// convex_of() for a hot loop. Filling in the result as it is returned spares a copy that costs as
// much as a ray test.
ALWAYS_INLINE Convex convex_in_line(const Placed *placed) {
    const Shape *shape = placed->shape;
    double has_axis = shape->kind != TAC_SHAPE_BALL, radius = (double)shape->radius;
    Dvec from = times(widen(shape->from), has_axis), to = times(widen(shape->to), has_axis);
    Dvec scale = widen(shape->scale);
    const Hull *hull = NULL;
    if (shape->kind == TAC_SHAPE_HULL) {
        hull = hull_of(shape);
        from = times_each(widen(hull->geometry.bounds.min), scale);
        to = times_each(widen(hull->geometry.bounds.max), scale);
    } else if (DIM == 3 && shape->kind == TAC_SHAPE_CYLINDER) {
        for (int k = 0; k < DIM; k++)
            to.at[k] = k == 1 ? to.at[k] : radius;
        from = negated(to);
        radius = 0;
    }
    return (Convex){shape->kind, placed->frame, from, to, radius, hull, scale};
}

// `placed` must be convex.
#define convex_of INTERNAL(convex_of)
Convex convex_of(const Placed *placed);

// A box between two corners of `frame`. It may be flat.
static inline Convex convex_box(const Frame *frame, Dvec low, Dvec high) {
    return (Convex){.kind = TAC_SHAPE_BOX, .frame = *frame, .from = low, .to = high};
}

// A piece of a surface: a segment in 2D, which is a capsule with no radius, and a triangle in 3D.
// `corners` are in `frame`, and span some length or area. The result has its origin on one of
// them, so that its tolerances follow its own size, and not its place in a level.
#define convex_facet INTERNAL(convex_facet)
Convex convex_facet(const Frame *frame, const Dvec corners[DIM]);

// From end to end, wherever the shape is in its frame.
static inline double convex_span(const Convex *shape) {
    return length_of(subtract(shape->to, shape->from)) + 2 * shape->radius;
}

// Whether the shape has no inside. A flat box is not looked for.
static inline bool is_flat(const Convex *shape) {
    return shape->radius == 0 &&
           (shape->hull ? shape->hull->rank < DIM
                        : shape->kind != TAC_SHAPE_BOX && shape->kind != TAC_SHAPE_CYLINDER);
}

// Whether a hull is exactly what lies behind its planes.
static inline bool has_only_faces(const Convex *shape) {
    return shape->radius == 0 && shape->hull->rank == DIM;
}

// The vertex of a scaled hull that is farthest along `local`, a direction in the shape's frame.
#define hull_support INTERNAL(hull_support)
uint32_t hull_support(const Convex *shape, Dvec local);

static inline Dvec hull_vertex(const Convex *shape, uint32_t vertex) {
    return times_each(widen(shape->hull->vertices[vertex]), shape->scale);
}

// The outward unit normal of a face of a scaled hull, in the shape's frame.
static inline Dvec local_hull_normal(const Convex *shape, uint32_t face) {
    return normalized(over_each(shape->hull->planes[face].normal, shape->scale));
}

// The same in the world's frame.
static inline Dvec hull_normal(const Convex *shape, uint32_t face) {
    return direction_to_world(&shape->frame, local_hull_normal(shape, face));
}

#define cylinder_support INTERNAL(cylinder_support)
Dvec cylinder_support(const Convex *shape, Dvec local);

// A point of the core that is farthest along `local`, which may have any length. Both are in the
// shape's frame. Choosing by an index spares branches that cannot be predicted.
ALWAYS_INLINE Dvec local_support(const Convex *shape, Dvec local) {
    static const Dvec origin = {{0}};
    const Dvec *corners[] = {&shape->to, &shape->from, &origin, &origin};
    switch (shape->kind) {
    case TAC_SHAPE_BOX:
        for (int k = 0; k < DIM; k++)
            local.at[k] = corners[local.at[k] < 0]->at[k];
        return local;
    case TAC_SHAPE_HULL:
        return hull_vertex(shape, hull_support(shape, local));
    case TAC_SHAPE_CYLINDER:
        return cylinder_support(shape, local);
    case CORE_TRIANGLE: {
        double from = dot(shape->from, local), to = dot(shape->to, local);
        return *corners[(from > to) + 2 * (greater(from, to) < 0)];
    }
    default:
        return *corners[dot(local, subtract(shape->to, shape->from)) < 0];
    }
}

// The same in the world's frame.
ALWAYS_INLINE Dvec convex_support(const Convex *shape, Dvec direction) {
    Dvec local = direction_to_local(&shape->frame, direction);
    return point_to_world(&shape->frame, local_support(shape, local));
}

// How far the shape, with its radius, extends along a unit `direction`.
static inline double convex_reach(const Convex *shape, Dvec direction) {
    return dot(convex_support(shape, direction), direction) + shape->radius;
}

// The scale of the shape's coordinates in its own frame, which tolerances are shares of.
static inline double convex_size(const Convex *shape) {
    return greater(magnitude(shape->from), magnitude(shape->to)) + shape->radius;
}

typedef struct {
    bool overlap;    // strict
    double distance; // negative in an overlap: minus the shortest move that ends it
    Dvec normal;     // a unit vector from `a` toward `b`
    // The nearest points of the surfaces. In an overlap, both are one point that is in both shapes.
    Dvec point_a, point_b;
} Separation;

#define convex_separation INTERNAL(convex_separation)
Separation convex_separation(const Convex *a, const Convex *b);

// The same as the `overlap` of convex_separation(), sooner.
#define convex_overlap INTERNAL(convex_overlap)
bool convex_overlap(const Convex *a, const Convex *b);

#define convex_contact INTERNAL(convex_contact)
Contact convex_contact(const Convex *a, const Convex *b);

// Whether `point` is in the shape, grown by about `slack`, or shrunk if that is negative.
#define convex_contains INTERNAL(convex_contains)
bool convex_contains(const Convex *shape, Dvec point, double slack);

// Where a ray or a sweep ends.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): initialisers go by this order
typedef struct {
    bool hit;
    double at; // a ray's distance, or a sweep's fraction
    Dvec point, normal;
    uint32_t part;
    bool back_face;
} Impact;

// These follow the rules in tactus/2d/pair.h.
#define convex_raycast INTERNAL(convex_raycast)
Impact convex_raycast(const Line *ray, const Convex *shape);

enum { MAX_RAYCASTS = 32 }; // each has a bit of a uint32_t

// The same for up to MAX_RAYCASTS rays, each with a shape of its own, and quicker.
#define convex_raycast_each INTERNAL(convex_raycast_each)
void convex_raycast_each(const Line *const *rays, const Convex *shapes, uint32_t count,
                         Impact *impacts);

#define convex_sweep INTERNAL(convex_sweep)
Impact convex_sweep(const Convex *a, Dvec motion, const Convex *b);

#endif
