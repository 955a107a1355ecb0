// Getting out of what the mover is in when a move starts.
#include "world/characters/mover.h"

enum { MAX_PUSHES = 2 * DIM, MAX_SLIPS = 3 };

// A wedge that turns less than this share of a push into headway holds fast.
#define LEAST_HEADWAY 0.05

void give_way(Mover *mover, Dvec direction, double distance) {
    double headway = 1;
    for (int i = 0; i < MAX_SLIPS && distance > mover->hair && headway > LEAST_HEADWAY; i++) {
        Dvec from = mover->now.position;
        double tried = distance / headway;
        glide(mover, times(direction, tried), false);
        double gained = dot(subtract(mover->now.position, from), direction);
        headway = gained / tried;
        distance -= gained;
    }
}

// `heaviest` is the last type of body that counts.
static bool is_wall(const World *world, uint32_t collider, uint32_t heaviest) {
    return world->solids.at[collider].type <= heaviest && !is_one_way(world, collider);
}

// How deep it may stay in a piece. A dynamic body rests a little inside what it leans on, and would
// otherwise shove a character along bit by bit.
static double allowed_depth(const Mover *mover, const Obstacle *obstacle) {
    if (solid_of(mover, obstacle)->type == TAC_DYNAMIC)
        return world_length(mover->sieve.world, 2 * SLOP);
    return mover->give / 4;
}

typedef struct {
    tac_body_type last_wall_type;
    bool is_buried;
    double excess; // of the worst
    Obstacle worst;
} Overlaps;

static void note_overlap(const Mover *mover, Obstacle *obstacle, void *context) {
    Overlaps *overlaps = context;
    double allowed = allowed_depth(mover, obstacle);
    if (!is_within(mover, obstacle, -allowed))
        return;
    double depth = -obstacle->last.distance;
    if (magnitude(obstacle->one_way) > 0 &&
        (depth > 2 * mover->give ||
         !meets_solid_side(mover, obstacle, zero_vector(), 0, obstacle->last)))
        return;
    overlaps->is_buried |=
        depth > 4 * mover->give && solid_of(mover, obstacle)->type <= overlaps->last_wall_type;
    if (depth - allowed > overlaps->excess) {
        overlaps->excess = depth - allowed;
        overlaps->worst = *obstacle;
    }
}

static void find_overlaps(Mover *mover, Overlaps *overlaps) {
    overlaps->is_buried = false;
    overlaps->excess = 0;
    visit_obstacles(mover, zero_vector(), note_overlap, overlaps);
}

// Out of a floor it goes straight up, so that it does not creep down a slope. Returns whether it
// moved.
static bool push_out(Mover *mover, const Obstacle *obstacle) {
    Clearance way = mended_clearance(mover, obstacle, obstacle->last);
    double depth = -way.distance;
    if (solid_of(mover, obstacle)->type == TAC_DYNAMIC)
        depth -= allowed_depth(mover, obstacle) / 2;
    Dvec from = mover->now.position;
    if (is_walkable(mover, way.normal))
        give_way(mover, mover->up, depth / dot(way.normal, mover->up));
    if (magnitude(subtract(mover->now.position, from)) == 0)
        give_way(mover, way.normal, depth);
    return magnitude(subtract(mover->now.position, from)) > 0;
}

static void escape_walls(Mover *mover, tac_body_type last_wall_type) {
    mover->scope = (Scope){is_wall, last_wall_type};
    escape(mover);
    mover->scope = (Scope){0};
}

void leave_walls(Mover *mover) {
    Overlaps overlaps; // not zeroed: it is large
    overlaps.last_wall_type = TAC_KINEMATIC;
    find_overlaps(mover, &overlaps);
    if (overlaps.is_buried)
        escape_walls(mover, TAC_KINEMATIC);
}

void recover(Mover *mover, bool is_new) {
    Overlaps overlaps; // not zeroed: it is large
    overlaps.last_wall_type = is_new ? TAC_KINEMATIC : TAC_STATIC;
    find_overlaps(mover, &overlaps);
    if (overlaps.is_buried) {
        escape_walls(mover, overlaps.last_wall_type);
        find_overlaps(mover, &overlaps);
    }
    for (int i = 0; i < MAX_PUSHES && overlaps.excess > 0 && push_out(mover, &overlaps.worst); i++)
        find_overlaps(mover, &overlaps);
    mover->crushed =
        overlaps.excess > 4 * mover->give && solid_of(mover, &overlaps.worst)->type != TAC_DYNAMIC;
}
