#include "geometry/concave.h"
#include "math/box.h"

void *geometry_create(tac_shape_kind kind, size_t size, tac_allocator allocator, tac_error *error) {
    Memory memory = {.allocator = allocator};
    Geometry *geometry = tac_allocate_zeroed(&memory, size);
    if (!geometry) {
        tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    geometry->kind = kind;
    geometry->memory = memory;
    atomic_set(&geometry->references, 1);
    return geometry;
}

Shape shape_of_geometry(Geometry *geometry, float scale, float radius) {
    return (Shape){geometry->kind, radius, .scale = narrow(all_of((double)scale)),
                   .geometry = geometry};
}

void TAC(shape_retain)(const Shape *shape) {
    if (shape && shape->geometry)
        atomic_add(&shape->geometry->references, 1);
}

void TAC(shape_release)(Shape *shape) {
    if (!shape)
        return;
    Geometry *geometry = shape->geometry;
    if (geometry && atomic_add(&geometry->references, (uint32_t)-1) == 1) {
        if (geometry->concave && geometry->concave->release)
            geometry->concave->release(geometry);
        tac_release_owner(&geometry->memory, geometry);
    }
    *shape = (Shape){0};
}

Shape TAC(box)(Vec size) {
    Dvec half = times(widen(size), 0.5);
    return TAC(box_between)(narrow(negated(half)), narrow(half));
}

Shape TAC(box_between)(Vec min, Vec max) { return (Shape){TAC_SHAPE_BOX, .from = min, .to = max}; }

Shape TAC(capsule)(Vec from, Vec to, float radius) {
    return (Shape){TAC_SHAPE_CAPSULE, radius, .from = from, .to = to};
}

// The largest factor, leaving out that of an axis which the shape's own axis runs along.
static double radius_factor(const Shape *shape, Dvec scale) {
    Dvec axis = subtract(widen(shape->to), widen(shape->from));
    double most = 0;
    for (int k = 0; k < DIM; k++) {
        bool along = shape->kind != TAC_SHAPE_BALL && axis.at[k] != 0 &&
                     axis.at[k] * axis.at[k] == dot(axis, axis);
        most = along ? most : greater(most, fabs(scale.at[k]));
    }
    return most;
}

Shape TAC(shape_scaled)(Shape shape, Vec scale) {
    Dvec by = scale_or_one(scale);
    Dvec from = times_each(widen(shape.from), by), to = times_each(widen(shape.to), by);
    for (int k = 0; k < DIM; k++) {
        if (by.at[k] < 0 && shape.kind != TAC_SHAPE_CAPSULE) { // keeps `from` the low end
            double high = from.at[k];
            from.at[k] = to.at[k];
            to.at[k] = high;
        }
    }
    shape.radius = (float)((double)shape.radius * radius_factor(&shape, by));
    shape.from = narrow(from);
    shape.to = narrow(to);
    shape.scale = narrow(times_each(widen(shape.scale), by));
    return shape;
}

static bool check_positive(double size, const char *name, const char *what, tac_error *error) {
    return size > 0 || tac_fail(error, TAC_ERROR_ARGUMENT, "%s%s is %g, and must be positive", name,
                                what, size);
}

static bool check_box(const Shape *shape, const char *name, tac_error *error) {
    static const char *const sizes[] = {"'s size on x", "'s size on y", "'s size on z"};
    Dvec size = subtract(widen(shape->to), widen(shape->from));
    for (int k = 0; k < DIM; k++)
        if (!check_positive(size.at[k], name, sizes[k], error))
            return false;
    return shape->radius == 0 ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "%s is a box with a radius: use a hull", name);
}

static inline bool scale_suits(const Geometry *geometry, Vec scale) {
    Box bounds = box_of(geometry->bounds);
    float factors[DIM];
    memcpy(factors, &scale, sizeof factors);
    for (int k = 0; k < DIM; k++)
        if (!(fabsf(factors[k]) > 0) ||
            !in_range(factors[k] *
                      max_float(max_float(fabsf(bounds.min[k]), fabsf(bounds.max[k])), 1)))
            return false;
    return true;
}

NEVER_INLINE bool fail_scale(const Shape *shape, const char *name, tac_error *error) {
    Dvec scale = widen(shape->scale);
    for (int k = 0; k < DIM; k++)
        if (scale.at[k] == 0)
            return tac_fail(error, TAC_ERROR_ARGUMENT, "%s.scale is zero on %c", name, "xyz"[k]);
    const Vec corners[] = {narrow(times_each(widen(shape->geometry->bounds.min), scale)),
                           narrow(times_each(widen(shape->geometry->bounds.max), scale))};
    return check_floats(&shape->scale, DIM, name, ".scale", error) &&
           fail_out_of_range(corners, 2 * (size_t)DIM, name, ", once scaled,", error);
}

static bool check_built(const Shape *shape, const char *name, tac_error *error) {
    const Geometry *geometry = shape->geometry;
    if (!geometry || geometry->kind != shape->kind)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "%s has no geometry of its kind", name);
    if (!scale_suits(geometry, shape->scale))
        return fail_scale(shape, name, error);
    if (shape->radius != 0 && !is_convex(shape))
        return tac_fail(error, TAC_ERROR_ARGUMENT, "%s is not convex, so it cannot have a radius",
                        name);
    return shape->radius >= 0 ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "%s.radius is %g, and must not be negative", name,
                    (double)shape->radius);
}

static bool is_concave_kind(tac_shape_kind kind) {
    return DIM == 2 ? kind >= TAC_SHAPE_MASK && kind <= TAC_SHAPE_TILEMAP
                    : kind >= TAC_SHAPE_VOXELS && kind <= TAC_SHAPE_HEIGHTFIELD;
}

bool check_shape(const Shape *shape, const char *name, tac_error *error) {
    if (!check_pointer(shape, name, error) ||
        !check_floats(&shape->radius, 1, name, ".radius", error) ||
        !check_floats(&shape->from, DIM, name, "", error) ||
        !check_floats(&shape->to, DIM, name, "", error))
        return false;
    if (shape->kind == TAC_SHAPE_BALL || shape->kind == TAC_SHAPE_CAPSULE)
        return check_positive((double)shape->radius, name, ".radius", error);
    if (shape->kind == TAC_SHAPE_BOX)
        return check_box(shape, name, error);
    if (shape->kind == TAC_SHAPE_HULL || is_concave_kind(shape->kind))
        return check_built(shape, name, error);
    if (shape->kind == TAC_SHAPE_CYLINDER && DIM == 3)
        return check_positive((double)shape->radius, name, ".radius", error) &&
               check_positive((double)shape->to.y - (double)shape->from.y, name, "'s height",
                              error);
    if (shape->kind == TAC_SHAPE_NONE)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "%s is a zeroed shape: unset, released, or %s",
                        name, "from a builder that failed");
    return tac_fail(error, TAC_ERROR_ARGUMENT, "%s.kind is %d, which is no shape in %dD", name,
                    (int)shape->kind, DIM);
}

bool TAC(shape_check)(const Shape *shape, tac_error *error) {
    return check_shape(shape, "shape", error);
}
