// Runs of boxes that lie together in memory, as those of one cell do, and the pairs between runs.
#ifndef TACTUS_INDEX_RUN_H
#define TACTUS_INDEX_RUN_H

#include "index/structure.h"

typedef struct {
    const NumberedBox *at;
    uint32_t count;
} Run;

// The union of a run's boxes, and of its layerings.
typedef struct {
    Box bounds;
    Layering layering;
} RunSummary;

enum { MEETING_RUNS = 32 };

// One run's search for partners. The other runs are saved up, so that the seekers are loaded into
// lanes once for many of them.
typedef struct {
    const Items *items;
    PairSink *sink;
    Run seekers;
    RunSummary summary;
    Run others[MEETING_RUNS];
    uint32_t other_count;
} Meeting;

// The meeting includes the pairs among the seekers themselves.
#define meeting_begin INTERNAL(meeting_begin)
void meeting_begin(Meeting *meeting, const Items *items, Run seekers, PairSink *sink);

#define meeting_add INTERNAL(meeting_add)
void meeting_add(Meeting *meeting, Run others);

#define meeting_end INTERNAL(meeting_end)
void meeting_end(Meeting *meeting);

// Whether the seekers may have partners among boxes within `bounds` and on `layers`.
static inline bool meeting_wants(const Meeting *meeting, const Box *bounds, tac_layers layers) {
    return boxes_overlap(&meeting->summary.bounds, bounds) &
           ((meeting->summary.layering.collides_with & layers) != 0);
}

#endif
