#include "io/stage.h"

#include <stdlib.h>
#include <string.h>

bool fail_as_world_did(Field field, const World *world) {
    tac_error cause = TAC(world_last_error)(world);
    return tac_field_pass_on(field, &cause);
}

bool reserve_bodies(Field field, Stage *stage, size_t count) {
    Body *grown = realloc(stage->bodies, (stage->body_count + count + 1) * sizeof *grown);
    if (grown)
        stage->bodies = grown;
    return grown || tac_field_out_of_memory(field);
}

bool enrol_body(Field field, Stage *stage, Body body) {
    const char *name = TAC(body_get)(stage->world, body).name;
    size_t place = stage->body_count++;
    stage->bodies[place] = body;
    if (place < stage->layer_count && json_object_get(stage->places, name))
        return true;
    return json_object_set_new_nocheck(stage->places, name, json_integer((json_int_t)place)) == 0 ||
           tac_field_out_of_memory(field);
}

Body next_namesake(const Stage *stage, Body body) {
    const char *name = TAC(body_get)(stage->world, body).name;
    bool passed = false;
    for (size_t i = (size_t)json_integer_value(json_object_get(stage->places, name));
         i < stage->layer_count; i++) {
        if (passed && strcmp(TAC(body_get)(stage->world, stage->bodies[i]).name, name) == 0)
            return stage->bodies[i];
        passed = passed || stage->bodies[i].id == body.id;
    }
    return (Body){0};
}

static void relay_error(const tac_error *error, void *context) {
    const Stage *stage = context;
    if (stage->creation_error)
        *stage->creation_error = *error;
    if (stage->on_error)
        stage->on_error(error, stage->error_context);
}

static bool create_world(const Field *root, TAC(world_desc) desc, Stage *stage) {
    enum { MOST_SUBSTEPS = 64 };
    if (!tac_read_positive(member(root, "unit"), &desc.unit) ||
        !tac_read_int(member(root, "substeps"), 1, MOST_SUBSTEPS, &desc.substeps) ||
        !read_vec(member(root, "gravity"), &desc.gravity))
        return false;
    stage->on_error = desc.on_error;
    stage->error_context = desc.error_context;
    desc.on_error = relay_error;
    desc.error_context = stage;
    stage->creation_error = root->error;
    stage->world = TAC(world_create)(&desc);
    stage->creation_error = NULL;
    return stage->world != NULL;
}

static bool read_layers(Field list, World *world) {
    for (size_t i = 0; i < item_count(&list); i++) {
        const char *name = "";
        if (!tac_read_string(item(&list, i), &name))
            return false;
        if (TAC(layer_add)(world, name) < 0)
            return fail_as_world_did(item(&list, i), world);
    }
    return tac_read_array(list);
}

static bool read_ignored_layers(Field list, World *world) {
    for (size_t i = 0; i < item_count(&list); i++) {
        Field pair = item(&list, i);
        int a = 0, b = 0;
        if (item_count(&pair) != 2)
            return tac_field_expected(pair, "an array of two layers");
        if (!read_layer(item(&pair, 0), world, &a) || !read_layer(item(&pair, 1), world, &b))
            return false;
        if (TAC(layer_set_collides)(world, a, b, false) != TAC_OK)
            return fail_as_world_did(pair, world);
    }
    return tac_read_array(list);
}

static bool exclude(Field pair, const Stage *stage, Body first_a, Body first_b) {
    for (Body a = first_a; a.id != 0; a = next_namesake(stage, a))
        for (Body b = first_b; b.id != 0; b = next_namesake(stage, b))
            if (TAC(body_set_excluded)(stage->world, a, b, true) != TAC_OK)
                return fail_as_world_did(pair, stage->world);
    return true;
}

static bool read_excluded_bodies(Field list, const tac_scene *scene) {
    for (size_t i = 0; i < item_count(&list); i++) {
        Field pair = item(&list, i);
        Body a = {0}, b = {0};
        if (item_count(&pair) != 2)
            return tac_field_expected(pair, "an array of two bodies");
        if (!read_body_name(item(&pair, 0), scene, &a) ||
            !read_body_name(item(&pair, 1), scene, &b))
            return false;
        if (a.id == b.id)
            return tac_field_fail(pair, "names one body twice");
        if (!exclude(pair, scene->stage, a, b))
            return false;
    }
    return tac_read_array(list);
}

static bool stage_create(tac_scene *scene, const Field *root, const void *world_desc) {
    const TAC(world_desc) *given = world_desc, desc = given ? *given : (TAC(world_desc)){0};
    Stage *stage = scene->stage = calloc(1, sizeof *stage);
    if (!stage)
        return tac_field_out_of_memory(*root);
    Assets assets = {.beside = root->file, .allocator = desc.allocator};
    stage->places = json_object();
    bool good = (stage->places || tac_field_out_of_memory(*root)) &&
                create_world(root, desc, stage) &&
                read_layers(member(root, "layers"), stage->world) &&
                read_ignored_layers(member(root, "ignore"), stage->world) &&
                read_maps(member(root, "maps"), stage, &assets) &&
                read_bodies(member(root, "bodies"), stage, &assets);
    tac_assets_clear(&assets);
    scene->info.body_count = stage->body_count;
    return good && read_excluded_bodies(member(root, "exclude"), scene) &&
           read_script(member(root, "script"), scene, &stage->script);
}

static tac_status stage_step(void *context, float dt, tac_error *error) {
    Stage *stage = context;
    tac_status status = play_script(&stage->script, stage->steps_taken + 1, stage->world, error);
    if (status != TAC_OK)
        return status;
    status = TAC(world_step)(stage->world, dt);
    if (status == TAC_OK)
        stage->steps_taken++;
    else if (error)
        *error = TAC(world_last_error)(stage->world);
    return status;
}

static void stage_destroy(void *context) {
    Stage *stage = context;
    TAC(world_destroy)(stage->world);
    json_decref(stage->places);
    free(stage->bodies);
    free(stage->script.entries);
    free(stage);
}

const StageFunctions INTERNAL(stage_functions) = {stage_create, stage_step, stage_destroy};

static const Stage *stage_of(const tac_scene *scene) {
    return scene && scene->info.dimensions == DIM ? scene->stage : NULL;
}

World *TAC(scene_world)(const tac_scene *scene) {
    const Stage *stage = stage_of(scene);
    return stage ? stage->world : NULL;
}

Body TAC(scene_body)(const tac_scene *scene, size_t index) {
    const Stage *stage = stage_of(scene);
    return stage && index < scene->info.body_count ? stage->bodies[index] : (Body){0};
}

Body TAC(scene_find)(const tac_scene *scene, const char *name) {
    const Stage *stage = stage_of(scene);
    const json_t *place = stage && name ? json_object_get(stage->places, name) : NULL;
    return place ? stage->bodies[json_integer_value(place)] : (Body){0};
}
