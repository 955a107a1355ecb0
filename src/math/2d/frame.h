// The 2D part of math/vector.h, which includes it.
#ifndef TACTUS_MATH_2D_FRAME_H
#define TACTUS_MATH_2D_FRAME_H

// Positive if `b` points to the left of `a`, with y up.
static inline double cross(Dvec a, Dvec b) { return a.at[0] * b.at[1] - a.at[1] * b.at[0]; }

// A quarter turn to the left, with y up.
static inline Dvec perpendicular(Dvec v) { return (Dvec){{-v.at[1], v.at[0]}}; }

static inline Frame frame_of_unit(Pose pose) {
    Dvec x = {{(double)pose.rotation.c, (double)pose.rotation.s}};
    return (Frame){{x, perpendicular(x)}, widen(pose.position)};
}

static inline bool is_unturned(const Rotation *rotation) {
    return rotation->s == 0 && rotation->c >= 0;
}

static inline Frame frame_of(Pose pose) {
    Dvec x = {{(double)pose.rotation.c, (double)pose.rotation.s}};
    if (x.at[1] == 0)
        x.at[0] = x.at[0] < 0 ? -1 : 1;
    else
        x = normalized(x);
    return (Frame){{x, perpendicular(x)}, widen(pose.position)};
}

#endif
