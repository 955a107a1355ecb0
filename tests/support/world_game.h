// A random game: a world, its model, and where the shapes and places for both come from.
#ifndef TACTUS_TESTS_WORLD_GAME_H
#define TACTUS_TESTS_WORLD_GAME_H

#include "support/world_checks.h"
#if DIM == 2
#include "support/masks.h"
#endif

typedef struct {
    int bodies, steps;
    int changes, queries; // in each busy step
    float spacing;        // between bodies, which are about 1 across
    float centre;         // of the scene, on each axis
    bool on_grid;         // shapes and places are multiples of a half, so there are exact ties
    bool plain;           // mostly balls, capsules and boxes, which are quick
    bool listens;         // listeners check what they hear, and change the world
} Scenario;

// What a game came across, so that a test can tell that it was not idle.
typedef struct {
    long exits[TAC_REASON_TRIGGER_CHANGED + 1];
    long enters, stays, hits, listener_changes, resting_steps, waking_steps, refusals;
} Tally;

enum { PALETTE_SIZE = 40, RECENT_PAIRS = 32 };

typedef struct {
    Model model;
    Scenario scenario;
    bool checks; // if not, the model is only a record, and the digest is the result
    uint64_t digest;
    Tally tally;
    Shape palette[PALETTE_SIZE];
    float range;
    int cookies;
    int recent[RECENT_PAIRS][2], recent_count; // colliders that entered lately

    // If not null, the world's allocator, which may fail.
    Heap *heap;
    bool keeps_failing;
    int refusals_in_a_row;

    TAC(listener) *listener;
    unsigned world_hears;
    bool stepping, detected;
    float dt;
    int next_call; // see next_listener_call()
    Event telling;
} Game;

#if DIM == 2
static inline Shape mask_or_cylinder(bool on_grid) {
    Sprite sprite = random_sprite_up_to(on_grid ? 4 : 12);
    free(sprite.alpha);
    float cell = on_grid ? 0.5f : 0.125f;
    return tac2_shape_scaled(sprite.shape, (Vec){cell, cell});
}
#else
static inline Shape mask_or_cylinder(bool on_grid) {
    return on_grid ? cylinder_of(0.5f, 1) : random_shape_of(FORM_CYLINDER, 1.5f);
}
#endif

static inline Vec snapped(Vec v) {
    float at[DIM];
    for (int k = 0; k < DIM; k++)
        at[k] = floorf(2 * coordinate_of(v, k) + 0.5f) / 2;
    return vec_from(at);
}

static inline Shape palette_shape(Scenario scenario, int number) {
    if (number % (scenario.plain ? 20 : 5) == 1)
        return mask_or_cylinder(scenario.on_grid);
    if (scenario.on_grid)
        return one_in(3) ? ball_of(0.5f) : TAC(box)(snapped(random_vec_between(0.5f, 2)));
    Form form = (Form)random_below(scenario.plain && number % 10 ? FORM_CYLINDER : FORM_LARGE_HULL);
    return random_shape_of(form, random_float(0.7f, 2));
}

static inline Shape game_shape(Game *game) { return game->palette[random_below(PALETTE_SIZE)]; }

static inline Vec game_vec(Game *game, float range) {
    return game->scenario.on_grid ? snapped(random_vec(range)) : random_vec(range);
}

static inline Vec game_place(Game *game) {
    return vec_advanced(game_vec(game, game->range), vec_xyz(1, 1, 1), game->scenario.centre);
}

static inline Rotation game_rotation(Game *game) {
    return game->scenario.on_grid || one_in(4) ? (Rotation){0} : random_rotation();
}

static inline Pose game_offset(Game *game) {
    Vec position = game_vec(game, 0.8f);
    return (Pose){position, game_rotation(game)};
}

// Often mirrored, and now and then far larger than the rest.
static inline Vec game_scale(Game *game) {
    float at[DIM], size = one_in(60) ? 8 : 1;
    for (int k = 0; k < DIM; k++) {
        at[k] = size * (game->scenario.on_grid ? 1 : random_float(0.5f, 1.5f));
        at[k] *= one_in(3) ? -1 : 1;
    }
    return vec_from(at);
}

static inline const char *game_tag(void) {
    static const char *const tags[] = {"", "Player", "Enemy", "Coin", "Wall", "Épée"};
    return tags[random_below(LENGTH(tags))];
}

static inline int number_of(const Model *model, ColliderHandle collider) {
    return model->by_rank[rank_of(collider)];
}

// Notes a call that failed. It must have been for lack of memory, and have changed nothing.
static inline void recover(Game *game) {
    EXPECT(game->heap && game->heap->fail_from > 0 && game->heap->fail_count > 0);
    EXPECT_ERROR(TAC(world_last_error)(game->model.world), TAC_ERROR_MEMORY, "out of memory");
    if (game->checks) {
        check_contents(&game->model);
        check_events(&game->model);
        check_world_touching(&game->model);
    }
    game->tally.refusals++;
    // Granting one more each time brings each allocation of a call to fail. A call that frees what
    // it got needs several at once.
    long granted = 1 + game->refusals_in_a_row++ / 16;
    game->heap->fail_from = game->keeps_failing ? game->heap->calls + granted + 1 : 0;
}

// Makes a call again until it succeeds.
#define PERSIST(game, succeeded)                                                                   \
    for ((game)->refusals_in_a_row = 0; !(succeeded);)                                             \
    recover(game)

#endif
