// Checks of the numbers that users pass in. Each returns whether all is well; if not, it fills in
// `error` with `name`, which is the argument's, and the cause.
#ifndef TACTUS_MATH_CHECK_H
#define TACTUS_MATH_CHECK_H

#include "base/error.h"
#include "base/reserved.h"
#include "math/vector.h"

// False for a NaN too.
static inline bool in_range(float x) { return fabsf(x) <= TAC_MAX_COORDINATE; }

// The index of the first of `count` floats that is out of range, or `count`.
static inline size_t first_out_of_range(const void *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float x;
        memcpy(&x, (const char *)floats + i * sizeof x, sizeof x);
        if (!in_range(x))
            return i;
    }
    return count;
}

// The same with no branch, for a few. Magnitudes order as their bits do, and a NaN's are the
// highest.
ALWAYS_INLINE bool all_in_range(const void *floats, size_t count) {
    const float limit = TAC_MAX_COORDINATE;
    uint32_t most, past = 0;
    memcpy(&most, &limit, sizeof most);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        past |= most - (bits & INT32_MAX);
    }
    return past <= INT32_MAX;
}

static inline bool all_zero(const void *floats, size_t count) {
    bool zero = true;
    for (size_t i = 0; i < count; i++) {
        float x;
        memcpy(&x, (const char *)floats + i * sizeof x, sizeof x);
        zero = zero && x == 0;
    }
    return zero;
}

#define fail_out_of_range INTERNAL(fail_out_of_range)
bool fail_out_of_range(const void *floats, size_t count, const char *name, const char *field,
                       tac_error *error);

// `field` is appended to `name`: "" or the like of ".radius".
static inline bool check_floats(const void *floats, size_t count, const char *name,
                                const char *field, tac_error *error) {
    return all_in_range(floats, count) || fail_out_of_range(floats, count, name, field, error);
}

// TAC_ZERO passes.
static inline bool check_not_negative(float x, const char *name, const char *field,
                                      tac_error *error) {
    return check_floats(&x, 1, name, field, error) &&
           (x >= TAC_ZERO ||
            tac_fail(error, TAC_ERROR_ARGUMENT, "%s%s is %g, and must not be negative", name, field,
                     (double)x));
}

// The value of a field in which zero means `usual`.
static inline float or_default(float given, float usual) {
    return given == 0 ? usual : given == TAC_ZERO ? 0 : given;
}

static inline bool check_vec(Vec v, const char *name, tac_error *error) {
    return check_floats(&v, DIM, name, "", error);
}

static inline bool check_pose(const Pose *pose, const char *name, tac_error *error) {
    return check_floats(&pose->position, DIM, name, ".position", error) &&
           check_floats(&pose->rotation, ROTATION_FLOATS, name, ".rotation", error);
}

static inline bool check_pointer(const void *pointer, const char *name, tac_error *error) {
    if (!pointer)
        tac_fail(error, TAC_ERROR_ARGUMENT, "%s is null", name);
    return pointer != NULL;
}

// For a pointer to any struct that ends in TAC_RESERVED.
#define CHECK_RESERVED(record, name, error)                                                        \
    (RESERVED_IS_ZERO(record) || tac_fail(error, TAC_ERROR_ARGUMENT, "%s" RESERVED_IS_SET, name))

// An array may be null only if it is empty. No array fills half of memory, so such a `count` was a
// negative number before it became a size_t.
static inline bool check_array(const void *items, size_t count, const char *name,
                               tac_error *error) {
    if (count > PTRDIFF_MAX) {
        tac_fail(error, TAC_ERROR_ARGUMENT, "%s has a negative size", name);
        return false;
    }
    return count == 0 || check_pointer(items, name, error);
}

// For an array whose items are numbered in 32 bits.
static inline bool check_batch_size(size_t count, tac_error *error) {
    return count < NONE ||
           tac_fail(error, TAC_ERROR_LIMIT, "count is %zu, past the limit of %u", count, NONE - 1);
}

// A box may be flat, but not inside out.
#define check_aabb INTERNAL(check_aabb)
bool check_aabb(const Aabb *box, const char *name, tac_error *error);

// A ray as the geometry takes it.
typedef struct {
    Dvec origin, direction; // a unit vector
    double reach;           // may be infinite
} Line;

static inline double reach_of_ray(const Ray *ray) {
    return ray->max_distance == 0 ? (double)INFINITY : (double)ray->max_distance;
}

static inline Line line_of(const Ray *ray) {
    return (Line){widen(ray->origin), normalized(widen(ray->direction)), reach_of_ray(ray)};
}

// A load across both vectors would stall on the stores that passed the ray.
static inline bool ray_is_sound(const Ray *ray) {
    return all_in_range(&ray->origin, DIM) && all_in_range(&ray->direction, DIM) &&
           !all_zero(&ray->direction, DIM) && ray->max_distance >= 0;
}

// Checks the argument "ray", and converts it.
#define check_ray INTERNAL(check_ray)
bool check_ray(const Ray *ray, Line *line, tac_error *error);

// Checks the argument "rays".
#define check_each_ray INTERNAL(check_each_ray)
bool check_each_ray(const Ray *rays, size_t count, tac_error *error);

#endif
