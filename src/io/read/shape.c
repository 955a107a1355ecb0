#include "shape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_aabb(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    float min[DIM] = {0}, max[DIM] = {0};
    Field highs = member(object, "max");
    if (!tac_read_floats(member(object, "min"), DIM, min) || !tac_read_floats(highs, DIM, max))
        return false;
    for (size_t k = 0; k < DIM; k++)
        if (max[k] <= min[k])
            return tac_field_fail(item(&highs, k), "must be more than min[%zu], which is %g", k,
                                  (double)min[k]);
    Vec low, high;
    memcpy(&low, min, sizeof low);
    memcpy(&high, max, sizeof high);
    *shape = TAC(box_between)(low, high);
    return true;
}

static bool read_box(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    Field sides = member(object, "size");
    Vec size = {0};
    if (!read_vec(sides, &size))
        return false;
    for (size_t k = 0; k < DIM; k++)
        if (!tac_read_positive(item(&sides, k), &(float){0}))
            return false;
    *shape = TAC(box)(size);
    return true;
}

static bool read_capsule(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    Vec from = {0}, to = {0};
    float radius = 0;
    if (!read_vec(member(object, "from"), &from) || !read_vec(member(object, "to"), &to) ||
        !tac_read_positive(member(object, "radius"), &radius))
        return false;
    *shape = TAC(capsule)(from, to, radius);
    return true;
}

Vec *read_points(Field list, size_t least) {
    size_t count = item_count(&list);
    if (count < least) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "an array of %s or more",
                 least == 1   ? "one point"
                 : least == 2 ? "two points"
                              : "three points");
        tac_field_expected(list, wanted);
        return NULL;
    }
    Vec *points = calloc(count + 1, sizeof *points);
    bool good = points || tac_field_out_of_memory(list);
    for (size_t i = 0; good && i < count; i++)
        good = read_vec(item(&list, i), &points[i]);
    if (good)
        return points;
    free(points);
    return NULL;
}

static bool read_hull(const Field *object, Assets *assets, Shape *shape) {
    Field list = member(object, "points");
    TAC(hull_desc) desc = {.count = item_count(&list), .allocator = assets->allocator};
    if (!tac_read_not_negative(member(object, "radius"), &desc.radius))
        return false;
    Vec *points = read_points(list, 1);
    if (!points)
        return false;
    tac_error cause = {0};
    desc.points = points;
    *shape = TAC(hull)(&desc, &cause);
    free(points);
    return check_built(list, shape, &cause);
}

static const ShapeKind common_kinds[] = {
    {{"aabb", WORDS("min", "max"), NULL}, read_aabb},
    {{"box", WORDS("size"), NULL}, read_box},
    {{"capsule", WORDS("from", "to", "radius"), NULL}, read_capsule},
    {{"hull", WORDS("points"), WORDS("radius")}, read_hull},
};

enum {
    COMMON_KIND_COUNT = sizeof common_kinds / sizeof *common_kinds,
    MOST_KINDS = COMMON_KIND_COUNT + MOST_OWN_KINDS
};

static const ShapeKind *kind_at(size_t i) {
    return i < COMMON_KIND_COUNT ? &common_kinds[i] : &own_kinds[i - COMMON_KIND_COUNT];
}

static bool check_dimension_of_kind(Field field) {
    const char *name = json_string_value(field.json);
    for (Words other = other_kinds; name && *other; other++)
        if (tac_same_word(name, *other))
            return tac_field_fail(field, "the shape \"%s\" is %dD, and \"dimensions\" is %d",
                                  *other, 5 - DIM, DIM);
    return true;
}

// One number stands for every axis. Zero is refused, since the C API would take it for 1.
static bool read_scale(Field field, Vec *scale) {
    float factors[DIM] = {0};
    bool uniform = json_is_number(field.json);
    if (!field.json)
        return true;
    if (!(uniform ? tac_read_float(field, factors) : tac_read_floats(field, DIM, factors)))
        return false;
    for (size_t k = 0; k < DIM; k++) {
        factors[k] = factors[uniform ? 0 : k];
        if (factors[k] == 0)
            return tac_field_fail(uniform ? field : item(&field, k), "must not be zero");
    }
    memcpy(scale, factors, sizeof *scale);
    return true;
}

bool read_shape(const Field *object, Words other_keys, Assets *assets, PlacedShape *placed) {
    const Form *forms[MOST_KINDS];
    size_t count = 0;
    for (; count < MOST_KINDS && kind_at(count)->read; count++)
        forms[count] = &kind_at(count)->form;
    const Words shared[] = {WORDS("shape", "position", "rotation", "scale"), other_keys};
    size_t kind = 0;
    *placed = (PlacedShape){0};
    if (!check_dimension_of_kind(member(object, "shape")) ||
        !tac_read_form(object, "shape", forms, count, shared, &kind) ||
        !read_vec(member(object, "position"), &placed->pose.position) ||
        !read_rotation(member(object, "rotation"), &placed->pose.rotation) ||
        !read_scale(member(object, "scale"), &placed->scale) ||
        !kind_at(kind)->read(object, assets, &placed->shape))
        return false;
    tac_error cause = {0};
    Shape scaled = TAC(shape_scaled)(placed->shape, placed->scale);
    if (TAC(shape_check)(&scaled, &cause))
        return true;
    TAC(shape_release)(&placed->shape);
    return tac_field_pass_on(*object, &cause);
}

bool read_layer(Field field, const World *world, int *layer) {
    Suggestion suggestion = {0};
    if (!tac_read_string(field, &suggestion.wanted))
        return false;
    if (!suggestion.wanted)
        return true;
    *layer = TAC(layer_find)(world, suggestion.wanted);
    if (*layer >= 0)
        return true;
    for (int i = 0; i < TAC_MAX_LAYERS && TAC(layer_name)(world, i); i++)
        tac_suggest(&suggestion, TAC(layer_name)(world, i));
    return tac_field_fail(field,
                          "the layer " QUOTE " is not declared in the scene's \"layers\"; did you "
                          "mean " QUOTE "?",
                          suggestion.wanted, suggestion.nearest);
}

bool read_body_name(Field field, const tac_scene *scene, Body *body) {
    Suggestion suggestion = {0};
    if (!tac_read_string(field, &suggestion.wanted))
        return false;
    if (!suggestion.wanted)
        return true;
    *body = TAC(scene_find)(scene, suggestion.wanted);
    if (body->id != 0)
        return true;
    const World *world = TAC(scene_world)(scene);
    for (size_t i = 0; i < tac_scene_get(scene).body_count; i++)
        tac_suggest(&suggestion, TAC(body_get)(world, TAC(scene_body)(scene, i)).name);
    return tac_field_unknown(field, "body", suggestion);
}
