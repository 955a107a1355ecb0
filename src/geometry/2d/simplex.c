#include "geometry/gjk.h"

void simplex_project(Simplex *simplex) {
    for (int i = 0; i < 3; i++)
        simplex->weights[i] =
            cross(simplex->corners[(i + 1) % 3].at, simplex->corners[(i + 2) % 3].at);
    simplex->nearest = zero_vector();
}
