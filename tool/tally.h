// What --stats prints: each of the world's figures, as its mean and its greatest over the steps.
#ifndef TACTUS_TOOL_TALLY_H
#define TACTUS_TOOL_TALLY_H

#include "tactus/common.h"

enum { FIGURE_COUNT = 18 };

// Zeroed, it has seen no step.
typedef struct {
    int steps;
    double sums[FIGURE_COUNT], greatest[FIGURE_COUNT];
} Tally;

void tally_step(Tally *tally, tac_stats stats);
void print_tally(const Tally *tally, bool json);

#endif
