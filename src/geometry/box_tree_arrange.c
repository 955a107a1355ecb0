// The shape of a tree, from the top down, by the binned surface area heuristic (Wald, "On Fast
// Construction of SAH-based Bounding Volume Hierarchies", 2007). A large run is judged by a sample
// of it, so that splitting it takes one pass.
#include "geometry/box_tree.h"

#include <float.h>

enum {
    MAX_BINS = 16,
    MAX_SAMPLES = 128,
    // From here down runs are halved, which bounds both the height and the time.
    HALVING_DEPTH = TREE_MAX_HEIGHT - 12
};

typedef struct {
    uint32_t first, count;
    float exposure; // an estimate
} Run;

typedef struct {
    Memory *memory;
    ARRAY(TreeNode) nodes;
    NumberedBox *items;
    uint32_t leaf_size;
    uint32_t twig_size; // a run of this many will most likely fit in the leaves of one node
} Builder;

typedef struct {
    Box boxes[MAX_SAMPLES], centres;
    uint32_t count;
    uint32_t per_leaf; // 1 unless it is the whole run
} Sample;

// Items go left if twice their centre is below `at`.
typedef struct {
    int axis;
    float at, cost, exposures[2];
} Cut;

// Steps of the golden ratio spread evenly, and fall in with no grid's rows.
static void take_sample(const Builder *builder, Run run, Sample *sample) {
    bool whole = run.count <= MAX_SAMPLES;
    sample->count = whole ? run.count : MAX_SAMPLES;
    sample->per_leaf = whole ? builder->leaf_size : 1;
    Box centres = empty_box();
    for (uint32_t i = 0; i < sample->count; i++) {
        uint32_t share = i * 0x9E3779B9u;
        uint32_t at = whole ? i : (uint32_t)((uint64_t)share * run.count >> 32);
        sample->boxes[i] = builder->items[run.first + at].box;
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
        float exposure = box_exposure(&side);
        float cost = cost_of(sample, exposure, left) +
                     cost_of(sample, right_exposures[bin], sample->count - left);
        if (cost < best->cost)
            *best = (Cut){axis, low + width * (float)bin, cost, {exposure, right_exposures[bin]}};
    }
}

// Returns how many go left.
static uint32_t partition(NumberedBox *items, uint32_t count, const Cut *cut) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        left = partition_step(items, i, left, box_centre2(&items[i].box, cut->axis) < cut->at);
    return left;
}

// Leaves the first part in `run`, and returns the second.
static Run split(const Builder *builder, Run *run, bool halve) {
    Cut cut = {.cost = INFINITY};
    if (!halve) {
        Sample sample;
        take_sample(builder, *run, &sample);
        // An axis along which the items are hardly spread seldom wins.
        float spread = box_size(&sample.centres, longest_axis(&sample.centres));
        for (int k = 0; k < DIM; k++)
            if (box_size(&sample.centres, k) >= spread / 4)
                try_axis(&sample, k, &cut);
    }
    bool has_cut = cut.cost > 0 && cut.cost < INFINITY;
    uint32_t left = has_cut ? partition(builder->items + run->first, run->count, &cut) : 0;
    if (left == 0 || left == run->count) {
        left = run->count / 2;
        cut.exposures[0] = cut.exposures[1] = run->exposure;
    }
    Run right = {run->first + left, run->count - left, cut.exposures[1]};
    *run = (Run){run->first, left, cut.exposures[0]};
    return right;
}

// The run of more than `small` items that is most worth splitting, or null.
static Run *worst_run(Run *runs, int count, uint32_t small, bool by_count) {
    Run *worst = NULL;
    for (Run *run = runs; run < runs + count; run++) {
        if (run->count <= small)
            continue;
        bool tied = worst && (by_count || run->exposure == worst->exposure);
        if (!worst || (tied ? run->count > worst->count : run->exposure > worst->exposure))
            worst = run;
    }
    return worst;
}

// Splitting stops at runs that can fill a node of leaves, or the lowest nodes would be near empty.
static bool add_node(Builder *builder, Run whole, int depth) {
    if (!ARRAY_ROOM(builder->memory, builder->nodes, 1))
        return false;
    uint32_t node = builder->nodes.count;
    ARRAY_PUSH(builder->nodes, unfitted_node());
    bool is_twig = whole.count <= builder->twig_size, halve = depth >= HALVING_DEPTH;
    uint32_t small = is_twig ? builder->leaf_size : builder->twig_size;
    Run runs[TREE_WIDTH] = {whole};
    int count = 1;
    for (; count < TREE_WIDTH; count++) {
        Run *worst = worst_run(runs, count, small, is_twig || halve);
        if (!worst)
            break;
        runs[count] = split(builder, worst, halve);
    }
    for (const Run *run = runs; run < runs + count; run++) {
        bool is_leaf = run->count <= builder->leaf_size;
        add_child(&builder->nodes.at[node],
                  is_leaf ? leaf_of(run->first, run->count) : builder->nodes.count);
        if (!is_leaf && !add_node(builder, *run, depth + 1))
            return false;
    }
    return true;
}

bool box_tree_arrange(BoxTree *tree, Memory *memory, NumberedBox *items, uint32_t count,
                      uint32_t leaf_size) {
    Builder builder = {memory, .items = items, .leaf_size = leaf_size,
                       .twig_size = max_u32(TREE_WIDTH, leaf_size * (TREE_WIDTH - 2))};
    *tree = (BoxTree){0};
    if (add_node(&builder, (Run){0, count, 0}, 0))
        tree->nodes = tac_allocate(memory, builder.nodes.count * sizeof(TreeNode));
    if (tree->nodes) {
        tree->node_count = builder.nodes.count;
        memcpy(tree->nodes, builder.nodes.at, tree->node_count * sizeof(TreeNode));
    }
    ARRAY_FREE(memory, builder.nodes);
    return tree->nodes != NULL;
}
