// tactus draw
#include "draw/formats.h"
#include "draw/replacement.h"
#include "draw/sketch.h"
#include "progress.h"

enum { USUAL_WIDTH = 1200 };

static bool go_to_step(Job *job, int step) {
    Progress progress = start_progress();
    tac_error error = {0};
    int taken = 0;
    while (taken < step && tac_scene_step(job->scene, &error) == TAC_OK)
        show_progress(&progress, ++taken, step);
    end_progress(&progress);
    if (taken < step)
        return complain("%s: step %d: %s", job->options->file, taken + 1, error.message);
    return step > 0 || subject_of(job)->settle(job) ||
           complain("%s: %s", job->options->file, job->world_error.message);
}

static bool write_picture(const Job *job, const Picture *picture, FILE *file) {
    if (job->options->png)
        return write_png(picture, file);
    write_svg(picture, &job->roster, file);
    return true;
}

static bool save_picture(const Job *job, const Picture *picture) {
    Replacement replacement;
    if (!job->options->output)
        return write_picture(job, picture, stdout);
    return begin_replacement(job->options->output, &replacement) &&
           end_replacement(&replacement, write_picture(job, picture, replacement.file));
}

ExitStatus draw_scene(Job *job) {
    const Options *options = job->options;
    int step = options->steps < 0 ? 0 : options->steps;
    Outlook outlook;
    if ((options->png && !load_cairo("a PNG")) || !go_to_step(job, step) ||
        !choose_outlook(job, options->width ? options->width : USUAL_WIDTH, options->height,
                        &outlook))
        return EXIT_BAD_INPUT;
    Picture picture = {0};
    start_picture(&picture, (int)outlook.camera.width, (int)outlook.camera.height);
    bool good = sketch_scene(job, &outlook, step, &picture)
                    ? save_picture(job, &picture)
                    : complain("%s: %s", options->file, job->world_error.message);
    free_picture(&picture);
    return good ? EXIT_OK : EXIT_BAD_INPUT;
}
