// A line on standard error that shows how far a long run has got. It is there only on a terminal.
#ifndef TACTUS_TOOL_PROGRESS_H
#define TACTUS_TOOL_PROGRESS_H

#include <stdbool.h>

typedef struct {
    bool on_terminal, shares_terminal; // with standard output
    int width;                         // of the line that is showing, or 0
    double started, due;
} Progress;

Progress start_progress(void);

// Shows nothing in the first second, and then changes a few times a second.
void show_progress(Progress *progress, int step, int steps);

// Takes the line away if output is about to be printed over it.
void make_way_for_output(Progress *progress);

void end_progress(Progress *progress);

#endif
