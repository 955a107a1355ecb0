#include "geometry/exact.h"

// What was lost when a + b was rounded to `sum` (Knuth's two-sum).
static double rounding_of_sum(double a, double b, double sum) {
    double b_part = sum - a, a_part = sum - b_part;
    return (a - a_part) + (b - b_part);
}

double exact_sum(double *terms, int count) {
    // The sum so far is kept at the front, as parts of rising size that share no bit.
    int parts = 0;
    for (int i = 0; i < count; i++) {
        double carry = terms[i];
        int kept = 0;
        for (int j = 0; j < parts; j++) {
            double sum = carry + terms[j], lost = rounding_of_sum(carry, terms[j], sum);
            if (lost != 0)
                terms[kept++] = lost;
            carry = sum;
        }
        if (carry != 0)
            terms[kept++] = carry;
        parts = kept;
    }
    double total = 0;
    for (int j = 0; j < parts; j++)
        total += terms[j];
    return total;
}

double exact_area(Dvec a, Dvec b, Dvec c, int x, int y) {
    double terms[] = {a.at[x] * b.at[y],  -a.at[y] * b.at[x], b.at[x] * c.at[y],
                      -b.at[y] * c.at[x], c.at[x] * a.at[y],  -c.at[y] * a.at[x]};
    return exact_sum(terms, (int)COUNT_OF(terms));
}
