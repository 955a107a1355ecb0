// How far a limb is from a piece, and which way.
#include "geometry/seams.h"
#include "world/characters/mover.h"

// How many of the pieces that it touches have a say in one normal: the nearest. Every piece blocks,
// however many there are.
enum { MAX_NEIGHBOURS = 24 };

bool bound_core(const Convex *shape, Extent *core) {
    Extent local = extent_union((Extent){shape->from, shape->from}, (Extent){shape->to, shape->to});
    if (shape->kind == CORE_TRIANGLE)
        local = extent_union(local, (Extent){0});
    *core = (Extent){shape->frame.origin, shape->frame.origin};
    int lengths = 0, entries = 0;
    for (int axis = 0; axis < DIM; axis++) {
        lengths += local.low.at[axis] != local.high.at[axis];
        for (int k = 0; k < DIM; k++) {
            double entry = shape->frame.axis[axis].at[k];
            core->low.at[k] += lesser(entry * local.low.at[axis], entry * local.high.at[axis]);
            core->high.at[k] += greater(entry * local.low.at[axis], entry * local.high.at[axis]);
            entries += entry != 0;
        }
    }
    return lengths == 0 || (entries == DIM && (shape->kind == TAC_SHAPE_BOX ||
                                               (shape->kind == TAC_SHAPE_CAPSULE && lengths == 1)));
}

// Between the boxes around the cores, grown by their radii. A tie goes the way that is `favoured`.
static Clearance between_boxes(const Obstacle *obstacle, Dvec position, Dvec favoured) {
    Extent limb = extent_moved(obstacle->limb->core, position);
    const Extent *piece = &obstacle->core;
    Dvec outside, point;
    double widest = -(double)INFINITY, sense = 0;
    int axis = 0, open_axes = 0;
    for (int k = 0; k < DIM; k++) {
        double above = limb.low.at[k] - piece->high.at[k],
               below = piece->low.at[k] - limb.high.at[k];
        double gap = greater(above, below);
        double side = above > below || (above == below && favoured.at[k] >= 0) ? 1 : -1;
        bool is_open = gap > 1e-13 * fabs(limb.low.at[k]);
        outside.at[k] = is_open ? side * gap : 0;
        open_axes += is_open;
        point.at[k] =
            clamped((limb.low.at[k] + limb.high.at[k]) / 2, piece->low.at[k], piece->high.at[k]);
        if (gap > widest) {
            widest = gap;
            sense = side;
            axis = k;
        }
    }
    Clearance found = {widest, along_axis(axis, sense)};
    if (open_axes > 1)
        found = (Clearance){length_of(outside), normalized(outside)};
    found.distance -= obstacle->limb->shape.radius + obstacle->piece.convex.radius;
    found.point = advance(point, found.normal, obstacle->piece.convex.radius);
    return found;
}

// A sloping piece of a surface is mostly much farther than its box.
static void bound_by_plane(Obstacle *obstacle, Dvec position) {
    const Convex *piece = &obstacle->piece.convex, *limb = &obstacle->limb->shape;
    Dvec normal = normalized(obstacle->piece.front);
    Dvec middle = add(position, between(obstacle->limb->core.low, obstacle->limb->core.high, 0.5));
    if (dot(normal, subtract(middle, piece->frame.origin)) < 0)
        normal = negated(normal);
    double distance = dot(position, normal) - depth_along(piece, limb, normal);
    if (distance > obstacle->last.distance)
        obstacle->last = (Clearance){distance, normal};
}

void fit_obstacle(Obstacle *obstacle, Dvec position) {
    obstacle->is_tidy =
        bound_core(&obstacle->piece.convex, &obstacle->core) && obstacle->limb->is_tidy;
    obstacle->last = between_boxes(obstacle, position, zero_vector());
    obstacle->last_from = position;
    obstacle->is_exact = obstacle->is_tidy && obstacle->last.distance >= 0;
    if (!obstacle->is_tidy && magnitude(obstacle->piece.front) > 0)
        bound_by_plane(obstacle, position);
}

Clearance clearance_at(const Mover *mover, const Obstacle *obstacle, Dvec position) {
    if (obstacle->is_tidy)
        return between_boxes(obstacle, position, mover->up);
    Convex limb = convex_moved(obstacle->limb->shape, position);
    Separation apart = convex_separation(&limb, &obstacle->piece.convex);
    return (Clearance){apart.distance, negated(apart.normal), apart.point_b};
}

double measure(const Mover *mover, Obstacle *obstacle) {
    Dvec position = mover->now.position;
    if (!obstacle->is_exact || magnitude(subtract(position, obstacle->last_from)) > 0) {
        obstacle->last = clearance_at(mover, obstacle, position);
        obstacle->last_from = position;
        obstacle->is_exact = true;
    }
    return obstacle->last.distance;
}

typedef struct {
    const Obstacle *subject;
    Clearance own;
    double deepest; // a piece that the mover is deeper in has no say
    bool disagree;
    uint32_t count;
    NearPiece near[MAX_NEIGHBOURS]; // the subject is the first
} Neighbours;

static void set_near(NearPiece *near, const Obstacle *obstacle, Clearance clearance) {
    near->piece = obstacle->piece;
    near->apart =
        (Separation){clearance.distance < 0, clearance.distance, negated(clearance.normal),
                     advance(clearance.point, clearance.normal, greater(clearance.distance, 0)),
                     clearance.point};
}

static NearPiece *room_for(Neighbours *neighbours, double distance) {
    if (neighbours->count < MAX_NEIGHBOURS)
        return &neighbours->near[neighbours->count++];
    NearPiece *farthest = &neighbours->near[1];
    for (uint32_t i = 2; i < MAX_NEIGHBOURS; i++)
        if (neighbours->near[i].apart.distance > farthest->apart.distance)
            farthest = &neighbours->near[i];
    return distance < farthest->apart.distance ? farthest : NULL;
}

static void note_neighbour(const Mover *mover, Obstacle *obstacle, void *context) {
    Neighbours *neighbours = context;
    if (obstacle->limb != neighbours->subject->limb || !is_within(mover, obstacle, mover->give))
        return;
    Clearance clearance = obstacle->last;
    bool is_passed =
        magnitude(obstacle->one_way) > 0 &&
        (dot(clearance.normal, obstacle->one_way) <= 0 || clearance.distance < -2 * mover->give);
    if (is_passed || clearance.distance < neighbours->deepest)
        return;
    neighbours->disagree |= magnitude(subtract(clearance.normal, neighbours->own.normal)) > 1e-6;
    NearPiece *near = room_for(neighbours, clearance.distance);
    if (near)
        set_near(near, obstacle, clearance);
}

Clearance mended_clearance(Mover *mover, const Obstacle *obstacle, Clearance own) {
    Neighbours neighbours; // not zeroed: it is large
    neighbours.subject = obstacle;
    neighbours.own = own;
    neighbours.deepest = own.distance < -4 * mover->give ? -(double)INFINITY : -4 * mover->give;
    neighbours.disagree = false;
    neighbours.count = 1;
    visit_obstacles(mover, zero_vector(), note_neighbour, &neighbours);
    if (!neighbours.disagree)
        return own;
    set_near(&neighbours.near[0], obstacle, own);
    Convex limb = convex_moved(obstacle->limb->shape, mover->now.position);
    mend_seams(&limb, neighbours.near, neighbours.count, mover->give / 2);
    const Separation *mended = &neighbours.near[0].apart;
    return (Clearance){mended->distance, negated(mended->normal), own.point};
}
