// Moving a shape out of a mask, past one piece after another.
#include "geometry/2d/mask_pieces.h"
#include "geometry/piece_pairs.h"

// Retreats until the two pieces of `match` are clear of each other.
static void step_clear(const Operand *a, const Operand *b, const Match *match, Retreat *retreat) {
    Convex piece = piece_of(a, match->a.box);
    Silhouette silhouette;
    trace_convex(&silhouette, &piece);
    double clear = way_clear_of(&silhouette, upright_of(match->b.box, b->cell), retreat->normal);
    if (silhouette.radius > 0 || silhouette.general) {
        Convex ground = piece_of(b, match->b.box);
        clear = least_retreat(&piece, &ground, retreat->normal, clear);
    }
    double least = slack_between(a, b);
    retreat->distance = greater(clear, retreat->distance + least);
}

bool retreat_farther(const Operand *a, const Operand *b, Retreat *retreat) {
    Operand moved = operand_moved(*a, times(retreat->normal, -retreat->distance));
    Match match;
    if (!find_large_overlap(&moved, b, &match))
        return false;
    step_clear(a, b, &match, retreat);
    return true;
}

// Always goes on with the shortest retreat, so the cost follows the depth and not the mask's size.
Retreat shortest_retreat(const Operand *a, const Operand *b, const Match *overlap) {
    Retreat retreats[4];
    for (int i = 0; i < 4; i++) {
        retreats[i] = (Retreat){along_axis(i / 2, i % 2 ? -1 : 1), 0};
        step_clear(a, b, overlap, &retreats[i]);
    }
    for (;;) {
        Retreat *shortest = &retreats[0];
        for (int i = 1; i < 4; i++)
            shortest = retreats[i].distance < shortest->distance ? &retreats[i] : shortest;
        if (!retreat_farther(a, b, shortest))
            return *shortest;
    }
}
