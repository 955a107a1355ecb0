#include "io/stage.h"

#include <stdlib.h>
#include <string.h>

bool fail_as_world_did(Field field, const World *world) {
    tac_error cause = tac_bare_cause(TAC(world_last_error)(world));
    return tac_field_pass_on(field, &cause);
}

bool reserve_bodies(Field field, Stage *stage, size_t count) {
    Body *grown = realloc(stage->bodies, (stage->body_count + count + 1) * sizeof *grown);
    if (grown)
        stage->bodies = grown;
    return grown || tac_field_out_of_memory(field);
}

bool name_body(Field field, Stage *stage, size_t place) {
    const char *name = TAC(body_get)(stage->world, stage->bodies[place]).name;
    return json_object_set_new_nocheck(stage->places, name, json_integer((json_int_t)place)) == 0 ||
           tac_field_out_of_memory(field);
}

static size_t place_of_name(const Stage *stage, const char *name) {
    const json_t *place = json_object_get(stage->places, name);
    return place ? (size_t)json_integer_value(place) : NO_BODY;
}

// Going backward leaves each name with its first layer, and each layer with the next of its name.
static bool name_layers(Field field, Stage *stage) {
    stage->layer_count = stage->body_count;
    stage->namesakes = calloc(stage->layer_count + 1, sizeof *stage->namesakes);
    if (!stage->namesakes)
        return tac_field_out_of_memory(field);
    bool good = true;
    for (size_t i = stage->layer_count; good && i-- > 0;) {
        stage->namesakes[i] =
            place_of_name(stage, TAC(body_get)(stage->world, stage->bodies[i]).name);
        good = name_body(field, stage, i);
    }
    return good;
}

size_t first_namesake(const tac_scene *scene, Body body) {
    const Stage *stage = scene->stage;
    return place_of_name(stage, TAC(body_get)(stage->world, body).name);
}

size_t next_namesake(const tac_scene *scene, size_t place) {
    const Stage *stage = scene->stage;
    return place < stage->layer_count ? stage->namesakes[place] : NO_BODY;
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

static bool exclude(Field pair, const tac_scene *scene, Body first_a, Body first_b,
                    Budget *budget) {
    const Stage *stage = scene->stage;
    size_t start_b = first_namesake(scene, first_b);
    for (size_t a = first_namesake(scene, first_a); a != NO_BODY; a = next_namesake(scene, a)) {
        for (size_t b = start_b; b != NO_BODY; b = next_namesake(scene, b)) {
            if (!tac_spend(budget, COST_ORDERS, 1, pair))
                return false;
            if (TAC(body_set_excluded)(stage->world, stage->bodies[a], stage->bodies[b], true) !=
                TAC_OK)
                return fail_as_world_did(pair, stage->world);
        }
    }
    return true;
}

static bool read_excluded_bodies(Field list, const tac_scene *scene, Budget *budget) {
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
        if (!exclude(pair, scene, a, b, budget))
            return false;
    }
    return tac_read_array(list);
}

static bool stage_create(tac_scene *scene, const Field *root, const void *world_desc,
                         Budget spent) {
    const TAC(world_desc) *given = world_desc, desc = given ? *given : (TAC(world_desc)){0};
    Stage *stage = scene->stage = calloc(1, sizeof *stage);
    if (!stage)
        return tac_field_out_of_memory(*root);
    Assets assets = {.beside = root->file, .allocator = desc.allocator, .budget = spent};
    stage->places = json_object();
    bool good = (stage->places || tac_field_out_of_memory(*root)) &&
                create_world(root, desc, stage) &&
                read_layers(member(root, "layers"), stage->world) &&
                read_ignored_layers(member(root, "ignore"), stage->world) &&
                read_maps(member(root, "maps"), stage, &assets) && name_layers(*root, stage) &&
                read_bodies(member(root, "bodies"), stage, &assets);
    spent = assets.budget;
    tac_assets_clear(&assets);
    scene->info.body_count = stage->body_count;
    return good && read_excluded_bodies(member(root, "exclude"), scene, &spent) &&
           read_script(member(root, "script"), scene, &spent, &stage->script);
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
    free(stage->namesakes);
    free(stage->script.entries.at);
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
    return stage && name ? TAC(scene_body)(scene, place_of_name(stage, name)) : (Body){0};
}
