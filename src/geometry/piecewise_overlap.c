// Overlap and distance, piece by piece.
//
// A shape with no inside can lie in a seam, or cross a surface at one, and only touch each piece.
// It overlaps the whole if it is pinched there: if every nudge takes it into a piece at that point.
#include "geometry/exposure.h"
#include "geometry/piecewise.h"

// Points that were found not to be pinched. Many pairs of pieces touch at the same few.
enum { FREE_POINT_BITS = 8 };

typedef struct {
    uint64_t digests[1 << FREE_POINT_BITS];
} FreePoints;

typedef struct {
    PairSearch search;
    const Placed *a, *b;
    PiecePair *pair;
    bool may_be_pinched;
    FreePoints *free_points;
} OverlapSearch;

static bool may_lie_in_seam(const OverlapSearch *overlap, const Piece *a, const Piece *b) {
    return (is_flat(&a->convex) && !is_convex(overlap->b->shape)) ||
           (is_flat(&b->convex) && !is_convex(overlap->a->shape));
}

static void stop_at_overlap(PairSearch *search, const Piece *a, const Piece *b) {
    OverlapSearch *overlap = (OverlapSearch *)search;
    overlap->may_be_pinched |= may_lie_in_seam(overlap, a, b);
    if (convex_overlap(&a->convex, &b->convex)) {
        *overlap->pair = (PiecePair){*a, *b};
        search->limit = -1;
    }
}

// Looks for an overlap after a nudge, among the pieces of both shapes that are at one point.
typedef struct {
    PieceSearch search;
    const Placed *b;
    Dvec point, nudge;
    double reach; // of `point`: more than the nudge
    Convex nudged;
} Pinch;

static void stop_at_nudged(PieceSearch *search, const Piece *b) {
    const Pinch *pinch = (const Pinch *)search;
    if (convex_contains(&b->convex, pinch->point, pinch->reach) &&
        convex_overlap(&pinch->nudged, &b->convex))
        search->limit = -1;
}

static void nudge_piece(PieceSearch *search, const Piece *a) {
    Pinch inner = *(const Pinch *)search;
    if (!convex_contains(&a->convex, inner.point, inner.reach))
        return;
    inner.search.found = stop_at_nudged;
    inner.nudged = convex_moved(a->convex, inner.nudge);
    find_pieces_at(inner.b, inner.point, inner.reach, &inner.search);
    search->limit = inner.search.limit;
}

// Points within about a hair of each other mostly get the same one, and none gets 0.
static uint64_t digest_of_point(Dvec point, double hair) {
    int exponent;
    frexp(hair, &exponent);
    uint64_t digest = (uint64_t)exponent;
    for (int k = 0; k < DIM; k++) {
        double cell = floor(ldexp(point.at[k], 2 - exponent) + 0.5);
        uint64_t bits;
        memcpy(&bits, &cell, sizeof bits);
        digest = (digest ^ digest >> 29 ^ bits ^ bits >> 32) * 0x9E3779B97F4A7C15u;
    }
    return digest | 1;
}

static bool is_pinched_at(const OverlapSearch *overlap, Dvec point, double hair) {
    uint64_t digest = digest_of_point(point, hair);
    uint64_t *known = &overlap->free_points->digests[digest >> (64 - FREE_POINT_BITS)];
    if (*known == digest)
        return false;
    for (int i = 0; i < NUDGE_COUNT; i++) {
        Dvec nudge = times(nudge_direction(&overlap->b->frame, i), 100 * hair);
        Pinch pinch = {{.found = nudge_piece}, overlap->b, point, nudge, .reach = 200 * hair};
        find_pieces_at(overlap->a, point, pinch.reach, &pinch.search);
        if (pinch.search.limit >= 0) {
            *known = digest;
            return false;
        }
    }
    return true;
}

// A long flat piece may share only a short stretch with a seam, so the points where the solid piece
// that it touches meets its neighbours are tried too.
typedef struct {
    PieceSearch search;
    const OverlapSearch *overlap;
    const Convex *solid;
    const Convex *flat;
    double hair;
} SeamSearch;

static void stop_at_pinching_seam(PieceSearch *search, const Piece *neighbour) {
    const SeamSearch *seam = (const SeamSearch *)search;
    Separation apart = convex_separation(seam->solid, &neighbour->convex);
    if (!apart.overlap && apart.distance <= seam->hair &&
        convex_contains(seam->flat, apart.point_a, seam->hair) &&
        is_pinched_at(seam->overlap, apart.point_a, seam->hair))
        search->limit = -1;
}

static bool is_pinched_beside(const OverlapSearch *overlap, const Piece *a, const Piece *b,
                              double hair) {
    if (is_flat(&a->convex) == is_flat(&b->convex))
        return false;
    const Piece *flat = is_flat(&a->convex) ? a : b, *solid = flat == a ? b : a;
    const Placed *whole = flat == a ? overlap->b : overlap->a;
    SeamSearch seam = {{.margin = hair, .found = stop_at_pinching_seam},
                       overlap,
                       &solid->convex,
                       &flat->convex,
                       hair};
    aim_search(&seam.search, whole, &flat->convex, zero_vector());
    // A neighbour counts only where it meets both.
    PieceSearch near;
    aim_search(&near, whole, &solid->convex, zero_vector());
    for (int k = 0; k < DIM; k++) {
        double low = greater(seam.search.low.at[k], near.low.at[k]);
        double high = lesser(seam.search.high.at[k], near.high.at[k]);
        seam.search.low.at[k] = lesser(low, high);
        seam.search.high.at[k] = greater(low, high);
    }
    find_pieces(whole, &seam.search);
    return seam.search.limit < 0;
}

static void stop_at_pinch(PairSearch *search, const Piece *a, const Piece *b) {
    OverlapSearch *overlap = (OverlapSearch *)search;
    if (!may_lie_in_seam(overlap, a, b))
        return;
    double hair = (convex_hair(&a->convex) + convex_hair(&b->convex)) / 10;
    Convex grown = a->convex;
    grown.radius += hair;
    if (!convex_overlap(&grown, &b->convex))
        return;
    Dvec touch = convex_separation(&a->convex, &b->convex).point_b;
    if (is_pinched_at(overlap, touch, hair) || is_pinched_beside(overlap, a, b, hair)) {
        *overlap->pair = (PiecePair){*a, *b};
        search->limit = -1;
    }
}

bool find_overlapping_pair(const Placed *a, const Placed *b, PiecePair *pair) {
    Convex around_a = convex_around(a), around_b = convex_around(b);
    double margin = (convex_hair(&around_a) + convex_hair(&around_b)) / 10;
    OverlapSearch overlap = {{margin, 1, stop_at_overlap}, a, b, pair};
    find_piece_pairs(a, zero_vector(), b, &overlap.search);
    if (overlap.search.limit >= 0 && overlap.may_be_pinched) {
        FreePoints free_points = {{0}};
        overlap.free_points = &free_points;
        overlap.search.found = stop_at_pinch;
        find_piece_pairs(a, zero_vector(), b, &overlap.search);
    }
    return overlap.search.limit < 0;
}

// In the order that a contact takes them, so that the two agree even where roundings decide.
bool piecewise_overlap(const Placed *a, const Placed *b) {
    PiecePair pair;
    return is_ground_of(a, b) ? find_overlapping_pair(b, a, &pair)
                              : find_overlapping_pair(a, b, &pair);
}

typedef struct {
    PairSearch search;
    Separation nearest;
} NearestSearch;

static void keep_nearest(PairSearch *search, const Piece *a, const Piece *b) {
    NearestSearch *found = (NearestSearch *)search;
    // The last normal is a cheap bound, and most often enough to pass a piece over.
    if (-depth_along(&a->convex, &b->convex, found->nearest.normal) > search->margin)
        return;
    Separation apart = convex_separation(&a->convex, &b->convex);
    if (apart.distance >= found->nearest.distance)
        return;
    found->nearest = apart;
    search->margin = greater(apart.distance, 0);
    search->limit = apart.overlap ? -1 : 1;
}

Gap piecewise_distance(const Placed *a, const Placed *b) {
    NearestSearch found = {{(double)INFINITY, 1, keep_nearest},
                           {.distance = (double)INFINITY, .normal = along_axis(0, 1)}};
    find_piece_pairs(a, zero_vector(), b, &found.search);
    return (Gap){(float)found.search.margin, narrow(found.nearest.point_a),
                 narrow(found.nearest.point_b)};
}

bool piecewise_contains(const Placed *b, Dvec point) {
    Convex around = convex_around(b);
    return is_held(b, point, TOUCH_TOLERANCE * convex_size(&around));
}
