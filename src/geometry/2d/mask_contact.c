// Contacts with a mask, in its frame. The deepest touch of an exposed face wins. A shape that has
// none is buried, and leaves along the axis that frees it soonest.
#include "geometry/2d/mask_faces.h"
#include "geometry/piecewise.h"

typedef struct {
    Dvec position;
    double depth;
} Point;

// The deepest point, and the outermost ones that share its normal.
typedef struct {
    const Operand *a, *b;
    Dvec normal;
    Point deepest, ends[2];
} Gathered;

static double sideways(const Gathered *so_far, Point point) {
    return cross(so_far->normal, point.position);
}

// Finds the one or two points of a touch. The first is the deeper.
static void find_points(const Gathered *found, const Touch *touch, Point points[2]) {
    const Operand *a = found->a, *b = found->b;
    Convex shape = piece_of(a, touch->pixel);
    Convex ground =
        a->mask ? convex_of_upright(touch->skin, &b->whole.frame) : piece_of(b, touch->run);
    Contact contact = a->mask ? (Contact){0} : convex_contact(&shape, &ground);
    if (contact.point_count == 0 ||
        magnitude(subtract(widen(contact.normal), found->normal)) > 2 * LEAN) {
        points[0] = points[1] = (Point){convex_separation(&shape, &ground).point_a, touch->depth};
        return;
    }
    int deeper = contact.point_count > 1 && contact.points[1].depth > contact.points[0].depth;
    for (int i = 0; i < 2; i++) {
        const ContactPoint *point = &contact.points[(deeper + i) % contact.point_count];
        points[i] = (Point){widen(point->position), (double)point->depth};
    }
    // One point stands for the contact's whole depth, which a thin run may cut it short of.
    points[0].depth = touch->depth;
}

static void take_in(Gathered *found, const Point points[2]) {
    for (int i = 0; i < 2; i++) {
        if (sideways(found, points[i]) < sideways(found, found->ends[0]))
            found->ends[0] = points[i];
        if (sideways(found, points[i]) > sideways(found, found->ends[1]))
            found->ends[1] = points[i];
    }
}

static void gather_points(Gathered *found, const Touches *touches) {
    Point points[2];
    found->normal = touches->normal;
    find_points(found, &touches->deepest, points);
    found->deepest = found->ends[0] = found->ends[1] = points[0];
    take_in(found, points);
    for (int i = 0; i < 2; i++) {
        const Touch *end = &touches->ends[i];
        if (cells_equal(end->run, touches->deepest.run) &&
            cells_equal(end->pixel, touches->deepest.pixel))
            continue;
        find_points(found, end, points);
        take_in(found, points);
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
static void correct_depth(Gathered *found, Cells deepest_run) {
    Operand run = *found->b;
    run.region = deepest_run;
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
    Touches touches = touch_faces(a, b);
    if (touches.deepest.depth == 0) {
        dig_out(&found, overlap);
        return found;
    }
    gather_points(&found, &touches);
    if (a->mask && !on_one_lattice(a, b))
        correct_depth(&found, touches.deepest.run);
    return found;
}

Contact mask_contact(const Placed *placed_a, const Placed *placed_b) {
    const Frame *frame = &placed_b->frame;
    Operand a = operand_of(placed_a, frame), b = operand_of(placed_b, frame);
    if (fits_in_seams(&a))
        return piecewise_contact(placed_a, placed_b);
    Match overlap;
    if (!find_overlap(&a, &b, &overlap))
        return (Contact){0};
    // Of two masks, the larger is the ground whose faces count.
    bool swapped = a.mask && convex_span(&a.whole) > convex_span(&b.whole);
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
