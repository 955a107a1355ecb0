// What a step changes before it knows that it will succeed, and that its phases do not put back
// themselves.
#ifndef TACTUS_WORLD_UNDO_H
#define TACTUS_WORLD_UNDO_H

#include "world/world.h"

// At the start of a step. It changes nothing if it runs out of memory.
#define prepare_undo INTERNAL(prepare_undo)
bool prepare_undo(World *world);

// After a step has failed, and its bodies are back where they were.
#define finish_undo INTERNAL(finish_undo)
void finish_undo(World *world);

#endif
