// Comparing all that can be read from a world with its model.
#ifndef TACTUS_TESTS_WORLD_CHECKS_H
#define TACTUS_TESTS_WORLD_CHECKS_H

#include "support/world_model.h"

static inline void expect_party(Party got, Party want) {
    EXPECT(got.collider.id == want.collider.id);
    EXPECT(got.body.id == want.body.id);
    EXPECT(strcmp(got.tag, want.tag) == 0);
    EXPECT(got.body_data == want.body_data && got.collider_data == want.collider_data);
    EXPECT(got.layer == want.layer);
}

static inline void expect_event(const Event *got, Event want) {
    expect_party(got->self, want.self);
    expect_party(got->other, want.other);
    EXPECT(got->type == want.type);
    EXPECT(got->reason == want.reason);
    EXPECT_NEAR(got->depth, want.depth, 0);
    EXPECT(same_vec(got->normal, want.normal));
    EXPECT_NEAR(gap_between(got->point, want.point), 0, rounding_near(want.point));
}

static inline void check_events(const Model *model) {
    Events got = TAC(world_events)(model->world);
    EXPECT_NEAR((double)got.count, model->event_count, 0);
    for (int i = 0; i < model->event_count; i++)
        expect_event(&got.events[i], model->events[i]);
    tac_stats stats = TAC(world_stats)(model->world);
    EXPECT(stats.events == got.count && stats.contacts == (size_t)model->touch_count);
    EXPECT(stats.tests <= stats.candidates);
}

static inline Event touching_event(const Model *model, ModelTouch touch) {
    return model_event(model, touch, touch.fresh ? TAC_ENTER : TAC_STAY);
}

// Of just this size, so that the sanitizer sees a write past it.
static inline void *exact_buffer(size_t count, size_t size) {
    void *buffer = malloc(count > 0 ? count * size : 1);
    EXPECT(buffer);
    return buffer;
}

static inline void check_world_touching(const Model *model) {
    size_t count = (size_t)model->touch_count;
    Event *got = exact_buffer(count, sizeof *got);
    EXPECT(TAC(world_touching)(model->world, NULL, 0) == count);
    EXPECT(TAC(world_touching)(model->world, got, count) == count);
    for (size_t i = 0; i < count; i++)
        expect_event(&got[i], touching_event(model, model->touches[i]));
    free(got);
}

static inline int compare_events(const void *first, const void *second) {
    const Event *a = first, *b = second;
    int by_self = (int)rank_of(a->self.collider) - (int)rank_of(b->self.collider);
    return by_self ? by_self : (int)rank_of(a->other.collider) - (int)rank_of(b->other.collider);
}

static inline void check_body_touching(const Model *model, int body) {
    static Event want[MOST_THINGS];
    size_t count = 0;
    for (int i = 0; i < model->touch_count; i++) {
        ModelTouch touch = model->touches[i];
        if (model->colliders[touch.self].body == body)
            want[count++] = touching_event(model, touch);
        if (model->colliders[touch.other].body == body)
            want[count++] = seen_from_other(touching_event(model, touch));
    }
    qsort(want, count, sizeof *want, compare_events);
    Event *got = exact_buffer(count, sizeof *got);
    EXPECT(TAC(body_touching)(model->world, model->bodies[body].handle, got, count) == count);
    for (size_t i = 0; i < count; i++)
        expect_event(&got[i], want[i]);
    free(got);
}

static inline void check_collider(const Model *model, const ModelCollider *want) {
    ColliderDesc got = TAC(collider_get)(model->world, want->handle);
    EXPECT(TAC(collider_body)(model->world, want->handle).id ==
           model->bodies[want->body].handle.id);
    EXPECT(got.shape.kind == want->desc.shape.kind && got.shape.radius == want->desc.shape.radius);
    EXPECT(got.shape.geometry == want->desc.shape.geometry);
    EXPECT(same_vec(got.shape.to, want->desc.shape.to));
    EXPECT(same_vec(got.offset.position, want->desc.offset.position));
    EXPECT(same_vec(got.scale, want->desc.scale));
    EXPECT(got.layer == want->desc.layer && got.trigger == want->desc.trigger);
    EXPECT(got.disabled == want->desc.disabled && got.user_data == want->desc.user_data);
}

static inline void check_colliders_of(const Model *model, const ModelBody *body) {
    static ColliderHandle got[MOST_THINGS];
    size_t left = TAC(body_colliders)(model->world, body->handle, got, MOST_THINGS);
    for (int i = body->newest_collider; i >= 0; i = model->colliders[i].older) {
        const ModelCollider *collider = &model->colliders[i];
        EXPECT(TAC(collider_exists)(model->world, collider->handle) == collider->alive);
        if (!collider->alive)
            continue;
        EXPECT(left > 0 && got[--left].id == collider->handle.id);
        check_collider(model, collider);
    }
    EXPECT(left == 0);
}

static inline void check_body(const Model *model, int number) {
    const ModelBody *body = &model->bodies[number];
    EXPECT(TAC(body_exists)(model->world, body->handle) == body->alive);
    if (!body->alive)
        return;
    BodyDesc got = TAC(body_get)(model->world, body->handle), want = body->desc;
    EXPECT(got.type == want.type && got.disabled == want.disabled);
    EXPECT(same_vec(got.position, want.position) && same_vec(got.velocity, want.velocity));
    EXPECT_NEAR(angle_between(turn_of(got.rotation), turn_of(want.rotation)), 0, 1e-6);
    EXPECT(same_bits(&got.angular_velocity, &want.angular_velocity, sizeof(Spin)));
    EXPECT(strcmp(got.name, want.name) == 0 && strcmp(got.tag, want.tag) == 0);
    EXPECT(got.user_data == want.user_data);
    check_colliders_of(model, body);
}

static inline void check_layers(const Model *model) {
    EXPECT(TAC(layer_name)(model->world, model->layer_count) == NULL);
    for (int a = 0; a < model->layer_count; a++) {
        tac_layers got = TAC(layer_collides_with)(model->world, a);
        for (int b = 0; b < model->layer_count; b++)
            EXPECT(!(got & TAC_LAYER(b)) == model->apart[a][b]);
    }
}

static inline void check_contents(const Model *model) {
    size_t bodies = 0, colliders = 0;
    for (int i = 0; i < model->body_count; i++) {
        check_body(model, i);
        bodies += model->bodies[i].alive;
    }
    for (int i = 0; i < model->collider_count; i++)
        colliders += model->colliders[i].alive;
    tac_stats stats = TAC(world_stats)(model->world);
    EXPECT(stats.bodies == bodies && stats.colliders == colliders);
    check_layers(model);
}

// The reason must be that of one of their pairs of colliders, and a pair that touches comes first.
static inline void check_explanation(const Model *model, int a, int b) {
    unsigned reasons = 0;
    for (int i = model->bodies[a].newest_collider; i >= 0; i = model->colliders[i].older)
        for (int j = model->bodies[b].newest_collider; j >= 0; j = model->colliders[j].older)
            if (model->colliders[i].alive && model->colliders[j].alive)
                reasons |= 1u << model_verdict(model, i, j);
    if (a == b || reasons == 0)
        reasons = 1u << (a == b ? TAC_REASON_SAME_BODY : TAC_REASON_NO_COLLIDERS);
    tac_explanation got =
        TAC(world_explain)(model->world, model->bodies[a].handle, model->bodies[b].handle);
    EXPECT(got.status == TAC_OK && (reasons & 1u << got.reason));
    EXPECT(got.touching == ((reasons & 1u << TAC_REASON_TOUCHING) != 0));
    EXPECT(got.touching == (got.reason == TAC_REASON_TOUCHING));
}

#endif
