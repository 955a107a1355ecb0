// A world's checksum. It goes by slot and by meaning, never by how memory is laid out: a table that
// is "only as long as it has to be" counts as if it had its defaults, and a set whose order follows
// the index or the threads counts as a sum.
#include "geometry/shape_digest.h"
#include "world/rigid/rigid.h"

enum { HANDLE_BITS = 48 }; // below the world's mark

static void mix_handle(Digest *digest, uint64_t id) {
    mix_word(digest, id & (((uint64_t)1 << HANDLE_BITS) - 1));
}

static void mix_slots(Digest *digest, const U32Array *slots) {
    mix_word(digest, slots->count);
    mix_numbers(digest, slots->at, slots->count * sizeof *slots->at);
}

// These say which handles will be given out next.
static void mix_handles(Digest *digest, const Handles *handles) {
    mix_slots(digest, &handles->stamps);
    mix_slots(digest, &handles->free_slots);
}

static void mix_party(Digest *digest, const Party *party) {
    mix_handle(digest, party->body.id);
    mix_handle(digest, party->collider.id);
    mix_text(digest, party->tag);
    mix_pair(digest, (uint32_t)party->layer, party->part);
}

static void mix_settings(Digest *digest, const World *world) {
    MIX(digest, world->unit);
    MIX(digest, world->gravity);
    mix_pair(digest, (uint32_t)world->simulation.substeps, world->simulation.hook != NULL);
    for (int layer = 0; layer < world->layer_count; layer++) {
        mix_text(digest, world->layer_names[layer]);
        mix_word(digest, world->collides_with[layer]);
    }
}

static void mix_contacts(Digest *digest, const Contacts *contacts) {
    enum { WORDS = sizeof(Manifold) / sizeof(uint32_t), INFINITE = 0x7F800000 };
    mix_word(digest, contacts->keys.count);
    for (uint32_t i = 0; i < contacts->keys.count; i++) {
        const Link *link = &contacts->links.at[i];
        // Forces past all reason can end as NaNs, whose bits differ between processors.
        uint32_t words[WORDS];
        memcpy(words, link->manifold, sizeof words);
        for (int k = 0; k < WORDS; k++)
            words[k] = (words[k] & INT32_MAX) > INFINITE ? UINT32_MAX : words[k];
        mix_word(digest, contacts->keys.at[i]);
        mix_pair(digest, link->point_count + 256u * link->bouncy, link->pool_offset);
        MIX(digest, words);
    }
}

static void mix_island(Digest *digest, const Island *island) {
    mix_numbers(digest, island->bodies, island->body_count * sizeof *island->bodies);
    mix_contacts(digest, &island->contacts);
}

static void mix_physics(Digest *digest, const Physics *physics) {
    const float rates[] = {physics->gravity_scale, physics->damping, physics->angular_damping,
                           physics->max_speed, physics->mass};
    MIX(digest, rates);
    MIX(digest, physics->inertia);
    MIX(digest, physics->centre);
    mix_pair(digest, physics->locks, physics->never_sleeps + 2u * physics->has_centre);
}

// Its heft follows from its colliders, and is worked out whenever it is first needed.
static void mix_rigid(Digest *digest, const Rigid *rigid, uint32_t slot) {
    mix_pair(digest, rigid->asleep, rigid->stir.is_known);
    MIX(digest, rigid->force);
    MIX(digest, rigid->torque);
    MIX(digest, rigid->rest_time);
    if (rigid->stir.is_known) {
        MIX(digest, rigid->stir.motion);
        MIX(digest, rigid->stir.sway);
    }
    if (heads_island(rigid, slot))
        mix_island(digest, rigid->island);
}

static void mix_bump(Digest *digest, const TAC(bump) *bump) {
    MIX(digest, bump->point);
    MIX(digest, bump->normal);
    mix_party(digest, &bump->other);
}

static void mix_stance(Digest *digest, const Characters *characters, const Stance *stance) {
    const TAC(move) *report = &stance->report;
    const Vec vectors[] = {stance->walk, stance->flight, stance->tried, report->position};
    const uint32_t flags[] = {stance->drops,    stance->is_new,  stance->floor_has_left,
                              report->on_floor, report->on_wall, report->on_ceiling,
                              report->crushed};
    MIX(digest, vectors);
    MIX(digest, flags);
    mix_bump(digest, &report->floor);
    mix_bump(digest, &report->wall);
    mix_bump(digest, &report->ceiling);
    for (size_t i = 0; i < report->bump_count; i++)
        mix_bump(digest, &characters->benches.at[stance->task].bumps.at[stance->first_bump + i]);
}

static Digest digest_of_body(const World *world, uint32_t slot) {
    const Body *body = &world->bodies.at[slot];
    const Motion *motion = &world->motions.at[slot];
    const SlotSet *aiming = &world->targets.bodies;
    Digest digest = NEW_DIGEST;
    mix_pair(&digest, body->first_collider, body->type + 4u * body->enabled + 8u * body->fast);
    mix_text(&digest, tag_of(world, slot));
    mix_text(&digest, name_of(world, slot));
    MIX(&digest, motion->now);
    MIX(&digest, motion->velocity);
    MIX(&digest, motion->spin);
    tac_gait gait = gait_of(world, slot);
    MIX(&digest, gait);
    Physics physics = physics_of(world, slot);
    if (!physics_is_default(&physics))
        mix_physics(&digest, &physics);
    if (slot_set_holds(aiming, slot))
        MIX(&digest, world->targets.poses.at[slot]);
    if (body->type == TAC_DYNAMIC)
        mix_rigid(&digest, &world->simulation.rigids.at[slot], slot);
    if (body->type == TAC_CHARACTER)
        mix_stance(&digest, &world->characters, &world->characters.all.at[slot].now);
    return digest;
}

static Digest digest_of_collider(const World *world, uint32_t slot) {
    const Collider *collider = &world->colliders.at[slot];
    const Solid *solid = &world->solids.at[slot];
    // One that has been changed wakes what sleeps near it, and has its contacts made anew.
    bool is_fresh = broad_has(&world->broad, slot) && broad_has_changed(&world->broad, slot);
    Digest digest = NEW_DIGEST;
    mix_pair(&digest, solid->body, collider->next);
    mix_pair(&digest, solid->layer, solid->trigger + 2u * solid->enabled + 4u * is_fresh);
    Scaling given = scaling_of(world, slot);
    mix_shape(&digest, &given.shape);
    MIX(&digest, given.scale);
    MIX(&digest, *stored_offset(world, slot));
    Finish finish = finish_of(world, slot);
    if (!all_zero(&finish, sizeof finish / sizeof(float)))
        MIX(&digest, finish);
    return digest;
}

// `touches` are the pairs' own, or null.
static void mix_table(Digest *digest, const World *world, const PairTable *table,
                      const Touch *touches) {
    uint64_t sum = 0;
    for (uint32_t place = 0; place < table->pairs.count; place++) {
        Digest pair = NEW_DIGEST;
        MIX(&pair, table->pairs.at[place].slots);
        if (touches)
            mix_pair(&pair, touches[place].trigger, touches[place].began == world->last_step);
        sum += as_member(pair);
    }
    mix_word(digest, sum);
}

static void mix_event(Digest *digest, const Event *event) {
    const float amounts[] = {event->depth, event->speed, event->impulse};
    mix_pair(digest, event->type, event->reason);
    mix_party(digest, &event->self);
    mix_party(digest, &event->other);
    MIX(digest, event->point);
    MIX(digest, event->normal);
    MIX(digest, amounts);
}

static Digest digest_of_world(const World *world) {
    Digest digest = NEW_DIGEST;
    mix_settings(&digest, world);
    mix_handles(&digest, &world->body_handles);
    mix_handles(&digest, &world->collider_handles);
    for (uint32_t slot = 0; slot < world->bodies.count; slot++)
        if (slot_lives(&world->body_handles, slot))
            mix_word(&digest, digest_of_body(world, slot));
    for (uint32_t slot = 0; slot < world->colliders.count; slot++)
        if (slot_lives(&world->collider_handles, slot))
            mix_word(&digest, digest_of_collider(world, slot));
    for (uint32_t slot = world->departed; slot != NONE; slot = world->colliders.at[slot].next)
        mix_word(&digest, digest_of_collider(world, slot));
    mix_table(&digest, world, &world->exclusions, NULL);
    mix_table(&digest, world, &world->touching, world->touches.at);
    mix_contacts(&digest, &world->simulation.last_contacts);
    for (const Island *island = world->simulation.woken; island; island = island->next_woken)
        mix_island(&digest, island);
    mix_slots(&digest, &world->moved);
    for (uint32_t i = 0; i < world->events.count; i++)
        mix_event(&digest, &world->events.at[i]);
    return digest;
}

uint64_t TAC(world_checksum)(const World *world) {
    if (!world)
        return 0;
    if (world->stepping) {
        tac_log_fail((ErrorLog *)&world->log, __func__, TAC_ERROR_ARGUMENT,
                     "a hook cannot take the checksum of its world");
        return 0;
    }
    Digest digest = digest_of_world(world);
    return digest != 0 ? digest : 1;
}
