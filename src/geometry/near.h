// Contacts between shapes that may still be a little apart, as a solver needs them.
#ifndef TACTUS_GEOMETRY_NEAR_H
#define TACTUS_GEOMETRY_NEAR_H

#include "geometry/manifold.h"
#include "geometry/piece_pairs.h"

typedef struct {
    Dvec position; // midway between the surfaces
    double gap;    // negative in an overlap
} NearPoint;

enum { NO_FACES = -1 };

// Lists the points at which a face across `normal` is within `margin` of the other shape, and
// returns how many: up to MAX_CLIPPED_CORNERS. If neither shape has such a face it returns
// NO_FACES.
#define clip_near_points INTERNAL(clip_near_points)
int clip_near_points(const Convex *a, const Convex *b, Dvec normal, double margin,
                     NearPoint *points);

// Moves to the front, and counts, the MAX_CONTACT_POINTS at most that best hold a body up: those
// that are far apart, and near to touching.
#define keep_widest INTERNAL(keep_widest)
int keep_widest(NearPoint *points, int count);

// The same for points that need not lie in one plane. After the widest come as many again at most:
// bumps between those, which would touch first.
#define keep_supports INTERNAL(keep_supports)
int keep_supports(NearPoint *points, int count, double flush);

// A point well inside a shape: the mean of those that are farthest along its diagonals.
static inline Dvec convex_inner_point(const Convex *shape) {
    Dvec sum = zero_vector(), diagonal;
    for (int corner = 0; corner < 1 << DIM; corner++) {
        for (int k = 0; k < DIM; k++)
            diagonal.at[k] = corner >> k & 1 ? 1 + k / 8.0 : -1 - k / 8.0;
        sum = add(sum, local_support(shape, diagonal));
    }
    return point_to_world(&shape->frame, times(sum, 1.0 / (1 << DIM)));
}

// How far that point is from the shape's surface.
#define convex_thinness INTERNAL(convex_thinness)
double convex_thinness(const Convex *shape);

// The nearest pieces of two shapes of any kind.
typedef struct {
    Separation apart; // its distance is infinite if none is within the margin
    uint32_t parts[2];
} Nearest;

// Stops at the first pieces that are nearer than `enough`.
#define find_nearest_pieces INTERNAL(find_nearest_pieces)
Nearest find_nearest_pieces(const Placed *a, const Placed *b, double margin, double enough);

#endif
