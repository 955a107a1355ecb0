// The skin of voxels: the faces that no voxel covers, and the lines where it bends.
#include "geometry/3d/draw_parts.h"
#include "geometry/cell_grid.h"

// One of the six ways that a voxel faces.
typedef struct {
    const Pen *pen;
    Lattice lattice;
    int axis, sense; // 1 or -1
} Side;

static Dvec lattice_point(const Lattice *lattice, Coords corner) {
    Dvec local = {{corner.at[0], corner.at[1], corner.at[2]}};
    return point_to_world(lattice->frame, times_each(local, lattice->cell));
}

static Coords moved(Coords cell, int axis, int by) {
    cell.at[axis] += by;
    return cell;
}

static bool is_bare(const Side *side, Coords cell) {
    return lattice_solid(&side->lattice, cell) &&
           !lattice_solid(&side->lattice, moved(cell, side->axis, side->sense));
}

// Draws one edge of the face of `slab`, where the next voxel `across` does not carry the face on.
static void draw_creases(const Side *side, Cells slab, int across, bool high) {
    int along = 3 - side->axis - across;
    Coords beyond = first_cell(slab), start = beyond;
    beyond.at[across] = high ? slab.high[across] : slab.low[across] - 1;
    start.at[across] = high ? slab.high[across] : slab.low[across];
    start.at[side->axis] += side->sense > 0;
    for (; beyond.at[along] <= slab.high[along]; beyond.at[along]++) {
        if (beyond.at[along] < slab.high[along] && !is_bare(side, beyond))
            continue;
        int length = beyond.at[along] - start.at[along];
        if (length > 0)
            draw_line(side->pen, lattice_point(&side->lattice, start),
                      lattice_point(&side->lattice, moved(start, along, length)));
        start.at[along] = beyond.at[along] + 1;
    }
}

static void draw_face(const Side *side, Cells slab) {
    const Dvec *cell = &side->lattice.cell;
    bool forward = (side->sense > 0) == (cell->at[0] * cell->at[1] * cell->at[2] > 0);
    int u = (side->axis + (forward ? 1 : 2)) % 3, v = 3 - side->axis - u;
    Coords first = moved(first_cell(slab), side->axis, side->sense > 0);
    Coords second = moved(first, u, cells_side(slab, u));
    Coords corners[] = {first, second, moved(second, v, cells_side(slab, v)),
                        moved(first, v, cells_side(slab, v))};
    Fan fan = {.pen = side->pen};
    for (int i = 0; i < 4; i++)
        fan_add(&fan, lattice_point(&side->lattice, corners[i]));
    fan_finish(&fan);
    // Two faces meet at a crease. The one of the lower axis draws it.
    for (int across = side->axis + 1; across < 3 && side->pen->desc.line; across++)
        for (int high = 0; high < 2; high++)
            draw_creases(side, slab, across, high);
}

// `slab` is solid, and one voxel thick. It is halved until each part is all bare or all covered.
static void draw_bare_parts(const Side *side, Cells slab) {
    const Lattice *lattice = &side->lattice;
    Cells beyond = slab;
    beyond.low[side->axis] += side->sense;
    beyond.high[side->axis] += side->sense;
    Patch cover = cells_empty(cells_shared(beyond, lattice->box))
                      ? (Patch){0}
                      : lattice->reader->patch(lattice->store, beyond);
    if (patch_empty(cover)) {
        draw_face(side, slab);
    } else if (cells_count(slab) > 1 && !(cells_equal(cover.box, beyond) && patch_filled(cover))) {
        Cells halves[2];
        split_cells(slab, halves);
        draw_bare_parts(side, halves[0]);
        draw_bare_parts(side, halves[1]);
    }
}

void draw_voxel_box(const Pen *pen, const Placed *voxels, const Piece *box) {
    Side side = {.pen = pen, .lattice = voxels->shape->geometry->concave->cells->lattice(voxels)};
    Cells block = cube_around(numbered_cell(side.lattice.size, box->part), 0);
    for (int k = 0; k < 3; k++)
        block.high[k] =
            block.low[k] + cell_at(box->convex.to.at[k] / fabs(side.lattice.cell.at[k]) + 0.5);
    for (side.axis = 0; side.axis < 3; side.axis++) {
        for (side.sense = -1; side.sense <= 1; side.sense += 2) {
            Cells slab = block;
            slab.low[side.axis] = side.sense < 0 ? block.low[side.axis] : block.high[side.axis] - 1;
            slab.high[side.axis] = slab.low[side.axis] + 1;
            draw_bare_parts(&side, slab);
        }
    }
}
