// A scene's script. It is checked in full when it is read, so a step seldom fails halfway.
#include "io/stage.h"

#include <limits.h>
#include <stdlib.h>

struct ScriptEntry {
    int step;
    size_t place; // in the file
    size_t order; // of reading: one entry of the file may be for several layers
    Body body;
    Vec position, velocity, impulse;
    Spin spin;
    Rotation rotation;
    int layer;
    bool enabled, remove, drop;
    bool has_position, has_rotation, has_velocity, has_spin, has_impulse, has_layer, has_enabled;
};

static bool check_type(Field field, tac_body_type type, tac_body_type wanted, const char *name) {
    return !field.json || type == wanted || tac_field_fail(field, "is only for a %s body", name);
}

static bool read_motion(const Field *object, tac_body_type type, ScriptEntry *entry) {
    Field velocity = member(object, "velocity"), spin = member(object, "angular_velocity");
    Field impulse = member(object, "impulse"), drop = member(object, "drop");
    entry->has_velocity = velocity.json != NULL;
    entry->has_spin = spin.json != NULL;
    entry->has_impulse = impulse.json != NULL;
    return read_vec(velocity, &entry->velocity) && check_motion(velocity, type) &&
           read_spin(spin, &entry->spin) && check_motion(spin, type) &&
           read_vec(impulse, &entry->impulse) &&
           check_type(impulse, type, TAC_DYNAMIC, "dynamic") && tac_read_bool(drop, &entry->drop) &&
           check_type(drop, type, TAC_CHARACTER, "character");
}

static bool read_entry(Field object, const tac_scene *scene, ScriptEntry *entry) {
    const Words keys[] = {WORDS("step", "body"),
                          WORDS("position", "rotation", "velocity", "angular_velocity", "impulse",
                                "drop", "layer", "enabled", "remove")};
    const World *world = TAC(scene_world)(scene);
    Field position = member(&object, "position"), rotation = member(&object, "rotation");
    Field layer = member(&object, "layer"), enabled = member(&object, "enabled");
    *entry = (ScriptEntry){.place = object.index,
                           .has_position = position.json != NULL,
                           .has_rotation = rotation.json != NULL,
                           .has_layer = layer.json != NULL,
                           .has_enabled = enabled.json != NULL};
    return tac_check_keys(&object, keys, 2) && tac_require_keys(&object, keys[0]) &&
           tac_read_int(member(&object, "step"), 1, INT_MAX, &entry->step) &&
           read_body_name(member(&object, "body"), scene, &entry->body) &&
           read_vec(position, &entry->position) && read_rotation(rotation, &entry->rotation) &&
           read_motion(&object, TAC(body_get)(world, entry->body).type, entry) &&
           read_layer(layer, world, &entry->layer) && tac_read_bool(enabled, &entry->enabled) &&
           tac_read_bool(member(&object, "remove"), &entry->remove);
}

static int compare_entries(const void *first, const void *second) {
    const ScriptEntry *a = first, *b = second;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool add_entry(Field field, Script *script, ScriptEntry entry) {
    if (!LIST_ROOM(script->entries, 1))
        return tac_field_out_of_memory(field);
    entry.order = script->entries.count;
    script->entries.at[script->entries.count++] = entry;
    return true;
}

bool read_script(Field list, const tac_scene *scene, Budget *budget, Script *script) {
    for (size_t i = 0; i < item_count(&list); i++) {
        ScriptEntry entry;
        if (!read_entry(item(&list, i), scene, &entry))
            return false;
        for (size_t k = first_namesake(scene, entry.body); k != NO_BODY;
             k = next_namesake(scene, k)) {
            entry.body = TAC(scene_body)(scene, k);
            if (!tac_spend(budget, COST_ORDERS, 1, item(&list, i)) ||
                !add_entry(list, script, entry))
                return false;
        }
    }
    if (script->entries.count > 0)
        qsort(script->entries.at, script->entries.count, sizeof(ScriptEntry), compare_entries);
    return tac_read_array(list);
}

static bool succeeded(tac_status status, const World *world, tac_error *error) {
    if (status != TAC_OK)
        *error = TAC(world_last_error)(world);
    return status == TAC_OK;
}

static bool set_layer(World *world, Body body, int layer, tac_error *error) {
    size_t count = TAC(body_colliders)(world, body, NULL, 0);
    Collider *colliders = calloc(count + 1, sizeof *colliders);
    if (!colliders)
        return tac_file_fail(error, TAC_ERROR_MEMORY, NULL, "out of memory");
    TAC(body_colliders)(world, body, colliders, count);
    bool good = true;
    for (size_t i = 0; good && i < count; i++)
        good = succeeded(TAC(collider_set_layer)(world, colliders[i], layer), world, error);
    free(colliders);
    return good;
}

// An entry that fails can be tried again: only the impulse would count twice, and it comes last.
static bool apply(const ScriptEntry *entry, World *world, tac_error *error) {
    Body body = entry->body;
    if (!TAC(body_exists)(world, body))
        return true;
    if (entry->remove)
        return succeeded(TAC(body_destroy)(world, body), world, error);
    tac_status status = TAC_OK;
    if (entry->has_position)
        status = TAC(body_set_position)(world, body, entry->position);
    if (status == TAC_OK && entry->has_rotation)
        status = TAC(body_set_rotation)(world, body, entry->rotation);
    if (status == TAC_OK && entry->has_velocity)
        status = TAC(body_set_velocity)(world, body, entry->velocity);
    if (status == TAC_OK && entry->has_spin)
        status = TAC(body_set_angular_velocity)(world, body, entry->spin);
    if (status == TAC_OK && entry->has_enabled)
        status = TAC(body_set_enabled)(world, body, entry->enabled);
    if (status == TAC_OK && entry->drop)
        status = TAC(character_drop)(world, body);
    return succeeded(status, world, error) &&
           (!entry->has_layer || set_layer(world, body, entry->layer, error)) &&
           (!entry->has_impulse ||
            succeeded(TAC(body_apply_impulse)(world, body, entry->impulse, NULL), world, error));
}

tac_status play_script(Script *script, long long step, World *world, tac_error *error) {
    for (; script->next < script->entries.count; script->next++) {
        const ScriptEntry *entry = &script->entries.at[script->next];
        tac_error cause = {0};
        if (entry->step > step)
            break;
        if (!apply(entry, world, &cause)) {
            tac_file_fail(error, cause.status, NULL, "script[%zu]: %s", entry->place,
                          cause.message);
            return cause.status;
        }
    }
    return TAC_OK;
}
