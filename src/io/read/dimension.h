// Names for the public types, in a file that is compiled once with DIM as 2 and once as 3. Unlike
// the core's math/dim.h, it leads to nothing private, so the tool can use it.
#ifndef TACTUS_IO_READ_DIMENSION_H
#define TACTUS_IO_READ_DIMENSION_H

#include "tactus/io.h"

// TAC(name) is a public name. INTERNAL(name) renames what other files use, so that the two builds
// can be linked together.
#if DIM == 2
#define TAC(name) tac2_##name
#define INTERNAL(name) tac2io_##name
#elif DIM == 3
#define TAC(name) tac3_##name
#define INTERNAL(name) tac3io_##name
#else
#error "DIM must be 2 or 3"
#endif

typedef TAC(vec) Vec;
typedef TAC(rotation) Rotation;
typedef TAC(spin) Spin;
typedef TAC(pose) Pose;
typedef TAC(shape) Shape;
typedef TAC(world) World;
typedef TAC(body) Body;
typedef TAC(collider) Collider;

#endif
