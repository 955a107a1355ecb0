// Choosing the sweep's cells and strips. Any choice gives the same pairs; a good one leaves each
// box about one SIMD test's worth of neighbours.
#include "index/sweep.h"

enum {
    SAMPLES = 64,
    STRIP_THICKNESS = DIM == 2 ? 8 : 4, // in boxes
    // The least number of cells in a row, and of strips in a layer, before the ring wraps them.
    LEAST_CELLS = 65,
    LEAST_STRIPS = 9,
    LEAST_RING = DIM == 2 ? BUCKET_CELLS : 4 * BUCKET_CELLS
};

// The mean, leaving out the few that are far above it.
static float typical_size(const Box *sample, uint32_t count, int axis) {
    float mean = INFINITY;
    for (int round = 0; round < 3; round++) {
        float sum = 0, kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            bool ordinary = box_size(&sample[i], axis) <= 4 * mean;
            sum += ordinary ? box_size(&sample[i], axis) : 0;
            kept += (float)ordinary;
        }
        mean = sum / kept;
    }
    return mean;
}

static uint32_t odd_between(float wanted, uint32_t least, uint32_t most) {
    return (max_u32((uint32_t)min_float(wanted, (float)most), least + 1) - 1) | 1;
}

// Odd strides reach every cell of the ring before they repeat.
static void choose_strides(SweepLayout *layout, const Box *bounds) {
    uint32_t room = layout->ring_cells;
    for (int k = 1; k < DIM; k++)
        room /= LEAST_STRIPS;
    layout->strides[0] = 1;
    for (int k = 1; k < DIM; k++, room *= LEAST_STRIPS) {
        uint32_t before = layout->strides[k - 1];
        float cells = 1.03f * box_size(bounds, k - 1) * layout->cells_per_length[k - 1] + 2;
        uint32_t least = before * (k == 1 ? LEAST_CELLS : LEAST_STRIPS);
        layout->strides[k] = odd_between((float)before * floorf(cells), least, room);
    }
    for (int k = 0; k < DIM; k++) {
        uint32_t next = k + 1 < DIM ? layout->strides[(k + 1) % DIM] : layout->ring_cells;
        layout->max_spans[k] = min_u32((next / layout->strides[k] - 1) / 2, MAX_WIDTH);
    }
}

SweepLayout sweep_layout(const Items *items, const U32Array *slots, float size) {
    Box sample[SAMPLES], bounds = empty_box();
    for (uint32_t i = 0; i < SAMPLES; i++) {
        // Steps of the golden ratio spread evenly, and fall in with no pattern in the slots.
        uint32_t fraction = i * 0x9E3779B9u;
        sample[i] = items->boxes.at[slots->at[(uint64_t)fraction * slots->count >> 32]];
        bounds = box_union(bounds, sample[i]);
    }
    SweepLayout layout = {.ring_cells = LEAST_RING};
    while (layout.ring_cells < slots->count && layout.ring_cells < 1u << MAX_RING_BITS)
        layout.ring_cells *= 2;
    float cells_used = 1;
    for (int k = 0; k < DIM; k++) {
        float typical = size > 0 ? size : typical_size(sample, SAMPLES, k);
        typical = typical > 0 ? typical : box_size(&bounds, k) / (float)slots->count;
        float cell = max_float(typical, 1e-20f) * (k == 0 ? 1 : STRIP_THICKNESS);
        layout.cells_per_length[k] = 1 / cell;
        cells_used *= 1.03f * box_size(&bounds, k) / cell + 2;
    }
    // Cells to spare go to finer ones along x, which end each scan sooner.
    layout.cells_per_length[0] *= min_float(max_float((float)layout.ring_cells / cells_used, 1), 3);
    choose_strides(&layout, &bounds);
    return layout;
}
