// The shortest way out of a wall, however deep in it and across however many pieces.
//
// Rays go out from where the mover is, and the shortest always goes on, so the cost follows the
// depth and not the size of the wall. Each that comes free then slides back toward the start, to
// the nearest place on that stretch of the surface.
#include "geometry/exposure.h"
#include "world/characters/mover.h"

// Along the axes and the diagonals, and out through the pieces that it is in.
enum { FIXED_RAYS = DIM == 2 ? 8 : 26, MAX_RAYS = FIXED_RAYS + 16, MAX_RETURNS = 8 };

// A ray that is this many times as long as the best way out is unlikely to lead to a better one.
#define DETOUR 1.5

typedef struct {
    Dvec direction;
    double length; // infinite once it is free
} Feeler;

typedef struct {
    Feeler rays[MAX_RAYS];
    int count;
    double least; // no way out can be shorter
} Feelers;

static bool is_stuck_in(const Mover *mover, Obstacle *obstacle) {
    return magnitude(obstacle->one_way) == 0 && is_within(mover, obstacle, -mover->give);
}

double exit_distance(const Mover *mover, const Obstacle *obstacle, Dvec direction) {
    Dvec position = mover->now.position;
    double beyond = depth_along(&obstacle->piece.convex, &obstacle->limb->shape, direction) -
                    dot(position, direction) + mover->give;
    double travel = -beyond; // it comes back from where it is surely clear
    Clearance clearance = clearance_at(mover, obstacle, advance(position, direction, beyond));
    return approach(mover, obstacle, negated(direction), 0, &travel, &clearance) ? -travel : 0;
}

static void add_ray(Feelers *feelers, Dvec direction) {
    for (int i = 0; i < feelers->count; i++)
        if (dot(feelers->rays[i].direction, direction) > 0.9999)
            return;
    if (feelers->count < MAX_RAYS && magnitude(direction) > 0)
        feelers->rays[feelers->count++] = (Feeler){direction, 0};
}

static void add_rays_through(const Mover *mover, Obstacle *obstacle, void *context) {
    Feelers *feelers = context;
    if (!is_stuck_in(mover, obstacle))
        return;
    feelers->least = greater(feelers->least, -obstacle->last.distance);
    add_ray(feelers, obstacle->last.normal);
    if (magnitude(obstacle->piece.front) > 0)
        add_ray(feelers, piece_face_normal(&obstacle->piece, 0));
}

// Up comes first, so that it wins a tie.
static void aim_rays(Mover *mover, Feelers *feelers) {
    add_ray(feelers, mover->up);
    for (int code = 0; code <= FIXED_RAYS; code++) {
        Dvec direction;
        for (int k = 0, rest = code; k < DIM; k++, rest /= 3)
            direction.at[k] = (rest + 1) % 3 - 1;
        add_ray(feelers, normalized(direction));
    }
    visit_obstacles(mover, zero_vector(), add_rays_through, feelers);
}

static void find_farthest_exit(const Mover *mover, Obstacle *obstacle, void *context) {
    Feeler *exit = context;
    if (is_stuck_in(mover, obstacle))
        exit->length = greater(
            greater(exit_distance(mover, obstacle, exit->direction), mover->give), exit->length);
}

// Takes a ray out of the pieces that its end is in. Returns false if it is free already.
static bool lengthen(Mover *mover, Dvec start, Feeler *ray) {
    Feeler exit = {ray->direction, 0};
    mover->now.position = advance(start, ray->direction, ray->length);
    visit_obstacles(mover, zero_vector(), find_farthest_exit, &exit);
    // Far out, a double cannot take a step that is too short.
    ray->length +=
        exit.length > 0 ? greater(exit.length, 1e-12 * magnitude(mover->now.position)) : 0;
    return exit.length > 0;
}

// Returns how far from `start` it ends.
static double slide_back(Mover *mover, Dvec start) {
    Dvec best = mover->now.position;
    double distance = length_of(subtract(start, best));
    for (int i = 0; i < MAX_RETURNS; i++) {
        glide(mover, subtract(start, best), false);
        double now = length_of(subtract(start, mover->now.position));
        if (now > distance - mover->hair)
            break;
        best = mover->now.position;
        distance = now;
    }
    mover->now.position = best;
    return distance;
}

void escape(Mover *mover) {
    Feelers feelers = {.count = 0};
    aim_rays(mover, &feelers);
    Dvec start = mover->now.position, best = start;
    double shortest = (double)INFINITY;
    while (shortest > feelers.least + mover->hair) {
        Feeler *ray = &feelers.rays[0];
        for (int i = 1; i < feelers.count; i++)
            ray = feelers.rays[i].length < ray->length ? &feelers.rays[i] : ray;
        if (ray->length >= DETOUR * shortest)
            break;
        if (lengthen(mover, start, ray))
            continue;
        ray->length = (double)INFINITY;
        double distance = slide_back(mover, start);
        if (distance < shortest - mover->hair) {
            shortest = distance;
            best = mover->now.position;
        }
    }
    mover->now.position = best;
}
