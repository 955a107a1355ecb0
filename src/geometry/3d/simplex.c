#include "geometry/gjk.h"

static void project_on_plane(Simplex *simplex) {
    Dvec a = simplex->corners[0].at;
    Dvec ab = subtract(simplex->corners[1].at, a), ac = subtract(simplex->corners[2].at, a);
    Dvec normal = cross(ab, ac);
    double square = dot(normal, normal);
    simplex->weights[1] = dot(normal, cross(ac, a));
    simplex->weights[2] = dot(normal, cross(a, ab));
    simplex->weights[0] = square - simplex->weights[1] - simplex->weights[2];
    simplex->nearest = times(normal, square > 0 ? dot(normal, a) / square : 0);
}

// The weights are signed volumes. Edges go into them, not positions, as they round less.
static void weigh_tetrahedron(Simplex *simplex) {
    for (int i = 0; i < 4; i++) {
        Dvec a = simplex->corners[(i + 1) % 4].at;
        Dvec ab = subtract(simplex->corners[(i + 2) % 4].at, a);
        Dvec ac = subtract(simplex->corners[(i + 3) % 4].at, a);
        simplex->weights[i] = dot(a, cross(ab, ac)) * (i % 2 ? -1 : 1);
    }
    simplex->nearest = zero_vector();
}

void simplex_project(Simplex *simplex) {
    if (simplex->count == 3)
        project_on_plane(simplex);
    else
        weigh_tetrahedron(simplex);
}
