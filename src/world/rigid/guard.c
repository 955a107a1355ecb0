// The last word on passing through. Contacts foresee where a body is heading, but not a blow that
// it takes within the step. So after the solver, a ball inside each piece of a quick or crushed
// body is swept along the way that it really went, and the body stops where that meets the level,
// or if it is fast, anything.
#include "world/rigid/contacts.h"

typedef struct {
    PieceSearch search;
    const World *world;
    Frame before, after;   // of the body
    Dvec centre;           // of its mass, before
    double least_thinness; // of the pieces that count
    double radius, share;
    uint32_t self, other;
    const Convex *piece;
    Dvec start, way; // of the ball
    Dvec motion;     // the same, as the other collider sees it
} Guard;

typedef struct {
    Search search;
    Guard *guard;
} Scan;

static Convex ball_of(const Guard *guard, double radius) {
    return (Convex){TAC_SHAPE_BALL, .frame = frame_at(guard->start), .radius = radius};
}

static bool lets_through(const Guard *guard, const Convex *obstacle) {
    const World *world = guard->world;
    if (!is_one_way(world, guard->other) && !is_one_way(world, guard->self))
        return false;
    Separation apart = convex_separation(guard->piece, obstacle);
    bool passes = false;
    for (int side = 0; side < 2; side++) {
        uint32_t slot = side == 0 ? guard->self : guard->other;
        Dvec one_way = times(one_way_of(world, slot), 2 * side - 1);
        passes |= is_one_way(world, slot) &&
                  (dot(guard->motion, one_way) >= 0 || !one_way_blocks(world, one_way, &apart, 0));
    }
    return passes;
}

static bool was_dropped(const Link *link) {
    return link->point_count == 0 && !all_zero(&link->manifold->normal, DIM);
}

static bool lies_at_contact(const World *world, const Convex *obstacle, const Manifold *manifold) {
    Dvec outward = negated(widen(manifold->normal));
    return fabs(convex_reach(obstacle, outward) - dot(widen(manifold->where), outward)) <=
           world_length(world, MARGIN);
}

// Whether the game's hook has dropped the contact with this piece. In a level, it has had no say
// on the pieces beyond those that were near or first in the way.
static bool is_dropped(const Guard *guard, const Convex *obstacle) {
    const World *world = guard->world;
    if (!world->simulation.hook)
        return false;
    Links links = links_of(world, &world->simulation.contacts,
                           solver_key_of(world, guard->self, guard->other));
    bool any_dropped = false, dropped_here = false, kept_here = false;
    for (const Link *link = links.at; link && link < links.at + links.count; link++) {
        bool is_here = lies_at_contact(world, obstacle, link->manifold);
        any_dropped |= was_dropped(link);
        dropped_here |= is_here && was_dropped(link);
        kept_here |= is_here && link->point_count > 0;
    }
    const Solid *other = &world->solids.at[guard->other];
    if (!any_dropped || is_convex(&other->shape) || other->type == TAC_DYNAMIC)
        return any_dropped;
    return !kept_here && (dropped_here || convex_separation(guard->piece, obstacle).distance <=
                                              world_length(world, MARGIN));
}

static void stop_at_piece(PieceSearch *search, const Piece *piece) {
    Guard *guard = (Guard *)search;
    Convex ball = ball_of(guard, 0);
    Separation apart = convex_separation(&ball, &piece->convex);
    // A body that was made inside the level has to be free to come out.
    if (apart.distance <= 0 ||
        dot(guard->motion, apart.normal) < 1e-9 * length_of(guard->motion) + 1e-6 * guard->radius ||
        lets_through(guard, &piece->convex) || is_dropped(guard, &piece->convex))
        return;
    // Sinking in some way is the solver's business. Only a heart that would get there is stopped,
    // and then well short of it.
    double core = guard->radius / 8;
    ball.radius = lesser(core, 0.99 * apart.distance);
    if (!convex_sweep(&ball, guard->motion, &piece->convex).hit)
        return;
    ball.radius = lesser(guard->radius, 0.99 * apart.distance);
    guard->share =
        lesser(guard->share,
               ball.radius < core ? 0 : convex_sweep(&ball, guard->motion, &piece->convex).at);
}

// How far another body moves in this step, where the ball is. It has not been placed anew yet.
static Dvec way_of_other(const Guard *guard, const Solid *other) {
    const World *world = guard->world;
    if (other->type == TAC_DYNAMIC && slot_set_has(&world->simulation.awake, other->body))
        return widen(course_of(world, other->body)->stir.motion);
    return times(velocity_of_point(world, other->body, guard->start), (double)world->dt);
}

static void stop_at_collider(Search *search, uint32_t slot) {
    Guard guard = *((Scan *)search)->guard;
    const World *world = guard.world;
    const Solid *self = &world->solids.at[guard.self], *other = &world->solids.at[slot];
    if ((other->type != TAC_STATIC && !self->fast) || other->trigger || other->body == self->body ||
        bodies_excluded(world, self->body, other->body))
        return;
    guard.motion = subtract(guard.way, way_of_other(&guard, other));
    // Stopping is no help against what comes at it from behind.
    if (dot(guard.motion, guard.way) <= 0)
        return;
    Placed placed = placed_solid(world, slot);
    Convex ball = ball_of(&guard, guard.radius);
    guard.other = slot;
    guard.search = (PieceSearch){.found = stop_at_piece};
    aim_search(&guard.search, &placed, &ball, guard.motion);
    find_pieces(&placed, &guard.search);
    ((Scan *)search)->guard->share = guard.share;
}

static void guard_piece(PieceSearch *search, const Piece *piece) {
    Guard *guard = (Guard *)search;
    const World *world = guard->world;
    double thinness = greater(convex_thinness(&piece->convex), world_length(world, SLOP));
    if (thinness < guard->least_thinness)
        return;
    guard->radius = thinness / 2;
    guard->piece = &piece->convex;
    guard->start = heart_of(&piece->convex, guard->centre);
    Dvec end = point_to_world(&guard->after, point_to_local(&guard->before, guard->start));
    guard->way = subtract(end, guard->start);
    Box way = box_union(point_box(narrow(guard->start)), point_box(narrow(end)));
    double rounding = 1e-6 * greater(magnitude(guard->start), magnitude(end));
    Scan scan = {{box_grown(way, (float)(guard->radius + rounding)),
                  world->collides_with[world->solids.at[guard->self].layer], stop_at_collider},
                 guard};
    if (scan.search.layers != 0)
        broad_search(&world->broad, &scan.search);
}

// The share of the way from `before` to `now` that a body can go.
static double safe_share(const World *world, uint32_t place) {
    uint32_t body = world->simulation.awake.slots.at[place];
    const Motion *motion = &world->motions.at[body];
    const Course *course = &world->simulation.courses.at[place];
    Guard guard = {.world = world,
                   .before = frame_of(world->starts.at[body].pose),
                   .after = frame_of(motion->now.pose),
                   .centre = course->centre,
                   .least_thinness = (double)course->thinness / 2,
                   .share = 1};
    for (guard.self = world->bodies.at[body].first_collider; guard.self != NONE;
         guard.self = world->colliders.at[guard.self].next) {
        if (!world->solids.at[guard.self].enabled || world->solids.at[guard.self].trigger)
            continue;
        Placed placed = placed_solid(world, guard.self);
        guard.search = (PieceSearch){.found = guard_piece};
        find_all_pieces(&placed, &guard.search);
    }
    return guard.share;
}

// Part of a turn would take the balls off the lines that were swept. So a body that is stopped
// turns all the way if that is safe, and else not at all.
void guard_body(World *world, uint32_t place) {
    if (safe_share(world, place) == 1)
        return;
    world->simulation.courses.at[place].was_stopped = true;
    Whereabouts *now = &world->motions.at[world->simulation.awake.slots.at[place]].now;
    *now = solved_whereabouts(world, place, 1, false);
    double share = safe_share(world, place);
    *now = solved_whereabouts(world, place, 0.99 * share, true);
    if (safe_share(world, place) < 1)
        *now = solved_whereabouts(world, place, share, false);
}
