// Between a mask's pixels and the space around them.
#include "geometry/2d/mask_pieces.h"

// Frames that are turned alike come out exactly unturned.
static Frame relative_frame(const Frame *frame, const Frame *seen_from) {
    bool alike = magnitude(subtract(frame->axis[0], seen_from->axis[0])) == 0;
    return alike ? frame_at(point_to_local(seen_from, frame->origin))
                 : frame_seen_from(seen_from, *frame);
}

Operand operand_of(const Placed *placed, const Frame *seen_from) {
    Placed local = {placed->shape, relative_frame(&placed->frame, seen_from)};
    if (is_convex(placed->shape))
        return (Operand){.whole = convex_of(&local)};
    const Mask *mask = mask_of(placed->shape);
    Operand operand = {mask, widen(placed->shape->scale), mask->whole.box, {.frame = local.frame}};
    operand.per_cell = over_each((Dvec){{1, 1}}, operand.cell);
    operand.whole = piece_of(&operand, operand.region);
    return operand;
}

Convex piece_of(const Operand *operand, Cells cells) {
    return operand->mask ? box_of_cells(&operand->whole.frame, cells, operand->cell)
                         : operand->whole;
}

Cells cells_near(const Operand *mask, const Convex *shape, Dvec motion) {
    const Frame *frame = &mask->whole.frame;
    double slack = TOUCH_TOLERANCE * (convex_size(&mask->whole) + convex_size(shape));
    Cells cells;
    for (int k = 0; k < 2; k++) {
        Dvec axis = times(frame->axis[k], mask->cell.at[k] < 0 ? -1 : 1);
        double origin = dot(frame->origin, axis), travel = dot(motion, axis);
        double low = -convex_reach(shape, negated(axis)) - origin + lesser(travel, 0);
        double high = convex_reach(shape, axis) - origin + greater(travel, 0);
        cells.low[k] = cell_at((low - slack) / fabs(mask->cell.at[k]));
        cells.high[k] = cell_at((high + slack) / fabs(mask->cell.at[k])) + 1;
    }
    return cells_shared(cells, mask->region);
}

uint32_t operand_part(const Operand *operand, Patch patch, Dvec point) {
    if (!operand->mask)
        return 0;
    Lattice lattice = mask_lattice(operand->mask, operand->cell, &operand->whole.frame);
    return lattice_part(&lattice, point, cell_number(lattice.size, first_cell(patch.box)));
}
