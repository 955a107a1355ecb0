#include "tally.h"

#include <stdio.h>

enum { FIRST_TIME = 10 };

static const char *const names[FIGURE_COUNT] = {
    "bodies",       "colliders", "moved",    "candidates", "tests",      "contacts",
    "events",       "awake",     "solved",   "bytes",      "contact_ms", "solve_ms",
    "character_ms", "move_ms",   "broad_ms", "narrow_ms",  "event_ms",   "step_ms"};

void tally_step(Tally *tally, tac_stats stats) {
    double step_time = stats.contact_time + stats.solve_time + stats.character_time +
                       stats.move_time + stats.broad_time + stats.narrow_time + stats.event_time +
                       stats.listener_time;
    const double figures[FIGURE_COUNT] = {
        (double)stats.bodies,       (double)stats.colliders,  (double)stats.moved,
        (double)stats.candidates,   (double)stats.tests,      (double)stats.contacts,
        (double)stats.events,       (double)stats.awake,      (double)stats.solved,
        (double)stats.bytes,        1e3 * stats.contact_time, 1e3 * stats.solve_time,
        1e3 * stats.character_time, 1e3 * stats.move_time,    1e3 * stats.broad_time,
        1e3 * stats.narrow_time,    1e3 * stats.event_time,   1e3 * step_time};
    tally->steps++;
    for (int i = 0; i < FIGURE_COUNT; i++) {
        tally->sums[i] += figures[i];
        tally->greatest[i] = figures[i] > tally->greatest[i] ? figures[i] : tally->greatest[i];
    }
}

void print_tally(const Tally *tally, bool json) {
    if (json)
        printf("{\"stats\": {\"steps\": %d", tally->steps);
    else
        printf("%-12s %12s %14s\n", "each step", "mean", "most");
    for (int i = 0; i < FIGURE_COUNT; i++) {
        double mean = tally->steps > 0 ? tally->sums[i] / tally->steps : 0;
        int mean_digits = i < FIRST_TIME ? 1 : 4, digits = i < FIRST_TIME ? 0 : 4;
        printf(json ? ", \"%s\": {\"mean\": %.*f, \"most\": %.*f}" : "%-12s %12.*f %14.*f\n",
               names[i], mean_digits, mean, digits, tally->greatest[i]);
    }
    if (json)
        puts("}}");
}
