// Queries of one shape or ray against one shape.
#include "answer.h"

#include <math.h>

bool TOOL(pair_overlap)(const Question *q) {
    tac_error error = {0};
    bool overlap = TAC(overlap)(&q->a, q->pose_a, &q->b, q->pose_b, &error);
    if (error.status != TAC_OK)
        return tac_field_pass_on(*q->query, &error);
    printf("{\"overlap\": %s}", json_bool(overlap));
    return true;
}

bool TOOL(pair_contact)(const Question *q) {
    tac_error error = {0};
    TAC(contact) contact = TAC(collide)(&q->a, q->pose_a, &q->b, q->pose_b, &error);
    if (error.status != TAC_OK)
        return tac_field_pass_on(*q->query, &error);
    printf("{\"overlap\": %s", json_bool(contact.point_count > 0));
    if (contact.point_count > 0) {
        print_float_member("depth", contact.depth);
        print_vec_member("normal", contact.normal);
        print_key("points");
        for (int i = 0; i < contact.point_count; i++) {
            fputs(i > 0 ? ", " : "[", stdout);
            print_floats(&contact.points[i].position, DIM);
        }
        putchar(']');
        print_count_member("part_a", contact.part_a);
        print_count_member("part_b", contact.part_b);
    }
    putchar('}');
    return true;
}

bool TOOL(pair_distance)(const Question *q) {
    tac_error error = {0};
    TAC(gap) gap = TAC(distance)(&q->a, q->pose_a, &q->b, q->pose_b, &error);
    if (error.status != TAC_OK)
        return tac_field_pass_on(*q->query, &error);
    fputs("{\"distance\": ", stdout);
    print_float(gap.distance);
    if (isfinite(gap.distance)) {
        print_vec_member("point_a", gap.point_a);
        print_vec_member("point_b", gap.point_b);
    }
    putchar('}');
    return true;
}

void print_cast(const TAC(cast) *cast, const char *measure, float amount) {
    printf("{\"hit\": %s", json_bool(cast->hit));
    if (!cast->hit)
        return;
    print_float_member(measure, amount);
    print_vec_member("point", cast->point);
    print_vec_member("normal", cast->normal);
    print_count_member("part", cast->part);
    if (cast->back_face)
        print_bool_member("back_face", true);
}

bool TOOL(pair_raycast)(const Question *q) {
    tac_error error = {0};
    TAC(cast) cast = TAC(raycast)(q->ray, &q->b, q->pose_b, &error);
    if (error.status != TAC_OK)
        return tac_field_pass_on(*q->query, &error);
    print_cast(&cast, "distance", cast.distance);
    putchar('}');
    return true;
}

bool TOOL(pair_sweep)(const Question *q) {
    tac_error error = {0};
    TAC(cast) cast = TAC(sweep)(&q->a, q->pose_a, q->motion, &q->b, q->pose_b, &error);
    if (error.status != TAC_OK)
        return tac_field_pass_on(*q->query, &error);
    print_cast(&cast, "fraction", cast.fraction);
    putchar('}');
    return true;
}
