#include "recording.h"

#include "game.h"

#include <stdlib.h>
#include <string.h>

static const char letters[] = "LRJDX"; // in the order of the keys' bits

static bool parse_line(const char *text, Recording *recording) {
    char *rest = NULL;
    recording->frames = strtol(text, &rest, 10);
    recording->keys = 0;
    for (; *rest && *rest != '#'; rest++) {
        const char *letter = strchr(letters, *rest);
        if (letter && recording->frames > 0)
            recording->keys |= 1u << (letter - letters);
        else if (!strchr("- \t\r\n", *rest))
            return false;
    }
    return recording->frames >= 0;
}

bool recording_read(Recording *recording, unsigned *keys) {
    char text[256];
    while (recording->frames == 0) {
        if (!fgets(text, sizeof text, recording->file))
            return false;
        recording->line++;
        if (!parse_line(text, recording)) {
            snprintf(text, sizeof text, "line %d of the recording is not a count and some of %s",
                     recording->line, letters);
            give_up(text);
        }
    }
    recording->frames--;
    *keys = recording->keys;
    return true;
}

void recording_write(Recording *recording, unsigned keys) {
    if (keys != recording->keys)
        recording_flush(recording);
    recording->keys = keys;
    recording->frames++;
}

void recording_flush(Recording *recording) {
    if (recording->frames == 0)
        return;
    fprintf(recording->file, "%ld %s", recording->frames, recording->keys ? "" : "-");
    for (int bit = 0; letters[bit]; bit++)
        if (recording->keys >> bit & 1)
            fputc(letters[bit], recording->file);
    fputc('\n', recording->file);
    recording->frames = 0;
}
