// Pieces are taken nearest first. Each that is left leads: the shape must stay in front of its
// plane, and so cannot reach a piece that is wholly behind that. Such a piece follows it.
#include "geometry/seams.h"

#include "geometry/exposure.h"

// Leaning a direction by this, in radians, picks one end of the feature that faces it.
#define LEAN 1e-3

typedef struct {
    const Convex *shape;
    NearPiece *near;
    uint32_t count;
    double weld;
    uint32_t doubts_left; // how often a leader may yet be overruled, so that no circle goes on
} Mending;

// With its normal out of the piece.
static Plane plane_of(const NearPiece *near) {
    Dvec outward = negated(near->apart.normal);
    return (Plane){outward, convex_reach(&near->piece.convex, outward)};
}

static bool is_behind(const NearPiece *near, Plane plane, double weld) {
    return convex_reach(&near->piece.convex, plane.normal) <= plane.offset + weld;
}

// Whether all of the corner, edge or face of `piece` that looks `outward` is behind `plane`.
static bool is_hidden(const Convex *piece, Dvec outward, Plane plane, double weld) {
    Dvec top = convex_support(piece, advance(outward, plane.normal, LEAN));
    return dot(advance(top, outward, piece->radius), plane.normal) <= plane.offset + weld;
}

static void take_normal(const Convex *shape, NearPiece *near, Dvec normal) {
    Separation *apart = &near->apart;
    if (magnitude(subtract(normal, apart->normal)) < SAME_DIRECTION)
        return;
    apart->normal = normal;
    apart->distance = -depth_along(shape, &near->piece.convex, normal);
    apart->point_a = advance(apart->point_b, normal, -greater(apart->distance, 0));
    near->mended = true;
}

// Finds the face, of those that rise above `plane`, that the shape is farthest in front of, and
// returns that gap.
static double best_open_face(const Mending *mending, const Piece *piece, Plane plane,
                             Dvec *normal) {
    double widest = -(double)INFINITY;
    for (uint32_t i = 0; i < piece_face_count(piece); i++) {
        Dvec outward = piece_face_normal(piece, i);
        double gap = -depth_along(&piece->convex, mending->shape, outward);
        if (gap > widest && !is_hidden(&piece->convex, outward, plane, mending->weld)) {
            widest = gap;
            *normal = negated(outward);
        }
    }
    return widest;
}

// The normal with which the shape would meet a piece, were it to slide along `plane` toward it.
static Dvec normal_on_sliding(const Mending *mending, const NearPiece *near, Plane plane,
                              double sunk, Dvec heading) {
    Convex lifted = convex_moved(*mending->shape, times(plane.normal, sunk + 2 * mending->weld));
    Separation apart = convex_separation(&lifted, &near->piece.convex);
    if (apart.overlap)
        return apart.normal;
    Dvec motion = times(normalized(heading), 2 * apart.distance + convex_span(&lifted));
    Impact impact = convex_sweep(&lifted, motion, &near->piece.convex);
    return impact.hit ? negated(impact.normal) : apart.normal;
}

// A ramp that starts on a floor, or the far side of a valley, is nearest at a rim that the other's
// plane hides. Gives it the normal of what rises from there, and returns whether that is a change.
static bool turn_to_open_side(const Mending *mending, NearPiece *near, const NearPiece *leader) {
    Plane plane = plane_of(leader);
    Dvec own = near->apart.normal, normal = own;
    if (near->mended || !is_hidden(&near->piece.convex, negated(own), plane, mending->weld))
        return false;
    double sunk = greater(-leader->apart.distance, 0);
    double gap = best_open_face(mending, &near->piece, plane, &normal);
    Dvec heading = advance(own, plane.normal, -dot(own, plane.normal));
    // The plane of a face may cut through a shape that is beside it.
    if (gap < lesser(near->apart.distance, -sunk) - mending->weld && magnitude(heading) > LEAN)
        normal = normal_on_sliding(mending, near, plane, sunk, heading);
    take_normal(mending->shape, near, normal);
    return near->mended;
}

static uint32_t nearest_unplaced(const Mending *mending) {
    const NearPiece *near = mending->near;
    uint32_t nearest = NONE;
    for (uint32_t i = 0; i < mending->count; i++)
        if (near[i].leader == NONE &&
            (nearest == NONE || near[i].apart.distance < near[nearest].apart.distance))
            nearest = i;
    return nearest;
}

// Has a piece follow a leader that it is behind. If there is none, it is to lead.
static bool try_to_follow(const Mending *mending, NearPiece *piece) {
    const NearPiece *near = mending->near;
    for (uint32_t i = 0; i < mending->count && piece->leader == NONE; i++)
        if (near[i].leader == i && is_behind(piece, plane_of(&near[i]), mending->weld))
            piece->leader = i;
    for (uint32_t i = 0; i < mending->count && piece->leader == NONE; i++)
        if (near[i].leader == i)
            turn_to_open_side(mending, piece, &near[i]);
    return piece->leader != NONE;
}

// A seam may be as near as the surface that it is in, and so have come first.
static void overrule_leaders(Mending *mending, const NearPiece *newest, Plane plane) {
    NearPiece *near = mending->near;
    for (uint32_t i = 0; i < mending->count && mending->doubts_left > 0; i++) {
        if (near[i].leader != i || &near[i] == newest ||
            !(is_behind(&near[i], plane, mending->weld) ||
              turn_to_open_side(mending, &near[i], newest)))
            continue;
        mending->doubts_left--;
        for (uint32_t k = 0; k < mending->count; k++)
            near[k].leader = near[k].leader == i ? NONE : near[k].leader;
    }
}

static void lead(Mending *mending, uint32_t leader) {
    NearPiece *near = mending->near;
    Plane plane = plane_of(&near[leader]);
    near[leader].leader = leader;
    overrule_leaders(mending, &near[leader], plane);
    for (uint32_t i = 0; i < mending->count; i++)
        if (near[i].leader == NONE && is_behind(&near[i], plane, mending->weld))
            near[i].leader = leader;
}

void mend_seams(const Convex *shape, NearPiece *near, uint32_t count, double weld) {
    Mending mending = {shape, near, count, weld, 2 * count};
    for (uint32_t i = 0; i < count; i++) {
        near[i].mended = false;
        near[i].leader = NONE;
    }
    for (uint32_t next; (next = nearest_unplaced(&mending)) != NONE;)
        if (!try_to_follow(&mending, &near[next]))
            lead(&mending, next);
    for (uint32_t i = 0; i < count; i++)
        take_normal(shape, &near[i], near[near[i].leader].apart.normal);
}
