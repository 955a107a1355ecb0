// The rigid bodies' part of a step.
#include "world/contacts.h"
#include "world/motion.h"
#include "world/rigid/contacts.h"

enum { LEAST_PER_TASK = 256 };

// A shorter step moves no dynamic body: the solver's rates would not fit a float.
#define LEAST_DT 1e-9f

static bool start_simulation(World *world) {
    Simulation *simulation = &world->simulation;
    simulation->solver.memory = &world->memory;
    simulation->solver.jobs = &world->broad.jobs;
    simulation->solver.simd = world->broad.items.simd;
    size_t threads = (size_t)world->broad.jobs.threads.count;
    simulation->workshops = tac_allocate_zeroed(&world->memory, threads * sizeof(Workshop));
    return simulation->workshops != NULL;
}

tac_status TAC(world_set_contact_hook)(World *world, TAC(contact_hook) *hook, void *context) {
    tac_error error;
    if (!check_pointer(world, "world", &error))
        return refuse(world, __func__, &error);
    world->simulation.hook = hook;
    world->simulation.hook_context = context;
    return TAC_OK;
}

static void take_if_usable(float *field, float wanted) {
    *field = in_range(wanted) && wanted >= TAC_ZERO ? max_float(wanted, 0) : *field;
}

static void ask_hook(World *world, uint64_t key, Link *link) {
    Simulation *simulation = &world->simulation;
    Manifold *manifold = link->manifold;
    Vec surface = surface_velocity_of(world, key);
    TAC(response) response = {party_of(world, pair_self(key)),
                              party_of(world, pair_other(key)),
                              manifold->where,
                              manifold->normal,
                              -manifold->end_gap,
                              manifold->friction,
                              manifold->restitution,
                              surface};
    response.self.part = manifold->parts[0];
    response.other.part = manifold->parts[1];
    if (!simulation->hook(world, &response, simulation->hook_context))
        link->point_count = 0;
    take_if_usable(&manifold->friction, response.friction);
    take_if_usable(&manifold->restitution, response.restitution);
    if (all_in_range(&response.surface_velocity, DIM))
        manifold->slip = narrow(
            add(widen(manifold->slip), subtract(widen(response.surface_velocity), widen(surface))));
    link->bouncy = manifold->restitution > 0;
}

bool find_rigid_contacts(World *world) {
    Simulation *simulation = &world->simulation;
    Contacts *contacts = &simulation->contacts;
    contacts->keys.count = contacts->links.count = simulation->colliders.count = 0;
    simulation->has_other_pairs = true;
    if (simulation->awake.slots.count == 0 &&
        (simulation->sleepers == 0 || world->broad.moves + world->broad.restless == 0))
        return true;
    if ((!simulation->workshops && !start_simulation(world)) || !find_solver_pairs(world) ||
        !make_contacts(world))
        return false;
    for (uint32_t i = 0; simulation->hook && i < contacts->links.count; i++)
        if (contacts->links.at[i].point_count > 0 && world->dt > 0)
            ask_hook(world, contacts->keys.at[i], &contacts->links.at[i]);
    return true;
}

typedef struct {
    World *world;
    uint32_t tasks;
    Atomic any_rested;
} Work;

// A body that is pressed far into something immovable can get through it by small steps.
static void note_crushed(Simulation *simulation, Slice share) {
    for (uint32_t i = 0; i < simulation->contacts.links.count; i++) {
        const Link *link = &simulation->contacts.links.at[i];
        if (link->bodies[1] != NONE || link->bodies[0] < share.first ||
            link->bodies[0] >= share.end)
            continue;
        Course *course = &simulation->courses.at[link->bodies[0]];
        course->needs_guard |= link->manifold->end_gap < -course->thinness / 4;
    }
}

static void follow_task(int task, void *context) {
    Work *work = context;
    World *world = work->world;
    Simulation *simulation = &world->simulation;
    Slice share = slice_of(simulation->awake.slots.count, task, work->tasks);
    note_crushed(simulation, share);
    bool any_rested = false;
    for (uint32_t place = share.first; place < share.end; place++) {
        follow_solver(world, place);
        any_rested |= simulation->courses.at[place].rest_time >= TIME_TO_SLEEP;
    }
    if (any_rested)
        atomic_set(&work->any_rested, true);
}

static void guard_task(int task, void *context) {
    const Work *work = context;
    const Simulation *simulation = &work->world->simulation;
    Slice share = slice_of(simulation->awake.slots.count, task, work->tasks);
    for (uint32_t place = share.first; place < share.end; place++)
        if (simulation->courses.at[place].needs_guard)
            guard_body(work->world, place);
}

bool move_rigid_bodies(World *world) {
    Simulation *simulation = &world->simulation;
    uint32_t count = simulation->awake.slots.count;
    simulation->moved = simulation->any_rested = false;
    if (count > 0 && world->dt >= LEAST_DT) {
        SolverSettings settings = {world->dt, simulation->substeps, world->unit};
        const Contacts *contacts = &simulation->contacts;
        if (!solver_run(&simulation->solver, contacts->links.at, contacts->links.count, settings))
            return false;
        Work work = {world, tasks_for(&world->broad.jobs, count, LEAST_PER_TASK)};
        tac_jobs_run(&world->broad.jobs, work.tasks, follow_task, &work);
        tac_jobs_run(&world->broad.jobs, work.tasks, guard_task, &work);
        simulation->moved = true;
        simulation->any_rested = atomic_get(&work.any_rested);
    }
    place_restless(world, &simulation->colliders);
    return true;
}

void unmove_rigid_bodies(World *world) {
    Simulation *simulation = &world->simulation;
    for (uint32_t place = 0; simulation->moved && place < simulation->awake.slots.count; place++) {
        uint32_t slot = simulation->awake.slots.at[place];
        Motion *motion = &world->motions.at[slot];
        motion->now = world->starts.at[slot];
        motion->velocity = simulation->courses.at[place].old_velocity;
        motion->spin = simulation->courses.at[place].old_spin;
    }
    simulation->moved = simulation->any_rested = false;
    place_restless(world, &simulation->colliders);
}

// A character can walk out from under a sleeper without ever heading for it.
static void wake_the_left(World *world) {
    for (uint32_t i = 0; i < world->ended.count && world->simulation.sleepers > 0; i++) {
        uint64_t key = world->ended.at[i];
        const uint32_t bodies[2] = {world->solids.at[key_self(key)].body,
                                    world->solids.at[key_other(key)].body};
        for (int side = 0; side < 2 && !key_trigger(key); side++)
            if (is_asleep(world, bodies[side]))
                wake_body(world, bodies[side]);
    }
}

static void commit_task(int task, void *context) {
    const Work *work = context;
    Simulation *simulation = &work->world->simulation;
    Slice share = slice_of(simulation->awake.slots.count, task, work->tasks);
    for (uint32_t place = share.first; place < share.end; place++) {
        Rigid *rigid = &simulation->rigids.at[simulation->awake.slots.at[place]];
        const Course *course = &simulation->courses.at[place];
        rigid->stir = simulation->moved && !course->was_stopped ? course->stir : (Stir){0};
        if (simulation->moved) {
            rigid->force = (Vec){0};
            rigid->torque = (Spin){0};
            rigid->rest_time = course->rest_time;
        }
    }
}

void commit_rigid_bodies(World *world) {
    Simulation *simulation = &world->simulation;
    free_woken_islands(world);
    Work work = {world,
                 tasks_for(&world->broad.jobs, simulation->awake.slots.count, LEAST_PER_TASK)};
    tac_jobs_run(&world->broad.jobs, work.tasks, commit_task, &work);
    if (simulation->any_rested)
        put_islands_to_sleep(world);
    simulation->moved = simulation->any_rested = false;
    Contacts finished = simulation->contacts;
    simulation->contacts = simulation->last_contacts;
    simulation->last_contacts = finished;
    simulation->turn = 1 - simulation->turn;
    wake_the_left(world);
    if (world->dt > 0)
        push_with_characters(world);
}

static void free_contacts(Memory *memory, Contacts *contacts) {
    ARRAY_FREE(memory, contacts->keys);
    ARRAY_FREE(memory, contacts->links);
}

void free_simulation(World *world) {
    Memory *memory = &world->memory;
    Simulation *simulation = &world->simulation;
    free_islands(world);
    for (int i = 0; simulation->workshops && i < world->broad.jobs.threads.count; i++) {
        Workshop *shop = &simulation->workshops[i];
        ARRAY_FREE(memory, shop->manifolds[0]);
        ARRAY_FREE(memory, shop->manifolds[1]);
        ARRAY_FREE(memory, shop->near);
        ARRAY_FREE(memory, shop->patches);
        free_contacts(memory, &shop->contacts);
    }
    tac_release(memory, simulation->workshops);
    ARRAY_FREE(memory, simulation->rigids);
    slot_set_free(memory, &simulation->awake);
    ARRAY_FREE(memory, simulation->courses);
    ARRAY_FREE(memory, simulation->kin);
    ARRAY_FREE(memory, simulation->colliders);
    ARRAY_FREE(memory, simulation->pairs);
    ARRAY_FREE(memory, simulation->sort_scratch);
    free_contacts(memory, &simulation->contacts);
    free_contacts(memory, &simulation->last_contacts);
    solver_free(&simulation->solver);
}
