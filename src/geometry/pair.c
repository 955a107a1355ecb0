// The public pair tests: check the arguments, then ask any_shape.h or batch.h.
#include "geometry/any_shape.h"
#include "geometry/batch.h"
#include "geometry/piecewise.h"

bool TAC(overlap)(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, tac_error *error) {
    return test_pair(&(Pair){a, b, pose_a, pose_b}, NULL, error);
}

Contact TAC(collide)(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, tac_error *error) {
    Contact contact;
    test_pair(&(Pair){a, b, pose_a, pose_b}, &contact, error);
    return contact;
}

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
    Line line;
    if (!check_ray(&ray, &line, error) || !check_placement(shape, &pose, error))
        return (Cast){0};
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
           (count < NONE || tac_fail(error, TAC_ERROR_LIMIT, "count is %zu, past the limit of %u",
                                     count, NONE - 1));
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
