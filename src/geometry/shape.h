// What all shapes have in common, and the head of each piece of built geometry.
#ifndef TACTUS_GEOMETRY_SHAPE_H
#define TACTUS_GEOMETRY_SHAPE_H

#include "base/memory.h"
#include "math/check.h"

typedef struct ConcaveTests ConcaveTests;

// The first member of each built shape. Only the holder of the last reference may change it.
struct TAC(geometry) {
    Atomic references;
    tac_shape_kind kind;
    Aabb bounds;                 // of what is solid, before the shape's scale
    const ConcaveTests *concave; // null for a hull
    Memory memory;
    Atomic digest[2]; // the halves of shape_digest.c's; the first is 0 until it is known
};

// A zeroed block of `size` bytes that starts with a Geometry with one reference, or null and an
// error.
#define geometry_create INTERNAL(geometry_create)
void *geometry_create(tac_shape_kind kind, size_t size, tac_allocator allocator, tac_error *error);

static inline bool geometry_is_shared(Geometry *geometry) {
    return atomic_get(&geometry->references) > 1;
}

// Each edit must call this.
static inline void forget_digest(Geometry *geometry) { atomic_clear(&geometry->digest[0]); }

// The shape of some geometry, at the same scale on each axis. It takes over the reference.
#define shape_of_geometry INTERNAL(shape_of_geometry)
Shape shape_of_geometry(Geometry *geometry, float scale, float radius);

#define check_shape INTERNAL(check_shape)
bool check_shape(const Shape *shape, const char *name, tac_error *error);

// Checks the arguments "shape" and "pose".
static inline bool check_placement(const Shape *shape, const Pose *pose, tac_error *error) {
    return check_shape(shape, "shape", error) && check_pose(pose, "pose", error);
}

static inline bool is_convex(const Shape *shape) { return shape->kind < TAC_SHAPE_MASK; }

static inline bool is_built(const Shape *shape) {
    return shape->kind == TAC_SHAPE_HULL || !is_convex(shape);
}

// Makes a built shape's `from` and `to` the corners of a box around it, as a world keeps them.
static inline void fit_corners(Shape *shape) {
    shape->from = narrow(times_each(widen(shape->geometry->bounds.min), widen(shape->scale)));
    shape->to = narrow(times_each(widen(shape->geometry->bounds.max), widen(shape->scale)));
}

// A checked shape, somewhere.
typedef struct {
    const Shape *shape;
    Frame frame;
    bool one_sided; // rays and sweeps pass through its back faces
} Placed;

static inline Placed place(const Shape *shape, Pose pose) {
    return (Placed){shape, frame_of(pose), false};
}

#endif
