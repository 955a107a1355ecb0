// Splitting by the binned surface area heuristic (Wald, "On Fast Construction of SAH-based Bounding
// Volume Hierarchies", 2007). A large run is judged by a sample of it, so that it takes one pass.
#include "geometry/box_tree_split.h"

#include <float.h>

enum { MAX_BINS = 16, MAX_SAMPLES = 128 };

typedef struct {
    Box boxes[MAX_SAMPLES], centres;
    uint32_t count;
    uint32_t per_leaf; // 1 unless it is the whole run
} Sample;

// Items go left if twice their centre is below `at`.
typedef struct {
    int axis;
    float at, cost;
} Cut;

// Steps of the golden ratio spread evenly, and fall in with no grid's rows.
static void take_sample(const NumberedBox *items, uint32_t count, uint32_t leaf_size,
                        Sample *sample) {
    bool whole = count <= MAX_SAMPLES;
    sample->count = whole ? count : MAX_SAMPLES;
    sample->per_leaf = whole ? leaf_size : 1;
    Box centres = empty_box();
    for (uint32_t i = 0; i < sample->count; i++) {
        uint32_t share = i * 0x9E3779B9u;
        uint32_t at = whole ? i : (uint32_t)((uint64_t)share * count >> 32);
        sample->boxes[i] = items[at].box;
        for (int k = 0; k < DIM; k++) {
            centres.min[k] = min_float(centres.min[k], box_centre2(&sample->boxes[i], k));
            centres.max[k] = max_float(centres.max[k], box_centre2(&sample->boxes[i], k));
        }
    }
    sample->centres = centres;
}

static float cost_of(const Sample *sample, float exposure, uint32_t count) {
    uint32_t leaves = (count + sample->per_leaf - 1) / sample->per_leaf;
    return exposure * (float)leaves;
}

static void try_axis(const Sample *sample, int axis, Cut *best) {
    int bins = sample->count > 2 * MAX_BINS ? MAX_BINS : MAX_BINS / 2;
    float low = sample->centres.min[axis], width = box_size(&sample->centres, axis) / (float)bins;
    if (width < FLT_MIN)
        return;
    Box boxes[MAX_BINS], side = empty_box();
    uint32_t counts[MAX_BINS] = {0}, left = 0;
    for (int bin = 0; bin < bins; bin++)
        boxes[bin] = side;
    float per_length = 1 / width, right_exposures[MAX_BINS];
    for (const Box *box = sample->boxes; box < sample->boxes + sample->count; box++) {
        int bin = (int)min_float((box_centre2(box, axis) - low) * per_length, (float)(bins - 1));
        boxes[bin] = box_union(boxes[bin], *box);
        counts[bin]++;
    }
    for (int bin = bins - 1; bin > 0; bin--) {
        side = box_union(side, boxes[bin]);
        right_exposures[bin] = box_exposure(&side);
    }
    side = empty_box();
    for (int bin = 1; bin < bins; bin++) {
        side = box_union(side, boxes[bin - 1]);
        left += counts[bin - 1];
        float cost = cost_of(sample, box_exposure(&side), left) +
                     cost_of(sample, right_exposures[bin], sample->count - left);
        if (cost < best->cost)
            *best = (Cut){axis, low + width * (float)bin, cost};
    }
}

// Returns how many go left.
static uint32_t partition(NumberedBox *items, uint32_t count, const Cut *cut) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        left = partition_step(items, i, left, box_centre2(&items[i].box, cut->axis) < cut->at);
    return left;
}

uint32_t split_items(NumberedBox *items, uint32_t count, uint32_t leaf_size) {
    Sample sample;
    take_sample(items, count, leaf_size, &sample);
    // An axis along which the items are hardly spread seldom wins.
    float spread = box_size(&sample.centres, longest_axis(&sample.centres));
    Cut cut = {.cost = INFINITY};
    for (int k = 0; k < DIM; k++)
        if (box_size(&sample.centres, k) >= spread / 4)
            try_axis(&sample, k, &cut);
    uint32_t left = cut.cost > 0 && cut.cost < INFINITY ? partition(items, count, &cut) : 0;
    return left == 0 || left == count ? count / 2 : left;
}
