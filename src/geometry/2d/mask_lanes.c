// The tests of masks that are whole cells apart, which go by their outlines as far as they can.
#include "geometry/2d/mask_lanes.h"

#include "base/jobs.h"
#include "geometry/2d/mask_words_lanes.h"

// Negative if the images, solid or not, overlap on an axis.
ALWAYS_INLINE int64_t overshoot(const Mask *a, const Mask *b, int axis, int offset) {
    unsigned last = (unsigned)b->size[axis] - 1;
    return (int64_t)((unsigned)offset + last) - ((unsigned)a->size[axis] + last);
}

// It takes one branch. If they are not, the offsets are too small to overflow.
ALWAYS_INLINE bool are_apart(const Mask *a, const Mask *b, int x, int y) {
    return (overshoot(a, b, 0, x) & overshoot(a, b, 1, y)) >= 0;
}

ALWAYS_INLINE Shorts ranges_meet(const Shorts *a, const Shorts *b) {
    return s_less(s_max(a[0], b[0]), s_min(a[1], b[1]));
}

// In each lane, whether any band so far shares columns.
typedef struct {
    Shorts bands; // if their extents share nothing, nor do their pixels
    Shorts runs;  // what the runs of their first rows share is solid in both
} Shared;

// Compares a vector of bands from each outline, with the second moved right by `x`.
ALWAYS_INLINE Shared compare_bands(const int16_t *in_a, const int16_t *in_b, int x, Shared any) {
    Shorts a[OUTLINE_FIELDS], b[OUTLINE_FIELDS];
    for (int k = 0; k < OUTLINE_FIELDS; k++) {
        a[k] = s_load(in_a + k * FIELD_PITCH);
        b[k] = s_add(s_load(in_b + k * FIELD_PITCH), s_splat((int16_t)x));
    }
    any.bands = s_or(any.bands, ranges_meet(a + BAND_START, b + BAND_START));
    for (int i = FIRST_START; i <= LAST_START; i += 2)
        for (int k = FIRST_START; k <= LAST_START; k += 2)
            any.runs = s_or(any.runs, ranges_meet(a + i, b + k));
    return any;
}

typedef struct {
    bool surely, maybe;
} Opinion;

// `b` starts on a row of `a`'s outline. Whether the answer is yes or no takes no branch, since a
// processor cannot guess that. With `one_page`, the rows that they share must fit one.
ALWAYS_INLINE Opinion compare_outlines(const Mask *a, const Mask *b, int x, int y, int outline,
                                       bool one_page) {
    const int16_t *in_a = a->outlines[outline] + outline_index(outline, y);
    const int16_t *in_b = b->outlines[outline] + outline_index(outline, 0);
    Shared shared = {s_splat(0), s_splat(0)};
    for (int rows = min_int(a->size[1] - y, b->size[1]);;) {
        shared = compare_bands(in_a, in_b, x, shared);
        for (int band = SHORT_LANES; band < PAGE_BANDS && band * band_rows(outline) < rows;
             band += SHORT_LANES)
            shared = compare_bands(in_a + band, in_b + band, x, shared);
        if (one_page || (rows -= page_rows(outline)) <= 0)
            return (Opinion){s_any(shared.runs), s_any(shared.bands)};
        in_a += page_pitch(outline);
        in_b += page_pitch(outline);
    }
}

// Compilers make a branch of `?:` here, and an array of the two is a tenth slower.
ALWAYS_INLINE const Mask *traded_if(bool wanted, const Mask *own, const Mask *other) {
    uintptr_t change = ((uintptr_t)own ^ (uintptr_t)other) & ((uintptr_t)0 - wanted);
    return (const Mask *)((uintptr_t)own ^ change); // NOLINT(performance-no-int-to-ptr)
}

ALWAYS_INLINE int negated_if(bool wanted, int x) { return (x ^ -(int)wanted) + wanted; }

// For masks that both have the outline. The higher one becomes `a`, again with no branch.
ALWAYS_INLINE Opinion compare_from_top(const Mask *a, const Mask *b, int x, int y, int outline,
                                       bool one_page) {
    return compare_outlines(traded_if(y < 0, a, b), traded_if(y < 0, b, a), negated_if(y < 0, x),
                            negated_if(y < 0, y), outline, one_page);
}

// Whether one page of the first outlines will do, wherever `b` is.
ALWAYS_INLINE bool can_lay_on(const Mask *a, const Mask *b) {
    return !b->outlines[1] && b->outlines[0] && a->outlines[0];
}

ALWAYS_INLINE bool are_tall(const Mask *a, const Mask *b) {
    return a->outlines[1] && b->outlines[1];
}

// A first opinion leaves in doubt near misses, slight touches and holes. This is the usual one.
ALWAYS_INLINE Opinion opinion_laid_on(const Mask *a, const Mask *b, int x, int y) {
    return compare_outlines(a, b, x, y, 0, true);
}

// By the coarsest outline that both have, which mostly takes one page.
ALWAYS_INLINE Opinion opinion_otherwise(const Mask *a, const Mask *b, int x, int y) {
    if (are_tall(a, b))
        return a->outlines[2] && b->outlines[2] ? compare_from_top(a, b, x, y, 2, false)
                                                : compare_from_top(a, b, x, y, 1, true);
    return can_lay_on(b, a) ? opinion_laid_on(b, a, -x, -y) : (Opinion){false, true};
}

NEVER_INLINE bool overlap_finely(const Mask *a, const Mask *b, int x, int y) {
    Opinion fine = compare_from_top(a, b, x, y, 0, false);
    return fine.surely == fine.maybe ? fine.surely : words_overlap(a, b, x, y);
}

ALWAYS_INLINE bool settle(const Mask *a, const Mask *b, int x, int y, Opinion first) {
    if (first.surely == first.maybe)
        return first.surely;
    return are_tall(a, b) ? overlap_finely(a, b, x, y) : words_overlap(a, b, x, y);
}

// Out of line, it leaves the usual case a function that saves no registers.
NEVER_INLINE bool overlap_otherwise(const Mask *a, const Mask *b, int x, int y) {
    return settle(a, b, x, y, opinion_otherwise(a, b, x, y));
}

NEVER_INLINE bool overlap(const Mask *a, const Mask *b, int x, int y) {
    if (are_apart(a, b, x, y))
        return false;
    return can_lay_on(a, b) ? settle(a, b, x, y, opinion_laid_on(a, b, x, y))
                            : overlap_otherwise(a, b, x, y);
}

// Corners are taken this many at a time, in short passes whose turns do not wait for each other.
enum { CHUNK = 256 };

// Lists the places in a chunk at which the masks are not apart, and returns how many there are.
ALWAYS_INLINE size_t list_near(const Mask *a, const Mask *b, const tac_pixel *corners, Slice chunk,
                               uint32_t *places) {
    size_t count = 0;
    UNROLLED
    for (size_t i = chunk.first; i < chunk.end; i++) {
        places[count] = (uint32_t)i;
        count += !are_apart(a, b, corners[i].column, corners[i].row);
    }
    return count;
}

static uint32_t overlap_each(const Mask *a, const Mask *b, const tac_pixel *corners, uint32_t count,
                             uint32_t *hits) {
    size_t found = 0;
    for (Slice chunk = {0, 0}; chunk.end < count;) {
        chunk = (Slice){chunk.end, chunk.end + min_u32(count - chunk.end, CHUNK)};
        uint32_t places[CHUNK];
        Opinion opinions[CHUNK];
        size_t near = list_near(a, b, corners, chunk, places);
        if (can_lay_on(a, b))
            for (size_t i = 0; i < near; i++)
                opinions[i] =
                    opinion_laid_on(a, b, corners[places[i]].column, corners[places[i]].row);
        else
            for (size_t i = 0; i < near; i++)
                opinions[i] =
                    opinion_otherwise(a, b, corners[places[i]].column, corners[places[i]].row);
        for (size_t i = 0; i < near; i++) {
            const tac_pixel *corner = &corners[hits[found] = places[i]];
            found += settle(a, b, corner->column, corner->row, opinions[i]);
        }
    }
    return (uint32_t)found;
}

static bool first_pixel(const Mask *a, const Mask *b, int x, int y, tac_pixel *first) {
    if (!overlap(a, b, x, y))
        return false;
    strips_first(a, b, x, y, first);
    return true;
}

static size_t area(const Mask *a, const Mask *b, int x, int y) {
    if (are_apart(a, b, x, y))
        return 0;
    return a->size[0] <= b->size[0] ? strips_area(a, b, x, y) : strips_area(b, a, -x, -y);
}

const MaskKernels KERNELS_NAME(INTERNAL(mask_kernels)) = {overlap, overlap_each, first_pixel, area};
