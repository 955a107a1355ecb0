// A scene, as far as it is the same in both dimensions. Its world and its script are its stage.
#ifndef TACTUS_IO_SCENE_H
#define TACTUS_IO_SCENE_H

#include "io/read/budget.h"

// What the build of stage.c for one dimension does for a scene.
typedef struct {
    // Sets `scene->stage`, which needs destroying even if this fails.
    bool (*create)(tac_scene *scene, const Field *root, const void *world_desc, Budget spent);
    tac_status (*step)(void *stage, float dt, tac_error *error);
    void (*destroy)(void *stage);
} StageFunctions;

extern const StageFunctions tac2io_stage_functions, tac3io_stage_functions;

struct tac_scene {
    tac_scene_info info;
    const StageFunctions *functions;
    void *stage;
};

#endif
