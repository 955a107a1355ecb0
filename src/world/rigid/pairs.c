// The pairs that the solver may need: those whose boxes, stretched along their ways, overlap.
#include "base/sort.h"
#include "world/contacts.h"
#include "world/motion.h"
#include "world/rigid/contacts.h"

enum { LEAST_PER_TASK = 256, LEAST_SIFTED_PER_TASK = 1024 };

Dvec velocity_of_point(const World *world, uint32_t body, Dvec point) {
    if (!slot_set_has(&world->movers, body))
        return zero_vector();
    const Motion *motion = &world->motions.at[body];
    Dvec arm = subtract(point, widen(motion->now.pose.position));
    return add(widen(motion->velocity), swirl(widen_spin(motion->spin), arm));
}

// A kinematic body that turns sees a point go round an arc. This is its chord.
static Dvec motion_seen_by(const World *world, uint32_t body, Dvec point, Dvec motion) {
    const Motion *mover = &world->motions.at[body];
    motion = advance(motion, widen(mover->velocity), -(double)world->dt);
    if (all_zero(&mover->spin, SPIN_FLOATS))
        return motion;
    Pose turned = {mover->now.pose.position,
                   rotation_advanced(mover->now.pose.rotation, mover->spin, world->dt)};
    Frame before = frame_of(mover->now.pose), after = frame_of(turned);
    return subtract(point_to_world(&before, point_to_local(&after, add(point, motion))), point);
}

Approach approach_of(const World *world, uint64_t key) {
    const Course *self = course_of(world, world->solids.at[pair_self(key)].body);
    uint32_t other = world->solids.at[pair_other(key)].body;
    Approach approach = {widen(self->motion), world_length(world, MARGIN) + (double)self->sway};
    if (pair_is_dynamic(key))
        return (Approach){subtract(approach.motion, widen(course_of(world, other)->motion)),
                          approach.slack + (double)course_of(world, other)->sway};
    if (slot_set_has(&world->movers, other))
        approach.motion = motion_seen_by(world, other, self->centre, approach.motion);
    return approach;
}

typedef struct {
    World *world;
    uint32_t tasks;
} Work;

static void plan_task(int task, void *context) {
    const Work *work = context;
    Slice share = slice_of(work->world->simulation.awake.slots.count, task, work->tasks);
    for (uint32_t place = share.first; place < share.end; place++)
        plan_course(work->world, place);
}

static void list_colliders(World *world) {
    Simulation *simulation = &world->simulation;
    simulation->colliders.count = 0;
    for (uint32_t place = 0; place < simulation->awake.slots.count; place++)
        for (uint32_t slot = world->bodies.at[simulation->awake.slots.at[place]].first_collider;
             slot != NONE; slot = world->colliders.at[slot].next)
            if (world->solids.at[slot].enabled)
                ARRAY_PUSH(simulation->colliders, slot);
}

static bool plan_courses(World *world) {
    Simulation *simulation = &world->simulation;
    uint32_t count = simulation->awake.slots.count;
    if (!ARRAY_RESERVE(&world->memory, simulation->courses, count) ||
        !ARRAY_RESERVE(&world->memory, simulation->kin, count) ||
        !ARRAY_RESERVE(&world->memory, simulation->colliders, world->solids.count) ||
        !solver_set_body_count(&simulation->solver, count))
        return false;
    list_colliders(world);
    Work work = {world, tasks_for(&world->broad.jobs, count, LEAST_PER_TASK)};
    tac_jobs_run(&world->broad.jobs, work.tasks, plan_task, &work);
    note_moves(world, &simulation->colliders);
    return true;
}

// Where a collider's body is about to take it.
static Approach way_of(const World *world, uint32_t slot) {
    const Solid *solid = &world->solids.at[slot];
    if (solid->type == TAC_DYNAMIC)
        return (Approach){widen(course_of(world, solid->body)->motion),
                          (double)course_of(world, solid->body)->sway};
    if (!slot_set_has(&world->movers, solid->body))
        return (Approach){0};
    const Motion *motion = &world->motions.at[solid->body];
    return (Approach){times(widen(motion->velocity), (double)world->dt),
                      (double)sway_of(world, slot, motion->now.pose.position)};
}

// Whether a collider that has been moved or changed may touch one that sleeps.
static bool disturbs(const World *world, uint32_t slot, uint32_t sleeper) {
    if (!broad_has_changed(&world->broad, slot))
        return false;
    Approach way = way_of(world, slot);
    Placed a = placed_solid(world, slot), b = placed_solid(world, sleeper);
    double reach = world_length(world, TOUCH_ENDS) + way.slack + length_of(way.motion);
    // One that is coming to rest itself has to press in, or two could keep each other awake.
    const Solid *solid = &world->solids.at[slot];
    if (solid->type == TAC_DYNAMIC && world->simulation.rigids.at[solid->body].rest_time > 0)
        return find_nearest_pieces(&a, &b, 0, 0).apart.distance < 0;
    return find_nearest_pieces(&a, &b, reach, reach).apart.distance < reach;
}

// What one task made of its share of the candidates. It lists them where that share starts.
typedef struct {
    uint32_t pairs, disturbed;
    bool has_other_pairs;
} Sifted;

typedef struct {
    World *world;
    uint32_t tasks;
    Sifted sifted[TAC_MAX_THREADS];
} Sifting;

static inline bool is_loose_convex(const Solid *solid) {
    return solid->type == TAC_DYNAMIC && is_convex(&solid->shape);
}

static void sift_task(int task, void *context) {
    Sifting *work = context;
    const World *world = work->world;
    const PairArray candidates = *broad_pairs(&work->world->broad);
    const Solid *solids = world->solids.at;
    bool any_excluded = world->exclusions.pairs.count > 0,
         any_asleep = world->simulation.sleepers > 0;
    bool is_plain = !any_excluded && !any_asleep && world->trigger_count == 0;
    Slice share = slice_of(candidates.count, task, work->tasks);
    uint64_t *pairs = world->simulation.pairs.at, *disturbed = world->simulation.sort_scratch.at;
    Sifted sifted = {0};
    for (uint32_t i = share.first; i < share.end; i++) {
        const tac_id_pair pair = candidates.at[i];
        const Solid *a = &solids[pair.a], *b = &solids[pair.b];
        if (is_plain && is_loose_convex(a) && is_loose_convex(b)) {
            pairs[share.first + sifted.pairs] = pair_key(pair.a, pair.b) | solver_key(0, 0, true);
            sifted.pairs += a->body != b->body;
            continue;
        }
        if (!may_report(world, a, b, any_excluded))
            continue;
        if (a->trigger || b->trigger || (a->type != TAC_DYNAMIC && b->type != TAC_DYNAMIC)) {
            sifted.has_other_pairs = true;
            continue;
        }
        bool a_sleeps = any_asleep && is_asleep(world, a->body);
        bool b_sleeps = any_asleep && is_asleep(world, b->body);
        if (!a_sleeps && !b_sleeps)
            pairs[share.first + sifted.pairs++] = solver_key_of(world, pair.a, pair.b);
        else if (a_sleeps != b_sleeps &&
                 disturbs(world, a_sleeps ? pair.b : pair.a, a_sleeps ? pair.a : pair.b))
            disturbed[share.first + sifted.disturbed++] = a_sleeps ? a->body : b->body;
    }
    work->sifted[task] = sifted;
}

static void close_up(U64Array *list, uint32_t first, uint32_t count) {
    if (count > 0 && first != list->count)
        memmove(list->at + list->count, list->at + first, count * sizeof *list->at);
    list->count += count;
}

// Sorts the candidates into the solver's pairs, and those that wake a body, which it lists in
// `sort_scratch`.
static void sift_candidates(World *world) {
    Simulation *simulation = &world->simulation;
    uint32_t count = broad_pairs(&world->broad)->count;
    Sifting work = {world, tasks_for(&world->broad.jobs, count, LEAST_SIFTED_PER_TASK)};
    tac_jobs_run(&world->broad.jobs, work.tasks, sift_task, &work);
    simulation->has_other_pairs = false;
    for (uint32_t task = 0; task < work.tasks; task++) {
        uint32_t first = slice_of(count, (int)task, work.tasks).first;
        close_up(&simulation->pairs, first, work.sifted[task].pairs);
        close_up(&simulation->sort_scratch, first, work.sifted[task].disturbed);
        simulation->has_other_pairs |= work.sifted[task].has_other_pairs;
    }
}

// The index lists candidates in an order of its own, on which nothing may depend.
static void wake_disturbed(World *world) {
    U64Array *bodies = &world->simulation.sort_scratch;
    tac_sort_keys(bodies->at, world->simulation.pairs.at, bodies->count);
    for (uint32_t i = 0; i < bodies->count; i++)
        wake_body(world, (uint32_t)bodies->at[i]);
}

// A body that wakes has pairs of its own, so the search is then made again.
bool find_solver_pairs(World *world) {
    Simulation *simulation = &world->simulation;
    PairArray *candidates = broad_pairs(&world->broad);
    stretch_carried(world);
    for (;;) {
        candidates->count = simulation->pairs.count = simulation->sort_scratch.count = 0;
        if (!plan_courses(world) || !broad_find_pairs(&world->broad) ||
            !ARRAY_RESERVE(&world->memory, simulation->pairs, candidates->count) ||
            !ARRAY_RESERVE(&world->memory, simulation->sort_scratch, candidates->count))
            return false;
        sift_candidates(world);
        if (simulation->sort_scratch.count == 0)
            break;
        wake_disturbed(world);
        place_restless(world, &simulation->colliders); // so that no box is stretched twice
    }
    tac_sort_keys(simulation->pairs.at, simulation->sort_scratch.at, simulation->pairs.count);
    return true;
}
