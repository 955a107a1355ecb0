// The scenes with enough in them for their work to be split between threads.
#ifndef TACTUS_TESTS_PORTABILITY_SCENE_CROWDS_H
#define TACTUS_TESTS_PORTABILITY_SCENE_CROWDS_H

#include "portability/stage.h"

enum { FLIERS = 2100, CRATES = 600, WALKERS = 70, SWARM_REACH = DIM == 2 ? 30 : 8 };

static inline void add_crowd(Stage *stage) {
    put_on_stage(stage, (BodyDesc){.position.y = -20.5f}, (ColliderDesc){box_of_size(1000, 1)});
    for (int i = 0; i < CRATES + WALKERS; i++) {
        int column = i / 2;
        Vec place =
            vec_xyz(1.1f * (float)column + random_float(0, 0.1f), (float)(i % 2) - 19.5f, 0);
        put_on_stage(stage,
                     (BodyDesc){i < CRATES ? TAC_DYNAMIC : TAC_CHARACTER, place, .velocity.x = 1},
                     (ColliderDesc){i % 4 == 1 ? ball_of(0.5f) : box_of_size(1, 1)});
    }
    for (int i = 0; i < FLIERS; i++) {
        BodyDesc flier = {TAC_KINEMATIC, random_vec(SWARM_REACH)};
        flier.position.y += SWARM_REACH;
        flier.velocity = random_vec(10);
        flier.angular_velocity = random_spin(3);
        put_on_stage(stage, flier, (ColliderDesc){random_shape_of((Form)(i % 3), 1)});
    }
}

static inline void play_crowd(Take *take) {
    static Stage stage;
    static Ray rays[260];
    static Hit hits[LENGTH(rays)];
    open_stage(&stage, take);
    add_crowd(&stage);
    for (int now = 0; now < 3; now++)
        step_stage(&stage, DT);
    for (int i = 0; i < LENGTH(rays); i++)
        rays[i] = ray_near(vec_xyz(0, SWARM_REACH, 0), SWARM_REACH);
    EXPECT_OK(TAC(world_raycast_batch)(stage.world, rays, LENGTH(rays), (Filter){0}, hits));
    for (int i = 0; i < LENGTH(rays); i++)
        hash_hit(take, hits[i]);
    EXPECT(TAC(world_stats)(stage.world).solved > CRATES / 2);
    TAC(world_destroy)(stage.world);
}

// Each kind of index has an order of its own for pairs, which is in the hash. So this scene runs
// them all, but for the brute one, and ignores the take's.
static inline void play_indexes(Take *take) {
    static Aabb boxes[FLIERS];
    for (tac_index_kind kind = TAC_INDEX_AUTO; kind < TAC_INDEX_BRUTE; kind++) {
        TAC(index_desc) desc = {kind, .threads = take->threads, .simd = take->simd,
                                .on_error = fail_on_error};
        TAC(index) *index = TAC(index_create)(&desc);
        for (int i = 0; i < FLIERS; i++) {
            Vec low = random_vec(SWARM_REACH);
            boxes[i] =
                (Aabb){low, vec_xyz(low.x + 0.5f, low.y + 0.7f, coordinate_of(low, DIM - 1) + 1)};
        }
        EXPECT_OK(TAC(index_set)(index, NULL, boxes, FLIERS));
        tac_id_pairs found = TAC(index_pairs)(index);
        EXPECT(found.count > FLIERS / 10);
        digest_bytes(&take->hash, found.pairs, found.count * sizeof *found.pairs);
        tac_neighbour nearest[10];
        EXPECT(TAC(index_nearest)(index, random_vec(5), 0, nearest, LENGTH(nearest)) ==
               LENGTH(nearest));
        HASH(take, nearest);
        TAC(index_destroy)(index);
    }
}

#endif
