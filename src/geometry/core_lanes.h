// Shapes in lanes, as a world keeps them. Each is within its radius of its core: either the segment
// or the box between its `from` and `to`.
#ifndef TACTUS_GEOMETRY_CORE_LANES_H
#define TACTUS_GEOMETRY_CORE_LANES_H

#include "math/vector_lanes.h"

typedef struct {
    Ints kind;
    Bools is_segment;
    Vecs middle, half; // in the shape's frame; `half` leads from the middle to `to`
    Floats radius;
    Floats size; // of its coordinates
} Cores;

// From records that each start with a Shape.
ALWAYS_INLINE Cores gather_cores(const void *const records[LANES]) {
    Floats fields[2 + 2 * DIM]; // kind, radius, from and to
    f_gather(records, 0, COUNT_OF(fields), fields);
    Vecs from = v_of(fields + 2);
    Vecs half = v_times(v_sub(v_of(fields + 2 + DIM), from), f_splat(0.5f));
    return (Cores){.kind = f_bits(fields[0]),
                   .is_segment = i_less(f_bits(fields[0]), i_splat(TAC_SHAPE_BOX)),
                   .middle = v_add(from, half),
                   .half = half,
                   .radius = fields[1],
                   .size = sum_of_magnitudes(fields + 1, 1 + 2 * DIM)};
}

#endif
