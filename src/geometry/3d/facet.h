// The 3D part of geometry/facet.h, which includes it. 2d/facet.h says what each function does.
#ifndef TACTUS_GEOMETRY_3D_FACET_H
#define TACTUS_GEOMETRY_3D_FACET_H

static inline Dvec facet_front(const Facet *facet) {
    return cross(subtract(facet->corners[1], facet->corners[0]),
                 subtract(facet->corners[2], facet->corners[0]));
}

static inline bool is_over_facet(const Facet *facet, Dvec front, Dvec point) {
    double least = (double)INFINITY;
    for (int i = 0; i < 3; i++) {
        Dvec side = subtract(facet->corners[(i + 1) % 3], facet->corners[i]);
        least = lesser(least, dot(cross(side, subtract(point, facet->corners[i])), front));
    }
    return least > 0;
}

static inline double corner_share(const Facet *seen, int corner, double *doubt) {
    Dvec from = seen->corners[(corner + 1) % 3];
    Dvec side = subtract(seen->corners[(corner + 2) % 3], from);
    *doubt = fabs(side.at[0]) + fabs(side.at[1]);
    return from.at[0] * side.at[1] - from.at[1] * side.at[0];
}

#endif
