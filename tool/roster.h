// Where each collider stands in the scene's file. A collider's user data is its Place, and since an
// event carries that by value, an exit can name a body that is gone.
#ifndef TACTUS_TOOL_ROSTER_H
#define TACTUS_TOOL_ROSTER_H

#include <stdlib.h>

typedef struct {
    size_t body, collider; // the second counts within the body
} Place;

typedef struct {
    char **names; // of the bodies
    size_t body_count;
    Place *places; // in the order of the bodies
    size_t place_count;
} Roster;

static inline void roster_free(Roster *roster) {
    for (size_t i = 0; i < roster->body_count; i++)
        free(roster->names[i]);
    free(roster->names);
    free(roster->places);
}

#endif
