#include "tactus/2d/shape.h"

tac2_shape tac2_circle(float radius) { return (tac2_shape){TAC_SHAPE_BALL, .radius = radius}; }
