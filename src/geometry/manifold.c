#include "geometry/manifold.h"

// Normals arrive as floats, so a point may miss a shape by this share of the shapes' extents.
#define POINT_SLACK 1e-6

typedef struct {
    Dvec position;
    double depth;
} Candidate;

void clip_to_plane(Feature *feature, Dvec point, Dvec outward) {
    double heights[MAX_CLIPPED_CORNERS];
    int count = feature->count, outside = 0, kept = 0;
    for (int i = 0; i < count; i++) {
        heights[i] = dot(subtract(feature->corners[i], point), outward);
        outside += heights[i] > 0;
    }
    if (outside == 0)
        return;
    Dvec clipped[MAX_CLIPPED_CORNERS + 1];
    for (int i = 0; i < count && kept < MAX_CLIPPED_CORNERS; i++) {
        int next = i + 1 == count ? 0 : i + 1;
        clipped[kept] = feature->corners[i];
        kept += heights[i] <= 0;
        bool has_side = count > 2 || next != 0; // a segment does not close
        if (has_side && heights[i] * heights[next] < 0)
            clipped[kept++] = between(feature->corners[i], feature->corners[next],
                                      heights[i] / (heights[i] - heights[next]));
    }
    feature->count = kept < MAX_CLIPPED_CORNERS ? kept : MAX_CLIPPED_CORNERS;
    for (int i = 0; i < feature->count; i++)
        feature->corners[i] = clipped[i];
}

double feature_fitness(const Feature *own, const Feature *other, Dvec direction) {
    if (own->count >= DIM)
        return dot(own->normal, direction);
    bool side_by_side =
        own->count == 2 && other->count == 2 &&
        fabs(dot(normalized(first_side(own)), normalized(first_side(other)))) > PARALLEL_COSINE;
    return side_by_side ? dot(own->normal, direction) : 0;
}

// Moves to the front the deepest candidate, then each time the one farthest from those before it.
static int keep_spread(Candidate *candidates, int count) {
    if (count <= MAX_CONTACT_POINTS)
        return count;
    double scores[MAX_CLIPPED_CORNERS];
    for (int i = 0; i < count; i++)
        scores[i] = candidates[i].depth;
    for (int kept = 0; kept < MAX_CONTACT_POINTS; kept++) {
        int best = kept;
        for (int i = kept + 1; i < count; i++)
            best = scores[i] > scores[best] ? i : best;
        Candidate chosen = candidates[best];
        candidates[best] = candidates[kept];
        scores[best] = scores[kept];
        candidates[kept] = chosen;
        for (int i = kept + 1; i < count; i++) {
            Dvec apart = subtract(candidates[i].position, chosen.position);
            scores[i] = kept == 0 ? dot(apart, apart) : lesser(scores[i], dot(apart, apart));
        }
    }
    return MAX_CONTACT_POINTS;
}

// One side of a contact. `toward` points at the other.
typedef struct {
    const Convex *shape;
    Dvec toward;
    Feature feature;
} Side;

// A candidate is on the incident shape, but may be out of the back of a thin reference. The point
// over it on the reference's face may then serve.
static bool bring_inside_both(const Side *reference, const Side *incident, double slack,
                              Candidate *candidate) {
    if (convex_contains(reference->shape, candidate->position, slack))
        return true;
    candidate->position = advance(candidate->position, reference->feature.normal, candidate->depth);
    return convex_contains(incident->shape, candidate->position, slack) &&
           convex_contains(reference->shape, candidate->position, slack);
}

static bool clip_sides(const Side *reference, Side *incident, double slack, Contact *contact) {
    const Feature *face = &reference->feature;
    clip_to_feature(&incident->feature, face);
    double surface = dot(face->corners[0], face->normal) + reference->shape->radius;
    Candidate candidates[MAX_CLIPPED_CORNERS];
    int count = 0, kept = 0;
    for (int i = 0; i < incident->feature.count; i++) {
        Dvec at = advance(incident->feature.corners[i], incident->toward, incident->shape->radius);
        candidates[count] = (Candidate){at, surface - dot(at, face->normal)};
        count += candidates[count].depth > 0;
    }
    count = keep_spread(candidates, count);
    for (int i = 0; i < count; i++)
        if (bring_inside_both(reference, incident, slack, &candidates[i]))
            contact->points[kept++] =
                (ContactPoint){narrow(candidates[i].position),
                               (float)lesser(candidates[i].depth, (double)contact->depth)};
    contact->point_count = kept > 0 ? kept : contact->point_count;
    return kept > 0;
}

static double extent_of(const Convex *shape) {
    return magnitude(subtract(shape->to, shape->from)) / 2 + shape->radius;
}

bool find_contact_points(const Convex *a, const Convex *b, Contact *contact) {
    if (a->kind == TAC_SHAPE_BALL || b->kind == TAC_SHAPE_BALL)
        return false;
    Dvec normal = widen(contact->normal), guess;
    double slack = POINT_SLACK * (extent_of(a) + extent_of(b)), fit[2];
    Side sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i].shape = i == 0 ? a : b;
        sides[i].toward = i == 0 ? normal : negated(normal);
        facing_feature(sides[i].shape, sides[i].toward, &sides[i].feature);
    }
    for (int i = 0; i < 2; i++)
        fit[i] = feature_fitness(&sides[i].feature, &sides[1 - i].feature, sides[i].toward);
    int reference = fit[1] > fit[0] + 1e-9;
    // A surface has no inside for points to lie in, so it is the better one to clip.
    if (is_flat(sides[reference].shape) && fit[1 - reference] > PARALLEL_COSINE)
        reference = 1 - reference;
    if (fit[reference] > PARALLEL_COSINE &&
        clip_sides(&sides[reference], &sides[1 - reference], slack, contact))
        return true;
    if (contact->point_count > 0 || !guess_meeting_point(a, b, normal, &guess) ||
        !convex_contains(a, guess, slack) || !convex_contains(b, guess, slack))
        return false;
    set_only_point(contact, guess);
    return true;
}
