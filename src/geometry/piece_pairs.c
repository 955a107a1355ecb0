#include "geometry/piece_pairs.h"

// One level of the search: the pieces of the smaller shape, or those of the other near one of them.
typedef struct {
    PieceSearch search;
    PairSearch *pairs;
    bool a_is_ground;
    const Placed *ground;
    Dvec motion; // as seen from the ground
    const Piece *upon;
} Level;

static void follow_pairs(Level *level) {
    level->search.margin = level->pairs->margin;
    level->search.limit = level->pairs->limit;
}

static void found_in_ground(PieceSearch *search, const Piece *piece) {
    Level *level = (Level *)search;
    if (level->a_is_ground)
        level->pairs->found(level->pairs, piece, level->upon);
    else
        level->pairs->found(level->pairs, level->upon, piece);
    follow_pairs(level);
}

static void found_upon(PieceSearch *search, const Piece *piece) {
    Level *outer = (Level *)search, inner = *outer;
    inner.upon = piece;
    inner.search.found = found_in_ground;
    aim_search(&inner.search, inner.ground, &piece->convex, inner.motion);
    follow_pairs(&inner);
    find_pieces(inner.ground, &inner.search);
    follow_pairs(outer);
}

void find_piece_pairs(const Placed *a, Dvec motion, const Placed *b, PairSearch *search) {
    bool swapped = is_ground_of(a, b);
    const Placed *upon = swapped ? b : a;
    Level outer = {.search.found = found_upon,
                   .pairs = search,
                   .a_is_ground = swapped,
                   .ground = swapped ? a : b,
                   .motion = swapped ? negated(motion) : motion};
    if (!is_convex(upon->shape)) {
        Convex around = convex_around(outer.ground);
        aim_search(&outer.search, upon, &around, negated(outer.motion));
    }
    follow_pairs(&outer);
    find_pieces(upon, &outer.search);
}

void find_pieces_at(const Placed *placed, Dvec point, double margin, PieceSearch *search) {
    search->low = search->high = point_to_local(&placed->frame, point);
    search->motion = zero_vector();
    search->margin = margin;
    search->limit = 1;
    find_pieces(placed, search);
}

bool is_ground_of(const Placed *a, const Placed *b) {
    if (is_convex(a->shape) || is_convex(b->shape))
        return !is_convex(a->shape);
    Convex around_a = convex_around(a), around_b = convex_around(b);
    if (convex_span(&around_a) != convex_span(&around_b))
        return convex_span(&around_a) > convex_span(&around_b);
    for (int k = 0; k < DIM; k++)
        if (a->frame.origin.at[k] != b->frame.origin.at[k])
            return a->frame.origin.at[k] < b->frame.origin.at[k];
    return a->shape->kind < b->shape->kind;
}
