// The ConcaveTests of a surface. Its kinds differ only in how they locate a point.
#ifndef TACTUS_GEOMETRY_SURFACE_TESTS_H
#define TACTUS_GEOMETRY_SURFACE_TESTS_H

#include "geometry/piecewise.h"
#include "geometry/surface.h"

#define SURFACE_TESTS                                                                              \
    .is_surface = true, .find_pieces = surface_pieces, PIECEWISE_PAIR_TESTS,                       \
    .raycast = surface_raycast, .contains = surface_contains,                                      \
    .raycast_given = surface_raycast_given, .raycast_batch = surface_raycast_batch,                \
    .release = surface_release

#endif
