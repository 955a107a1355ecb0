#ifndef TACTUS_WORLD_LISTENERS_H
#define TACTUS_WORLD_LISTENERS_H

#include "world/world.h"

// Tells the listeners of the events, and of the pairs that stay.
#define dispatch_events INTERNAL(dispatch_events)
void dispatch_events(World *world);

// Those of a body.
#define free_listeners INTERNAL(free_listeners)
void free_listeners(World *world, uint32_t body);

#endif
