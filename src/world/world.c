// Making and destroying a world.
#include "world/rigid/rigid.h"

enum { DEFAULT_SUBSTEPS = 4, MAX_SUBSTEPS = 64 };

static bool check_desc(const TAC(world_desc) *desc, tac_error *error) {
    return CHECK_RESERVED(desc, "desc", error) &&
           tac_check_allocator(&desc->allocator, "desc.allocator", error) &&
           check_vec(desc->gravity, "desc.gravity", error) &&
           ((desc->substeps >= 0 && desc->substeps <= MAX_SUBSTEPS) ||
            tac_fail(error, TAC_ERROR_ARGUMENT, "desc.substeps is %d, not 0 to %d", desc->substeps,
                     MAX_SUBSTEPS)) &&
           check_floats(&desc->unit, 1, "desc", ".unit", error) &&
           (desc->unit >= 0 || tac_fail(error, TAC_ERROR_ARGUMENT, "desc.unit is negative"));
}

static bool start(World *world, const TAC(world_desc) *desc, tac_error *error) {
    world->unit = desc->unit > 0 ? desc->unit : 1;
    world->gravity = desc->gravity;
    world->simulation.substeps = desc->substeps > 0 ? desc->substeps : DEFAULT_SUBSTEPS;
    world->layer_count = 1;
    for (int layer = 0; layer < TAC_MAX_LAYERS; layer++)
        world->collides_with[layer] = TAC_ALL_LAYERS;
    world->body_handles.mark = world->collider_handles.mark = tac_new_world_mark();
    world->departed = world->first_listener = world->free_listener = NONE;
    BroadSettings settings = {desc->index, desc->cell_size, desc->threads,
                              desc->simd,  desc->max_pairs, "index"};
    if (!broad_init(&world->broad, settings, &world->memory, error))
        return false;
    world->broad.items.usual_layers = TAC_LAYER(0);
    world->broad.sweep.any_order = true; // what comes of the pairs is sorted
    size_t threads = (size_t)world->broad.jobs.threads.count;
    world->findings = tac_allocate_zeroed(&world->memory, threads * sizeof(Findings));
    return check_memory(world->findings != NULL, error);
}

World *TAC(world_create)(const TAC(world_desc) *desc) {
    TAC(world_desc) given = desc ? *desc : (TAC(world_desc)){0};
    ErrorLog log = {.callback = given.on_error, .context = given.error_context};
    Memory memory = {.allocator = given.allocator};
    tac_error error;
    World *world = NULL;
    if (check_desc(&given, &error) &&
        check_memory((world = tac_allocate_zeroed(&memory, sizeof *world)) != NULL, &error)) {
        world->memory = memory;
        world->log = log;
        if (start(world, &given, &error))
            return world;
    }
    TAC(world_destroy)(world);
    tac_log_error(&log, __func__, &error);
    return NULL;
}

static void free_bodies_and_colliders(World *world) {
    Memory *memory = &world->memory;
    for (uint32_t slot = 0; slot < world->names.count; slot++)
        tac_release(memory, world->names.at[slot]);
    for (uint32_t slot = 0; slot < world->solids.count; slot++)
        TAC(shape_release)(&world->solids.at[slot].shape);
    tac_handles_free(memory, &world->body_handles);
    tac_handles_free(memory, &world->collider_handles);
    ARRAY_FREE(memory, world->bodies);
    ARRAY_FREE(memory, world->names);
    ARRAY_FREE(memory, world->body_tags);
    ARRAY_FREE(memory, world->first_listeners);
    ARRAY_FREE(memory, world->first_departed);
    ARRAY_FREE(memory, world->motions);
    ARRAY_FREE(memory, world->starts);
    ARRAY_FREE(memory, world->colliders);
    ARRAY_FREE(memory, world->solids);
    ARRAY_FREE(memory, world->collider_data);
    ARRAY_FREE(memory, world->offsets);
    ARRAY_FREE(memory, world->scalings);
    ARRAY_FREE(memory, world->finishes);
    ARRAY_FREE(memory, world->gaits);
    ARRAY_FREE(memory, world->edited_near);
    ARRAY_FREE(memory, world->moved);
    ARRAY_FREE(memory, world->undo.aims);
    ARRAY_FREE(memory, world->undo.last_moves);
    ARRAY_FREE(memory, world->targets.poses);
    slot_set_free(memory, &world->targets.bodies);
    free_characters(world);
    free_simulation(world);
    tac_pair_table_free(memory, &world->exclusions);
    slot_set_free(memory, &world->movers);
    slot_set_free(memory, &world->reborn);
    slot_set_free(memory, &world->carried);
    slot_set_free(memory, &world->withdrawn);
}

static void free_events(World *world) {
    Memory *memory = &world->memory;
    for (int i = 0; world->findings && i < world->broad.jobs.threads.count; i++) {
        ARRAY_FREE(memory, world->findings[i].began);
        ARRAY_FREE(memory, world->findings[i].seen);
        ARRAY_FREE(memory, world->findings[i].crossed);
    }
    tac_release(memory, world->findings);
    tac_pair_table_free(memory, &world->touching);
    ARRAY_FREE(memory, world->touches);
    ARRAY_FREE(memory, world->began);
    ARRAY_FREE(memory, world->ended);
    ARRAY_FREE(memory, world->crossed);
    ARRAY_FREE(memory, world->ended_places);
    ARRAY_FREE(memory, world->stays);
    ARRAY_FREE(memory, world->sort_scratch);
    ARRAY_FREE(memory, world->events);
    ARRAY_FREE(memory, world->listeners);
}

void free_if_unwanted(World *world) {
    if (world->is_destroyed && world->snapshots == 0)
        tac_release_owner(&world->memory, world);
}

void TAC(world_destroy)(World *world) {
    if (!world)
        return;
    tac_error error;
    if (!check_between_steps(world, "destroy", &error)) {
        refuse(world, __func__, &error);
        return;
    }
    free_bodies_and_colliders(world);
    free_events(world);
    tac_text_pool_free(&world->memory, &world->tags);
    broad_free(&world->broad);
    world->is_destroyed = true;
    free_if_unwanted(world);
}

tac_error TAC(world_last_error)(const World *world) {
    return world ? tac_log_last((ErrorLog *)&world->log)
                 : (tac_error){TAC_ERROR_ARGUMENT, "world is null"};
}

tac_status TAC(world_set_gravity)(World *world, Vec gravity) {
    tac_error error;
    if (!check_pointer(world, "world", &error) || !check_vec(gravity, "gravity", &error))
        return refuse(world, __func__, &error);
    if (magnitude(subtract(widen(gravity), widen(world->gravity))) > 0)
        wake_all(world);
    world->gravity = gravity;
    return TAC_OK;
}

tac_stats TAC(world_stats)(const World *world) {
    if (!world)
        return (tac_stats){0};
    tac_stats stats = world->stats;
    stats.bodies = world->body_handles.living;
    stats.colliders = world->collider_handles.living;
    Lock *lock = (Lock *)&world->memory.lock; // a query on another thread may be allocating
    tac_lock_take(lock);
    stats.bytes = world->memory.bytes;
    tac_lock_give(lock);
    return stats;
}

size_t TAC(world_cells)(const World *world, TAC(cell) *cells, size_t capacity) {
    return world ? broad_cells(&world->broad, cells, capacity, (ErrorLog *)&world->log, __func__)
                 : 0;
}
