// Runs of solid pixels, and the outlines that are made of them.
#include "geometry/2d/mask.h"

// How many pixels are solid without a break from (x, y) rightward, or `limit` if that is fewer.
static int solid_rightward(const Mask *mask, int x, int y, int limit) {
    for (int count = 0; count < limit; count += WORD_BITS) {
        uint64_t empty = ~mask_bits(mask, x + count, y);
        if (empty)
            return min_int(count + lowest_bit(empty), limit);
    }
    return limit;
}

static int solid_leftward(const Mask *mask, int x, int y, int limit) {
    for (int count = 0; count < limit; count += WORD_BITS) {
        uint64_t empty = ~mask_bits(mask, x - count - (WORD_BITS - 1), y);
        if (empty)
            return min_int(count + WORD_BITS - 1 - highest_bit(empty), limit);
    }
    return limit;
}

// An empty row lies before and after each strip, so this stays within the words.
static int solid_in_column(const Mask *mask, int x, int y, int step, int limit) {
    const uint64_t *word = mask_strip(mask, strip_of(x)) + y, bit = (uint64_t)1 << x % WORD_BITS;
    int count = 0;
    for (; count < limit && *word & bit; word += step)
        count++;
    return count;
}

Cells mask_run(const Mask *mask, Cells cells, int axis, int limit) {
    int x = cells.low[0], y = cells.low[1];
    if (axis == 0) {
        cells.low[0] -= solid_leftward(mask, x - 1, y, limit);
        cells.high[0] += solid_rightward(mask, cells.high[0], y, limit);
    } else {
        cells.low[1] -= solid_in_column(mask, x, y - 1, -1, limit);
        cells.high[1] += solid_in_column(mask, x, cells.high[1], 1, limit);
    }
    return cells;
}

static int16_t *entry_of(const Mask *mask, int outline, int y, int field) {
    return mask->outlines[outline] + outline_index(outline, y) + field * FIELD_PITCH;
}

// Sets a field that starts some columns, and the next, which ends them.
static void set_columns(Mask *mask, int outline, int y, int field, Cells columns) {
    for (int end = 0; end < 2; end++) {
        int16_t *entry = entry_of(mask, outline, y, field + end);
        *entry = (int16_t)(end ? columns.high[0] : columns.low[0]);
        if (y + lead_rows(outline) >= page_rows(outline))
            entry[PAGE_BANDS - page_pitch(outline)] = *entry;
    }
}

// The columns around the solid pixels of `count` rows, at most SPARE_ROWS. Zero if there are none.
static Cells solid_in_rows(const Mask *mask, int y, int count) {
    Cells solid = {{0}, {0}};
    for (int x = 0; x < mask->size[0]; x += WORD_BITS) {
        uint64_t in_any = 0;
        for (int i = 0; i < count; i++)
            in_any |= mask_strip(mask, strip_of(x))[y + i];
        if (in_any) {
            solid.low[0] = solid.high[0] == 0 ? x + lowest_bit(in_any) : solid.low[0];
            solid.high[0] = x + highest_bit(in_any) + 1;
        }
    }
    return solid;
}

// The same for a band, from the four finer ones in it if there are such.
static Cells solid_in_band(const Mask *mask, int outline, int y) {
    if (outline == 0)
        return solid_in_rows(mask, max_int(y, 0), band_rows(0) + min_int(y, 0));
    Cells solid = {{0}, {0}};
    int bottom = min_int(y + band_rows(outline), mask->size[1]);
    for (; y < bottom; y += band_rows(outline - 1)) {
        int start = *entry_of(mask, outline - 1, y, BAND_START);
        int end = *entry_of(mask, outline - 1, y, BAND_END);
        if (end > 0)
            solid = (Cells){{solid.high[0] > 0 ? min_int(solid.low[0], start) : start},
                            {max_int(solid.high[0], end)}};
    }
    return solid;
}

static void renew_runs(Mask *mask, int y) {
    Cells row = solid_in_rows(mask, y, 1), first = row, last = row;
    first.high[0] = row.low[0] + solid_rightward(mask, row.low[0], y, row.high[0]);
    last.low[0] = row.high[0] - solid_leftward(mask, row.high[0] - 1, y, row.high[0]);
    for (int k = 0; k < MAX_OUTLINES && mask->outlines[k]; k++) {
        set_columns(mask, k, y, FIRST_START, first);
        set_columns(mask, k, y, LAST_START, last);
    }
}

void mask_renew_outlines(Mask *mask, int top, int bottom) {
    for (int y = top; y < bottom && mask->outlines[0]; y++)
        renew_runs(mask, y);
    for (int k = 0; k < MAX_OUTLINES && mask->outlines[k]; k++)
        for (int y = max_int(top - (band_rows(k) - 1), -lead_rows(k)); y < bottom; y++)
            set_columns(mask, k, y, BAND_START, solid_in_band(mask, k, y));
}
