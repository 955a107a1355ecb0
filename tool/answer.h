// One query, read and checked, and the functions that answer it.
#ifndef TACTUS_TOOL_ANSWER_H
#define TACTUS_TOOL_ANSWER_H

#include "shape.h"
#include "tool_dimension.h"

typedef struct {
    const Field *query;
    const Job *job;
    World *world; // null unless the query is against the scene
    Shape a, b;
    Pose pose_a, pose_b;
    Vec motion;
    TAC(ray) ray;
    TAC(filter) filter;
} Question;

// Prints the answer, or prints nothing, reports a fault at the query and returns false.
typedef bool Answer(const Question *question);

// pair_answers.c
Answer TOOL(pair_overlap), TOOL(pair_contact), TOOL(pair_distance), TOOL(pair_raycast),
    TOOL(pair_sweep);

// 2d/ and 3d/
Answer TOOL(pair_area);

// scene_answers.c
Answer TOOL(scene_overlap), TOOL(scene_raycast), TOOL(scene_sweep), TOOL(scene_pairs),
    TOOL(scene_explain);

// Opens the answer to a ray or a sweep. `measure` is "distance" or "fraction".
#define print_cast TOOL(print_cast)
void print_cast(const TAC(cast) *cast, const char *measure, float amount);

#endif
