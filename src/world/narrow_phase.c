#include "geometry/batch.h"
#include "world/contacts.h"

enum {
    CHUNK = 256,
    LEAST_PER_TASK = 512,
    // Following one collider's list of pairs costs about as much as looking at this many in a row.
    LIST_COST = 8
};

typedef struct {
    World *world;
    uint32_t tasks;
} Work;

typedef struct {
    Pair pairs[CHUNK];
    uint64_t keys[CHUNK];
    uint32_t count;
} Chunk;

// The broad phase has seen to the layers; this sees to the other rules.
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
        kept += a->body != b->body && !(a->is_static & b->is_static) &&
                !(any_excluded && bodies_excluded(world, a->body, b->body));
    }
    chunk->count = kept;
}

// Marks the pairs that touched already as seen, and lists the rest. One that has changed its kind
// is not marked, so it ends as well as begins. Each loop fetches what the next one needs.
static void note_overlaps(World *world, const uint64_t *keys, const uint32_t *hits, size_t count,
                          U64Array *began) {
    uint32_t places[CHUNK];
    for (size_t i = 0; i < count; i++)
        pair_table_prefetch(&world->touching, key_self(keys[hits[i]]), key_other(keys[hits[i]]));
    for (size_t i = 0; i < count; i++)
        places[i] =
            pair_table_find(&world->touching, key_self(keys[hits[i]]), key_other(keys[hits[i]]));
    for (size_t i = 0; i < count; i++) {
        Touch unknown = {0}, *touch = places[i] != NONE ? &world->touches.at[places[i]] : &unknown;
        bool stays = (places[i] != NONE) & (touch->trigger == key_trigger(keys[hits[i]]));
        touch->seen = stays ? world->attempt : touch->seen;
        began->at[began->count] = keys[hits[i]];
        began->count += !stays;
    }
}

static void test_task(int task, void *context) {
    const Work *work = context;
    World *world = work->world;
    Findings *findings = &world->findings[task];
    const PairArray *candidates = broad_pairs(&world->broad);
    Slice share = slice_of(candidates->count, task, work->tasks);
    for (uint32_t first = share.first; first < share.end && !findings->failed; first += CHUNK) {
        Chunk chunk;
        uint32_t hits[CHUNK];
        fill_chunk(world, candidates->at + first, min_u32(share.end - first, CHUNK), &chunk);
        size_t hit_count =
            test_pairs(world->broad.items.simd, chunk.pairs, chunk.count, hits, NULL, NULL);
        findings->tests += chunk.count;
        findings->failed = !ARRAY_ROOM(&world->memory, findings->began, hit_count);
        if (!findings->failed)
            note_overlaps(world, chunk.keys, hits, hit_count, &findings->began);
    }
}

// A pair that was not seen has ended, unless both of its colliders rest and it was never looked
// for.
static void end_if_unseen(World *world, uint32_t place, Findings *findings) {
    const uint32_t *slots = world->touching.pairs.at[place].slots;
    const Group *resting = &world->broad.resting;
    if (world->touches.at[place].seen == world->attempt ||
        (group_has(resting, slots[0]) && group_has(resting, slots[1])))
        return;
    world->touches.at[place].seen = world->attempt;
    findings->failed = findings->failed || !ARRAY_ROOM(&world->memory, findings->ended, 1);
    if (!findings->failed)
        ARRAY_PUSH(findings->ended, key_of_link(world, 2 * place));
}

static void end_task(int task, void *context) {
    const Work *work = context;
    World *world = work->world;
    Slice share = slice_of(world->touches.count, task, work->tasks);
    for (uint32_t first = share.first; first < share.end; first += CHUNK) {
        uint8_t unseen[CHUNK] = {0};
        uint32_t count = 0;
        for (uint32_t place = first; place < min_u32(first + CHUNK, share.end); place++) {
            unseen[count] = (uint8_t)(place - first);
            count += world->touches.at[place].seen != world->attempt;
        }
        for (uint32_t i = 0; i < count; i++)
            end_if_unseen(world, first + unseen[i], &world->findings[task]);
    }
}

static void end_pairs_of(World *world, const U32Array *colliders) {
    for (uint32_t i = 0; i < colliders->count; i++)
        for (uint32_t link = pair_table_first(&world->touching, colliders->at[i]); link != NONE;
             link = pair_table_next(&world->touching, link))
            end_if_unseen(world, link / 2, &world->findings[0]);
}

static void run_over(World *world, uint32_t items, tac_task_fn *run) {
    Work work = {world, tasks_for(&world->broad.jobs, items, LEAST_PER_TASK)};
    tac_jobs_run(&world->broad.jobs, work.tasks, run, &work);
}

static void find_endings(World *world) {
    const U32Array *moving = &world->broad.moving.members.slots,
                   *withdrawn = &world->withdrawn.slots;
    if (world->touches.count / LIST_COST < moving->count + withdrawn->count) {
        run_over(world, world->touches.count, end_task);
        return;
    }
    end_pairs_of(world, moving);
    end_pairs_of(world, withdrawn);
}

static bool append_keys(Memory *memory, U64Array *to, const U64Array *from) {
    if (!ARRAY_ROOM(memory, *to, from->count))
        return false;
    for (uint32_t i = 0; i < from->count; i++)
        ARRAY_PUSH(*to, from->at[i]);
    return true;
}

bool find_changes(World *world) {
    Findings *all = world->findings, *end = all + world->broad.jobs.threads.count;
    for (Findings *findings = all; findings < end; findings++) {
        findings->began.count = findings->ended.count = 0;
        findings->tests = 0;
        findings->failed = false;
    }
    world->attempt++;
    run_over(world, broad_pairs(&world->broad)->count, test_task);
    find_endings(world);
    for (const Findings *findings = all + 1; findings < end; findings++) {
        all->tests += findings->tests;
        all->failed = all->failed || findings->failed ||
                      !append_keys(&world->memory, &all->began, &findings->began) ||
                      !append_keys(&world->memory, &all->ended, &findings->ended);
    }
    return !all->failed;
}
