// One segment in 2D, or one triangle in 3D, in double precision.
#ifndef TACTUS_GEOMETRY_FACET_H
#define TACTUS_GEOMETRY_FACET_H

#include "geometry/concave.h"

typedef struct {
    Dvec corners[DIM];
} Facet;

// Gives facet_front(), is_over_facet() and corner_share().
#include DIM_HEADER(geometry, facet.h)

// The shares of the corners in the facet's point that is nearest to `point`. They sum to 1.
#define weigh_corners INTERNAL(weigh_corners)
void weigh_corners(const Facet *facet, Dvec point, float weights[DIM]);

// Of the largest coordinates of a ray and a surface, together.
#define HAIR_SHARE 4e-15

// A ray on its way through the facets of a surface, in the surface's own coordinates, and the best
// hit so far. Facets are sheared so that the ray runs along an axis, after Woop, Benthin and Wald,
// "Watertight Ray/Triangle Intersection" (2013).
typedef struct {
    Dvec origin, direction;
    double speed;           // along the last of `axes`
    const int *axes;        // the last is the one that the ray runs most along
    double slopes[DIM - 1]; // on the others, for a step along the last
    double sense;           // 1 or -1: which way it runs on that one
    double hair;            // more than the roundings come to: a ray this near to a facet meets it
    bool one_sided;
    bool passes_edge_on; // ignores facets whose plane it runs in
    bool starts_edge_on; // it has been found to start on such a facet
    double reach;        // on the last axis: that of the hit, once there is one
    bool hit;
    uint32_t part;
    Dvec front; // zero if the hit is edge on
} FacetRay;

// Hits that are as near as each other go to a face before an edge, and then to the lowest part.
ALWAYS_INLINE void offer_hit(FacetRay *ray, double at, Dvec front, uint32_t part) {
    double tie = 16 * ray->hair;
    if (at > ray->reach + tie)
        return;
    if (ray->hit && at >= ray->reach - tie) {
        bool edge_on = magnitude(front) == 0, best_edge_on = magnitude(ray->front) == 0;
        if (edge_on == best_edge_on ? part > ray->part : edge_on)
            return;
    }
    ray->hit = true;
    ray->reach = lesser(at, ray->reach);
    ray->part = part;
    ray->front = front;
}

// `height` is that of the ray's origin along `front`. To a ray that starts on a facet, inward is
// into its front.
ALWAYS_INLINE void offer_crossing(FacetRay *ray, Dvec front, double height, double at,
                                  uint32_t part) {
    bool starts_on = fabs(height) <= 4 * ray->hair * magnitude(front);
    if ((ray->one_sided || starts_on) && dot(front, ray->direction) > 0)
        return;
    if (starts_on || at >= 0)
        offer_hit(ray, starts_on ? 0 : at, front, part);
}

// As try_facet(), for one that the ray's line is known to go through, well clear of its edges.
ALWAYS_INLINE void try_pierced_facet(FacetRay *ray, const Facet *facet, uint32_t part) {
    Dvec front = facet_front(facet);
    double height = dot(front, subtract(ray->origin, facet->corners[0]));
    offer_crossing(ray, front, height, -height * ray->speed / dot(front, ray->direction), part);
}

// Makes `facet` the ray's hit if it is better than the one that it has.
#define try_facet INTERNAL(try_facet)
void try_facet(FacetRay *ray, const Facet *facet, uint32_t part);

#endif
