// A circle, a capsule and a box are each a box with a radius, whose sides may have no length. So
// one kernel serves any mixture of them, which spares sorting the pairs by their kinds.
#include "geometry/batch_lanes.h"
#include "geometry/screen.h"

enum { AHEAD = 32 };

// A shorter axis is taken for a point, which is well within SURE_GAP of any tame size.
#define LEAST_AXIS 1e-15f

typedef struct {
    Vecs position, centre; // the second is from the first
    Bases basis;
    Vecs half;
    Floats radius;
    Floats size; // of its coordinates
    Bools is_basic;
} RoundedBoxes;

ALWAYS_INLINE RoundedBoxes load_boxes(const void *const records[LANES]) {
    Floats fields[2 + 2 * DIM]; // kind, radius, from and to
    f_gather(records, 0, COUNT_OF(fields), fields);
    Poses poses = gather_poses(records, sizeof(Shape));
    Bases turned = bases_of_unit(poses.rotation);
    Vecs from = v_of(fields + 2),
         half = v_times(v_sub(v_of(fields + 2 + DIM), from), f_splat(0.5f));
    Floats length = v_length(half);
    Bools is_segment = b_and(i_less(f_bits(fields[0]), i_splat(TAC_SHAPE_BOX)),
                             f_greater(length, f_splat(LEAST_AXIS)));
    Vecs along = v_to_world(&turned, v_times(half, f_div(f_splat(1), length)));
    Vecs axis = v_select(is_segment, along, turned.axis[0]);
    return (RoundedBoxes){poses.position,
                          v_to_world(&turned, v_add(from, half)),
                          {{axis, v_perpendicular(axis)}},
                          v_select(is_segment, v_along(0, length), half),
                          fields[1],
                          sum_of_magnitudes(fields + 1, 1 + 2 * DIM),
                          i_less(f_bits(fields[0]), i_splat(TAC_SHAPE_BOX + 1))};
}

// How one box lies from another, without their radii.
typedef struct {
    Floats gap;    // along the other's axes, where it is most
    Floats square; // of the distance to its nearest corner
} View;

ALWAYS_INLINE Floats square_from_box(Vecs half, Vecs point) {
    Vecs beyond = v_sub(v_abs(point), half);
    for (int k = 0; k < DIM; k++)
        beyond.at[k] = f_max(beyond.at[k], f_zero());
    return v_dot(beyond, beyond);
}

// `offset` is between their centres, and may point either way.
ALWAYS_INLINE View view_from(const RoundedBoxes *own, const RoundedBoxes *other, Vecs offset) {
    Vecs centre = v_to_local(&own->basis, offset),
         axis = v_to_local(&own->basis, other->basis.axis[0]);
    Vecs x = v_times(axis, other->half.at[0]),
         y = v_times(v_perpendicular(axis), other->half.at[1]);
    Vecs gaps = v_sub(v_sub(v_abs(centre), own->half), v_add(v_abs(x), v_abs(y)));
    const Vecs diagonals[2] = {v_add(x, y), v_sub(x, y)};
    Floats squares[2];
    for (int i = 0; i < 2; i++)
        squares[i] = f_min(square_from_box(own->half, v_add(centre, diagonals[i])),
                           square_from_box(own->half, v_sub(centre, diagonals[i])));
    return (View){f_max(gaps.at[0], gaps.at[1]), f_min(squares[0], squares[1])};
}

// Boxes that no axis parts overlap by the least of those gaps. Others are nearest at a corner.
ALWAYS_INLINE Verdicts judge(const RoundedBoxes *a, const RoundedBoxes *b) {
    Vecs shift = v_sub(b->position, a->position),
         offset = v_add(shift, v_sub(b->centre, a->centre));
    View one = view_from(a, b, offset), other = view_from(b, a, offset);
    Floats gap = f_max(one.gap, other.gap), distance = f_sqrt(f_min(one.square, other.square));
    gap = f_sub(f_select(f_less(gap, f_zero()), gap, distance), f_add(a->radius, b->radius));
    Floats size = f_add(v_size(shift), f_add(a->size, b->size)), sure = f_scale(size, SURE_GAP);
    Bools valid = b_and(b_and(a->is_basic, b->is_basic), size_is_tame(size));
    return (Verdicts){b_and(valid, f_greater(gap, sure)), b_and(valid, f_less(gap, f_negate(sure))),
                      b_splat(false)};
}

ALWAYS_INLINE void screen_some(PosedShapes shapes, const tac_id_pair *pairs, uint32_t count,
                               uint8_t *verdicts) {
    const void *first[LANES], *second[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        first[lane] = shape_in(shapes, pairs[min_u32(lane, count - 1)].a);
        second[lane] = shape_in(shapes, pairs[min_u32(lane, count - 1)].b);
    }
    RoundedBoxes a = load_boxes(first), b = load_boxes(second);
    uint32_t codes[LANES];
    i_store(codes, codes_of(judge(&a, &b)));
    for (uint32_t lane = 0; lane < count; lane++)
        verdicts[lane] = (uint8_t)codes[lane];
}

static void screen(PosedShapes shapes, const tac_id_pair *pairs, uint32_t count, uint32_t listed,
                   uint8_t *verdicts) {
    uint32_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        for (uint32_t lane = 0; lane < LANES && i + AHEAD + LANES <= listed; lane++) {
            PREFETCH(shape_in(shapes, pairs[i + AHEAD + lane].a));
            PREFETCH(shape_in(shapes, pairs[i + AHEAD + lane].b));
        }
        screen_some(shapes, pairs + i, LANES, verdicts + i);
    }
    if (i < count)
        screen_some(shapes, pairs + i, count - i, verdicts + i);
}

const ScreenKernels KERNELS_NAME(INTERNAL(screen_kernels)) = {screen};
