// A mask as convex pieces: rectangles of solid pixels, found on demand by halving boxes around
// them.
#ifndef TACTUS_GEOMETRY_2D_MASK_PIECES_H
#define TACTUS_GEOMETRY_2D_MASK_PIECES_H

#include "geometry/2d/mask.h"
#include "geometry/2d/mask_silhouette.h"

// One side of a test, placed in the frame of the mask that is tested against.
typedef struct {
    const Mask *mask; // null for a convex shape, which is its own only piece
    Dvec cell;        // negative on an axis that is mirrored
    Cells region;     // the pixels that take part
    Convex whole;     // the convex shape, or a box around the mask
    Dvec per_cell;    // 1 / cell
} Operand;

#define operand_of INTERNAL(operand_of)
Operand operand_of(const Placed *placed, const Frame *seen_from);

// Two operands that reach into each other by less than this only touch.
static inline double slack_between(const Operand *a, const Operand *b) {
    return TOUCH_TOLERANCE * (convex_size(&a->whole) + convex_size(&b->whole));
}

static inline Operand operand_moved(Operand operand, Dvec motion) {
    operand.whole.frame.origin = add(operand.whole.frame.origin, motion);
    return operand;
}

// A box over `cells`, which a convex operand ignores.
#define piece_of INTERNAL(piece_of)
Convex piece_of(const Operand *operand, Cells cells);

// The pixels in a mask's region that a box around `shape` touches on its way along `motion`.
#define cells_near INTERNAL(cells_near)
Cells cells_near(const Operand *mask, const Convex *shape, Dvec motion);

// The same for an upright box, grown by `slack`, which may be negative.
ALWAYS_INLINE Cells cells_under_box(const Operand *mask, Upright box, double slack) {
    const Frame *frame = &mask->whole.frame;
    Dvec middle = times_each(point_to_local(frame, box.centre), mask->per_cell);
    Cells cells;
    for (int k = 0; k < 2; k++) {
        double reach = (upright_reach(box, frame->axis[k]) + slack) * fabs(mask->per_cell.at[k]);
        cells.low[k] = cell_at(middle.at[k] - reach);
        cells.high[k] = cell_at(middle.at[k] + reach) + 1;
    }
    return cells_shared(cells, mask->region);
}

// A point or a segment can lie in a seam, inside the mask and yet inside neither piece. The
// piecewise tests have the rules for that.
static inline bool fits_in_seams(const Operand *operand) { return is_flat(&operand->whole); }

// How much there is to gain by splitting a patch.
static inline double looseness(const Operand *operand, Patch patch) {
    Dvec sides = {{cells_side(patch.box, 0), cells_side(patch.box, 1)}};
    return patch_filled(patch) ? 0 : magnitude(times_each(sides, operand->cell));
}

// A part of each operand.
typedef struct {
    double cost; // infinite for no match
    Patch a, b;
} Match;

static inline bool matched(const Match *match) { return match->cost < (double)INFINITY; }

// The cost of two pieces if `solid`. If not, they are boxes around pieces, and it is a lower bound.
typedef double CostFn(const Convex *a, const Convex *b, bool solid, const void *context);

// The pieces, one of each operand, that cost least.
#define cheapest_match INTERNAL(cheapest_match)
Match cheapest_match(const Operand *a, const Operand *b, CostFn *cost, const void *context);

// The same, among the pieces that can touch while `a` moves by `motion`.
#define cheapest_nearby_match INTERNAL(cheapest_nearby_match)
Match cheapest_nearby_match(const Operand *a, Dvec motion, const Operand *b, CostFn *cost,
                            const void *context);

// Whether `a` is a mask with the axes and the cell size of `b`, so that words can be compared.
#define on_one_lattice INTERNAL(on_one_lattice)
bool on_one_lattice(const Operand *a, const Operand *b);

// Whether `a`, which has an inside, overlaps the mask `b`. If so, `match`, unless null, gets two
// pieces that do.
#define find_overlap INTERNAL(find_overlap)
bool find_overlap(const Operand *a, const Operand *b, Match *match);

// The same, with pieces that tend to be large, which takes longer.
#define find_large_overlap INTERNAL(find_large_overlap)
bool find_large_overlap(const Operand *a, const Operand *b, Match *match);

// What those two do, unless `a` is on the lattice of `b`.
#define find_overlap_by_halving INTERNAL(find_overlap_by_halving)
Match find_overlap_by_halving(const Operand *a, const Operand *b, bool any_size);

// A move of `a` against `normal`, away from `b`.
typedef struct {
    Dvec normal;
    double distance;
} Retreat;

// If `a` still overlaps `b` after `retreat`, makes that longer and returns true.
#define retreat_farther INTERNAL(retreat_farther)
bool retreat_farther(const Operand *a, const Operand *b, Retreat *retreat);

// The shortest retreat along an axis that frees `a`. `overlap` is two pieces that overlap now.
#define shortest_retreat INTERNAL(shortest_retreat)
Retreat shortest_retreat(const Operand *a, const Operand *b, const Match *overlap);

#define mask_lattice INTERNAL(mask_lattice)
Lattice mask_lattice(const Mask *mask, Dvec cell, const Frame *frame);

// The part of `operand` at `point`, which is in or near `patch`, a piece of it.
#define operand_part INTERNAL(operand_part)
uint32_t operand_part(const Operand *operand, Patch patch, Dvec point);

// These are members of mask_concave_tests.

#define mask_overlap INTERNAL(mask_overlap)
bool mask_overlap(const Placed *a, const Placed *b);

#define mask_contact INTERNAL(mask_contact)
Contact mask_contact(const Placed *a, const Placed *b);

#define mask_distance INTERNAL(mask_distance)
Gap mask_distance(const Placed *a, const Placed *b);

#define mask_sweep INTERNAL(mask_sweep)
Impact mask_sweep(const Placed *a, Dvec motion, const Placed *b);

#endif
