#include "geometry/facet.h"

#include "geometry/gjk.h"

// GJK's weights are those of its own corners, which are told apart by where they are.
void weigh_corners(const Facet *facet, Dvec point, float weights[DIM]) {
    Frame frame = frame_at(zero_vector());
    Convex flat = convex_facet(&frame, facet->corners);
    Convex speck = {TAC_SHAPE_BALL, .frame = frame_at(point)};
    Difference difference = difference_of(&flat, &speck);
    Simplex simplex;
    gjk_nearest(&difference, (double)INFINITY, &simplex);
    memset(weights, 0, DIM * sizeof *weights);
    for (int i = 0; i < simplex.count; i++) {
        Dvec at = add(flat.frame.origin, simplex.corners[i].on_a);
        int nearest = 0;
        for (int k = 1; k < DIM; k++)
            if (magnitude(subtract(facet->corners[k], at)) <
                magnitude(subtract(facet->corners[nearest], at)))
                nearest = k;
        weights[nearest] += (float)simplex.weights[i];
    }
}

// The facet as the ray sees it: across the ray, and lastly along it.
static Facet sheared(const FacetRay *ray, const Facet *facet) {
    Facet seen;
    int last = ray->axes[DIM - 1];
    for (int i = 0; i < DIM; i++) {
        double along = facet->corners[i].at[last] - ray->origin.at[last];
        for (int k = 0; k < DIM - 1; k++)
            seen.corners[i].at[k] = facet->corners[i].at[ray->axes[k]] -
                                    ray->origin.at[ray->axes[k]] - ray->slopes[k] * along;
        seen.corners[i].at[DIM - 1] = along * ray->sense;
    }
    return seen;
}

// The stretch of the ray's line that is on a facet. It is empty if `first` is the greater.
typedef struct {
    double first, last;
} Stretch;

static Dvec across(Dvec seen) {
    seen.at[DIM - 1] = 0;
    return seen;
}

// For a ray that is too near an edge for the signs of the shares to be trusted. Each facet at that
// edge finds the same, so the ray cannot slip between them.
static Stretch stretch_on_edges(const Facet *seen, double hair) {
    Stretch stretch = {(double)INFINITY, -(double)INFINITY};
    for (int i = 0; i < DIM; i++) {
        Dvec from = seen->corners[i], to = seen->corners[(i + 1) % DIM];
        Dvec side = across(subtract(to, from));
        double share =
            magnitude(side) > hair ? clamped(-dot(from, side) / dot(side, side), 0, 1) : 0;
        Dvec nearest = between(from, to, share);
        if (magnitude(across(nearest)) <= 3 * hair)
            stretch = (Stretch){lesser(stretch.first, nearest.at[DIM - 1]),
                                greater(stretch.last, nearest.at[DIM - 1])};
    }
    return stretch;
}

static void offer_edge_on(FacetRay *ray, Stretch stretch, uint32_t part) {
    if (stretch.first <= ray->hair)
        ray->starts_edge_on |= stretch.last >= -ray->hair;
    else if (!ray->passes_edge_on)
        offer_hit(ray, stretch.first, zero_vector(), part);
}

// A ray that is in the plane at its origin and at the facet runs in it, whatever the angle seems.
static bool runs_in_plane(const FacetRay *ray, Dvec front, double height, const Facet *seen) {
    double farthest = 0;
    for (int i = 0; i < DIM; i++)
        farthest = greater(farthest, magnitude(seen->corners[i]));
    double rise = dot(front, ray->direction) / ray->speed;
    return greater(fabs(height), fabs(rise) * farthest) <= 16 * ray->hair * magnitude(front);
}

void try_facet(FacetRay *ray, const Facet *facet, uint32_t part) {
    Facet seen = sheared(ray, facet);
    int above = 0, below = 0;
    double total = 0, along = 0, girth = 0;
    for (int i = 0; i < DIM; i++) {
        double doubt, share = corner_share(&seen, i, &doubt);
        above += share > doubt * ray->hair;
        below += share < -doubt * ray->hair;
        total += share;
        girth += doubt;
        along += share * seen.corners[i].at[DIM - 1];
    }
    Dvec front = facet_front(facet);
    if (above * below > 0 || magnitude(front) == 0)
        return;
    double height = dot(front, subtract(ray->origin, facet->corners[0]));
    if (above + below == DIM) {
        // What lanes could have found pierced gets the same answer. Of a facet that looks any
        // thinner the plane says little, and the shares keep the hit on it.
        if (fabs(total) > 1e-6 / HAIR_SHARE * ray->hair * girth)
            try_pierced_facet(ray, facet, part);
        else
            offer_crossing(ray, front, height, along / total, part);
        return;
    }
    Stretch stretch = stretch_on_edges(&seen, ray->hair);
    if (stretch.first > stretch.last)
        return;
    if (runs_in_plane(ray, front, height, &seen))
        offer_edge_on(ray, stretch, part);
    else
        offer_crossing(ray, front, height, stretch.first, part);
}
