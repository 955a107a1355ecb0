// Atomic counters and a spin lock. MSVC has no <stdatomic.h> by default, hence the wrappers.
#ifndef TACTUS_BASE_ATOMIC_H
#define TACTUS_BASE_ATOMIC_H

#include "base/compiler.h"

#include <stdbool.h>

#if defined(_MSC_VER) && !defined(__clang__)
typedef struct {
    volatile long value;
} Atomic;

static inline uint32_t atomic_get(Atomic *a) { return (uint32_t)_InterlockedOr(&a->value, 0); }
static inline void atomic_set(Atomic *a, uint32_t to) { _InterlockedExchange(&a->value, (long)to); }
static inline uint32_t atomic_add(Atomic *a, uint32_t amount) {
    return (uint32_t)_InterlockedExchangeAdd(&a->value, (long)amount);
}
static inline bool atomic_replace(Atomic *a, uint32_t from, uint32_t to) {
    return _InterlockedCompareExchange(&a->value, (long)to, (long)from) == (long)from;
}
#else
#include <stdatomic.h>

typedef struct {
    _Atomic uint32_t value;
} Atomic;

static inline uint32_t atomic_get(Atomic *a) { return atomic_load(&a->value); }
static inline void atomic_set(Atomic *a, uint32_t to) { atomic_store(&a->value, to); }
// Returns the value from before.
static inline uint32_t atomic_add(Atomic *a, uint32_t amount) {
    return atomic_fetch_add(&a->value, amount);
}
// Sets `to` only if the value is `from`, and says whether it was.
static inline bool atomic_replace(Atomic *a, uint32_t from, uint32_t to) {
    return atomic_compare_exchange_strong(&a->value, &from, to);
}
#endif

// Reading first spares the cost of a store where the value is mostly zero already.
static inline void atomic_clear(Atomic *a) {
    if (atomic_get(a) != 0)
        atomic_set(a, 0);
}

// For sections that are short or rare. Zeroed, it is free.
typedef struct {
    Atomic taken;
} Lock;

void tac_lock_take(Lock *lock);
static inline void tac_lock_give(Lock *lock) { atomic_set(&lock->taken, 0); }

#endif
