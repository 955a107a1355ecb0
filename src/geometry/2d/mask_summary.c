// Making a mask's levels of patches, and asking them what a region holds.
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
    mask_renew_outlines(mask, region.low[1], region.high[1]);
    mask->geometry.bounds = bounds_of_cells(mask->whole.box);
}
