// A busy scene of rigid bodies gives the same bits however it is run, also when memory runs out,
// and its events always add up.
#include "support/rigid.h"

enum { MOST_THINGS = 700 };

typedef struct {
    World *world;
    Heap *heap; // unless null, each of a step's allocations fails before it succeeds
    Thing things[MOST_THINGS];
    int count, refusals, sleeps;
    long open_pairs;
    uint64_t digest;
} Yard;

static Thing add_random(Yard *yard, int number) {
    Shape shape = number % 5 ? random_shape_of((Form)(number % 3), 0.3f) : random_shape(0.3f);
    int across = DIM == 2 ? 30 : 6, row = number / across, layer = DIM == 2 ? row : row / across;
    BodyDesc body = {TAC_DYNAMIC,
                     vec_xyz((float)(number % across) * 0.7f - 2, 0.5f + 0.6f * (float)layer,
                             (float)(row % across) * 0.7f - 2),
                     .user_data = cookie(number), .fast = number % 16 == 0};
    body.velocity.y = -body.position.y * 2;
    body.physics.angular_damping = 2;
    Material material = {.restitution = number % 7 ? 0 : 0.5f};
    Thing thing = add_thing(yard->world, body, (ColliderDesc){shape, .material = material});
    TAC(shape_release)(&shape);
    return thing;
}

static void build(Yard *yard, Paving paving) {
    pave(yard->world, paving, 0);
    add_thing(yard->world, (BodyDesc){.position = {1, 1}},
              (ColliderDesc){ball_of(1), .trigger = true});
    add_thing(yard->world, (BodyDesc){TAC_KINEMATIC, {-3, 0.3f}, .velocity = {0.5f}},
              (ColliderDesc){ball_of(0.2f)});
    // More things lie on this than there are colours.
    add_dynamic(yard->world, (Vec){DIM == 2 ? 8 : 0, 0.1f}, box_of_size(DIM == 2 ? 22 : 6, 0.2f),
                (Material){0});
    add_dynamic(yard->world, vec_xyz(19.6f, 0.25f, 0), box_of_size(0.5f, 0.5f), (Material){0});
    for (int i = 0; i < yard->count; i++)
        yard->things[i] = add_random(yard, i);
}

static void meddle(Yard *yard) {
    int number = random_below(yard->count), what = random_below(5);
    Thing *thing = &yard->things[number];
    if (what == 0) {
        EXPECT_OK(TAC(body_destroy)(yard->world, thing->body));
        *thing = add_random(yard, number);
    } else if (what == 1) {
        EXPECT_OK(TAC(body_set_enabled)(yard->world, thing->body, one_in(2)));
    } else if (what == 2) {
        EXPECT_OK(TAC(collider_set_trigger)(yard->world, thing->collider, one_in(2)));
    } else if (what == 3) {
        EXPECT_OK(TAC(body_set_type)(yard->world, thing->body, (tac_body_type)random_below(4)));
    } else if (state_of(yard->world, *thing).type == TAC_DYNAMIC) {
        EXPECT_OK(TAC(body_set_velocity)(yard->world, thing->body, random_vec(40)));
    }
}

static uint64_t digest_of_bodies(const Yard *yard) {
    uint64_t digest = 0;
    for (int i = 0; i < yard->count; i++) {
        BodyDesc body = state_of(yard->world, yard->things[i]);
        DIGEST(&digest, body.position);
        DIGEST(&digest, body.rotation);
        DIGEST(&digest, body.velocity);
        DIGEST(&digest, body.angular_velocity);
    }
    return digest;
}

static void step_at_last(Yard *yard) {
    uint64_t before = digest_of_bodies(yard);
    for (long allowed = 0;; allowed = 1) {
        if (yard->heap)
            yard->heap->fail_from = yard->heap->calls + 1 + allowed;
        tac_status status = TAC(world_step)(yard->world, DT);
        if (yard->heap)
            yard->heap->fail_from = 0;
        if (status == TAC_OK)
            return;
        EXPECT(status == TAC_ERROR_MEMORY && digest_of_bodies(yard) == before);
        EXPECT(++yard->refusals < 10000);
    }
}

static void read_events(Yard *yard) {
    Events events = TAC(world_events)(yard->world);
    digest_events(&yard->digest, events);
    for (const Event *event = events.events; event < events.events + events.count; event++) {
        DIGEST(&yard->digest, event->impulse);
        yard->open_pairs += event->type & TAC_ENTER ? 1 : -1;
    }
    EXPECT(yard->open_pairs == (long)TAC(world_touching)(yard->world, NULL, 0));
}

static uint64_t play(WorldDesc desc, int count, int steps, Heap *heap) {
    static Yard yard;
    seed_case((uint64_t)count);
    desc.gravity.y = -G;
    desc.allocator = heap ? allocator_on(heap) : (tac_allocator){0};
    yard = (Yard){TAC(world_create)(&desc), heap, .count = count};
    build(&yard, count % 2 ? SURFACE : CELLS);
    for (int i = 0; i < steps; i++) {
        meddle(&yard);
        step_at_last(&yard);
        read_events(&yard);
        uint64_t bodies = digest_of_bodies(&yard);
        DIGEST(&yard.digest, bodies);
    }
    EXPECT(TAC(world_stats)(yard.world).solved > (size_t)count / 3);
    TAC(world_destroy)(yard.world);
    EXPECT(!heap || (heap->bytes == 0 && yard.refusals > 20));
    return yard.digest;
}

TEST(lanes_and_indexes_change_no_bit) {
    uint64_t digest = play((WorldDesc){0}, 101, 70, NULL);
    for (tac_simd simd = TAC_SIMD_SCALAR; tac_simd_name(simd); simd++)
        if (tac_simd_available(simd))
            EXPECT(play((WorldDesc){.simd = simd}, 101, 70, NULL) == digest);
    for (tac_index_kind kind = TAC_INDEX_SWEEP; tac_index_kind_name(kind); kind++)
        EXPECT(play((WorldDesc){.index = kind}, 101, 70, NULL) == digest);
}

TEST(threads_change_no_bit) {
    int most_tasks = 0;
    uint64_t digest = play((WorldDesc){0}, MOST_THINGS, 25, NULL);
    EXPECT(play((WorldDesc){.threads.count = 2}, MOST_THINGS, 25, NULL) == digest);
    EXPECT(play((WorldDesc){.threads = {5, run_backwards, &most_tasks}}, MOST_THINGS, 25, NULL) ==
           digest);
    EXPECT(most_tasks >= 3);
}

TEST(a_step_that_runs_out_of_memory_changes_nothing) {
    EXPECT(play((WorldDesc){0}, 100, 60, &(Heap){0}) == play((WorldDesc){0}, 100, 60, NULL));
}

TEST(a_step_with_no_memory_for_an_island_fails) {
    Heap heap = {0};
    World *world =
        TAC(world_create)(&(WorldDesc){.gravity.y = -G, .allocator = allocator_on(&heap)});
    add_ground(world, 0, (Material){0});
    Thing crate = add_dynamic(world, (Vec){0, 0.5f}, box_of_size(1, 1), (Material){0});
    run(world, 20, 0);
    heap.fail_from = heap.calls + 1;
    tac_status status = TAC_OK;
    for (int i = 0; i < 60 && status == TAC_OK; i++)
        status = TAC(world_step)(world, DT);
    EXPECT(status == TAC_ERROR_MEMORY && !TAC(body_asleep)(world, crate.body));
    heap.fail_from = 0;
    EXPECT(run(world, 1, TAC_EXIT) == 0 && TAC(body_asleep)(world, crate.body));
    TAC(world_destroy)(world);
    EXPECT(heap.bytes == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_and_indexes_change_no_bit), cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(a_step_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_step_with_no_memory_for_an_island_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
