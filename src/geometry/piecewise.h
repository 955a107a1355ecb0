// The tests of concave.h for any shape that can list its convex pieces. `a` may be of any kind.
#ifndef TACTUS_GEOMETRY_PIECEWISE_H
#define TACTUS_GEOMETRY_PIECEWISE_H

#include "geometry/concave.h"

#define piecewise_overlap INTERNAL(piecewise_overlap)
bool piecewise_overlap(const Placed *a, const Placed *b);

#define piecewise_contact INTERNAL(piecewise_contact)
Contact piecewise_contact(const Placed *a, const Placed *b);

#define piecewise_distance INTERNAL(piecewise_distance)
Gap piecewise_distance(const Placed *a, const Placed *b);

#define piecewise_sweep INTERNAL(piecewise_sweep)
Impact piecewise_sweep(const Placed *a, Dvec motion, const Placed *b);

#define piecewise_raycast INTERNAL(piecewise_raycast)
Impact piecewise_raycast(const Line *ray, const Placed *b);

#define piecewise_contains INTERNAL(piecewise_contains)
bool piecewise_contains(const Placed *b, Dvec point);

// The first four of those, as members of a ConcaveTests.
#define PIECEWISE_PAIR_TESTS                                                                       \
    .overlap = piecewise_overlap, .contact = piecewise_contact, .distance = piecewise_distance,    \
    .sweep = piecewise_sweep

typedef TAC(part_contact) PartContact;

// As tac2_collide_parts(). Here both shapes may be convex too.
#define piecewise_part_contacts INTERNAL(piecewise_part_contacts)
size_t piecewise_part_contacts(const Placed *a, const Placed *b, PartContact *contacts,
                               size_t capacity);

// The same contact, with `a` and `b` the other way round.
static inline Contact contact_reversed(Contact contact) {
    uint32_t part_a = contact.part_a;
    contact.part_a = contact.part_b;
    contact.part_b = part_a;
    contact.normal = opposite(contact.normal);
    return contact;
}

#endif
