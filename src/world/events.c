// Turning a step's changes into events. Only the changes are sorted, never all the pairs.
#include "base/sort.h"
#include "geometry/batch.h"
#include "world/crossing.h"
#include "world/resting.h"

enum { CHUNK = 128, LEAST_PER_TASK = 128, AHEAD = 8 };

ALWAYS_INLINE void prefetch_parties(const World *world, const uint64_t *keys, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        prefetch_party(world, key_self(keys[i]));
        prefetch_party(world, key_other(keys[i]));
    }
}

// Member by member: zeroing a whole event first would cost as much again.
static void write_event(const World *world, uint64_t key, unsigned types, tac_reason reason,
                        Event *event) {
    event->type = (tac_event_type)(types & (key_trigger(key) ? TAC_TRIGGER : TAC_COLLISION));
    event->reason = reason;
    event->self = party_of(world, key_self(key));
    event->other = party_of(world, key_other(key));
    event->point = event->normal = (Vec){0};
    event->depth = event->speed = event->impulse = 0;
}

// The mean of a contact's points is in the overlap if the shapes are convex. A concave shape's
// points may be on either side of a hole.
static Vec point_of(const Contact *contact, const Pair *pair) {
    if (contact->point_count <= 1 || !is_convex(pair->a) || !is_convex(pair->b))
        return contact->points[0].position;
    Dvec sum = zero_vector();
    for (int i = 0; i < contact->point_count; i++)
        sum = add(sum, widen(contact->points[i].position));
    return narrow(times(sum, 1.0 / contact->point_count));
}

static void set_contact(Event *event, const Contact *contact, const Pair *pair, bool turned) {
    event->point = point_of(contact, pair);
    event->normal = turned ? opposite(contact->normal) : contact->normal;
    event->depth = contact->depth;
    event->self.part = turned ? contact->part_b : contact->part_a;
    event->other.part = turned ? contact->part_a : contact->part_b;
}

void describe_touches(const World *world, const uint64_t *keys, uint32_t count, unsigned types,
                      Event *events) {
    for (uint32_t first = 0; first < count; first += CHUNK) {
        uint32_t size = min_u32(count - first, CHUNK), hits[CHUNK];
        uint64_t these[CHUNK]; // `keys` may lie in the part of `events` that is about to be written
        Pair pairs[CHUNK];
        Contact contacts[CHUNK];
        memcpy(these, keys + first, size * sizeof *these);
        for (uint32_t i = 0; i < size; i++) {
            uint32_t self = key_self(these[i]), other = key_other(these[i]);
            pairs[i] = pair_of_solids(&world->solids.at[min_u32(self, other)],
                                      &world->solids.at[max_u32(self, other)]);
        }
        prefetch_parties(world, these, size);
        test_pairs(world->broad.items.simd, pairs, size, hits, contacts, NULL);
        for (uint32_t i = 0; i < size; i++) {
            Event *event = &events[first + i];
            write_event(world, these[i], types, TAC_REASON_TOUCHING, event);
            uint32_t self = key_self(these[i]), other = key_other(these[i]);
            if (is_resting_kind(&world->solids.at[self], &world->solids.at[other]))
                describe_resting(world, self, other, event);
            else
                set_contact(event, &contacts[i], &pairs[i], self > other);
        }
    }
}

static tac_reason reason_for_exit(const World *world, uint64_t key) {
    const Solid *a = &world->solids.at[key_self(key)], *b = &world->solids.at[key_other(key)];
    tac_reason obstacle = obstacle_between(world, key_self(key), key_other(key));
    if (obstacle != TAC_REASON_TOUCHING)
        return obstacle;
    if ((a->trigger || b->trigger) == key_trigger(key))
        return TAC_REASON_APART;
    return TAC(overlap)(&a->shape, a->pose, &b->shape, b->pose, NULL) ? TAC_REASON_TRIGGER_CHANGED
                                                                      : TAC_REASON_APART;
}

static void describe_exits(const World *world, const uint64_t *keys, uint32_t count,
                           Event *events) {
    for (uint32_t i = 0; i < count; i++) {
        if (i % CHUNK == 0)
            prefetch_parties(world, keys + i, min_u32(count - i, CHUNK));
        write_event(world, keys[i], TAC_EXIT, reason_for_exit(world, keys[i]), &events[i]);
    }
}

ALWAYS_INLINE void prefetch_pair(const PairTable *table, uint32_t place) {
    const PairEntry *pair = &table->pairs.at[place];
    pair_table_prefetch(table, pair->slots[0], pair->slots[1]);
    for (int side = 0; side < 2; side++) {
        PREFETCH(&table->first.at[pair->slots[side]]);
        PREFETCH(&table->pairs.at[min_u32(pair->next[side] / 2, table->pairs.count - 1)]);
        PREFETCH(&table->pairs.at[min_u32(pair->previous[side] / 2, table->pairs.count - 1)]);
    }
}

// About as many pairs begin as end, so the new ones take the places of the old, and few have to
// move.
static void update_table(World *world) {
    PairTable *table = &world->touching;
    U32Array *holes = &world->ended_places;
    for (uint32_t i = 0; i < holes->count; i++) {
        prefetch_pair(table, holes->at[min_u32(i + AHEAD, holes->count - 1)]);
        tac_pair_table_vacate(table, holes->at[i]);
    }
    for (uint32_t i = 0; i < world->began.count; i++) {
        uint64_t key = world->began.at[i],
                 later = world->began.at[min_u32(i + AHEAD, world->began.count - 1)];
        pair_table_prefetch(table, key_self(later), key_other(later));
        uint32_t place = holes->count > 0 ? holes->at[--holes->count] : table->pairs.count++;
        tac_pair_table_put(table, place, key_self(key), key_other(key));
        world->touches.at[place] = (Touch){world->attempt, world->attempt, key_trigger(key)};
    }
    for (uint32_t i = 0; i < holes->count; i++) {
        uint32_t moved_from = tac_pair_table_close(table, holes->at[i]);
        if (moved_from != NONE)
            world->touches.at[holes->at[i]] = world->touches.at[moved_from];
    }
    world->touches.count = table->pairs.count;
}

typedef struct {
    World *world;
    Shares *events;
} Work;

static void sort_task(int task, void *context) {
    const Work *work = context;
    World *world = work->world;
    uint64_t *scratch = world->sort_scratch.at;
    if (task == 0)
        tac_sort_keys(world->ended.at, scratch, world->ended.count);
    if (task == 1 || work->events->tasks == 1)
        tac_sort_keys(world->began.at, scratch + world->ended.count, world->began.count);
}

// Events do not read the table of touching pairs, so one task updates it while the rest make them.
static void event_task(int task, void *context) {
    const Work *work = context;
    World *world = work->world;
    const U64Array *ended = &world->ended, *began = &world->began;
    if (task == 0)
        update_table(world);
    for (Slice bite; tac_take_share(work->events, task, &bite);) {
        uint32_t first_exit = max_u32(bite.first, began->count);
        if (bite.first < began->count)
            describe_touches(world, began->at + bite.first,
                             min_u32(bite.end, began->count) - bite.first, TAC_ENTER,
                             world->events.at + ended->count + bite.first);
        if (first_exit < bite.end)
            describe_exits(world, ended->at + (first_exit - began->count), bite.end - first_exit,
                           world->events.at + (first_exit - began->count));
    }
}

static void describe_crossings(World *world, Event *events) {
    tac_sort_keys(world->crossed.at, world->sort_scratch.at, world->crossed.count);
    for (uint32_t i = 0; i < world->crossed.count; i++, events += 2) {
        uint64_t key = world->crossed.at[i];
        write_event(world, key, TAC_ENTER, TAC_REASON_TOUCHING, &events[0]);
        describe_crossing(world, key, &events[0]);
        write_event(world, key, TAC_EXIT, TAC_REASON_APART, &events[1]);
    }
}

bool commit_changes(World *world) {
    Memory *memory = &world->memory;
    uint32_t began = world->began.count, changes = began + world->ended.count;
    size_t events = changes + 2 * (size_t)world->crossed.count;
    size_t stays = world->listening_to_stays > 0 ? 2 * ((size_t)world->touches.count + began) : 0;
    if (!tac_pair_table_room(memory, &world->touching, began, world->solids.count) ||
        !ARRAY_ROOM(memory, world->touches, began) || !ARRAY_RESERVE(memory, world->stays, stays) ||
        !ARRAY_RESERVE(memory, world->sort_scratch, stays + events) ||
        !ARRAY_RESERVE(memory, world->events,
                       events)) // last: the old events must not move unless it all succeeds
        return false;
    world->events.count = (uint32_t)events;
    if (events > changes)
        describe_crossings(world, world->events.at + changes);
    world->last_step = world->attempt;
    if (changes == 0)
        return true;
    const Jobs *jobs = &world->broad.jobs;
    Shares shares;
    Work work = {world, &shares};
    tac_share_out(&shares, changes, tasks_for(jobs, changes, LEAST_PER_TASK), CHUNK);
    tac_jobs_run(jobs, min_u32(shares.tasks, 2), sort_task, &work);
    tac_jobs_run(jobs, shares.tasks, event_task, &work);
    return true;
}

TAC(events) TAC(world_events)(const World *world) {
    return world ? (TAC(events)){world->events.at, world->events.count} : (TAC(events)){0};
}
