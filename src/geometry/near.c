#include "geometry/near.h"

int clip_near_points(const Convex *a, const Convex *b, Dvec normal, double margin,
                     NearPoint *points) {
    const Convex *shapes[2] = {a, b};
    const Dvec toward[2] = {normal, negated(normal)};
    Feature features[2];
    double fit[2];
    for (int i = 0; i < 2; i++)
        facing_feature(shapes[i], toward[i], &features[i]);
    for (int i = 0; i < 2; i++)
        fit[i] = feature_fitness(&features[i], &features[1 - i], toward[i]);
    int reference = fit[1] > fit[0] - 1e-9, incident = 1 - reference, count = 0;
    if (fit[reference] <= PARALLEL_COSINE)
        return NO_FACES;
    const Feature *face = &features[reference];
    clip_to_feature(&features[incident], face);
    double radii = a->radius + b->radius;
    for (int i = 0; i < features[incident].count; i++) {
        Dvec corner = features[incident].corners[i];
        double gap = dot(subtract(corner, face->corners[0]), face->normal) - radii;
        points[count] =
            (NearPoint){advance(corner, face->normal, -shapes[incident]->radius - gap / 2), gap};
        count += gap < margin;
    }
    return count;
}

// A gap counts this many times as much as a distance across the contact.
#define GAP_WEIGHT 4

int keep_widest(NearPoint *points, int count) {
    if (count <= MAX_CONTACT_POINTS)
        return count;
    Dvec middle = zero_vector();
    for (int i = 0; i < count; i++)
        middle = advance(middle, points[i].position, 1.0 / count);
    // A sum of distances is greatest at a corner, so only corners are chosen.
    for (int kept = 0; kept < MAX_CONTACT_POINTS; kept++) {
        int best = kept;
        double highest = -(double)INFINITY;
        for (int i = kept; i < count; i++) {
            double score = kept == 0 ? length_of(subtract(points[i].position, middle)) : 0;
            for (int j = 0; j < kept; j++)
                score += length_of(subtract(points[i].position, points[j].position));
            score -= GAP_WEIGHT * points[i].gap;
            best = score > highest ? i : best;
            highest = greater(score, highest);
        }
        NearPoint chosen = points[best];
        points[best] = points[kept];
        points[kept] = chosen;
    }
    return MAX_CONTACT_POINTS;
}

typedef struct {
    PieceSearch search;
    const Placed *a, *b;
    const Piece *piece_a; // null in the search of `a`
    double enough;
    Nearest *nearest;
} Hunt;

static void narrow_hunt(Hunt *hunt) {
    double distance = hunt->nearest->apart.distance;
    hunt->search.margin = lesser(hunt->search.margin, greater(distance, 0));
    hunt->search.limit = distance < hunt->enough ? -1 : hunt->search.limit;
}

static void measure_piece(PieceSearch *search, const Piece *piece) {
    Hunt *hunt = (Hunt *)search;
    Separation apart = convex_separation(&hunt->piece_a->convex, &piece->convex);
    if (apart.distance > search->margin || apart.distance >= hunt->nearest->apart.distance)
        return;
    *hunt->nearest = (Nearest){
        apart,
        {part_at(hunt->a, hunt->piece_a, apart.point_a), part_at(hunt->b, piece, apart.point_b)}};
    narrow_hunt(hunt);
}

static void hunt_from_piece(PieceSearch *search, const Piece *piece) {
    Hunt *outer = (Hunt *)search, inner = *outer;
    inner.piece_a = piece;
    inner.search.found = measure_piece;
    aim_search(&inner.search, inner.b, &piece->convex, zero_vector());
    find_pieces(inner.b, &inner.search);
    narrow_hunt(outer);
}

Nearest find_nearest_pieces(const Placed *a, const Placed *b, double margin, double enough) {
    Nearest nearest = {.apart.distance = (double)INFINITY};
    Hunt hunt = {{.margin = margin, .found = hunt_from_piece}, a, b, NULL, enough, &nearest};
    if (!is_convex(a->shape)) {
        Convex around = convex_around(b);
        aim_search(&hunt.search, a, &around, zero_vector());
    }
    find_pieces(a, &hunt.search);
    return nearest;
}
