#include "tool_dimension.h"

#include <string.h>

static char *copy_of(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static bool enrol_bodies(const tac_scene *scene, Roster *roster, Collider *colliders,
                         size_t total) {
    World *world = TAC(scene_world)(scene);
    size_t used = 0;
    for (size_t i = 0; i < tac_scene_get(scene).body_count; i++) {
        Body body = TAC(scene_body)(scene, i);
        roster->names[roster->body_count++] = copy_of(TAC(body_get)(world, body).name);
        if (!roster->names[i])
            return false;
        size_t count = TAC(body_colliders)(world, body, colliders, total);
        for (size_t k = 0; k < count; k++, used++) {
            roster->places[used] = (Place){i, k};
            TAC(collider_set_user_data)(world, colliders[k], &roster->places[used]);
        }
    }
    return true;
}

bool TOOL(fill_roster)(const tac_scene *scene, Roster *roster) {
    size_t body_count = tac_scene_get(scene).body_count, total = 0;
    for (size_t i = 0; i < body_count; i++)
        total += TAC(body_colliders)(TAC(scene_world)(scene), TAC(scene_body)(scene, i), NULL, 0);
    *roster = (Roster){.names = calloc(body_count + 1, sizeof *roster->names),
                       .places = calloc(total + 1, sizeof *roster->places),
                       .place_count = total};
    Collider *colliders = calloc(total + 1, sizeof *colliders);
    bool good = roster->names && roster->places && colliders &&
                enrol_bodies(scene, roster, colliders, total);
    free(colliders);
    return good;
}
