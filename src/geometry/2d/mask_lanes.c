#include "geometry/2d/mask_lanes.h"

#include "math/words.h"

// Rows are read in groups, with no branch inside one. The last group passes the window's end, which
// does no harm: one mask or the other is empty there.
enum { GROUP = 4, WORD_ROWS = GROUP * WORD_LANES };

_Static_assert(WORD_ROWS - SPARE_ROWS <= 0, "the last group stays within the mask's memory");

// Negative if the images, solid or not, meet or touch on an axis. Then `offset` is too small to
// overflow.
ALWAYS_INLINE int64_t overshoot(const Mask *a, const Mask *b, int axis, int offset) {
    return (int64_t)((unsigned)offset + (unsigned)b->size[axis]) - (a->size[axis] + b->size[axis]);
}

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

// How long the stretch is that two ranges share; not positive if there is none.
ALWAYS_INLINE Shorts shared_length(Shorts a_start, Shorts a_end, Shorts b_start, Shorts b_end) {
    return s_sub(s_min(a_end, b_end), s_max(a_start, b_start));
}

// In each lane, the most that any band so far shares.
typedef struct {
    Shorts bands; // if their extents share nothing, nor do their pixels
    Shorts runs;  // what the runs of their first rows share is solid in both
} Shared;

// Compares a vector of bands from each outline, with the second moved right by `x`.
ALWAYS_INLINE Shared compare_bands(const int16_t *in_a, const int16_t *in_b, int x, Shared most) {
    Shorts a[OUTLINE_FIELDS], b[OUTLINE_FIELDS];
    for (int k = 0; k < OUTLINE_FIELDS; k++) {
        a[k] = s_load(in_a + k * FIELD_PITCH);
        b[k] = s_add(s_load(in_b + k * FIELD_PITCH), s_splat((int16_t)x));
    }
    most.bands =
        s_max(most.bands, shared_length(a[BAND_START], a[BAND_END], b[BAND_START], b[BAND_END]));
    for (int i = FIRST_START; i <= LAST_START; i += 2)
        for (int k = FIRST_START; k <= LAST_START; k += 2)
            most.runs = s_max(most.runs, shared_length(a[i], a[i + 1], b[k], b[k + 1]));
    return most;
}

typedef struct {
    bool surely, maybe;
} Opinion;

// `b` starts on a row of `a`. Whether the answer is yes or no takes no branch, since a processor
// cannot guess that. With `one_page`, the rows that they share must fit one.
ALWAYS_INLINE Opinion compare_outlines(const Mask *a, const Mask *b, int x, int y, int outline,
                                       bool one_page) {
    const int16_t *in_a = a->outlines[outline] + outline_index(outline, (unsigned)y);
    const int16_t *in_b = b->outlines[outline];
    Shared shared = {s_splat(0), s_splat(0)};
    for (int rows = min_int(a->size[1] - y, b->size[1]);;) {
        shared = compare_bands(in_a, in_b, x, shared);
        for (int band = SHORT_LANES; band < PAGE_BANDS && band * band_rows(outline) < rows;
             band += SHORT_LANES)
            shared = compare_bands(in_a + band, in_b + band, x, shared);
        if (one_page || (rows -= page_rows(outline)) <= 0)
            return (Opinion){s_any_positive(shared.runs), s_any_positive(shared.bands)};
        in_a += page_pitch(outline);
        in_b += page_pitch(outline);
    }
}

NEVER_INLINE bool overlap_finely(const Mask *a, const Mask *b, int x, int y) {
    Opinion fine = compare_outlines(a, b, x, y, 0, false);
    return fine.surely == fine.maybe ? fine.surely : words_overlap(a, b, x, y);
}

// For masks that both have a second outline.
NEVER_INLINE bool overlap_when_tall(const Mask *a, const Mask *b, int x, int y) {
    Opinion coarse = a->outlines[2] && b->outlines[2] ? compare_outlines(a, b, x, y, 2, false)
                                                      : compare_outlines(a, b, x, y, 1, true);
    return coarse.surely == coarse.maybe ? coarse.surely : overlap_finely(a, b, x, y);
}

// Compilers make a branch of `?:` here, and an array of the two is a tenth slower.
ALWAYS_INLINE const Mask *traded_if(bool wanted, const Mask *own, const Mask *other) {
    uintptr_t change = ((uintptr_t)own ^ (uintptr_t)other) & ((uintptr_t)0 - wanted);
    return (const Mask *)((uintptr_t)own ^ change); // NOLINT(performance-no-int-to-ptr)
}

// The least int stays as it is.
ALWAYS_INLINE int negated_if(bool wanted, int x) {
    unsigned sign = 0u - wanted;
    return (int)(((unsigned)x ^ sign) - sign);
}

// The outlines settle all but near misses, slight touches and holes. The coarsest that both masks
// have goes first, and it mostly takes one page.
static bool overlap(const Mask *first, const Mask *second, int x, int y) {
    // The higher one becomes `a`, again with no branch.
    const Mask *a = traded_if(y < 0, first, second), *b = traded_if(y < 0, second, first);
    x = negated_if(y < 0, x);
    y = negated_if(y < 0, y);
    int64_t rows_past = (int64_t)(unsigned)y - a->size[1];
    if ((rows_past & overshoot(a, b, 0, x)) >= 0) // unless both are negative, with one branch
        return false;
    if (a->outlines[1] && b->outlines[1])
        return overlap_when_tall(a, b, x, y);
    if (!a->outlines[0] || !b->outlines[0])
        return words_overlap(a, b, x, y);
    Opinion fine = compare_outlines(a, b, x, y, 0, true);
    return fine.surely == fine.maybe ? fine.surely : words_overlap(a, b, x, y);
}

static bool first_pixel(const Mask *a, const Mask *b, int x, int y, tac_pixel *first) {
    Cells window;
    if (!overlap(a, b, x, y) || !find_window(a, b, x, y, &window))
        return false;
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
    return true;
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

static size_t area(const Mask *a, const Mask *b, int x, int y) {
    if (overshoot(a, b, 0, x) >= 0 || overshoot(a, b, 1, y) >= 0)
        return 0;
    return a->size[0] <= b->size[0] ? strips_area(a, b, x, y) : strips_area(b, a, -x, -y);
}

const MaskKernels KERNELS_NAME(INTERNAL(mask_kernels)) = {overlap, first_pixel, area};
