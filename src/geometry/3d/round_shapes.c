#include "tactus/3d/shape.h"

tac3_shape tac3_sphere(float radius) { return (tac3_shape){TAC_SHAPE_BALL, .radius = radius}; }

tac3_shape tac3_cylinder(float radius, float height) {
    return (tac3_shape){TAC_SHAPE_CYLINDER, radius, .from.y = -height / 2, .to.y = height / 2};
}
