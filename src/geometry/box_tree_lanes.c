#include "geometry/box_tree_lanes.h"

static void search_boxes(const BoxTree *tree, Dvec scale, PieceSearch *search, BoxFound *found,
                         const void *context) {
    Seeker seeker;
    aim_seeker(&seeker, tree, scale, search);
    Backlog backlog;
    Visit *top = start_walk(&backlog);
    uint32_t leaf;
    while ((leaf = next_leaf(tree, (Store){0}, &seeker, seeker.speed > 0, reach_of(&seeker, search),
                             &backlog, &top)))
        found(search, leaf_first(leaf), context);
}

const BoxTreeKernels KERNELS_NAME(INTERNAL(box_tree_kernels)) = {search_boxes};
