// The one place where options reach the world.
#include "tool_dimension.h"

static void keep_error(const tac_error *error, void *job) { ((Job *)job)->world_error = *error; }

TAC(world_desc) TOOL(world_desc)(Job *job) {
    const Options *options = job->options;
    return (TAC(world_desc)){.index = options->index,
                             .threads.count = options->threads,
                             .simd = options->simd,
                             .on_error = keep_error,
                             .error_context = job};
}
