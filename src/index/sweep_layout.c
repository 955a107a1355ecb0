// Choosing the sweep's cells and strips. Any choice gives the same pairs; a good one leaves each
// box about one SIMD test's worth of neighbours.
#include "index/sample.h"
#include "index/sweep.h"

enum {
    STRIP_THICKNESS = DIM == 2 ? 10 : 5, // in boxes
    // The least number of cells in a row, and of strips in a layer, before the ring wraps them.
    LEAST_CELLS = 65,
    LEAST_STRIPS = 9,
    LEAST_RING = DIM == 2 ? BUCKET_CELLS : 4 * BUCKET_CELLS
};

// Cells are widened until a box shares its own with this many others. That costs no more tests,
// and lets the sweep take boxes that are far larger than the typical one.
#define LEAST_COMPANY 0.6f

// The longest stride is a little short of what there is room for. It is then no simple fraction of
// the ring, so the rows of a scene that is too wide spread around it, and do not pile up.
#define UNEVEN_SHARE 0.93574f

static uint32_t odd_between(float wanted, uint32_t least, float most) {
    return (max_u32((uint32_t)min_float(wanted, most), least + 1) - 1) | 1;
}

// Odd strides reach every cell of the ring before they repeat.
static void choose_strides(SweepLayout *layout, const Box *bounds) {
    float room = (float)layout->ring_cells;
    for (int k = 1; k < DIM; k++)
        room *= UNEVEN_SHARE / LEAST_STRIPS;
    layout->strides[0] = 1;
    for (int k = 1; k < DIM; k++) {
        uint32_t before = layout->strides[k - 1];
        float cells = 1.03f * box_size(bounds, k - 1) * layout->cells_per_length[k - 1] + 2;
        uint32_t least = before * (k == 1 ? LEAST_CELLS : LEAST_STRIPS);
        layout->strides[k] = odd_between((float)before * floorf(cells), least, room);
        room /= UNEVEN_SHARE / LEAST_STRIPS;
    }
    for (int k = 0; k < DIM; k++) {
        uint32_t next = k + 1 < DIM ? layout->strides[(k + 1) % DIM] : layout->ring_cells;
        layout->max_spans[k] = min_u32((next / layout->strides[k] - 1) / 2, MAX_WIDTH);
    }
}

SweepLayout sweep_layout(const Items *items, const U32Array *slots, float size) {
    Sample sample = sample_of(items, slots->at, slots->count);
    SweepLayout layout = {.ring_cells = LEAST_RING};
    while (layout.ring_cells < slots->count && layout.ring_cells < 1u << MAX_RING_BITS)
        layout.ring_cells *= 2;
    float cell[DIM], cells_used = 1;
    for (int k = 0; k < DIM; k++)
        cell[k] = (size > 0 ? max_float(size, 1e-20f) : sample.typical[k]) *
                  (k == 0 ? 1 : (float)STRIP_THICKNESS);
    float widening =
        size > 0 ? 1 : widening_for(items, slots->at, slots->count, cell, LEAST_COMPANY);
    for (int k = 0; k < DIM; k++) {
        // A scene that is thinner than a strip would still be cut in two by a border at zero.
        bool flat = k > 0 && box_size(&sample.bounds, k) < cell[k];
        layout.cells_per_length[k] = flat ? 0 : 1 / (cell[k] * widening);
        cells_used *= 1.03f * box_size(&sample.bounds, k) * layout.cells_per_length[k] + 2;
    }
    // Cells to spare go to finer ones along x, which end each scan sooner.
    layout.cells_per_length[0] *= min_float(max_float((float)layout.ring_cells / cells_used, 1), 3);
    choose_strides(&layout, &sample.bounds);
    return layout;
}
