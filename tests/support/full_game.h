// A random game with all that a world has: every shape and type of body, edits, listeners and
// snapshots. No model could predict it, so it is held to what is true of every game: a call that
// fails changes nothing, each enter has one exit, and no number ceases to be one.
#ifndef TACTUS_TESTS_FULL_GAME_H
#define TACTUS_TESTS_FULL_GAME_H

#include "support/level_shapes.h"
#include "support/worlds.h"

enum { MOST_PLAYERS = 40, MOST_OPEN = 2048, SHAPES = FORM_LARGE_HULL + LEVEL_KINDS };

// What the game knows of its world, and so has to roll back with it.
typedef struct {
    Thing things[MOST_PLAYERS];
    int count, open_count;
    uint64_t open[MOST_OPEN][2]; // colliders that have entered, and not yet left
} Roster;

typedef struct {
    World *world;
    Heap *heap;
    bool wild; // some numbers are huge or tiny, and calls may be refused for them
    Shape shapes[SHAPES];
    Roster roster, saved_roster;
    TAC(snapshot) *snapshot;
    uint64_t digest;   // of every event and answer
    uint64_t checksum; // before the last call
    tac_error error;
    long enters, sleeps, edits, rollbacks, failed_calls, failed_steps;
} FullGame;

static inline void keep_game_error(const tac_error *error, void *game) {
    ((FullGame *)game)->error = *error;
}

static inline bool may_fail(const FullGame *game) {
    return game->world && (game->wild || game->heap->fail_from > 0);
}

static inline void before_call(FullGame *game) {
    game->error.status = TAC_OK;
    game->checksum = may_fail(game) ? TAC(world_checksum)(game->world) : 0;
}

// Whether the last call ran out of memory. There is then enough again.
static inline bool must_repeat(FullGame *game) {
    tac_status status = game->error.status;
    if (status == TAC_OK)
        return false;
    if (status == TAC_ERROR_MEMORY ? game->heap->fail_count == 0 : !game->wild)
        fail_case(__FILE__, __LINE__, "%s", game->error.message);
    if (game->world && TAC(world_checksum)(game->world) != game->checksum)
        fail_case(__FILE__, __LINE__, "a failure changed the world: %s", game->error.message);
    game->failed_calls++;
    game->failed_steps += strstr(game->error.message, "world_step") != NULL;
    if (status == TAC_ERROR_MEMORY)
        game->heap->fail_from = 0;
    return status == TAC_ERROR_MEMORY;
}

// `call` must draw no random number, since it may be made twice.
#define ATTEMPT(game, call)                                                                        \
    do {                                                                                           \
        before_call(game);                                                                         \
        (void)(call);                                                                              \
    } while (must_repeat(game))

// The same for a function of the world.
#define CALL(game, function, ...) ATTEMPT(game, TAC(function)((game)->world, __VA_ARGS__))

static inline float any_size(const FullGame *game, float usual) {
    return game->wild && one_in(10) ? ldexpf(usual, random_below(100) - 52) : usual;
}

static inline Vec any_vec(const FullGame *game, float range) {
    return random_vec(any_size(game, range));
}

static inline Pose any_pose(const FullGame *game) {
    Pose pose = random_pose(any_size(game, 2.5f));
    pose.position.y += 3;
    return pose;
}

static inline Thing any_thing(const FullGame *game) {
    return game->roster.things[random_below(game->roster.count)];
}

static inline void note_event(FullGame *game, const Event *event) {
    Roster *roster = &game->roster;
    uint64_t pair[] = {event->self.collider.id, event->other.collider.id};
    int at = 0;
    while (at < roster->open_count && !same_bits(roster->open[at], pair, sizeof pair))
        at++;
    EXPECT((at == roster->open_count) == ((event->type & TAC_ENTER) != 0));
    EXPECT(at < MOST_OPEN && isfinite(gap_between(event->point, event->normal) + event->depth));
    EXPECT(isfinite(event->speed) && isfinite(event->impulse));
    if (event->type & TAC_ENTER)
        memcpy(roster->open[roster->open_count++], pair, sizeof pair);
    else if (event->type & TAC_EXIT)
        memmove(roster->open[at], roster->open[--roster->open_count], sizeof pair);
    game->enters += (event->type & TAC_ENTER) != 0;
    digest_event(&game->digest, event);
}

static inline void hear_all(World *world, const Event *event, void *game) {
    (void)world;
    note_event(game, event);
}

// Checks that a step has left the world sound.
static inline void take_step(FullGame *game, float dt) {
    CALL(game, world_step, dt);
    EXPECT(game->error.status != TAC_OK ||
           TAC(world_stats)(game->world).contacts == (size_t)game->roster.open_count);
    for (int i = 0; i < game->roster.count; i++) {
        BodyHandle handle = game->roster.things[i].body;
        BodyDesc body = TAC(body_get)(game->world, handle);
        EXPECT(isfinite(gap_between(body.position, body.velocity)));
        EXPECT(isfinite(angle_between(turn_of(body.rotation), turn_by(body.angular_velocity, 1))));
        game->sleeps += TAC(body_asleep)(game->world, handle);
    }
}

static inline void add_player(FullGame *game, BodyDesc body, ColliderDesc collider) {
    Thing thing;
    if (game->roster.count == MOST_PLAYERS)
        return;
    ATTEMPT(game, thing.body = TAC(body_create)(game->world, &body));
    if (!thing.body.id)
        return;
    ATTEMPT(game, thing.collider = TAC(collider_create)(game->world, thing.body, &collider));
    game->roster.things[game->roster.count++] = thing;
}

// Starts with a level of each kind, side by side, and a floor under them. Any allocator must draw
// on the game's heap.
static inline void start_full_game(FullGame *game, WorldDesc desc) {
    if (!desc.allocator.allocate)
        desc.allocator = allocator_on(game->heap);
    desc.gravity.y = -10;
    desc.on_error = keep_game_error;
    desc.error_context = game;
    for (int i = 0; i < FORM_LARGE_HULL; i++)
        game->shapes[i] = random_shape_of((Form)i, 1.2f);
    for (int i = 0; i < LEVEL_KINDS; i++)
        ATTEMPT(game,
                game->shapes[FORM_LARGE_HULL + i] = level_shape(i, desc.allocator, &game->error));
    ATTEMPT(game, game->world = TAC(world_create)(&desc));
    CALL(game, layer_add, "other");
    CALL(game, world_listen, TAC_ENTER | TAC_STAY | TAC_EXIT, hear_all, game);
    add_player(game, (BodyDesc){.position.y = -1}, (ColliderDesc){TAC(box)(vec_xyz(60, 2, 60))});
    for (int i = 0; i < LEVEL_KINDS; i++)
        add_player(game,
                   (BodyDesc){.position = vec_xyz(2.0f * (float)i - 4, 0, -1), .name = "level"},
                   (ColliderDesc){game->shapes[FORM_LARGE_HULL + i]});
}

// Destroys every body, after which each enter must have had its exit, and then all else.
static inline void end_full_game(FullGame *game) {
    for (; game->roster.count > 0; game->roster.count--)
        CALL(game, body_destroy, game->roster.things[game->roster.count - 1].body);
    take_step(game, 0);
    EXPECT(game->roster.open_count == 0);
    TAC(world_destroy)(game->world);
    TAC(snapshot_destroy)(game->snapshot);
    for (int i = 0; i < SHAPES; i++)
        TAC(shape_release)(&game->shapes[i]);
    EXPECT(game->heap->bytes == 0);
}

#endif
