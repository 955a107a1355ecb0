// The part of a scene that has a dimension: its world, its bodies and its script.
#ifndef TACTUS_IO_STAGE_H
#define TACTUS_IO_STAGE_H

#include "io/read/shape.h"
#include "io/scene.h"

typedef struct ScriptEntry ScriptEntry;

typedef struct {
    ScriptEntry *entries; // by step, and within a step as in the file
    size_t count, next;
} Script;

typedef struct {
    World *world;
    Body *bodies;   // in the order of the file
    json_t *places; // in `bodies`, by name
    Script script;
    long long steps_taken;
    // The world tells the stage of its errors, which passes them on to the user's callback.
    tac_error_fn *on_error;
    void *error_context;
    tac_error *creation_error; // set only while the world is being made
} Stage;

// Reports the world's last error at `field`, and returns false.
#define fail_as_world_did INTERNAL(fail_as_world_did)
bool fail_as_world_did(Field field, const World *world);

// A velocity that `type` of body can have.
#define check_motion INTERNAL(check_motion)
bool check_motion(Field field, tac_body_type type);

#define read_bodies INTERNAL(read_bodies)
bool read_bodies(Field list, Stage *stage, Assets *assets);

// The owner frees `script->entries`, even after a failure.
#define read_script INTERNAL(read_script)
bool read_script(Field list, const tac_scene *scene, Script *script);

// Applies the entries up to `step` that have not been applied.
#define play_script INTERNAL(play_script)
tac_status play_script(Script *script, long long step, World *world, tac_error *error);

#endif
