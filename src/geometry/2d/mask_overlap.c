// Finding an overlap with a mask: in words where the lattices are alike, and else piece by piece.
#include "geometry/2d/mask_lanes.h"
#include "geometry/2d/mask_pieces.h"

bool on_one_lattice(const Operand *a, const Operand *b) {
    const Dvec axis = a->whole.frame.axis[0];
    return a->mask && axis.at[0] == 1 && axis.at[1] == 0 &&
           fabs(a->cell.at[0]) == fabs(b->cell.at[0]) && fabs(a->cell.at[1]) == fabs(b->cell.at[1]);
}

// Where the pixels of `a` are in `b`: its origin is on a corner, and each axis may be mirrored.
typedef struct {
    int origin[2];
    bool mirrored[2];
} Fit;

// The column or the row of `a` that lies on this one of `b`.
static int index_in_a(const Fit *fit, int axis, int index) {
    return fit->mirrored[axis] ? fit->origin[axis] - 1 - index : index - fit->origin[axis];
}

static uint64_t reversed(uint64_t bits) {
    static const uint64_t lower_halves[WORD_SHIFT] = {0x5555555555555555, 0x3333333333333333,
                                                      0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                                      0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    for (int i = 0; i < WORD_SHIFT; i++)
        bits = (bits & lower_halves[i]) << (1 << i) | (bits >> (1 << i) & lower_halves[i]);
    return bits;
}

// Finds a pixel of `b` that is solid in both. The kernels cannot read backward, so this goes a word
// at a time.
static bool find_mirrored(const Mask *a, const Mask *b, const Fit *fit, tac_pixel *found) {
    Cells box = a->whole.box, placed;
    for (int k = 0; k < 2; k++) {
        placed.low[k] = fit->origin[k] + (fit->mirrored[k] ? -box.high[k] : box.low[k]);
        placed.high[k] = placed.low[k] + cells_side(box, k);
    }
    Cells window = mask_patch(b, placed).box;
    for (int x = window.low[0]; x < window.high[0]; x += WORD_BITS) {
        int column = index_in_a(fit, 0, fit->mirrored[0] ? x + WORD_BITS - 1 : x);
        for (int y = window.low[1]; y < window.high[1]; y++) {
            uint64_t bits = mask_bits(a, column, index_in_a(fit, 1, y));
            uint64_t shared = mask_bits(b, x, y) & (fit->mirrored[0] ? reversed(bits) : bits);
            if (shared) {
                *found = (tac_pixel){x + lowest_bit(shared), y};
                return true;
            }
        }
    }
    return false;
}

static bool find_overlap_at(const Mask *a, const Mask *b, const Fit *fit, Match *match) {
    bool mirrored = fit->mirrored[0] || fit->mirrored[1];
    if (!mirrored && !match)
        return b->kernels->overlap(b, a, fit->origin[0], fit->origin[1]);
    tac_pixel pixel;
    bool found = mirrored ? find_mirrored(a, b, fit, &pixel)
                          : b->kernels->first(b, a, fit->origin[0], fit->origin[1], &pixel);
    if (found && match) {
        Cells in_a = one_cell(index_in_a(fit, 0, pixel.column), index_in_a(fit, 1, pixel.row));
        *match = (Match){0, {in_a, 1}, {one_cell(pixel.column, pixel.row), 1}};
    }
    return found;
}

// Each pixel of `a` overlaps those of `b` that it would cover at the whole offsets around its own.
static bool find_overlap_in_words(const Operand *a, const Operand *b, Match *match) {
    double slack = slack_between(a, b);
    int low[2], high[2];
    Fit fit;
    for (int k = 0; k < 2; k++) {
        double offset = a->whole.frame.origin.at[k] / b->cell.at[k];
        double margin = lesser(slack / fabs(b->cell.at[k]), 0.25);
        if (fabs(offset) > 2.0 * TAC_MAX_MASK_SIDE)
            return false;
        low[k] = (int)floor(offset + margin);
        high[k] = (int)ceil(offset - margin);
        fit.mirrored[k] = a->cell.at[k] != b->cell.at[k];
    }
    for (fit.origin[1] = low[1]; fit.origin[1] <= high[1]; fit.origin[1]++)
        for (fit.origin[0] = low[0]; fit.origin[0] <= high[0]; fit.origin[0]++)
            if (find_overlap_at(a->mask, b->mask, &fit, match))
                return true;
    return false;
}

static bool search_overlap(const Operand *a, const Operand *b, bool any_size, Match *match) {
    if (on_one_lattice(a, b))
        return find_overlap_in_words(a, b, match);
    Match found = find_overlap_by_halving(a, b, any_size);
    if (match)
        *match = found;
    return matched(&found);
}

bool find_overlap(const Operand *a, const Operand *b, Match *match) {
    return search_overlap(a, b, true, match);
}

bool find_large_overlap(const Operand *a, const Operand *b, Match *match) {
    return search_overlap(a, b, false, match);
}
