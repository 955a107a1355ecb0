// Shifting the origin, and what is lost far from it.
#include "support/arena.h"

enum { CRATES = 5 };

typedef struct {
    World *world;
    Vec centre;
    Thing crates[CRATES], walker, lift;
} Yard;

static Vec beside(Vec centre, float x, float y) {
    return vec_advanced(centre, vec_xyz(x, y, 0), 1);
}

// A stack on the ground, a character beside it, and a kinematic ball.
static Yard make_yard(Vec centre, bool sleeps, tac_allocator allocator) {
    Yard yard = {TAC(world_create)(&(WorldDesc){.gravity.y = -G, .allocator = allocator}), centre};
    add_thing(yard.world, (BodyDesc){.position = beside(centre, 0, -0.5f)},
              (ColliderDesc){box_of_size(64, 1)});
    for (int i = 0; i < CRATES; i++)
        yard.crates[i] =
            add_thing(yard.world,
                      (BodyDesc){TAC_DYNAMIC, beside(centre, 0.07f * (float)i, 0.5f + (float)i),
                                 .physics.never_sleeps = !sleeps},
                      (ColliderDesc){box_of_size(1, 1)});
    yard.walker =
        add_thing(yard.world, (BodyDesc){TAC_CHARACTER, beside(centre, 4, 1), .velocity.x = 0.93f},
                  (ColliderDesc){upright_capsule(0.5f, 0.5f)});
    yard.lift = add_thing(yard.world, (BodyDesc){TAC_KINEMATIC, beside(centre, -8, 4)},
                          (ColliderDesc){ball_of(1)});
    return yard;
}

static double offset_error(const Yard *a, Thing in_a, const Yard *b, Thing in_b) {
    Dvec first = subtract(widen(state_of(a->world, in_a).position), widen(a->centre));
    Dvec second = subtract(widen(state_of(b->world, in_b).position), widen(b->centre));
    return length_of(subtract(first, second));
}

static void shift(Yard *yard, Vec origin) {
    EXPECT_OK(TAC(world_shift_origin)(yard->world, origin));
    yard->centre = vec_advanced(yard->centre, origin, -1);
}

static float first_impulse(const Yard *yard) {
    Event touching[2 * CRATES];
    EXPECT(TAC(world_touching)(yard->world, touching, LENGTH(touching)) == CRATES + 1);
    return touching[0].impulse;
}

TEST(a_shifted_world_goes_on_as_its_twin_does) {
    Vec centre = vec_xyz(96, -32, 64);
    Yard yard = make_yard(centre, false, (tac_allocator){0}),
         twin = make_yard(centre, false, (tac_allocator){0});
    run(yard.world, 60, 0);
    run(twin.world, 60, 0);
    for (Yard *each = &yard; each; each = each == &yard ? &twin : NULL)
        TAC(body_move_to)(each->world, each->lift.body, (Pose){beside(centre, -8, 5)});
    shift(&yard, centre);
    TAC(bump) bump = {0};
    TAC(move) move = TAC(character_get)(yard.world, yard.walker.body, &bump, 1);
    EXPECT(move.on_floor && gap_between(move.floor.point, beside(move.position, 0, -1)) < 0.02);
    EXPECT(gap_between(bump.point, move.floor.point) < 0.1);
    for (int i = 0; i < 30; i++) {
        EXPECT(run(yard.world, 1, ~0u) == 0 && run(twin.world, 1, ~0u) == 0);
        // Without its warm start, the stack would sag, and the ground would bear far less.
        EXPECT_NEAR(first_impulse(&yard), first_impulse(&twin), 1e-3);
        EXPECT(offset_error(&yard, yard.crates[CRATES - 1], &twin, twin.crates[CRATES - 1]) < 1e-4);
        EXPECT(offset_error(&yard, yard.walker, &twin, twin.walker) < 1e-4);
        EXPECT(offset_error(&yard, yard.lift, &twin, twin.lift) == 0);
    }
    TAC(world_destroy)(yard.world);
    TAC(world_destroy)(twin.world);
}

TEST(sleepers_sleep_on_and_a_snapshot_keeps_its_own_origin) {
    Heap heap = {0};
    Yard yard = make_yard(vec_xyz(500, 0, 0), true, allocator_on(&heap));
    run(yard.world, 120, 0);
    TAC(snapshot) *snapshot = NULL;
    EXPECT_OK(TAC(world_save)(yard.world, &snapshot));
    uint64_t before = TAC(world_checksum)(yard.world);
    heap.fail_from = heap.calls + 1;
    EXPECT(TAC(world_shift_origin)(yard.world, yard.centre) == TAC_ERROR_MEMORY);
    EXPECT(TAC(world_checksum)(yard.world) == before);
    heap.fail_from = 0;
    shift(&yard, vec_xyz(499.3f, 7.7f, -1));
    EXPECT(run(yard.world, 10, ~0u) == 0 && TAC(body_asleep)(yard.world, yard.crates[0].body));
    EXPECT_OK(TAC(body_wake)(yard.world, yard.crates[0].body));
    shift(&yard, vec_xyz(1, 1, 1));
    EXPECT(run(yard.world, 10, ~0u) == 0);
    EXPECT_OK(TAC(world_restore)(yard.world, snapshot));
    EXPECT(TAC(world_checksum)(yard.world) == before);
    TAC(snapshot_destroy)(snapshot);
    TAC(world_destroy)(yard.world);
    EXPECT(heap.bytes == 0);
}

TEST(queries_and_events_follow_the_shift_with_each_index) {
    static Arena arena;
    for (int number = 0; number <= TAC_INDEX_BRUTE; number++) {
        seed_case((uint64_t)number);
        open_arena(&arena, arena_settings(number), 60);
        run(arena.world, number * 6 + 1, 0);
        Vec origin = random_vec(100);
        Hit hits[PAVED_LENGTH];
        Ray rays[PAVED_LENGTH];
        for (int i = 0; i < PAVED_LENGTH; i++) {
            rays[i] = (Ray){vec_xyz(2 * (float)i - 3.3f, 9, 0.2f), vec_xyz(0, -1, 0)};
            hits[i] = TAC(world_raycast)(arena.world, rays[i], (Filter){0});
        }
        Events events = TAC(world_events)(arena.world);
        Event last =
            events.count > 0 ? events.events[events.count - 1] : (Event){TAC_COLLISION_EXIT};
        EXPECT_OK(TAC(world_shift_origin)(arena.world, origin));
        for (int i = 0; i < PAVED_LENGTH; i++) {
            rays[i].origin = vec_advanced(rays[i].origin, origin, -1);
            Hit hit = TAC(world_raycast)(arena.world, rays[i], (Filter){0});
            EXPECT(hit.hit && hit.other.collider.id == hits[i].other.collider.id);
            EXPECT_NEAR(hit.distance, hits[i].distance, 1e-3);
        }
        if (last.type & TAC_ENTER)
            EXPECT(same_vec(events.events[events.count - 1].point,
                            vec_advanced(last.point, origin, -1)));
        close_arena(&arena);
    }
}

TEST(a_shift_gives_back_what_rounding_hid) {
    World *world = strict_world((WorldDesc){0});
    Thing slow = add_ball(world, 1e7f);
    EXPECT_OK(TAC(body_set_velocity)(world, slow.body, vec_xyz(0.25f, 0, 0)));
    run(world, 60, 0);
    EXPECT(state_of(world, slow).position.x == 1e7f);
    EXPECT_OK(TAC(world_shift_origin)(world, vec_xyz(1e7f, 0, 0)));
    EXPECT_NEAR(state_of(world, slow).position.x, 0.25, 1e-5);
    TAC(world_destroy)(world);
}

TEST(a_bad_origin_is_refused) {
    World *world = TAC(world_create)(NULL);
    add_ball(world, 9e14f);
    uint64_t before = TAC(world_checksum)(world);
    EXPECT(TAC(world_shift_origin)(world, vec_xyz(-9e14f, 0, 0)) == TAC_ERROR_ARGUMENT);
    EXPECT_ERROR(TAC(world_last_error)(world), TAC_ERROR_ARGUMENT, "origin would put a body past");
    EXPECT(TAC(world_shift_origin)(world, vec_xyz(0, NAN, 0)) == TAC_ERROR_ARGUMENT);
    EXPECT_ERROR(TAC(world_last_error)(world), TAC_ERROR_ARGUMENT, "origin");
    EXPECT(TAC(world_shift_origin)(NULL, (Vec){0}) == TAC_ERROR_ARGUMENT);
    EXPECT(TAC(world_checksum)(world) == before);
    TAC(world_destroy)(world);
}

// A ray at a turned box, against the closed form for the positions that were asked for.
static double worst_ray_error(double distance) {
    World *world = strict_world((WorldDesc){0});
    double worst = 0;
    for (int i = 0; i < 100; i++) {
        double from = distance + random_float(0, 1), to = from + random_float(3, 5);
        Thing box = add_thing(world, (BodyDesc){.position.x = (float)to, .rotation = about_z(0.3f)},
                              (ColliderDesc){box_of_size(1, 1)});
        Hit hit = TAC(world_raycast)(world, (Ray){{(float)from}, {1}}, (Filter){0});
        worst = fmax(worst, fabs(hit.distance - (to - from - 0.5 / cos(0.3))));
        TAC(body_destroy)(world, box.body);
    }
    TAC(world_destroy)(world);
    return worst;
}

// The table in docs/world.md is what this prints.
TEST(errors_far_from_the_origin_follow_the_spacing_of_floats) {
    enum { STEPS = 300 };
    seed_case(0);
    Yard near = make_yard((Vec){0}, true, (tac_allocator){0});
    run(near.world, STEPS, 0);
    for (int power = 2; power <= 7; power++) {
        float distance = (float)pow(10, power), spacing = nextafterf(distance, INFINITY) - distance;
        Yard far = make_yard(vec_xyz(distance, distance, distance), true, (tac_allocator){0});
        int exits = run(far.world, STEPS, TAC_EXIT);
        double stack = offset_error(&far, far.crates[CRATES - 1], &near, near.crates[CRATES - 1]);
        double walk = offset_error(&far, far.walker, &near, near.walker);
        double ray = worst_ray_error(distance);
        bool sleeps = TAC(body_asleep)(far.world, far.crates[0].body);
        print_message("at %g: spacing %.2g, stack %.2g, walk %.2g, ray %.2g, exits %d, asleep %d\n",
                      distance, spacing, stack, walk, ray, exits, sleeps);
        EXPECT(ray < spacing + 1e-6);
        EXPECT(power == 7 || (stack < spacing && walk < spacing && exits == 0 && sleeps));
        TAC(world_destroy)(far.world);
    }
    TAC(world_destroy)(near.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shifted_world_goes_on_as_its_twin_does),
        cmocka_unit_test(sleepers_sleep_on_and_a_snapshot_keeps_its_own_origin),
        cmocka_unit_test(queries_and_events_follow_the_shift_with_each_index),
        cmocka_unit_test(a_shift_gives_back_what_rounding_hid),
        cmocka_unit_test(a_bad_origin_is_refused),
        cmocka_unit_test(errors_far_from_the_origin_follow_the_spacing_of_floats)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
