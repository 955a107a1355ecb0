// Comparing the pixels of two masks, as words in lanes. Pixel (0, 0) of `b` is on pixel (x, y) of
// `a`, and their images overlap.
#ifndef TACTUS_GEOMETRY_2D_MASK_WORDS_LANES_H
#define TACTUS_GEOMETRY_2D_MASK_WORDS_LANES_H

#include "geometry/2d/mask.h"
#include "math/words.h"

// Rows are read in groups, with no branch inside one. The last group passes the window's end, which
// does no harm: one mask or the other is empty there.
enum { GROUP = 4, WORD_ROWS = GROUP * WORD_LANES };

_Static_assert(WORD_ROWS - SPARE_ROWS <= 0, "the last group stays within the mask's memory");

// Finds the pixels of `a` that lie in the boxes of both masks, and says whether there are any.
ALWAYS_INLINE bool find_window(const Mask *a, const Mask *b, int x, int y, Cells *window) {
    Cells box = b->whole.box;
    Cells moved = {{box.low[0] + x, box.low[1] + y}, {box.high[0] + x, box.high[1] + y}};
    *window = cells_shared(a->whole.box, moved);
    return min_int(cells_side(*window, 0), cells_side(*window, 1)) > 0;
}

// A strip of `a` from some row down, and the two strips of `b` that it lies across.
typedef struct {
    const uint64_t *a, *b_left, *b_right;
    int shift;
} Strips;

ALWAYS_INLINE Strips strips_at(const Mask *a, const Mask *b, int x, int y, int strip, int row) {
    int b_column = strip * WORD_BITS - x;
    const uint64_t *left = mask_strip(b, strip_of(b_column)) + (row - y);
    return (Strips){mask_strip(a, strip) + row, left, left + b->pitch,
                    (int)((unsigned)b_column % WORD_BITS)};
}

ALWAYS_INLINE Words shared_words(Strips strips, int row) {
    return w_and(w_load(strips.a + row), w_straddle(w_load(strips.b_left + row),
                                                    w_load(strips.b_right + row), strips.shift));
}

// The start of the first group with a shared pixel, or `rows` or more if there is none.
ALWAYS_INLINE int first_shared_group(Strips strips, int rows) {
    int row = 0;
    for (; row < rows; row += WORD_ROWS) {
        Words shared = w_zero();
        for (int i = 0; i < GROUP; i++)
            shared = w_or(shared, shared_words(strips, row + i * WORD_LANES));
        if (w_any(shared))
            break;
    }
    return row;
}

ALWAYS_INLINE bool strips_overlap(const Mask *a, const Mask *b, int x, int y) {
    Cells window;
    if (!find_window(a, b, x, y, &window))
        return false;
    int rows = cells_side(window, 1);
    for (int strip = strip_of(window.low[0]); strip * WORD_BITS < window.high[0]; strip++)
        if (first_shared_group(strips_at(a, b, x, y, strip, window.low[1]), rows) < rows)
            return true;
    return false;
}

// Going by the strips of the narrower mask takes the fewest.
NEVER_INLINE bool words_overlap(const Mask *a, const Mask *b, int x, int y) {
    bool swap = a->size[0] > b->size[0];
    return strips_overlap(swap ? b : a, swap ? a : b, swap ? -x : x, swap ? -y : y);
}

// The masks must share a pixel.
static void strips_first(const Mask *a, const Mask *b, int x, int y, tac_pixel *first) {
    Cells window;
    find_window(a, b, x, y, &window);
    // A strip farther right has to do better, by a row at least.
    int top = window.low[1], rows = cells_side(window, 1);
    for (int strip = strip_of(window.low[0]); strip * WORD_BITS < window.high[0]; strip++) {
        Strips strips = strips_at(a, b, x, y, strip, top);
        for (int row = first_shared_group(strips, rows); row < rows; row++) {
            uint64_t shared = strips.a[row] & mask_bits(b, strip * WORD_BITS - x, top + row - y);
            if (shared) {
                *first = (tac_pixel){strip * WORD_BITS + lowest_bit(shared), top + row};
                rows = row;
            }
        }
    }
}

static size_t strips_area(const Mask *a, const Mask *b, int x, int y) {
    Cells window;
    if (!find_window(a, b, x, y, &window))
        return 0;
    Words counts = w_zero();
    for (int strip = strip_of(window.low[0]); strip * WORD_BITS < window.high[0]; strip++) {
        Strips strips = strips_at(a, b, x, y, strip, window.low[1]);
        for (int row = 0; row < cells_side(window, 1); row += WORD_LANES)
            counts = w_add(counts, w_count(shared_words(strips, row)));
    }
    return (size_t)w_sum(counts);
}

#endif
