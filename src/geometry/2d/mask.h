// A built pixel mask: its bits, and two summaries that spare most tests from reading them. An entry
// of either summary depends on a few rows or one square, so an edit can renew it in place.
#ifndef TACTUS_GEOMETRY_2D_MASK_H
#define TACTUS_GEOMETRY_2D_MASK_H

#include "geometry/cell_grid.h"

enum {
    SPARE_ROWS = 16, // empty, below the last, so that a kernel can read whole groups of rows
    PAGE_BANDS = 16,
    // A mask has an outline with bands of 4 rows. One of 16, and then of 64, is added if the last
    // takes more than a page.
    MAX_OUTLINES = 3,
    // The widest mask with an outline. An edit reads whole rows to renew it, and in a wider mask
    // the ends of a row say little.
    MAX_OUTLINE_WIDTH = 1024,
    MAX_LEVELS = 15
};

_Static_assert(WORD_BITS << (MAX_LEVELS - 1) >= TAC_MAX_MASK_SIDE, "the top level is one square");

// An outline's entry for a row: the columns where its first and last runs of solid pixels start and
// end, and those that enclose the band that it heads. All 0 if none is solid.
enum { FIRST_START, FIRST_END, LAST_START, LAST_END, BAND_START, BAND_END, OUTLINE_FIELDS };

// An outline comes in pages of PAGE_BANDS bands. A page holds a cache line for each field and each
// row of a band: that field in the page's bands, and then in the next page's. So from any row, a
// vector reads PAGE_BANDS bands from one line, and the other fields are a fixed distance on.
enum { FIELD_PITCH = 2 * PAGE_BANDS, ROW_PITCH = OUTLINE_FIELDS * FIELD_PITCH };

static inline int band_rows(int outline) { return 4 << 2 * outline; }
static inline int page_rows(int outline) { return PAGE_BANDS * band_rows(outline); }
static inline int page_pitch(int outline) { return ROW_PITCH * band_rows(outline); }

// The first outline has a page above row 0, so that a short mask can be laid on it at any height.
static inline int lead_rows(int outline) { return outline == 0 ? page_rows(0) : 0; }

static inline size_t outline_index(int outline, int y) {
    unsigned row = (unsigned)(y + lead_rows(outline));
    unsigned rows = (unsigned)band_rows(outline), band = row / rows;
    return (band / PAGE_BANDS * rows + row % rows) * ROW_PITCH + band % PAGE_BANDS;
}

typedef struct MaskKernels MaskKernels;

typedef struct {
    Geometry geometry;
    const MaskKernels *kernels; // the best for this processor
    int size[2];
    Patch whole; // `sure` is exact here and in `levels`
    // Strips 64 pixels wide, each a word for each row, with the leftmost pixel in bit 0. So the
    // lanes of a vector are rows, and all take the same shift. An empty strip lies on either side.
    uint64_t *words;
    ptrdiff_t pitch;                 // words from one strip to the next
    int16_t *outlines[MAX_OUTLINES]; // all null past MAX_OUTLINE_WIDTH
    // Level k has a patch for each square of 64 << k pixels, in reading order.
    Patch *levels[MAX_LEVELS];
} Mask;

static inline const Mask *mask_of(const Shape *shape) { return (const Mask *)shape->geometry; }

static inline Cells one_cell(int x, int y) { return (Cells){{x, y}, {x + 1, y + 1}}; }

// The strip that holds column `x`, which is at least -64.
static inline int strip_of(int x) { return ((x + WORD_BITS) >> WORD_SHIFT) - 1; }

static inline const uint64_t *mask_strip(const Mask *mask, int strip) {
    return mask->words + strip * mask->pitch;
}

// These two take any pixel, and find those outside the mask empty.
static inline bool mask_solid(const Mask *mask, int x, int y) {
    return x >= 0 && x < mask->size[0] && y >= 0 && y < mask->size[1] &&
           mask_strip(mask, x >> WORD_SHIFT)[y] >> (x % WORD_BITS) & 1;
}

// Pixel (x, y) and the 63 to its right.
static inline uint64_t mask_bits(const Mask *mask, int x, int y) {
    if (x < -WORD_BITS || x >= mask->size[0] || y < 0 || y >= mask->size[1])
        return 0;
    const uint64_t *word = mask_strip(mask, strip_of(x)) + y;
    int first = (x + WORD_BITS) % WORD_BITS;
    return word[0] >> first | word[mask->pitch] << 1 << (WORD_BITS - 1 - first);
}

// How many squares of a level span `pixels`.
static inline int squares_across(int pixels, int level) {
    return ((pixels - 1) >> (WORD_SHIFT + level)) + 1;
}

// The patch of the square of a level that holds `pixel`.
static inline Patch *mask_square(const Mask *mask, int level, Coords pixel) {
    ptrdiff_t across = squares_across(mask->size[0], level);
    int shift = WORD_SHIFT + level;
    return &mask->levels[level][(pixel.at[1] >> shift) * across + (pixel.at[0] >> shift)];
}

// Renews both summaries and the bounds, after the words have changed within `region`.
#define mask_summarize INTERNAL(mask_summarize)
void mask_summarize(Mask *mask, Cells region);

// The part of that for the rows from `top` up to `bottom`.
#define mask_renew_outlines INTERNAL(mask_renew_outlines)
void mask_renew_outlines(Mask *mask, int top, int bottom);

// These two are members of its CellGrid.

#define mask_copy INTERNAL(mask_copy)
Geometry *mask_copy(const Geometry *geometry);

#define mask_write INTERNAL(mask_write)
bool mask_write(Geometry *geometry, CellEdit edit, Cells *changed);

// The solid pixels within `region`, in the smallest box. The cost follows its perimeter at most,
// and is constant where its sides cut through no square.
#define mask_patch INTERNAL(mask_patch)
Patch mask_patch(const Mask *mask, Cells region);

// `cells`, made longer each way on `axis` while the next pixel is solid, by `limit` at most. They
// are one pixel wide across it.
#define mask_run INTERNAL(mask_run)
Cells mask_run(const Mask *mask, Cells cells, int axis, int limit);

#define mask_concave_tests INTERNAL(mask_concave_tests)
extern const ConcaveTests mask_concave_tests;

#endif
