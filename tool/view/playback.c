// The scene in the viewer: stepping it, moving its bodies, and loading it again.
//
// The same calls give the same bits, so going back a step and switching the index are both a replay
// from the file, with the moves that the user made on the way.
#include "view/viewer.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

// How many steps playing takes at most to catch up. A scene that is slower than that plays slowly.
enum { MOST_STEPS_AT_ONCE = 8 };

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static FileStamp stamp_of(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return (FileStamp){0};
    return (FileStamp){(long long)file.st_ino, file.st_size, file.st_mtim.tv_sec,
                       file.st_mtim.tv_nsec};
}

static void show_error(Viewer *viewer, const tac_error *error) {
    complain("%s", error->message);
    viewer->error = *error;
    viewer->changed = true;
}

static void discard(Job *job) {
    if (job)
        end_job(job);
    free(job);
}

static bool apply_move(Job *job, Move move) {
    Point old;
    return move.body >= job->roster.body_count ||
           !subject_of(job)->position(job, move.body, &old) ||
           (subject_of(job)->place(job, move.body, move.position) && subject_of(job)->settle(job));
}

// Makes the first `move_count` of the viewer's moves on the way.
static bool play_to(const Viewer *viewer, Job *job, int last, size_t move_count) {
    bool good = subject_of(job)->settle(job);
    size_t next = 0;
    for (int step = 0; good; step++) {
        while (good && next < move_count && viewer->moves.at[next].step == step)
            good = apply_move(job, viewer->moves.at[next++]);
        if (!good || step == last)
            break;
        tac_error error = {0};
        good = tac_scene_step(job->scene, &error) == TAC_OK ||
               tac_file_fail(&job->world_error, error.status, job->options->file, "step %d: %s",
                             step + 1, error.message);
    }
    return good;
}

static Job *load(Viewer *viewer, int step, size_t move_count) {
    viewer->stamp = stamp_of(viewer->options.file);
    Job *job = calloc(1, sizeof *job);
    tac_error error = {TAC_ERROR_MEMORY, "out of memory"};
    if (job) {
        job->options = &viewer->options;
        if (load_scene(job, &error)) {
            if (play_to(viewer, job, step, move_count))
                return job;
            error = job->world_error;
        }
    }
    show_error(viewer, &error);
    discard(job);
    return NULL;
}

bool open_viewer(Viewer *viewer, const Options *options, int width, int height) {
    *viewer = (Viewer){*options, .step = options->steps < 0 ? 0 : options->steps, .changed = true};
    viewer->job = load(viewer, viewer->step, 0);
    return viewer->job &&
           choose_outlook(viewer->job, width - PANEL_WIDTH, height, &viewer->outlook);
}

void close_viewer(Viewer *viewer) {
    discard(viewer->job);
    free(viewer->moves.at);
    free_picture(&viewer->picture);
}

static tac_layers layers_still_shown(const Viewer *viewer, const Job *job) {
    tac_layers shown = TAC_ALL_LAYERS;
    const char *was, *is;
    for (int old = 0; (was = subject_of(viewer->job)->layer_name(viewer->job, old)); old++)
        for (int layer = 0; (is = subject_of(job)->layer_name(job, layer)); layer++)
            if (!(viewer->outlook.layers & TAC_LAYER(old)) && strcmp(was, is) == 0)
                shown &= ~TAC_LAYER(layer);
    return shown;
}

// Layers and bodies are known again by name, since an edit may have moved them in the file.
static void adopt(Viewer *viewer, Job *job) {
    Outlook *outlook = &viewer->outlook;
    outlook->layers = layers_still_shown(viewer, job);
    for (size_t *body = outlook->picked; body < outlook->picked + 2; body++) {
        const char *name = *body == NO_BODY ? NULL : viewer->job->roster.names[*body];
        if (name &&
            (*body >= job->roster.body_count || strcmp(job->roster.names[*body], name) != 0))
            *body = body_named(job, name);
    }
    if (is_flat(job) != is_flat(viewer->job)) {
        face_scene(job, UP_BY_SCENE, &outlook->camera);
        frame_scene(job, NO_BODY, outlook);
    }
    if (!subject_of(job)->layer_name(job, viewer->first_layer))
        viewer->first_layer = 0;
    discard(viewer->job);
    viewer->job = job;
    viewer->drag = (Drag){.body = NO_BODY};
    viewer->picture.marks.count = 0; // which name bodies of the old scene
    viewer->error = (tac_error){0};
    viewer->changed = true;
}

static void replay_moves(Viewer *viewer, int step, tac_index_kind index, size_t move_count) {
    tac_index_kind old_index = viewer->options.index;
    viewer->options.index = index;
    Job *job = load(viewer, step, move_count);
    if (!job) {
        viewer->options.index = old_index;
        return;
    }
    adopt(viewer, job);
    viewer->step = step;
    viewer->moves.count = move_count;
}

void replay(Viewer *viewer, int step, tac_index_kind index) {
    size_t count = viewer->moves.count;
    while (count > 0 && viewer->moves.at[count - 1].step > step)
        count--;
    replay_moves(viewer, step, index, count);
}

void reload(Viewer *viewer) { replay_moves(viewer, viewer->step, viewer->options.index, 0); }

void reload_if_saved(Viewer *viewer) {
    FileStamp now = stamp_of(viewer->options.file);
    if (memcmp(&now, &viewer->stamp, sizeof now) != 0)
        reload(viewer);
}

void move_body(Viewer *viewer, size_t body, Point position) {
    Move move = {viewer->step, body, position};
    if (!LIST_ROOM(viewer->moves, 1))
        show_error(viewer, &(tac_error){TAC_ERROR_MEMORY, "out of memory"});
    else if (!apply_move(viewer->job, move))
        show_error(viewer, &viewer->job->world_error);
    else
        viewer->moves.at[viewer->moves.count++] = move;
    viewer->changed = true;
}

void take_step(Viewer *viewer) {
    tac_error error = {TAC_ERROR_LIMIT, "there can be no more steps"};
    viewer->changed = true;
    if (viewer->step == INT_MAX || tac_scene_step(viewer->job->scene, &error) != TAC_OK) {
        viewer->playing = false;
        show_error(viewer, &error);
        return;
    }
    if (++viewer->step == tac_scene_get(viewer->job->scene).steps)
        viewer->playing = false;
    if (viewer->drag.kind == DRAG_BODY && viewer->drag.under_way)
        move_body(viewer, viewer->drag.body, viewer->drag.held_at);
}

void play_for(Viewer *viewer, double seconds) {
    double dt = (double)tac_scene_get(viewer->job->scene).dt;
    viewer->owed = viewer->playing ? fmin(viewer->owed + seconds, MOST_STEPS_AT_ONCE * dt) : 0;
    while (viewer->playing && viewer->owed >= dt) {
        take_step(viewer);
        viewer->owed -= dt;
    }
}
