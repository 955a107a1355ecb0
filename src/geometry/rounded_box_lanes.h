// A ball, a capsule and a box are each a box with a radius, whose sides may have no length. Any
// other shape lies within such a box.
#ifndef TACTUS_GEOMETRY_ROUNDED_BOX_LANES_H
#define TACTUS_GEOMETRY_ROUNDED_BOX_LANES_H

#include "geometry/batch_lanes.h"
#include "geometry/core_lanes.h"

// A shorter axis is taken for a point, which is well within SURE_GAP of any tame size.
#define LEAST_AXIS 1e-15f

typedef struct {
    Vecs position, centre; // the second is from the first
    Bases basis;           // a segment lies along the first axis, and the others are not its own
    Vecs half;
    Floats radius;
    Floats size;    // of its coordinates
    Bools is_exact; // rather than around the shape
} RoundedBoxes;

// From the records of PosedShapes.
ALWAYS_INLINE RoundedBoxes load_boxes(const void *const records[LANES]) {
    Cores core = gather_cores(records);
    Poses poses = gather_poses(records, sizeof(Shape));
    Bases basis = bases_of_unit(poses.rotation);
    Vecs centre = v_to_world(&basis, core.middle);
    Floats length = v_length(core.half);
    Bools is_segment = b_and(core.is_segment, f_greater(length, f_splat(LEAST_AXIS)));
    Vecs along = v_to_world(&basis, v_times(core.half, f_div(f_splat(1), length)));
    basis.axis[0] = v_select(is_segment, along, basis.axis[0]);
    return (RoundedBoxes){poses.position,
                          centre,
                          basis,
                          v_select(is_segment, v_along(0, length), v_abs(core.half)),
                          core.radius,
                          core.size,
                          i_less(core.kind, i_splat(TAC_SHAPE_BOX + 1))};
}

// Bounds on the gap between two boxes, without their radii. It is negative in an overlap.
typedef struct {
    Floats at_least, at_most;
} Gaps;

// Gives gaps_between().
#include DIM_HEADER(geometry, box_gap_lanes.h)

#endif
