// Overlap, distance and sweep against a mask. They work in its frame.
#include "geometry/2d/mask_pieces.h"
#include "geometry/piecewise.h"

// A sweep's point is sunk a little in both shapes: by less than this share of their sizes.
#define IMPACT_SLACK 1e-7

bool mask_overlap(const Placed *placed_a, const Placed *placed_b) {
    Operand a = operand_of(placed_a, &placed_b->frame), b = operand_of(placed_b, &placed_b->frame);
    return fits_in_seams(&a) ? piecewise_overlap(placed_a, placed_b) : find_overlap(&a, &b, NULL);
}

static Separation separation_of(const Operand *a, const Operand *b, const Match *match) {
    Convex piece_a = piece_of(a, match->a.box), piece_b = piece_of(b, match->b.box);
    return convex_separation(&piece_a, &piece_b);
}

// Whether `a` is a box that overlaps `b`, a piece of the mask whose frame they are in.
static bool boxes_sink(const Convex *a, const Convex *b) {
    if (a->kind != TAC_SHAPE_BOX)
        return false;
    Silhouette silhouette;
    trace_convex(&silhouette, a);
    return sinks_in(&silhouette, upright_between(b->from, b->to));
}

static double distance_cost(const Convex *a, const Convex *b, bool solid, const void *context) {
    (void)solid;
    (void)context;
    if (boxes_sink(a, b))
        return 0; // without working out a depth
    return greater(convex_separation(a, b).distance, 0);
}

Gap mask_distance(const Placed *placed_a, const Placed *placed_b) {
    const Frame *frame = &placed_b->frame;
    Operand a = operand_of(placed_a, frame), b = operand_of(placed_b, frame);
    Match match;
    if (fits_in_seams(&a) || !find_overlap(&a, &b, &match))
        match = cheapest_match(&a, &b, distance_cost, NULL);
    if (!matched(&match))
        return (Gap){.distance = INFINITY};
    Separation found = separation_of(&a, &b, &match);
    return (Gap){(float)match.cost, narrow(point_to_world(frame, found.point_a)),
                 narrow(point_to_world(frame, found.point_b))};
}

static double sweep_cost(const Convex *a, const Convex *b, bool solid, const void *motion) {
    if (!solid && boxes_sink(a, b))
        return 0;
    Impact impact = convex_sweep(a, *(const Dvec *)motion, b);
    return impact.hit ? impact.at : (double)INFINITY;
}

// If `point` is on a flat face or in a hollow corner, sets `normal` to that of the face which
// `motion` meets most squarely, and returns true.
static bool find_exposed_normal(const Operand *mask, Dvec point, double slack, Dvec motion,
                                Dvec *normal) {
    const Frame *frame = &mask->whole.frame;
    Lattice lattice = mask_lattice(mask->mask, mask->cell, frame);
    Cells touching = cells_touching(&lattice, point_to_local(frame, point), slack);
    CellFace face = exposed_cell_face(&lattice, touching, direction_to_local(frame, motion));
    if (face.flat)
        *normal = direction_to_world(frame, face.normal);
    return face.flat;
}

// Where the corners of two pieces meet, their normal may be a seam's. Takes a real face's instead.
static void mend_normal(const Operand *a, Dvec motion, const Operand *b, Impact *impact) {
    double slack = IMPACT_SLACK * (convex_size(&a->whole) + convex_size(&b->whole));
    if (find_exposed_normal(b, impact->point, slack, motion, &impact->normal) || !a->mask)
        return;
    Operand arrived = operand_moved(*a, times(motion, impact->at));
    Dvec out_of_a;
    if (find_exposed_normal(&arrived, impact->point, slack, negated(motion), &out_of_a))
        impact->normal = negated(out_of_a);
}

static Impact sweep_locally(const Operand *a, Dvec motion, const Operand *b) {
    Match match;
    if (find_overlap(a, b, &match)) {
        Dvec point = separation_of(a, b, &match).point_a;
        return (Impact){true, 0, point, negated(normalized(motion)),
                        operand_part(b, match.b, point)};
    }
    match = cheapest_nearby_match(a, motion, b, sweep_cost, &motion);
    if (!matched(&match))
        return (Impact){0};
    Convex piece_a = piece_of(a, match.a.box), piece_b = piece_of(b, match.b.box);
    Impact impact = convex_sweep(&piece_a, motion, &piece_b);
    mend_normal(a, motion, b, &impact);
    impact.part = operand_part(b, match.b, impact.point);
    return impact;
}

Impact mask_sweep(const Placed *placed_a, Dvec motion, const Placed *placed_b) {
    const Frame *frame = &placed_b->frame;
    Operand a = operand_of(placed_a, frame), b = operand_of(placed_b, frame);
    if (fits_in_seams(&a))
        return piecewise_sweep(placed_a, motion, placed_b);
    Impact impact = sweep_locally(&a, direction_to_local(frame, motion), &b);
    if (!impact.hit)
        return impact;
    return (Impact){true, impact.at, point_to_world(frame, impact.point),
                    direction_to_world(frame, impact.normal), impact.part};
}
