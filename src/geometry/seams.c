// Pieces are taken nearest first. Each that is left leads: the shape must stay in front of its
// plane, and so cannot reach a piece that is wholly behind that. Such a piece follows it.
#include "geometry/seams.h"

#include "geometry/exposure.h"

// Leaning a direction by this, in radians, picks one end of the feature that faces it.
#define LEAN 1e-3

// Each round finds a corner or an edge that holds the plane up, and a piece has few.
enum { LEVELLING_ROUNDS = 4 };

typedef struct {
    const Convex *shape;
    NearPiece *near;
    uint32_t count;
    double weld;
    double least;         // of the distances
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
    if (same_direction(normal, apart->normal))
        return;
    apart->normal = normal;
    apart->distance = -depth_along(shape, &near->piece.convex, normal);
    apart->point_a = advance(apart->point_b, normal, -greater(apart->distance, 0));
    near->mended = true;
}

// A normal, out of a piece, and how far a shape is from the piece along it.
static Plane gap_along(const Convex *shape, const Convex *piece, Dvec outward) {
    return (Plane){outward, -depth_along(piece, shape, outward)};
}

// Of the faces that rise above `plane`, the one that `shape` is farthest in front of.
static Plane best_open_face(const Convex *shape, const Piece *piece, Plane plane, double weld) {
    Plane best = {.offset = -(double)INFINITY};
    for (uint32_t i = 0; i < piece_face_count(piece); i++) {
        Plane face = gap_along(shape, &piece->convex, piece_face_normal(piece, i));
        if (face.offset > best.offset && !is_hidden(&piece->convex, face.normal, plane, weld))
            best = face;
    }
    return best;
}

// Of the normals that part a piece from a shape, about the nearest to `up`. The higher the shape is
// lifted, the nearer is its normal from there, and the less of a gap does that leave down here.
static Dvec most_level_normal(const Convex *shape, const Convex *piece, Dvec up) {
    Plane steep = gap_along(shape, piece, convex_separation(piece, shape).normal);
    Plane level = gap_along(shape, piece, up);
    if (steep.offset < 0 || level.offset >= 0)
        return steep.offset < 0 ? steep.normal : up;
    for (int round = 0; round < LEVELLING_ROUNDS; round++) {
        double gain = dot(subtract(level.normal, steep.normal), up);
        if (gain < LEAN)
            break;
        Convex lifted = convex_moved(*shape, times(up, (steep.offset - level.offset) / gain));
        Plane tried = gap_along(shape, piece, convex_separation(piece, &lifted).normal);
        *(tried.offset < 0 ? &level : &steep) = tried;
    }
    return normalized(
        between(steep.normal, level.normal, steep.offset / (steep.offset - level.offset)));
}

// A ramp that starts on a floor, or the far side of a valley, is nearest at a rim that the other's
// plane hides. Gives it the normal of what rises from there, and returns whether that is a change.
static bool turn_to_open_side(const Mending *mending, NearPiece *near, const NearPiece *leader) {
    Plane plane = plane_of(leader);
    const Convex *piece = &near->piece.convex;
    Dvec own = negated(near->apart.normal);
    if (near->mended || !is_hidden(piece, own, plane, mending->weld))
        return false;
    double lift =
        mending->weld - (mending->least > 0 ? mending->least : lesser(leader->apart.distance, 0));
    Convex landed = convex_moved(*mending->shape, times(plane.normal, lift));
    Plane face = best_open_face(&landed, &near->piece, plane, mending->weld);
    // The plane of a face may cut through a shape that is beside it. One that is sunk in a seam
    // between two opposite faces has nothing better.
    bool in_seam = dot(own, plane.normal) < LEAN - 1 && face.offset > -(double)INFINITY;
    if (face.offset < -mending->weld && !in_seam)
        face.normal = most_level_normal(&landed, piece, plane.normal);
    take_normal(mending->shape, near, negated(face.normal));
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
    Mending mending = {shape, near, count, weld, (double)INFINITY, 2 * count};
    for (uint32_t i = 0; i < count; i++) {
        mending.least = lesser(mending.least, near[i].apart.distance);
        near[i].mended = false;
        near[i].leader = NONE;
    }
    for (uint32_t next; (next = nearest_unplaced(&mending)) != NONE;)
        if (!try_to_follow(&mending, &near[next]))
            lead(&mending, next);
    for (uint32_t i = 0; i < count; i++)
        take_normal(shape, &near[i], near[near[i].leader].apart.normal);
}
