#include "io/scene.h"

#include "base/reserved.h"
#include "io/read/json.h"
#include "io/read/words.h"

#include <stdlib.h>

enum { FORMAT_VERSION = 1 };

// Comes before all other checks, since a newer scene may well have keys that are unknown here.
static bool check_version(Field field) {
    if (json_number_value(field.json) > FORMAT_VERSION)
        return tac_field_fail(field, "version %g is newer than Tactus %s, which reads version %d",
                              json_number_value(field.json), TAC_VERSION, FORMAT_VERSION);
    return !field.json || json_number_value(field.json) == FORMAT_VERSION ||
           tac_field_expected(field, "1");
}

static bool check_is_no_map(const Field *root) {
    return member(root, "dimensions").json || !member(root, "tilewidth").json ||
           tac_field_fail(*root,
                          "is a file of Tiled's, not a scene: name a map in a scene's \"maps\"");
}

static bool read_steps(Field field, int *steps) {
    return json_number_value(field.json) > TAC_MAX_STEPS
               ? tac_field_past_limit(field, "it is", TAC_MAX_STEPS, "steps")
               : tac_read_int(field, 0, TAC_MAX_STEPS, steps);
}

static bool read_settings(const Field *root, tac_scene_info *info) {
    const Words keys =
        WORDS("$schema", "version", "dimensions", "unit", "gravity", "substeps", "dt", "steps",
              "layers", "ignore", "exclude", "maps", "bodies", "script");
    *info = (tac_scene_info){.dt = 1.0f / 60, .steps = 60};
    return check_is_no_map(root) && check_version(member(root, "version")) &&
           tac_check_keys(root, &keys, 1) && tac_require_keys(root, WORDS("dimensions")) &&
           tac_read_int(member(root, "dimensions"), 2, 3, &info->dimensions) &&
           tac_read_positive(member(root, "dt"), &info->dt) &&
           read_steps(member(root, "steps"), &info->steps) &&
           tac_read_string(member(root, "$schema"), &(const char *){NULL});
}

// What tells which way is up. These keys are checked where the world is made.
static void note_bearings(const Field *root, tac_scene_info *info) {
    enum { LEAST_PIXEL_UNIT = 8 };
    float gravity[3];
    for (size_t k = 0; k < 3; k++)
        gravity[k] = (float)json_number_value(json_array_get(member(root, "gravity").json, k));
    info->gravity = (tac3_vec){gravity[0], gravity[1], gravity[2]};
    info->in_pixels = json_array_size(member(root, "maps").json) > 0 ||
                      json_number_value(member(root, "unit").json) >= LEAST_PIXEL_UNIT;
}

static bool read_scene(const Field *root, tac_scene_desc desc, Budget spent, tac_scene *scene) {
    if (!read_settings(root, &scene->info))
        return false;
    bool flat = scene->info.dimensions == 2;
    scene->functions = flat ? &tac2io_stage_functions : &tac3io_stage_functions;
    if (!scene->functions->create(scene, root, flat ? (const void *)desc.world2 : desc.world3,
                                  spent))
        return false;
    note_bearings(root, &scene->info);
    return true;
}

tac_scene *tac_scene_load(const char *path, const tac_scene_desc *desc, tac_error *error) {
    if (!path) {
        tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL, "path is null");
        return NULL;
    }
    if (desc && !RESERVED_IS_ZERO(desc)) {
        tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL, "desc" RESERVED_IS_SET);
        return NULL;
    }
    Budget budget = {0};
    Field root = root_field(tac_json_load(path, &budget, error), path, error);
    if (!root.json)
        return NULL;
    tac_scene *scene = calloc(1, sizeof *scene);
    bool good = scene ? read_scene(&root, desc ? *desc : (tac_scene_desc){0}, budget, scene)
                      : tac_field_out_of_memory(root);
    json_decref(root.json);
    if (good)
        return scene;
    tac_scene_destroy(scene);
    return NULL;
}

void tac_scene_destroy(tac_scene *scene) {
    if (scene && scene->stage)
        scene->functions->destroy(scene->stage);
    free(scene);
}

tac_scene_info tac_scene_get(const tac_scene *scene) {
    return scene ? scene->info : (tac_scene_info){0};
}

tac_status tac_scene_step(tac_scene *scene, tac_error *error) {
    if (scene)
        return scene->functions->step(scene->stage, scene->info.dt, error);
    tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL, "scene is null");
    return TAC_ERROR_ARGUMENT;
}
