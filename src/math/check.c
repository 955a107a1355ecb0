#include "math/check.h"

bool fail_out_of_range(const void *floats, size_t count, const char *name, const char *field,
                       tac_error *error) {
    float x;
    memcpy(&x, (const char *)floats + first_out_of_range(floats, count) * sizeof x, sizeof x);
    const char *verb = count == 1 ? "is" : "holds";
    if (!isfinite(x))
        return tac_fail(error, TAC_ERROR_ARGUMENT, "%s%s %s %s", name, field, verb,
                        isnan(x) ? "NaN" : "infinity");
    return tac_fail(error, TAC_ERROR_ARGUMENT, "%s%s %s %g, past the limit of %g", name, field,
                    verb, (double)x, (double)TAC_MAX_COORDINATE);
}

bool check_aabb(const Aabb *box, const char *name, tac_error *error) {
    if (!check_floats(&box->min, DIM, name, ".min", error) ||
        !check_floats(&box->max, DIM, name, ".max", error))
        return false;
    Dvec min = widen(box->min), max = widen(box->max);
    for (int k = 0; k < DIM; k++)
        if (min.at[k] > max.at[k])
            return tac_fail(error, TAC_ERROR_ARGUMENT, "%s is inside out on %c: min %g, max %g",
                            name, "xyz"[k], min.at[k], max.at[k]);
    return true;
}

bool check_ray(const Ray *ray, Line *line, tac_error *error) {
    *line = line_of(ray);
    if (ray_is_sound(ray))
        return true;
    if (!check_vec(ray->origin, "ray.origin", error) ||
        !check_vec(ray->direction, "ray.direction", error))
        return false;
    if (magnitude(line->direction) == 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "ray.direction is zero");
    return ray->max_distance >= 0 || tac_fail(error, TAC_ERROR_ARGUMENT, "ray.max_distance is %s",
                                              isnan(ray->max_distance) ? "NaN" : "negative");
}

// The cause begins with "ray", which gives way to the ray's place.
bool check_each_ray(const Ray *rays, size_t count, tac_error *error) {
    tac_error cause;
    for (size_t i = 0; i < count; i++)
        if (!ray_is_sound(&rays[i]) && !check_ray(&rays[i], &(Line){0}, &cause))
            return tac_fail(error, cause.status, "rays[%zu]%s", i, cause.message + strlen("ray"));
    return true;
}
