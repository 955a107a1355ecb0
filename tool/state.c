// What --state prints.
#include "tool_dimension.h"

typedef struct {
    TAC(body_desc) body;
    bool asleep, grounded;
} State;

static void print_state_as_json(const State *state) {
    const TAC(body_desc) *body = &state->body;
    fputs("{\"body\": ", stdout);
    print_string(body->name);
    print_vec_member("position", body->position);
    print_key("rotation");
    print_rotation(body->rotation);
    print_vec_member("velocity", body->velocity);
    if (body->type == TAC_DYNAMIC) {
        print_key("angular_velocity");
        print_spin(body->angular_velocity);
    }
    print_bool_member("asleep", state->asleep);
    if (body->type == TAC_CHARACTER)
        print_bool_member("grounded", state->grounded);
    puts("}");
}

static void print_state_for_people(const State *state) {
    const TAC(body_desc) *body = &state->body;
    print_text(body->name);
    fputs(": position ", stdout);
    print_floats(&body->position, DIM);
    fputs(", rotation ", stdout);
    print_rotation(body->rotation);
    fputs(", velocity ", stdout);
    print_floats(&body->velocity, DIM);
    puts(state->asleep ? ", asleep" : state->grounded ? ", grounded" : "");
}

void print_states(const Job *job) {
    const World *world = TAC(scene_world)(job->scene);
    for (size_t i = 0; i < job->roster.body_count; i++) {
        Body handle = TAC(scene_body)(job->scene, i);
        if (!TAC(body_exists)(world, handle))
            continue;
        State state = {TAC(body_get)(world, handle), TAC(body_asleep)(world, handle)};
        if (state.body.type == TAC_CHARACTER)
            state.grounded = TAC(character_get)(world, handle, NULL, 0).on_floor;
        if (state.body.type != TAC_STATIC)
            (job->options->json ? print_state_as_json : print_state_for_people)(&state);
    }
}
