// The public calls, as parts of a larger load that pays for them from its budget.
#ifndef TACTUS_IO_TILED_WITHIN_H
#define TACTUS_IO_TILED_WITHIN_H

#include "io/read/budget.h"

tac_tiled *tac_tiled_load_within(const char *path, Budget *budget, tac_error *error);

// Only `bodies` may be null.
bool tac_tiled_add_within(const tac_tiled *map, tac2_world *world, const tac_tiled_add_desc *desc,
                          tac2_body *bodies, Budget *budget, tac_error *error);

#endif
