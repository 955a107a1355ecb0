// The points of a contact whose normal and depth are known, by clipping the parts of the two shapes
// that face each other.
#ifndef TACTUS_GEOMETRY_MANIFOLD_H
#define TACTUS_GEOMETRY_MANIFOLD_H

#include "geometry/convex.h"

// Directions whose cosine is above this, about 2.5 degrees apart, are as good as parallel.
#define PARALLEL_COSINE 0.999

// Sets the points of `contact`, each of which is in both shapes. Returns false, and leaves them
// alone, if it finds none: where the shapes meet at a round part, or pass right through each other.
#define find_contact_points INTERNAL(find_contact_points)
bool find_contact_points(const Convex *a, const Convex *b, Contact *contact);

static inline void set_only_point(Contact *contact, Dvec point) {
    contact->point_count = 1;
    contact->points[0] = (ContactPoint){narrow(point), contact->depth};
}

// A larger face is stood in for by some of its corners, which only draws its points in a little.
// Clipping adds at most a corner for each side.
enum { MAX_FEATURE_CORNERS = DIM == 2 ? 2 : 24, MAX_CLIPPED_CORNERS = 2 * MAX_FEATURE_CORNERS };

// A point, a segment or a face of a core, in the world's frame.
typedef struct {
    Dvec corners[MAX_CLIPPED_CORNERS]; // a face's run counter-clockwise about `normal`
    int count;
    Dvec normal; // outward; for a segment, the one nearest to the direction asked for
} Feature;

// The largest feature that faces `direction` and holds the core's farthest point that way.
#define facing_feature INTERNAL(facing_feature)
void facing_feature(const Convex *shape, Dvec direction, Feature *feature);

// How squarely `own` faces `direction`, or 0 if `other` cannot be clipped to it.
#define feature_fitness INTERNAL(feature_fitness)
double feature_fitness(const Feature *own, const Feature *other, Dvec direction);

// Cuts `feature` down to what lies over `reference`, a segment or a face.
#define clip_to_feature INTERNAL(clip_to_feature)
void clip_to_feature(Feature *feature, const Feature *reference);

// Keeps the part of `feature` behind the plane through `point` with this outward normal.
#define clip_to_plane INTERNAL(clip_to_plane)
void clip_to_plane(Feature *feature, Dvec point, Dvec outward);

static inline Dvec first_side(const Feature *feature) {
    return subtract(feature->corners[1], feature->corners[0]);
}

static inline void clip_to_segment(Feature *feature, const Feature *segment) {
    clip_to_plane(feature, segment->corners[0], negated(first_side(segment)));
    clip_to_plane(feature, segment->corners[1], first_side(segment));
}

// Guesses at a point of the overlap where no faces meet: where the leading edges cross in 3D, and
// between the leading corners in 2D. Returns false if these shapes have none.
#define guess_meeting_point INTERNAL(guess_meeting_point)
bool guess_meeting_point(const Convex *a, const Convex *b, Dvec normal, Dvec *point);

#endif
