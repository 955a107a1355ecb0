// Rays against shapes. Each routine finds the stretch of the ray's whole line that is in a convex
// one, in its frame. The boundary counts, with a hair to spare, so that no ray leaks.
#include "geometry/any_shape.h"
#include "geometry/concave.h"

typedef struct {
    double enter, leave; // empty if `enter` is the greater
    Dvec normal;         // where it enters; of any length
} Span;

static const Span whole_line = {-(double)INFINITY, (double)INFINITY, {{0}}};
static const Span no_span = {(double)INFINITY, -(double)INFINITY, {{0}}};

// A ray in a shape's frame.
typedef struct {
    Dvec origin, direction;
    double slack;
} LocalRay;

// Narrows `span` to one side of a plane. `above` is the origin's height, and `rise` its rate.
static void cut_span(Span *span, Dvec normal, double above, double rise, double slack) {
    if (rise == 0) {
        *span = above > slack ? no_span : *span;
    } else if (rise > 0) {
        span->leave = lesser(span->leave, (slack - above) / rise);
    } else if ((slack - above) / rise > span->enter) {
        span->enter = (slack - above) / rise;
        span->normal = normal;
    }
}

// gcc would branch to convert a bool.
static inline double one_if(bool truth) {
    static const double values[] = {0, 1};
    return values[truth];
}

// As cut_span() for both faces on axis `k`, but with no branch on which the ray meets first.
static inline void cut_to_slab(Span *span, const LocalRay *ray, const Convex *shape, int k) {
    double below = shape->from.at[k] - ray->slack - ray->origin.at[k];
    double above = shape->to.at[k] + ray->slack - ray->origin.at[k], rise = ray->direction.at[k];
    if (rise == 0) {
        *span = below > 0 || above < 0 ? no_span : *span;
        return;
    }
    double enter = lesser(below / rise, above / rise), later = one_if(enter > span->enter);
    span->normal = advance(times(span->normal, 1 - later), along_axis(k, -rise), later);
    span->enter = greater(span->enter, enter);
    span->leave = lesser(span->leave, greater(below / rise, above / rise));
}

// Where offset + t * direction is within `radius` of zero. Going by the nearest point keeps the
// precision that the quadratic formula loses on a far origin.
ALWAYS_INLINE Span round_span(Dvec offset, Dvec direction, double radius) {
    double square = dot(direction, direction);
    if (square == 0)
        return dot(offset, offset) <= radius * radius ? whole_line : no_span;
    double middle = -dot(offset, direction) / square;
    Dvec nearest = advance(offset, direction, middle);
    double room = radius * radius - dot(nearest, nearest);
    if (room < 0)
        return no_span;
    double half = sqrt(room / square);
    return (Span){middle - half, middle + half, advance(nearest, direction, -half)};
}

// The endless tube around the unit `axis` through `point`.
ALWAYS_INLINE Span tube_span(const LocalRay *ray, Dvec point, Dvec axis, double radius) {
    Dvec offset = subtract(ray->origin, point);
    return round_span(advance(offset, axis, -dot(offset, axis)),
                      advance(ray->direction, axis, -dot(ray->direction, axis)),
                      radius + ray->slack);
}

ALWAYS_INLINE Span ball_span(const LocalRay *ray, Dvec centre, double radius) {
    return round_span(subtract(ray->origin, centre), ray->direction, radius + ray->slack);
}

// The line enters the tube beside the segment, or else it can enter only the ball at that end.
ALWAYS_INLINE Span capsule_span(const LocalRay *ray, const Convex *shape) {
    Dvec edge = subtract(shape->to, shape->from), axis = normalized(edge);
    Span span = tube_span(ray, shape->from, axis, shape->radius);
    if (span.enter > span.leave)
        return span;
    double start = dot(subtract(ray->origin, shape->from), axis), rate = dot(ray->direction, axis);
    double enters_at = start + rate * span.enter, leaves_at = start + rate * span.leave;
    double end = dot(edge, axis), leave = span.leave;
    if (leaves_at < 0 || leaves_at > end)
        leave = ball_span(ray, leaves_at < 0 ? shape->from : shape->to, shape->radius).leave;
    if (enters_at < 0 || enters_at > end)
        span = ball_span(ray, enters_at < 0 ? shape->from : shape->to, shape->radius);
    span.leave = leave;
    return span;
}

static Span hull_span(const LocalRay *ray, const Convex *shape) {
    Dvec origin = over_each(ray->origin, shape->scale);
    Dvec direction = over_each(ray->direction, shape->scale);
    double slack = ray->slack / magnitude(shape->scale);
    Span span = whole_line;
    for (uint32_t i = 0; i < shape->hull->face_count && span.enter <= span.leave; i++) {
        const Plane *plane = &shape->hull->planes[i];
        cut_span(&span, plane->normal, dot(plane->normal, origin) - plane->offset,
                 dot(plane->normal, direction), slack);
    }
    span.normal = over_each(span.normal, shape->scale);
    return span;
}

// For a rounded hull or a flat shape: steps along the ray, each time up to the plane that parts the
// point from the shape. It finds only where the ray enters, and never behind the origin.
static Span stepped_span(const LocalRay *ray, const Convex *shape) {
    Convex local = *shape;
    local.frame = frame_at(zero_vector());
    double close = 4 * TOUCH_TOLERANCE * convex_size(shape) + ray->slack;
    Span span = {0, (double)INFINITY, {{0}}};
    for (int round = 0; round < 64; round++) {
        Convex speck = {TAC_SHAPE_BALL,
                        .frame = frame_at(advance(ray->origin, ray->direction, span.enter))};
        Separation found = convex_separation(&local, &speck);
        if (found.distance <= close) {
            span.normal = round == 0 || shape->radius > 0 ? found.normal : span.normal;
            return span;
        }
        double approach = -dot(found.normal, ray->direction);
        if (approach * 4 * (convex_size(shape) + length_of(ray->origin)) < found.distance)
            return no_span; // the step would pass the whole shape
        span.enter += found.distance / approach;
        span.normal = found.normal;
    }
    return no_span;
}

ALWAYS_INLINE Span box_span(const LocalRay *ray, const Convex *shape) {
    Span span = whole_line;
    for (int k = 0; k < DIM; k++)
        cut_to_slab(&span, ray, shape, k);
    return span;
}

static Span cylinder_span(const LocalRay *ray, const Convex *shape) {
    Span span = tube_span(ray, zero_vector(), along_axis(1, 1), shape->to.at[0]);
    cut_to_slab(&span, ray, shape, 1);
    return span;
}

ALWAYS_INLINE Span span_of(const LocalRay *ray, const Convex *shape) {
    switch (shape->kind) {
    case TAC_SHAPE_BALL:
        return ball_span(ray, shape->from, shape->radius);
    case TAC_SHAPE_CAPSULE:
        return shape->radius > 0 ? capsule_span(ray, shape) : stepped_span(ray, shape);
    case CORE_TRIANGLE:
        return stepped_span(ray, shape);
    case TAC_SHAPE_CYLINDER:
        return cylinder_span(ray, shape);
    case TAC_SHAPE_HULL:
        return has_only_faces(shape) ? hull_span(ray, shape) : stepped_span(ray, shape);
    default:
        return box_span(ray, shape);
    }
}

// Whether a ray starts just where its line comes into the shape. From a corner it may then run
// along a side and never get inside, yet it must hit, or it would slip down the seam between two
// tiles.
static bool starts_at_entrance(const Span *span, const Convex *shape) {
    double hair = 4 * TOUCH_TOLERANCE * convex_size(shape);
    return span->enter > -hair && span->leave > hair && shape->radius == 0 && !is_flat(shape);
}

// Any other ray that starts in or on a shape follows the same rules as a point that is swept from
// there.
static Impact start_in_touch(const Line *ray, const Convex *shape) {
    if (convex_contains(shape, ray->origin, -4 * TOUCH_TOLERANCE * convex_size(shape)))
        return (Impact){true, 0, ray->origin, negated(ray->direction)};
    Convex speck = {TAC_SHAPE_BALL, .frame = frame_at(ray->origin)};
    Impact swept = convex_sweep(&speck, times(ray->direction, 4 * convex_size(shape)), shape);
    return (Impact){swept.hit, 0, ray->origin, swept.normal};
}

ALWAYS_INLINE LocalRay local_ray(const Line *ray, const Convex *shape) {
    Dvec origin = point_to_local(&shape->frame, ray->origin);
    return (LocalRay){origin, direction_to_local(&shape->frame, ray->direction),
                      1e-14 * (convex_size(shape) + magnitude(origin))};
}

// It is filled in where it lies: a copy would stall on the narrow stores that made it.
ALWAYS_INLINE void find_impact(const Span *span, const Line *ray, const Convex *shape,
                               Impact *impact) {
    double at = greater(span->enter, 0);
    if (span->enter > span->leave || span->leave < 0 || span->enter > ray->reach)
        *impact = (Impact){0};
    else if (span->enter <= 0 && !starts_at_entrance(span, shape))
        *impact = start_in_touch(ray, shape);
    else
        *impact = (Impact){true, at, advance(ray->origin, ray->direction, at),
                           direction_to_world(&shape->frame, normalized(span->normal))};
}

ALWAYS_INLINE Impact cast_at_convex(const Line *ray, const Convex *shape) {
    LocalRay local = local_ray(ray, shape);
    Span span = span_of(&local, shape);
    Impact impact;
    find_impact(&span, ray, shape, &impact);
    return impact;
}

Impact convex_raycast(const Line *ray, const Convex *shape) { return cast_at_convex(ray, shape); }

Cast shape_raycast(const Line *ray, const Placed *placed) {
    if (!is_convex(placed->shape))
        return cast_of_ray(placed->shape->geometry->concave->raycast(ray, placed), ray);
    Convex convex = convex_in_line(placed);
    return cast_of_ray(cast_at_convex(ray, &convex), ray);
}

// One test is a long chain of steps that wait for each other. Taking each step for all the rays
// lets the waits overlap, and taking the spans kind by kind spares a branch that cannot be
// predicted.
void convex_raycast_each(const Line *const *rays, const Convex *shapes, uint32_t count,
                         Impact *impacts) {
    LocalRay locals[MAX_RAYCASTS];
    Span spans[MAX_RAYCASTS];
    uint32_t balls = 0, boxes = 0, others = 0; // a bit for each ray
    for (uint32_t i = 0; i < count; i++) {
        locals[i] = local_ray(rays[i], &shapes[i]);
        balls |= (uint32_t)(shapes[i].kind == TAC_SHAPE_BALL) << i;
        boxes |= (uint32_t)(shapes[i].kind == TAC_SHAPE_BOX) << i;
        others |= 1u << i;
    }
    others &= ~(balls | boxes);
    for (; balls; balls &= balls - 1) {
        int i = lowest_bit(balls);
        spans[i] = ball_span(&locals[i], shapes[i].from, shapes[i].radius);
    }
    for (; boxes; boxes &= boxes - 1) {
        int i = lowest_bit(boxes);
        spans[i] = box_span(&locals[i], &shapes[i]);
    }
    for (; others; others &= others - 1) {
        int i = lowest_bit(others);
        spans[i] = span_of(&locals[i], &shapes[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        find_impact(&spans[i], rays[i], &shapes[i], &impacts[i]);
}
