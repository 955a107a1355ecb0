// Changing a mask's pixels.
#include "geometry/2d/mask.h"

static bool write_block(Mask *mask, Cells block, bool solid) {
    uint64_t flipped = 0;
    for (int x = block.low[0]; x < block.high[0]; x = (strip_of(x) + 1) * WORD_BITS) {
        uint64_t *words = mask->words + strip_of(x) * mask->pitch;
        uint64_t wanted = low_bits(block.high[0] - x) << x % WORD_BITS;
        for (int y = block.low[1]; y < block.high[1]; y++) {
            uint64_t flips = (solid ? ~words[y] : words[y]) & wanted;
            words[y] ^= flips;
            flipped |= flips;
        }
    }
    return flipped != 0;
}

// Whether `block` starts within a square of the summary from where `cells` do.
static bool starts_near(Cells block, Cells cells) {
    for (int k = 0; k < 2; k++) {
        cells.low[k] -= WORD_BITS;
        cells.high[k] = cells.low[k] + 2 * WORD_BITS;
    }
    return cells_hold(cells, first_cell(block));
}

// A brush gives a block for each row, so the summaries are renewed for many of them at once.
bool mask_write(Geometry *geometry, CellEdit edit, Cells *changed) {
    Mask *mask = (Mask *)geometry;
    Cells stale = {{0}, {0}};
    for (uint32_t i = 0; i < edit.count; i++) {
        Cells block = edit.blocks[i];
        if (!cells_empty(stale) && !starts_near(block, stale)) {
            mask_summarize(mask, stale);
            stale = (Cells){{0}, {0}};
        }
        if (write_block(mask, block, edit.value != 0)) {
            stale = cells_joined(stale, block);
            *changed = cells_joined(*changed, block);
        }
    }
    if (!cells_empty(stale))
        mask_summarize(mask, stale);
    return true;
}
