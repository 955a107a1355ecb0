// From the solver's pairs to their manifolds. Balls, capsules and boxes go through the kernels, a
// lane to a pair. Other shapes, grounds that may have seams, and quick passes go piece by piece.
#include "world/rigid/contacts.h"
#include "geometry/batch.h"
#include "world/rigid/reuse.h"

enum { LEAST_PER_TASK = 256, MOST_REUSES = BATCH_CHUNK, AHEAD = 24 };

uint32_t first_key_from(const U64Array *keys, uint64_t key) {
    uint32_t low = 0, high = keys->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (keys->at[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Links links_of(const World *world, const Contacts *contacts, uint64_t key) {
    Links links = links_from(contacts, first_key_from(&contacts->keys, key), key);
    const Island *island =
        world->simulation.rigids.at[world->solids.at[pair_self(key)].body].island;
    if (links.count > 0 || !island)
        return links;
    return links_from(&island->contacts, first_key_from(&island->contacts.keys, key), key);
}

// Some groups of pairs, and between them the usual pairs: those that keep their one manifold.
// Groups of one pair that need new manifolds are also listed as the kernels take them, each placed
// about its first shape's origin.
typedef struct {
    uint32_t group_count, reuse_count, count;
    PairGroup groups[BATCH_CHUNK];
    float wears[BATCH_CHUNK];            // by group
    uint32_t reuses_before[BATCH_CHUNK]; // the same
    Reuse reuses[MOST_REUSES];
    uint64_t keys[BATCH_CHUNK];
    Pair pairs[BATCH_CHUNK];
    Approach approaches[BATCH_CHUNK];
    float margins[BATCH_CHUNK];
    uint8_t verdicts[BATCH_CHUNK];
    Contact contacts[BATCH_CHUNK];
} Chunk;

static void list_for_kernel(const World *world, uint64_t key, Chunk *chunk) {
    const Solid *a = &world->solids.at[pair_self(key)], *b = &world->solids.at[pair_other(key)];
    Vec offset = narrow(subtract(widen(b->pose.position), widen(a->pose.position)));
    uint32_t i = chunk->count++;
    chunk->keys[i] = key;
    chunk->pairs[i] =
        (Pair){&a->shape, &b->shape, {.rotation = a->pose.rotation}, {offset, b->pose.rotation}};
    Approach approach = chunk->approaches[i] = approach_of(world, key);
    chunk->margins[i] = (float)approach.slack + sqrtf((float)dot(approach.motion, approach.motion));
}

static int kernel_points(const Contact *contact, Dvec origin, NearPoint *points) {
    for (int i = 0; i < contact->point_count; i++)
        points[i] = (NearPoint){add(origin, widen(contact->points[i].position)),
                                -(double)contact->points[i].depth};
    return contact->point_count;
}

// For a pair whose kernel gave the normal, and left the points open.
static int clipped_points(const World *world, uint64_t key, const Contact *contact, double margin,
                          NearPoint *points) {
    Placed first = placed_solid(world, pair_self(key)),
           second = placed_solid(world, pair_other(key));
    Convex a = convex_of(&first), b = convex_of(&second);
    Dvec normal = widen(contact->normal);
    int count = clip_near_points(&a, &b, normal, margin, points);
    if (count > 0)
        return keep_widest(points, count);
    if (contact->point_count > 0)
        return kernel_points(contact, first.frame.origin, points);
    points[0].gap = -(double)contact->depth;
    return count == NO_FACES && guess_meeting_point(&a, &b, normal, &points[0].position);
}

// The nearest points say where shapes will meet only while they slide little past each other.
static bool passes_quickly(const World *world, uint64_t key, Approach approach, Dvec normal) {
    Dvec across = advance(approach.motion, normal, -dot(approach.motion, normal));
    double thinness = (double)course_of(world, world->solids.at[pair_self(key)].body)->thinness;
    return dot(across, across) > thinness * thinness / 4;
}

// Returns false if the pair has to go piece by piece.
static bool add_from_kernel(Maker *maker, const Chunk *chunk, uint32_t i) {
    const World *world = maker->world;
    uint64_t key = chunk->keys[i];
    if (chunk->verdicts[i] == APART || chunk->verdicts[i] == UNSURE)
        return chunk->verdicts[i] == APART;
    const Contact *contact = &chunk->contacts[i];
    Approach approach = chunk->approaches[i];
    Dvec normal = widen(contact->normal);
    double gap = -(double)contact->depth, closing = dot(approach.motion, normal);
    double margin = approach.slack + greater(closing, 0);
    if (gap > margin)
        return true;
    if (is_one_way(world, pair_self(key)) || is_one_way(world, pair_other(key)) ||
        (gap > approach.slack && passes_quickly(world, key, approach, normal)))
        return false;
    NearPoint points[MAX_CLIPPED_CORNERS];
    int count =
        chunk->verdicts[i] == NEEDS_POINTS
            ? clipped_points(world, key, contact, margin, points)
            : kernel_points(contact, widen(world->solids.at[pair_self(key)].pose.position), points);
    if (count == 1 &&
        may_miss(world, approach.motion, normal, gap,
                 (double)chunk->pairs[i].a->radius + (double)chunk->pairs[i].b->radius))
        return false;
    if (count > 0)
        add_manifold(maker, &(Draft){key, normal, points, count});
    return count > 0 || (gap >= 0 && closing < gap + world_length(world, SLOP));
}

// A task's way through its pairs, and through the last step's contacts beside them.
typedef struct {
    const uint64_t *keys, *end;
    uint32_t last;
} Cursor;

static inline void take_group(const U64Array *last, Cursor *cursor, PairGroup *group) {
    const uint64_t *keys = group->keys = cursor->keys;
    uint64_t low = *keys++, high = low;
    if (!pair_is_dynamic(low)) {
        low = solver_key(pair_self(low), 0, false);
        high = solver_key(pair_self(low), INT32_MAX, false);
        while (keys < cursor->end && *keys <= high)
            keys++;
    }
    uint32_t first = cursor->last;
    while (first < last->count && last->at[first] < low)
        first++;
    uint32_t end = first;
    while (end < last->count && last->at[end] <= high)
        end++;
    group->count = (uint32_t)(keys - group->keys);
    group->last = (Slice){first, end};
    cursor->keys = keys;
    cursor->last = end;
}

// Takes the usual pairs, up to the first that is not one.
ALWAYS_INLINE void take_reuses(const World *world, const Past *past, Cursor *cursor, Chunk *chunk) {
    const uint64_t *keys = cursor->keys, *end = cursor->end;
    const Solid *solids = world->solids.at;
    const uint32_t *places = world->simulation.awake.places.at;
    uint32_t last = cursor->last, count = chunk->reuse_count;
    for (; keys < end && count < MOST_REUSES && last + AHEAD < past->count; keys++, last++) {
        uint64_t key = *keys;
        const Link *link = &past->links[last];
        PREFETCH(&link[AHEAD].manifold->impulse);
        PREFETCH(&link[AHEAD].manifold->wear);
        if (key != past->keys[last] || key == past->keys[last + 1] || !pair_is_dynamic(key))
            break;
        uint32_t a = places[solids[pair_self(key)].body], b = places[solids[pair_other(key)].body];
        float wear = wear_between(past, &past->courses[a], &past->courses[b], link->manifold);
        if (wear < 0 || !is_usable(link))
            break;
        chunk->reuses[count++] = (Reuse){last, {a, b}, wear};
    }
    cursor->keys = keys;
    cursor->last = last;
    chunk->reuse_count = count;
}

static void fill_chunk(const World *world, Cursor *cursor, Chunk *chunk) {
    const Past past = past_of(world);
    uint32_t count = chunk->count = chunk->reuse_count = 0;
    for (; count < BATCH_CHUNK; count++) {
        take_reuses(world, &past, cursor, chunk);
        if (cursor->keys == cursor->end || chunk->reuse_count == MOST_REUSES)
            break;
        PairGroup *group = &chunk->groups[count];
        take_group(&world->simulation.last_contacts.keys, cursor, group);
        find_places(world, group->keys[0], group->places);
        chunk->reuses_before[count] = chunk->reuse_count;
        float wear = chunk->wears[count] = wear_of(world, &past, group);
        if (wear < 0 && group->count == 1)
            list_for_kernel(world, group->keys[0], chunk);
    }
    chunk->group_count = count;
    test_near_pairs(world->broad.items.simd,
                    &(Batch){chunk->pairs, chunk->verdicts, chunk->contacts, chunk->margins},
                    chunk->count);
}

static void reuse_group(Maker *maker, const Past *past, const PairGroup *group, float wear) {
    for (uint32_t last = group->last.first; last < group->last.end; last++)
        reuse_manifolds(maker, past, &(Reuse){last, {group->places[0], group->places[1]}, wear}, 1);
}

static void add_chunk(Maker *maker, const Chunk *chunk) {
    const Past past = past_of(maker->world);
    uint32_t reused = 0;
    for (uint32_t i = 0, tested = 0; i < chunk->group_count; i++) {
        const PairGroup *group = &chunk->groups[i];
        reuse_manifolds(maker, &past, chunk->reuses + reused, chunk->reuses_before[i] - reused);
        reused = chunk->reuses_before[i];
        uint32_t first = maker->shop->contacts.keys.count;
        if (chunk->wears[i] >= 0) {
            reuse_group(maker, &past, group, chunk->wears[i]);
            continue;
        }
        if (group->count > 1 || !add_from_kernel(maker, chunk, tested++))
            add_piecewise_manifolds(maker, group->keys, group->count);
        inherit_forces(maker, group, first);
    }
    reuse_manifolds(maker, &past, chunk->reuses + reused, chunk->reuse_count - reused);
}

typedef struct {
    World *world;
    uint32_t tasks;
} Work;

// A task's pairs start with a new first collider.
static const uint64_t *start_of_task(const U64Array *pairs, int task, uint32_t tasks) {
    uint32_t first =
        (uint32_t)task == tasks ? pairs->count : slice_of(pairs->count, task, tasks).first;
    while (first > 0 && first < pairs->count &&
           pair_self(pairs->at[first]) == pair_self(pairs->at[first - 1]))
        first++;
    return pairs->at + first;
}

static void contact_task(int task, void *context) {
    const Work *work = context;
    Simulation *simulation = &work->world->simulation;
    Workshop *shop = &simulation->workshops[task];
    Cursor cursor = {start_of_task(&simulation->pairs, task, work->tasks),
                     start_of_task(&simulation->pairs, task + 1, work->tasks)};
    if (cursor.keys < cursor.end)
        cursor.last = first_key_from(&simulation->last_contacts.keys,
                                     solver_key(pair_self(*cursor.keys), 0, false));
    Maker maker = {work->world, shop, &work->world->memory};
    shop->manifolds[simulation->turn].count = shop->contacts.keys.count =
        shop->contacts.links.count = 0;
    shop->failed = false;
    // Most pairs have one manifold. Growing bit by bit would leave a trail of freed blocks.
    shop_has_room(&maker, (uint32_t)(cursor.end - cursor.keys));
    while (cursor.keys < cursor.end && !shop->failed) {
        Chunk chunk;
        fill_chunk(work->world, &cursor, &chunk);
        add_chunk(&maker, &chunk);
    }
}

// The manifolds stay where they were made. Only now, when their array has ceased to grow, can the
// links point at them.
static void join_task(int task, void *context) {
    Simulation *simulation = &((const Work *)context)->world->simulation;
    const Workshop *shop = &simulation->workshops[task];
    uint32_t first = 0, count = shop->contacts.keys.count;
    for (int before = 0; before < task; before++)
        first += simulation->workshops[before].contacts.keys.count;
    if (count == 0)
        return;
    memcpy(simulation->contacts.keys.at + first, shop->contacts.keys.at, count * sizeof(uint64_t));
    const Link *made = shop->contacts.links.at;
    Link *links = simulation->contacts.links.at + first;
    Manifold *manifolds = shop->manifolds[simulation->turn].at;
    for (uint32_t i = 0; i < count; i++) {
        links[i] = made[i];
        links[i].manifold = &manifolds[i];
    }
}

bool make_contacts(World *world) {
    Simulation *simulation = &world->simulation;
    Contacts *all = &simulation->contacts;
    if (simulation->pairs.count == 0)
        return true;
    Work work = {world, tasks_for(&world->broad.jobs, simulation->pairs.count, LEAST_PER_TASK)};
    tac_jobs_run(&world->broad.jobs, work.tasks, contact_task, &work);
    size_t count = 0;
    for (uint32_t task = 0; task < work.tasks; task++) {
        if (simulation->workshops[task].failed)
            return false;
        count += simulation->workshops[task].contacts.keys.count;
    }
    if (!ARRAY_RESERVE(&world->memory, all->keys, count) ||
        !ARRAY_RESERVE(&world->memory, all->links, count))
        return false;
    tac_jobs_run(&world->broad.jobs, work.tasks, join_task, &work);
    all->keys.count = all->links.count = (uint32_t)count;
    return true;
}
