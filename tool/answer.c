// Reads a query, and chooses who answers it.
#include "answer.h"

#include <float.h>

typedef struct {
    Form form;
    Answer *of_pair, *of_scene; // null if it cannot be asked that way
} Operation;

static const Operation operations[] = {
    {{"overlap", WORDS("a"), WORDS("b", "layers", "triggers")},
     TOOL(pair_overlap),
     TOOL(scene_overlap)},
    {{"contact", WORDS("a", "b"), NULL}, TOOL(pair_contact), NULL},
    {{"distance", WORDS("a", "b"), NULL}, TOOL(pair_distance), NULL},
    {{"area", WORDS("a", "b"), NULL}, TOOL(pair_area), NULL},
    {{"raycast", WORDS("origin", "direction"),
      WORDS("max_distance", "b", "layers", "triggers", "back_faces")},
     TOOL(pair_raycast),
     TOOL(scene_raycast)},
    {{"sweep", WORDS("a", "motion"), WORDS("b", "layers", "triggers", "back_faces")},
     TOOL(pair_sweep),
     TOOL(scene_sweep)},
    {{"pairs", NULL, WORDS("layers", "triggers")}, NULL, TOOL(scene_pairs)},
    {{"explain", WORDS("a", "b"), NULL}, NULL, TOOL(scene_explain)},
};

enum { OPERATION_COUNT = sizeof operations / sizeof *operations };

static const Operation *read_operation(const Field *query) {
    const Form *forms[OPERATION_COUNT];
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        forms[i] = &operations[i].form;
    const Words shared[] = {WORDS("op", "dimensions"), NULL};
    size_t choice = 0;
    return tac_read_form(query, "op", forms, OPERATION_COUNT, shared, &choice) ? &operations[choice]
                                                                               : NULL;
}

static bool read_scaled_shape(Field field, Assets *assets, Shape *shape, Pose *pose) {
    PlacedShape placed;
    if (!field.json)
        return true;
    if (!read_shape(&field, NULL, assets, &placed))
        return false;
    *shape = TAC(shape_scaled)(placed.shape, placed.scale);
    *pose = placed.pose;
    return true;
}

// To the C API a limit of zero is no limit. The least normal float finds just the hits at 0.
static bool read_max_distance(Field field, float *max_distance) {
    if (!field.json || json_is_null(field.json))
        return true;
    if (!tac_read_any_float(field, max_distance))
        return false;
    if (*max_distance < 0)
        return tac_field_expected(field, "zero or more");
    *max_distance = *max_distance > 0 ? *max_distance : FLT_MIN;
    return true;
}

static bool read_geometry(const Field *query, Assets *assets, Question *question) {
    return read_scaled_shape(member(query, "a"), assets, &question->a, &question->pose_a) &&
           read_scaled_shape(member(query, "b"), assets, &question->b, &question->pose_b) &&
           read_vec(member(query, "motion"), &question->motion) &&
           read_vec(member(query, "origin"), &question->ray.origin) &&
           tac_read_direction(member(query, "direction"), DIM, &question->ray.direction) &&
           read_max_distance(member(query, "max_distance"), &question->ray.max_distance);
}

static bool see_nothing(const Party *party, void *context) {
    (void)party;
    (void)context;
    return false;
}

static bool read_filter(const Field *query, const World *world, TAC(filter) *filter) {
    Field layers = member(query, "layers"), triggers = member(query, "triggers");
    bool included = false, back_faces = true;
    if (!tac_read_array(layers) || !tac_read_bool(triggers, &included) ||
        !tac_read_bool(member(query, "back_faces"), &back_faces))
        return false;
    filter->skip_back_faces = !back_faces;
    if (triggers.json)
        filter->triggers = included ? TAC_TRIGGERS_INCLUDE : TAC_TRIGGERS_SKIP;
    for (size_t i = 0; i < item_count(&layers); i++) {
        int layer = 0;
        if (!read_layer(item(&layers, i), world, &layer))
            return false;
        filter->layers |= TAC_LAYER(layer);
    }
    // To the C API an empty set is all layers.
    if (layers.json && filter->layers == 0)
        filter->predicate = see_nothing;
    return true;
}

static bool ask_pair(const Operation *operation, Job *job, Question *question) {
    const Field *query = question->query;
    for (Words key = WORDS("layers", "triggers", "back_faces"); *key; key++)
        if (member(query, *key).json)
            return tac_field_fail(member(query, *key),
                                  "is only for a query against a scene, which has no \"b\"");
    return (job->scene || tac_require_keys(query, WORDS("dimensions"))) &&
           read_geometry(query, &job->assets, question) && operation->of_pair(question);
}

static bool ask_scene(const Operation *operation, Job *job, Question *question) {
    const Field *query = question->query;
    if (!job->scene)
        return tac_field_fail(*query, "needs %sa scene: tactus query SCENE",
                              operation->of_pair ? "\"b\", or " : "");
    question->world = TAC(scene_world)(job->scene);
    if (!question->world)
        return tac_field_fail(member(query, "dimensions"), "is %d, and the scene's is %d", DIM,
                              tac_scene_get(job->scene).dimensions);
    // Where a query can only be of a scene, "a" and "b" are names and not shapes.
    return (!operation->of_pair || read_geometry(query, &job->assets, question)) &&
           read_filter(query, question->world, &question->filter) && operation->of_scene(question);
}

bool TOOL(answer)(const Field *query, Job *job) {
    const Operation *operation = read_operation(query);
    if (!operation)
        return false;
    Question question = {.query = query, .job = job};
    bool of_pair = operation->of_pair && member(query, "b").json;
    bool good = (of_pair ? ask_pair : ask_scene)(operation, job, &question);
    TAC(shape_release)(&question.a);
    TAC(shape_release)(&question.b);
    return good;
}
