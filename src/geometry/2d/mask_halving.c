// Finding an overlap with a mask whose lattice the other shape does not share. Boxes around the
// solid pixels are halved, and cut down to where the other box reaches, until both are filled.
#include "geometry/2d/mask_pieces.h"

typedef struct {
    const Operand *a, *b;
    double slack;
    bool any_size; // whether a match may be of single pixels
    Match match;
} Halving;

static Upright around_with_radius(const Silhouette *silhouette) {
    Upright box = silhouette->core;
    box.half = add(box.half, (Dvec){{silhouette->radius, silhouette->radius}});
    return box;
}

// In a deep overlap, the pixel in the middle of a box is often solid in both.
static bool meet_in_middle(Halving *halving, Patch a, const Silhouette *of_a, Patch b) {
    int x = (b.box.low[0] + b.box.high[0]) / 2, y = (b.box.low[1] + b.box.high[1]) / 2;
    if (!mask_solid(halving->b->mask, x, y))
        return false;
    Upright pixel = upright_of(one_cell(x, y), halving->b->cell);
    if (halving->a->mask) {
        Cells under = cells_under_box(halving->a, (Upright){.centre = pixel.centre}, 0);
        if (cells_empty(under) || !mask_solid(halving->a->mask, under.low[0], under.low[1]))
            return false;
        a = (Patch){under, 1};
    } else if (!sinks_in(of_a, pixel)) {
        return false;
    }
    halving->match = (Match){0, a, {one_cell(x, y), 1}};
    return true;
}

// Splits `box`, and puts first the half that has the middle of `near`.
static void halves_toward(Cells box, Cells near, Cells halves[2]) {
    Cells parts[2];
    split_cells(box, parts);
    int axis = longest_side(box), first = near.low[axis] + near.high[axis] > 2 * parts[1].low[axis];
    halves[0] = cells_shared(parts[first], near);
    halves[1] = cells_shared(parts[!first], near);
}

static bool overlap_within(Halving *halving, Patch a, const Silhouette *of_a, Patch b);

static bool overlap_in_part_of_a(Halving *halving, Cells region, Patch b) {
    const Operand *operand = halving->a;
    Patch a = mask_patch(operand->mask, region);
    if (patch_empty(a))
        return false;
    Silhouette of_a;
    trace_box(&of_a, upright_of(a.box, operand->cell), &operand->whole.frame);
    return overlap_within(halving, a, &of_a, b);
}

static bool overlap_within(Halving *halving, Patch a, const Silhouette *of_a, Patch b) {
    Upright box = upright_of(b.box, halving->b->cell);
    if (patch_empty(b) || !sinks_in(of_a, box))
        return false;
    if (patch_filled(a) && patch_filled(b)) {
        halving->match = (Match){0, a, b};
        return true;
    }
    if (halving->any_size && meet_in_middle(halving, a, of_a, b))
        return true;
    Cells halves[2];
    if (looseness(halving->a, a) > looseness(halving->b, b)) {
        halves_toward(a.box, cells_under_box(halving->a, box, halving->slack), halves);
        return overlap_in_part_of_a(halving, halves[0], b) ||
               overlap_in_part_of_a(halving, halves[1], b);
    }
    halves_toward(b.box, cells_under_box(halving->b, around_with_radius(of_a), halving->slack),
                  halves);
    return overlap_within(halving, a, of_a, mask_patch(halving->b->mask, halves[0])) ||
           overlap_within(halving, a, of_a, mask_patch(halving->b->mask, halves[1]));
}

Match find_overlap_by_halving(const Operand *a, const Operand *b, bool any_size) {
    Halving halving = {a, b, slack_between(a, b), any_size, .match.cost = (double)INFINITY};
    Silhouette whole;
    trace_convex(&whole, &a->whole);
    Patch near = mask_patch(b->mask, cells_under_box(b, around_with_radius(&whole), halving.slack));
    if (!a->mask)
        overlap_within(&halving, (Patch){one_cell(0, 0), 1}, &whole, near);
    else if (!patch_empty(near))
        overlap_in_part_of_a(
            &halving, cells_under_box(a, upright_of(near.box, b->cell), halving.slack), near);
    return halving.match;
}
