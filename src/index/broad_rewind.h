// Changing many boxes at once behind the broad phase's back, with no box counting as moved.
#ifndef TACTUS_INDEX_BROAD_REWIND_H
#define TACTUS_INDEX_BROAD_REWIND_H

#include "index/broad_phase.h"

// The caller is about to give `broad` the boxes, layerings and groups' members of `saved`. This
// tells its structures what will differ, so that what rests in both need not be built again.
#define broad_rewind INTERNAL(broad_rewind)
void broad_rewind(BroadPhase *broad, const BroadPhase *saved);

// Any box may have been written.
#define broad_start_afresh INTERNAL(broad_start_afresh)
void broad_start_afresh(BroadPhase *broad);

#endif
