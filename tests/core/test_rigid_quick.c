// Bodies that go several times their size in a step: what they are told, and what may stop them.
#include "support/rigid.h"

// The row of cells that is under y = 0, and from 0 to 1 on z.
static TAC(coords) cell_under(int x) {
    TAC(coords) cell = {{x + 4, 1}};
    if (DIM == 3)
        cell.at[DIM - 1] = 4;
    return cell;
}

static uint32_t part_under(const World *world, float x) {
    Hit hit = TAC(world_raycast)(world, (Ray){vec_xyz(x, 0.1f, 0.5f), {.y = -1}}, (Filter){0});
    EXPECT(hit.hit);
    return hit.other.part;
}

static bool keep_response(const World *world, TAC(response) *response, void *last) {
    (void)world;
    *(TAC(response) *)last = *response;
    return true;
}

TEST(a_hook_is_told_where_a_slanting_shot_meets_the_ground) {
    World *world = strict_world((WorldDesc){0});
    pave(world, CELLS, 0);
    uint32_t struck = part_under(world, 10.5f);
    add_thing(world, (BodyDesc){TAC_DYNAMIC, vec_xyz(5.5f, 2.25f, 0.5f), .velocity = {600, -240}},
              (ColliderDesc){ball_of(0.25f), .material = {.friction = TAC_ZERO, .restitution = 1}});
    TAC(response) told = {0};
    EXPECT_OK(TAC(world_set_contact_hook)(world, keep_response, &told));
    EXPECT(step(world, DT).count == 1 && told.other.part == struck);
    EXPECT_NEAR(told.point.x, 10.5, 0.01);
    TAC(world_destroy)(world);
}

static bool drop_part(const World *world, TAC(response) *response, void *part) {
    (void)world;
    return response->other.body_data || response->other.part != *(uint32_t *)part;
}

// A ball lies in a cell of water, with a gap and then a wall beside it, and is struck toward those.
TEST(a_dropped_cell_leaves_the_rest_of_its_level_solid) {
    World *world = strict_world((WorldDesc){0});
    Thing level = pave(world, CELLS, 0);
    TAC(coords) all = {{99, 99}}, one = {{1, 1}};
    all.at[DIM - 1] = 99;
    one.at[DIM - 1] = 1;
    EXPECT_OK(TAC(collider_fill)(world, level.collider, (TAC(coords)){{0}}, all, 0));
    EXPECT_OK(TAC(collider_fill)(world, level.collider, cell_under(0), one, 1));
    EXPECT_OK(TAC(collider_fill)(world, level.collider, cell_under(2), one, 1));
    uint32_t water = part_under(world, 0.5f);
    EXPECT_OK(TAC(world_set_contact_hook)(world, drop_part, &water));
    Thing ball = add_dynamic(world, vec_xyz(0.5f, -0.5f, 0.5f), ball_of(0.25f), (Material){0});
    BodyDesc heavy = {TAC_DYNAMIC, vec_xyz(-0.3f, -0.5f, 0.5f), .velocity = {300},
                      .user_data = cookie(1), .physics.mass = 100};
    Thing hammer = add_thing(world, heavy, (ColliderDesc){.shape = ball_of(0.25f)});
    EXPECT_OK(TAC(body_set_excluded)(world, hammer.body, level.body, true));
    step(world, DT);
    EXPECT_NEAR(state_of(world, ball).position.x, 1.8, 0.15);
    TAC(world_destroy)(world);
}

static bool drop_all(const World *world, TAC(response) *response, void *context) {
    (void)world, (void)response, (void)context;
    return false;
}

TEST(a_ghost_goes_through_any_floor_unslowed) {
    for (Paving paving = CELLS; paving <= SURFACE; paving++) {
        for (int speed = 5; speed < 400; speed *= 2) {
            World *world = strict_world((WorldDesc){0});
            pave(world, paving, 0);
            EXPECT_OK(TAC(world_set_contact_hook)(world, drop_all, NULL));
            BodyDesc desc = {TAC_DYNAMIC, {0, 1}, .velocity = {(float)speed / 2, (float)-speed}};
            Thing ghost = add_thing(world, desc, (ColliderDesc){.shape = ball_of(0.1f)});
            run(world, 60, 0);
            EXPECT_NEAR(state_of(world, ghost).position.y, 1 - speed, 1e-3);
            TAC(world_destroy)(world);
        }
    }
}

TEST(a_one_way_body_falls_through_a_one_way_ledge) {
    World *world = strict_world((WorldDesc){0});
    add_thing(world, (BodyDesc){0}, (ColliderDesc){box_of_size(10, 0.2f), .one_way.y = 1});
    Thing plank = add_thing(world, (BodyDesc){TAC_DYNAMIC, {0, 1}, .velocity = {0, -240}},
                            (ColliderDesc){box_of_size(0.5f, 0.5f), .one_way.y = 1});
    step(world, DT);
    EXPECT_NEAR(state_of(world, plank).position.y, -3, 1e-4);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hook_is_told_where_a_slanting_shot_meets_the_ground),
        cmocka_unit_test(a_dropped_cell_leaves_the_rest_of_its_level_solid),
        cmocka_unit_test(a_ghost_goes_through_any_floor_unslowed),
        cmocka_unit_test(a_one_way_body_falls_through_a_one_way_ledge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
