// Shifting a world's origin. Contacts are measured from their bodies, so few of them notice.
#include "index/broad_rewind.h"
#include "world/motion.h"
#include "world/rigid/rigid.h"

static void shift_point(Vec *point, Dvec origin) {
    *point = narrow(subtract(widen(*point), origin));
}

// What rounding had left out of a far position becomes part of a near one.
static void shift_whereabouts(Whereabouts *where, Dvec origin) {
    put_exactly(where, add(subtract(widen(where->pose.position), origin), widen(where->carry)));
}

static bool stays_in_range(Vec position, Dvec origin) {
    return magnitude(subtract(widen(position), origin)) <= (double)TAC_MAX_COORDINATE;
}

static bool check_origin(const World *world, Dvec origin, tac_error *error) {
    const U32Array *aiming = &world->targets.bodies.slots;
    bool fits = true;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++)
        fits &= !slot_lives(&world->body_handles, slot) ||
                stays_in_range(world->motions.at[slot].now.pose.position, origin);
    for (uint32_t i = 0; i < aiming->count; i++)
        fits &= stays_in_range(world->targets.poses.at[aiming->at[i]].position, origin);
    return fits ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "origin would put a body past the limit of %g",
                    (double)TAC_MAX_COORDINATE);
}

// Where `inner`, which is in the block of `island`, is in the block of its copy.
static void *in_copy(Island *copy, const Island *island, const void *inner) {
    return (char *)copy + ((const char *)inner - (const char *)island);
}

// Gives the world an island that no snapshot shares. Returns it, or null if memory runs out.
static Island *own_island(World *world, Island *island) {
    Island *own = tac_copy_block(&world->memory, island);
    if (!own)
        return NULL;
    own->bodies = in_copy(own, island, island->bodies);
    own->manifolds = in_copy(own, island, island->manifolds);
    own->contacts.keys.at = in_copy(own, island, island->contacts.keys.at);
    own->contacts.links.at = in_copy(own, island, island->contacts.links.at);
    for (uint32_t i = 0; i < own->contacts.links.count; i++)
        own->contacts.links.at[i].manifold = &own->manifolds[i];
    for (uint32_t i = 0; i < own->body_count; i++)
        if (world->simulation.rigids.at[own->bodies[i]].island == island)
            world->simulation.rigids.at[own->bodies[i]].island = own;
    tac_release(&world->memory, island);
    return own;
}

static bool own_islands(World *world) {
    Simulation *simulation = &world->simulation;
    for (Island **link = &simulation->woken; *link; link = &(*link)->next_woken) {
        Island *own = own_island(world, *link);
        if (!own)
            return false;
        *link = own;
    }
    for (uint32_t slot = 0; slot < simulation->rigids.count; slot++)
        if (heads_island(&simulation->rigids.at[slot], slot) &&
            !own_island(world, simulation->rigids.at[slot].island))
            return false;
    return true;
}

static void shift_contacts(const Contacts *contacts, Dvec origin) {
    for (uint32_t i = 0; i < contacts->links.count; i++)
        shift_point(&contacts->links.at[i].manifold->where, origin);
}

static void shift_simulation(const Simulation *simulation, Dvec origin) {
    shift_contacts(&simulation->last_contacts, origin);
    for (const Island *island = simulation->woken; island; island = island->next_woken)
        shift_contacts(&island->contacts, origin);
    for (uint32_t slot = 0; slot < simulation->rigids.count; slot++)
        if (heads_island(&simulation->rigids.at[slot], slot))
            shift_contacts(&simulation->rigids.at[slot].island->contacts, origin);
}

// A zeroed one stays so.
static void shift_bump(TAC(bump) *bump, Dvec origin) {
    if (bump->other.collider.id != 0)
        shift_point(&bump->point, origin);
}

// After its body has been shifted. A new one has no report yet.
static void shift_character(World *world, uint32_t slot, Dvec origin) {
    Stance *stance = &world->characters.all.at[slot].now;
    TAC(move) *report = &stance->report;
    if (stance->is_new)
        return;
    report->position = world->motions.at[slot].now.pose.position;
    shift_bump(&report->floor, origin);
    shift_bump(&report->wall, origin);
    shift_bump(&report->ceiling, origin);
    BumpArray *bumps = &world->characters.benches.at[stance->task].bumps;
    for (size_t i = 0; i < report->bump_count; i++)
        shift_bump(&bumps->at[stance->first_bump + i], origin);
}

static void shift_bodies(World *world, Dvec origin) {
    const U32Array *aiming = &world->targets.bodies.slots;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        shift_whereabouts(&world->motions.at[slot].now, origin);
        if (slot_lives(&world->body_handles, slot) && world->bodies.at[slot].type == TAC_CHARACTER)
            shift_character(world, slot, origin);
    }
    for (uint32_t i = 0; i < aiming->count; i++)
        shift_point(&world->targets.poses.at[aiming->at[i]].position, origin);
}

// None counts as changed, for that would wake what sleeps beside it.
static void shift_colliders(World *world, Dvec origin) {
    for (uint32_t slot = 0; slot < world->solids.count; slot++) {
        if (slot_lives(&world->collider_handles, slot))
            KERNELS_FOR(INTERNAL(motion_kernels), TAC_SIMD_SCALAR)->place(world, &slot, 1);
        else // it may await its exits
            shift_point(&world->solids.at[slot].pose.position, origin);
    }
    broad_start_afresh(&world->broad);
}

tac_status TAC(world_shift_origin)(World *world, Vec origin) {
    tac_error error;
    Dvec by = widen(origin);
    if (!check_between_steps(world, "shift", &error) || !check_vec(origin, "origin", &error) ||
        !check_origin(world, by, &error) ||
        !check_memory(world->snapshots == 0 || own_islands(world), &error))
        return refuse(world, __func__, &error);
    shift_bodies(world, by);
    shift_colliders(world, by);
    shift_simulation(&world->simulation, by);
    for (uint32_t i = 0; i < world->events.count; i++)
        if (!(world->events.at[i].type & TAC_EXIT))
            shift_point(&world->events.at[i].point, by);
    return TAC_OK;
}
