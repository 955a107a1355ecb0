// tactus info
#include "commands.h"
#include "tactus/tiled.h"
#include "words.h"

#include <math.h>
#include <string.h>

// Prints what `file` holds, or prints nothing and returns false.
typedef bool Describer(const char *file, bool json, tac_error *error);

static bool describe_image(const char *file, bool json, tac_error *error) {
    tac2_shape mask = tac2_mask_load(file, NULL, error);
    if (mask.kind == TAC_SHAPE_NONE)
        return false;
    tac_mask_info info = tac2_mask_info(&mask, NULL);
    tac2_shape_release(&mask);
    printf(json ? "{\"width\": %d, \"height\": %d, \"solid\": %zu}\n"
                : "A PNG image of %d by %d pixels, %zu of them solid\n",
           info.width, info.height, info.solid);
    return true;
}

static bool describe_mesh(const char *file, bool json, tac_error *error) {
    tac3_mesh_desc mesh = tac3_mesh_read(file, error);
    if (!mesh.vertices)
        return false;
    tac3_vec min = mesh.vertices[0], max = min;
    for (size_t i = 1; i < mesh.vertex_count; i++) {
        tac3_vec v = mesh.vertices[i];
        min = (tac3_vec){fminf(min.x, v.x), fminf(min.y, v.y), fminf(min.z, v.z)};
        max = (tac3_vec){fmaxf(max.x, v.x), fmaxf(max.y, v.y), fmaxf(max.z, v.z)};
    }
    if (json)
        printf("{\"triangles\": %zu, \"vertices\": %zu, \"min\": ", mesh.triangle_count,
               mesh.vertex_count);
    else
        printf("A mesh of %zu triangle%s, from ", mesh.triangle_count,
               plural((long long)mesh.triangle_count));
    print_floats(&min, 3);
    fputs(json ? ", \"max\": " : " to ", stdout);
    print_floats(&max, 3);
    puts(json ? "}" : "");
    tac3_mesh_free(&mesh);
    return true;
}

// The layers of one kind, as an object from each name to the sum of its layers' counts. The caller
// releases it. Null if there is no memory.
static json_t *count_layers(tac_tiled_info map, tac_tiled_layer_kind kind) {
    json_t *counts = json_object();
    for (size_t i = 0; counts && i < map.layer_count; i++) {
        const tac_tiled_layer *layer = &map.layers[i];
        json_int_t sum =
            json_integer_value(json_object_get(counts, layer->name)) + (json_int_t)layer->count;
        if (layer->kind == kind &&
            json_object_set_new_nocheck(counts, layer->name, json_integer(sum)) != 0) {
            json_decref(counts);
            return NULL;
        }
    }
    return counts;
}

static void print_counts_as_json(const char *opening, json_t *counts) {
    const char *comma = "";
    fputs(opening, stdout);
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at)) {
        fputs(comma, stdout);
        print_string(json_object_iter_key(at));
        printf(": %lld", (long long)json_integer_value(json_object_iter_value(at)));
        comma = ", ";
    }
}

static void print_counts_for_people(const char *thing, json_t *counts) {
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at)) {
        long long count = json_integer_value(json_object_iter_value(at));
        fputs("  ", stdout);
        print_text(json_object_iter_key(at));
        printf(": %lld %s%s\n", count, thing, plural(count));
    }
}

static bool describe_map(const char *file, bool json, tac_error *error) {
    tac_tiled *map = tac_tiled_load(file, error);
    if (!map)
        return false;
    tac_tiled_info info = tac_tiled_get(map);
    json_t *tiles = count_layers(info, TAC_TILED_TILE_LAYER);
    json_t *objects = count_layers(info, TAC_TILED_OBJECT_LAYER);
    bool good = (tiles && objects) || tac_file_fail(error, TAC_ERROR_MEMORY, file, "out of memory");
    if (good && json) {
        print_counts_as_json("{\"tile_layers\": {", tiles);
        print_counts_as_json("}, \"object_layers\": {", objects);
        puts("}}");
    } else if (good) {
        fputs("A Tiled map, ", stdout);
        print_text(info.orientation);
        printf(", with cells of %g by %g pixels\n", (double)info.cell_size.x,
               (double)info.cell_size.y);
        print_counts_for_people("tile", tiles);
        print_counts_for_people("object", objects);
    }
    json_decref(tiles);
    json_decref(objects);
    tac_tiled_destroy(map);
    return good;
}

static bool has_extension(const char *file, Words extensions) {
    const char *dot = strrchr(file, '.');
    for (; dot && *extensions; extensions++)
        if (tac_same_word(dot + 1, *extensions))
            return true;
    return false;
}

ExitStatus print_info(const Options *options) {
    const char *file = options->file;
    Describer *describe =
        has_extension(file, WORDS("obj", "stl", "gltf", "glb")) ? describe_mesh
        : has_extension(file, WORDS("tmx", "tmj", "json", "xml", "tsx", "tsj", "tx", "tj"))
            ? describe_map
            : describe_image;
    tac_error error = {0};
    if (describe(file, options->json, &error))
        return EXIT_OK;
    complain("%s", error.message);
    return EXIT_BAD_INPUT;
}
