// A crowd is a set of boxes whose layers all ignore each other, as bullets do. However they lie,
// they have pairs only with the boxes outside it.
#ifndef TACTUS_INDEX_CROWD_H
#define TACTUS_INDEX_CROWD_H

#include "index/structure.h"

// Says whether all but `most` of `slots` are one crowd, and if so, lists the rest. Where there is
// no crowd it finds that out from a few boxes. Without memory, the answer is no.
#define list_outside_crowd INTERNAL(list_outside_crowd)
bool list_outside_crowd(const Items *items, const U32Array *slots, uint32_t most,
                        U32Array *outside);

#endif
