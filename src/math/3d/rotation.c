#include "base/trig.h"
#include "math/vector.h"

typedef struct {
    Dvec vector;
    double scalar;
} Quaternion;

static Quaternion about(Dvec axis, double radians) {
    double sine, cosine;
    tac_sine_cosine(radians / 2, &sine, &cosine);
    return (Quaternion){times(normalized(axis), sine), cosine};
}

static Quaternion quaternion_of(Rotation rotation) {
    return (Quaternion){widen((Vec){rotation.x, rotation.y, rotation.z}), (double)rotation.w};
}

static Rotation unit_rotation(Quaternion q) {
    double size = sqrt(dot(q.vector, q.vector) + q.scalar * q.scalar);
    if (size == 0)
        return (Rotation){0, 0, 0, 1};
    Vec vector = narrow(times(q.vector, 1 / size));
    return (Rotation){vector.x, vector.y, vector.z, (float)(q.scalar / size)};
}

tac3_rotation tac3_rotation_of(tac3_vec axis, float radians) {
    return unit_rotation(about(widen(axis), (double)radians));
}

Rotation rotation_normalized(Rotation rotation) { return unit_rotation(quaternion_of(rotation)); }

Rotation rotation_advanced(Rotation from, Spin spin, float seconds) {
    Quaternion a = about(widen(spin), length_of(widen(spin)) * (double)seconds);
    Quaternion b = quaternion_of(from);
    Dvec mixed = add(times(b.vector, a.scalar), times(a.vector, b.scalar));
    return unit_rotation((Quaternion){add(mixed, cross(a.vector, b.vector)),
                                      a.scalar * b.scalar - dot(a.vector, b.vector)});
}
