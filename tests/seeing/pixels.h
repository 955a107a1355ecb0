// Finding things in a picture by their colours.
#ifndef TACTUS_TESTS_PIXELS_H
#define TACTUS_TESTS_PIXELS_H

#include "support/test.h"

// Four bytes a pixel: blue, green, red and one more.
typedef struct {
    const unsigned char *bytes;
    int width, height;
} Pixels;

// Of 2D bodies on the picture's own ground, and of lines.
enum {
    KINEMATIC_FILL = 0x376899,
    DYNAMIC_FILL = 0x397D5A,
    STATIC_FILL = 0x434B58,
    TOUCHING_LINE = 0xF0503C
};

// The pixels of one colour, and the box around them.
typedef struct {
    int count, left, top, right, bottom;
    double x, y; // its middle
} Blot;

static inline bool has_colour(Pixels pixels, int x, int y, uint32_t colour) {
    const unsigned char *pixel = pixels.bytes + 4 * ((size_t)y * pixels.width + x);
    for (int k = 0; k < 3; k++)
        if (abs(pixel[k] - (int)(colour >> 8 * k & 255)) > 2)
            return false;
    return true;
}

// Only runs of `run` pixels count, as the rim of a letter or a line can have any colour.
static inline Blot find_blot(Pixels pixels, uint32_t colour, int run) {
    Blot blot = {.left = pixels.width, .top = pixels.height};
    for (int y = 0; y < pixels.height; y++) {
        for (int x = 0, length = 0; x < pixels.width; x++) {
            length = has_colour(pixels, x, y, colour) ? length + 1 : 0;
            if (length < run)
                continue;
            blot.count++;
            blot.left = x + 1 - run < blot.left ? x + 1 - run : blot.left;
            blot.right = x > blot.right ? x : blot.right;
            blot.top = y < blot.top ? y : blot.top;
            blot.bottom = y;
        }
    }
    blot.x = (blot.left + blot.right) / 2.0;
    blot.y = (blot.top + blot.bottom) / 2.0;
    return blot;
}

#endif
