#include "geometry/gjk.h"

// Polytopes end exactly, in a few rounds. A cylinder gains about a bit a round.
enum { MAX_ROUNDS = 128 };

ALWAYS_INLINE Dvec turned_support(const Convex *shape, Dvec direction) {
    Dvec local = local_support(shape, direction_to_local(&shape->frame, direction));
    return direction_to_world(&shape->frame, local);
}

// Adding the offset last makes B - A the exact negative of A - B, so the order of two shapes does
// not change how they round.
ALWAYS_INLINE Dvec between_shapes(const Difference *difference, Dvec on_a, Dvec on_b) {
    return add(subtract(on_b, on_a), difference->offset);
}

Corner difference_support(const Difference *difference, Dvec direction) {
    Dvec on_a = turned_support(difference->a, negated(direction));
    Dvec on_b = turned_support(difference->b, direction);
    return (Corner){between_shapes(difference, on_a, on_b), on_a};
}

static void project_on_line(Simplex *simplex) {
    Dvec from = simplex->corners[0].at, to = simplex->corners[1].at, edge = subtract(to, from);
    double square = dot(edge, edge);
    simplex->weights[0] = dot(to, edge);
    simplex->weights[1] = -dot(from, edge);
    if (square == 0)
        return;
    // The second pass removes what rounding left along the edge, which would tilt a short result.
    Dvec rough = advance(from, edge, simplex->weights[1] / square);
    simplex->nearest = advance(rough, edge, -dot(rough, edge) / square);
}

// Returns false if the simplex is too flat to have weights.
static bool project(Simplex *simplex) {
    if (simplex->count == 1) {
        simplex->weights[0] = 1;
        simplex->nearest = simplex->corners[0].at;
        return true;
    }
    if (simplex->count == 2)
        project_on_line(simplex);
    else
        simplex_project(simplex);
    double total = 0, size = 0;
    for (int i = 0; i < simplex->count; i++)
        total += simplex->weights[i];
    if (total == 0)
        return false;
    Dvec error = negated(simplex->nearest);
    for (int i = 0; i < simplex->count; i++) {
        simplex->weights[i] /= total;
        error = advance(error, simplex->corners[i].at, simplex->weights[i]);
        size = greater(size, magnitude(simplex->corners[i].at));
    }
    return magnitude(error) <= 1e-9 * size; // else the weights are rounding noise
}

static Simplex without_corner(const Simplex *simplex, int corner) {
    Simplex side = *simplex;
    side.corners[corner] = side.corners[--side.count];
    return side;
}

// Keeps only the corners of the side that is nearest the origin.
static void reduce(Simplex *simplex) {
    bool weighed = project(simplex), inside = weighed;
    for (int i = 0; i < simplex->count; i++)
        inside = inside && simplex->weights[i] > 0;
    if (inside)
        return;
    const Simplex whole = *simplex;
    double least = (double)INFINITY;
    for (int i = 0; i < whole.count; i++) {
        if (weighed && whole.weights[i] > 0)
            continue; // the origin is not beyond the side across from this corner
        Simplex side = without_corner(&whole, i);
        reduce(&side);
        if (dot(side.nearest, side.nearest) < least) {
            least = dot(side.nearest, side.nearest);
            *simplex = side;
        }
    }
}

bool simplex_surrounds_origin(const Simplex *simplex, double margin) {
    if (simplex->count <= DIM)
        return false;
    for (int i = 0; i <= DIM; i++) {
        Simplex side = without_corner(simplex, i);
        if (!project(&side) || dot(side.nearest, side.nearest) <= margin * margin)
            return false;
    }
    return true;
}

ALWAYS_INLINE Dvec middle_of(const Convex *shape) {
    return direction_to_world(&shape->frame, between(shape->from, shape->to, 0.5));
}

bool gjk_nearest(const Difference *difference, double give_up, Simplex *simplex) {
    Dvec b_to_a =
        negated(between_shapes(difference, middle_of(difference->a), middle_of(difference->b)));
    *simplex = (Simplex){.corners = {difference_support(difference, b_to_a)}, .count = 1};
    project(simplex);
    for (int round = 0; round < MAX_ROUNDS && simplex->count <= DIM; round++) {
        double at_most = length_of(simplex->nearest);
        if (at_most <= difference->tolerance)
            break;
        Corner next = difference_support(difference, negated(simplex->nearest));
        double at_least = dot(next.at, simplex->nearest) / at_most;
        if (at_least > give_up)
            return false;
        if (at_most - at_least <= 0.1 * difference->tolerance)
            break;
        Simplex grown = *simplex;
        grown.corners[grown.count++] = next;
        reduce(&grown);
        if (dot(grown.nearest, grown.nearest) >= dot(simplex->nearest, simplex->nearest))
            break; // rounding has the last word
        *simplex = grown;
    }
    return true;
}
