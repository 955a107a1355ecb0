// Choosing how to look at a scene: which way is up, and what the picture takes in.
#include "draw/sketch.h"

#include "words.h"

#include <string.h>

#define USUAL_YAW 35.0
#define USUAL_PITCH 28.0

static void note_image(const Footprint *footprint, void *any) {
    *(bool *)any |= footprint->is_image;
}

// Against gravity. With none, y is down in pixels, as in Tiled and in an image.
static Up way_up(const Job *job) {
    tac_scene_info info = tac_scene_get(job->scene);
    if (fabsf(info.gravity.z) > fabsf(info.gravity.y))
        return info.gravity.z < 0 ? UP_Z : UP_MINUS_Z;
    if (info.gravity.y != 0)
        return info.gravity.y < 0 ? UP_Y : UP_MINUS_Y;
    bool in_pixels = info.in_pixels;
    subject_of(job)->visit_colliders(job, 0, note_image, &in_pixels);
    return is_flat(job) && in_pixels ? UP_MINUS_Y : UP_Y;
}

// The colliders that the picture is to take in.
typedef struct {
    size_t body;         // or NO_BODY for all
    double longest_slab; // any longer is a backdrop, and only its nearest point counts
    const Point *near;   // to what; if null, a backdrop does not count at all
    Extent box;
} Framing;

static void take_in(const Footprint *footprint, void *context) {
    Framing *framing = context;
    Extent box = footprint->box;
    const Point *near = framing->near;
    if (framing->body != NO_BODY && footprint->body != framing->body)
        return;
    if (!footprint->is_slab || size_of(box) <= framing->longest_slab) {
        extend(&framing->box, box.low);
        extend(&framing->box, box.high);
    } else if (near) {
        extend(&framing->box, (Point){clamped(near->x, box.low.x, box.high.x),
                                      clamped(near->y, box.low.y, box.high.y),
                                      clamped(near->z, box.low.z, box.high.z)});
    }
}

static Extent survey(const Job *job, tac_layers layers, Framing framing) {
    framing.box = no_extent();
    subject_of(job)->visit_colliders(job, layers, take_in, &framing);
    return framing.box;
}

Extent extent_of_scene(const Job *job) { return survey(job, 0, (Framing){NO_BODY, HUGE_VAL}); }

typedef struct {
    const Camera *camera;
    Extent seen;
} Silhouette;

static void add_points(const Point *points, size_t count, const Look *look, void *context) {
    Silhouette *silhouette = context;
    (void)look;
    for (size_t i = 0; i < count; i++)
        extend(&silhouette->seen, project(silhouette->camera, points[i]));
}

// A box of the world as `camera` sees it, with this share of its size to spare on each side.
static Extent view_around(Extent box, double spare, const Camera *camera) {
    Point room = {spare * size_of(box), spare * size_of(box)};
    Extent seen = no_extent();
    for (int i = 0; i < BOX_CORNERS; i++)
        extend(&seen, project(camera, corner_of(box, i)));
    return (Extent){minus(seen.low, room), plus(seen.high, room)};
}

// What to take in, as `camera` sees it. A floor that would make specks of all the rest runs out of
// the picture.
static Extent wanted_view(const Job *job, size_t body, tac_layers layers, const Camera *camera) {
    Extent all = survey(job, layers, (Framing){body, HUGE_VAL});
    if (is_empty(all))
        return view_around((Extent){{-1, -1}, {1, 1}}, 0, camera);
    if (body != NO_BODY)
        return view_around(all, 0.5, camera);
    double longest = size_of(all) / 4;
    Extent rest = survey(job, layers, (Framing){NO_BODY, longest});
    if (!is_empty(rest) && size_of(rest) < longest) {
        Point near = centre_of(rest);
        rest = survey(job, layers, (Framing){NO_BODY, longest, &near});
        if (size_of(rest) < longest)
            return view_around(rest, 0.15, camera);
    }
    // Seen from an angle, boxes are much larger than what is in them.
    Silhouette silhouette = {camera, no_extent()};
    Request request = {add_points, &silhouette, TAC_SHOW_SHAPES, layers};
    if (!is_flat(job))
        subject_of(job)->draw(job, &request);
    return is_empty(silhouette.seen) ? view_around(all, 0, camera) : silhouette.seen;
}

void frame_scene(const Job *job, size_t body, Outlook *outlook) {
    Camera *camera = &outlook->camera;
    Camera plain = *camera;
    plain.target = (Point){0};
    plain.scale = 1;
    plain.width = plain.height = 0;
    Extent view = wanted_view(job, body, outlook->layers, &plain);
    Point size = minus(view.high, view.low);
    double least = fmax(1e-6 * fmax(size.x, size.y), 1e-20), border = MARGIN + LINE_HEIGHT;
    double across = camera->width - fmin(2 * border, camera->width / 8);
    if (camera->height == 0)
        camera->height = ceil(clamped(across * size.y / fmax(size.x, least) + 2 * border,
                                      camera->width / 4, camera->width * 3 / 4));
    bool has_margins = camera->height >= SMALLEST_WITH_MARGINS;
    double down = camera->height - (has_margins ? 2 * border : camera->height / 8);
    camera->target = unproject(&plain, centre_of(view));
    camera->scale = fmin(across / fmax(size.x, least), down / fmax(size.y, least));
}

// Layers of maps may share a name, and some be empty. A scene's own bodies come after them, and
// win.
size_t body_named(const Job *job, const char *name) {
    const Roster *roster = &job->roster;
    for (size_t i = roster->place_count; i-- > 0;)
        if (strcmp(roster->names[roster->places[i].body], name) == 0)
            return roster->places[i].body;
    for (size_t i = 0; i < roster->body_count; i++)
        if (strcmp(roster->names[i], name) == 0)
            return i;
    return NO_BODY;
}

static bool complain_of(const Job *job, const char *what, Suggestion suggestion) {
    const char *file = job->options->file;
    return suggestion.nearest
               ? complain("%s: there is no %s " QUOTE "; did you mean " QUOTE "?", file, what,
                          suggestion.wanted, suggestion.nearest)
               : complain("%s: there is no %s " QUOTE, file, what, suggestion.wanted);
}

static bool find_layer(const Job *job, const char *wanted, tac_layers *layers) {
    Suggestion suggestion = {.wanted = wanted};
    const char *name;
    for (int i = 0; (name = subject_of(job)->layer_name(job, i)); i++) {
        if (strcmp(name, wanted) == 0) {
            *layers |= TAC_LAYER(i);
            return true;
        }
        tac_suggest(&suggestion, name);
    }
    return complain_of(job, "layer", suggestion);
}

static bool find_focus(const Job *job, size_t *body) {
    Suggestion suggestion = {.wanted = job->options->focus};
    *body = suggestion.wanted ? body_named(job, suggestion.wanted) : NO_BODY;
    if (!suggestion.wanted || *body != NO_BODY)
        return true;
    for (size_t i = 0; i < job->roster.body_count; i++)
        tac_suggest(&suggestion, job->roster.names[i]);
    return complain_of(job, "body", suggestion);
}

void face_scene(const Job *job, Up up, Camera *camera) {
    camera->up = up == UP_BY_SCENE ? way_up(job) : up;
    aim_camera(camera, is_flat(job) ? 0 : USUAL_YAW, is_flat(job) ? 0 : USUAL_PITCH);
}

bool choose_outlook(const Job *job, int width, int height, Outlook *outlook) {
    const Options *options = job->options;
    *outlook = (Outlook){.camera = {.width = width, .height = height},
                         .layers = options->layer_count ? 0 : TAC_ALL_LAYERS,
                         .contacts = !options->no_contacts,
                         .bounds = options->bounds,
                         .cells = options->cells,
                         .names = !options->no_names,
                         .picked = {NO_BODY, NO_BODY}};
    Camera *camera = &outlook->camera;
    if (is_flat(job) && (options->has_angle || options->up >= UP_Z))
        return complain("%s: %s is for a 3D scene, and this one is 2D", options->file,
                        options->has_angle ? "--angle" : "a z in --up");
    for (int i = 0; i < options->layer_count; i++)
        if (!find_layer(job, options->layers[i], &outlook->layers))
            return false;
    size_t focus;
    if (!find_focus(job, &focus))
        return false;
    face_scene(job, options->up, camera);
    if (options->has_angle)
        aim_camera(camera, options->angle[0], options->angle[1]);
    if (focus != NO_BODY && is_empty(survey(job, outlook->layers, (Framing){focus, HUGE_VAL})))
        return complain("%s: body " QUOTE " has no collider to be seen at this step", options->file,
                        options->focus);
    frame_scene(job, focus, outlook);
    zoom_camera(camera, options->zoom, (Point){camera->width / 2, camera->height / 2});
    return true;
}
