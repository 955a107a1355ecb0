// Threads change no result, and share nothing that they should not.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX asks for it
#define _POSIX_C_SOURCE 200809L

#include "support/world_play.h"

#include <pthread.h>
#include <time.h>

static uint64_t digest_of_game(Scenario scenario, WorldDesc desc) {
    seed_case(1);
    return play(new_game(scenario, false), strict_world(desc));
}

// Enough bodies move for every phase to be split.
static Scenario large_scenario(int steps) {
    return (Scenario){.bodies = 3400,
                      .steps = steps,
                      .changes = 150,
                      .queries = 2,
                      .spacing = DIM == 2 ? 1.8f : 2.1f,
                      .plain = true};
}

TEST(a_game_is_the_same_on_any_threads) {
    Scenario scenario = large_scenario(STEPS_IN_ROUND + 1);
    uint64_t digest = digest_of_game(scenario, (WorldDesc){0});
    EXPECT(current_game.tally.waking_steps > 0);
    EXPECT(digest_of_game(scenario, (WorldDesc){.threads.count = 3}) == digest);
    int most = 0;
    EXPECT(digest_of_game(scenario, (WorldDesc){.threads = {5, run_backwards, &most}}) == digest);
    EXPECT(most == 5);
}

TEST(each_index_is_the_same_on_any_threads) {
    Scenario scenario = large_scenario(2);
    uint64_t digest = digest_of_game(scenario, (WorldDesc){0});
    EXPECT(digest_of_game(scenario, (WorldDesc){.threads.count = TAC_MAX_THREADS}) == digest);
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++) {
        tac_threads pool = {.count = 2 + (int)kind % 3},
                    hook = {2 + (int)kind, run_backwards, NULL};
        if (digest_of_game(scenario, (WorldDesc){.index = kind, .threads = pool}) != digest ||
            digest_of_game(scenario, (WorldDesc){.index = kind, .threads = hook}) != digest)
            fail_case(__FILE__, __LINE__, "the game differs with %s", tac_index_kind_name(kind));
    }
}

TEST(a_small_scene_stays_on_one_thread) {
    int most = 0;
    digest_of_game((Scenario){.bodies = 60, .steps = 8, .changes = 5, .queries = 2, .spacing = 2},
                   (WorldDesc){.threads = {8, run_backwards, &most}});
    EXPECT(current_game.tally.enters > 0 && most == 0);
}

// The random numbers are not for several threads, so a scene is drawn up beforehand.
enum { CROWD = 1500, RAYS = 400, THREADS = 3 };

static struct {
    Shape shapes[8];
    BodyDesc bodies[CROWD];
    Ray rays[RAYS];
} plan;

static int draw_up_plan(void **state) {
    (void)state;
    seed_case(2);
    float range = DIM == 2 ? 40 : 11;
    for (int i = 0; i < LENGTH(plan.shapes); i++)
        plan.shapes[i] = random_shape_of((Form)i, 1.5f);
    for (int i = 0; i < CROWD; i++) {
        plan.bodies[i] = (BodyDesc){i % 2 ? TAC_KINEMATIC : TAC_STATIC,
                                    .position = random_vec(range), .user_data = cookie(i)};
        plan.bodies[i].velocity = i % 2 ? random_vec(2) : (Vec){0};
    }
    for (int i = 0; i < RAYS; i++) {
        plan.rays[i].origin = random_vec(range);
        plan.rays[i].direction = random_vec_of_length(2);
        plan.rays[i].max_distance = 6;
    }
    return 0;
}

static int drop_plan(void **state) {
    (void)state;
    for (int i = 0; i < LENGTH(plan.shapes); i++)
        TAC(shape_release)(&plan.shapes[i]);
    return 0;
}

static World *planned_world(WorldDesc desc, Thing *things) {
    World *world = TAC(world_create)(&desc);
    for (int i = 0; i < CROWD; i++)
        things[i] = add_thing(world, plan.bodies[i],
                              (ColliderDesc){.shape = plan.shapes[i % LENGTH(plan.shapes)]});
    return world;
}

typedef struct {
    const World *world;
    const Thing *things;
    uint64_t digest;
    Hit hits[RAYS];
} Reader;

static void read_around(Reader *reader, int number) {
    const World *world = reader->world;
    Ray ray = plan.rays[number];
    Pose pose = {.position = ray.origin};
    const Shape *shape = &plan.shapes[number % LENGTH(plan.shapes)];
    Hit hits[6] = {TAC(world_raycast)(world, ray, (Filter){0}),
                   TAC(world_sweep)(world, shape, pose, ray.direction, (Filter){0})};
    Party found[4];
    Event events[32];
    BodyHandle body = reader->things[number].body;
    size_t counts[] = {TAC(world_raycast_any)(world, ray, (Filter){0}),
                       TAC(world_raycast_all)(world, ray, (Filter){0}, hits + 2, 2),
                       TAC(world_nearest)(world, ray.origin, (Filter){0}, hits + 4, 2),
                       TAC(world_overlap)(world, shape, pose, (Filter){0}, found, 4),
                       TAC(world_point)(world, ray.origin, (Filter){0}, found, 4),
                       TAC(body_touching)(world, body, events, 32),
                       TAC(world_explain)(world, body, reader->things[0].body).reason,
                       TAC(world_stats)(world).contacts,
                       TAC(collider_body)(world, (ColliderHandle){0}).id, // an error, to be logged
                       TAC(world_last_error)(world).status};
    DIGEST(&reader->digest, counts);
    for (int i = 0; i < LENGTH(hits); i++)
        digest_hit(&reader->digest, &hits[i]);
}

static void *read_world(void *context) {
    Reader *reader = context;
    reader->digest = 0;
    for (int i = 0; i < 20; i++)
        read_around(reader, i);
    TAC(world_raycast_batch)(reader->world, plan.rays, RAYS, (Filter){0}, reader->hits);
    for (int i = 0; i < RAYS; i++)
        digest_hit(&reader->digest, &reader->hits[i]);
    bool has_cells = TAC(world_cells)(reader->world, NULL, 0) > 0;
    DIGEST(&reader->digest, has_cells);
    return NULL;
}

static void run_together(void *(*run)(void *), void *contexts, size_t size) {
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, run, (char *)contexts + i * size) == 0);
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_join(threads[i], NULL) == 0);
}

// The first query after a step brings the index up to date, so the threads all race for that.
static void check_readers(WorldDesc desc, int rounds) {
    static Thing things[CROWD];
    static Reader readers[THREADS + 1];
    World *world = planned_world(desc, things);
    for (int i = 0; i <= THREADS; i++)
        readers[i] = (Reader){.world = world, .things = things};
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < (round == 1 ? 24 : 1); i++) // for the static half to come to rest
            step(world, 0.1f);
        if (round % 2)
            EXPECT_OK(TAC(body_set_position)(world, things[2 * round].body, plan.rays[0].origin));
        run_together(read_world, readers, sizeof *readers);
        read_world(&readers[THREADS]);
        for (int i = 0; i < THREADS; i++)
            EXPECT(readers[i].digest == readers[THREADS].digest);
    }
    TAC(world_destroy)(world);
}

TEST(many_threads_query_at_once) {
    check_readers((WorldDesc){.threads.count = 2}, 5);
    for (tac_index_kind kind = 0; tac_index_kind_name(kind); kind++)
        check_readers((WorldDesc){.index = kind}, kind == TAC_INDEX_BRUTE ? 1 : 2);
}

static bool is_odd(const Party *party, void *context) {
    (void)context;
    return ((char *)party->body_data - (char *)cookie(0)) % 2;
}

static void check_batch(const World *world, const Ray *rays, size_t count) {
    Filter filter = {.predicate = count % 2 ? is_odd : NULL};
    Hit *hits = exact_buffer(count, sizeof *hits);
    uint64_t batch = 0, singly = 0;
    EXPECT_OK(TAC(world_raycast_batch)(world, rays, count, filter, hits));
    for (size_t i = 0; i < count; i++) {
        Hit hit = TAC(world_raycast)(world, rays[i], filter);
        digest_hit(&singly, &hit);
        digest_hit(&batch, &hits[i]);
        EXPECT(hits[i].other.body.id == hit.other.body.id);
    }
    EXPECT(batch == singly);
    free(hits);
}

// The last half of these rays share one origin.
TEST(a_batch_of_rays_is_its_rays_one_by_one) {
    static Thing things[CROWD];
    static Ray rays[4400];
    seed_case(3);
    for (int i = 0; i < LENGTH(rays); i++)
        rays[i] = (Ray){plan.rays[i < LENGTH(rays) / 2 ? i % RAYS : 0].origin,
                        random_vec_of_length(1), 3};
    int most = 0;
    const tac_threads choices[] = {{0}, {.count = 2}, {3, run_backwards, &most}};
    for (size_t i = 0; i < LENGTH(choices); i++) {
        World *world = planned_world((WorldDesc){.threads = choices[i]}, things);
        check_batch(world, rays, RAYS + i);
        check_batch(world, rays, LENGTH(rays) - i);
        TAC(world_destroy)(world);
    }
    EXPECT(most == 3);
}

typedef struct {
    Thing things[CROWD];
    uint64_t digest;
} Owner;

static void *own_a_world(void *context) {
    Owner *owner = context;
    World *world = planned_world((WorldDesc){.threads.count = 2}, owner->things);
    for (int i = 0; i < 6; i++) {
        TAC(body_destroy)(world, owner->things[i].body);
        TAC(world_step)(world, 0.1f);
        digest_events(&owner->digest, TAC(world_events)(world));
    }
    TAC(world_destroy)(world);
    return NULL;
}

// They do share their hulls.
TEST(separate_worlds_run_on_separate_threads) {
    static Owner owners[THREADS + 1];
    run_together(own_a_world, owners, sizeof *owners);
    own_a_world(&owners[THREADS]);
    for (int i = 0; i < THREADS; i++)
        EXPECT(owners[i].digest != 0 && owners[i].digest == owners[THREADS].digest);
}

static double processor_seconds(clockid_t clock) {
    struct timespec now;
    EXPECT(clock_gettime(clock, &now) == 0);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

// This waits for a nap in which the process uses next to no processor time. A slow or busy machine
// only delays that; workers that spin never let it come.
TEST(idle_workers_sleep) {
#ifdef __EMSCRIPTEN__
    skip(); // it has no clock of processor time
#endif
    static Thing things[CROWD];
    World *world = planned_world((WorldDesc){.threads.count = 4}, things);
    EXPECT(step(world, 0.1f).count > 0);
    bool asleep = false;
    for (int naps = 0; naps < 100 && !asleep; naps++) {
        double before = processor_seconds(CLOCK_PROCESS_CPUTIME_ID);
        nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
        asleep = processor_seconds(CLOCK_PROCESS_CPUTIME_ID) - before < 0.0005;
    }
    EXPECT(asleep);
    EXPECT(step(world, 0.1f).count > 0);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_the_same_on_any_threads),
        cmocka_unit_test(each_index_is_the_same_on_any_threads),
        cmocka_unit_test(a_small_scene_stays_on_one_thread),
        cmocka_unit_test(many_threads_query_at_once),
        cmocka_unit_test(a_batch_of_rays_is_its_rays_one_by_one),
        cmocka_unit_test(separate_worlds_run_on_separate_threads),
        cmocka_unit_test(idle_workers_sleep),
    };
    return cmocka_run_group_tests(tests, draw_up_plan, drop_plan);
}
