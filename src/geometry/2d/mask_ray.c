// Rays and points against a mask. They work in its frame.
#include "geometry/2d/mask_pieces.h"

// A ray that passes a corner by this share of the distance gone has hit it. That is enough to make
// up for the rounding of its direction.
#define GRAZE 1e-14

static double touch_slack(const Operand *mask) {
    return TOUCH_TOLERANCE * greater(convex_size(&mask->whole), magnitude(mask->cell));
}

bool mask_contains(const Placed *b, Dvec point) {
    Operand mask = operand_of(b, &b->frame);
    Spot spot = spot_of(&mask, point_to_local(&b->frame, point), touch_slack(&mask));
    return solid_quarters(mask.mask, spot) > 0;
}

// The stretch of a ray's line that is in a box or on its boundary.
typedef struct {
    double enter, leave; // empty if `enter` is the greater
    int axis;            // of the side where it enters
} Crossing;

// Boxes that share a line of the lattice get the same distance for it, so no ray slips between.
static Crossing cross_box(const Line *ray, const Convex *box) {
    Crossing crossing = {-(double)INFINITY, ray->reach, 0};
    for (int k = 0; k < 2; k++) {
        double low = box->from.at[k] - ray->origin.at[k], high = box->to.at[k] - ray->origin.at[k];
        double rate = ray->direction.at[k];
        if (rate == 0) {
            crossing.leave = low > 0 || high < 0 ? -1 : crossing.leave;
            continue;
        }
        double enter = (rate > 0 ? low : high) / rate, leave = (rate > 0 ? high : low) / rate;
        crossing.axis = enter > crossing.enter ? k : crossing.axis;
        crossing.enter = greater(crossing.enter, enter);
        crossing.leave = lesser(crossing.leave, leave * (1 + GRAZE));
    }
    return crossing;
}

// For a ray that neither starts inside nor heads inward: a piece that it starts on is no hit.
static double ray_cost(const Convex *unused, const Convex *box, bool solid, const void *ray) {
    (void)unused;
    Crossing crossing = cross_box(ray, box);
    bool ahead = (solid ? crossing.enter : crossing.leave) > 0;
    return ahead && crossing.enter <= crossing.leave ? crossing.enter : (double)INFINITY;
}

static bool heads_up(const Operand *mask, const Line *ray, int axis) {
    return (ray->direction.at[axis] > 0) == (mask->cell.at[axis] > 0);
}

// The pixels that a ray touches just after it leaves `start`.
static Spot spot_ahead(const Operand *mask, const Line *ray, Spot start) {
    for (int k = 0; k < 2; k++)
        if (ray->direction.at[k] != 0)
            start.low[k] = start.high[k] = heads_up(mask, ray, k) ? start.high[k] : start.low[k];
    return start;
}

// Whether a face that a ray starts along begins right there, so that the ray heads into its corner.
static bool face_begins(const Operand *mask, const Line *ray, Spot start, Spot ahead) {
    Spot behind = spot_ahead(mask, &(Line){.direction = negated(ray->direction)}, start);
    if (mask_solid(mask->mask, ahead.low[0], ahead.low[1]))
        return !mask_solid(mask->mask, behind.low[0], behind.low[1]);
    return !mask_solid(mask->mask, behind.high[0], behind.high[1]);
}

// For a ray that starts along a face, with a solid pixel on one side of it and an empty one on the
// other. The pixels that carry the face on are no hits.
static Match slide_along_face(Operand mask, const Line *ray, Spot ahead) {
    int axis = ray->direction.at[0] == 0;
    Cells low = one_cell(ahead.low[0], ahead.low[1]), high = one_cell(ahead.high[0], ahead.high[1]);
    bool low_is_solid = mask_solid(mask.mask, ahead.low[0], ahead.low[1]);
    double limit = lesser(ray->reach / fabs(mask.cell.at[axis]) + 1, TAC_MAX_MASK_SIDE);
    Cells face = mask_run(mask.mask, low_is_solid ? low : high, axis, (int)limit);
    Cells beyond = face, opposite = low_is_solid ? high : low;
    beyond.low[axis] = heads_up(&mask, ray, axis) ? face.high[axis] : 0;
    beyond.high[axis] = heads_up(&mask, ray, axis) ? TAC_MAX_MASK_SIDE : face.low[axis];
    opposite.low[axis] = 0;
    opposite.high[axis] = TAC_MAX_MASK_SIDE;
    mask.region = beyond;
    Match one = cheapest_match(&(Operand){0}, &mask, ray_cost, ray);
    mask.region = opposite;
    Match other = cheapest_match(&(Operand){0}, &mask, ray_cost, ray);
    return one.cost < other.cost ? one : other;
}

static Impact hit_at(const Operand *mask, const Line *ray, double distance, int axis) {
    Impact impact = {true, distance, advance(ray->origin, ray->direction, distance),
                     along_axis(axis, ray->direction.at[axis] > 0 ? -1 : 1)};
    find_exposed_normal(mask, impact.point, touch_slack(mask) + GRAZE * distance, ray->direction,
                        &impact.normal);
    return impact;
}

static Impact cast_locally(const Operand *mask, Line ray) {
    Spot start = spot_of(mask, ray.origin, touch_slack(mask));
    if (solid_quarters(mask->mask, start) == 4)
        return (Impact){true, 0, ray.origin, negated(ray.direction)};
    // The boxes must agree with the spot on which side of a line the ray starts and runs.
    for (int k = 0; k < 2; k++) {
        if (start.low[k] != start.high[k])
            ray.origin.at[k] = start.high[k] * mask->cell.at[k];
        if (fabs(ray.direction.at[k]) < GRAZE)
            ray.direction.at[k] = 0;
    }
    Spot ahead = spot_ahead(mask, &ray, start);
    int solid_ahead = solid_quarters(mask->mask, ahead);
    if (solid_ahead == 4 || (solid_ahead > 0 && face_begins(mask, &ray, start, ahead)))
        return hit_at(mask, &ray, 0, fabs(ray.direction.at[1]) > fabs(ray.direction.at[0]));
    Match match = solid_ahead > 0 ? slide_along_face(*mask, &ray, ahead)
                                  : cheapest_match(&(Operand){0}, mask, ray_cost, &ray);
    if (!matched(&match))
        return (Impact){0};
    Convex box = piece_of(mask, match.b.box);
    return hit_at(mask, &ray, match.cost, cross_box(&ray, &box).axis);
}

Impact mask_raycast(const Line *ray, const Placed *b) {
    Operand mask = operand_of(b, &b->frame);
    Line local = {point_to_local(&b->frame, ray->origin),
                  direction_to_local(&b->frame, ray->direction), ray->reach};
    Impact impact = cast_locally(&mask, local);
    if (!impact.hit)
        return impact;
    return (Impact){true, impact.at, advance(ray->origin, ray->direction, impact.at),
                    direction_to_world(&b->frame, impact.normal)};
}
