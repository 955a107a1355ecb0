// Making a mask's summaries, and asking them what a region holds.
#include "geometry/2d/mask.h"

static Patch patches_joined(Patch a, Patch b) {
    return (Patch){cells_joined(a.box, b.box), a.sure + b.sure};
}

// Reads a region that lies within one strip.
static Patch scan(const Mask *mask, Cells region) {
    int strip = strip_of(region.low[0]), left = strip * WORD_BITS;
    const uint64_t *words = mask_strip(mask, strip);
    uint64_t wanted = low_bits(cells_side(region, 0)) << (region.low[0] - left);
    int top = region.low[1], bottom = region.high[1];
    while (top < bottom && !(words[top] & wanted))
        top++;
    if (top == bottom)
        return (Patch){0};
    while (!(words[bottom - 1] & wanted))
        bottom--;
    uint64_t in_any = 0, in_all = wanted;
    for (int y = top; y < bottom; y++) {
        in_any |= words[y];
        in_all &= words[y];
    }
    int first = lowest_bit(in_any & wanted), end = highest_bit(in_any & wanted) + 1;
    Cells box = {{left + first, top}, {left + end, bottom}};
    return (Patch){box, in_all == low_bits(end - first) << first ? cells_count(box) : 0};
}

typedef struct {
    int level, x, y;
} Square;

static Patch *patch_of(const Mask *mask, Square square) {
    ptrdiff_t across = squares_across(mask->size[0], square.level);
    return &mask->levels[square.level][square.y * across + square.x];
}

// Lists the squares of a level that `region` reaches, and returns how many.
static int list_squares(Cells region, int level, Square *list) {
    int shift = WORD_SHIFT + level, count = 0;
    for (int y = region.low[1] >> shift; y <= (region.high[1] - 1) >> shift; y++)
        for (int x = region.low[0] >> shift; x <= (region.high[0] - 1) >> shift; x++)
            list[count++] = (Square){level, x, y};
    return count;
}

Patch mask_patch(const Mask *mask, Cells region) {
    Patch found = {0};
    region = cells_shared(region, mask->whole.box);
    if (cells_empty(region))
        return found;
    if (cells_side(region, 1) <= WORD_BITS / 2 &&
        strip_of(region.low[0]) == strip_of(region.high[0] - 1))
        return scan(mask, region);
    int top_level = 0;
    while (WORD_BITS << top_level < max_int(cells_side(region, 0), cells_side(region, 1)))
        top_level++;
    Square stack[4 * MAX_LEVELS];
    for (int count = list_squares(region, top_level, stack); count > 0;) {
        Square square = stack[--count];
        Patch patch = *patch_of(mask, square);
        Cells part = cells_shared(patch.box, region);
        if (cells_empty(part))
            continue;
        if (cells_count(part) == cells_count(patch.box))
            found = patches_joined(found, patch);
        else if (patch_filled(patch))
            found = patches_joined(found, (Patch){part, cells_count(part)});
        else if (square.level == 0)
            found = patches_joined(found, scan(mask, part));
        else
            count += list_squares(part, square.level - 1, stack + count);
    }
    return found;
}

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

static void set_outline(Mask *mask, int y, int field, int column) {
    int16_t *entry = mask->outline + outline_index((size_t)y) + field * FIELD_PITCH;
    *entry = (int16_t)column;
    if (y >= PAGE_ROWS)
        entry[PAGE_BANDS - PAGE_PITCH] = (int16_t)column;
}

// The columns around the solid pixels of `count` rows, at most BAND_ROWS. Zero if there are none.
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

static void outline_row(Mask *mask, int y) {
    Cells row = solid_in_rows(mask, y, 1), band = solid_in_rows(mask, y, BAND_ROWS);
    int start = row.low[0], end = row.high[0];
    set_outline(mask, y, FIRST_START, start);
    set_outline(mask, y, FIRST_END, start + solid_rightward(mask, start, y, end));
    set_outline(mask, y, LAST_START, end - solid_leftward(mask, end - 1, y, end));
    set_outline(mask, y, LAST_END, end);
    set_outline(mask, y, BAND_START, band.low[0]);
    set_outline(mask, y, BAND_END, band.high[0]);
}

// From the words at level 0, and from the level below at the others.
static Patch summarize_square(const Mask *mask, Square square) {
    int side = WORD_BITS << square.level, x = square.x * side, y = square.y * side;
    Cells region = {{x, y}, {min_int(x + side, mask->size[0]), min_int(y + side, mask->size[1])}};
    Patch patch = {0};
    if (square.level == 0) {
        patch.box = scan(mask, region).box;
        for (int row = patch.box.low[1]; row < patch.box.high[1]; row++)
            patch.sure += (uint32_t)count_bits(mask_strip(mask, square.x)[row]);
        return patch;
    }
    Square quarters[4];
    for (int i = list_squares(region, square.level - 1, quarters); i-- > 0;)
        patch = patches_joined(patch, *patch_of(mask, quarters[i]));
    return patch;
}

void mask_summarize(Mask *mask, Cells region) {
    for (int level = 0; level < MAX_LEVELS && mask->levels[level]; level++) {
        Cells squares = cubes_over(region, WORD_SHIFT + level);
        for (int y = squares.low[1]; y < squares.high[1]; y++) {
            for (int x = squares.low[0]; x < squares.high[0]; x++) {
                Square square = {level, x, y};
                *patch_of(mask, square) = summarize_square(mask, square);
            }
        }
        mask->whole = mask->levels[level][0];
    }
    int first_band = max_int(region.low[1] - (BAND_ROWS - 1), 0);
    for (int y = first_band; y < region.high[1] && mask->outline; y++)
        outline_row(mask, y);
    mask->geometry.bounds = bounds_of_cells(mask->whole.box);
}
