// The members of a pool are not solved, but are left as if they had been.
#include "dynamics/stages.h"
#include "math/box.h"

// As the solver does, to first order.
static void follow_body(const Solver *solver, const Link *member) {
    Manifold *manifold = member->manifold;
    const Rates *shift = &solver->shifts.at[member->bodies[0]];
    manifold->end_gap = INFINITY;
    for (int i = 0; i < member->point_count; i++) {
        ManifoldPoint *point = &manifold->points[i];
        Dvec moved = add(linear_part(shift), swirl(angular_part(shift), widen(point->arms[0])));
        point->gap += point->drift * solver->tuning.dt - (float)dot(moved, widen(manifold->normal));
        manifold->end_gap = min_float(manifold->end_gap, point->gap);
    }
}

static bool bears_load(const Solver *solver, const Link *member) {
    return member->manifold->end_gap <=
           member[-member->pool_offset].manifold->end_gap + solver->tuning.flat;
}

// The members that touch get equal shares. They are among the links that follow, of the same body.
static void share_out(const Solver *solver, const Link *pool, const Link *end) {
    const Link *last = pool;
    float bearers = 0;
    for (const Link *link = pool + 1; link < end && link->bodies[0] == pool->bodies[0]; link++) {
        if (link - link->pool_offset != pool)
            continue;
        follow_body(solver, link);
        bearers += (float)bears_load(solver, link);
        last = link;
    }
    Manifold *whole = pool->manifold;
    for (const Link *link = pool + 1; link <= last; link++) {
        if (link - link->pool_offset != pool)
            continue;
        link->manifold->impulse = bears_load(solver, link) ? whole->impulse / bearers : 0;
        link->manifold->speed = whole->speed;
    }
    whole->impulse *= 0; // one that has overflowed stays unusable
    whole->end_gap = INFINITY;
}

// A pool's first member comes straight after it.
void share_out_pools(const Solver *solver, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (solver->links[i].pool_offset == 1)
            share_out(solver, &solver->links[i - 1], solver->links + count);
}
