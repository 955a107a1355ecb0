// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX asks for it
#define _POSIX_C_SOURCE 200809L

#include "base/thread.h"

typedef struct Member Member;
static void member_run(Member *member);

#ifdef _WIN32
#include <windows.h>

typedef HANDLE Thread;
typedef struct {
    SRWLOCK mutex;
    CONDITION_VARIABLE changed;
} Bed;

static DWORD WINAPI thread_main(void *member) { return member_run(member), 0; }
static bool thread_start(Thread *thread, Member *member) {
    return (*thread = CreateThread(NULL, 0, thread_main, member, 0, NULL)) != NULL;
}
static void thread_join(Thread thread) {
    WaitForSingleObject(thread, INFINITE), CloseHandle(thread);
}

static void bed_make(Bed *bed) { *bed = (Bed){SRWLOCK_INIT, CONDITION_VARIABLE_INIT}; }
static void bed_unmake(Bed *bed) { (void)bed; }
static void bed_lock(Bed *bed) { AcquireSRWLockExclusive(&bed->mutex); }
static void bed_unlock(Bed *bed) { ReleaseSRWLockExclusive(&bed->mutex); }
static void bed_wait(Bed *bed) {
    SleepConditionVariableSRW(&bed->changed, &bed->mutex, INFINITE, 0);
}
static void bed_wake(Bed *bed) { WakeAllConditionVariable(&bed->changed); }

void tac_yield(void) { SwitchToThread(); }

double tac_clock(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
#else
#include <pthread.h>
#include <sched.h>
#include <time.h>

typedef pthread_t Thread;
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} Bed;

static void *thread_main(void *member) { return member_run(member), NULL; }
static bool thread_start(Thread *thread, Member *member) {
    return pthread_create(thread, NULL, thread_main, member) == 0;
}
static void thread_join(Thread thread) { pthread_join(thread, NULL); }

static void bed_make(Bed *bed) {
    *bed = (Bed){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}
static void bed_unmake(Bed *bed) {
    pthread_cond_destroy(&bed->changed);
    pthread_mutex_destroy(&bed->mutex);
}
static void bed_lock(Bed *bed) { pthread_mutex_lock(&bed->mutex); }
static void bed_unlock(Bed *bed) { pthread_mutex_unlock(&bed->mutex); }
// NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con36-c,cert-con54-cpp): the caller
// loops
static void bed_wait(Bed *bed) { pthread_cond_wait(&bed->changed, &bed->mutex); }
static void bed_wake(Bed *bed) { pthread_cond_broadcast(&bed->changed); }

void tac_yield(void) { sched_yield(); }

double tac_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

struct Member {
    Crew *crew;
    Thread thread;
};

struct Crew {
    tac_task_fn *run;
    void *context;
    Bed bed;
    Atomic sleepers;
    int count;
    Member members[TAC_MAX_THREADS];
};

static void member_run(Member *member) {
    Crew *crew = member->crew;
    crew->run((int)(member - crew->members) + 1, crew->context);
}

Crew *tac_crew_create(Memory *memory, tac_task_fn *run, void *context) {
    Crew *crew = tac_allocate_zeroed(memory, sizeof *crew);
    if (!crew)
        return NULL;
    crew->run = run;
    crew->context = context;
    bed_make(&crew->bed);
    return crew;
}

bool tac_crew_grow(Crew *crew) {
    Member *member = &crew->members[crew->count];
    member->crew = crew;
    bool started = thread_start(&member->thread, member);
    crew->count += started;
    return started;
}

void tac_crew_destroy(Memory *memory, Crew *crew) {
    for (int i = 0; i < crew->count; i++)
        thread_join(crew->members[i].thread);
    bed_unmake(&crew->bed);
    tac_release(memory, crew);
}

void tac_crew_sleep(Crew *crew, Atomic *value, uint32_t seen) {
    bed_lock(&crew->bed);
    atomic_add(&crew->sleepers, 1);
    while (atomic_get(value) == seen)
        bed_wait(&crew->bed);
    atomic_add(&crew->sleepers, (uint32_t)-1);
    bed_unlock(&crew->bed);
}

void tac_crew_wake(Crew *crew) {
    if (atomic_get(&crew->sleepers) == 0)
        return;
    bed_lock(&crew->bed);
    bed_wake(&crew->bed);
    bed_unlock(&crew->bed);
}
