#include "world/ray_order.h"

enum { CELL_BITS = 12, AXIS_BITS = CELL_BITS / DIM, LEAST_TO_SORT = 1024 };

// Morton's order: the coordinates' bits, interleaved.
static uint32_t cell_of(Vec origin, const Box *bounds, const float *scale) {
    Box point = point_box(origin);
    uint32_t cell = 0;
    for (int k = 0; k < DIM; k++) {
        uint32_t along =
            (uint32_t)min_float((point.min[k] - bounds->min[k]) * scale[k], (1 << AXIS_BITS) - 1);
        for (int bit = 0; bit < AXIS_BITS; bit++)
            cell |= (along >> bit & 1) << (DIM * bit + k);
    }
    return cell;
}

static uint32_t chain_as_given(Hit *hits, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        hits[i].other.body.id = i + 1 < count ? i + 1 : NONE;
    return count > 0 ? 0 : NONE;
}

uint32_t chain_rays(const Ray *rays, Hit *hits, uint32_t count) {
    if (count < LEAST_TO_SORT)
        return chain_as_given(hits, count);
    Box bounds = empty_box();
    for (uint32_t i = 0; i < count; i++)
        bounds = box_union(bounds, point_box(rays[i].origin));
    float scale[DIM];
    for (int k = 0; k < DIM; k++)
        scale[k] = (1 << AXIS_BITS) / max_float(box_size(&bounds, k), 1e-30f);
    uint32_t firsts[1 << CELL_BITS], lasts[1 << CELL_BITS], first = NONE;
    memset(firsts, 0xFF, sizeof firsts);
    for (uint32_t i = count; i-- > 0;) {
        uint32_t cell = cell_of(rays[i].origin, &bounds, scale);
        lasts[cell] = firsts[cell] == NONE ? i : lasts[cell];
        hits[i].other.body.id = firsts[cell];
        firsts[cell] = i;
    }
    for (uint32_t cell = 1 << CELL_BITS; cell-- > 0;) {
        if (firsts[cell] != NONE) {
            hits[lasts[cell]].other.body.id = first;
            first = firsts[cell];
        }
    }
    return first;
}
