// Which of a map's layers a call asks for.
#include "builder.h"
#include "io/read/words.h"

#include <stdio.h>
#include <string.h>

static bool fail_without_layer(const tac_tiled *map, const char *name, tac_error *error) {
    char known[300] = "";
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < map->info.layer_count; i++) {
        size_t used = strlen(known);
        tac_suggest(&suggestion, map->info.layers[i].name);
        if (used < sizeof known - 100)
            snprintf(known + used, sizeof known - used, "%s" QUOTE, i ? ", " : "",
                     map->info.layers[i].name);
        else if (known[used - 1] == '"')
            snprintf(known + used, sizeof known - used, " and %zu more", map->info.layer_count - i);
    }
    if (!suggestion.nearest)
        return tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL,
                             "unknown layer " QUOTE "; the map has none", name);
    return tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL,
                         "unknown layer " QUOTE "; the nearest is " QUOTE ", and the map has %s",
                         name, suggestion.nearest, known);
}

static bool note(Builder *builder, json_t *found, const char *name, bool is_found) {
    return json_object_set_new_nocheck(found, name, json_boolean(is_found)) == 0 ||
           tac_file_fail(&builder->cause, TAC_ERROR_MEMORY, NULL, "out of memory");
}

// A group comes before what is in it, so one pass will do.
static bool mark_layers(Builder *builder, json_t *found) {
    const tac_tiled_info *info = &builder->map->info;
    for (size_t i = 0; i < info->layer_count; i++) {
        const tac_tiled_layer *layer = &info->layers[i];
        if (!tac_tiled_spend(builder, 1 + strlen(layer->name) / POINTS_OF_A_PART))
            return false;
        bool named = json_object_get(found, layer->name) != NULL;
        if (named && !note(builder, found, layer->name, true))
            return false;
        builder->chosen[i] = named || !builder->desc->solid ||
                             (layer->group && builder->chosen[layer->group - info->layers]);
    }
    for (size_t i = 0; i < info->layer_count; i++)
        builder->chosen[i] &= info->layers[i].kind == TAC_TILED_TILE_LAYER ||
                              info->layers[i].kind == TAC_TILED_OBJECT_LAYER;
    return true;
}

bool tac_tiled_choose_layers(Builder *builder) {
    const tac_tiled_add_desc *desc = builder->desc;
    json_t *found = json_object(); // whether the map has each name that is asked for
    builder->chosen = tac_tiled_scratch(builder, builder->map->info.layer_count, sizeof(bool));
    bool good = builder->chosen != NULL;
    for (size_t i = 0; good && i < desc->solid_count; i++)
        good = note(builder, found, desc->solid[i], false);
    good = good && mark_layers(builder, found);
    for (size_t i = 0; good && i < desc->solid_count; i++)
        good = json_is_true(json_object_get(found, desc->solid[i])) ||
               fail_without_layer(builder->map, desc->solid[i], &builder->cause);
    json_decref(found);
    return good;
}
