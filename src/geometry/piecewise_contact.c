// The points and parts of a contact whose way out is known.
#include "geometry/manifold.h"
#include "geometry/piecewise.h"
#include "geometry/way_out.h"

typedef struct {
    PairSearch search;
    const WayOut *way;
    double weld;
    ContactPoint points[MAX_CONTACT_POINTS + 1];
    PiecePair pairs[MAX_CONTACT_POINTS + 1]; // that each point is in
    int count;
} Patch;

static double apart(const ContactPoint *one, const ContactPoint *other) {
    return length_of(subtract(widen(one->position), widen(other->position)));
}

static bool is_only_deepest(const Patch *patch, int which) {
    for (int i = 0; i < patch->count; i++)
        if (i != which &&
            (double)patch->points[i].depth >= (double)patch->points[which].depth - patch->weld)
            return false;
    return true;
}

// Drops the point that adds least to their spread.
static void drop_a_point(Patch *patch) {
    int dropped = 0;
    double least = (double)INFINITY;
    for (int i = 0; i < patch->count; i++) {
        double spread = 0;
        for (int j = 0; j < patch->count; j++)
            spread += sqrt(apart(&patch->points[i], &patch->points[j]));
        if (spread < least && !is_only_deepest(patch, i)) {
            least = spread;
            dropped = i;
        }
    }
    patch->points[dropped] = patch->points[--patch->count];
    patch->pairs[dropped] = patch->pairs[patch->count];
}

static void add_point(Patch *patch, ContactPoint point, const Piece *a, const Piece *b) {
    for (int i = 0; i < patch->count; i++)
        if (apart(&patch->points[i], &point) <= patch->weld)
            return;
    patch->pairs[patch->count] = (PiecePair){*a, *b};
    patch->points[patch->count++] = point;
    if (patch->count > MAX_CONTACT_POINTS)
        drop_a_point(patch);
}

// Takes the points of each piece that is level with the contact's, or is a lower part of a surface.
static void add_points(PairSearch *search, const Piece *a, const Piece *b) {
    Patch *patch = (Patch *)search;
    const WayOut *way = patch->way;
    Dvec up = negated(way->normal);
    double below = convex_reach(&way->pair.b.convex, up) - convex_reach(&b->convex, up);
    if (below < -patch->weld || (below > patch->weld && !is_flat(&b->convex)) ||
        !convex_overlap(&a->convex, &b->convex))
        return;
    double depth = clamped(depth_along(&a->convex, &b->convex, way->normal), 0, way->depth);
    Contact contact = {narrow(way->normal), .depth = (float)depth};
    if (find_contact_points(&a->convex, &b->convex, &contact))
        for (int i = 0; i < contact.point_count; i++)
            add_point(patch, contact.points[i], a, b);
}

static void add_any_point(const Meeting *meeting, Patch *patch) {
    PiecePair pair = patch->way->pair;
    if (!convex_overlap(&pair.a.convex, &pair.b.convex))
        find_overlapping_pair(meeting->a, meeting->b, &pair);
    Dvec point = convex_separation(&pair.a.convex, &pair.b.convex).point_a;
    add_point(patch, (ContactPoint){narrow(point), (float)patch->way->depth}, &pair.a, &pair.b);
}

// The part of a polygon is a side, which is where the contact leads out and not where its point is.
static uint32_t part_under(const Placed *placed, const Piece *piece, const Piece *surface,
                           Dvec point, Dvec outward) {
    if (placed->shape->kind != TAC_SHAPE_POLYGON)
        return part_at(placed, piece, point);
    double rise = convex_reach(&surface->convex, outward) - dot(point, outward);
    return part_at(placed, surface, advance(point, outward, rise));
}

// With the deepest point first.
static Contact contact_of(const Meeting *meeting, const Patch *patch) {
    const WayOut *way = patch->way;
    int deepest = 0;
    for (int i = 1; i < patch->count; i++)
        deepest = patch->points[i].depth > patch->points[deepest].depth ? i : deepest;
    Contact contact = {narrow(way->normal), (float)way->depth, patch->count};
    for (int i = 0; i < patch->count; i++)
        contact.points[i] = patch->points[(deepest + i) % patch->count];
    Dvec point = widen(contact.points[0].position);
    const PiecePair *pair = &patch->pairs[deepest];
    contact.part_a = part_under(meeting->a, &pair->a, &way->pair.a, point, way->normal);
    contact.part_b = part_under(meeting->b, &pair->b, &way->pair.b, point, negated(way->normal));
    return contact;
}

static Contact contact_with_ground(const Placed *a, const Placed *ground) {
    Meeting meeting = meeting_of(a, ground);
    WayOut way = deepest_way_out(&meeting);
    if (!way_exists(&way))
        return (Contact){0};
    Patch patch = {
        {0, 1, add_points}, &way, .weld = weld_between(&way.pair.a.convex, &way.pair.b.convex)};
    if (a->shape->kind != TAC_SHAPE_BALL)
        find_piece_pairs(a, zero_vector(), ground, &patch.search);
    if (patch.count == 0)
        add_any_point(&meeting, &patch);
    return contact_of(&meeting, &patch);
}

Contact piecewise_contact(const Placed *a, const Placed *b) {
    return is_ground_of(a, b) ? contact_reversed(contact_with_ground(b, a))
                              : contact_with_ground(a, b);
}
