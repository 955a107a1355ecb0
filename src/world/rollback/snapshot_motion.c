// The parts of a snapshot that lie in each thread's own memory, or in blocks of their own: the
// solver's last contacts, the islands, and the characters' stances. An island never changes once it
// is made, so it is shared.
#include "world/rigid/rigid.h"
#include "world/rollback/snapshot.h"

static bool is_character(const World *world, uint32_t slot) {
    return slot < world->bodies.count && world->bodies.at[slot].type == TAC_CHARACTER;
}

static bool reserve_contacts(Memory *memory, Contacts *contacts, uint32_t count) {
    return ARRAY_RESERVE(memory, contacts->keys, count) &&
           ARRAY_RESERVE(memory, contacts->links, count);
}

// The links of `to` point into `manifolds`.
static void copy_contacts(Contacts *to, Manifold *manifolds, const Contacts *from) {
    to->keys.count = to->links.count = from->keys.count;
    for (uint32_t i = 0; i < from->keys.count; i++) {
        manifolds[i] = *from->links.at[i].manifold;
        to->keys.at[i] = from->keys.at[i];
        to->links.at[i] = from->links.at[i];
        to->links.at[i].manifold = &manifolds[i];
    }
}

// The snapshot's links must follow its manifolds when those move.
static bool reserve_manifolds(Snapshot *snapshot, Memory *memory, uint32_t count) {
    if (count <= snapshot->manifolds.capacity)
        return true;
    if (!ARRAY_RESERVE(memory, snapshot->manifolds, count))
        return false;
    for (uint32_t i = 0; i < snapshot->manifolds.count; i++)
        snapshot->state.simulation.last_contacts.links.at[i].manifold = &snapshot->manifolds.at[i];
    return true;
}

bool reserve_to_save_motion(Snapshot *snapshot, World *world) {
    Memory *memory = &world->memory;
    const Simulation *simulation = &world->simulation;
    size_t islands = simulation->sleepers, stances = 0, bumps = 0;
    for (const Island *island = simulation->woken; island; island = island->next_woken)
        islands++;
    for (uint32_t slot = 0; slot < world->characters.all.count; slot++) {
        stances += is_character(world, slot);
        bumps +=
            is_character(world, slot) ? world->characters.all.at[slot].now.report.bump_count : 0;
    }
    uint32_t contacts = simulation->last_contacts.keys.count;
    return reserve_contacts(memory, &snapshot->state.simulation.last_contacts, contacts) &&
           reserve_manifolds(snapshot, memory, contacts) &&
           // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
           ARRAY_RESERVE(memory, snapshot->islands, islands) &&
           ARRAY_RESERVE(memory, snapshot->stances, stances) &&
           ARRAY_RESERVE(memory, snapshot->bumps, bumps);
}

static void release_islands(Snapshot *snapshot) {
    while (snapshot->islands.count > 0)
        tac_release(&snapshot->world->memory, snapshot->islands.at[--snapshot->islands.count]);
}

static void save_islands(Snapshot *snapshot, const Simulation *simulation) {
    release_islands(snapshot);
    for (Island *island = simulation->woken; island; island = island->next_woken)
        ARRAY_PUSH(snapshot->islands, tac_share_block(island));
    snapshot->woken_count = snapshot->islands.count;
    for (uint32_t slot = 0; simulation->sleepers > 0 && slot < simulation->rigids.count; slot++)
        if (heads_island(&simulation->rigids.at[slot], slot))
            ARRAY_PUSH(snapshot->islands, tac_share_block(simulation->rigids.at[slot].island));
}

static void save_stances(Snapshot *snapshot, const World *world) {
    const Characters *characters = &world->characters;
    snapshot->stances.count = snapshot->bumps.count = 0;
    for (uint32_t slot = 0; slot < characters->all.count; slot++) {
        if (!is_character(world, slot))
            continue;
        const Stance *stance = &characters->all.at[slot].now;
        SavedStance *saved = &snapshot->stances.at[snapshot->stances.count++];
        *saved = (SavedStance){slot, *stance};
        saved->stance.task = 0;
        saved->stance.first_bump = snapshot->bumps.count;
        for (uint32_t i = 0; i < stance->report.bump_count; i++)
            ARRAY_PUSH(snapshot->bumps,
                       characters->benches.at[stance->task].bumps.at[stance->first_bump + i]);
    }
}

void save_motion(Snapshot *snapshot, World *world) {
    const Contacts *contacts = &world->simulation.last_contacts;
    copy_contacts(&snapshot->state.simulation.last_contacts, snapshot->manifolds.at, contacts);
    snapshot->manifolds.count = contacts->keys.count;
    save_islands(snapshot, &world->simulation);
    save_stances(snapshot, world);
}

// All goes to the first thread's memory, which a world that had such things still has. Contacts go
// where the next step would have made its own, so that the last step's stay whole until then.
bool reserve_to_restore_motion(World *world, const Snapshot *snapshot) {
    Memory *memory = &world->memory;
    Simulation *simulation = &world->simulation;
    uint32_t contacts = snapshot->manifolds.count, bumps = snapshot->bumps.count;
    return (contacts == 0 ||
            (reserve_contacts(memory, &simulation->contacts, contacts) &&
             ARRAY_RESERVE(memory, simulation->workshops->manifolds[simulation->turn],
                           contacts))) &&
           (bumps == 0 || ARRAY_RESERVE(memory, world->characters.benches.at->bumps, bumps));
}

static void restore_contacts(Simulation *simulation, const Snapshot *snapshot) {
    const Contacts *saved = &snapshot->state.simulation.last_contacts;
    Contacts restored = simulation->contacts;
    copy_contacts(&restored,
                  saved->keys.count > 0 ? simulation->workshops->manifolds[simulation->turn].at
                                        : NULL,
                  saved);
    simulation->contacts = simulation->last_contacts;
    simulation->last_contacts = restored;
    simulation->turn = 1 - simulation->turn;
}

static void restore_islands(World *world, const Snapshot *snapshot) {
    Simulation *simulation = &world->simulation;
    if (simulation->sleepers > 0 || simulation->woken)
        free_islands(world);
    for (uint32_t i = snapshot->islands.count; i-- > 0;) {
        Island *island = tac_share_block(snapshot->islands.at[i]);
        if (i < snapshot->woken_count) {
            island->next_woken = simulation->woken;
            simulation->woken = island;
        }
    }
}

static void restore_stances(Characters *characters, const Snapshot *snapshot) {
    for (uint32_t i = 0; i < snapshot->stances.count; i++)
        characters->all.at[snapshot->stances.at[i].slot].now = snapshot->stances.at[i].stance;
    for (uint32_t i = 0; i < characters->benches.count; i++)
        characters->benches.at[i].bumps.count = 0;
    for (uint32_t i = 0; i < snapshot->bumps.count; i++)
        ARRAY_PUSH(characters->benches.at->bumps, snapshot->bumps.at[i]);
}

void restore_motion(World *world, const Snapshot *snapshot) {
    restore_contacts(&world->simulation, snapshot);
    restore_islands(world, snapshot);
    restore_stances(&world->characters, snapshot);
}

void free_saved_motion(Snapshot *snapshot) {
    Memory *memory = &snapshot->world->memory;
    release_islands(snapshot);
    ARRAY_FREE(memory, snapshot->state.simulation.last_contacts.keys);
    ARRAY_FREE(memory, snapshot->state.simulation.last_contacts.links);
    ARRAY_FREE(memory, snapshot->manifolds);
    ARRAY_FREE(memory, snapshot->islands);
    ARRAY_FREE(memory, snapshot->stances);
    ARRAY_FREE(memory, snapshot->bumps);
}
