// The part of a scene that has a dimension: its world, its bodies and its script.
#ifndef TACTUS_IO_STAGE_H
#define TACTUS_IO_STAGE_H

#include "io/read/shape.h"
#include "io/scene.h"

typedef struct ScriptEntry ScriptEntry;

typedef struct {
    LIST(ScriptEntry) entries; // by step, and within a step as in the file
    size_t next;
} Script;

typedef struct {
    World *world;
    Body *bodies; // in the order of the file, the layers of maps first
    size_t body_count, layer_count;
    json_t *places;    // in `bodies`, by name
    size_t *namesakes; // for each layer, the place of the next that has its name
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

// Makes room for `count` more in `stage->bodies`.
#define reserve_bodies INTERNAL(reserve_bodies)
bool reserve_bodies(Field field, Stage *stage, size_t count);

// Makes the name of the body at `place` in `stage->bodies` stand for it, and for no earlier one.
#define name_body INTERNAL(name_body)
bool name_body(Field field, Stage *stage, size_t place);

// What a collider has besides its shape.
#define COLLIDER_KEYS                                                                              \
    WORDS("layer", "trigger", "enabled", "one_way", "density", "friction", "restitution",          \
          "surface_velocity")
#define read_collider_settings INTERNAL(read_collider_settings)
bool read_collider_settings(const Field *object, const World *world, TAC(collider_desc) *desc);

// Reads a body's gait and its physics. Its type has been read.
#define RESPONSE_KEYS                                                                              \
    WORDS("max_slope", "step_height", "lock_rotation", "locks", "gravity_scale", "damping",        \
          "angular_damping", "max_speed", "can_sleep", "mass", "inertia", "centre_of_mass")
#define read_response INTERNAL(read_response)
bool read_response(const Field *object, TAC(body_desc) *desc);

// This is in 2d/ and 3d/.
#define read_maps INTERNAL(read_maps)
bool read_maps(Field list, Stage *stage, Assets *assets);

#define read_bodies INTERNAL(read_bodies)
bool read_bodies(Field list, Stage *stage, Assets *assets);

// The owner frees `script->entries.at`, even after a failure.
#define read_script INTERNAL(read_script)
bool read_script(Field list, const tac_scene *scene, Budget *budget, Script *script);

// Applies the entries up to `step` that have not been applied.
#define play_script INTERNAL(play_script)
tac_status play_script(Script *script, long long step, World *world, tac_error *error);

// Programs that write scenes often give null for a body with no name or tag.
static inline bool read_label(Field field, const char **label) {
    return json_is_null(field.json) || tac_read_string(field, label);
}

#endif
