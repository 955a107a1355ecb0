// A rounded polygon is its core, a strip along each side, and a sector at each corner.
#include "geometry/2d/outline.h"
#include "geometry/mass_moments.h"

// Returns its length.
static double side_of(const Convex *shape, uint32_t side, Dvec origin, Dvec ends[2]) {
    ends[0] = subtract(outline_corner(shape, side), origin);
    ends[1] = subtract(outline_corner(shape, outline_next(shape, side)), origin);
    return length_of(subtract(ends[1], ends[0]));
}

Moments hull_moments(const Convex *shape, Dvec origin) {
    Moments sum = {0};
    double radius = shape->radius;
    for (uint32_t i = 0; i < outline_count(shape); i++) {
        Dvec ends[2], normal = outline_normal(shape, i);
        double length = side_of(shape, i, origin, ends);
        add_cone(&sum, ends, normal, length);
        if (radius == 0)
            continue;
        Dvec before = outline_normal(shape, outline_previous(shape, i));
        double angle = tac_arctangent(fabs(cross(before, normal)), dot(before, normal));
        add_slab(&sum, ends, normal, length, 0, radius);
        add_lump(&sum, ends[0], angle * radius * radius / 2,
                 times(perpendicular(subtract(before, normal)), radius * radius * radius / 3));
    }
    add_ball_spread(&sum, radius);
    return sum;
}

Moments plate_moments(const Convex *shape, Dvec origin, double thickness) {
    Moments sum = {0};
    Dvec ends[2];
    double length = side_of(shape, 0, origin, ends);
    add_slab(&sum, ends, outline_normal(shape, 0), length, -thickness / 2, thickness / 2);
    return sum;
}
