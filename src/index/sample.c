#include "index/sample.h"

enum { SAMPLES = 64, MAX_DRAWS = 2048 };

static float trimmed_mean(const Box *boxes, int axis) {
    float mean = INFINITY;
    for (int round = 0; round < 3; round++) {
        float sum = 0, kept = 0;
        for (int i = 0; i < SAMPLES; i++) {
            bool ordinary = box_size(&boxes[i], axis) <= 4 * mean;
            sum += ordinary ? box_size(&boxes[i], axis) : 0;
            kept += (float)ordinary;
        }
        mean = sum / max_float(kept, 1);
    }
    return mean;
}

Sample sample_of(const Items *items, const uint32_t *slots, uint32_t count) {
    Box boxes[SAMPLES];
    Sample sample = {.bounds = empty_box()};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        boxes[i] = items->boxes.at[slots[sample_place(i, count)]];
        sample.bounds = box_union(sample.bounds, boxes[i]);
    }
    for (int k = 0; k < DIM; k++) {
        float mean = trimmed_mean(boxes, k), spacing = box_size(&sample.bounds, k) / (float)count;
        sample.typical[k] = max_float(mean > 0 ? mean : spacing, 1e-20f);
    }
    return sample;
}

// As in the birthday problem, a few times the square root of the count is enough to see how often
// two boxes share a cell. They are drawn at random: evenly spaced slots may well be evenly spaced
// boxes, which never share one.
typedef struct {
    const Box *boxes;
    const float *cell;
    uint32_t slots[MAX_DRAWS], count;
} Draws;

// Counts the pairs of draws that share a cell, and says whether they come to `enough`.
static bool share_cells(const Draws *draws, float widening, uint32_t enough) {
    uint32_t hashes[MAX_DRAWS], size = 2 * draws->count, pairs = 0;
    uint16_t table[2 * MAX_DRAWS]; // one more than the number of a draw, or 0
    memset(table, 0, size * sizeof *table);
    double cells_per_length[DIM];
    for (int k = 0; k < DIM; k++)
        cells_per_length[k] = 1 / ((double)draws->cell[k] * (double)widening);
    for (uint32_t i = 0; i < draws->count && pairs < enough; i++) {
        uint64_t hash = 0;
        for (int k = 0; k < DIM; k++) {
            double corner = (double)draws->boxes[draws->slots[i]].min[k];
            hash = hash_with(hash, (uint64_t)whole_part(corner * cells_per_length[k]));
        }
        hashes[i] = (uint32_t)(hash >> 32);
        uint32_t at = (uint32_t)((uint64_t)hashes[i] * size >> 32);
        for (; table[at] != 0; at = at + 1 == size ? 0 : at + 1)
            pairs += hashes[table[at] - 1] == hashes[i] &&
                     draws->slots[table[at] - 1] != draws->slots[i];
        table[at] = (uint16_t)(i + 1);
    }
    return pairs >= enough;
}

float widening_for(const Items *items, const uint32_t *slots, uint32_t count, const float cell[DIM],
                   float company) {
    Draws draws;
    draws.boxes = items->boxes.at;
    draws.cell = cell;
    draws.count = min_u32((uint32_t)(4 * sqrtf((float)count)), MAX_DRAWS);
    for (uint32_t i = 0; i < draws.count; i++)
        draws.slots[i] = slots[(hash_with(hash_with(0, i + 1), 0) >> 32) * count >> 32];
    float pairs = company * (float)(draws.count * draws.count) / (float)(2 * count);
    uint32_t enough = (uint32_t)pairs + 1;
    if ((float)count <= 4 * company || share_cells(&draws, 1, enough))
        return 1;
    // Gallop to a widening that is enough, and then close in on the least.
    float low = 1, high = 2;
    while (high < 1e9f && !share_cells(&draws, high, enough)) {
        low = high;
        high *= high;
    }
    while (high > 1.5f * low) {
        float middle = sqrtf(low * high);
        *(share_cells(&draws, middle, enough) ? &high : &low) = middle;
    }
    return high;
}
