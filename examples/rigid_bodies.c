// How do I make things stack and tumble? A tower stands until a ball knocks it down.
#include <stdio.h>
#include <tactus/tactus.h>

static tac2_body add(tac2_world *world, tac_body_type type, tac2_vec position, tac2_shape shape) {
    tac2_body body = tac2_body_create(world, &(tac2_body_desc){.type = type, .position = position});
    tac2_collider_create(world, body, &(tac2_collider_desc){.shape = shape});
    return body;
}

static void run(tac2_world *world, int seconds) {
    for (int frame = 0; frame < 60 * seconds; frame++)
        tac2_world_step(world, 1.0f / 60);
}

int main(void) {
    tac2_world *world = tac2_world_create(&(tac2_world_desc){.gravity = {0, -10}});
    add(world, TAC_STATIC, (tac2_vec){0, -1}, tac2_box((tac2_vec){200, 2}));
    tac2_body top = {0};
    for (int i = 0; i < 5; i++)
        top = add(world, TAC_DYNAMIC, (tac2_vec){0, 0.5f + (float)i}, tac2_box((tac2_vec){1, 1}));

    run(world, 3);
    float before = tac2_body_get(world, top).position.y;
    bool slept = tac2_body_asleep(world, top); // and so costs nothing

    // A mass comes from the colliders, and an impulse is a mass times a change of velocity.
    tac2_body ball = add(world, TAC_DYNAMIC, (tac2_vec){-4, 2}, tac2_circle(1));
    float mass = tac2_body_mass(world, ball).mass;
    tac2_body_apply_impulse(world, ball, (tac2_vec){15 * mass, 0}, NULL);

    run(world, 5);
    float after = tac2_body_get(world, top).position.y;
    printf("The top box slept at y = %.2f, and ends at %.2f.\n", before, after);

    tac2_world_destroy(world);
    return slept && before > 4.4f && after > 0.4f && after < 3 ? 0 : 1;
}
