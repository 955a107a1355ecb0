#include "../shape.h"

bool read_rotation(Field field, Rotation *rotation) {
    if (field.json && item_count(&field) != 4)
        return tac_field_expected(field, "a quaternion, [x, y, z, w]");
    return tac_read_direction(field, 4, rotation);
}

bool read_spin(Field field, Spin *spin) { return read_vec(field, spin); }

static bool read_sphere(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    float radius = 0;
    if (!tac_read_positive(member(object, "radius"), &radius))
        return false;
    *shape = tac3_sphere(radius);
    return true;
}

static bool read_cylinder(const Field *object, Assets *assets, Shape *shape) {
    (void)assets;
    float radius = 0, height = 0;
    if (!tac_read_positive(member(object, "radius"), &radius) ||
        !tac_read_positive(member(object, "height"), &height))
        return false;
    *shape = tac3_cylinder(radius, height);
    return true;
}

const char *const other_kinds[] = {"circle", "mask", "polygon", "chain", NULL};

const ShapeKind own_kinds[MOST_OWN_KINDS] = {
    {{"sphere", WORDS("radius"), NULL}, read_sphere},
    {{"cylinder", WORDS("radius", "height"), NULL}, read_cylinder},
};
