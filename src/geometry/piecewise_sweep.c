// Sweeps, piece by piece.
#include "geometry/exposure.h"
#include "geometry/piecewise.h"

typedef struct {
    PairSearch search;
    const Placed *b;
    Dvec motion;
    Impact impact;
    PiecePair pair;
    bool starts_inside;
    bool met_flat; // whether something with no inside came near a seam
    bool a_has_seams;
} Sweep;

static void keep_first(PairSearch *search, const Piece *a, const Piece *b) {
    Sweep *sweep = (Sweep *)search;
    if (sweep->b->one_sided && meets_back(b, sweep->motion))
        return;
    sweep->met_flat |= is_flat(&a->convex) || (is_flat(&b->convex) && sweep->a_has_seams);
    Impact impact = convex_sweep(&a->convex, sweep->motion, &b->convex);
    if (!impact.hit)
        return;
    sweep->starts_inside = impact.at == 0 && convex_overlap(&a->convex, &b->convex);
    if (sweep->impact.hit && impact.at >= sweep->impact.at && !sweep->starts_inside)
        return;
    sweep->impact = impact;
    sweep->pair = (PiecePair){*a, *b};
    search->limit = sweep->starts_inside ? -1 : impact.at;
}

static Sweep first_hit(const Placed *a, Dvec motion, const Placed *b, double hair) {
    Sweep sweep = {{hair, 1, keep_first}, b, motion, .a_has_seams = !is_convex(a->shape)};
    find_piece_pairs(a, motion, b, &sweep.search);
    return sweep;
}

// Sweeps `a` from the share `from` of `motion` on, nudged each way, and returns the last to be
// stopped. That is no hit if any gets as far as `before`.
static Sweep last_nudged_hit(const Placed *a, Dvec motion, const Placed *b, double hair,
                             double from, double before) {
    Sweep latest = {.impact.at = -1};
    for (int i = 0; i < NUDGE_COUNT; i++) {
        Dvec nudge = nudge_direction(&b->frame, i);
        nudge = times(advance(nudge, motion, -dot(nudge, motion) / dot(motion, motion)), hair);
        Dvec shift = advance(nudge, motion, from);
        Placed nudged = placed_moved(*a, shift);
        Sweep tried = first_hit(&nudged, motion, b, hair);
        tried.impact.at += from;
        if (!tried.impact.hit || tried.impact.at >= before)
            return (Sweep){0};
        tried.pair.a.convex = convex_moved(tried.pair.a.convex, negated(shift));
        if (tried.impact.at > latest.impact.at)
            latest = tried;
    }
    return latest;
}

// A shape with no inside can slip down a seam, overlapping neither side. It has if it is stopped
// sooner whichever way it is nudged, and is in the other just after that. If it is not, it has only
// brushed one side and then another, and a seam may yet come.
static void stop_at_seam(const Placed *a, const Placed *b, double hair, Sweep *sweep) {
    Dvec motion = sweep->motion;
    double step = 100 * hair / length_of(motion);
    double before = (sweep->impact.hit ? sweep->impact.at : 1) - step;
    for (double from = 0;;) {
        Sweep latest = last_nudged_hit(a, motion, b, hair, from, before);
        if (!latest.impact.hit)
            return;
        Placed sunk = placed_moved(*a, times(motion, latest.impact.at + step));
        if (piecewise_overlap(&sunk, b)) {
            *sweep = latest;
            sweep->starts_inside = false;
            return;
        }
        if (from > 0 && latest.impact.at == from)
            return;
        from = latest.impact.at + step;
    }
}

static void look_in_seams(const Placed *a, const Placed *b, double hair, Sweep *sweep) {
    PiecePair pair;
    if (find_overlapping_pair(a, b, &pair) &&
        !(b->one_sided && meets_back(&pair.b, sweep->motion))) {
        Dvec point = convex_separation(&pair.a.convex, &pair.b.convex).point_b;
        sweep->impact = (Impact){true, 0, point, negated(normalized(sweep->motion))};
        sweep->pair = pair;
        sweep->starts_inside = true;
    } else if (magnitude(sweep->motion) > 0) {
        stop_at_seam(a, b, hair, sweep);
    }
}

// Where two pieces meet at their rims, their normal may be a seam's. Takes a real face's instead.
static void mend_normal(const Placed *a, const Placed *b, Sweep *sweep) {
    Impact *impact = &sweep->impact;
    Dvec travel = times(sweep->motion, impact->at);
    Placed arrived = placed_moved(*a, travel);
    Convex mover = convex_moved(sweep->pair.a.convex, travel), target = sweep->pair.b.convex;
    double weld = weld_between(&mover, &target);
    if (is_exposed(b, &target, impact->point, impact->normal, weld) &&
        is_exposed(&arrived, &mover, impact->point, negated(impact->normal), weld))
        return;
    ExposedFace face;
    if (find_exposed_face(b, impact->point, &mover, sweep->motion, weld, &face) &&
        !(b->one_sided && meets_back(&face.piece, sweep->motion))) {
        impact->normal = face.normal;
        sweep->pair.b = face.piece;
    } else if (find_exposed_face(&arrived, impact->point, &target, negated(sweep->motion), weld,
                                 &face)) {
        impact->normal = negated(face.normal);
    }
}

Impact piecewise_sweep(const Placed *a, Dvec motion, const Placed *b) {
    Convex around_a = convex_around(a), around_b = convex_around(b);
    // More than a convex sweep lets a shape sink before it counts a hit.
    double hair = 1e-7 * lesser(convex_size(&around_a), convex_size(&around_b)) +
                  convex_hair(&around_a) + convex_hair(&around_b);
    Sweep sweep = first_hit(a, motion, b, hair);
    if (sweep.met_flat && !sweep.starts_inside)
        look_in_seams(a, b, hair, &sweep);
    if (!sweep.impact.hit)
        return sweep.impact;
    if (!sweep.starts_inside)
        mend_normal(a, b, &sweep);
    sweep.impact.part = part_at(b, &sweep.pair.b, sweep.impact.point);
    sweep.impact.back_face = meets_back(&sweep.pair.b, motion);
    return sweep.impact;
}
