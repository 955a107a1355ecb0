// Searches over a surface, and the table of its kernels. Lanes only rule facets out, with room for
// their roundings.
#include "geometry/surface_batch_lanes.h"

// As measure_children(), for the boxes of a leaf's facets.
static unsigned measure_facets(const Leaf *leaf, const Seeker *seeker, float reach,
                               float measures[TREE_WIDTH]) {
    unsigned bits = 0;
    for (uint32_t lane = 0; lane < leaf->count; lane += LANES) {
        Vecs near, far;
        for (int k = 0; k < DIM; k++) {
            Floats low = corners_of(leaf, 0, k, lane), high = low;
            for (int i = 1; i < DIM; i++) {
                low = f_min(low, corners_of(leaf, i, k, lane));
                high = f_max(high, corners_of(leaf, i, k, lane));
            }
            bool backward = seeker->near_row[k] >= DIM;
            near.at[k] = f_sub(backward ? high : low, seeker->front.at[k]);
            far.at[k] = f_sub(backward ? low : high, seeker->back.at[k]);
        }
        near = v_times_each(near, seeker->factor);
        far = v_times_each(far, seeker->factor);
        bits |= b_bits(measure_sides(&near, &far, seeker->speed > 0, reach, measures + lane))
                << lane;
    }
    return bits & ((1u << leaf->count) - 1);
}

static void search_leaf(const Placed *placed, const Leaf *leaf, const Seeker *seeker,
                        PieceSearch *search) {
    float measures[TREE_WIDTH];
    Visit visits[TREE_WIDTH];
    int count = 0;
    unsigned bits = measure_facets(leaf, seeker, reach_of(seeker, search), measures);
    for (; bits; bits &= bits - 1)
        sink_visit(visits, visits + count++,
                   visit_of(measures, lowest_bit(bits), (uint32_t)lowest_bit(bits)));
    while (count-- > 0 && measure_of(visits[count]) <= reach_of(seeker, search))
        offer_facet(placed, leaf, (uint32_t)visits[count], search);
}

static void search_surface(const Placed *placed, PieceSearch *search) {
    const Surface *surface = surface_of(placed);
    Seeker seeker;
    aim_seeker(&seeker, &surface->tree, surface_scale(placed), search);
    Backlog backlog;
    Visit *top = start_walk(&backlog);
    uint32_t next;
    while ((next = next_leaf(&surface->tree, store_of(surface), &seeker, seeker.speed > 0,
                             reach_of(&seeker, search), &backlog, &top))) {
        LeafRoom room;
        Leaf leaf = open_leaf(surface, next, &room);
        search_leaf(placed, &leaf, &seeker, search);
    }
}

const SurfaceKernels KERNELS_NAME(INTERNAL(surface_kernels)) = {search_surface, cast_line, cast_ray,
                                                                cast_rays};
