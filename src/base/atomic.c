#include "base/atomic.h"

#ifdef _WIN32
#include <windows.h>
static void yield_processor(void) { SwitchToThread(); }
#else
#include <sched.h>
static void yield_processor(void) { sched_yield(); }
#endif

void tac_lock_take(Lock *lock) {
    while (!atomic_replace(&lock->taken, 0, 1))
        yield_processor();
}
