// What is at a point of a lattice.
#include "geometry/lattice.h"

double lattice_slack(const Lattice *lattice) {
    double size = 0;
    for (int k = 0; k < DIM; k++)
        size = greater(size, max_int(lattice->box.high[k], 1) * fabs(lattice->cell.at[k]));
    return TOUCH_TOLERANCE * size;
}

Cells cells_touching(const Lattice *lattice, Dvec local, double slack) {
    Cells touching;
    for (int k = 0; k < DIM; k++) {
        double at = local.at[k] / lattice->cell.at[k];
        double margin = lesser(slack / fabs(lattice->cell.at[k]), 0.25);
        touching.low[k] = cell_at(at - margin);
        touching.high[k] = cell_at(at + margin) + 1;
    }
    return touching;
}

uint32_t count_solid(const Lattice *lattice, Cells cells) {
    uint32_t count = 0;
    Coords cell = first_cell(cells);
    do
        count += lattice_solid(lattice, cell);
    while (next_cell(cells, &cell));
    return count;
}

// The face between the two layers of `touching` on `axis`, as seen by what moves `step` on it.
static CellFace face_between(const Lattice *lattice, Cells touching, int axis, int step) {
    Cells far = touching;
    far.low[axis] += step > 0;
    far.high[axis] = far.low[axis] + 1;
    CellFace face = {.flat = true};
    Coords cell = first_cell(far);
    do {
        Coords before = cell;
        before.at[axis] -= step;
        if (!lattice_solid(lattice, cell)) {
            face.flat = false;
        } else if (!face.found && !lattice_solid(lattice, before)) {
            face.found = true;
            face.cell = cell;
        }
    } while (next_cell(far, &cell));
    return face;
}

CellFace exposed_cell_face(const Lattice *lattice, Cells touching, Dvec local_motion) {
    CellFace best = {0};
    double squarest = 0;
    for (int k = 0; k < DIM; k++) {
        double rate = local_motion.at[k];
        if (rate == 0 || cells_side(touching, k) < 2)
            continue;
        int step = (rate > 0) == (lattice->cell.at[k] > 0) ? 1 : -1;
        CellFace face = face_between(lattice, touching, k, step);
        if (face.found && (face.flat == best.flat ? fabs(rate) > squarest : face.flat)) {
            best = face;
            best.normal = along_axis(k, rate > 0 ? -1 : 1);
            squarest = fabs(rate);
        }
    }
    return best;
}

uint32_t lattice_part(const Lattice *lattice, Dvec point, uint32_t otherwise) {
    Dvec at = over_each(point_to_local(lattice->frame, point), lattice->cell);
    Coords cell;
    Cells around;
    for (int k = 0; k < DIM; k++) {
        cell.at[k] = cell_at(at.at[k]);
        around.low[k] = cell.at[k] - 1;
        around.high[k] = cell.at[k] + 2;
    }
    if (lattice_solid(lattice, cell))
        return cell_number(lattice->size, cell);
    uint32_t part = otherwise;
    double nearest = (double)INFINITY;
    cell = first_cell(around);
    do {
        Dvec gap;
        for (int k = 0; k < DIM; k++)
            gap.at[k] = greater(fabs(at.at[k] - (cell.at[k] + 0.5)) - 0.5, 0) * lattice->cell.at[k];
        if (dot(gap, gap) < nearest && lattice_solid(lattice, cell)) {
            nearest = dot(gap, gap);
            part = cell_number(lattice->size, cell);
        }
    } while (next_cell(around, &cell));
    return part;
}
