// The 3D part of math/vector.h, which includes it.
#ifndef TACTUS_MATH_3D_FRAME_H
#define TACTUS_MATH_3D_FRAME_H

static inline Dvec cross(Dvec a, Dvec b) {
    return (Dvec){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                   a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

// Some vector at right angles to `v`, of about its length.
static inline Dvec perpendicular(Dvec v) {
    return fabs(v.at[0]) > fabs(v.at[2]) ? (Dvec){{-v.at[1], v.at[0], 0}}
                                         : (Dvec){{0, -v.at[2], v.at[1]}};
}

static inline bool is_unturned(const Rotation *rotation) {
    return fabsf(rotation->x) + fabsf(rotation->y) + fabsf(rotation->z) <= 0;
}

static inline Frame frame_of(Pose pose) {
    double x = (double)pose.rotation.x, y = (double)pose.rotation.y;
    double z = (double)pose.rotation.z, w = (double)pose.rotation.w;
    double square = x * x + y * y + z * z + w * w, s = square > 0 ? 2 / square : 0;
    return (Frame){{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)}},
                    {{s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)}},
                    {{s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}},
                   widen(pose.position)};
}

// Here, scaling costs too little to leave out.
static inline Frame frame_of_unit(Pose pose) { return frame_of(pose); }

#endif
