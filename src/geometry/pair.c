// The public pair tests: check the arguments, then ask any_shape.h or batch.h.
#include "geometry/any_shape.h"
#include "geometry/batch.h"
#include "geometry/piecewise.h"

size_t TAC(collide_parts)(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b,
                          PartContact *contacts, size_t capacity, tac_error *error) {
    if (!check_pair(&(Pair){a, b, pose_a, pose_b}, error) ||
        !check_array(contacts, capacity, "contacts", error))
        return 0;
    Placed first = place(a, pose_a), second = place(b, pose_b);
    return piecewise_part_contacts(&first, &second, contacts, capacity);
}

Gap TAC(distance)(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, tac_error *error) {
    if (!check_pair(&(Pair){a, b, pose_a, pose_b}, error))
        return (Gap){0};
    Placed first = place(a, pose_a), second = place(b, pose_b);
    return shapes_distance(&first, &second);
}

Cast TAC(sweep)(const Shape *a, Pose pose_a, Vec motion, const Shape *b, Pose pose_b,
                tac_error *error) {
    if (!check_pair(&(Pair){a, b, pose_a, pose_b}, error) || !check_vec(motion, "motion", error))
        return (Cast){0};
    Placed first = place(a, pose_a), second = place(b, pose_b);
    return shapes_sweep(&first, widen(motion), &second);
}

Cast TAC(raycast)(Ray ray, const Shape *shape, Pose pose, tac_error *error) {
    if (!(ray_is_sound(&ray) || check_ray(&ray, &(Line){0}, error)) ||
        !check_placement(shape, &pose, error))
        return (Cast){0};
    if (!is_convex(shape) && shape->geometry->concave->raycast_given)
        return shape->geometry->concave->raycast_given(&ray, shape, &pose);
    Line line = line_of(&ray);
    Placed placed = place(shape, pose);
    return shape_raycast(&line, &placed);
}

bool TAC(contains)(const Shape *shape, Pose pose, Vec point, tac_error *error) {
    if (!check_placement(shape, &pose, error) || !check_vec(point, "point", error))
        return false;
    Placed placed = place(shape, pose);
    return shape_contains(&placed, widen(point));
}

Aabb TAC(bounds)(const Shape *shape, Pose pose, tac_error *error) {
    if (!check_placement(shape, &pose, error))
        return (Aabb){0};
    Placed placed = place(shape, pose);
    return shape_bounds(&placed);
}

static bool check_batch(const Pair *pairs, size_t count, const uint32_t *hits, tac_error *error) {
    return check_array(pairs, count, "pairs", error) && check_array(hits, count, "hits", error) &&
           check_batch_size(count, error);
}

size_t TAC(overlap_batch)(const Pair *pairs, size_t count, uint32_t *hits, tac_error *error) {
    if (!check_batch(pairs, count, hits, error))
        return 0;
    return test_pairs(best_simd(), pairs, count, hits, NULL, error);
}

size_t TAC(collide_batch)(const Pair *pairs, size_t count, uint32_t *hits, Contact *contacts,
                          tac_error *error) {
    if (!check_batch(pairs, count, hits, error) || !check_array(contacts, count, "contacts", error))
        return 0;
    return test_pairs(best_simd(), pairs, count, hits, contacts, error);
}

size_t TAC(raycast_batch)(const Ray *rays, size_t count, const Shape *shape, Pose pose, Cast *casts,
                          tac_error *error) {
    if (!check_array(rays, count, "rays", error) || !check_array(casts, count, "casts", error) ||
        !check_placement(shape, &pose, error) || !check_each_ray(rays, count, error))
        return 0;
    if (!is_convex(shape) && shape->geometry->concave->raycast_batch)
        return shape->geometry->concave->raycast_batch(rays, count, shape, &pose, casts);
    Placed placed = place(shape, pose);
    size_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        Line line = line_of(&rays[i]);
        casts[i] = shape_raycast(&line, &placed);
        hits += casts[i].hit;
    }
    return hits;
}
