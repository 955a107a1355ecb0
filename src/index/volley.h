// Many rays through a BVH at once, a level at a time. A lone ray spends most of its time learning
// which way it goes. Here no step waits for another or branches on what it meets, at the price of
// not stopping at the first hit. So rays go a stretch at a time, and drop out between stretches.
#ifndef TACTUS_INDEX_VOLLEY_H
#define TACTUS_INDEX_VOLLEY_H

#include "index/bvh.h"

enum { VOLLEY_RAYS = 64, MAX_LEADS = 32 * VOLLEY_RAYS, LEAD_PADDING = MAX_LANES };

// A Probe, as a walk reads it. A ray meets one side of a box first on each axis, and the other
// last.
typedef struct {
    _Alignas(CACHE_LINE) float first_from[DIM];
    float last_from[DIM];
    float backward[DIM];                      // the probe's `inverse`, negated
    uint32_t first_side[DIM], last_side[DIM]; // where their rows start, among a node's floats
    float reach;
} Shot;

// Rays, each with a node or a slot whose box it meets.
struct Leads {
    uint32_t count;
    uint32_t rays[MAX_LEADS + LEAD_PADDING], targets[MAX_LEADS + LEAD_PADDING];
};

struct Volley {
    Shot shots[VOLLEY_RAYS];
    uint32_t rays[VOLLEY_RAYS], count; // the shots that take part
    float near, far;                   // the stretch; a first one starts below zero
    tac_layers layers;
};

#endif
