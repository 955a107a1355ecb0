// Our own sine, cosine and arctangent: those of C libraries differ in their last bits.
#ifndef TACTUS_BASE_TRIG_H
#define TACTUS_BASE_TRIG_H

#define PI 3.14159265358979323846

// Good to far below a float's rounding. An angle that is not finite gives NaN.
void tac_sine_cosine(double radians, double *sine, double *cosine);

// As atan2.
double tac_arctangent(double y, double x);

#endif
