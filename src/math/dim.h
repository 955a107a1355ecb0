// The one header that sets the dimension. A file at the top of a folder is compiled twice, with
// DIM as 2 and as 3; one in a 2d/ or 3d/ folder only once.
#ifndef TACTUS_MATH_DIM_H
#define TACTUS_MATH_DIM_H

#include "base/arithmetic.h"
#include "tactus/tactus.h"

// TAC(name) is a public name. INTERNAL(name) renames a function that other files call, so that the
// two builds can be linked together. DIM_HEADER(folder, file) is a header of this dimension.
// COSINE is the member of a Rotation that is 1 if it does not turn.
#define QUOTED(text) #text
#if DIM == 2
#define TAC(name) tac2_##name
#define INTERNAL(name) tac2i_##name
// clang-format off
#define DIM_HEADER(folder, file) QUOTED(folder/2d/file) // NOLINT(bugprone-macro-parentheses): a path
// clang-format on
#define MAX_CONTACT_POINTS TAC2_MAX_CONTACT_POINTS
#define COSINE c
#elif DIM == 3
#define TAC(name) tac3_##name
#define INTERNAL(name) tac3i_##name
// clang-format off
#define DIM_HEADER(folder, file) QUOTED(folder/3d/file) // NOLINT(bugprone-macro-parentheses): a path
// clang-format on
#define MAX_CONTACT_POINTS TAC3_MAX_CONTACT_POINTS
#define COSINE w
#else
#error "DIM must be 2 or 3"
#endif

typedef TAC(vec) Vec;
typedef TAC(rotation) Rotation;
typedef TAC(spin) Spin;
typedef TAC(pose) Pose;
typedef TAC(aabb) Aabb;
typedef TAC(ray) Ray;
typedef TAC(shape) Shape;
typedef TAC(geometry) Geometry;
typedef TAC(pair) Pair;
typedef TAC(contact) Contact;
typedef TAC(contact_point) ContactPoint;
typedef TAC(gap) Gap;
typedef TAC(cast) Cast;

// How many floats these are.
enum {
    ROTATION_FLOATS = sizeof(Rotation) / sizeof(float),
    SPIN_FLOATS = DIM == 2 ? 1 : 3,
    POSE_FLOATS = DIM + ROTATION_FLOATS
};

#endif
