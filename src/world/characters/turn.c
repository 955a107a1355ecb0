// One character's own move in a step: from its velocity to a motion, and back.
#include "world/characters/body.h"

// Room for the bumps of most moves. One that has more is made again.
enum { LIKELY_BUMPS = 8 };

bool embody(const World *world, uint32_t slot, Workbench *bench, Mover *mover) {
    const Whereabouts *now = &world->motions.at[slot].now;
    Frame frame = frame_of((Pose){.rotation = now->pose.rotation});
    tac_layers layers = 0;
    bench->limbs.count = 0;
    for (uint32_t collider = world->bodies.at[slot].first_collider; collider != NONE;
         collider = world->colliders.at[collider].next) {
        const Solid *solid = &world->solids.at[collider];
        if (solid->trigger || !world->solids.at[collider].enabled)
            continue;
        bench->failed = bench->failed || !ARRAY_ROOM((Memory *)&world->memory, bench->limbs, 1);
        if (bench->failed)
            return false;
        Placed placed = {&solid->shape, frame_within(&frame, frame_of(offset_of(world, collider)))};
        ARRAY_PUSH(bench->limbs, (Limb){convex_around(&placed),
                                        .blocked_by = world->collides_with[solid->layer]});
        layers |= world->collides_with[solid->layer];
    }
    if (layers == 0)
        return false;
    mover->sieve = (Sieve){world, {layers, TAC_TRIGGERS_SKIP}};
    mover->body = slot;
    start_mover(mover, bench->limbs.at, bench->limbs.count, exact_position(now),
                up_for(world, slot), gait_of(world, slot));
    return true;
}

// That of the surface of the floor that it stood on, as of a belt.
static Dvec belt_velocity(const World *world, const Stance *stance) {
    uint32_t floor = floor_of(world, stance);
    Vec belt = floor == NONE ? (Vec){0} : finish_of(world, floor).material.surface_velocity;
    return all_zero(&belt, DIM) ? zero_vector() : body_direction(world, floor, belt);
}

// Its flight after a move in which it tried `flight`. `ground` is the velocity of the floor that
// it stood on.
static Dvec flight_after(const Stance *before, const Move *move, Dvec flight, Dvec ground,
                         Dvec up) {
    if (move->on_floor)
        return zero_vector();
    if (before->report.on_floor || magnitude(ground) > 0) { // a new one may have been carried
        // A floor that goes down takes nothing from a jump.
        bool jumped = dot(flight, up) > 0;
        flight = advance(add(flight, ground), up, jumped ? greater(-dot(ground, up), 0) : 0);
    }
    if (move->on_ceiling && dot(flight, up) > 0)
        flight = across(flight, up);
    Dvec wall = normalized(across(widen(move->wall.normal), up));
    return dot(flight, wall) < 0 ? across(flight, wall) : flight;
}

static bool is_on_other_body(const World *world, uint32_t collider, uint32_t body) {
    return world->solids.at[collider].body != body;
}

// Returns where it ends.
static Dvec make_move(World *world, uint32_t slot, Workbench *bench, Dvec carry, Intent intent) {
    Character *character = character_of(world, slot);
    Move *report = &character->now.report;
    BumpArray *bumps = &bench->bumps;
    Mover mover; // not zeroed: it is large
    for (size_t room = LIKELY_BUMPS;; room = report->bump_count) {
        bench->failed = bench->failed || !ARRAY_ROOM(&world->memory, *bumps, room);
        if (bench->failed || !embody(world, slot, bench, &mover)) {
            Dvec end = within_limit(add(character->start, intent.motion));
            *report = (Move){narrow(end)};
            return end;
        }
        mover.bumps = bumps->at + bumps->count;
        mover.bump_capacity = bumps->capacity - bumps->count;
        if (magnitude(carry) > 0) {
            mover.scope = (Scope){is_on_other_body, carrier_of(world, slot)};
            glide(&mover, carry, false);
            mover.scope = (Scope){0};
        }
        *report = run_mover(&mover, intent);
        if (report->bump_count <= mover.bump_capacity)
            return mover.now.position;
    }
}

// As far as it has been pushed the way that it was going, it has gone already.
static Dvec less_push(Dvec motion, Dvec push) {
    Dvec direction = normalized(push);
    return advance(motion, direction, -clamped(dot(motion, direction), 0, length_of(push)));
}

Dvec take_turn(World *world, uint32_t slot, uint32_t task, Dvec carry) {
    Character *character = character_of(world, slot);
    const Stance *before = &character->before;
    Stance *now = &character->now;
    Workbench *bench = &world->characters.benches.at[task];
    double dt = (double)world->dt;
    Dvec up = up_for(world, slot), belt = belt_velocity(world, before);
    Dvec flight = within_limit(advance(widen(before->flight), gravity_on(world, slot), dt));
    if (magnitude(up) == 0)
        flight = zero_vector();
    Dvec velocity = add(across(add(widen(before->walk), belt), up), flight);
    Intent intent = {within_limit(less_push(times(velocity, dt), character->push)),
                     before->report.on_floor, before->drops,
                     before->is_new && !character->has_arrived};
    Dvec end = make_move(world, slot, bench, carry, intent);
    Dvec ground = advance(add(widen(character->floor_velocity), belt), carry, 1 / dt);
    now->flight = narrow(within_limit(flight_after(before, &now->report, flight, ground, up)));
    now->tried = narrow(velocity);
    now->drops = now->is_new = now->floor_has_left = false;
    now->task = task;
    now->first_bump = bench->bumps.count;
    bench->bumps.count += (uint32_t)now->report.bump_count;
    show_velocity(world, slot);
    return end;
}
