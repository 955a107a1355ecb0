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

// Whether a point is lower than the nearest of the first few, by more than `flush`.
static bool stands_out(const NearPoint *points, const NearPoint *point, double flush) {
    int nearest = 0;
    double least = (double)INFINITY;
    for (int i = 0; i < MAX_CONTACT_POINTS; i++) {
        double distance = length_of(subtract(points[i].position, point->position));
        nearest = distance < least ? i : nearest;
        least = lesser(least, distance);
    }
    return point->gap < points[nearest].gap - flush;
}

int keep_supports(NearPoint *points, int count, double flush) {
    int kept = keep_widest(points, count), bumps = 0;
    double lowest = (double)INFINITY;
    for (int i = 0; i < count; i++)
        lowest = lesser(lowest, points[i].gap);
    for (int i = kept; i < count; i++)
        if (points[i].gap < lowest + 4 * flush && stands_out(points, &points[i], flush))
            points[kept + bumps++] = points[i];
    return kept + keep_widest(points + kept, bumps);
}

double convex_thinness(const Convex *shape) {
    double least = (double)INFINITY;
    for (int k = 0; k < DIM; k++)
        least = lesser(least, fabs(shape->to.at[k] - shape->from.at[k]) / 2);
    if (shape->kind == TAC_SHAPE_CAPSULE || shape->kind == CORE_TRIANGLE ||
        (shape->hull && shape->hull->rank < DIM))
        return shape->radius;
    if (!shape->hull)
        return least + shape->radius;
    Dvec middle = over_each(point_to_local(&shape->frame, convex_inner_point(shape)), shape->scale);
    for (uint32_t i = 0; i < shape->hull->face_count; i++) {
        const Plane *plane = &shape->hull->planes[i];
        least = lesser(least, (plane->offset - dot(plane->normal, middle)) /
                                  length_of(over_each(plane->normal, shape->scale)));
    }
    return least + shape->radius;
}

typedef struct {
    PairSearch search;
    const Placed *a, *b;
    double enough;
    Nearest nearest;
} Hunt;

static void measure_pieces(PairSearch *search, const Piece *a, const Piece *b) {
    Hunt *hunt = (Hunt *)search;
    Separation apart = convex_separation(&a->convex, &b->convex);
    if (apart.distance > search->margin || apart.distance >= hunt->nearest.apart.distance)
        return;
    hunt->nearest =
        (Nearest){apart, {part_at(hunt->a, a, apart.point_a), part_at(hunt->b, b, apart.point_b)}};
    search->margin = greater(apart.distance, 0);
    search->limit = apart.distance < hunt->enough ? -1 : search->limit;
}

Nearest find_nearest_pieces(const Placed *a, const Placed *b, double margin, double enough) {
    Hunt hunt = {{margin, 1, measure_pieces}, a, b, enough, {.apart.distance = (double)INFINITY}};
    find_piece_pairs(a, zero_vector(), b, &hunt.search);
    return hunt.nearest;
}
