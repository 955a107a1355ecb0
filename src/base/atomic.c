#include "base/atomic.h"

#include "base/thread.h"

void tac_lock_take(Lock *lock) {
    while (!atomic_replace(&lock->taken, 0, 1))
        tac_yield();
}
