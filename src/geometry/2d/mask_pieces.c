// Between a mask's pixels and the space around them.
#include "geometry/2d/mask_pieces.h"

// Frames that are turned alike come out exactly unturned.
static Frame relative_frame(const Frame *frame, const Frame *seen_from) {
    Frame relative = frame_at(point_to_local(seen_from, frame->origin));
    if (magnitude(subtract(frame->axis[0], seen_from->axis[0])) > 0)
        for (int k = 0; k < 2; k++)
            relative.axis[k] = direction_to_local(seen_from, frame->axis[k]);
    return relative;
}

Operand operand_of(const Placed *placed, const Frame *seen_from) {
    Placed local = {placed->shape, relative_frame(&placed->frame, seen_from)};
    if (is_convex(placed->shape))
        return (Operand){.whole = convex_of(&local)};
    const Mask *mask = mask_of(placed->shape);
    Operand operand = {mask, widen(placed->shape->scale), mask->whole.box, {.frame = local.frame}};
    operand.whole = piece_of(&operand, operand.region);
    return operand;
}

Convex piece_of(const Operand *operand, Cells cells) {
    if (!operand->mask)
        return operand->whole;
    Dvec low, high;
    for (int k = 0; k < 2; k++) {
        double one = cells.low[k] * operand->cell.at[k],
               other = cells.high[k] * operand->cell.at[k];
        low.at[k] = lesser(one, other);
        high.at[k] = greater(one, other);
    }
    return convex_box(&operand->whole.frame, low, high);
}

// The pixel that holds a coordinate, which is in cells. One far outside is brought near.
static int pixel_at(double coordinate) {
    return (int)floor(clamped(coordinate, -2, TAC_MAX_MASK_SIDE + 1));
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
        cells.low[k] = pixel_at((low - slack) / fabs(mask->cell.at[k]));
        cells.high[k] = pixel_at((high + slack) / fabs(mask->cell.at[k])) + 1;
    }
    return cells_shared(cells, mask->region);
}

Spot spot_of(const Operand *mask, Dvec point, double slack) {
    Dvec at = over_each(point_to_local(&mask->whole.frame, point), mask->cell);
    Spot spot;
    for (int k = 0; k < 2; k++) {
        double margin = lesser(slack / fabs(mask->cell.at[k]), 0.25);
        spot.low[k] = pixel_at(at.at[k] - margin);
        spot.high[k] = pixel_at(at.at[k] + margin);
    }
    return spot;
}

int solid_quarters(const Mask *mask, Spot spot) {
    return mask_solid(mask, spot.low[0], spot.low[1]) +
           mask_solid(mask, spot.high[0], spot.low[1]) +
           mask_solid(mask, spot.low[0], spot.high[1]) +
           mask_solid(mask, spot.high[0], spot.high[1]);
}

// The quarters on the upper or the lower side of the spot, each counted twice.
static Spot side_of(Spot spot, int axis, bool upper) {
    spot.low[axis] = spot.high[axis] = upper ? spot.high[axis] : spot.low[axis];
    return spot;
}

bool find_exposed_normal(const Operand *mask, Dvec point, double slack, Dvec motion, Dvec *normal) {
    Spot spot = spot_of(mask, point, slack);
    double squarest = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int upper = 0; upper < 2; upper++) {
            if (solid_quarters(mask->mask, side_of(spot, axis, !upper)) < 4 ||
                solid_quarters(mask->mask, side_of(spot, axis, upper)) == 4)
                continue;
            bool forward = upper == (mask->cell.at[axis] > 0);
            Dvec outward = times(mask->whole.frame.axis[axis], forward ? 1 : -1);
            if (-dot(outward, motion) > squarest) {
                squarest = -dot(outward, motion);
                *normal = outward;
            }
        }
    }
    return squarest > 0;
}
