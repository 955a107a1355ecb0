// tactus info
#include "commands.h"
#include "words.h"

#include <string.h>

static bool has_extension(const char *file, Words extensions) {
    const char *dot = strrchr(file, '.');
    for (; dot && *extensions; extensions++)
        if (tac_same_word(dot + 1, *extensions))
            return true;
    return false;
}

ExitStatus print_info(const Options *options) {
    const char *file = options->file;
    bool mesh = has_extension(file, WORDS("obj", "stl", "gltf", "glb"));
    if (mesh || has_extension(file, WORDS("tmx", "tmj"))) {
        complain("%s: %s is not supported by Tactus " TAC_VERSION, file,
                 mesh ? "a mesh" : "a Tiled map");
        return EXIT_BAD_INPUT;
    }
    tac_error error = {0};
    tac2_shape mask = tac2_mask_load(file, NULL, &error);
    if (mask.kind == TAC_SHAPE_NONE) {
        complain("%s", error.message);
        return EXIT_BAD_INPUT;
    }
    tac_mask_info info = tac2_mask_info(&mask, NULL);
    tac2_shape_release(&mask);
    printf(options->json ? "{\"width\": %d, \"height\": %d, \"solid\": %zu}\n"
                         : "A PNG image of %d by %d pixels, %zu of them solid\n",
           info.width, info.height, info.solid);
    return EXIT_OK;
}
