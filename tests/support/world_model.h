// A model of a world: plain lists, and the public pair tests run on every pair.
//
// It takes two things from inside the world, which the API leaves open: the order of colliders once
// slots are reused, and the last bits of each collider's pose, after checking the pose in doubles.
#ifndef TACTUS_TESTS_WORLD_MODEL_H
#define TACTUS_TESTS_WORLD_MODEL_H

#include "support/worlds.h"
#include "world/world.h"

enum { MOST_THINGS = 1 << 14, MOST_TOUCHES = 1 << 16, MOST_EXCLUSIONS = 1 << 12 };

// Bodies and colliders go by their places in the model's lists, and keep them when destroyed.
typedef struct {
    BodyHandle handle;
    BodyDesc desc;
    bool alive;
    int newest_collider; // -1 for none
    unsigned hears;      // the types that its listener asked for
    bool hears_all;      // every enter and exit, from its birth on
    int open_touches;    // enters that it heard, less exits
} ModelBody;

typedef struct {
    ColliderHandle handle;
    ColliderDesc desc;
    bool alive;
    int body, older; // the collider that was made before it on that body, or -1
    Shape scaled;
    Pose pose;
    Aabb bounds;
} ModelCollider;

typedef struct {
    int self, other;
    bool trigger, fresh; // `fresh` if it began in the last step
} ModelTouch;

typedef struct {
    World *world;
    ModelBody bodies[MOST_THINGS];
    ModelCollider colliders[MOST_THINGS];
    int body_count, collider_count, layer_count, exclusion_count, touch_count;
    int by_rank[MOST_THINGS]; // the latest collider to have each rank
    int rank_count;
    bool apart[TAC_MAX_LAYERS][TAC_MAX_LAYERS];
    int exclusions[MOST_EXCLUSIONS][2];
    ModelTouch touches[MOST_TOUCHES];
    Event events[MOST_TOUCHES];
    int event_count;
} Model;

static inline uint32_t rank_of(ColliderHandle collider) { return slot_of_handle(collider.id); }

static inline double rounding_near(Vec v) { return 1e-6 * (4 + gap_between(v, (Vec){0})); }

static inline void model_place(Model *model, int number) {
    ModelCollider *collider = &model->colliders[number];
    const BodyDesc *body = &model->bodies[collider->body].desc;
    Pose pose = model->world->solids.at[rank_of(collider->handle)].pose;
    Turn turn = turn_of(body->rotation), own = turn_of(collider->desc.offset.rotation);
    Vec position = vec_advanced(body->position, turned_by(turn, collider->desc.offset.position), 1);
    // The world need not keep the pose of a disabled collider.
    if (!collider->desc.disabled) {
        EXPECT_NEAR(gap_between(pose.position, position), 0, rounding_near(position));
        EXPECT_NEAR(angle_between(turn_of(pose.rotation), turn_product(turn, own)), 0, 2e-6);
    }
    collider->pose = pose;
    collider->scaled = TAC(shape_scaled)(collider->desc.shape, collider->desc.scale);
    collider->bounds = TAC(bounds)(&collider->scaled, pose, NULL);
}

static inline void model_place_body(Model *model, int body) {
    for (int i = model->bodies[body].newest_collider; i >= 0; i = model->colliders[i].older)
        if (model->colliders[i].alive)
            model_place(model, i);
}

// Checks how far a step has moved each body, and takes over its pose.
static inline void model_move(Model *model, float dt) {
    for (int i = 0; i < model->body_count; i++) {
        BodyDesc *want = &model->bodies[i].desc;
        if (!model->bodies[i].alive)
            continue;
        BodyDesc got = TAC(body_get)(model->world, model->bodies[i].handle);
        if (same_vec(want->velocity, (Vec){0}) && same_vec(got.position, want->position) &&
            same_bits(&want->angular_velocity, &(Spin){0}, sizeof(Spin)) &&
            same_bits(&got.rotation, &want->rotation, sizeof(Rotation)))
            continue;
        float seconds = want->disabled ? 0 : dt;
        Vec position = vec_advanced(want->position, want->velocity, seconds);
        Turn turn = turn_product(turn_by(want->angular_velocity, seconds), turn_of(want->rotation));
        EXPECT_NEAR(gap_between(got.position, position), 0, rounding_near(position));
        EXPECT_NEAR(angle_between(turn_of(got.rotation), turn), 0, 2e-6);
        want->position = got.position;
        want->rotation = got.rotation;
        model_place_body(model, i);
    }
}

static inline bool model_is_active(const Model *model, int number) {
    const ModelCollider *collider = &model->colliders[number];
    return collider->alive && !collider->desc.disabled &&
           !model->bodies[collider->body].desc.disabled;
}

// Lists the active colliders in order.
static inline int model_list_active(const Model *model, int *numbers) {
    int count = 0;
    for (int rank = 0; rank < model->rank_count; rank++)
        if (model_is_active(model, model->by_rank[rank]))
            numbers[count++] = model->by_rank[rank];
    return count;
}

static inline int model_find_exclusion(const Model *model, int a, int b) {
    for (int i = 0; i < model->exclusion_count; i++) {
        const int *pair = model->exclusions[i];
        if ((pair[0] == a && pair[1] == b) || (pair[0] == b && pair[1] == a))
            return i;
    }
    return -1;
}

static inline tac_reason model_verdict(const Model *model, int first, int second) {
    const ModelCollider *a = &model->colliders[first], *b = &model->colliders[second];
    if (rank_of(a->handle) > rank_of(b->handle))
        return model_verdict(model, second, first);
    if (!a->alive || !b->alive)
        return TAC_REASON_REMOVED;
    if (a->body == b->body)
        return TAC_REASON_SAME_BODY;
    if (!model_is_active(model, first) || !model_is_active(model, second))
        return TAC_REASON_DISABLED;
    if (model->bodies[a->body].desc.type == TAC_STATIC &&
        model->bodies[b->body].desc.type == TAC_STATIC)
        return TAC_REASON_BOTH_STATIC;
    if (model_find_exclusion(model, a->body, b->body) >= 0)
        return TAC_REASON_EXCLUDED;
    if (model->apart[a->desc.layer][b->desc.layer])
        return TAC_REASON_LAYERS;
    return TAC(overlap)(&a->scaled, a->pose, &b->scaled, b->pose, NULL) ? TAC_REASON_TOUCHING
                                                                        : TAC_REASON_APART;
}

static inline Party model_party(const Model *model, int number) {
    const ModelCollider *collider = &model->colliders[number];
    const ModelBody *body = &model->bodies[collider->body];
    return (Party){body->handle,         collider->handle,         body->desc.tag,
                   body->desc.user_data, collider->desc.user_data, collider->desc.layer};
}

static inline Vec middle_of(const Contact *contact) {
    float at[DIM];
    for (int k = 0; k < DIM; k++) {
        double sum = 0;
        for (int i = 0; i < contact->point_count; i++)
            sum += coordinate_of(contact->points[i].position, k);
        at[k] = contact->point_count > 0 ? (float)(sum / contact->point_count) : 0;
    }
    return vec_from(at);
}

// `phase` is TAC_ENTER, TAC_STAY or TAC_EXIT.
static inline Event model_event(const Model *model, ModelTouch touch, unsigned phase) {
    Event event = {(tac_event_type)(phase & (touch.trigger ? TAC_TRIGGER : TAC_COLLISION)),
                   .self = model_party(model, touch.self),
                   .other = model_party(model, touch.other)};
    if (phase == TAC_EXIT) {
        tac_reason now = model_verdict(model, touch.self, touch.other);
        event.reason = now == TAC_REASON_TOUCHING ? TAC_REASON_TRIGGER_CHANGED : now;
        return event;
    }
    const ModelCollider *a = &model->colliders[touch.self], *b = &model->colliders[touch.other];
    Contact contact = TAC(collide)(&a->scaled, a->pose, &b->scaled, b->pose, NULL);
    bool convex = a->scaled.kind != TAC_SHAPE_MASK && b->scaled.kind != TAC_SHAPE_MASK;
    event.point = convex ? middle_of(&contact) : contact.points[0].position;
    event.normal = contact.normal;
    event.depth = contact.depth;
    return event;
}

static inline Event seen_from_other(Event event) {
    return (Event){event.type, event.reason, event.other,
                   event.self, event.point,  vec_advanced((Vec){0}, event.normal, -1),
                   event.depth};
}

static inline int model_find_touches(const Model *model, ModelTouch *touches) {
    static int active[MOST_THINGS];
    static Aabb bounds[MOST_THINGS];
    int count = model_list_active(model, active), found = 0;
    for (int i = 0; i < count; i++)
        bounds[i] = model->colliders[active[i]].bounds;
    for (int i = 0; i < count; i++) {
        Aabb own = bounds[i];
        for (int j = i + 1; j < count; j++) {
            if (!TAC(aabbs_overlap)(own, bounds[j]) ||
                model_verdict(model, active[i], active[j]) != TAC_REASON_TOUCHING)
                continue;
            EXPECT(found < MOST_TOUCHES / 2);
            bool trigger = model->colliders[active[i]].desc.trigger ||
                           model->colliders[active[j]].desc.trigger;
            touches[found++] = (ModelTouch){active[i], active[j], trigger, true};
        }
    }
    return found;
}

static inline uint64_t order_of(const Model *model, ModelTouch touch) {
    return (uint64_t)rank_of(model->colliders[touch.self].handle) << 32 |
           rank_of(model->colliders[touch.other].handle);
}

// Works out the pairs that touch now, and the events that lead there from the last step's.
static inline void model_detect(Model *model) {
    static ModelTouch now[MOST_TOUCHES];
    int count = model_find_touches(model, now);
    model->event_count = 0;
    for (int i = 0, j = 0; i < model->touch_count; i++) {
        ModelTouch old = model->touches[i];
        while (j < count && order_of(model, now[j]) < order_of(model, old))
            j++;
        if (j < count && now[j].self == old.self && now[j].other == old.other &&
            now[j].trigger == old.trigger)
            now[j].fresh = false;
        else
            model->events[model->event_count++] = model_event(model, old, TAC_EXIT);
    }
    for (int i = 0; i < count; i++) {
        model->touches[i] = now[i];
        if (now[i].fresh)
            model->events[model->event_count++] = model_event(model, now[i], TAC_ENTER);
    }
    model->touch_count = count;
}

#endif
