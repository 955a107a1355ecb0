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

// A ray on its way through the facets of a surface, in the surface's own coordinates, and the best
// hit so far. Facets are sheared so that the ray runs along an axis, after Woop, Benthin and Wald,
// "Watertight Ray/Triangle Intersection" (2013).
typedef struct {
    Dvec origin, direction;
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

// Makes `facet` the ray's hit if it is better than the one that it has.
#define try_facet INTERNAL(try_facet)
void try_facet(FacetRay *ray, const Facet *facet, uint32_t part);

#endif
