// Reading and changing the pixels, tiles or voxels of a shape.
#include "geometry/cell_grid.h"
#include "geometry/edit.h"
#include "math/box.h"

// Checks the argument "shape". Null if it has no cells.
static const CellGrid *grid_of(const Shape *shape, tac_error *error) {
    if (!check_shape(shape, "shape", error))
        return NULL;
    const CellGrid *grid = is_convex(shape) ? NULL : shape->geometry->concave->cells;
    if (!grid)
        tac_fail(error, TAC_ERROR_ARGUMENT, "shape has no cells: it is not %s",
                 DIM == 2 ? "a mask or a tile map" : "voxels");
    return grid;
}

static bool is_wider(const Spread *spread, const Spread *before) {
    return magnitude(subtract(spread->low, before->low)) > 0 ||
           magnitude(subtract(spread->high, before->high)) > 0;
}

// A wider spread holds for the cells that are there already, too.
static bool check_reach(const Shape *shape, const Spread *spread, CellEdit edit, tac_error *error) {
    const CellGrid *grid = shape->geometry->concave->cells;
    Spread before = grid->spread(shape->geometry, 0);
    Cells around =
        is_wider(spread, &before) ? all_cells(grid->size(shape->geometry)) : edit.blocks[0];
    for (uint32_t i = 1; i < edit.count; i++)
        around = cells_joined(around, edit.blocks[i]);
    Aabb box = spread_bounds(spread, around);
    const Vec corners[] = {narrow(times_each(widen(box.min), widen(shape->scale))),
                           narrow(times_each(widen(box.max), widen(shape->scale)))};
    return check_floats(corners, 2 * (size_t)DIM, "shape", ", once edited and scaled,", error);
}

static bool apply(Shape *shape, CellEdit edit, Aabb *changed, tac_error *error) {
    if (edit.count == 0)
        return true;
    Geometry *geometry = shape->geometry;
    const CellGrid *grid = geometry->concave->cells;
    Spread spread = grid->spread(geometry, edit.value);
    if (edit.value != 0 && !check_reach(shape, &spread, edit, error))
        return false;
    Geometry *own = geometry_is_shared(geometry) ? grid->copy(geometry) : geometry;
    Cells different = {{0}, {0}};
    bool written = own && grid->write(own, edit, &different);
    if (own != geometry) {
        shape->geometry = written ? own : geometry;
        TAC(shape_release)(&(Shape){.geometry = written ? geometry : own});
    }
    if (written)
        forget_digest(own);
    if (!cells_empty(different))
        *changed = spread_bounds(&spread, different);
    return written || tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
}

bool fill_cells(Shape *shape, Coords first, Coords size, uint32_t value, Aabb *changed,
                tac_error *error) {
    *changed = aabb_of(empty_box());
    const CellGrid *grid = grid_of(shape, error);
    if (!grid)
        return false;
    Cells block = all_cells(grid->size(shape->geometry));
    for (int k = 0; k < DIM; k++) {
        if (size.at[k] < 0)
            return tac_fail(error, TAC_ERROR_ARGUMENT, "size is %d on %c, and must not be negative",
                            size.at[k], "xyz"[k]);
        block.low[k] = max_int(first.at[k], 0);
        block.high[k] = (int)clamped((double)first.at[k] + size.at[k], 0, block.high[k]);
    }
    return apply(shape, (CellEdit){&block, !cells_empty(block), value}, changed, error);
}

bool paint_cells(Shape *shape, const Placed *brush, uint32_t value, Aabb *changed,
                 tac_error *error) {
    *changed = aabb_of(empty_box());
    const CellGrid *grid = grid_of(shape, error);
    if (!grid)
        return false;
    Spread spread = spread_scaled(grid->spread(shape->geometry, 0), widen(shape->scale));
    Memory memory = {.allocator = shape->geometry->memory.allocator};
    CellsArray runs = {0};
    bool painted =
        find_brushed_cells(&spread, all_cells(grid->size(shape->geometry)), brush, &memory, &runs)
            ? apply(shape, (CellEdit){runs.at, runs.count, value}, changed, error)
            : tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    ARRAY_FREE(&memory, runs);
    return painted;
}

Coords TAC(shape_cells)(const Shape *shape, tac_error *error) {
    const CellGrid *grid = grid_of(shape, error);
    return grid ? grid->size(shape->geometry) : (Coords){{0}};
}

uint32_t TAC(shape_cell)(const Shape *shape, Coords cell, tac_error *error) {
    const CellGrid *grid = grid_of(shape, error);
    return grid && cells_hold(all_cells(grid->size(shape->geometry)), cell)
               ? grid->get(shape->geometry, cell)
               : 0;
}

Coords TAC(shape_cell_of)(const Shape *shape, uint32_t part, tac_error *error) {
    const CellGrid *grid = grid_of(shape, error);
    if (!grid)
        return (Coords){{0}};
    Coords size = grid->size(shape->geometry);
    uint32_t count = cells_count(all_cells(size));
    if (part < count)
        return numbered_cell(size, part);
    tac_fail(error, TAC_ERROR_ARGUMENT, "part is %u, but the shape has %u cells", part, count);
    return (Coords){{0}};
}

tac_status TAC(shape_fill)(Shape *shape, Coords first, Coords size, uint32_t value,
                           tac_error *error) {
    tac_error unseen;
    error = error ? error : &unseen;
    Aabb changed;
    return fill_cells(shape, first, size, value, &changed, error) ? TAC_OK : error->status;
}

tac_status TAC(shape_paint)(Shape *shape, const Shape *brush, Pose pose, uint32_t value,
                            tac_error *error) {
    tac_error unseen;
    error = error ? error : &unseen;
    if (!check_shape(brush, "brush", error) || !check_pose(&pose, "pose", error))
        return error->status;
    Placed placed = place(brush, pose);
    Aabb changed;
    return paint_cells(shape, &placed, value, &changed, error) ? TAC_OK : error->status;
}
