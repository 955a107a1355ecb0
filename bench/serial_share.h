// tactus-bench --serial-share swarm2 8: how much of a step cannot be shared among threads. The
// world gets a job system that runs its tasks one after another and times them, so the machine need
// not have that many cores. Include it after workloads.h.
#ifndef TACTUS_BENCH_SERIAL_SHARE_H
#define TACTUS_BENCH_SERIAL_SHARE_H

#include "tactus/tactus.h"

static struct {
    bool wanted;
    double step_began;
    double steps, tasks; // milliseconds, over the timed frames
} serial_share;

static bool frame_counts(void) { return serial_share.wanted && bench.frame > bench.work.warm; }

static void time_tasks(int count, tac_task_fn *run, void *work, void *context) {
    (void)context;
    double began = bench_now();
    for (int task = 0; task < count; task++)
        run(task, work);
    serial_share.tasks += frame_counts() ? bench_now() - began : 0;
}

static tac_threads threads_of(int count) {
    return (tac_threads){count, serial_share.wanted ? time_tasks : NULL, NULL};
}

static void begin_step(void) { serial_share.step_began = frame_counts() ? bench_now() : 0; }

static void end_step(void) {
    serial_share.steps += frame_counts() ? bench_now() - serial_share.step_began : 0;
}

static void report_serial_share(void) {
    if (serial_share.steps > 0)
        printf("{\"serial_share\": %.3f}\n", 1 - serial_share.tasks / serial_share.steps);
}

#endif
