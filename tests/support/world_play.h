// Playing a random game from start to end. One seed is one game, whatever the world's settings.
#ifndef TACTUS_TESTS_WORLD_PLAY_H
#define TACTUS_TESTS_WORLD_PLAY_H

#include "support/world_changes.h"
#include "support/world_queries.h"

// The game being played. A listener's context is its body, or null for the world's.
static Game current_game;

// Brings the model through the step, before any listener has changed the world.
static inline void detect_once(Game *game) {
    Model *model = &game->model;
    if (game->detected)
        return;
    game->detected = true;
    model_move(model, game->dt);
    if (!game->checks)
        return;
    model_detect(model);
    check_events(model);
    game->next_call = 0;
}

// Each event, and then each touching pair, has three turns: the world's listener, that of `self`,
// and that of `other`. Finds the next turn that someone wants, and what they should hear.
static inline bool next_listener_call(Game *game, ModelBody **hearer, Event *event) {
    Model *model = &game->model;
    while (game->next_call < 3 * (model->event_count + model->touch_count)) {
        int number = game->next_call / 3, turn = game->next_call++ % 3;
        int stay = number - model->event_count;
        if (stay >= 0 && model->touches[stay].fresh)
            continue;
        if (turn == 0)
            game->telling = stay < 0 ? model->events[number]
                                     : model_event(model, model->touches[stay], TAC_STAY);
        *event = turn == 2 ? seen_from_other(game->telling) : game->telling;
        int body = model->colliders[number_of(model, event->self.collider)].body;
        *hearer = turn == 0 ? NULL : &model->bodies[body];
        if ((*hearer ? (*hearer)->hears : game->world_hears) & event->type)
            return true;
    }
    return false;
}

static inline void hear(World *world, const Event *event, void *context) {
    Game *game = &current_game;
    ModelBody *body = context, *hearer = NULL;
    EXPECT(world == game->model.world && game->stepping);
    detect_once(game);
    Event want = {0};
    if (game->checks) {
        EXPECT(next_listener_call(game, &hearer, &want));
        EXPECT(hearer == body);
        expect_event(event, want);
    }
    digest_event(&game->digest, event);
    game->tally.stays += (event->type & TAC_STAY) != 0;
    if (body && body->hears_all) {
        body->open_touches += ((event->type & TAC_ENTER) != 0) - ((event->type & TAC_EXIT) != 0);
        EXPECT(body->open_touches >= 0);
    }
    if (game->scenario.changes > 0 && one_in(event->type & TAC_STAY ? 200 : 12)) {
        game->tally.listener_changes++;
        change_around(game, number_of(&game->model, event->self.collider),
                      number_of(&game->model, event->other.collider));
        if (one_in(1 + game->scenario.bodies / 10))
            ask_something(game);
    }
}

static inline void note_events(Game *game) {
    Events events = TAC(world_events)(game->model.world);
    digest_events(&game->digest, events);
    for (const Event *event = events.events; events.count-- > 0; event++) {
        if (event->type & TAC_EXIT) {
            game->tally.exits[event->reason]++;
            continue;
        }
        game->tally.enters++;
        int *pair = game->recent[game->recent_count++ % RECENT_PAIRS];
        pair[0] = number_of(&game->model, event->self.collider);
        pair[1] = number_of(&game->model, event->other.collider);
    }
}

static inline void play_step(Game *game, float dt) {
    World *world = game->model.world;
    tac_stats before = TAC(world_stats)(world);
    game->dt = dt;
    game->detected = false;
    game->stepping = true;
    PERSIST(game, TAC(world_step)(world, dt) == TAC_OK);
    game->stepping = false;
    detect_once(game);
    if (game->checks && game->scenario.listens)
        EXPECT(!next_listener_call(game, &(ModelBody *){0}, &(Event){0}));
    if (game->checks)
        check_events(&game->model);
    note_events(game);
    tac_stats after = TAC(world_stats)(world);
    game->tally.resting_steps += after.moved < after.colliders / 2;
    game->tally.waking_steps += before.moved < before.colliders / 2 && after.moved > before.moved;
}

// Reads the world in every way, which must change nothing.
static inline void inspect(Game *game) {
    Model *model = &game->model;
    for (int i = random_below(game->scenario.queries + 1); i > 0; i--)
        ask_something(game);
    for (int i = 0; i < 4; i++) {
        const int *pair = game->recent[random_below(RECENT_PAIRS)];
        int a = model->colliders[pair[0]].body;
        int b = one_in(4) ? random_below(model->body_count) : model->colliders[pair[1]].body;
        if (game->checks && model->bodies[a].alive)
            check_body_touching(model, a);
        if (game->checks && model->bodies[a].alive && model->bodies[b].alive)
            check_explanation(model, a, b);
    }
    bool thorough = one_in(1 + game->scenario.bodies / 200);
    if (game->checks && thorough) {
        check_world_touching(model);
        check_contents(model);
    }
}

static inline void set_crowd_going(Game *game, bool going) {
    for (int i = 0; i < game->model.body_count; i++) {
        ModelBody *body = &game->model.bodies[i];
        if (!body->alive || one_in(10))
            continue;
        if (going)
            set_random_motion(game, body);
        else
            set_motion(game, body, (Vec){0}, (Spin){0});
    }
}

// A round has busy steps, then quiet ones in which most colliders come to rest, and then busy ones
// that wake some of them.
enum { QUIET_FROM = 6, WAKING_FROM = 26, STEPS_IN_ROUND = 32 };

static inline void play_frame(Game *game, int frame) {
    int moment = frame % STEPS_IN_ROUND, changes = game->scenario.changes;
    if (moment == QUIET_FROM || (moment == 0 && frame > 0))
        set_crowd_going(game, moment == 0);
    if (moment >= QUIET_FROM && moment < WAKING_FROM)
        changes = random_below(2 + changes / 50);
    for (int i = 0; i < changes; i++)
        change_something(game);
    while (TAC(world_stats)(game->model.world).bodies < (size_t)game->scenario.bodies * 3 / 4)
        make_body(game);
    if (game->scenario.listens && one_in(6)) {
        unsigned types = random_types(game, 0);
        PERSIST(game, TAC(world_listen)(game->model.world, types, hear, NULL) == TAC_OK);
        game->world_hears = types;
    }
    if (one_in(2))
        inspect(game);
    play_step(game, one_in(10) ? 0 : game->scenario.on_grid ? 0.5f : random_float(0.02f, 0.2f));
    if (one_in(2))
        inspect(game);
}

// Clears only what a game reads before it writes; the whole is megabytes.
static inline Game *new_game(Scenario scenario, bool checks) {
    Game *game = &current_game;
    Model *model = &game->model;
    model->body_count = model->collider_count = model->rank_count = 0;
    model->exclusion_count = model->touch_count = model->event_count = 0;
    model->layer_count = 1;
    memset(model->apart, 0, sizeof model->apart);
    memset(&game->scenario, 0, sizeof *game - offsetof(Game, scenario));
    game->scenario = scenario;
    game->checks = checks;
    game->listener = hear;
    game->range = scenario.spacing * (float)pow(scenario.bodies, 1.0 / DIM) / 2;
    for (int i = 0; i < PALETTE_SIZE; i++)
        game->palette[i] = palette_shape(scenario, i);
    return game;
}

// `world` is empty.
static inline void start_game(Game *game, World *world) {
    EXPECT(world);
    game->model.world = world;
    for (int layers = one_in(8) ? TAC_MAX_LAYERS - 1 : random_below(5); layers > 0; layers--)
        add_layer(game);
    while (game->model.body_count < game->scenario.bodies || game->model.collider_count == 0)
        make_body(game);
}

// Destroys every body, after which each enter must have had its exit, and then the world.
static inline void finish(Game *game) {
    game->scenario.changes = 0;
    for (int i = 0; i < game->model.body_count; i++)
        if (game->model.bodies[i].alive)
            destroy_body(game, i);
    play_step(game, 0);
    long exits = 0;
    for (int reason = 0; reason < LENGTH(game->tally.exits); reason++)
        exits += game->tally.exits[reason];
    EXPECT(exits == game->tally.enters);
    for (int i = 0; i < game->model.body_count; i++)
        EXPECT(game->model.bodies[i].open_touches == 0);
    TAC(world_destroy)(game->model.world);
    for (int i = 0; i < PALETTE_SIZE; i++)
        TAC(shape_release)(&game->palette[i]);
}

// Plays in `world`, which is empty, and destroys it. Returns the digest of every event and answer.
static inline uint64_t play(Game *game, World *world) {
    start_game(game, world);
    for (int frame = 0; frame < game->scenario.steps; frame++)
        play_frame(game, frame);
    finish(game);
    return game->digest;
}

#endif
