// What a save or a restore refuses, and what they do with memory.
#include "support/arena.h"

typedef TAC(snapshot) Snapshot;

#define EXPECT_REFUSAL(call, words)                                                                \
    (EXPECT((call) == TAC_ERROR_ARGUMENT),                                                         \
     EXPECT_ERROR(TAC(world_last_error)(world), TAC_ERROR_ARGUMENT, words))

TEST(a_snapshot_is_for_its_own_world) {
    World *world = TAC(world_create)(NULL), *other = TAC(world_create)(NULL);
    Snapshot *snapshot = NULL;
    add_ball(other, 0);
    uint64_t before = TAC(world_checksum)(world);
    EXPECT_OK(TAC(world_save)(other, &snapshot));
    EXPECT_REFUSAL(TAC(world_restore)(world, snapshot), "snapshot was saved from another world");
    EXPECT_REFUSAL(TAC(world_save)(world, &snapshot), "snapshot was saved from another world");
    EXPECT_REFUSAL(TAC(world_restore)(world, NULL), "snapshot is null");
    EXPECT_REFUSAL(TAC(world_save)(world, NULL), "snapshot is null");
    EXPECT(TAC(world_restore)(NULL, snapshot) == TAC_ERROR_ARGUMENT);
    EXPECT(TAC(world_save)(NULL, &snapshot) == TAC_ERROR_ARGUMENT);
    EXPECT(TAC(world_checksum)(world) == before);
    TAC(world_destroy)(other);
    TAC(world_destroy)(world);
    world = TAC(world_create)(NULL);
    EXPECT_REFUSAL(TAC(world_restore)(world, snapshot), "another world");
    TAC(snapshot_destroy)(snapshot);
    TAC(snapshot_destroy)(NULL);
    TAC(world_destroy)(world);
}

// A snapshot starts with its build's version, dimensions, size and address. Nothing past those may
// be read, since another build lays it out in its own way.
TEST(a_snapshot_is_for_its_own_build) {
    enum { STAMP_BYTES = 40 };
    World *world = TAC(world_create)(NULL);
    Snapshot *snapshot = NULL;
    EXPECT_OK(TAC(world_save)(world, &snapshot));
    EXPECT(strcmp((const char *)snapshot, TAC_VERSION) == 0);
    for (int at = 0; at < STAMP_BYTES; at++) {
        unsigned char *bytes = malloc(STAMP_BYTES);
        EXPECT(bytes);
        memcpy(bytes, snapshot, STAMP_BYTES);
        bytes[at] ^= 1;
        Snapshot *foreign = (void *)bytes;
        EXPECT_REFUSAL(TAC(world_restore)(world, foreign), "for the same build alone");
        EXPECT_REFUSAL(TAC(world_save)(world, &foreign), "for the same build alone");
        free(bytes);
    }
    TAC(snapshot_destroy)(snapshot);
    TAC(world_destroy)(world);
}

static void try_from_listener(World *world, const Event *event, void *context) {
    Snapshot **snapshot = context;
    (void)event;
    EXPECT_REFUSAL(TAC(world_save)(world, snapshot), "a listener cannot save its world");
    EXPECT_REFUSAL(TAC(world_restore)(world, *snapshot), "a listener cannot restore its world");
    EXPECT_REFUSAL(TAC(world_shift_origin)(world, (Vec){0}), "a listener cannot shift its world");
    TAC(snapshot_destroy)(*snapshot);
    *snapshot = NULL;
}

TEST(a_listener_cannot_save_or_restore) {
    World *world = TAC(world_create)(NULL);
    Snapshot *snapshot = NULL;
    add_ball(world, 0);
    add_ball(world, 1);
    EXPECT_OK(TAC(world_listen)(world, TAC_ENTER, try_from_listener, &snapshot));
    EXPECT_OK(TAC(world_save)(world, &snapshot));
    step(world, DT);
    EXPECT(!snapshot);
    TAC(world_destroy)(world);
}

static Heap heap;
static long refusals;

static void count_refusal(const tac_error *error, void *context) {
    (void)context;
    EXPECT_ERROR(*error, TAC_ERROR_MEMORY, "out of memory");
    refusals++;
}

// Makes a call with each of its allocations failing in turn, until it succeeds. A failure must
// leave the checksum as it was.
#define EXPECT_TO_PERSIST(world, call)                                                             \
    for (uint64_t granted = 0, before = TAC(world_checksum)(world);; granted++) {                  \
        heap.fail_from = heap.calls + 1 + (long)granted / 16;                                      \
        tac_status status = call;                                                                  \
        heap.fail_from = 0;                                                                        \
        if (status == TAC_OK)                                                                      \
            break;                                                                                 \
        EXPECT(TAC(world_checksum)(world) == before);                                              \
    }

static void open_on_heap(Arena *arena, WorldDesc desc, int things) {
    heap = (Heap){0};
    refusals = 0;
    desc.allocator = allocator_on(&heap);
    desc.on_error = count_refusal;
    open_arena(arena, desc, things);
}

TEST(without_memory_a_save_or_a_restore_changes_nothing) {
    static Arena arena, saved;
    for (int round = 0; round < 2; round++) {
        seed_case((uint64_t)round);
        open_on_heap(&arena, arena_settings(2 * round), 10);
        World *world = arena.world;
        Snapshot *snapshot = NULL;
        for (uint64_t frame = 0, sum = 0; frame < 48; frame++) {
            heap.fail_from = heap.calls + 1 + (long)frame % 3;
            bool failed = snapshot && TAC(world_save)(world, &snapshot) != TAC_OK;
            heap.fail_from = 0;
            if (failed) { // the snapshot is still the old one
                EXPECT_TO_PERSIST(world, TAC(world_restore)(world, snapshot));
                EXPECT(TAC(world_checksum)(world) == sum);
                arena = saved;
            }
            for (int i = 0; failed && i < 3; i++)
                arena.things[arena.count++] = arena_thing(&arena);
            EXPECT_TO_PERSIST(world, TAC(world_save)(world, &snapshot));
            sum = TAC(world_checksum)(world);
            saved = arena;
            for (int i = 0; i < 4; i++)
                arena.things[arena.count++] = arena_thing(&arena);
            arena_frame(&arena, frame);
        }
        EXPECT(refusals > 20);
        close_arena(&arena);
        EXPECT(heap.bytes > 0);
        TAC(snapshot_destroy)(snapshot);
        EXPECT(heap.bytes == 0);
    }
}

TEST(a_steady_game_saves_and_restores_without_allocating) {
    enum { RING = 4 };
    heap = (Heap){0};
    World *world = strict_world((WorldDesc){.gravity.y = -G, .allocator = allocator_on(&heap)});
    pave(world, CELLS, 0);
    for (int i = 0; i < 12; i++)
        add_thing(world,
                  (BodyDesc){i % 3 ? TAC_DYNAMIC : TAC_CHARACTER, vec_xyz(1.5f * (float)i, 0.5f, 0),
                             .name = "crate", .physics.never_sleeps = i % 2},
                  (ColliderDesc){box_of_size(1, 1)});
    Snapshot *ring[RING] = {0};
    run(world, 60, 0);
    EXPECT(TAC(world_stats)(world).awake == 4);
    for (int frame = 0; frame < 10 * RING; frame++) {
        if (frame == 3 * RING)
            heap.fail_from = heap.calls + 1;
        EXPECT_OK(TAC(world_save)(world, &ring[frame % RING]));
        step(world, DT);
        if (frame >= RING && frame % 3 == 0)
            EXPECT_OK(TAC(world_restore)(world, ring[(frame - 2) % RING]));
    }
    EXPECT(heap.fail_count == 0);
    for (int i = 0; i < RING; i++)
        TAC(snapshot_destroy)(ring[i]);
    TAC(world_destroy)(world);
    EXPECT(heap.bytes == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_is_for_its_own_world),
        cmocka_unit_test(a_snapshot_is_for_its_own_build),
        cmocka_unit_test(a_listener_cannot_save_or_restore),
        cmocka_unit_test(without_memory_a_save_or_a_restore_changes_nothing),
        cmocka_unit_test(a_steady_game_saves_and_restores_without_allocating)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
