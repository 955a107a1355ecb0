// Fast bodies: pairs that meet within a step, though they touch neither before nor after it.
#ifndef TACTUS_WORLD_CROSSING_H
#define TACTUS_WORLD_CROSSING_H

#include "world/contacts.h"

// Has the box of each collider that moved hold its whole way, so that the broad phase offers them.
#define stretch_boxes_back INTERNAL(stretch_boxes_back)
void stretch_boxes_back(World *world);

// Undoes that.
#define shrink_boxes INTERNAL(shrink_boxes)
void shrink_boxes(World *world);

// Notes a pair with a fast body in it, which does not overlap now, if it has crossed.
#define note_crossing INTERNAL(note_crossing)
void note_crossing(World *world, uint64_t key, Findings *findings);

// Sets the contact of an event to that of the moment when the pair met.
#define describe_crossing INTERNAL(describe_crossing)
void describe_crossing(const World *world, uint64_t key, Event *event);

#endif
