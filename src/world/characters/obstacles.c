// Setting a mover up, and finding the pieces around it.
#include "base/best.h"
#include "base/trig.h"
#include "world/characters/mover.h"

// Of the default `max_slope`, 0.8, with its leeway.
#define DEFAULT_SINE 0.717363058
#define DEFAULT_COSINE 0.696699536

// A wall is never a floor, whatever the gait.
#define LEAST_FLOOR_COSINE 0.01

// A slope of just the steepest angle is a floor, however its normal was rounded.
#define SLOPE_LEEWAY 1e-5

// A limb must be this many times as thick as it may graze, or it could pass through a surface.
#define THICKNESS_IN_GIVES 4

// How many colliders are sorted at a time: at first, and in a crowd.
enum { BATCH = 32, CROWD_BATCH = 2048 };

static const Extent nowhere = {{{1}}, {{-1}}};

// The width of a ball that fits in the hull, around the mean of its corners.
static double hull_thickness(const Convex *shape) {
    const Hull *hull = shape->hull;
    if (hull->rank < DIM)
        return 0;
    Dvec centre = zero_vector();
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        centre = advance(centre, widen(hull->vertices[i]), 1.0 / hull->vertex_count);
    double radius = (double)INFINITY, scale = (double)INFINITY;
    for (uint32_t i = 0; i < hull->face_count; i++)
        radius = lesser(radius, hull->planes[i].offset - dot(hull->planes[i].normal, centre));
    for (int k = 0; k < DIM; k++)
        scale = lesser(scale, fabs(shape->scale.at[k]));
    return 2 * radius * scale;
}

static double thickness_of(const Convex *shape) {
    double core = shape->hull ? hull_thickness(shape) : is_flat(shape) ? 0 : (double)INFINITY;
    for (int k = 0; k < DIM; k++)
        core = lesser(core, fabs(shape->to.at[k] - shape->from.at[k]));
    return (shape->kind == TAC_SHAPE_CAPSULE ? 0 : core) + 2 * shape->radius;
}

static void fit_limbs(Mover *mover, Limb *limbs, double least_thickness) {
    mover->thickness = (double)INFINITY;
    mover->sole = -(double)INFINITY;
    for (uint32_t i = 0; i < mover->limb_count; i++) {
        Limb *limb = &limbs[i];
        double thickness = thickness_of(&limb->shape);
        limb->shape.radius += greater(least_thickness - thickness, 0) / 2;
        limb->is_tidy = bound_core(&limb->shape, &limb->core);
        Extent whole = extent_grown(limb->core, limb->shape.radius);
        mover->extent = i == 0 ? whole : extent_union(mover->extent, whole);
        mover->thickness = lesser(mover->thickness, greater(thickness, least_thickness));
        mover->sole = greater(mover->sole, convex_reach(&limb->shape, negated(mover->up)));
    }
}

static void set_gait(Mover *mover, tac_gait gait) {
    double sine = DEFAULT_SINE, cosine = DEFAULT_COSINE;
    if (gait.max_slope != 0)
        tac_sine_cosine(greater((double)gait.max_slope, 0) + SLOPE_LEEWAY, &sine, &cosine);
    mover->floor_cosine = greater(cosine, LEAST_FLOOR_COSINE);
    mover->floor_tangent = sine / mover->floor_cosine;
    mover->step_height = greater((double)gait.step_height, 0);
}

void start_mover(Mover *mover, Limb *limbs, uint32_t count, Dvec position, Dvec up, tac_gait gait) {
    double give = world_length(mover->sieve.world, 2 * FLUSH);
    mover->limbs = limbs;
    mover->limb_count = count;
    mover->up = up;
    fit_limbs(mover, limbs, THICKNESS_IN_GIVES * give);
    set_gait(mover, gait);
    // Far from the origin, the tolerances grow with the spacing of floats.
    double spacing = 1.2e-7 * magnitude(position);
    mover->give = clamped(4 * spacing, give, mover->thickness / THICKNESS_IN_GIVES);
    mover->hair = clamped(spacing, mover->give / 2048, mover->give / 4);
    mover->now = (Progress){position};
    mover->bumps = NULL;
    mover->bump_capacity = 0;
    mover->crushed = mover->is_grounded = mover->looks_back = false;
    mover->scope = (Scope){0};
    mover->region = nowhere;
    mover->obstacle_count = 0;
}

void set_looking_back(Mover *mover, bool looks_back) {
    mover->looks_back = looks_back;
    mover->region = nowhere;
}

typedef struct {
    Search search;
    const Mover *mover;
    uint32_t first; // the slots before it have been visited
    Best slots;
} ColliderSearch;

static void offer_collider(Search *search, uint32_t slot) {
    ColliderSearch *colliders = (ColliderSearch *)search;
    const Mover *mover = colliders->mover;
    uint32_t body = mover->sieve.world->solids.at[slot].body;
    if (slot >= colliders->first && body != mover->body && sieve_passes(&mover->sieve, slot) &&
        (mover->body == NONE || !bodies_excluded(mover->sieve.world, mover->body, body)))
        tac_best_offer(&colliders->slots, &slot);
}

static bool is_lower(const void *a, const void *b) {
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

// Visits the lowest slots that are left, as many as fit. Returns whether any are left then.
static bool visit_batch(ColliderSearch *search, uint32_t *slots, size_t capacity,
                        void (*visit)(uint32_t slot, void *context), void *context) {
    search->slots = (Best){slots, sizeof *slots, capacity, is_lower, 0};
    broad_search(&search->mover->sieve.world->broad, &search->search);
    tac_best_sort(&search->slots);
    for (size_t i = 0; i < best_count(&search->slots); i++) {
        visit(slots[i], context);
        search->first = slots[i] + 1;
    }
    return search->slots.offered > capacity;
}

// Each batch searches the whole crowd again, so they had better be few.
NEVER_INLINE void visit_crowd(ColliderSearch *search, void (*visit)(uint32_t slot, void *context),
                              void *context) {
    uint32_t slots[CROWD_BATCH];
    while (visit_batch(search, slots, CROWD_BATCH, visit, context))
        continue;
}

void visit_colliders(const Mover *mover, Extent region, void (*visit)(uint32_t slot, void *context),
                     void *context) {
    region = extent_grown(region, 2e-7 * greater(magnitude(region.low), magnitude(region.high)));
    Box box = box_of((Aabb){narrow(region.low), narrow(region.high)});
    ColliderSearch search = {{box, mover->sieve.filter.layers, offer_collider}, mover};
    uint32_t slots[BATCH];
    if (visit_batch(&search, slots, BATCH, visit, context))
        visit_crowd(&search, visit, context);
}

typedef struct {
    PieceSearch search;
    const Mover *mover;
    Extent start; // of what moves
    Dvec motion;
    ObstacleVisitor *visit; // null to keep them in `keeper`
    void *context;
    Mover *keeper;
    bool overflowed;
    uint32_t collider;
    Dvec one_way;
} ObstacleSearch;

static bool extents_meet(const Extent *a, const Extent *b) {
    bool meet = true;
    for (int k = 0; k < DIM; k++)
        meet &= (a->low.at[k] <= b->high.at[k]) & (b->low.at[k] <= a->high.at[k]);
    return meet;
}

static void make_obstacle(const ObstacleSearch *search, const Piece *piece, const Limb *limb,
                          Obstacle *obstacle) {
    bool has_front_only =
        search->mover->sieve.filter.skip_back_faces && magnitude(search->one_way) == 0;
    obstacle->piece = *piece;
    obstacle->limb = limb;
    obstacle->collider = search->collider;
    obstacle->one_way = has_front_only ? normalized(piece->front) : search->one_way;
    fit_obstacle(obstacle, search->mover->now.position);
}

static void found_piece(PieceSearch *pieces, const Piece *piece) {
    ObstacleSearch *search = (ObstacleSearch *)pieces;
    const Mover *mover = search->mover;
    tac_layers layer = TAC_LAYER(mover->sieve.world->solids.at[search->collider].layer);
    Extent way = extent_swept(search->start, search->motion);
    for (uint32_t i = 0; i < mover->limb_count; i++) {
        if (!(mover->limbs[i].blocked_by & layer))
            continue;
        Obstacle passing, *obstacle = &passing;
        if (!search->visit && mover->obstacle_count < KEPT_OBSTACLES)
            obstacle = &search->keeper->obstacles[mover->obstacle_count];
        make_obstacle(search, piece, &mover->limbs[i], obstacle);
        Extent whole = extent_grown(obstacle->core, piece->convex.radius);
        if (!extents_meet(&whole, &way))
            continue;
        if (search->visit) {
            search->visit(mover, obstacle, search->context);
        } else if (obstacle != &passing) {
            search->keeper->obstacle_count++;
        } else {
            search->overflowed = true;
            pieces->limit = -1;
        }
    }
}

static bool is_in_scope(const Mover *mover, uint32_t collider) {
    const Scope *scope = &mover->scope;
    return !scope->admits || scope->admits(mover->sieve.world, collider, scope->subject);
}

static void search_collider(uint32_t slot, void *context) {
    ObstacleSearch *search = context;
    if (search->overflowed || (search->visit && !is_in_scope(search->mover, slot)))
        return;
    const World *world = search->mover->sieve.world;
    Placed placed = placed_solid(world, slot);
    if (search->mover->looks_back && is_pusher(world, slot)) {
        Frame body = frame_of(world->starts.at[world->solids.at[slot].body].pose);
        placed.frame = frame_within(&body, frame_of(offset_of(world, slot)));
    }
    search->collider = slot;
    search->one_way = one_way_of(world, slot);
    if (!is_convex(placed.shape)) {
        Frame frame = frame_at(zero_vector());
        Convex box = convex_box(&frame, search->start.low, search->start.high);
        aim_search(&search->search, &placed, &box, search->motion);
    }
    find_pieces(&placed, &search->search);
}

void gather_obstacles(Mover *mover, Extent region) {
    ObstacleSearch search = {{.found = found_piece}, mover, region, .keeper = mover};
    mover->obstacle_count = 0;
    visit_colliders(mover, region, search_collider, &search);
    mover->region = search.overflowed ? nowhere : region;
}

// All that the mover may be said to touch is in this.
static Extent surroundings(const Mover *mover) {
    return extent_grown(mover_extent(mover), 2 * mover->give);
}

void find_obstacles(const Mover *mover, Dvec motion, ObstacleVisitor *visit, void *context) {
    ObstacleSearch search = {
        {.found = found_piece}, mover, surroundings(mover), motion, visit, context};
    visit_colliders(mover, extent_swept(search.start, motion), search_collider, &search);
}

static bool extent_holds(const Extent *outer, const Extent *inner) {
    bool holds = true;
    for (int k = 0; k < DIM; k++)
        holds &= (outer->low.at[k] <= inner->low.at[k]) & (inner->high.at[k] <= outer->high.at[k]);
    return holds;
}

void visit_obstacles(Mover *mover, Dvec motion, ObstacleVisitor *visit, void *context) {
    Extent way = extent_swept(surroundings(mover), motion);
    if (!extent_holds(&mover->region, &way))
        gather_obstacles(mover, extent_grown(way, mover->thickness / 8));
    if (!extent_holds(&mover->region, &way)) {
        find_obstacles(mover, motion, visit, context);
        return;
    }
    for (uint32_t i = 0; i < mover->obstacle_count; i++)
        if (is_in_scope(mover, mover->obstacles[i].collider))
            visit(mover, &mover->obstacles[i], context);
}
