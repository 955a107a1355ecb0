// Short runs are tested in full. A long one is a heap that space could not divide, such as points
// on one spot, or bullets that ignore each other. Those are halved until whole parts can be ruled
// out, so that a heap with few pairs costs little.
#include "index/brute.h"

enum { LONG_RUN = 64, FEW_CANDIDATES = 16 };

static void test_all(const Meeting *meeting, Run seekers, const Run *others, uint32_t count) {
    KERNELS_FOR(INTERNAL(brute_kernels), meeting->items->simd)
        ->run_pairs(meeting->items, seekers, others, count, meeting->sink);
}

static RunSummary summary_of(const Items *items, Run run) {
    tac_layers known = items->filtered ? 0 : TAC_ALL_LAYERS;
    RunSummary summary = {empty_box(), {known, known}};
    for (uint32_t i = 0; i < run.count; i++)
        summary.bounds = box_union(summary.bounds, run.at[i].box);
    for (uint32_t i = 0; items->filtered && i < run.count; i++) {
        summary.layering.layers |= items->layerings.at[run.at[i].number].layers;
        summary.layering.collides_with |= items->layerings.at[run.at[i].number].collides_with;
    }
    return summary;
}

static bool may_pair_with(const RunSummary *summary, const Box *box, Layering layering) {
    return boxes_overlap(&summary->bounds, box) && layerings_collide(summary->layering, layering);
}

// Does all the pairs between two runs, if few of `seekers` can have a partner among `others`.
static bool pair_if_few(const Meeting *meeting, Run seekers, Run others) {
    RunSummary summary = summary_of(meeting->items, others);
    NumberedBox candidates[FEW_CANDIDATES];
    uint32_t count = 0;
    for (const NumberedBox *entry = seekers.at; entry < seekers.at + seekers.count; entry++) {
        if (!may_pair_with(&summary, &entry->box, layering_of(meeting->items, entry->number)))
            continue;
        if (count == FEW_CANDIDATES)
            return false;
        candidates[count++] = *entry;
    }
    test_all(meeting, (Run){candidates, count}, &others, 1);
    return true;
}

static Run first_half(Run run) { return (Run){run.at, run.count / 2}; }
static Run second_half(Run run) { return (Run){run.at + run.count / 2, (run.count + 1) / 2}; }

static void pair_between(const Meeting *meeting, Run a, Run b) {
    Run longer = a.count > b.count ? a : b, shorter = a.count > b.count ? b : a;
    if (meeting->sink->failed || pair_if_few(meeting, shorter, longer) ||
        pair_if_few(meeting, longer, shorter))
        return;
    if (longer.count <= 2 * LONG_RUN) {
        test_all(meeting, longer, &shorter, 1);
        return;
    }
    pair_between(meeting, first_half(longer), shorter);
    pair_between(meeting, second_half(longer), shorter);
}

static void pair_within(const Meeting *meeting, Run run) {
    RunSummary summary = summary_of(meeting->items, run);
    if (!may_pair_with(&summary, &summary.bounds, summary.layering))
        return;
    if (run.count <= LONG_RUN) {
        test_all(meeting, run, &run, 1);
        return;
    }
    pair_within(meeting, first_half(run));
    pair_within(meeting, second_half(run));
    pair_between(meeting, first_half(run), second_half(run));
}

void meeting_begin(Meeting *meeting, const Items *items, Run seekers, PairSink *sink) {
    meeting->items = items;
    meeting->sink = sink;
    meeting->seekers = seekers;
    meeting->summary = summary_of(items, seekers);
    meeting->other_count = 0;
    if (seekers.count > LONG_RUN)
        pair_within(meeting, seekers);
    else if (layerings_collide(meeting->summary.layering, meeting->summary.layering))
        meeting_add(meeting, seekers);
}

void meeting_add(Meeting *meeting, Run others) {
    if (min_u32(others.count, meeting->seekers.count) > FEW_CANDIDATES &&
        max_u32(others.count, meeting->seekers.count) > 2 * LONG_RUN) {
        pair_between(meeting, meeting->seekers, others);
        return;
    }
    meeting->others[meeting->other_count] = others;
    meeting->other_count += others.count > 0;
    if (meeting->other_count == MEETING_RUNS)
        meeting_end(meeting);
}

void meeting_end(Meeting *meeting) {
    if (meeting->other_count > 0)
        test_all(meeting, meeting->seekers, meeting->others, meeting->other_count);
    meeting->other_count = 0;
}
