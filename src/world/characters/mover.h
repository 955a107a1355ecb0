// The mover: what takes convex shapes through a world without changing it. The one-call form and
// the bodies of type TAC_CHARACTER both run it.
//
// It keeps no gap. Instead, a piece stops a motion only if the motion's line would go deeper into
// it than a tolerance, and then stops it where they first touch. So a seam, or the rim of a
// corridor of just the mover's size, is passed, while a wall stops even the slowest motion.
#ifndef TACTUS_WORLD_CHARACTERS_MOVER_H
#define TACTUS_WORLD_CHARACTERS_MOVER_H

#include "geometry/piece_pairs.h"
#include "world/queries/query.h"

typedef TAC(move) Move;

typedef struct {
    Dvec low, high;
} Extent;

// One of the mover's shapes, placed as if the mover were at the origin.
struct Limb {
    Convex shape;
    Extent core;  // around the shape without its radius
    bool is_tidy; // whether the core is just that box
    tac_layers blocked_by;
};

// Between a limb and a piece.
typedef struct {
    double distance; // negative in an overlap
    Dvec normal;     // out of the piece
    Dvec point;      // on the piece
} Clearance;

// A piece of a collider, as one limb meets it.
typedef struct {
    Piece piece;
    const Limb *limb;
    uint32_t collider;
    Dvec one_way; // zero if it is solid from all sides
    Extent core;
    bool is_tidy; // both cores are boxes along the axes
    // The last clearance found, and where the mover was. Its plane bounds the distance from below
    // wherever the mover goes, which spares most tests.
    Clearance last;
    Dvec last_from;
    bool is_exact; // else `last` is only such a bound
} Obstacle;

// Where a motion is stopped.
typedef struct {
    Obstacle obstacle;
    Dvec normal, point; // the normal is never a seam's
} Block;

typedef enum { FLOOR, WALL, CEILING, SURFACE_KINDS } SurfaceKind;

// All that a move changes, so that a trial is taken back by a copy.
typedef struct {
    Dvec position;
    bool met[SURFACE_KINDS];
    TAC(bump) last[SURFACE_KINDS];
    double floor_height; // of the point that it stands on, along `up`
    size_t bump_count;
} Progress;

// Which obstacles count for now. Zeroed, all do.
typedef struct {
    bool (*admits)(const World *world, uint32_t collider, uint32_t subject);
    uint32_t subject;
} Scope;

enum { KEPT_OBSTACLES = 64 };

typedef struct {
    Sieve sieve;
    uint32_t body; // NONE in the one-call form
    const Limb *limbs;
    uint32_t limb_count;
    Extent extent;    // of all the limbs
    double thickness; // of the thinnest

    Dvec up;     // a unit vector, or zero
    double sole; // how far below its position it reaches
    double floor_cosine, floor_tangent, step_height;
    double give; // how deep a motion may graze a piece
    double hair; // a gap too small to close

    Progress now;
    TAC(bump) *bumps;
    size_t bump_capacity;
    bool crushed;
    bool is_grounded; // it set out from a floor, and has neither jumped nor dropped
    bool looks_back;  // it sees kinematic bodies where they were before this step
    Scope scope;

    // The obstacles within `region`. Where there are too many to keep, each test finds them anew.
    Extent region;
    uint32_t obstacle_count;
    Obstacle obstacles[KEPT_OBSTACLES];
} Mover;

static inline Extent extent_union(Extent a, Extent b) {
    for (int k = 0; k < DIM; k++) {
        a.low.at[k] = lesser(a.low.at[k], b.low.at[k]);
        a.high.at[k] = greater(a.high.at[k], b.high.at[k]);
    }
    return a;
}

static inline Extent extent_moved(Extent extent, Dvec by) {
    return (Extent){add(extent.low, by), add(extent.high, by)};
}

static inline Extent extent_swept(Extent extent, Dvec motion) {
    return extent_union(extent, extent_moved(extent, motion));
}

static inline Extent extent_grown(Extent extent, double margin) {
    for (int k = 0; k < DIM; k++) {
        extent.low.at[k] -= margin;
        extent.high.at[k] += margin;
    }
    return extent;
}

static inline Extent mover_extent(const Mover *mover) {
    return extent_moved(mover->extent, mover->now.position);
}

// `v` without its part along a `direction` that is of unit length, or zero.
static inline Dvec across(Dvec v, Dvec direction) {
    return advance(v, direction, -dot(v, direction));
}

// The part of `v` along `up`, unless it is no more than the rounding of a level vector.
static inline double upward_part(Dvec v, Dvec up) {
    double part = dot(v, up);
    return fabs(part) > 1e-5 * magnitude(v) ? part : 0;
}

static inline const Solid *solid_of(const Mover *mover, const Obstacle *obstacle) {
    return &mover->sieve.world->solids.at[obstacle->collider];
}

static inline bool is_pusher(const World *world, uint32_t collider) {
    const Solid *solid = &world->solids.at[collider];
    return solid->type == TAC_KINEMATIC && has_moved(world, solid->body);
}

static inline bool is_walkable(const Mover *mover, Dvec normal) {
    return dot(normal, mover->up) >= mover->floor_cosine;
}

// The height of the mover's lowest point.
static inline double sole_height(const Mover *mover) {
    return dot(mover->now.position, mover->up) - mover->sole;
}

// ---- obstacles.c

// `mover` needs only its sieve and its body. This fits `limbs`, which need only their shapes and
// layers, and of which there is at least one.
#define start_mover INTERNAL(start_mover)
void start_mover(Mover *mover, Limb *limbs, uint32_t count, Dvec position, Dvec up, tac_gait gait);

#define set_looking_back INTERNAL(set_looking_back)
void set_looking_back(Mover *mover, bool looks_back);

// Gives each collider that may block the mover in `region`, in the order of their slots.
#define visit_colliders INTERNAL(visit_colliders)
void visit_colliders(const Mover *mover, Extent region, void (*visit)(uint32_t slot, void *context),
                     void *context);

// Keeps the obstacles in `region` at hand, if they fit. It only saves time.
#define gather_obstacles INTERNAL(gather_obstacles)
void gather_obstacles(Mover *mover, Extent region);

typedef void ObstacleVisitor(const Mover *mover, Obstacle *obstacle, void *context);

// Gives the obstacles in scope that are near the mover's way through `motion`, and maybe more.
#define visit_obstacles INTERNAL(visit_obstacles)
void visit_obstacles(Mover *mover, Dvec motion, ObstacleVisitor *visit, void *context);

// The same without those at hand, so it may be called from a visitor.
#define find_obstacles INTERNAL(find_obstacles)
void find_obstacles(const Mover *mover, Dvec motion, ObstacleVisitor *visit, void *context);

// ---- clearance.c

// Sets what follows from the obstacle's piece and its limb.
#define fit_obstacle INTERNAL(fit_obstacle)
void fit_obstacle(Obstacle *obstacle, Dvec position);

// The box around a shape's core. Returns whether the core is just that box.
#define bound_core INTERNAL(bound_core)
bool bound_core(const Convex *shape, Extent *core);

#define clearance_at INTERNAL(clearance_at)
Clearance clearance_at(const Mover *mover, const Obstacle *obstacle, Dvec position);

// Makes the obstacle's `last` exact for where the mover is, and returns its distance.
#define measure INTERNAL(measure)
double measure(const Mover *mover, Obstacle *obstacle);

static inline double least_distance(const Mover *mover, const Obstacle *obstacle) {
    return obstacle->last.distance +
           dot(obstacle->last.normal, subtract(mover->now.position, obstacle->last_from));
}

static inline bool is_within(const Mover *mover, Obstacle *obstacle, double distance) {
    return least_distance(mover, obstacle) < distance && measure(mover, obstacle) < distance;
}

// The clearance of an obstacle that the mover touches or is in, with the normal of the surface
// that the piece is part of.
#define mended_clearance INTERNAL(mended_clearance)
Clearance mended_clearance(Mover *mover, const Obstacle *obstacle, Clearance own);

// ---- sweep.c

// Follows a unit `direction` from `*travel`, where the clearance is `*clearance`, to the first
// touch. Returns false if there is none within `reach`.
#define approach INTERNAL(approach)
bool approach(const Mover *mover, const Obstacle *obstacle, Dvec direction, double reach,
              double *travel, Clearance *clearance);

// Whether a mover that is not in a one-way piece meets it from its solid side, at `touch`, which is
// after `travel` along a unit `direction`.
#define meets_solid_side INTERNAL(meets_solid_side)
bool meets_solid_side(const Mover *mover, const Obstacle *obstacle, Dvec direction, double travel,
                      Clearance touch);

// Whether the obstacle would stop a motion along a unit `direction` at once.
#define is_in_the_way INTERNAL(is_in_the_way)
bool is_in_the_way(const Mover *mover, Obstacle *obstacle, Dvec direction);

// Moves as far as it can along `motion`. If it is stopped, it fills in `block`, and returns the
// share of the motion that is left. Otherwise it returns a negative number.
#define advance_mover INTERNAL(advance_mover)
double advance_mover(Mover *mover, Dvec motion, Block *block);

// ---- slide.c

// A wall that kept a walk from going on, if it may be a step.
typedef struct {
    Dvec position, wish; // where the mover was, and what was left of its walk
    Dvec normal, inward; // the second is level
    double rise;         // of the top of the piece above the mover's sole
    double overhang;     // how far the mover reaches in over the point that it touches
} Riser;

// One for each way that such walls face, in the order that they were met.
typedef struct {
    int count;
    Riser at[DIM + 1];
} Risers;

// Slides along everything alike. Only a motion of its own makes bumps.
#define glide INTERNAL(glide)
void glide(Mover *mover, Dvec motion, bool is_own);

// A level motion. It keeps its heading and its level speed over floors, and climbs no wall.
// Returns what was left of it when it could go no farther.
#define stride INTERNAL(stride)
Dvec stride(Mover *mover, Dvec wish, Risers *risers);

// Goes up, or down if `height` is negative, until a ceiling or a floor. Returns whether it met one.
#define plumb INTERNAL(plumb)
bool plumb(Mover *mover, double height);

// ---- escape.c

// How far along a unit `direction` the mover must go to be out of an obstacle that it is in.
#define exit_distance INTERNAL(exit_distance)
double exit_distance(const Mover *mover, const Obstacle *obstacle, Dvec direction);

// Takes the mover to the nearest place that is free of the obstacles in scope.
#define escape INTERNAL(escape)
void escape(Mover *mover);

// ---- recover.c

// Moves `distance` along a unit `direction`, as far as it can, if need be by sliding farther.
#define give_way INTERNAL(give_way)
void give_way(Mover *mover, Dvec direction, double distance);

// Leaves the static and kinematic colliders that it is deep in, by the shortest way.
#define leave_walls INTERNAL(leave_walls)
void leave_walls(Mover *mover);

// Leaves what it is in. It is pushed out of bodies that move, but never through a wall. If it has
// just been placed, a kinematic body counts as a wall.
#define recover INTERNAL(recover)
void recover(Mover *mover, bool is_new);

// ---- walk.c

typedef struct {
    Dvec motion;
    bool was_on_floor, drop, is_new;
} Intent;

// The whole of a move.
#define run_mover INTERNAL(run_mover)
Move run_mover(Mover *mover, Intent intent);

#endif
