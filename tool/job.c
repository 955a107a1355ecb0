#include "commands.h"

bool load_scene(Job *job, tac_error *error) {
    if (job->options->steps > TAC_MAX_STEPS)
        return tac_file_fail(error, TAC_ERROR_LIMIT, NULL, "--steps is past the limit of %d",
                             TAC_MAX_STEPS);
    tac2_world_desc world2 = tool2_world_desc(job);
    tac3_world_desc world3 = tool3_world_desc(job);
    job->scene = tac_scene_load(job->options->file, &(tac_scene_desc){&world2, &world3}, error);
    if (!job->scene)
        return false;
    return (is_flat(job) ? tool2_fill_roster : tool3_fill_roster)(job->scene, &job->roster) ||
           tac_file_fail(error, TAC_ERROR_MEMORY, job->options->file, "out of memory");
}

void end_job(Job *job) {
    tac_assets_clear(&job->assets);
    roster_free(&job->roster);
    tac_scene_destroy(job->scene);
}
