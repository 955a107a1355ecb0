// Queries against a scene. None moves anything, so all see it as it was loaded.
#include "answer.h"

// A query that fails returns a miss, and tells only the world's callback.
static bool check_world(const Question *q) {
    const tac_error *error = &q->job->world_error;
    return error->status == TAC_OK || tac_field_pass_on(*q->query, error);
}

static bool print_hit(const Question *q, const TAC(hit) *hit, const char *measure, float amount) {
    if (!check_world(q))
        return false;
    TAC(cast) cast = {.hit = hit->hit,
                      .back_face = hit->back_face,
                      .point = hit->point,
                      .normal = hit->normal,
                      .part = hit->other.part};
    print_cast(&cast, measure, amount);
    if (hit->hit) {
        const Place *place = hit->other.collider_data;
        print_string_member("body", q->job->roster.names[place->body]);
        print_string_member("tag", hit->other.tag);
        print_count_member("collider", place->collider);
    }
    putchar('}');
    return true;
}

bool TOOL(scene_raycast)(const Question *q) {
    TAC(hit) hit = TAC(world_raycast)(q->world, q->ray, q->filter);
    return print_hit(q, &hit, "distance", hit.distance);
}

bool TOOL(scene_sweep)(const Question *q) {
    TAC(hit) hit = TAC(world_sweep)(q->world, &q->a, q->pose_a, q->motion, q->filter);
    return print_hit(q, &hit, "fraction", hit.fraction);
}

static size_t body_of(const Party *party) { return ((const Place *)party->collider_data)->body; }

// Colliders come in the order of the file, so those of one body are together.
bool TOOL(scene_overlap)(const Question *q) {
    size_t count = TAC(world_overlap)(q->world, &q->a, q->pose_a, q->filter, NULL, 0);
    if (!check_world(q))
        return false;
    Party *found = calloc(count + 1, sizeof *found);
    if (!found)
        return tac_field_out_of_memory(*q->query);
    TAC(world_overlap)(q->world, &q->a, q->pose_a, q->filter, found, count);
    printf("{\"overlap\": %s, \"bodies\": [", json_bool(count > 0));
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && body_of(&found[i]) == body_of(&found[i - 1]))
            continue;
        fputs(i > 0 ? ", " : "", stdout);
        print_string(q->job->roster.names[body_of(&found[i])]);
    }
    fputs("]}", stdout);
    free(found);
    return true;
}

static bool sees_party(const TAC(filter) *filter, const Party *party) {
    return (filter->layers == 0 || (filter->layers & TAC_LAYER(party->layer))) &&
           (!filter->predicate || filter->predicate(party, filter->context));
}

static bool sees_pair(const TAC(filter) *filter, const Event *pair) {
    return sees_party(filter, &pair->self) && sees_party(filter, &pair->other) &&
           (filter->triggers != TAC_TRIGGERS_SKIP || !(pair->type & TAC_TRIGGER));
}

static int compare_bodies(const void *first, const void *second) {
    const Event *p = first, *q = second;
    bool same_self = body_of(&p->self) == body_of(&q->self);
    size_t a = body_of(same_self ? &p->other : &p->self);
    size_t b = body_of(same_self ? &q->other : &q->self);
    return (a > b) - (a < b);
}

// A character or a dynamic body also reports what it touches without overlap.
static bool only_rests(const World *world, const Event *pair) {
    tac_body_type a = TAC(body_get)(world, pair->self.body).type,
                  b = TAC(body_get)(world, pair->other.body).type;
    return pair->depth == 0 && (pair->type & TAC_COLLISION) &&
           (a == TAC_CHARACTER || a == TAC_DYNAMIC || b == TAC_CHARACTER || b == TAC_DYNAMIC);
}

static void print_pairs(const Question *q, const Touching *touching) {
    const Event *last = NULL;
    fputs("{\"pairs\": [", stdout);
    for (size_t i = 0; i < touching->count; i++) {
        const Event *pair = &touching->events[i];
        if (!sees_pair(&q->filter, pair) || only_rests(q->world, pair) ||
            (last && compare_bodies(last, pair) == 0))
            continue;
        fputs(last ? ", [" : "[", stdout);
        print_string(q->job->roster.names[body_of(&pair->self)]);
        fputs(", ", stdout);
        print_string(q->job->roster.names[body_of(&pair->other)]);
        putchar(']');
        last = pair;
    }
    fputs("]}", stdout);
}

bool TOOL(scene_pairs)(const Question *q) {
    Touching touching = {0};
    TAC(world_step)(q->world, 0);
    if (!check_world(q))
        return false;
    if (!list_touching(q->world, &touching))
        return tac_field_out_of_memory(*q->query);
    if (touching.count > 0)
        qsort(touching.events, touching.count, sizeof *touching.events, compare_bodies);
    print_pairs(q, &touching);
    free(touching.events);
    return true;
}

// The reasons are in order from the nearest to a touch.
static tac_explanation nearer_to_touch(tac_explanation one, tac_explanation other) {
    return other.reason < one.reason ? other : one;
}

// Layers of maps may share a name, and an event would show any of them by it. Being static, they
// never touch each other, so the namesakes of one side are enough.
static tac_explanation explain_namesakes(const Question *q, Body a, Body b) {
    const tac_scene *scene = q->job->scene;
    tac_explanation best = TAC(world_explain)(q->world, a, b);
    size_t next_a = next_namesake(scene, first_namesake(scene, a));
    size_t next_b = next_namesake(scene, first_namesake(scene, b));
    for (; next_a != NO_BODY && !best.touching; next_a = next_namesake(scene, next_a))
        best =
            nearer_to_touch(best, TAC(world_explain)(q->world, TAC(scene_body)(scene, next_a), b));
    for (; next_b != NO_BODY && !best.touching; next_b = next_namesake(scene, next_b))
        best =
            nearer_to_touch(best, TAC(world_explain)(q->world, a, TAC(scene_body)(scene, next_b)));
    return best;
}

bool TOOL(scene_explain)(const Question *q) {
    Body a = {0}, b = {0};
    if (!read_body_name(member(q->query, "a"), q->job->scene, &a) ||
        !read_body_name(member(q->query, "b"), q->job->scene, &b))
        return false;
    tac_explanation explanation = explain_namesakes(q, a, b);
    if (!check_world(q))
        return false;
    printf("{\"touching\": %s", json_bool(explanation.touching));
    print_string_member("reason", tac_reason_name(explanation.reason));
    print_string_member("message", explanation.message);
    putchar('}');
    return true;
}
