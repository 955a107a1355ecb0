// Testing the candidates of nearby.h, a lane to each.
#include "index/box_lanes.h"
#include "index/broad_phase.h"

enum { RUN = 64 };

// A bit for each of a run of candidates. With the answers in bits, no test waits for the one
// before.
typedef struct {
    uint64_t current, overlapping;
} Answers;

// Lanes past the last of `left` candidates repeat it.
ALWAYS_INLINE Answers test_lanes(const BroadPhase *broad, const Candidate *candidates,
                                 uint32_t left) {
    const void *movers[LANES], *others[LANES];
    unsigned current = 0;
    for (uint32_t lane = LANES; lane-- > 0;) {
        const Candidate *candidate = &candidates[min_u32(lane, left - 1)];
        const Lookout *lookout = &broad->nearby.lookouts.at[candidate->lookout];
        movers[lane] = &broad->items.boxes.at[lookout->mover];
        others[lane] = &candidate->box;
        current = 2 * current + (candidate->search == lookout->search);
    }
    Boxes own = boxes_at(movers), resting = boxes_at(others);
    return (Answers){current & live_lanes(left), overlap_bits(&own, &resting)};
}

ALWAYS_INLINE Answers test_run(const BroadPhase *broad, const Candidate *run, uint32_t count) {
    Answers all = {0, 0};
    for (uint32_t i = 0; i < count; i += LANES) {
        Answers some = count - i >= LANES ? test_lanes(broad, run + i, LANES)
                                          : test_lanes(broad, run + i, count - i);
        all.current |= some.current << i;
        all.overlapping |= some.overlapping << i;
    }
    return all;
}

// A box that has woken since is paired as a mover. It cannot rest again without all searching anew.
ALWAYS_INLINE void add_pairs(const BroadPhase *broad, const Candidate *run, uint64_t bits,
                             PairArray *pairs) {
    tac_id_pair *end = pairs->at + pairs->count;
    for (; bits; bits &= bits - 1) {
        const Candidate *next = &run[lowest_bit(bits)];
        *end = (tac_id_pair){broad->nearby.lookouts.at[next->lookout].mover, next->resting};
        end += group_has(&broad->resting, next->resting);
    }
    pairs->count = (uint32_t)(end - pairs->at);
}

static uint32_t test(BroadPhase *broad, Slice share, PairArray *pairs) {
    Candidate *all = broad->nearby.candidates.at, *kept = all + share.first;
    for (uint32_t first = share.first; first < share.end; first += RUN) {
        Answers answers = test_run(broad, all + first, min_u32(share.end - first, RUN));
        add_pairs(broad, all + first, answers.current & answers.overlapping, pairs);
        for (uint64_t bits = answers.current; bits; bits &= bits - 1)
            *kept++ = all[first + (uint32_t)lowest_bit(bits)];
    }
    return (uint32_t)(kept - all) - share.first;
}

const NearbyKernels KERNELS_NAME(INTERNAL(nearby_kernels)) = {test};
