// Branch and bound over the pieces of two operands.
#include "geometry/2d/mask_pieces.h"

// A side of a mask can be halved about 20 times, and each halving leaves one match waiting.
enum { MAX_WAITING = 4 * (WORD_SHIFT + MAX_LEVELS) + 2 };

typedef struct {
    const Operand *a, *b;
    CostFn *cost;
    const void *context;
    Match best;
    int count;
    Match waiting[MAX_WAITING];
} Search;

// Keeps what waits from `sorted_from` on in order, the cheapest last, so that it is opened first.
static void offer(Search *search, Match match, int sorted_from) {
    if (patch_empty(match.a) || patch_empty(match.b))
        return;
    bool solid = patch_filled(match.a) && patch_filled(match.b);
    Convex a = piece_of(search->a, match.a.box), b = piece_of(search->b, match.b.box);
    match.cost = search->cost(&a, &b, solid, search->context);
    if (match.cost >= search->best.cost)
        return;
    if (solid) {
        search->best = match;
        return;
    }
    int at = search->count++;
    for (; at > sorted_from && search->waiting[at - 1].cost < match.cost; at--)
        search->waiting[at] = search->waiting[at - 1];
    search->waiting[at] = match;
}

static void open_match(Search *search, Match match) {
    bool in_a = looseness(search->a, match.a) > looseness(search->b, match.b);
    const Mask *mask = in_a ? search->a->mask : search->b->mask;
    Patch *patch = in_a ? &match.a : &match.b;
    Cells parts[2];
    split_cells(patch->box, parts);
    int first = search->count;
    for (int i = 0; i < 2 && match.cost < search->best.cost; i++) {
        *patch = mask_patch(mask, parts[i]);
        offer(search, match, first);
    }
}

static Patch root_of(const Operand *operand) {
    return operand->mask ? mask_patch(operand->mask, operand->region) : (Patch){one_cell(0, 0), 1};
}

Match cheapest_match(const Operand *a, const Operand *b, CostFn *cost, const void *context) {
    Search search; // not zeroed: it is large
    search.a = a;
    search.b = b;
    search.cost = cost;
    search.context = context;
    search.best = (Match){.cost = (double)INFINITY};
    search.count = 0;
    offer(&search, (Match){0, root_of(a), root_of(b)}, 0);
    while (search.count > 0) {
        Match match = search.waiting[--search.count];
        if (match.cost < search.best.cost)
            open_match(&search, match);
    }
    return search.best;
}

Match cheapest_nearby_match(const Operand *a, Dvec motion, const Operand *b, CostFn *cost,
                            const void *context) {
    Operand near_a = *a, near_b = *b;
    near_b.region = cells_near(b, &a->whole, motion);
    if (cells_empty(near_b.region))
        return (Match){.cost = (double)INFINITY};
    if (a->mask) {
        Convex target = piece_of(b, near_b.region);
        near_a.region = cells_near(a, &target, negated(motion));
    }
    return cheapest_match(&near_a, &near_b, cost, context);
}
