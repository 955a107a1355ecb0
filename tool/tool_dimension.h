// For the files of the tool that are compiled twice.
#ifndef TACTUS_TOOL_DIMENSION_H
#define TACTUS_TOOL_DIMENSION_H

#include "commands.h"
#include "dimension.h"

#if DIM == 2
#define TOOL(name) tool2_##name
#else
#define TOOL(name) tool3_##name
#endif

typedef TAC(event) Event;
typedef TAC(party) Party;

static inline void print_vec_member(const char *key, Vec v) { print_floats_member(key, &v, DIM); }

// As a scene writes them. These are in 2d/ and 3d/.
#define print_rotation TOOL(print_rotation)
void print_rotation(Rotation rotation);
#define print_spin TOOL(print_spin)
void print_spin(Spin spin);

// A line for each remaining body that is not static.
#define print_states TOOL(print_states)
void print_states(const Job *job);

// The pairs that touched at the last step. Zeroed, it is empty; its owner frees `events`.
typedef struct {
    Event *events;
    size_t count, capacity;
} Touching;

// Returns false if there is no memory.
#define list_touching TOOL(list_touching)
bool list_touching(const World *world, Touching *touching);

#endif
