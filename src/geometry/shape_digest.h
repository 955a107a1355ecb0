// Hashing what a shape is, rather than where it is kept.
#ifndef TACTUS_GEOMETRY_SHAPE_DIGEST_H
#define TACTUS_GEOMETRY_SHAPE_DIGEST_H

#include "base/digest.h"
#include "geometry/shape.h"

// Built geometry is read once, and not again until it is edited. Any thread may call this.
#define mix_shape INTERNAL(mix_shape)
void mix_shape(Digest *digest, const Shape *shape);

#endif
