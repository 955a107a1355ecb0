// The world's lines and faces, as marks: their inks, and their order.
#include "draw/sketch.h"

#include <string.h>

enum { TOUCHING_TINT = 0xF0503C, PICKED_COLOUR = 0xFFFFFF };

// In 3D, how much nearer to the eye an edge is than its faces, in pixels.
#define EDGE_LIFT 1.5
// The edges of a mesh fade out as they get shorter than this, or they would hide its shading.
#define CLEAR_EDGE 48.0
// Other edges are left out below this, unless they are highlighted.
#define SHORTEST_EDGE 5.0

static void note_in_legend(Sketch *sketch, const char *word, Ink ink) {
    for (size_t i = 0; i < sketch->legend_count; i++)
        if (strcmp(sketch->legend[i].word, word) == 0)
            return;
    if (sketch->legend_count < MOST_LEGEND_ENTRIES)
        sketch->legend[sketch->legend_count++] = (LegendEntry){word, ink};
}

static bool is_picked(const Sketch *sketch, const Look *look) {
    const size_t *picked = sketch->outlook->picked;
    return look->place && (look->place->body == picked[0] || look->place->body == picked[1]);
}

// Lit from above the eye's left shoulder. `normal` is in the picture.
static uint32_t shaded(uint32_t colour, Point normal) {
    const Point light = {-0.38, -0.72, 0.58};
    double lit = dot(normal, light) / length_of(normal);
    return lit > 0.7 ? blend(colour, 0xFFFFFF, (lit - 0.7) * 0.7)
                     : blend(colour, 0x080C18, fmin((0.7 - lit) * 0.6, 0.72));
}

static Ink ink_of_face(const Sketch *sketch, const Look *look, Point normal) {
    uint32_t colour =
        is_picked(sketch, look) ? blend(look->colour, PICKED_COLOUR, 0.35) : look->colour;
    if (sketch->flat)
        return face_ink(colour, look->trigger ? 0.22 : look->is_static ? 0.4 : 0.6);
    if (look->is_static && !look->trigger) // so that what stands on it stands out
        colour = blend(colour, PAPER_COLOUR, look->two_sided ? 0 : 0.25);
    if (look->touching) // a level nearly always touches something, and would drown the rest
        colour = blend(colour, TOUCHING_TINT, look->is_static && !look->trigger ? 0.06 : 0.2);
    return (Ink){look->trigger ? FACE : SEALED_FACE, shaded(colour, normal),
                 look->trigger ? 0.35 : 1};
}

static Ink ink_of_line(const Sketch *sketch, const Look *look, double length) {
    if (look->subject != TAC_SHOW_SHAPES)
        return line_ink(look->colour, 1);
    bool picked = is_picked(sketch, look);
    uint32_t colour = picked ? PICKED_COLOUR : look->colour;
    if (sketch->flat)
        return line_ink(colour, picked || look->touching ? 2 : 1.25);
    if (look->two_sided) {
        double strength = floor(4 * fmin(length / CLEAR_EDGE, 1)) / 4;
        return (Ink){LINE,
                     blend(colour, 0,
                           picked           ? 0
                           : look->touching ? 0.45
                                            : 0.7),
                     0.25 * strength, 0.8};
    }
    if (picked || look->touching || look->trigger)
        return line_ink(colour, look->touching ? 1.4 : 1.1);
    return (Ink){LINE, blend(colour, 0, 0.55), length >= SHORTEST_EDGE, 1};
}

static uint64_t rank_of(const Sketch *sketch, const Look *look, bool is_line) {
    Tier tier = look->trigger ? TRIGGERS : look->is_static ? STATIC : MOVERS;
    if (look->subject != TAC_SHOW_SHAPES)
        tier = look->subject == TAC_SHOW_CONTACTS ? CONTACTS : BOXES;
    else if (is_line && (look->touching || is_picked(sketch, look)))
        tier = HIGHLIGHTS;
    uint64_t collider = look->place ? (uint64_t)(look->place - sketch->job->roster.places) + 1 : 0;
    return (uint64_t)tier << TIER_SHIFT | collider << 1 | is_line;
}

static void note_mark(Sketch *sketch, const Look *look, Mark *mark) {
    bool is_line = mark->ink.kind == LINE;
    mark->rank = rank_of(sketch, look, is_line);
    if (look->subject != TAC_SHOW_SHAPES) {
        note_in_legend(sketch,
                       look->subject == TAC_SHOW_CONTACTS ? "contact"
                       : look->subject == TAC_SHOW_BOUNDS ? "bounds"
                                                          : "cells",
                       line_ink(look->colour, 2));
        return;
    }
    mark->body = look->place->body;
    for (size_t i = 0; i < mark->count; i++)
        extend(&sketch->seen[mark->body], points_of(sketch->picture, mark)[i]);
    if (is_line && look->touching)
        note_in_legend(sketch, "touching", line_ink(look->colour, 2));
    else
        note_in_legend(sketch, look->role, face_ink(look->colour, 1));
}

static void reverse(Point *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        Point kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

// The picture's y is down, so a face whose front is seen has a normal away from the eye there.
static Mark *add_face(Sketch *sketch, Point *corners, size_t count, const Look *look) {
    Point normal = normal_of(corners, count);
    if (normal.z == 0 || (normal.z > 0 && !look->two_sided && !sketch->flat))
        return NULL;
    if (normal.z < 0) {
        reverse(corners, count);
        normal = scaled(normal, -1);
    }
    return add_mark(sketch->picture, ink_of_face(sketch, look, normal), corners, count);
}

static Mark *add_edge(Sketch *sketch, Point ends[2], const Look *look) {
    Ink ink = ink_of_line(sketch, look, length_of(minus(ends[1], ends[0])));
    for (int i = 0; i < 2; i++) {
        ends[i].z += EDGE_LIFT;
        if (sketch->flat && look->subject != TAC_SHOW_SHAPES) // sharp, on one row of pixels
            ends[i] = (Point){floor(ends[i].x) + 0.5, floor(ends[i].y) + 0.5};
    }
    return ink.opacity > 0 ? add_mark(sketch->picture, ink, ends, 2) : NULL;
}

// A dot takes the place of the cross, which in 3D looks like the head of an arrow.
static Mark *add_contact(Sketch *sketch, const Point ends[2], const Look *look) {
    if (length_of(minus(ends[1], ends[0])) < sketch->normal_length / 2)
        return NULL;
    Mark *dot =
        add_mark(sketch->picture, line_ink(look->colour, fmax(sketch->normal_length / 3, 2)),
                 (Point[]){ends[0], ends[0]}, 2);
    if (dot)
        dot->rank = rank_of(sketch, look, true);
    return add_mark(sketch->picture, line_ink(look->colour, fmax(sketch->normal_length / 12, 1)),
                    ends, 2);
}

static void draw(const Point *points, size_t count, const Look *look, void *context) {
    Sketch *sketch = context;
    Point seen[MOST_CORNERS];
    for (size_t i = 0; i < count; i++)
        seen[i] = project(&sketch->outlook->camera, points[i]);
    Mark *mark = look->subject == TAC_SHOW_CONTACTS ? add_contact(sketch, seen, look)
                 : count == 2                       ? add_edge(sketch, seen, look)
                                                    : add_face(sketch, seen, count, look);
    if (mark)
        note_mark(sketch, look, mark);
}

static int compare_ranks(const void *first, const void *second) {
    const Mark *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

// The world draws in the order of its index, which must not show.
static bool add_subjects(Sketch *sketch, Request request, unsigned show) {
    Picture *picture = sketch->picture;
    size_t first = picture->marks.count;
    request.show = request.layers ? show : show & TAC_SHOW_CELLS;
    if (request.show && !subject_of(sketch->job)->draw(sketch->job, &request))
        return false;
    if (picture->marks.count > first)
        qsort(picture->marks.at + first, picture->marks.count - first, sizeof(Mark), compare_ranks);
    return true;
}

// Contacts are marked in proportion to a typical body, or those of a pile would hide it.
static double choose_normal_length(const Sketch *sketch) {
    double sum = 0, count = 0;
    for (const Extent *seen = sketch->seen; seen < sketch->seen + sketch->job->roster.body_count;
         seen++) {
        if (is_empty(*seen))
            continue;
        sum += log(fmax(fmax(seen->high.x - seen->low.x, seen->high.y - seen->low.y), 1));
        count++;
    }
    return round(clamped(exp(sum / fmax(count, 1)) / (count > 12 ? 3 : 1), 6, 18));
}

static bool add_world(Sketch *sketch) {
    const Outlook *outlook = sketch->outlook;
    const Camera *camera = &outlook->camera;
    Request request = {
        .draw = draw,
        .context = sketch,
        .layers = outlook->layers,
        .region = seen_region(camera, sketch->flat ? no_extent() : extent_of_scene(sketch->job)),
        .tolerance = (sketch->flat ? 0.15 : 0.5) / camera->scale};
    unsigned show = TAC_SHOW_SHAPES | (outlook->bounds ? TAC_SHOW_BOUNDS : 0u) |
                    (outlook->cells ? TAC_SHOW_CELLS : 0u);
    if (!add_subjects(sketch, request, show))
        return false;
    if (!sketch->flat)
        order_by_depth(sketch->picture);
    sketch->normal_length = choose_normal_length(sketch);
    request.normal_length = sketch->normal_length / camera->scale;
    return add_subjects(sketch, request, outlook->contacts ? TAC_SHOW_CONTACTS : 0);
}

bool sketch_scene(Job *job, const Outlook *outlook, int step, Picture *picture) {
    Sketch sketch = {job, outlook, picture, is_flat(job)};
    sketch.seen = calloc(job->roster.body_count + 1, sizeof *sketch.seen);
    picture->failed |= !sketch.seen;
    for (size_t i = 0; sketch.seen && i < job->roster.body_count; i++)
        sketch.seen[i] = no_extent();
    if (sketch.flat)
        add_grid(&sketch);
    bool good = sketch.seen && add_world(&sketch);
    if (good && outlook->names)
        add_names(&sketch);
    add_margins(&sketch, step);
    free(sketch.seen);
    if (picture->failed)
        return tac_file_fail(&job->world_error, TAC_ERROR_MEMORY, NULL, "out of memory");
    return good;
}
