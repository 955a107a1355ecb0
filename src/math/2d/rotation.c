#include "base/trig.h"
#include "math/vector.h"

tac2_rotation tac2_rotation_of(float radians) {
    double sine, cosine;
    tac_sine_cosine((double)radians, &sine, &cosine);
    // No float is a quarter turn, yet whoever writes the nearest wants a box's sides to stay flush.
    double quarters = floor((double)radians / (PI / 2) + 0.5);
    if (fabs(quarters) <= 8 && radians == (float)(quarters * (PI / 2)))
        return (Rotation){(float)floor(cosine + 0.5), (float)floor(sine + 0.5)};
    return (Rotation){(float)cosine, (float)sine};
}

float tac2_angle_of(tac2_rotation rotation) {
    return (float)tac_arctangent((double)rotation.s, (double)rotation.c);
}

Rotation rotation_normalized(Rotation rotation) {
    Vec x = narrow(frame_of((Pose){.rotation = rotation}).axis[0]);
    return (Rotation){x.x, x.y};
}

Rotation rotation_advanced(Rotation from, Spin spin, float seconds) {
    double sine, cosine;
    tac_sine_cosine((double)spin * (double)seconds, &sine, &cosine);
    Frame frame = frame_of_unit((Pose){.rotation = from});
    Dvec turned = direction_to_world(&frame, (Dvec){{cosine, sine}});
    // The length is 1 but for rounding, so one step of Newton's method is its inverse root.
    Vec x = narrow(times(turned, 1.5 - 0.5 * dot(turned, turned)));
    return (Rotation){x.x, x.y};
}
