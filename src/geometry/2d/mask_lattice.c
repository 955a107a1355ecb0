// A mask as a lattice of cells, which is how it answers rays, points and searches for pieces.
#include "geometry/2d/mask_pieces.h"

enum { SPECK_SHIFT = 3 }; // below the smallest square of the summary, blocks of 8 by 8 are tried

static bool probe_words(const Mask *mask, Coords pixel, Cells *alike) {
    const uint64_t *words = mask_strip(mask, strip_of(pixel.at[0]));
    bool solid = words[pixel.at[1]] >> pixel.at[0] % WORD_BITS & 1;
    Cells block = cube_around(pixel, SPECK_SHIFT);
    uint64_t unlike = 0;
    for (int y = block.low[1]; y < block.high[1]; y++)
        unlike |= solid ? ~words[y] : words[y];
    bool mixed = unlike >> block.low[0] % WORD_BITS & low_bits(1 << SPECK_SHIFT);
    *alike = mixed ? cube_around(pixel, 0) : block;
    return solid;
}

static bool probe(const void *store, Coords pixel, Cells *alike) {
    const Mask *mask = store;
    const Patch *patch = mask_square(mask, 0, pixel);
    if (cells_hold(patch->box, pixel)) {
        *alike = patch->box;
        return patch_filled(*patch) || probe_words(mask, pixel, alike);
    }
    int level = 0; // the top one holds `pixel`
    for (; !cells_hold(mask_square(mask, level + 1, pixel)->box, pixel); level++)
        patch = mask_square(mask, level + 1, pixel);
    *alike = cells_beside(cube_around(pixel, WORD_SHIFT + level), patch->box, pixel);
    return false;
}

static Patch patch_of(const void *mask, Cells region) { return mask_patch(mask, region); }

static void read_rows(const void *mask, Cells region, uint64_t *rows) {
    for (int y = region.low[1]; y < region.high[1]; y++)
        *rows++ = mask_bits(mask, region.low[0], y) & low_bits(cells_side(region, 0));
}

static Coords size_of(const Geometry *geometry) {
    const Mask *mask = (const Mask *)geometry;
    return (Coords){{mask->size[0], mask->size[1]}};
}

Lattice mask_lattice(const Mask *mask, Dvec cell, const Frame *frame) {
    static const CellReader reader = {probe, patch_of, read_rows};
    return (Lattice){&reader, mask, size_of(&mask->geometry), mask->whole.box, cell, frame};
}

static Lattice lattice_of(const Placed *placed) {
    return mask_lattice(mask_of(placed->shape), widen(placed->shape->scale), &placed->frame);
}

static uint32_t get(const Geometry *geometry, Coords pixel) {
    return mask_solid((const Mask *)geometry, pixel.at[0], pixel.at[1]);
}

static const CellGrid pixel_grid = {lattice_of,      size_of,   get,
                                    spread_of_cubes, mask_copy, mask_write};

const ConcaveTests mask_concave_tests = {.find_pieces = cells_find_pieces,
                                         .overlap = mask_overlap,
                                         .contact = mask_contact,
                                         .distance = mask_distance,
                                         .sweep = mask_sweep,
                                         .raycast = cells_raycast,
                                         .contains = cells_contain,
                                         .locate = cells_locate,
                                         .cells = &pixel_grid};
