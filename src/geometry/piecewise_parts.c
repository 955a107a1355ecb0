// A contact for each pair of pieces that overlap.
#include "geometry/piecewise.h"
#include "geometry/way_out.h"

typedef struct {
    PairSearch search;
    Meeting meeting;
    bool swapped;
    KnownWays known;
    PartContact *contacts;
    size_t count, capacity;
} Listing;

// How much of `way` these pieces need. A triangle that a ball only grazes needs little.
static double depth_of_pair(const PiecePair *pair, const WayOut *way) {
    const Convex *a = &pair->a.convex, *b = &pair->b.convex;
    double depth = clamped(depth_along(a, b, way->normal), 0, way->depth);
    Convex clear = convex_moved(*a, times(way->normal, -depth));
    Impact back = convex_sweep(&clear, times(way->normal, depth), b);
    return back.hit ? depth * (1 - back.at) : depth;
}

static void list_pair(Listing *listing, const PiecePair *pair) {
    if (listing->count++ >= listing->capacity)
        return;
    const Meeting *meeting = &listing->meeting;
    WayOut way = way_out_of_pair(meeting, pair, &listing->known);
    Dvec point = convex_separation(&pair->a.convex, &pair->b.convex).point_a;
    const Site sites[2] = {site_at(meeting->a, &pair->a, point),
                           site_at(meeting->b, &pair->b, point)};
    listing->contacts[listing->count - 1] = (PartContact){
        narrow(point), narrow(listing->swapped ? negated(way.normal) : way.normal),
        (float)depth_of_pair(pair, &way), sites[listing->swapped], sites[!listing->swapped]};
}

static void list_if_overlapping(PairSearch *search, const Piece *a, const Piece *b) {
    if (convex_overlap(&a->convex, &b->convex))
        list_pair((Listing *)search, &(PiecePair){*a, *b});
}

size_t piecewise_part_contacts(const Placed *a, const Placed *b, PartContact *contacts,
                               size_t capacity) {
    bool swapped = is_ground_of(a, b);
    Listing listing = {{0, 1, list_if_overlapping},
                       swapped ? meeting_of(b, a) : meeting_of(a, b),
                       swapped,
                       .contacts = contacts,
                       .capacity = capacity};
    const Meeting *meeting = &listing.meeting;
    find_piece_pairs(meeting->a, zero_vector(), meeting->b, &listing.search);
    PiecePair in_seam;
    if (listing.count == 0 && find_overlapping_pair(meeting->a, meeting->b, &in_seam))
        list_pair(&listing, &in_seam);
    return listing.count;
}
