// Between a batch of rays and its kernel.
#ifndef TACTUS_WORLD_QUERIES_RAYS_H
#define TACTUS_WORLD_QUERIES_RAYS_H

#include "world/world.h"

// A Line in floats.
typedef struct {
    Vec origin, direction;
} RoughRay;

typedef struct {
    // Fills in a shot and a rough ray for each ray, and may write up to a multiple of eight.
    void (*aim)(const Ray *rays, uint32_t count, Shot *shots, RoughRay *rough);
    // Drops the leads whose rays plainly miss their colliders. Each of the rest gets a distance
    // that is short of any hit, as the bits of a float that is not negative.
    void (*screen)(const World *world, const RoughRay *rays, Leads *leads, uint32_t *distances);
} RayKernels;

KERNELS_DECLARE(RayKernels, INTERNAL(ray_kernels));

#endif
