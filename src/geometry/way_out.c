// Each pair of overlapping pieces offers ways out: its own shortest, and one along each face. A way
// counts only if the shapes would then touch at an exposed point. A pair is as deep as the shortest
// such way that parts it, whichever pair offered that, and the deepest pair gives the contact.
//
// So a box that is sunk in a floor of many tiles leaves upward, one in a corner leaves by the floor
// or the wall, whichever it is deeper in, and one that overlaps a ledge takes the shorter way off.
#include "geometry/way_out.h"

#include "geometry/manifold.h"
#include "geometry/piecewise.h"

static const WayOut no_way = {.depth = (double)INFINITY};

Meeting meeting_of(const Placed *a, const Placed *b) {
    Convex around = convex_around(a);
    Dvec centre = convex_middle(&around);
    if (around.kind == TAC_SHAPE_HULL) { // the middle of its box may be on its surface
        Dvec sum = zero_vector();
        for (uint32_t i = 0; i < around.hull->vertex_count; i++)
            sum = add(sum, hull_vertex(&around, i));
        centre = point_to_world(&around.frame, times(sum, 1.0 / around.hull->vertex_count));
    }
    return (Meeting){a, b, centre};
}

// Whether `point`, just off a surface, is on the same side of it as the centre of `a`. A centre
// that is in the surface counts as in front.
static bool is_on_near_side(const Meeting *meeting, const Piece *piece, Dvec point, double weld) {
    Placed ground = *meeting->b;
    ground.one_sided = false;
    Dvec from = advance(meeting->centre, normalized(piece->front), weld / 2);
    Dvec path = subtract(point, from);
    Line line = {from, normalized(path), length_of(path)};
    bool same = true;
    for (; line.reach > 0; same = !same) {
        Impact crossing = piecewise_raycast(&line, &ground);
        if (!crossing.hit || crossing.at == 0)
            break;
        line.origin = advance(line.origin, line.direction, crossing.at + weld / 4);
        line.reach -= crossing.at + weld / 4;
    }
    return same;
}

static bool is_open_at(const Meeting *meeting, const Placed *placed, const Piece *piece, Dvec point,
                       Dvec outward, double weld) {
    return is_exposed(placed, &piece->convex, point, outward, weld) &&
           (placed != meeting->b || magnitude(piece->front) == 0 ||
            is_on_near_side(meeting, piece, advance(point, outward, weld), weld));
}

// Whether `piece` of `placed` is exposed where `other`, which has been moved clear of it along
// `outward`, comes nearest. A face may be covered in part, so it is tried under the middle too.
static bool is_open(const Meeting *meeting, const Placed *placed, const Piece *piece,
                    const Convex *other, Dvec outward) {
    if (is_convex(placed->shape))
        return true;
    const Convex *own = &piece->convex;
    double weld = weld_between(own, other);
    Convex clear = convex_moved(*other, times(outward, weld));
    Separation apart = convex_separation(own, &clear);
    Dvec touch = apart.point_a;
    if (!piece_has_face(piece, outward))
        return apart.distance <= 2 * weld &&
               is_open_at(meeting, placed, piece, touch, outward, weld);
    Convex middle = convex_point(convex_middle(&clear));
    for (int i = 0; i < 2; i++) {
        Dvec point = i == 0 ? touch : convex_separation(own, &middle).point_a;
        point = step_onto_face(own, outward, point, 1000 * weld);
        if (is_open_at(meeting, placed, piece, point, outward, weld))
            return true;
    }
    return false;
}

static bool leads_out(const Meeting *meeting, const Piece *a, const Piece *b, Dvec normal,
                      double depth) {
    Convex moved_a = convex_moved(a->convex, times(normal, -depth));
    Convex moved_b = convex_moved(b->convex, times(normal, depth));
    return is_open(meeting, meeting->b, b, &moved_a, negated(normal)) &&
           (piece_has_face(b, negated(normal)) ||
            is_open(meeting, meeting->a, a, &moved_b, normal));
}

static bool parts(Dvec normal, double depth, const Convex *a, const Convex *b) {
    double reach = depth + weld_between(a, b);
    if (depth_along(a, b, normal) <= reach)
        return true;
    Convex moved = convex_moved(*a, times(normal, -reach));
    return !convex_overlap(&moved, b);
}

// Looks for the shortest way that parts `target`.
typedef struct {
    PairSearch search;
    const Meeting *meeting;
    const PiecePair *target;
    WayOut best;
    uint32_t pairs_tried;
} WaySearch;

// Two concave shapes can cross in thousands of places, each of which would have all the others
// searched. After this many pairs they are a tangle, which is parted as a whole.
enum { MOST_PAIRS_TRIED = 4096 };

static bool is_tangle(const Meeting *meeting, uint32_t pairs_tried) {
    return pairs_tried > MOST_PAIRS_TRIED && !is_convex(meeting->a->shape);
}

static void try_way(WaySearch *ways, const Piece *a, const Piece *b, Dvec normal) {
    double depth = depth_along(&a->convex, &b->convex, normal);
    if (depth > 0 && depth < ways->best.depth * SHORTER &&
        parts(normal, depth, &ways->target->a.convex, &ways->target->b.convex) &&
        leads_out(ways->meeting, a, b, normal, depth))
        ways->best = (WayOut){normal, depth, {*a, *b}};
}

static void try_ways_of(PairSearch *search, const Piece *a, const Piece *b) {
    WaySearch *ways = (WaySearch *)search;
    if (!convex_overlap(&a->convex, &b->convex))
        return;
    if (is_tangle(ways->meeting, ++ways->pairs_tried))
        search->limit = -1;
    for (uint32_t i = 0; i < piece_face_count(b); i++) {
        Dvec normal = negated(piece_face_normal(b, i));
        try_way(ways, a, b, normal);
        Feature facing;
        facing_feature(&a->convex, normal, &facing);
        if (facing.count >= DIM && !same_direction(facing.normal, normal))
            try_way(ways, a, b, facing.normal);
    }
    try_way(ways, a, b, convex_separation(&a->convex, &b->convex).normal);
}

// The shortest way, of those that any pair offers, that parts `target`.
static WayOut shortest_way_for(const Meeting *meeting, const PiecePair *target, KnownWays *known) {
    WaySearch ways = {{0, 1, try_ways_of}, meeting, target, no_way, known->pairs_tried};
    find_piece_pairs(meeting->a, zero_vector(), meeting->b, &ways.search);
    known->pairs_tried = ways.pairs_tried;
    return is_tangle(meeting, ways.pairs_tried) ? no_way : ways.best;
}

static const Plane *recall_way(const KnownWays *known, const Piece *a, const Piece *b) {
    for (uint32_t i = 0; i < min_u32(known->count, REMEMBERED_WAYS); i++)
        if (parts(known->ways[i].normal, known->ways[i].offset, &a->convex, &b->convex))
            return &known->ways[i];
    return NULL;
}

static void remember_way(KnownWays *known, const WayOut *way) {
    known->ways[known->count++ % REMEMBERED_WAYS] = (Plane){way->normal, way->depth};
}

// A surface is left on the side that the shape is on, even if the other is nearer.
static void add_escape(const Meeting *meeting, const PiecePair *pair, const KnownWays *known,
                       WayOut *way) {
    if (is_tangle(meeting, known->pairs_tried)) {
        *way = no_way;
        escape_along_axes(meeting, pair, way);
    } else if (!way_exists(way) || !is_flat(&way->pair.b.convex)) {
        shorten_by_escape(meeting, pair, way);
    }
}

static WayOut shared_way_for(const Meeting *meeting, const PiecePair *pair, KnownWays *known) {
    const Plane *earlier = recall_way(known, &pair->a, &pair->b);
    if (earlier)
        return (WayOut){earlier->normal, earlier->offset};
    WayOut way = shortest_way_for(meeting, pair, known);
    add_escape(meeting, pair, known, &way);
    remember_way(known, &way);
    return way;
}

WayOut way_out_of_pair(const Meeting *meeting, const PiecePair *pair, KnownWays *known) {
    Separation own = convex_separation(&pair->a.convex, &pair->b.convex);
    if (own.overlap && leads_out(meeting, &pair->a, &pair->b, own.normal, -own.distance))
        return (WayOut){own.normal, -own.distance};
    WaySearch ways = {
        .meeting = meeting, .target = pair, .best = shared_way_for(meeting, pair, known)};
    try_ways_of(&ways.search, &pair->a, &pair->b);
    return ways.best;
}

typedef struct {
    PairSearch search;
    const Meeting *meeting;
    WayOut deepest;
    KnownWays known;
} DeepestSearch;

static void find_way_for(PairSearch *search, const Piece *a, const Piece *b) {
    DeepestSearch *all = (DeepestSearch *)search;
    if (recall_way(&all->known, a, b) || !convex_overlap(&a->convex, &b->convex))
        return;
    WayOut way = shortest_way_for(all->meeting, &(PiecePair){*a, *b}, &all->known);
    if (!way_exists(&way)) {
        search->limit = -1; // it is buried
        return;
    }
    if (all->known.count == 0 || way.depth > all->deepest.depth)
        all->deepest = way;
    remember_way(&all->known, &way);
}

// Finds the pair that is deepest by itself, seams or no.
static void keep_deepest(PairSearch *search, const Piece *a, const Piece *b) {
    WayOut *deepest = &((DeepestSearch *)search)->deepest;
    if (deepest->depth > 0 &&
        depth_along(&a->convex, &b->convex, deepest->normal) <= deepest->depth)
        return;
    Separation apart = convex_separation(&a->convex, &b->convex);
    if (apart.overlap && -apart.distance > deepest->depth)
        *deepest = (WayOut){apart.normal, -apart.distance, {*a, *b}};
}

// A way is measured to a plane, which the shape may be clear of the ground before it reaches.
static void take_up_slack(const Meeting *meeting, WayOut *way) {
    Dvec move = times(way->normal, way->depth);
    Placed out = placed_moved(*meeting->a, negated(move)), ground = *meeting->b;
    ground.one_sided = false;
    Impact back = piecewise_sweep(&out, move, &ground);
    if (back.hit && back.at < 1)
        way->depth *= 1 - back.at;
}

WayOut deepest_way_out(const Meeting *meeting) {
    DeepestSearch all = {{0, 1, keep_deepest}, meeting, .deepest.depth = 0};
    find_piece_pairs(meeting->a, zero_vector(), meeting->b, &all.search);
    WayOut own = all.deepest;
    all.deepest = no_way;
    if (own.depth == 0) {
        if (find_overlapping_pair(meeting->a, meeting->b, &own.pair)) // in a seam
            shorten_by_escape(meeting, &own.pair, &all.deepest);
        return all.deepest;
    }
    if (leads_out(meeting, &own.pair.a, &own.pair.b, own.normal, own.depth))
        return own;
    all.search.found = find_way_for;
    find_way_for(&all.search, &own.pair.a, &own.pair.b);
    if (all.search.limit >= 0)
        find_piece_pairs(meeting->a, zero_vector(), meeting->b, &all.search);
    add_escape(meeting, &own.pair, &all.known, &all.deepest);
    take_up_slack(meeting, &all.deepest);
    return all.deepest;
}
