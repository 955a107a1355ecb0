// Threads, sleeping and the clock, on POSIX and on Windows.
#ifndef TACTUS_BASE_THREAD_H
#define TACTUS_BASE_THREAD_H

#include "base/memory.h"

// Some threads, and a place for them to sleep.
typedef struct Crew Crew;

// Each thread runs `run(its number, context)`, numbered from 1. Nothing is started yet.
Crew *tac_crew_create(Memory *memory, tac_task_fn *run, void *context);

// Starts one more thread, and says whether it could.
bool tac_crew_grow(Crew *crew);

// Waits for the threads to return.
void tac_crew_destroy(Memory *memory, Crew *crew);

// Sleeps for as long as `value` is `seen`. Whoever changes it then calls tac_crew_wake().
void tac_crew_sleep(Crew *crew, Atomic *value, uint32_t seen);
void tac_crew_wake(Crew *crew);

void tac_yield(void);

// Seconds since some fixed time. It is for statistics: no result may depend on it.
double tac_clock(void);

#endif
