#include "geometry/piece_pairs.h"

// With more pieces of the ground than this near a shape, all of the ground counts as near.
enum { MOST_SURVEYED = 64 };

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

// The box around a long, slanted segment holds far more than the path of a point along it.
static void aim_along_segment(PieceSearch *search, const Placed *ground, const Convex *segment) {
    Dvec from = hull_vertex(segment, 0), to = hull_vertex(segment, 1);
    Convex end = convex_point(point_to_world(&segment->frame, from));
    end.radius = convex_hair(segment);
    aim_search(search, ground, &end, direction_to_world(&segment->frame, subtract(to, from)));
}

static void found_upon(PieceSearch *search, const Piece *piece) {
    Level *outer = (Level *)search, inner = *outer;
    inner.upon = piece;
    inner.search.found = found_in_ground;
    const Convex *shape = &piece->convex;
    if (shape->hull && shape->hull->vertex_count == 2 && is_flat(shape) &&
        magnitude(inner.motion) == 0)
        aim_along_segment(&inner.search, inner.ground, shape);
    else
        aim_search(&inner.search, inner.ground, shape, inner.motion);
    follow_pairs(&inner);
    find_pieces(inner.ground, &inner.search);
    follow_pairs(outer);
}

// Gathers a box around the pieces of the ground that are near the other shape, in its frame.
typedef struct {
    PieceSearch search;
    const Placed *upon;
    Dvec low, high;
    int count;
} Survey;

static void survey_piece(PieceSearch *search, const Piece *piece) {
    Survey *survey = (Survey *)search;
    PieceSearch own;
    aim_search(&own, survey->upon, &piece->convex, zero_vector());
    for (int k = 0; k < DIM; k++) {
        survey->low.at[k] =
            survey->count ? lesser(survey->low.at[k], own.low.at[k]) : own.low.at[k];
        survey->high.at[k] =
            survey->count ? greater(survey->high.at[k], own.high.at[k]) : own.high.at[k];
    }
    if (++survey->count > MOST_SURVEYED)
        search->limit = -1;
}

// The box around a level holds all that is in it, so a crate would have each of its triangles
// tried. Aims at just the ground that is near instead, and returns false if none is.
static bool aim_at_ground(Level *outer, const Placed *upon) {
    Convex around = convex_around(upon), ground = convex_around(outer->ground);
    Survey survey = {{.margin = outer->pairs->margin, .found = survey_piece}, upon};
    aim_search(&survey.search, outer->ground, &around, outer->motion);
    find_pieces(outer->ground, &survey.search);
    aim_search(&outer->search, upon, &ground, negated(outer->motion));
    if (survey.count <= MOST_SURVEYED) {
        outer->search.low = survey.low;
        outer->search.high = survey.high;
    }
    return survey.count > 0;
}

void find_piece_pairs(const Placed *a, Dvec motion, const Placed *b, PairSearch *search) {
    bool swapped = is_ground_of(a, b);
    const Placed *upon = swapped ? b : a;
    Level outer = {.search.found = found_upon,
                   .pairs = search,
                   .a_is_ground = swapped,
                   .ground = swapped ? a : b,
                   .motion = swapped ? negated(motion) : motion};
    if (!is_convex(upon->shape) && !aim_at_ground(&outer, upon))
        return;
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
