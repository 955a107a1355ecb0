// Every call that changes a world, with random arguments, made on the world and on its model.
#ifndef TACTUS_TESTS_WORLD_CHANGES_H
#define TACTUS_TESTS_WORLD_CHANGES_H

#include "support/world_game.h"

static inline void make_collider(Game *game, int body) {
    Model *model = &game->model;
    ModelCollider made = {
        .alive = true, .body = body, .older = model->bodies[body].newest_collider};
    made.desc.shape = game_shape(game);
    made.desc.offset = one_in(2) ? game_offset(game) : (Pose){0};
    made.desc.scale = one_in(3) ? game_scale(game) : vec_xyz(1, 1, 1);
    made.desc.layer = random_below(model->layer_count);
    made.desc.trigger = one_in(5);
    made.desc.disabled = one_in(20);
    made.desc.user_data = cookie(game->cookies++);
    BodyHandle owner = model->bodies[body].handle;
    PERSIST(game, (made.handle = TAC(collider_create)(model->world, owner, &made.desc)).id);
    EXPECT(model->collider_count < MOST_THINGS);
    int number = model->bodies[body].newest_collider = model->collider_count++;
    int rank = (int)rank_of(made.handle);
    model->colliders[number] = made;
    model->by_rank[rank] = number;
    model->rank_count = rank < model->rank_count ? model->rank_count : rank + 1;
    model_place(model, number);
}

// Within a step, a listener that starts to want stays may or may not get that step's.
static inline unsigned random_types(const Game *game, unsigned before) {
    unsigned types = one_in(3) ? 0 : (unsigned)random_below(64);
    return game->stepping ? types & (TAC_ENTER | TAC_EXIT | before) : types;
}

static inline void set_hearing(Game *game, ModelBody *body, unsigned types) {
    World *world = game->model.world;
    PERSIST(game, TAC(body_listen)(world, body->handle, types, game->listener, body) == TAC_OK);
    body->hears = types;
}

static inline Vec game_velocity(Game *game) { return game_vec(game, one_in(10) ? 12 : 2); }

static inline Spin game_spin(Game *game) {
    return game->scenario.on_grid ? (Spin){0} : random_spin(one_in(5) ? 12 : 1);
}

static inline void make_body(Game *game) {
    Model *model = &game->model;
    ModelBody made = {.alive = true, .newest_collider = -1};
    made.desc.type = one_in(4) ? TAC_STATIC : TAC_KINEMATIC;
    made.desc.position = game_place(game);
    made.desc.rotation = game_rotation(game);
    if (made.desc.type == TAC_KINEMATIC && !one_in(4)) {
        made.desc.velocity = game_velocity(game);
        made.desc.angular_velocity = one_in(2) ? game_spin(game) : (Spin){0};
    }
    made.desc.disabled = one_in(20);
    made.desc.name = one_in(8) ? game_tag() : "";
    made.desc.tag = game_tag();
    made.desc.user_data = cookie(game->cookies++);
    PERSIST(game, (made.handle = TAC(body_create)(model->world, &made.desc)).id);
    EXPECT(model->body_count < MOST_THINGS);
    int number = model->body_count++;
    made.hears_all = game->scenario.listens && one_in(2);
    model->bodies[number] = made;
    if (made.hears_all)
        set_hearing(game, &model->bodies[number], TAC_ENTER | TAC_EXIT);
    for (int count = one_in(4) ? random_below(4) : 1; count > 0; count--)
        make_collider(game, number);
}

static inline void destroy_body(Game *game, int number) {
    Model *model = &game->model;
    EXPECT_OK(TAC(body_destroy)(model->world, model->bodies[number].handle));
    model->bodies[number].alive = false;
    for (int i = model->bodies[number].newest_collider; i >= 0; i = model->colliders[i].older)
        model->colliders[i].alive = false;
}

static inline void set_motion(Game *game, ModelBody *body, Vec velocity, Spin spin) {
    body->desc.velocity = velocity;
    body->desc.angular_velocity = spin;
    EXPECT_OK(TAC(body_set_velocity)(game->model.world, body->handle, velocity));
    EXPECT_OK(TAC(body_set_angular_velocity)(game->model.world, body->handle, spin));
}

static inline void set_random_motion(Game *game, ModelBody *body) {
    bool moves = body->desc.type == TAC_KINEMATIC;
    Vec velocity = moves && !one_in(3) ? game_velocity(game) : (Vec){0};
    set_motion(game, body, velocity, moves && one_in(2) ? game_spin(game) : (Spin){0});
}

static inline void change_body(Game *game, int number) {
    World *world = game->model.world;
    ModelBody *body = &game->model.bodies[number];
    BodyDesc *desc = &body->desc;
    switch (random_below(11)) {
    case 0:
        destroy_body(game, number);
        return;
    case 1:
        make_collider(game, number);
        break;
    case 2:
    case 3:
        desc->position =
            one_in(2) ? game_place(game) : vec_advanced(desc->position, game_vec(game, 0.4f), 1);
        EXPECT_OK(TAC(body_set_position)(world, body->handle, desc->position));
        break;
    case 4:
        desc->rotation = game_rotation(game);
        EXPECT_OK(TAC(body_set_rotation)(world, body->handle, desc->rotation));
        break;
    case 5:
    case 6:
        set_random_motion(game, body);
        break;
    case 7:
        desc->disabled = one_in(3);
        EXPECT_OK(TAC(body_set_enabled)(world, body->handle, !desc->disabled));
        break;
    case 8: {
        const char *tag = game_tag();
        PERSIST(game, TAC(body_set_tag)(world, body->handle, tag) == TAC_OK);
        desc->tag = tag;
        break;
    }
    case 9:
        desc->user_data = cookie(game->cookies++);
        EXPECT_OK(TAC(body_set_user_data)(world, body->handle, desc->user_data));
        break;
    default:
        if (game->scenario.listens)
            set_hearing(game, body,
                        random_types(game, body->hears) |
                            (body->hears_all ? TAC_ENTER | TAC_EXIT : 0));
    }
    model_place_body(&game->model, number);
}

static inline void change_collider(Game *game, int number) {
    World *world = game->model.world;
    ModelCollider *collider = &game->model.colliders[number];
    ColliderDesc *desc = &collider->desc;
    ColliderDesc wanted; // the model takes it only once a call that may be refused has succeeded
    switch (random_below(8)) {
    case 0:
        collider->alive = false;
        EXPECT_OK(TAC(collider_destroy)(world, collider->handle));
        return;
    case 1:
        desc->shape = game_shape(game);
        EXPECT_OK(TAC(collider_set_shape)(world, collider->handle, desc->shape));
        break;
    case 2:
        wanted.offset = game_offset(game);
        PERSIST(game, TAC(collider_set_offset)(world, collider->handle, wanted.offset) == TAC_OK);
        desc->offset = wanted.offset;
        break;
    case 3:
        wanted.scale = game_scale(game);
        PERSIST(game, TAC(collider_set_scale)(world, collider->handle, wanted.scale) == TAC_OK);
        desc->scale = wanted.scale;
        break;
    case 4:
        desc->layer = random_below(game->model.layer_count);
        EXPECT_OK(TAC(collider_set_layer)(world, collider->handle, desc->layer));
        break;
    case 5:
        desc->disabled = one_in(3);
        EXPECT_OK(TAC(collider_set_enabled)(world, collider->handle, !desc->disabled));
        break;
    case 6:
        desc->trigger = !desc->trigger;
        EXPECT_OK(TAC(collider_set_trigger)(world, collider->handle, desc->trigger));
        break;
    default:
        wanted.user_data = cookie(game->cookies++);
        PERSIST(game,
                TAC(collider_set_user_data)(world, collider->handle, wanted.user_data) == TAC_OK);
        desc->user_data = wanted.user_data;
    }
    model_place(&game->model, number);
}

static inline void set_exclusion(Game *game, int a, int b, bool excluded) {
    Model *model = &game->model;
    if (a == b || !model->bodies[a].alive || !model->bodies[b].alive)
        return;
    BodyHandle first = model->bodies[a].handle, second = model->bodies[b].handle;
    PERSIST(game, TAC(body_set_excluded)(model->world, first, second, excluded) == TAC_OK);
    int known = model_find_exclusion(model, a, b);
    if (known >= 0)
        memmove(model->exclusions[known], model->exclusions[--model->exclusion_count],
                sizeof(int[2]));
    EXPECT(model->exclusion_count < MOST_EXCLUSIONS);
    if (excluded)
        memcpy(model->exclusions[model->exclusion_count++], (int[]){a, b}, sizeof(int[2]));
}

static inline void add_layer(Game *game) {
    Model *model = &game->model;
    char name[32];
    snprintf(name, sizeof name, "layer %d", model->layer_count);
    PERSIST(game, TAC(layer_add)(model->world, name) == model->layer_count);
    model->layer_count++;
}

static inline void set_layers_apart(Game *game, int a, int b, bool apart) {
    EXPECT_OK(TAC(layer_set_collides)(game->model.world, a, b, !apart));
    game->model.apart[a][b] = game->model.apart[b][a] = apart;
}

static inline void change_rules(Game *game, const ModelCollider *a, const ModelCollider *b) {
    Model *model = &game->model;
    // A change to the matrix wakes whole layers, so a large scene gets few.
    bool layers = one_in(2 + game->scenario.bodies / 50);
    if (layers && one_in(8) && model->layer_count < TAC_MAX_LAYERS) {
        add_layer(game);
    } else if (layers) {
        set_layers_apart(game, a->desc.layer, b->desc.layer, one_in(3));
    } else if (model->exclusion_count > 0 && one_in(3)) {
        const int *pair = model->exclusions[random_below(model->exclusion_count)];
        set_exclusion(game, pair[1], pair[0], false);
    } else {
        set_exclusion(game, a->body, b->body, !one_in(5));
    }
}

// Makes one change, to the first of these colliders or its body, or to how the two stand.
static inline void change_around(Game *game, int first, int second) {
    Model *model = &game->model;
    const ModelCollider *a = &model->colliders[first];
    int choice = random_below(16);
    if (choice < 2)
        change_rules(game, a, &model->colliders[second]);
    else if (choice < 8 && a->alive)
        change_collider(game, first);
    else if (choice < 15 && model->bodies[a->body].alive)
        change_body(game, a->body);
    else if (choice == 15)
        make_body(game);
}

static inline int random_collider(const Model *model) {
    return model->by_rank[random_below(model->rank_count)];
}

// Half of the changes go to pairs that began to touch lately, where they matter most.
static inline void change_something(Game *game) {
    int first = random_collider(&game->model), second = random_collider(&game->model);
    if (game->recent_count > 0 && one_in(2)) {
        int known = game->recent_count < RECENT_PAIRS ? game->recent_count : RECENT_PAIRS;
        const int *pair = game->recent[random_below(known)];
        int side = random_below(2);
        first = pair[side];
        second = pair[1 - side];
    }
    change_around(game, first, second);
}

#endif
