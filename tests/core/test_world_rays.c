// A batch of rays takes another way through a world than a lone ray does, and must end at the same
// hit, to the bit.
#include "support/concaves.h"
#include "support/worlds.h"

enum { RAYS = 400, THINGS = 250, SIDE = DIM == 2 ? 16 : 3 };

static Ray rays[RAYS];

static uint64_t digest_of(const Hit *hit) {
    uint64_t digest = hit->other.collider.id + hit->other.part + hit->back_face;
    digest_hit(&digest, hit);
    return digest;
}

// Returns how many hit.
static int check_rays_on(const World *world, Filter filter) {
    static Hit hits[RAYS];
    int count = 0;
    memset(hits, 1, sizeof hits);
    EXPECT_OK(TAC(world_raycast_batch)(world, rays, RAYS, filter, hits));
    for (int i = 0; i < RAYS; i++) {
        Hit alone = TAC(world_raycast)(world, rays[i], filter);
        EXPECT(digest_of(&hits[i]) == digest_of(&alone));
        count += alone.hit;
    }
    return count;
}

static void add_random_thing(World *world, Vec position, float size) {
    Compound compound = one_in(12)
                            ? random_compound(concave_kinds[random_below(CONCAVE_KINDS)], size)
                            : compound_of_convex(random_shape(size));
    add_thing(world,
              (BodyDesc){one_in(3) ? TAC_KINEMATIC : TAC_STATIC, position, random_rotation()},
              (ColliderDesc){.shape = compound.shape,
                             .offset = random_pose(size),
                             .layer = random_below(2),
                             .trigger = one_in(10)});
    release_compound(&compound);
}

// The rays' directions are of any length, and some rays come from afar.
static void check_random_scene(WorldDesc desc, float size, float away) {
    World *world = strict_world(desc);
    EXPECT(TAC(layer_add)(world, "other") == 1);
    Vec middle = random_vec_of_length(away);
    for (int i = 0; i < THINGS; i++) {
        add_random_thing(world, vec_advanced(middle, random_vec(2 * SIDE), size), size);
        for (int frame = 0; i == THINGS / 2 && frame < 20; frame++) // so that half of them rest
            step(world, 0);
    }
    for (int i = 0; i < RAYS; i++) {
        Vec direction = random_vec_of_length(1);
        Vec origin = vec_advanced(middle, random_vec(2 * SIDE), size);
        rays[i] = (Ray){vec_advanced(origin, direction, one_in(8) ? -1000 * size : 0),
                        vec_advanced((Vec){0}, direction, one_in(4) ? 1e-30f : 1e6f),
                        one_in(3) ? random_float(0, 20) * size : 0};
    }
    EXPECT(check_rays_on(world, (Filter){0}) > RAYS / 10);
    EXPECT(check_rays_on(world, (Filter){.layers = TAC_LAYER(1), .skip_back_faces = true}) > 0);
    TAC(world_destroy)(world);
}

TEST(shapes_of_every_kind_at_any_scale) {
    static const float scales[][2] = {{1, 0}, {1, 1e5f}, {1e-4f, 0}, {1e4f, 1e7f}};
    for (int round = 0; round < LENGTH(scales); round++) {
        FOR_EACH_SIMD (simd) {
            seed_case((uint64_t)round * 10 + simd);
            check_random_scene((WorldDesc){.simd = simd}, scales[round][0], scales[round][1]);
        }
    }
    check_random_scene((WorldDesc){.index = TAC_INDEX_GRID}, 1, 0);
}

static Vec random_whole_vec(int least, int most) {
    float at[DIM];
    for (int k = 0; k < DIM; k++)
        at[k] = (float)(least + random_below(most - least + 1));
    return vec_from(at);
}

// These rays run along faces, graze balls, and meet several shapes at one corner.
TEST(ties_and_grazes_on_a_lattice) {
    FOR_EACH_SIMD (simd) {
        seed_case(simd);
        World *world = strict_world((WorldDesc){.simd = simd});
        for (int i = 0; i < THINGS / 4; i++)
            add_thing(world, (BodyDesc){.position = random_whole_vec(-2 * SIDE, 2 * SIDE)},
                      (ColliderDesc){.shape = i % 2 ? ball_of(2) : TAC(box)(vec_xyz(4, 4, 4))});
        for (int i = 0; i < RAYS; i++) {
            Vec direction = random_whole_vec(-1, 1);
            rays[i] = (Ray){random_whole_vec(-2 * SIDE, 2 * SIDE),
                            same_vec(direction, (Vec){0}) ? vec_xyz(1, -0.0f, 0) : direction,
                            (float)random_below(12)};
        }
        EXPECT(check_rays_on(world, (Filter){0}) > RAYS / 10);
        TAC(world_destroy)(world);
    }
}

TEST(a_heap_that_is_too_much_to_list) {
    seed_case(0);
    World *world = strict_world((WorldDesc){0});
    for (int i = 0; i < THINGS; i++)
        add_thing(world, (BodyDesc){.position = random_vec(0.1f)},
                  (ColliderDesc){.shape = ball_of(1)});
    for (int i = 0; i < RAYS; i++) {
        Vec direction = random_vec_of_length(1);
        rays[i] = (Ray){vec_advanced((Vec){0}, direction, -3), direction};
    }
    EXPECT(check_rays_on(world, (Filter){0}) == RAYS);
    TAC(world_destroy)(world);
}

TEST(nothing_to_hit) {
    World *world = strict_world((WorldDesc){0});
    for (int i = 0; i < RAYS; i++)
        rays[i] = (Ray){vec_xyz(5, (float)i, 0), vec_xyz(1, 0, 0)};
    EXPECT(check_rays_on(world, (Filter){0}) == 0);
    add_ball(world, 0);
    EXPECT(check_rays_on(world, (Filter){0}) == 0);
    rays[RAYS - 1] = (Ray){vec_xyz(5, 0, 0), vec_xyz(-1, 0, 0)};
    EXPECT(check_rays_on(world, (Filter){0}) == 1);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(shapes_of_every_kind_at_any_scale),
                                       cmocka_unit_test(ties_and_grazes_on_a_lattice),
                                       cmocka_unit_test(a_heap_that_is_too_much_to_list),
                                       cmocka_unit_test(nothing_to_hit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
