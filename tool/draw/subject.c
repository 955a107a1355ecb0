// Compiled for each dimension.
#include "draw/subject.h"

#include "tool_dimension.h"

#include <string.h>

typedef TAC(style) Style;

static World *world_of(const Job *job) { return TAC(scene_world)(job->scene); }

static Point point_of(Vec v) {
    float at[3] = {0};
    memcpy(at, &v, sizeof v);
    return (Point){(double)at[0], (double)at[1], (double)at[2]};
}

static Vec vec_of(Point p) {
    const double most = (double)TAC_MAX_COORDINATE;
    float at[] = {(float)clamped(p.x, -most, most), (float)clamped(p.y, -most, most),
                  (float)clamped(p.z, -most, most)};
    Vec v;
    memcpy(&v, at, sizeof v);
    return v;
}

typedef struct {
    const World *world;
    const Request *request;
    Look look; // of the last collider, which the next call is likely to be of too
} Relay;

static const char *role_of(const World *world, const Style *style, tac_body_type type) {
    static const char *const types[] = {"static", "kinematic", "character", "dynamic"};
    if (style->trigger)
        return "trigger";
    if (length_of(point_of(TAC(collider_get)(world, style->party.collider).one_way)) > 0)
        return "one-way";
    return TAC(body_asleep)(world, style->party.body) ? "asleep" : types[type];
}

static const Look *look_of(Relay *relay, const Style *style) {
    Look *look = &relay->look;
    if (style->party.collider_data && style->party.collider_data != look->place) {
        tac_body_type type = TAC(body_get)(relay->world, style->party.body).type;
        look->is_static = type == TAC_STATIC;
        look->role = role_of(relay->world, style, type);
    }
    *look = (Look){style->colour,   style->subject,   style->touching,
                   style->trigger,  style->two_sided, style->party.collider_data,
                   look->is_static, look->role};
    return look;
}

static void relay_line(Vec from, Vec to, const Style *style, void *context) {
    const Request *request = ((Relay *)context)->request;
    request->draw((Point[]){point_of(from), point_of(to)}, 2, look_of(context, style),
                  request->context);
}

// A face with very many corners goes in slices.
static void relay_face(const Vec *corners, size_t count, const Style *style, void *context) {
    const Request *request = ((Relay *)context)->request;
    Point slice[MOST_CORNERS] = {point_of(corners[0])};
    for (size_t next = 1, size; next + 1 < count; next--) {
        for (size = 1; size < MOST_CORNERS && next < count;)
            slice[size++] = point_of(corners[next++]);
        request->draw(slice, size, look_of(context, style), request->context);
    }
}

static bool draw(const Job *job, const Request *request) {
    Relay relay = {world_of(job), request};
    TAC(draw_desc) desc = {.line = relay_line,
                           .face = relay_face,
                           .context = &relay,
                           .show = request->show,
                           .layers = request->layers,
                           .region = {vec_of(request->region.low), vec_of(request->region.high)},
                           .tolerance = vec_of((Point){request->tolerance}).x,
                           .normal_length = vec_of((Point){request->normal_length}).x};
    return TAC(world_draw)(relay.world, &desc) == TAC_OK;
}

// Gathers each collider's box from its edges.
typedef struct {
    const World *world;
    FootprintVisitor *visit;
    void *context;
    Extent box;
    int edges;
} Survey;

static void survey_edge(Vec from, Vec to, const Style *style, void *context) {
    Survey *survey = context;
    extend(&survey->box, point_of(from));
    extend(&survey->box, point_of(to));
    if (++survey->edges % (DIM << (DIM - 1)) != 0)
        return;
    tac_shape_kind kind = TAC(collider_get)(survey->world, style->party.collider).shape.kind;
    bool is_static = TAC(body_get)(survey->world, style->party.body).type == TAC_STATIC;
    Footprint footprint = {survey->box, ((const Place *)style->party.collider_data)->body,
                           is_static && kind == TAC_SHAPE_BOX,
                           kind == TAC_SHAPE_MASK || kind == TAC_SHAPE_TILEMAP};
    survey->visit(&footprint, survey->context);
    survey->box = no_extent();
    survey->edges = 0;
}

static void visit_colliders(const Job *job, tac_layers layers, FootprintVisitor *visit,
                            void *context) {
    Survey survey = {world_of(job), visit, context, no_extent()};
    TAC(draw_desc) desc = {survey_edge, .context = &survey, TAC_SHOW_BOUNDS, layers};
    TAC(world_draw)(survey.world, &desc);
}

static const char *layer_name(const Job *job, int layer) {
    return TAC(layer_name)(world_of(job), layer);
}

static size_t touching_pairs(const Job *job) { return TAC(world_touching)(world_of(job), NULL, 0); }

static bool settle(Job *job) { return TAC(world_step)(world_of(job), 0) == TAC_OK; }

static bool position(const Job *job, size_t index, Point *result) {
    Body body = TAC(scene_body)(job->scene, index);
    if (!TAC(body_exists)(world_of(job), body))
        return false;
    *result = point_of(TAC(body_get)(world_of(job), body).position);
    return true;
}

static bool place(Job *job, size_t index, Point where) {
    World *world = world_of(job);
    Body body = TAC(scene_body)(job->scene, index);
    return TAC(body_set_position)(world, body, vec_of(where)) == TAC_OK &&
           (TAC(body_get)(world, body).type != TAC_DYNAMIC ||
            (TAC(body_set_velocity)(world, body, (Vec){0}) == TAC_OK &&
             TAC(body_set_angular_velocity)(world, body, (Spin){0}) == TAC_OK));
}

static tac_explanation explain(const Job *job, size_t a, size_t b) {
    return TAC(world_explain)(world_of(job), TAC(scene_body)(job->scene, a),
                              TAC(scene_body)(job->scene, b));
}

const Subject TOOL(subject) = {draw,   visit_colliders, layer_name, touching_pairs,
                               settle, position,        place,      explain};
