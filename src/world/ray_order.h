// An order for a batch of rays in which each starts near the one before, and so finds the nodes and
// shapes that it needs in the cache. It takes no memory: until its hit is written, each ray's Hit
// holds the number of the next ray.
#ifndef TACTUS_WORLD_RAY_ORDER_H
#define TACTUS_WORLD_RAY_ORDER_H

#include "world/world.h"

// Returns the first ray, or NONE if there is none.
#define chain_rays INTERNAL(chain_rays)
uint32_t chain_rays(const Ray *rays, Hit *hits, uint32_t count);

static inline uint32_t next_ray(const Hit *hits, uint32_t ray) {
    return (uint32_t)hits[ray].other.body.id;
}

#endif
