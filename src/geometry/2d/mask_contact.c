// Contacts with a mask, in its frame.
//
// Each exposed face that the other shape reaches is tested as the whole run of solid pixels along
// it, which has no seams. That contact counts only if it leads out through the face or round one of
// its corners, and the deepest of those wins. A shape that has none is buried, and leaves along the
// axis that frees it soonest.
#include "geometry/2d/mask_pieces.h"

// A normal that leans less than this, in radians, does not lean.
#define LEAN 1e-6

// A stretch of pixels in one row or column that are all exposed on the same side.
typedef struct {
    int axis, step; // the empty neighbours are at `step`, 1 or -1, on `axis`
    Cells exposed;
    Cells run; // with the solid pixels that carry on from either end
} Face;

typedef struct {
    Dvec position;
    double depth;
} Point;

// The deepest contact so far, and the outermost points of those that share its normal.
typedef struct {
    const Operand *a, *b;
    Dvec normal;
    Cells run;
    Point deepest, ends[2];
} Gathered;

static double sideways(const Gathered *so_far, Point point) {
    return cross(so_far->normal, point.position);
}

static void gather(Gathered *so_far, const Face *face, Dvec normal, Point point) {
    bool alike = so_far->deepest.depth > 0 && magnitude(subtract(normal, so_far->normal)) < LEAN;
    if (point.depth > so_far->deepest.depth) {
        so_far->normal = normal;
        so_far->run = face->run;
        so_far->deepest = point;
        if (!alike)
            so_far->ends[0] = so_far->ends[1] = point;
    }
    if (alike && sideways(so_far, point) < sideways(so_far, so_far->ends[0]))
        so_far->ends[0] = point;
    if (alike && sideways(so_far, point) > sideways(so_far, so_far->ends[1]))
        so_far->ends[1] = point;
}

// `normal` points into the mask.
static bool leads_out(const Operand *mask, const Face *face, Dvec normal) {
    int along = 1 - face->axis;
    Dvec out; // toward higher columns and rows
    for (int k = 0; k < 2; k++)
        out.at[k] = mask->cell.at[k] > 0 ? -normal.at[k] : normal.at[k];
    return out.at[face->axis] * face->step > LEAN &&
           (out.at[along] <= LEAN || face->exposed.high[along] == face->run.high[along]) &&
           (out.at[along] >= -LEAN || face->exposed.low[along] == face->run.low[along]);
}

static void touch_with_convex(Gathered *so_far, const Face *face) {
    const Convex *shape = &so_far->a->whole;
    Convex exposed = piece_of(so_far->b, face->exposed), run = piece_of(so_far->b, face->run);
    if (!overlaps_box(shape, &exposed))
        return;
    Contact contact = convex_contact(shape, &run);
    Dvec normal = widen(contact.normal);
    if (contact.point_count == 0 || !leads_out(so_far->b, face, normal))
        return;
    // One point stands for the contact's whole depth, which a thin run may cut it short of.
    int deeper = contact.point_count > 1 && contact.points[1].depth > contact.points[0].depth;
    contact.points[deeper].depth = contact.depth;
    for (int i = 0; i < contact.point_count; i++) {
        const ContactPoint *point = &contact.points[(deeper + i) % contact.point_count];
        gather(so_far, face, normal, (Point){widen(point->position), (double)point->depth});
    }
}

// The exposed pixels, down to `thickness` at most.
static Convex skin_of(const Operand *mask, const Face *face, double thickness) {
    Convex skin = piece_of(mask, face->exposed);
    double *from = &skin.from.at[face->axis], *to = &skin.to.at[face->axis];
    if ((face->step > 0) == (mask->cell.at[face->axis] > 0))
        *from = greater(*from, *to - thickness);
    else
        *to = lesser(*to, *from + thickness);
    return skin;
}

// A box as wide as the run of pixels in the row of `pixel`, and as high as that in its column. Each
// side goes through an exposed face, so it stands for the mask around that pixel with no seam.
static Convex seamless_box(const Operand *mask, Cells pixel) {
    Cells row = mask_run(mask->mask, pixel, 0, TAC_MAX_MASK_SIDE);
    Cells column = mask_run(mask->mask, pixel, 1, TAC_MAX_MASK_SIDE);
    return piece_of(mask, (Cells){{row.low[0], column.low[1]}, {row.high[0], column.high[1]}});
}

static void touch_with_pixel(Gathered *so_far, const Face *face, const Convex *skin, Cells pixel) {
    Convex square = piece_of(so_far->a, pixel);
    if (!overlaps_box(&square, skin))
        return;
    Convex around = seamless_box(so_far->a, pixel), run = piece_of(so_far->b, face->run);
    Separation found = convex_separation(&around, &run);
    if (found.overlap && leads_out(so_far->b, face, found.normal))
        gather(so_far, face, found.normal,
               (Point){convex_separation(&square, skin).point_a, -found.distance});
}

static void touch_with_mask(Gathered *so_far, const Face *face) {
    const Operand *a = so_far->a;
    Convex skin = skin_of(so_far->b, face, lesser(fabs(a->cell.at[0]), fabs(a->cell.at[1])));
    Cells window = cells_near(a, &skin, zero_vector());
    double reach = length_of(a->cell) / 2;
    for (int y = window.low[1]; y < window.high[1]; y++) {
        for (int x = window.low[0]; x < window.high[0]; x++) {
            Dvec centre = times_each((Dvec){{x + 0.5, y + 0.5}}, a->cell);
            if (mask_solid(a->mask, x, y) &&
                convex_contains(&skin, point_to_world(&a->whole.frame, centre), reach))
                touch_with_pixel(so_far, face, &skin, one_cell(x, y));
        }
    }
}

// Which of pixel (x, y) and the 63 to its right are exposed on the side that `face` is on.
static uint64_t exposed_bits(const Mask *mask, const Face *face, int x, int y) {
    int dx = face->axis == 0 ? face->step : 0, dy = face->step - dx;
    return mask_bits(mask, x, y) & ~mask_bits(mask, x + dx, y + dy);
}

// Tests the face that starts at `face.exposed`, as far as it lies in `window`.
static void touch_face(Gathered *so_far, Face face, Cells window) {
    const Operand *a = so_far->a, *b = so_far->b;
    int along = 1 - face.axis, next[2] = {face.exposed.low[0], face.exposed.low[1]};
    do
        next[along]++;
    while (next[along] < window.high[along] && exposed_bits(b->mask, &face, next[0], next[1]) & 1);
    face.exposed.high[along] = next[along];
    // Past this, the run's end is too far to be the shortest way out.
    double span = length_of(subtract(a->whole.to, a->whole.from)) + 2 * a->whole.radius;
    double limit = (span + fabs(b->cell.at[face.axis])) / fabs(b->cell.at[along]) + 1;
    face.run = mask_run(b->mask, face.exposed, along, (int)lesser(limit, TAC_MAX_MASK_SIDE));
    if (a->mask)
        touch_with_mask(so_far, &face);
    else
        touch_with_convex(so_far, &face);
}

// Tests each face in `window` that is on the same side as `face`.
static void touch_faces(Gathered *so_far, Face face, Cells window) {
    const Mask *mask = so_far->b->mask;
    for (int x = window.low[0]; x < window.high[0]; x += WORD_BITS) {
        uint64_t above = 0;
        for (int y = window.low[1]; y < window.high[1]; y++) {
            uint64_t exposed = exposed_bits(mask, &face, x, y) & low_bits(window.high[0] - x);
            uint64_t to_left =
                x > window.low[0] ? exposed_bits(mask, &face, x - 1, y) : exposed << 1;
            uint64_t starts = exposed & ~(face.axis == 0 ? above : to_left);
            for (; starts; starts &= starts - 1) {
                face.exposed = one_cell(x + lowest_bit(starts), y);
                touch_face(so_far, face, window);
            }
            above = exposed;
        }
    }
}

static void dig_out(Gathered *found, const Match *overlap) {
    Retreat retreat = shortest_retreat(found->a, found->b, overlap);
    Convex a = piece_of(found->a, overlap->a.box), b = piece_of(found->b, overlap->b.box);
    found->normal = retreat.normal;
    found->deepest = (Point){convex_separation(&a, &b).point_a, retreat.distance};
    found->ends[0] = found->ends[1] = found->deepest;
}

// The corners of a seamless box need not be solid, so on a turned mask it overstates the depth.
static void correct_depth(Gathered *found) {
    Operand run = *found->b;
    run.region = found->run;
    Retreat retreat = {found->normal, 0};
    while (retreat.distance < found->deepest.depth && retreat_farther(found->a, &run, &retreat))
        continue;
    if (retreat.distance > 0)
        found->deepest.depth = lesser(found->deepest.depth, retreat.distance);
}

// Keeps the deepest point and the one farthest from it, or both ends if either is as deep.
static Contact contact_of(const Gathered *found, const Frame *frame) {
    Point points[2] = {found->ends[0], found->ends[1]};
    double depth = found->deepest.depth, middle = sideways(found, found->deepest);
    if (greater(points[0].depth, points[1].depth) < depth)
        points[middle - sideways(found, points[0]) > sideways(found, points[1]) - middle] =
            found->deepest;
    Contact contact = {narrow(direction_to_world(frame, found->normal)), (float)depth,
                       .point_count =
                           sideways(found, points[0]) < sideways(found, points[1]) ? 2 : 1};
    for (int i = 0; i < contact.point_count; i++)
        contact.points[i] = (ContactPoint){narrow(point_to_world(frame, points[i].position)),
                                           (float)lesser(points[i].depth, depth)};
    if (contact.point_count == 1)
        contact.points[0].depth = contact.depth;
    return contact;
}

// `overlap` is two pieces that do.
static Gathered deepest_contact(const Operand *a, const Operand *b, const Match *overlap) {
    Gathered found = {.a = a, .b = b};
    Cells window = cells_near(b, &a->whole, zero_vector());
    for (int side = 0; side < 4; side++)
        touch_faces(&found, (Face){.axis = side / 2, .step = side % 2 ? -1 : 1}, window);
    if (found.deepest.depth == 0)
        dig_out(&found, overlap);
    else if (a->mask && !on_one_lattice(a, b))
        correct_depth(&found);
    return found;
}

static double diagonal(const Operand *operand) {
    return length_of(subtract(operand->whole.to, operand->whole.from));
}

Contact mask_contact(const Placed *placed_a, const Placed *placed_b) {
    const Frame *frame = &placed_b->frame;
    Operand a = operand_of(placed_a, frame), b = operand_of(placed_b, frame);
    Match overlap;
    if (!find_overlap(&a, &b, &overlap))
        return (Contact){0};
    // Of two masks, the larger is the ground whose faces count.
    bool swapped = a.mask && diagonal(&a) > diagonal(&b);
    if (swapped) {
        frame = &placed_a->frame;
        a = operand_of(placed_b, frame);
        b = operand_of(placed_a, frame);
        overlap = (Match){0, overlap.b, overlap.a};
    }
    Gathered found = deepest_contact(&a, &b, &overlap);
    Contact contact = contact_of(&found, frame);
    contact.normal = swapped ? opposite(contact.normal) : contact.normal;
    uint32_t parts[] = {operand_part(&a, overlap.a, found.deepest.position),
                        operand_part(&b, overlap.b, found.deepest.position)};
    contact.part_a = parts[swapped];
    contact.part_b = parts[!swapped];
    return contact;
}
