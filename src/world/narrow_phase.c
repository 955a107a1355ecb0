#include "geometry/batch.h"
#include "world/crossing.h"
#include "world/resting.h"

enum {
    CHUNK = 256,
    LEAST_PER_TASK = 512,
    // Following one collider's list of pairs costs about as much as looking at this many in a row.
    LIST_COST = 8
};

typedef struct {
    World *world;
    Shares *candidates;
} Work;

typedef struct {
    Pair pairs[CHUNK];
    uint64_t keys[CHUNK];
    uint32_t count;
} Chunk;

// Takes the pairs that report strict overlap.
static void fill_chunk(const World *world, const tac_id_pair *candidates, uint32_t count,
                       Chunk *chunk) {
    const Solid *solids = world->solids.at;
    bool any_excluded = world->exclusions.pairs.count > 0;
    for (uint32_t i = 0; i < count; i++) {
        prefetch_solid(world, candidates[i].a);
        prefetch_solid(world, candidates[i].b);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t low = min_u32(candidates[i].a, candidates[i].b),
                 high = candidates[i].a ^ candidates[i].b ^ low;
        const Solid *a = &solids[low], *b = &solids[high];
        chunk->pairs[kept] = pair_of_solids(a, b);
        chunk->keys[kept] = change_key(low, high, a->trigger | b->trigger);
        kept += may_report(world, a, b, any_excluded) && !is_resting_kind(a, b);
    }
    chunk->count = kept;
}

// Sorts overlaps into those that touched already and those that begin. A pair that has changed its
// kind is not seen, so it ends as well as begins.
static void note_overlaps(const World *world, const uint64_t *keys, const uint32_t *hits,
                          size_t count, Findings *findings) {
    for (size_t i = 0; i < count; i++)
        pair_table_prefetch(&world->touching, key_self(keys[hits[i]]), key_other(keys[hits[i]]));
    uint32_t seen = findings->seen.count, began = findings->began.count;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = keys[hits[i]];
        uint32_t place = pair_table_find(&world->touching, key_self(key), key_other(key));
        if (world->triggers_changed && place != NONE &&
            world->touches.at[place].trigger != key_trigger(key))
            place = NONE;
        findings->seen.at[seen] = place;
        findings->began.at[began] = key;
        seen += place != NONE;
        began += place == NONE;
    }
    findings->seen.count = seen;
    findings->began.count = began;
}

static void note_resting_pairs(World *world, const tac_id_pair *candidates, uint32_t count,
                               Findings *findings) {
    for (const tac_id_pair *pair = candidates; pair < candidates + count; pair++) {
        const Solid *a = &world->solids.at[pair->a], *b = &world->solids.at[pair->b];
        if (is_resting_kind(a, b) && may_report(world, a, b, true))
            note_unsolved_pair(world, min_u32(pair->a, pair->b), max_u32(pair->a, pair->b),
                               findings);
    }
}

// `hits` are the pairs of the chunk that overlap.
static void note_crossings(World *world, const Chunk *chunk, const uint32_t *hits, size_t hit_count,
                           Findings *findings) {
    for (uint32_t i = 0, next = 0; i < chunk->count; i++) {
        uint64_t key = chunk->keys[i];
        if (next < hit_count && hits[next] == i)
            next++;
        else if (world->solids.at[key_self(key)].fast || world->solids.at[key_other(key)].fast)
            note_crossing(world, key, findings);
    }
}

static void test_task(int task, void *context) {
    const Work *work = context;
    World *world = work->world;
    Findings *findings = &world->findings[task];
    findings->began.count = findings->seen.count = findings->crossed.count = 0;
    findings->tests = 0;
    findings->failed = false;
    const PairArray *candidates = broad_pairs(&world->broad);
    for (Slice bite; !findings->failed && tac_take_share(work->candidates, task, &bite);) {
        Chunk chunk;
        uint32_t hits[CHUNK], first = bite.first, count = bite.end - first;
        fill_chunk(world, candidates->at + first, count, &chunk);
        size_t hit_count =
            test_pairs(world->broad.items.simd, chunk.pairs, chunk.count, hits, NULL, NULL);
        findings->tests += chunk.count;
        findings->failed = !ARRAY_ROOM(&world->memory, findings->began, hit_count) ||
                           !ARRAY_ROOM(&world->memory, findings->seen, hit_count);
        if (!findings->failed)
            note_overlaps(world, chunk.keys, hits, hit_count, findings);
        if (is_sweeping(world))
            note_crossings(world, &chunk, hits, hit_count, findings);
        if (world->characters.bodies.slots.count > 0 || is_sweeping(world))
            note_resting_pairs(world, candidates->at + first, count, findings);
    }
    note_solved_pairs(world, task, work->candidates->tasks, findings);
}

// A pair that was not seen has ended, unless both of its colliders rest and it was never looked
// for. There must be room to list it.
static void end_unless_resting(World *world, uint32_t place) {
    const uint32_t *slots = world->touching.pairs.at[place].slots;
    const Group *resting = &world->broad.resting;
    if (group_size(resting) > 0 && group_has(resting, slots[0]) && group_has(resting, slots[1]))
        return;
    if (world->simulation.sleepers > 0 && !world->touches.at[place].trigger &&
        touches_in_sleep(world, slots[0], slots[1]))
        return;
    world->touches.at[place].seen = world->attempt;
    ARRAY_PUSH(world->ended, key_of_link(world, 2 * place));
    ARRAY_PUSH(world->ended_places, place);
}

static bool room_to_end(World *world, uint32_t count) {
    return ARRAY_ROOM(&world->memory, world->ended, count) &&
           ARRAY_ROOM(&world->memory, world->ended_places, count);
}

static bool end_among_all(World *world) {
    for (uint32_t first = 0; first < world->touches.count; first += CHUNK) {
        uint8_t unseen[CHUNK] = {0};
        uint32_t count = 0, size = min_u32(world->touches.count - first, CHUNK);
        for (uint32_t i = 0; i < size; i++) {
            unseen[count] = (uint8_t)i;
            count += world->touches.at[first + i].seen != world->attempt;
        }
        if (!room_to_end(world, count))
            return false;
        for (uint32_t i = 0; i < count; i++)
            end_unless_resting(world, first + unseen[i]);
    }
    return true;
}

static bool end_among_pairs_of(World *world, const U32Array *colliders) {
    for (uint32_t i = 0; i < colliders->count; i++) {
        for (uint32_t link = pair_table_first(&world->touching, colliders->at[i]); link != NONE;
             link = pair_table_next(&world->touching, link)) {
            if (!room_to_end(world, 1))
                return false;
            if (world->touches.at[link / 2].seen != world->attempt)
                end_unless_resting(world, link / 2);
        }
    }
    return true;
}

static bool find_endings(World *world) {
    const U32Array *moving = &world->broad.moving.members.slots,
                   *withdrawn = &world->withdrawn.slots;
    if (world->touches.count / LIST_COST < moving->count + withdrawn->count)
        return end_among_all(world);
    return end_among_pairs_of(world, moving) && end_among_pairs_of(world, withdrawn);
}

// One thread marks what all have seen: if each did its own, they would fight over the cache lines.
static bool take_findings(World *world, const Findings *findings) {
    if (findings->failed || !ARRAY_ROOM(&world->memory, world->began, findings->began.count) ||
        !ARRAY_ROOM(&world->memory, world->crossed, findings->crossed.count))
        return false;
    for (uint32_t i = 0; i < findings->crossed.count; i++)
        ARRAY_PUSH(world->crossed, findings->crossed.at[i]);
    for (uint32_t i = 0; i < findings->began.count; i++)
        ARRAY_PUSH(world->began, findings->began.at[i]);
    Touch *touches = world->touches.at;
    for (uint32_t i = 0, count = findings->seen.count, attempt = world->attempt; i < count; i++)
        touches[findings->seen.at[i]].seen = attempt;
    return true;
}

bool find_changes(World *world, size_t *tests) {
    const Jobs *jobs = &world->broad.jobs;
    size_t pairs =
        (size_t)broad_pairs(&world->broad)->count + world->simulation.contacts.keys.count;
    Shares shares;
    tac_share_out(&shares, broad_pairs(&world->broad)->count,
                  tasks_for(jobs, pairs, LEAST_PER_TASK), CHUNK);
    tac_jobs_run(jobs, shares.tasks, test_task, &(Work){world, &shares});
    world->attempt++;
    world->began.count = world->ended.count = world->ended_places.count = world->crossed.count = 0;
    for (uint32_t task = 0; task < shares.tasks; task++) {
        if (!take_findings(world, &world->findings[task]))
            return false;
        *tests += world->findings[task].tests;
    }
    return find_endings(world);
}
