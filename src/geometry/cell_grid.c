// What the shapes of cells do alike.
#include "geometry/cell_grid.h"

#include "math/box.h"

static Lattice lattice_of(const Placed *placed) {
    return placed->shape->geometry->concave->cells->lattice(placed);
}

void cells_find_pieces(const Placed *placed, PieceSearch *search) {
    Lattice lattice = lattice_of(placed);
    lattice_pieces(&lattice, search);
}

Impact cells_raycast(const Line *ray, const Placed *placed) {
    Lattice lattice = lattice_of(placed);
    return lattice_raycast(&lattice, ray);
}

bool cells_contain(const Placed *placed, Dvec point) {
    Lattice lattice = lattice_of(placed);
    Dvec local = point_to_local(lattice.frame, point);
    return count_solid(&lattice, cells_touching(&lattice, local, lattice_slack(&lattice))) > 0;
}

void cells_locate(const Placed *placed, Dvec point, Site *site) {
    Lattice lattice = lattice_of(placed);
    site->part = lattice_part(&lattice, point, site->part);
}

bool check_cell_size(float size, int count, const char *name, tac_error *error) {
    if (!check_floats(&size, 1, name, "", error))
        return false;
    if (size < 0)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "%s is %g, and must be positive", name,
                        (double)size);
    return in_range(size * (float)count) ||
           tac_fail(error, TAC_ERROR_ARGUMENT, "%s is %g, so %d cells reach past %g", name,
                    (double)size, count, (double)TAC_MAX_COORDINATE);
}

Spread spread_of_cubes(const Geometry *geometry, uint32_t value) {
    (void)geometry;
    (void)value;
    return spread_of_boxes(scale_or_one((Vec){0}));
}

Aabb spread_bounds(const Spread *spread, Cells cells) {
    Dvec low, high;
    spread_over(spread, cells, &low, &high);
    Box box = box_of((Aabb){narrow(low), narrow(high)});
    for (int k = 0; k < DIM; k++) {
        if ((double)box.min[k] > low.at[k])
            box.min[k] = nextafterf(box.min[k], -INFINITY);
        if ((double)box.max[k] < high.at[k])
            box.max[k] = nextafterf(box.max[k], INFINITY);
    }
    return aabb_of(box);
}
