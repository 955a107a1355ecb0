// Writing a picture out. Single writes are not checked: the stream is, when it is closed.
#ifndef TACTUS_TOOL_FORMATS_H
#define TACTUS_TOOL_FORMATS_H

#include "draw/picture.h"
#include "roster.h"

#include <stdio.h>

// svg.c
void write_svg(const Picture *picture, const Roster *roster, FILE *file);

// paint.c: each complains if it fails. The others need the first to have succeeded.

// `purpose` is what needs it, for the message.
bool load_cairo(const char *purpose);

// Each pixel is 0x??RRGGBB, and the rows are packed.
bool paint_pixels(const Picture *picture, uint32_t *pixels);

bool write_png(const Picture *picture, FILE *file);

// fonts.c: the font family to set `text` in. It lasts until the next call.
const char *family_for(const char *text);

#endif
