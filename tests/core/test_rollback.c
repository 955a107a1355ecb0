// A restored world goes on as the saved one did, as far as any public call can tell.
#include "support/arena.h"

typedef TAC(snapshot) Snapshot;

// A game's own state, beside its world's.
typedef struct {
    Arena arena;
    Snapshot *snapshot;
    uint64_t checksum;
} Moment;

static void save(const Arena *arena, Moment *moment) {
    moment->arena = *arena;
    moment->checksum = TAC(world_checksum)(arena->world);
    EXPECT_OK(TAC(world_save)(arena->world, &moment->snapshot));
    EXPECT(TAC(world_checksum)(arena->world) == moment->checksum);
}

static void restore(Arena *arena, const Moment *moment) {
    EXPECT_OK(TAC(world_restore)(arena->world, moment->snapshot));
    *arena = moment->arena;
    EXPECT(TAC(world_checksum)(arena->world) == moment->checksum);
}

enum { FRAMES = 70, RING = 8, WRONG_INPUTS = 1000 };

// What a world that never heard of snapshots shows after each frame.
typedef struct {
    uint64_t seen[FRAMES], checksums[FRAMES];
    int sleepy_frames;
} History;

static History straight_history(uint64_t seed, int things) {
    static Arena arena;
    History history = {0};
    seed_case(seed);
    open_arena(&arena, (WorldDesc){0}, things);
    for (int frame = 0; frame < FRAMES; frame++) {
        arena_frame(&arena, (uint64_t)frame);
        history.seen[frame] = arena.seen;
        history.checksums[frame] = TAC(world_checksum)(arena.world);
        bool any_sleeps = false;
        for (int i = 0; i < things; i++)
            any_sleeps |= TAC(body_exists)(arena.world, arena.things[i].body) &&
                          TAC(body_asleep)(arena.world, arena.things[i].body);
        history.sleepy_frames += any_sleeps;
    }
    close_arena(&arena);
    return history;
}

// As over a network: it runs ahead on wrong inputs, goes back some frames, and plays them again.
static void play_with_rollbacks(uint64_t seed, int things, WorldDesc desc, const History *history) {
    static Arena arena;
    static Moment ring[RING];
    seed_case(seed);
    open_arena(&arena, desc, things);
    for (int frame = 0, farthest = 0; frame < FRAMES;) {
        save(&arena, &ring[frame % RING]);
        if (frame > farthest && one_in(5)) {
            int back = random_below(frame < RING ? frame + 1 : RING);
            for (int guess = random_below(6); guess > 0; guess--)
                arena_frame(&arena, WRONG_INPUTS * (uint64_t)guess + (uint64_t)frame);
            farthest = frame;
            frame -= back;
            restore(&arena, &ring[frame % RING]);
        }
        arena_frame(&arena, (uint64_t)frame);
        EXPECT(arena.seen == history->seen[frame]);
        EXPECT(TAC(world_checksum)(arena.world) == history->checksums[frame]);
        frame++;
    }
    close_arena(&arena);
    for (int i = 0; i < RING; i++) {
        TAC(snapshot_destroy)(ring[i].snapshot);
        ring[i].snapshot = NULL;
    }
}

TEST(a_ring_of_snapshots_replays_the_same_bits_and_events) {
    int sleepy_frames = 0;
    for (int round = 0; round < 6; round++) {
        int things = round % 3 == 0 ? 130 : 25;
        History history = straight_history((uint64_t)round, things);
        sleepy_frames += history.sleepy_frames;
        play_with_rollbacks((uint64_t)round, things, arena_settings(round + (int)test_seed / 6),
                            &history);
    }
    EXPECT(sleepy_frames > FRAMES);
}

TEST(snapshots_can_be_restored_in_any_order_and_more_than_once) {
    enum { MOMENTS = 6, APART = 11 };
    static Arena arena;
    static Moment moments[MOMENTS];
    History history = straight_history(7, 90);
    seed_case(7);
    open_arena(&arena, arena_settings(4), 90);
    for (int frame = 0; frame < MOMENTS * APART; frame++) {
        if (frame % APART == 0)
            save(&arena, &moments[frame / APART]);
        arena_frame(&arena, (uint64_t)frame);
    }
    for (int jump = 0; jump < 3 * MOMENTS; jump++) {
        int number = (jump * jump + jump / 2) % MOMENTS;
        restore(&arena, &moments[number]);
        for (int frame = number * APART; frame < number * APART + jump % 4; frame++) {
            arena_frame(&arena, (uint64_t)frame);
            EXPECT(arena.seen == history.seen[frame]);
        }
    }
    for (int i = 0; i < MOMENTS; i++)
        TAC(snapshot_destroy)(moments[i].snapshot);
    close_arena(&arena);
}

static uint64_t digest_of_steps(World *world, int steps) {
    uint64_t digest = 0;
    for (int i = 0; i < steps; i++)
        digest_events(&digest, step(world, 4 * DT));
    return digest ^ TAC(world_checksum)(world);
}

// Enough for the sweep, and for the copying to be split between threads.
TEST(a_crowd_is_restored_on_several_threads) {
    for (int number = 1; number <= 2; number++) {
        seed_case(8);
        World *world = strict_world(arena_settings(number));
        float range = DIM == 2 ? 60 : 16;
        for (int i = 0; i < 3300; i++) {
            BodyDesc body = {i % 4 ? TAC_KINEMATIC : i % 8 ? TAC_DYNAMIC : TAC_STATIC};
            body.position = random_vec(range);
            body.velocity = random_vec(body.type == TAC_STATIC ? 0 : 3);
            add_thing(world, body, (ColliderDesc){ball_of(0.6f)});
        }
        Snapshot *snapshot = NULL;
        digest_of_steps(world, 2);
        EXPECT_OK(TAC(world_save)(world, &snapshot));
        uint64_t first = digest_of_steps(world, 5);
        EXPECT_OK(TAC(world_restore)(world, snapshot));
        EXPECT(digest_of_steps(world, 5) == first && TAC(world_events)(world).count > 0);
        TAC(snapshot_destroy)(snapshot);
        TAC(world_destroy)(world);
    }
}

// The index keeps a structure of what rests, and for each mover a list of what rests near it.
TEST(a_wall_that_has_come_to_rest_elsewhere_is_found_where_it_was) {
    for (int number = 0; number <= TAC_INDEX_BRUTE; number++) {
        World *world = strict_world(arena_settings(number));
        Thing wall = {0}, snail = add_ball(world, 1);
        for (int i = 100; i-- > 0;)
            wall = add_thing(world, (BodyDesc){.position.x = 5 * (float)i},
                             (ColliderDesc){ball_of(1)});
        EXPECT_OK(TAC(body_set_velocity)(world, snail.body, vec_xyz(0.001f, 0, 0)));
        EXPECT(run(world, 40, TAC_ENTER) == 1);
        Snapshot *snapshot = NULL;
        EXPECT_OK(TAC(world_save)(world, &snapshot));
        EXPECT_OK(TAC(body_set_position)(world, wall.body, vec_xyz(300, 300, 0)));
        EXPECT(run(world, 40, TAC_EXIT) == 1 && TAC(world_stats)(world).moved == 1);
        EXPECT_OK(TAC(world_restore)(world, snapshot));
        EXPECT(TAC(world_point)(world, vec_xyz(-0.5f, 0, 0), (Filter){0}, NULL, 0) == 1);
        EXPECT(run(world, 2, TAC_ENTER | TAC_EXIT) == 0);
        TAC(snapshot_destroy)(snapshot);
        TAC(world_destroy)(world);
    }
}

TEST(old_handles_come_back_and_new_ones_are_given_out_again) {
    World *world = strict_world((WorldDesc){0});
    Thing old = add_thing(world, (BodyDesc){.name = "door", .tag = "Prop", .user_data = cookie(1)},
                          (ColliderDesc){ball_of(1), .user_data = cookie(2)});
    Snapshot *snapshot = NULL;
    EXPECT_OK(TAC(world_save)(world, &snapshot));
    EXPECT_OK(TAC(body_destroy)(world, old.body));
    Thing first = add_ball(world, 0), second = add_ball(world, 5);
    EXPECT_OK(TAC(world_restore)(world, snapshot));
    BodyDesc body = state_of(world, old);
    EXPECT(!strcmp(body.name, "door") && !strcmp(body.tag, "Prop") && body.user_data == cookie(1));
    EXPECT(TAC(collider_get)(world, old.collider).user_data == cookie(2));
    EXPECT(!TAC(body_exists)(world, first.body) && !TAC(collider_exists)(world, second.collider));
    EXPECT_OK(TAC(body_destroy)(world, old.body));
    EXPECT(add_ball(world, 0).body.id == first.body.id);
    EXPECT(add_ball(world, 5).collider.id == second.collider.id);
    TAC(snapshot_destroy)(snapshot);
    TAC(world_destroy)(world);
}

static float distance_along_x(const World *world, tac_layers layers) {
    Ray ray = {vec_xyz(-10, 0, 0), vec_xyz(1, 0, 0)};
    Hit hit = TAC(world_raycast)(world, ray, (Filter){.layers = layers});
    return hit.hit ? hit.distance : INFINITY;
}

// A world keeps nothing for these until the first is given.
TEST(the_first_name_offset_scale_and_layer_come_and_go) {
    World *world = strict_world((WorldDesc){0});
    int props = TAC(layer_add)(world, "props");
    Thing thing = add_thing(world, (BodyDesc){TAC_KINEMATIC}, (ColliderDesc){.shape = ball_of(1)});
    Snapshot *plain = NULL, *dressed = NULL;
    EXPECT_OK(TAC(world_save)(world, &plain));
    uint64_t checksum = TAC(world_checksum)(world);
    BodyHandle named = TAC(body_create)(world, &(BodyDesc){.name = "door"});
    EXPECT_OK(TAC(collider_set_offset)(world, thing.collider, (Pose){.position.x = 5}));
    EXPECT_OK(TAC(collider_set_scale)(world, thing.collider, vec_xyz(3, 3, 3)));
    EXPECT_OK(TAC(collider_set_layer)(world, thing.collider, props));
    EXPECT_OK(TAC(world_save)(world, &dressed));
    for (int round = 0; round < 2; round++) {
        EXPECT_OK(TAC(world_restore)(world, plain));
        EXPECT(TAC(world_checksum)(world) == checksum);
        EXPECT(distance_along_x(world, TAC_LAYER(0)) == 9);
        EXPECT(isinf(distance_along_x(world, TAC_LAYER(props))));
        EXPECT_OK(TAC(world_restore)(world, dressed));
        EXPECT(distance_along_x(world, TAC_LAYER(props)) == 12);
        EXPECT(isinf(distance_along_x(world, TAC_LAYER(0))));
        EXPECT(!strcmp(TAC(body_get)(world, named).name, "door"));
        EXPECT(TAC(collider_get)(world, thing.collider).shape.radius == 1);
    }
    EXPECT_OK(TAC(collider_set_scale)(world, thing.collider, (Vec){0}));
    EXPECT(distance_along_x(world, 0) == 14);
    TAC(snapshot_destroy)(plain);
    TAC(snapshot_destroy)(dressed);
    TAC(world_destroy)(world);
}

static void count_event(World *world, const Event *event, void *count) {
    (void)world, (void)event;
    ++*(int *)count;
}

TEST(listeners_and_exits_to_come_are_saved) {
    World *world = strict_world((WorldDesc){0});
    Thing a = add_ball(world, 0), b = add_ball(world, 1);
    int exits = 0, later = 0;
    EXPECT_OK(TAC(body_listen)(world, b.body, TAC_EXIT, count_event, &exits));
    step(world, DT);
    EXPECT_OK(TAC(body_destroy)(world, b.body));
    Snapshot *snapshot = NULL;
    EXPECT_OK(TAC(world_save)(world, &snapshot));
    for (int round = 0; round < 3; round++) {
        EXPECT(step(world, DT).events->reason == TAC_REASON_REMOVED && exits == round + 1);
        EXPECT_OK(TAC(body_listen)(world, a.body, TAC_EXIT, count_event, &later));
        EXPECT_OK(TAC(world_restore)(world, snapshot));
        EXPECT(TAC(world_events)(world).events->type == TAC_COLLISION_ENTER && later == 0);
    }
    TAC(snapshot_destroy)(snapshot);
    TAC(world_destroy)(world);
}

static const Geometry *geometry_of(const World *world, Thing thing) {
    return TAC(collider_get)(world, thing.collider).shape.geometry;
}

TEST(geometry_is_shared_until_it_is_edited) {
    World *world = falling_world();
    Thing cells = pave(world, CELLS, 0), surface = pave(world, SURFACE, 0);
    const Geometry *whole = geometry_of(world, cells), *flat = geometry_of(world, surface);
    TAC(coords) all = {{99, 99}}, corner = {{0}};
    all.at[DIM - 1] = 99;
    Snapshot *snapshot = NULL;
    EXPECT_OK(TAC(world_save)(world, &snapshot));
    EXPECT_OK(TAC(collider_fill)(world, cells.collider, corner, all, 0));
    EXPECT(geometry_of(world, cells) != whole && geometry_of(world, surface) == flat);
    EXPECT_OK(TAC(body_destroy)(world, surface.body));
    EXPECT_OK(TAC(world_restore)(world, snapshot));
    TAC(snapshot_destroy)(snapshot);
    EXPECT(geometry_of(world, cells) == whole && geometry_of(world, surface) == flat);
    Shape shape = TAC(collider_get)(world, cells.collider).shape;
    EXPECT(TAC(shape_cell)(&shape, corner, NULL) == 1);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_of_snapshots_replays_the_same_bits_and_events),
        cmocka_unit_test(snapshots_can_be_restored_in_any_order_and_more_than_once),
        cmocka_unit_test(a_crowd_is_restored_on_several_threads),
        cmocka_unit_test(a_wall_that_has_come_to_rest_elsewhere_is_found_where_it_was),
        cmocka_unit_test(old_handles_come_back_and_new_ones_are_given_out_again),
        cmocka_unit_test(the_first_name_offset_scale_and_layer_come_and_go),
        cmocka_unit_test(listeners_and_exits_to_come_are_saved),
        cmocka_unit_test(geometry_is_shared_until_it_is_edited)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
