#include "index/broad_phase.h"

enum { LEAST_PER_TASK = 1024 };

// Movers look ahead by different numbers of frames. Otherwise a crowd that set off together would
// all search again in the same frame.
enum { FRAMES_AHEAD = 16, STAGGER = 8 };

// In the mover's own size on each axis: the room that it gets on every side, and the most that it
// gets ahead.
#define MARGIN 0.1f
#define MOST_AHEAD 2.0f

typedef struct {
    BroadPhase *broad;
    const Structure *resting;
    uint32_t tasks;
} Work;

static void plan_room(Lookout *lookout, const Box *box, uint32_t frame) {
    bool has_history = lookout->room.min[0] <= lookout->room.max[0];
    uint32_t frames = max_u32((frame - lookout->frame) / FRAME_STEP, 1);
    float ahead[DIM], frames_ahead = (float)(FRAMES_AHEAD + lookout->mover % STAGGER);
    for (int k = 0; k < DIM; k++) {
        ahead[k] = has_history ? (box->min[k] - lookout->corner[k]) / (float)frames : 0;
        frames_ahead = min_float(MOST_AHEAD * box_size(box, k) / fabsf(ahead[k]), frames_ahead);
    }
    // What jumps its own length in a frame will be out of any room by the next.
    frames_ahead = frames_ahead > MOST_AHEAD ? frames_ahead : 0;
    for (int k = 0; k < DIM; k++) {
        float margin = MARGIN * box_size(box, k);
        lookout->room.min[k] = box->min[k] - margin + min_float(ahead[k] * frames_ahead, 0);
        lookout->room.max[k] = box->max[k] + margin + max_float(ahead[k] * frames_ahead, 0);
        lookout->corner[k] = box->min[k];
    }
    lookout->frame = frame;
    lookout->search++;
}

static void search_task(int task, void *context) {
    const Work *work = context;
    BroadPhase *broad = work->broad;
    const U32Array *movers = &broad->moving.members.slots;
    Slice share = slice_of(movers->count, task, work->tasks);
    for (uint32_t i = share.first; i < share.end; i++) {
        uint32_t slot = movers->at[i];
        Lookout *lookout = &broad->nearby.lookouts.at[broad->nearby.lookout_of.at[slot]];
        if (box_holds(&lookout->room, &broad->items.boxes.at[slot]))
            continue;
        plan_room(lookout, &broad->items.boxes.at[slot], broad->frame);
        search_for_partners(work->resting, slot, lookout->room, &broad->sinks[task]);
    }
}

// When it must grow, it leaves room for all to search again before their old finds are dropped,
// and among the pairs for those finds to pass through. First searches get twice that: they know no
// course, so their rooms are small.
static bool make_room(BroadPhase *broad, uint32_t more) {
    Nearby *nearby = &broad->nearby;
    size_t wanted = (size_t)nearby->candidates.count + more;
    size_t roomy = wanted * (nearby->candidates.count == 0 ? 4 : 2);
    return wanted <= nearby->candidates.capacity ||
           (ARRAY_ROOM(broad->items.memory, *broad_pairs(broad), roomy) &&
            ARRAY_RESERVE(broad->items.memory, nearby->candidates, roomy));
}

// The searches leave their finds after the pairs, from where they become candidates.
static bool search_again(Work *work) {
    BroadPhase *broad = work->broad;
    Nearby *nearby = &broad->nearby;
    PairArray *pairs = broad_pairs(broad);
    uint32_t first = pairs->count;
    work->tasks = tasks_for(&broad->jobs, group_size(&broad->moving), LEAST_PER_TASK);
    if (!broad_run(broad, work->tasks, search_task, work) ||
        !broad_allows(broad, (size_t)nearby->candidates.count + pairs->count - first) ||
        !make_room(broad, pairs->count - first))
        return false;
    for (uint32_t i = first; i < pairs->count; i++) {
        tac_id_pair found = pairs->at[i];
        uint32_t lookout = nearby->lookout_of.at[found.a];
        ARRAY_PUSH(nearby->candidates, (Candidate){broad->items.boxes.at[found.b], lookout, found.b,
                                                   nearby->lookouts.at[lookout].search});
    }
    pairs->count = first;
    return true;
}

static void test_task(int task, void *context) {
    const Work *work = context;
    BroadPhase *broad = work->broad;
    PairSink *sink = &broad->sinks[task];
    Slice share = slice_of(broad->nearby.candidates.count, task, work->tasks);
    if (!sink_room(&broad->items, sink, share.end - share.first))
        return;
    broad->nearby.kept[task] =
        KERNELS_FOR(INTERNAL(nearby_kernels), broad->items.simd)->test(broad, share, &sink->pairs);
}

static bool test_candidates(Work *work) {
    Nearby *nearby = &work->broad->nearby;
    uint32_t count = nearby->candidates.count, kept = 0;
    if (count == 0)
        return true;
    work->tasks = tasks_for(&work->broad->jobs, count, 2 * (size_t)LEAST_PER_TASK);
    if (!broad_run(work->broad, work->tasks, test_task, work))
        return false;
    for (uint32_t task = 0; task < work->tasks; kept += nearby->kept[task++]) {
        uint32_t first = slice_of(count, (int)task, work->tasks).first;
        if (first != kept)
            memmove(nearby->candidates.at + kept, nearby->candidates.at + first,
                    nearby->kept[task] * sizeof(Candidate));
    }
    nearby->candidates.count = kept;
    return true;
}

// Gives each mover a lookout. There is room for every slot to have one, so that a steady frame
// allocates nothing, but few of those pages are ever touched.
static bool post_lookouts(BroadPhase *broad) {
    Nearby *nearby = &broad->nearby;
    uint32_t slots = broad->items.boxes.count;
    if (!ARRAY_RESERVE(broad->items.memory, nearby->lookouts, slots) ||
        !ARRAY_RESERVE(broad->items.memory, nearby->lookout_of, slots))
        return false;
    const U32Array *movers = &broad->moving.members.slots;
    for (const uint32_t *slot = movers->at; slot < movers->at + movers->count; slot++) {
        while (nearby->lookout_of.count <= *slot)
            ARRAY_PUSH(nearby->lookout_of, NONE);
        if (nearby->lookout_of.at[*slot] != NONE)
            continue;
        nearby->lookout_of.at[*slot] = nearby->lookouts.count;
        ARRAY_PUSH(nearby->lookouts, (Lookout){.room = empty_box(), .mover = *slot});
    }
    return true;
}

bool nearby_pairs(BroadPhase *broad) {
    Work work = {broad, group_structure(&broad->resting), 1};
    if (!work.resting || !post_lookouts(broad))
        return false;
    if (search_again(&work) && test_candidates(&work))
        return true;
    nearby_forget_all(&broad->nearby);
    return false;
}
