// Sleep. Islands are worked out only in a step after which some body is ready to sleep, and an
// island that sleeps is out of every array that a step reads.
#include "world/rigid/contacts.h"

static void set_awake(World *world, uint32_t slot, bool awake) {
    Simulation *simulation = &world->simulation;
    slot_set_put(&simulation->awake, slot, awake);
    simulation->sleepers += awake ? (uint32_t)-1 : 1;
    simulation->rigids.at[slot].asleep = !awake;
    simulation->rigids.at[slot].stir.is_known = false;
    simulation->rigids.at[slot].rest_time = 0;
    for_each_collider(world, slot, refresh_carried);
}

// The island keeps its contacts for the next step to start from.
static void wake_island(World *world, Island *island) {
    for (uint32_t i = 0; i < island->body_count; i++)
        set_awake(world, island->bodies[i], true);
    island->next_woken = world->simulation.woken;
    world->simulation.woken = island;
}

void wake_body(World *world, uint32_t slot) {
    Simulation *simulation = &world->simulation;
    if (slot >= simulation->rigids.count)
        return;
    Rigid *rigid = &simulation->rigids.at[slot];
    if (rigid->asleep)
        wake_island(world, rigid->island);
    rigid->rest_time = 0;
    rigid->stir.is_known = false;
}

void refresh_rigid(World *world, uint32_t slot, bool active) {
    wake_body(world, slot);
    Rigid *rigid = &world->simulation.rigids.at[slot];
    rigid->force = (Vec){0};
    rigid->torque = (Spin){0};
    slot_set_put(&world->simulation.awake, slot, active);
}

void wake_around(World *world, uint32_t collider) {
    if (world->simulation.rigids.count == 0)
        return;
    wake_body(world, world->solids.at[collider].body);
    for (uint32_t link = pair_table_first(&world->touching, collider); link != NONE;
         link = pair_table_next(&world->touching, link)) {
        uint32_t other = world->touching.pairs.at[link / 2].slots[1 - link % 2];
        if (!world->touches.at[link / 2].trigger)
            wake_body(world, world->solids.at[other].body);
    }
}

void wake_all(World *world) {
    for (uint32_t slot = 0; slot < world->simulation.rigids.count; slot++)
        wake_body(world, slot);
}

void free_woken_islands(World *world) {
    Simulation *simulation = &world->simulation;
    while (simulation->woken) {
        Island *island = simulation->woken;
        simulation->woken = island->next_woken;
        for (uint32_t i = 0; i < island->body_count; i++)
            simulation->rigids.at[island->bodies[i]].island = NULL;
        tac_release(&world->memory, island);
    }
}

void free_islands(World *world) {
    Simulation *simulation = &world->simulation;
    for (uint32_t slot = 0; slot < simulation->rigids.count; slot++) {
        Island *island = simulation->rigids.at[slot].island;
        if (is_asleep(world, slot) && island->bodies[0] == slot) {
            island->next_woken = simulation->woken;
            simulation->woken = island;
        }
    }
    free_woken_islands(world);
}

bool TAC(body_asleep)(const World *world, BodyHandle body) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error), false;
    return is_asleep(world, slot);
}

tac_status TAC(body_wake)(World *world, BodyHandle body) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error))
        return refuse(world, __func__, &error);
    wake_body(world, slot);
    return TAC_OK;
}

static uint32_t root_of(Kin *kin, uint32_t place) {
    while (kin[place].root != place)
        place = kin[place].root = kin[kin[place].root].root;
    return place;
}

// Afterward each body names its island's first body, which has the island's totals.
static void join_islands(World *world) {
    Simulation *simulation = &world->simulation;
    Kin *kin = simulation->kin.at;
    for (uint32_t place = 0; place < simulation->awake.slots.count; place++)
        kin[place] = (Kin){.root = place,
                           .restless = simulation->courses.at[place].rest_time < TIME_TO_SLEEP};
    const Contacts *contacts = &simulation->contacts;
    for (uint32_t i = 0; i < contacts->links.count; i++) {
        const uint32_t *bodies = contacts->links.at[i].bodies;
        kin[bodies[0]].contact_count++;
        if (bodies[1] == NONE) {
            uint32_t other = world->solids.at[pair_other(contacts->keys.at[i])].body;
            kin[bodies[0]].restless |= slot_set_has(&world->movers, other);
            continue;
        }
        uint32_t a = root_of(kin, bodies[0]), b = root_of(kin, bodies[1]);
        kin[max_u32(a, b)].root = min_u32(a, b);
    }
    for (uint32_t place = 0; place < simulation->awake.slots.count; place++) {
        Kin *root = &kin[kin[place].root = root_of(kin, place)];
        root->body_count++;
        root->restless |= kin[place].restless;
        root->contact_count += root == &kin[place] ? 0 : kin[place].contact_count;
    }
}

// An empty one with room for its bodies and its contacts, or null.
static Island *create_island(Memory *memory, const Kin *root) {
    size_t each = sizeof(uint64_t) + sizeof(Link) + sizeof(Manifold);
    Island *island = tac_allocate(memory, sizeof *island + root->contact_count * each +
                                              root->body_count * sizeof(uint32_t));
    if (!island)
        return NULL;
    *island = (Island){.contacts.keys.at = (uint64_t *)(island + 1)};
    island->contacts.links.at = (Link *)(island->contacts.keys.at + root->contact_count);
    island->manifolds = (Manifold *)(island->contacts.links.at + root->contact_count);
    island->bodies = (uint32_t *)(island->manifolds + root->contact_count);
    return island;
}

static void keep_contact(Island *island, uint64_t key, Link link) {
    Manifold *kept = &island->manifolds[island->contacts.keys.count];
    *kept = *link.manifold;
    link.manifold = kept;
    ARRAY_PUSH(island->contacts.keys, key);
    ARRAY_PUSH(island->contacts.links, link);
}

static void fall_asleep(World *world, Island *island) {
    for (uint32_t i = 0; i < island->body_count; i++) {
        uint32_t slot = island->bodies[i];
        world->simulation.rigids.at[slot].island = island;
        world->motions.at[slot].velocity = (Vec){0};
        world->motions.at[slot].spin = (Spin){0};
        set_awake(world, slot, false);
    }
}

bool reserve_islands(World *world) {
    Simulation *simulation = &world->simulation;
    if (!simulation->any_rested)
        return true;
    join_islands(world);
    Kin *kin = simulation->kin.at;
    for (uint32_t place = 0; place < simulation->awake.slots.count; place++)
        if (kin[place].root == place && !kin[place].restless &&
            !(kin[place].island = create_island(&world->memory, &kin[place])))
            return false;
    return true;
}

void release_reserved_islands(World *world) {
    Simulation *simulation = &world->simulation;
    for (uint32_t place = 0; simulation->any_rested && place < simulation->awake.slots.count;
         place++)
        tac_release(&world->memory, simulation->kin.at[place].island);
}

void put_islands_to_sleep(World *world) {
    Simulation *simulation = &world->simulation;
    Kin *kin = simulation->kin.at;
    uint32_t count = simulation->awake.slots.count;
    bool any = false;
    for (uint32_t place = 0; place < count; place++) {
        Island *island = kin[kin[place].root].island;
        if (island)
            island->bodies[island->body_count++] = simulation->awake.slots.at[place];
        any |= island != NULL;
    }
    if (!any)
        return;
    const Contacts *contacts = &simulation->contacts;
    for (uint32_t i = 0; i < contacts->links.count; i++) {
        Island *island = kin[kin[contacts->links.at[i].bodies[0]].root].island;
        if (island)
            keep_contact(island, contacts->keys.at[i], contacts->links.at[i]);
    }
    for (uint32_t place = 0; place < count; place++)
        if (kin[place].island)
            fall_asleep(world, kin[place].island);
}
