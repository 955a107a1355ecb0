// Characters against dynamic bodies. Such a body stops a character as a wall does, and takes the
// blow in return, as if the two had collided without a bounce.
#include "world/rigid.h"

static void push(World *world, const Bump *bump, uint32_t body) {
    const Motion *motion = &world->motions.at[body];
    const Heft *heft = heft_of(world, body);
    Frame frame = frame_of(motion->now.pose);
    Yield yield = yield_of(heft, physics_of(world, body).locks, &frame);
    Dvec arm = subtract(widen(bump->point), point_to_world(&frame, widen(heft->centre)));
    double mass = (double)heft_of(world, bump->character)->mass;
    Dvec impulse;
    if (bump->is_floor) {
        double scale = (double)or_default(physics_of(world, bump->character).gravity_scale, 1);
        impulse = times(widen(world->gravity), mass * scale * (double)world->dt);
    } else {
        Dvec inward = negated(widen(bump->normal));
        Dspin lever = moment_of(arm, inward);
        Dvec surface = add(widen(motion->velocity), swirl(widen_spin(motion->spin), arm));
        double give = 1 / mass + dot(times_each(inward, yield.inverse_mass), inward) +
                      spin_dot(lever, tensor_apply(&yield.inverse_inertia, lever));
        impulse =
            times(inward, greater(dot(subtract(widen(bump->velocity), surface), inward), 0) / give);
    }
    if (magnitude(impulse) > 0 && !bump->is_floor)
        wake_body(world, body);
    // Its weight alone keeps nothing awake.
    if (!is_asleep(world, body))
        kick_body(world, body, impulse, moment_of(arm, impulse));
}

void push_with_characters(World *world) {
    const Characters *characters = &world->characters;
    uint32_t weighed = NONE; // the last character whose weight has been put down
    for (uint32_t i = 0; i < characters->bumps.count; i++) {
        const Bump *bump = &characters->bumps.at[i];
        const Solid *solid = &world->solids.at[bump->collider];
        if (solid->type != TAC_DYNAMIC || (bump->is_floor && bump->character == weighed))
            continue;
        weighed = bump->is_floor ? bump->character : weighed;
        push(world, bump, solid->body);
    }
}
