#include "geometry/3d/exact_volume.h"

#include <float.h>

enum { TERMS_OF_DETERMINANT = 12 };

// Writes two terms that add up to the product of three floats.
static double *put_product(double *terms, double a, double b, double c) {
    // Veltkamp's split leaves halves of 26 bits, and a float has 24.
    double product = a * b, spread = product * 134217729.0, high = spread - (spread - product);
    terms[0] = high * c;
    terms[1] = (product - high) * c;
    return terms + 2;
}

static double *put_determinant(double *terms, Dvec a, Dvec b, Dvec c) {
    for (int x = 0; x < 3; x++) {
        int y = (x + 1) % 3, z = (x + 2) % 3;
        terms = put_product(terms, a.at[x], b.at[y], c.at[z]);
        terms = put_product(terms, -a.at[x], b.at[z], c.at[y]);
    }
    return terms;
}

static double exact_volume(Dvec a, Dvec b, Dvec c, Dvec point) {
    double terms[4 * TERMS_OF_DETERMINANT], *end = terms;
    end = put_determinant(end, a, b, point);
    end = put_determinant(end, b, c, point);
    end = put_determinant(end, c, a, point);
    end = put_determinant(end, c, b, a);
    return exact_sum(terms, (int)(end - terms));
}

double signed_volume(Dvec a, Dvec b, Dvec c, Dvec point) {
    Dvec u = subtract(b, a), v = subtract(c, a), w = subtract(point, a);
    double volume = dot(cross(u, v), w);
    double bulk = (fabs(u.at[1] * v.at[2]) + fabs(u.at[2] * v.at[1])) * fabs(w.at[0]) +
                  (fabs(u.at[2] * v.at[0]) + fabs(u.at[0] * v.at[2])) * fabs(w.at[1]) +
                  (fabs(u.at[0] * v.at[1]) + fabs(u.at[1] * v.at[0])) * fabs(w.at[2]);
    // Shewchuk bounds the error at just over 3.5 epsilons of the terms' sizes.
    return fabs(volume) >= 4 * DBL_EPSILON * bulk ? volume : exact_volume(a, b, c, point);
}
