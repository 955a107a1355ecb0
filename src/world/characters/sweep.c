// Moving in a straight line until something is in the way. The distance to a piece is a convex
// function of the way gone, so Newton's method never steps past the level that it aims at.
#include "geometry/exposure.h"
#include "world/characters/mover.h"

enum { MAX_NEWTON_STEPS = 48, MAX_SURFACINGS = 4 };

// A line that closes on a plane more slowly than this runs along it.
#define PARALLEL 1e-9

// The least share of a normal that must be on a one-way piece's solid side.
#define FACING 0.01

// The least share of a pointed foot's flank that must look up, for it to ride over a corner.
#define LEAST_TAPER 0.1

static Clearance clearance_after(const Mover *mover, const Obstacle *obstacle, Dvec direction,
                                 double travel) {
    return clearance_at(mover, obstacle, advance(mover->now.position, direction, travel));
}

bool approach(const Mover *mover, const Obstacle *obstacle, Dvec direction, double reach,
              double *travel, Clearance *clearance) {
    // The general test is quicker, and surer of its normal, just short of a touch.
    double aim = obstacle->is_tidy ? 0 : mover->hair / 2;
    for (int i = 0; i < MAX_NEWTON_STEPS && clearance->distance > mover->hair; i++) {
        double closing = -dot(clearance->normal, direction);
        if (closing <= PARALLEL)
            return false;
        *travel += (clearance->distance - aim) / closing;
        if (*travel > reach)
            return false;
        *clearance = clearance_after(mover, obstacle, direction, *travel);
    }
    return true;
}

// Whether the line goes on from a touch to more than graze the piece, however far on that is.
static bool cuts_in(const Mover *mover, const Obstacle *obstacle, Dvec direction, double travel,
                    Clearance clearance) {
    double level = lesser(-mover->give, clearance.distance - mover->give / 16);
    for (int i = 0; i < MAX_NEWTON_STEPS && clearance.distance > level; i++) {
        double closing = -dot(clearance.normal, direction);
        if (closing <= PARALLEL)
            return false;
        travel += (clearance.distance - level + mover->give / 16) / closing;
        clearance = clearance_after(mover, obstacle, direction, travel);
    }
    return true;
}

typedef struct {
    Dvec point;
    bool is_passed;
} Rim;

// A rim is passed if it is a seam of a ledge that the mover is in, or if the mover stands lower.
static void judge_rim(const Mover *mover, Obstacle *obstacle, void *context) {
    Rim *rim = context;
    if (!is_within(mover, obstacle, mover->give))
        return;
    if (obstacle->last.distance < -2 * mover->give)
        rim->is_passed |= magnitude(obstacle->one_way) > 0 &&
                          convex_contains(&obstacle->piece.convex, rim->point, mover->give);
    else
        rim->is_passed |=
            is_walkable(mover, obstacle->last.normal) &&
            dot(subtract(rim->point, obstacle->last.point), mover->up) > 4 * mover->give;
}

typedef struct {
    uint32_t collider;
    Dvec position;      // of the mover at the touch
    Dvec over, beneath; // just outside and inside the piece that it touches
    bool is_covered;
} Seam;

// Another collider covers only what it is flush with, and takes no floor from under a walk.
static void judge_cover(const Mover *mover, Obstacle *obstacle, void *context) {
    Seam *seam = context;
    const Convex *piece = &obstacle->piece.convex;
    if (magnitude(obstacle->one_way) == 0 || !convex_contains(piece, seam->over, mover->give))
        return;
    if (obstacle->collider != seam->collider &&
        (mover->is_grounded || convex_contains(piece, seam->beneath, mover->give)))
        return;
    seam->is_covered |= clearance_at(mover, obstacle, seam->position).distance < -2 * mover->give;
}

// Whether the touch is on a seam with another one-way piece, which the mover is passing through.
static bool is_inner_seam(const Mover *mover, const Obstacle *obstacle, Dvec motion,
                          Clearance touch) {
    Seam seam = {obstacle->collider, add(mover->now.position, motion),
                 advance(touch.point, touch.normal, 2 * mover->give),
                 advance(touch.point, touch.normal, -2 * mover->give)};
    find_obstacles(mover, motion, judge_cover, &seam);
    return seam.is_covered;
}

bool meets_solid_side(const Mover *mover, const Obstacle *obstacle, Dvec direction, double travel,
                      Clearance touch) {
    Dvec side = obstacle->one_way;
    if (dot(touch.normal, side) < FACING ||
        is_inner_seam(mover, obstacle, times(direction, travel), touch))
        return false;
    double gap = dot(mover->now.position, side) -
                 depth_along(&obstacle->piece.convex, &obstacle->limb->shape, side);
    if (gap >= -mover->give || piece_has_face(&obstacle->piece, touch.normal))
        return true;
    // A rim holds only what comes down on it, walks onto it, or is on it.
    bool walks_on = mover->is_grounded && is_walkable(mover, touch.normal);
    if (dot(direction, side) > -FACING && !walks_on && obstacle->last.distance > mover->give)
        return false;
    Rim rim = {touch.point};
    find_obstacles(mover, zero_vector(), judge_rim, &rim);
    return !rim.is_passed;
}

// Whether the obstacle stops the mover within `*reach`. If so, that becomes how far it gets.
static bool stops(const Mover *mover, Obstacle *obstacle, Dvec direction, double *reach,
                  Clearance *touch) {
    double closing = -dot(obstacle->last.normal, direction),
           least = least_distance(mover, obstacle);
    if (closing <= PARALLEL ? least >= -mover->give : least - closing * *reach > mover->hair)
        return false;
    bool is_one_way = magnitude(obstacle->one_way) > 0;
    if (measure(mover, obstacle) < -2 * mover->give && is_one_way)
        return false;
    double travel = 0;
    Clearance found = obstacle->last;
    if (!approach(mover, obstacle, direction, *reach, &travel, &found) ||
        !cuts_in(mover, obstacle, direction, travel, found) ||
        (is_one_way && !meets_solid_side(mover, obstacle, direction, travel, found)))
        return false;
    *reach = travel;
    *touch = found;
    return true;
}

bool is_in_the_way(const Mover *mover, Obstacle *obstacle, Dvec direction) {
    double reach = mover->give;
    Clearance touch;
    return stops(mover, obstacle, direction, &reach, &touch);
}

typedef struct {
    Dvec direction;
    double reach;
    bool is_stopped;
    Clearance touch;
    Block *block;
} Passage;

static void try_obstacle(const Mover *mover, Obstacle *obstacle, void *context) {
    Passage *passage = context;
    if ((passage->is_stopped && passage->reach == 0) ||
        !stops(mover, obstacle, passage->direction, &passage->reach, &passage->touch))
        return;
    passage->is_stopped = true;
    passage->block->obstacle = *obstacle;
}

// Returns how far it gets.
static double go_until_stopped(Mover *mover, Dvec motion, Passage *passage) {
    passage->direction = normalized(motion);
    passage->reach = length_of(motion);
    passage->is_stopped = false;
    if (passage->reach > 0)
        visit_obstacles(mover, motion, try_obstacle, passage);
    Dvec gone = passage->is_stopped ? times(passage->direction, passage->reach) : motion;
    mover->now.position = add(mover->now.position, gone);
    return passage->reach;
}

// Having grazed one piece of a surface, the mover may be too low for the rim of the next. Returns
// whether it has come up out of that surface.
static bool surface_again(Mover *mover, Clearance surface, double deepest) {
    if (surface.distance > -mover->hair || surface.distance < -deepest)
        return false;
    Dvec way = is_walkable(mover, surface.normal) ? mover->up : surface.normal;
    Block block;
    Passage passage = {.block = &block};
    return go_until_stopped(mover, times(way, -surface.distance / dot(way, surface.normal)),
                            &passage) > 0;
}

// A pointed foot grazes deeper than a flat one, and then meets a floor's corners with its steep
// flank. Returns how deep, and makes `surface` that floor; or 0 if this is no such case.
static double find_grazed_floor(const Mover *mover, const Obstacle *obstacle, Clearance *surface) {
    const Piece *piece = &obstacle->piece;
    double taper = dot(surface->normal, mover->up);
    if (taper < LEAST_TAPER || is_walkable(mover, surface->normal))
        return 0;
    double deepest = 2 * mover->give / taper;
    for (uint32_t i = 0; i < piece_face_count(piece); i++) {
        Dvec normal = piece_face_normal(piece, i);
        if (!is_walkable(mover, normal))
            continue;
        double gap = dot(mover->now.position, normal) -
                     depth_along(&piece->convex, &obstacle->limb->shape, normal);
        if (gap >= -deepest) {
            *surface = (Clearance){gap, normal, surface->point};
            return deepest;
        }
    }
    return 0;
}

double advance_mover(Mover *mover, Dvec motion, Block *block) {
    Passage passage = {.block = block};
    double left = 1, length = length_of(motion);
    for (int tries = 1;; tries++) {
        double gone = go_until_stopped(mover, times(motion, left), &passage);
        if (!passage.is_stopped)
            return -1;
        left = greater(left - gone / length, 0);
        block->obstacle.last = passage.touch;
        block->obstacle.last_from = mover->now.position;
        block->point = passage.touch.point;
        Clearance surface = mended_clearance(mover, &block->obstacle, passage.touch);
        double grazed = find_grazed_floor(mover, &block->obstacle, &surface);
        bool explains_stop = -dot(surface.normal, passage.direction) > PARALLEL;
        block->normal = explains_stop ? surface.normal : passage.touch.normal;
        if (explains_stop && grazed > 0)
            surface_again(mover, surface, grazed);
        if (explains_stop || tries == MAX_SURFACINGS ||
            !surface_again(mover, surface, greater(grazed, 2 * mover->give)))
            return left;
    }
}
