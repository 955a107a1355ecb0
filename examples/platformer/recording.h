// A recording is the keys of each frame, as text. The line "12 RJ" holds right and jump for 12
// frames. The letters are L, R, J, D, and X for restart; "-" is no key. A "#" starts a comment.
#ifndef PLATFORMER_RECORDING_H
#define PLATFORMER_RECORDING_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    unsigned keys;
    long frames; // for which `keys` are still to be held, or have been
    int line;
} Recording;

// Gives the next frame's keys, or returns false at the end.
bool recording_read(Recording *recording, unsigned *keys);

void recording_write(Recording *recording, unsigned keys);

// Writes the keys that are still held.
void recording_flush(Recording *recording);

#endif
