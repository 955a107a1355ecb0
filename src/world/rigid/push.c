// Characters against dynamic bodies. Such a body stops a character as a wall does, and takes the
// blow in return, as if the two had collided without a bounce.
#include "geometry/any_shape.h"
#include "world/rigid/rigid.h"

// The point of its floor that is nearest to being under a character's middle. A flat foot touches
// at one corner or another, and its weight must not jump between them.
static Dvec foothold_of(World *world, const Bump *bump) {
    Dvec down = normalized(widen(world->gravity)), middle = centre_of_mass(world, bump->character);
    Dvec sole = advance(middle, down, dot(subtract(widen(bump->point), middle), down));
    const Shape speck = {.kind = TAC_SHAPE_BALL};
    Placed floor = placed_solid(world, bump->collider);
    return widen(shapes_distance(&(Placed){&speck, frame_at(sole)}, &floor).point_b);
}

static void push(World *world, const Bump *bump, uint32_t body) {
    const Motion *motion = &world->motions.at[body];
    Yield yield = yield_now(world, body);
    Dvec arm = subtract(widen(bump->point), centre_of_mass(world, body)),
         inward = negated(widen(bump->normal));
    Dspin lever = moment_of(arm, inward);
    Dvec surface = add(widen(motion->velocity), swirl(widen_spin(motion->spin), arm));
    double speed = dot(subtract(widen(bump->velocity), surface), inward);
    double give = 1 / (double)heft_of(world, bump->character)->mass +
                  dot(times_each(inward, yield.inverse_mass), inward) +
                  spin_dot(lever, tensor_apply(&yield.inverse_inertia, lever));
    if (speed <= 0)
        return;
    wake_body(world, body);
    kick_body(world, body, times(inward, speed / give), spin_times(lever, speed / give));
}

// A character that stands still lets its floor sleep.
static void weigh_on(World *world, const Bump *bump, uint32_t body) {
    if (is_asleep(world, body)) {
        if (shift_of(world, bump->character) < world_length(world, FLUSH) / 10)
            return;
        wake_body(world, body);
    }
    double scale = (double)or_default(physics_of(world, bump->character).gravity_scale, 1);
    Dvec weight =
        times(widen(world->gravity), (double)heft_of(world, bump->character)->mass * scale);
    add_force(&world->simulation.rigids.at[body], weight,
              moment_of(subtract(foothold_of(world, bump), centre_of_mass(world, body)), weight));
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
        (bump->is_floor ? weigh_on : push)(world, bump, solid->body);
    }
}
