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

static bool describe_map(const char *file, bool json, tac_error *error) {
    (void)json;
    return tac_file_fail(error, TAC_ERROR_FILE, file, "a Tiled map is not supported");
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
    Describer *describe = has_extension(file, WORDS("obj", "stl", "gltf", "glb")) ? describe_mesh
                          : has_extension(file, WORDS("tmx", "tmj", "json", "xml", "tsx", "tsj"))
                              ? describe_map
                              : describe_image;
    tac_error error = {0};
    if (describe(file, options->json, &error))
        return EXIT_OK;
    complain("%s", error.message);
    return EXIT_BAD_INPUT;
}
