#include "geometry/screen.h"
#include "world/crossing.h"
#include "world/resting.h"

enum {
    CHUNK = MOST_LOOKED_UP,
    LEAST_PER_TASK = 512,
    // Following one collider's list of pairs costs about as much as looking at this many in a row.
    LIST_COST = 8
};

typedef struct {
    World *world;
    Shares *candidates;
} Work;

// Pairs that report strict overlap.
typedef struct {
    uint64_t pairs[CHUNK]; // see pair_key()
    uint8_t verdicts[CHUNK];
    uint32_t count;
} Chunk;

static inline const Solid *lower_solid(const World *world, uint64_t pair) {
    return &world->solids.at[pair >> 32];
}
static inline const Solid *higher_solid(const World *world, uint64_t pair) {
    return &world->solids.at[(uint32_t)pair];
}

static inline uint64_t change_key_of(const World *world, uint64_t pair) {
    const Solid *lower = lower_solid(world, pair), *higher = higher_solid(world, pair);
    return change_key((uint32_t)(pair >> 32), (uint32_t)pair, lower->trigger | higher->trigger);
}

// Takes the candidates of `bite`, with what a first look says of them. Those that are apart matter
// only to a sweep.
static void screen_candidates(World *world, Slice bite, Chunk *chunk) {
    _Static_assert(offsetof(Solid, pose) == sizeof(Shape), "solids are PosedShapes");
    const PairArray *all = broad_pairs(&world->broad);
    const tac_id_pair *candidates = all->at + bite.first;
    size_t count = bite.end - bite.first, kept = 0;
    uint8_t verdicts[CHUNK];
    screen_pairs(world->broad.items.simd,
                 (PosedShapes){(const char *)world->solids.at, sizeof(Solid)}, candidates,
                 (uint32_t)count, all->count - bite.first, verdicts);
    uint8_t least = is_sweeping(world) ? APART : OVERLAPPING;
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        chunk->pairs[kept] = pair_key(candidates[i].a, candidates[i].b);
        chunk->verdicts[kept] = verdicts[i];
        kept += verdicts[i] >= least;
    }
    chunk->count = (uint32_t)kept;
}

static inline bool is_usual(const Solid *a, const Solid *b) {
    return ((a->type | b->type) == TAC_KINEMATIC) & (a->body != b->body);
}

// Leaves out the pairs that never report, and those that report resting contact.
static void apply_rules(const World *world, Chunk *chunk) {
    bool any_excluded = world->exclusions.pairs.count > 0;
    size_t kept = 0, count = chunk->count;
    while (
        !any_excluded && kept < count &&
        is_usual(lower_solid(world, chunk->pairs[kept]), higher_solid(world, chunk->pairs[kept])))
        kept++;
    for (size_t i = kept; i < count; i++) {
        uint64_t pair = chunk->pairs[kept] = chunk->pairs[i];
        const Solid *a = lower_solid(world, pair), *b = higher_solid(world, pair);
        chunk->verdicts[kept] = chunk->verdicts[i];
        kept += may_report(world, a, b, any_excluded) && !is_resting_kind(a, b);
    }
    chunk->count = (uint32_t)kept;
}

static void settle_unsure(const World *world, Chunk *chunk) {
    uint32_t places[CHUNK], hits[CHUNK], count = 0;
    for (uint32_t i = 0; i < chunk->count; i++) {
        places[count] = i;
        count += chunk->verdicts[i] == UNSURE;
    }
    Pair pairs[CHUNK];
    for (uint32_t i = 0; i < count; i++) {
        uint64_t pair = chunk->pairs[places[i]];
        pairs[i] = pair_of_solids(lower_solid(world, pair), higher_solid(world, pair));
        chunk->verdicts[places[i]] = APART;
    }
    for (size_t i = test_pairs(world->broad.items.simd, pairs, count, hits, NULL, NULL); i-- > 0;)
        chunk->verdicts[places[hits[i]]] = OVERLAPPING;
}

static void note_crossings(World *world, const Chunk *chunk, Findings *findings) {
    for (uint32_t i = 0; i < chunk->count; i++) {
        uint64_t pair = chunk->pairs[i];
        if (chunk->verdicts[i] == APART &&
            (lower_solid(world, pair)->fast || higher_solid(world, pair)->fast))
            note_crossing(world, change_key_of(world, pair), findings);
    }
}

static void keep_overlaps(Chunk *chunk) {
    size_t kept = 0;
    for (size_t i = 0, count = chunk->count; i < count; i++) {
        chunk->pairs[kept] = chunk->pairs[i];
        kept += chunk->verdicts[i] == OVERLAPPING;
    }
    chunk->count = (uint32_t)kept;
}

// Sorts overlaps into those that touched already and those that begin. A pair that has changed its
// kind is not seen, so it ends as well as begins.
static void note_overlaps(World *world, const Chunk *chunk, Findings *findings) {
    size_t count = chunk->count, fresh = 0;
    if (!ARRAY_ROOM(&world->memory, findings->began, count) ||
        !ARRAY_ROOM(&world->memory, findings->seen, count))
        findings->failed = true;
    if (findings->failed || count == 0)
        return;
    uint32_t *places = findings->seen.at + findings->seen.count;
    uint64_t *began = findings->began.at + findings->began.count;
    map_get_each(&world->touching.places, chunk->pairs, count, places);
    for (size_t i = 0; world->triggers_changed && i < count; i++)
        if (places[i] != NONE && world->touches.at[places[i]].trigger !=
                                     key_trigger(change_key_of(world, chunk->pairs[i])))
            places[i] = NONE;
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        uint32_t place = places[i - fresh] = places[i];
        began[fresh] = chunk->pairs[i];
        fresh += place == NONE;
    }
    for (size_t i = 0; i < fresh; i++)
        began[i] = change_key_of(world, began[i]);
    findings->seen.count += (uint32_t)(count - fresh);
    findings->began.count += (uint32_t)fresh;
}

static void test_candidates(World *world, Slice bite, Findings *findings) {
    Chunk chunk;
    screen_candidates(world, bite, &chunk);
    findings->tests += bite.end - bite.first - chunk.count;
    apply_rules(world, &chunk);
    findings->tests += chunk.count;
    if (is_sweeping(world) || memchr(chunk.verdicts, UNSURE, chunk.count)) {
        settle_unsure(world, &chunk);
        if (is_sweeping(world))
            note_crossings(world, &chunk, findings);
        keep_overlaps(&chunk);
    }
    note_overlaps(world, &chunk, findings);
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

static void test_task(int task, void *context) {
    const Work *work = context;
    World *world = work->world;
    Findings *findings = &world->findings[task];
    findings->began.count = findings->seen.count = findings->crossed.count = 0;
    findings->tests = 0;
    findings->failed = false;
    const PairArray *candidates = broad_pairs(&world->broad);
    for (Slice bite; !findings->failed && tac_take_share(work->candidates, task, &bite);) {
        test_candidates(world, bite, findings);
        if (world->characters.bodies.slots.count > 0 || is_sweeping(world))
            note_resting_pairs(world, candidates->at + bite.first, bite.end - bite.first, findings);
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
            PREFETCH(&world->touching.pairs.at[first + unseen[i]]);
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
