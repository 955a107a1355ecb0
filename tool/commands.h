// The tool's commands, and the parts of them that are compiled for each dimension.
#ifndef TACTUS_TOOL_COMMANDS_H
#define TACTUS_TOOL_COMMANDS_H

#include "assets.h"
#include "options.h"
#include "output.h"
#include "roster.h"

// What a command works on.
typedef struct {
    const Options *options;
    tac_scene *scene; // null if none was given
    Roster roster;
    Assets assets;         // that queries name
    tac_error world_error; // the latest since the query began
} Job;

static inline bool is_flat(const Job *job) { return tac_scene_get(job->scene).dimensions == 2; }

// job.c: loads the file of the options. The job must then stay where it is.
bool load_scene(Job *job, tac_error *error);
void end_job(Job *job);

ExitStatus answer_queries(Job *job);
ExitStatus draw_scene(Job *job);
ExitStatus view_scene(const Options *options);
ExitStatus print_outline(const Options *options);
ExitStatus print_info(const Options *options);

// world_desc.c
tac2_world_desc tool2_world_desc(Job *job);
tac3_world_desc tool3_world_desc(Job *job);

// roster.c: returns false if there is no memory.
bool tool2_fill_roster(const tac_scene *scene, Roster *roster);
bool tool3_fill_roster(const tac_scene *scene, Roster *roster);

// run.c
ExitStatus tool2_run(const Job *job);
ExitStatus tool3_run(const Job *job);

// answer.c: prints the answer and no line end, or prints nothing and reports a fault at `query`.
bool tool2_answer(const Field *query, Job *job);
bool tool3_answer(const Field *query, Job *job);

#endif
