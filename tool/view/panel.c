// What the window shows besides the scene: a panel of keys and layers, and messages.
#include "view/viewer.h"

enum { PADDING = 12, KEY_COLOUR = 0xE8C878, ERROR_COLOUR = 0x6E2420, NOTE_COLOUR = 0x2C3546 };

// The panel's rows, from its top.
enum { FIRST_LAYER_ROW = 3, KEY_COLUMNS = 12 };

typedef struct {
    Picture *picture;
    double left;
    int row;
} Panel;

static void add_row(Panel *panel, const char *key, const char *text, bool lit) {
    double baseline = PADDING + TEXT_SIZE + panel->row++ * LINE_HEIGHT;
    add_text(panel->picture, text_ink(KEY_COLOUR), panel->left, baseline, key);
    add_text(panel->picture, text_ink(lit ? TEXT_COLOUR : DIM_TEXT_COLOUR),
             panel->left + (key[0] ? KEY_COLUMNS * COLUMN_WIDTH : 0), baseline, text);
}

static void add_switch(Panel *panel, const char *key, const char *text, bool on) {
    char row[128];
    snprintf(row, sizeof row, "[%c] %s", on ? 'x' : ' ', text);
    add_row(panel, key, row, on);
}

int layer_at(const Viewer *viewer, Point pixel) {
    int row = (int)floor((pixel.y - PADDING) / LINE_HEIGHT) - FIRST_LAYER_ROW;
    return row >= 0 && row < LISTED_LAYERS ? viewer->first_layer + row : -1;
}

static void add_layers(const Viewer *viewer, Panel *panel) {
    const Subject *subject = subject_of(viewer->job);
    panel->row = FIRST_LAYER_ROW - 1;
    add_row(panel, "", "Layers", false);
    for (int i = 0, layer = viewer->first_layer; i < LISTED_LAYERS; i++, layer++) {
        const char *name = subject->layer_name(viewer->job, layer);
        if (name)
            add_switch(panel, (char[]){(char)('0' + (i + 1) % 10), '\0'}, name,
                       viewer->outlook.layers & TAC_LAYER(layer));
    }
    if (subject->layer_name(viewer->job, LISTED_LAYERS))
        add_row(panel, "tab", "more layers", true);
}

static void add_keys(const Viewer *viewer, Panel *panel) {
    const Outlook *outlook = &viewer->outlook;
    char index[32];
    snprintf(index, sizeof index, "index: %s", tac_index_kind_name(viewer->options.index));
    panel->row++;
    add_row(panel, "space", viewer->playing ? "pause" : "play", true);
    add_row(panel, "right, left", "step on, back", true);
    add_row(panel, "home", "first step", true);
    add_row(panel, "r", "reload, undo drags", true);
    panel->row++;
    add_row(panel, "i", index, true);
    add_switch(panel, "c", "cells", outlook->cells);
    add_switch(panel, "b", "bounds", outlook->bounds);
    add_switch(panel, "k", "contacts", outlook->contacts);
    add_switch(panel, "n", "names", outlook->names);
    panel->row++;
    add_row(panel, "click", "pick two: explain", true);
    add_row(panel, "drag", "move a body, or pan", true);
    add_row(panel, "right drag", is_flat(viewer->job) ? "pan" : "orbit", true);
    add_row(panel, "middle drag", "pan", true);
    add_row(panel, "wheel, + -", "zoom", true);
    add_row(panel, "f", outlook->picked[0] == NO_BODY ? "frame all" : "frame the pick", true);
    add_row(panel, "esc", "pick nothing", true);
    add_row(panel, "q", "quit", true);
}

// Copies the next line of `*text`, which ends between words if it can.
static void take_line(const char **text, double width, char *line, size_t size) {
    const char *start = *text, *end = start, *gap = NULL;
    for (const char *next = end; *next; end = next) {
        width -= text_width(next_shown_glyph(&next).text);
        if (end > start && (width < 0 || (size_t)(next - start) >= size))
            break;
        gap = *end == ' ' ? next : gap;
    }
    *text = *end && gap ? gap : end;
    snprintf(line, size, "%.*s", (int)(*text - start), start);
}

// Puts a box of text with its lower edge at `bottom`, and returns where the next may have its own.
static double add_message(Picture *picture, uint32_t colour, double width, double bottom,
                          const char *text) {
    char line[512];
    int rows = 0;
    for (const char *rest = text; *rest; rows++)
        take_line(&rest, width - 4 * PADDING, line, sizeof line);
    double top = bottom - rows * LINE_HEIGHT - PADDING;
    add_rectangle(picture, face_ink(colour, 0.95), PADDING, top, width - 2 * PADDING, bottom - top);
    for (int row = 1; *text; row++) {
        take_line(&text, width - 4 * PADDING, line, sizeof line);
        add_text(picture, text_ink(TEXT_COLOUR), 2 * PADDING, top + 2 + row * LINE_HEIGHT, line);
    }
    return top - PADDING / 2.0;
}

void describe_picks(const Viewer *viewer, char *text, size_t size) {
    const Job *job = viewer->job;
    const size_t *picked = viewer->outlook.picked;
    bool dragging = viewer->drag.kind == DRAG_BODY && viewer->drag.under_way;
    size_t bodies[] = {picked[0] == NO_BODY && dragging ? viewer->drag.body : picked[0], picked[1]};
    Point at = {0};
    text[0] = '\0';
    for (int i = 0; i < 2; i++) {
        if (bodies[i] != NO_BODY && !subject_of(job)->position(job, bodies[i], &at)) {
            snprintf(text, size, QUOTE " has been removed.", job->roster.names[bodies[i]]);
            return;
        }
    }
    if (bodies[0] != NO_BODY && bodies[1] != NO_BODY) {
        tac_explanation why = subject_of(job)->explain(job, bodies[0], bodies[1]);
        snprintf(text, size, "%s: %s", tac_reason_name(why.reason), why.message);
    } else if (bodies[0] != NO_BODY) {
        snprintf(text, size, is_flat(job) ? QUOTE " is at [%g, %g]." : QUOTE " is at [%g, %g, %g].",
                 job->roster.names[bodies[0]], at.x, at.y, at.z);
    }
}

void sketch_window(Viewer *viewer, int width, int height) {
    Picture *picture = &viewer->picture;
    Camera *camera = &viewer->outlook.camera;
    camera->width = fmax(width - PANEL_WIDTH, 1);
    camera->height = height;
    start_picture(picture, width, height);
    if (!sketch_scene(viewer->job, &viewer->outlook, viewer->step, picture))
        viewer->error = viewer->job->world_error;

    char text[MOST_NOTE_BYTES];
    double bottom = height - MARGIN;
    describe_picks(viewer, text, sizeof text);
    if (text[0])
        bottom = add_message(picture, NOTE_COLOUR, camera->width, bottom, text);
    if (viewer->error.status != TAC_OK)
        add_message(picture, ERROR_COLOUR, camera->width, bottom, viewer->error.message);

    Panel panel = {picture, camera->width + PADDING};
    add_rectangle(picture, face_ink(PANEL_COLOUR, 1), camera->width, 0, PANEL_WIDTH, height);
    snprintf(text, sizeof text, "%s at step %d of %d", viewer->playing ? "Playing" : "Paused",
             viewer->step, tac_scene_get(viewer->job->scene).steps);
    add_row(&panel, "", text, true);
    add_layers(viewer, &panel);
    add_keys(viewer, &panel);
    viewer->changed = false;
}
