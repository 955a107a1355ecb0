// One kernel takes any mixture of shapes for rounded boxes, which spares sorting the pairs by their
// kinds.
#include "geometry/screen.h"

#include "geometry/rounded_box_lanes.h"

enum { AHEAD = 32, POSED_SIZE = sizeof(Shape) + sizeof(Pose) };

ALWAYS_INLINE Verdicts judge(const RoundedBoxes *a, const RoundedBoxes *b) {
    Vecs shift = v_sub(b->position, a->position);
    Gaps gaps = gaps_between(a, b, v_add(shift, v_sub(b->centre, a->centre)));
    Floats size = f_add(v_size(shift), f_add(a->size, b->size)), sure = f_scale(size, SURE_GAP);
    Floats radii = f_add(a->radius, b->radius);
    Bools tame = size_is_tame(size), exact = b_and(tame, b_and(a->is_exact, b->is_exact));
    return (Verdicts){b_and(tame, f_greater(gaps.at_least, f_add(radii, sure))),
                      b_and(exact, f_less(gaps.at_most, f_sub(radii, sure))), b_splat(false)};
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
            prefetch_lines(shape_in(shapes, pairs[i + AHEAD + lane].a), POSED_SIZE);
            prefetch_lines(shape_in(shapes, pairs[i + AHEAD + lane].b), POSED_SIZE);
        }
        screen_some(shapes, pairs + i, LANES, verdicts + i);
    }
    if (i < count)
        screen_some(shapes, pairs + i, count - i, verdicts + i);
}

const ScreenKernels KERNELS_NAME(INTERNAL(screen_kernels)) = {screen};
