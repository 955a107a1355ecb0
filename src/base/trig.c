#include "base/trig.h"

#include "base/arithmetic.h"

#include <math.h>

// Below this, as in most bodies' turn in a step, the first few terms leave out less than 1e-13.
#define SMALL_ANGLE 0.1

// 1 - s / (n (n+1)) + s^2 / (n (n+1) (n+2) (n+3)) - ...: for s = x^2, the Taylor series of
// cos x if n is 1, and of sin x / x if n is 2.
static double alternating_series(double square, int n) {
    double sum = 1;
    for (int k = n + 14; k >= n; k -= 2)
        sum = 1 - sum * square / (k * (k + 1));
    return sum;
}

void tac_sine_cosine(double radians, double *sine, double *cosine) {
    if (fabs(radians) < SMALL_ANGLE) {
        double square = radians * radians;
        *sine = radians * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))));
        *cosine =
            1 -
            square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720 - square * (1.0 / 40320))));
        return;
    }
    double turn = fmod(radians, 2 * PI); // fmod is exact, so it is the same everywhere
    double quarters = floor(turn / (PI / 2) + 0.5), rest = turn - quarters * (PI / 2);
    double s = rest * alternating_series(rest * rest, 2), c = alternating_series(rest * rest, 1);
    int quadrant = isnan(quarters) ? 0 : (int)(quarters + 4) % 4;
    const double cycle[] = {s, c, -s, -c};
    *sine = cycle[quadrant];
    *cosine = cycle[(quadrant + 1) % 4];
}

// For 0 <= t <= 1. Halving the angle twice makes the series converge in a few terms.
static double arctangent_of_ratio(double t) {
    for (int i = 0; i < 2; i++)
        t /= 1 + sqrt(1 + t * t);
    double sum = 0;
    for (int k = 21; k >= 1; k -= 2)
        sum = 1.0 / k - sum * t * t;
    return 4 * t * sum;
}

double tac_arctangent(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    double angle =
        up <= across ? arctangent_of_ratio(up / across) : PI / 2 - arctangent_of_ratio(across / up);
    angle = x < 0 ? PI - angle : angle;
    return y < 0 ? -angle : angle;
}
