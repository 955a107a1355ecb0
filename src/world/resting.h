// Collisions of characters and dynamic bodies. These never overlap by much, so they report resting
// contact too: it begins at one gap and ends at a wider one, so that it does not flicker.
#ifndef TACTUS_WORLD_RESTING_H
#define TACTUS_WORLD_RESTING_H

#include "world/contacts.h"

static inline bool is_resting_kind(const Solid *a, const Solid *b) {
    return responds(a->type | b->type) && !a->trigger && !b->trigger;
}

// Notes what the solver has not said of a candidate of that kind: that a character touches, or that
// a fast body went through something which did not stop it. `low` is the lower slot.
#define note_unsolved_pair INTERNAL(note_unsolved_pair)
void note_unsolved_pair(World *world, uint32_t low, uint32_t high, Findings *findings);

// Notes a task's share of the pairs that touch as the solver has left them.
#define note_solved_pairs INTERNAL(note_solved_pairs)
void note_solved_pairs(World *world, int task, uint32_t tasks, Findings *findings);

// Whether a pair that touched does so still, because it sleeps and so was not looked at.
#define touches_in_sleep INTERNAL(touches_in_sleep)
bool touches_in_sleep(const World *world, uint32_t a, uint32_t b);

// Sets the contact, the speed and the impulse of an event whose parties are set.
#define describe_resting INTERNAL(describe_resting)
void describe_resting(const World *world, uint32_t self, uint32_t other, Event *event);

#endif
