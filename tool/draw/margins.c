// What helps to read a picture: a grid or the axes, a caption and a legend.
#include "draw/sketch.h"

#include <string.h>

enum { GRID_COLOUR = 0x232934, AXIS_COLOUR = 0x364052, FIGURE_COLOUR = 0x6B7588, INDENT = 12 };

// The least of 1, 2, 5, 10 and so on that is at least this many pixels long.
static double round_length(const Camera *camera, double pixels) {
    double least = pixels / camera->scale, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

// The lines across one axis, with their coordinates.
static void add_rules(const Sketch *sketch, bool upright) {
    const Camera *camera = &sketch->outlook->camera;
    Extent seen = seen_region(camera, no_extent());
    double pitch = round_length(camera, 70);
    double first = ceil((upright ? seen.low.x : seen.low.y) / pitch);
    int count = (int)((upright ? camera->width : camera->height) / (pitch * camera->scale)) + 2;
    for (int i = 0; i < count; i++) {
        double value = (first + i) * pitch + 0.0; // never -0
        Point at = project(camera, (Point){value, value});
        double x = floor(at.x) + 0.5, y = floor(at.y) + 0.5;
        Ink ink = line_ink(value == 0 ? AXIS_COLOUR : GRID_COLOUR, 1);
        char figure[32];
        snprintf(figure, sizeof figure, "%.9g", value);
        add_line(sketch->picture, ink, upright ? (Point){x, 0} : (Point){0, y},
                 upright ? (Point){x, camera->height} : (Point){camera->width, y});
        if (upright && x > 40 && x + text_width(figure) < camera->width - 4)
            add_text(sketch->picture, text_ink(FIGURE_COLOUR), x + 3, camera->height - 28, figure);
        else if (!upright && y > MARGIN + 8 && y < camera->height - MARGIN - 8)
            add_text(sketch->picture, text_ink(FIGURE_COLOUR), 4, y - 3, figure);
    }
}

void add_grid(const Sketch *sketch) {
    add_rules(sketch, true);
    add_rules(sketch, false);
}

// Three arms of a round length, which give the scale too.
static void add_axes(const Sketch *sketch) {
    static const uint32_t colours[] = {0xE87878, 0x88D088, 0x78A8F0};
    const Camera *camera = &sketch->outlook->camera;
    double length = round_length(camera, 22);
    Point origin = {90, camera->height - 98}, start = unproject(camera, origin);
    for (int k = 0; k < 3; k++) {
        Point tip = project(camera, plus(start, scaled((Point){k == 0, k == 1, k == 2}, length)));
        char label[32];
        snprintf(label, sizeof label, k == 0 ? "%c %g" : "%c", "xyz"[k], length);
        add_line(sketch->picture, line_ink(colours[k], 1.5), origin, tip);
        add_text(sketch->picture, (Ink){TEXT_WITH_HALO, colours[k], 1},
                 tip.x + (tip.x < origin.x - 1 ? -4 - text_width(label) : 4), tip.y + 4, label);
    }
}

static int compare_words(const void *first, const void *second) {
    const LegendEntry *a = first, *b = second;
    return a->ink.kind != b->ink.kind ? (int)a->ink.kind - (int)b->ink.kind
                                      : strcmp(a->word, b->word);
}

static void add_legend(const Sketch *sketch, double baseline) {
    LegendEntry entries[MOST_LEGEND_ENTRIES];
    memcpy(entries, sketch->legend, sizeof entries);
    qsort(entries, sketch->legend_count, sizeof *entries, compare_words);
    double x = INDENT;
    for (const LegendEntry *entry = entries; entry < entries + sketch->legend_count; entry++) {
        if (entry->ink.kind == LINE)
            add_line(sketch->picture, entry->ink, (Point){x, baseline - 4},
                     (Point){x + 10, baseline - 4});
        else
            add_rectangle(sketch->picture, entry->ink, x, baseline - 9, 10, 10);
        add_text(sketch->picture, text_ink(DIM_TEXT_COLOUR), x + 15, baseline, entry->word);
        x += round(text_width(entry->word)) + 30;
    }
}

void add_margins(const Sketch *sketch, int step) {
    const Camera *camera = &sketch->outlook->camera;
    if (camera->height < SMALLEST_WITH_MARGINS)
        return;
    if (!sketch->flat)
        add_axes(sketch);
    size_t pairs = subject_of(sketch->job)->touching_pairs(sketch->job);
    char caption[400];
    snprintf(caption, sizeof caption, "%.300s, step %d: %zu pair%s touching",
             base_name(sketch->job->options->file), step, pairs, plural((long long)pairs));
    add_rectangle(sketch->picture, face_ink(PAPER_COLOUR, 0.85), 0, 0, camera->width, BAND);
    add_text(sketch->picture, text_ink(TEXT_COLOUR), INDENT, 17, caption);
    add_rectangle(sketch->picture, face_ink(PAPER_COLOUR, 0.85), 0, camera->height - BAND,
                  camera->width, BAND);
    add_legend(sketch, camera->height - 8);
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
