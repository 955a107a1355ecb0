// Points that are gathered piece by piece, on their way to being manifolds.
#ifndef TACTUS_WORLD_RIGID_PATCHES_H
#define TACTUS_WORLD_RIGID_PATCHES_H

#include "world/rigid/contacts.h"

// Normals within about a degree share a manifold.
#define ONE_NORMAL 0.9998

// The points of one pair along one normal, so far.
struct ContactPatch {
    uint32_t owner;
    Dvec normal;
    uint32_t parts[2];
    Dvec slide;    // see Draft
    uint32_t pool; // the place of the link that is solved for it, or NONE
    int count;
    NearPoint points[4 * MAX_CONTACT_POINTS];
};

static inline void thin_out_patch(const World *world, ContactPatch *patch) {
    patch->count = keep_supports(patch->points, patch->count, world_length(world, FLUSH));
}

static inline void add_to_patch(const World *world, ContactPatch *patch, NearPoint point) {
    if (patch->count == (int)COUNT_OF(patch->points))
        thin_out_patch(world, patch);
    patch->points[patch->count++] = point;
}

// Makes the manifolds of the workshop's patches. A patch's `owner` is its place in `keys`.
#define add_patches INTERNAL(add_patches)
void add_patches(Maker *maker, const uint64_t *keys, uint32_t count);

#endif
