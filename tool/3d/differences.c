#include "answer.h"

void print_rotation(Rotation rotation) { print_floats(&rotation, 4); }

void print_spin(Spin spin) { print_floats(&spin, 3); }

bool TOOL(pair_area)(const Question *q) {
    return tac_field_fail(member(q->query, "op"), "\"area\" is for masks, which are 2D");
}
