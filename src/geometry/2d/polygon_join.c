// From triangles to a few fat convex pieces: Lawson's flips toward the Delaunay triangulation, and
// then Hertel and Mehlhorn's removal of each cut that no corner needs, the longest first.
#include "geometry/2d/polygon_build.h"

// A test of a piece costs as much as it has corners, so a long curve is better in several.
enum { MAX_PIECE_CORNERS = 32 };

// Flips are only for speed, and some outlines would take the square of their size in them.
enum { FLIPS_PER_EDGE = 8 };

// One side of a piece, which is on its left.
typedef struct {
    uint32_t from;           // a vertex, or NONE once the edge is gone
    uint32_t next, previous; // round the piece
    uint32_t twin;           // NONE on the outline
    bool queued;
} Edge;

typedef struct {
    Cutting *cutting;
    Edge *edges;
    uint32_t count;
    Ranked *scratch; // one for each edge
} Joining;

static uint32_t end_of(const Edge *edges, uint32_t edge) { return edges[edges[edge].next].from; }

static void follow(Edge *edges, uint32_t first, uint32_t second) {
    edges[first].next = second;
    edges[second].previous = first;
}

static void link_edges(const Joining *joining) {
    Edge *edges = joining->edges;
    const uint32_t *corners = joining->cutting->triangles.at;
    Ranked *ranked = joining->scratch;
    for (uint32_t i = 0; i < joining->count; i++) {
        uint32_t first = i - i % 3, next = first + (i + 1) % 3;
        edges[i] = (Edge){corners[i], next, first + (i + 2) % 3, NONE, false};
        ranked[i] =
            (Ranked){min_u32(corners[i], corners[next]), max_u32(corners[i], corners[next]), i};
    }
    sort_ranked(ranked, joining->count);
    for (uint32_t i = 1; i < joining->count; i++) {
        if (ranked[i].key == ranked[i - 1].key && ranked[i].tie == ranked[i - 1].tie) {
            edges[ranked[i].index].twin = ranked[i - 1].index;
            edges[ranked[i - 1].index].twin = ranked[i].index;
        }
    }
}

// Whether the angles that face an edge come to clearly more than a half turn.
static bool is_worth_flipping(const Joining *joining, uint32_t edge) {
    const Cutting *cutting = joining->cutting;
    const Edge *own = &joining->edges[edge], *twin = &joining->edges[own->twin];
    uint32_t left = joining->edges[own->previous].from, right = joining->edges[twin->previous].from;
    Dvec a = subtract(vertex_at(cutting, own->from), vertex_at(cutting, left));
    Dvec b = subtract(vertex_at(cutting, twin->from), vertex_at(cutting, left));
    Dvec c = subtract(vertex_at(cutting, twin->from), vertex_at(cutting, right));
    Dvec d = subtract(vertex_at(cutting, own->from), vertex_at(cutting, right));
    double one = cross(a, b) * dot(c, d), other = dot(a, b) * cross(c, d);
    return one + other < -1e-3 * (fabs(one) + fabs(other)) &&
           turn_of(cutting, left, own->from, right) > 0 &&
           turn_of(cutting, right, twin->from, left) > 0;
}

// Turns `edge` to the other diagonal. `around` is the four edges about it, from its end on.
static void flip(Edge *edges, uint32_t edge, const uint32_t around[4]) {
    const uint32_t halves[2] = {edge, edges[edge].twin};
    for (int i = 0; i < 2; i++) {
        uint32_t first = around[2 * i + 1], second = around[(2 * i + 2) % 4];
        edges[halves[i]].from = edges[around[(2 * i + 3) % 4]].from;
        follow(edges, halves[i], first);
        follow(edges, first, second);
        follow(edges, second, halves[i]);
    }
}

// The edges to look at wait in a ring, so that all parts of the polygon get their turn.
static void fatten_triangles(const Joining *joining) {
    Edge *edges = joining->edges;
    uint64_t head = 0, tail = 0, flips_left = (uint64_t)FLIPS_PER_EDGE * joining->count;
    for (; tail < joining->count; tail++) {
        joining->scratch[tail].index = (uint32_t)tail;
        edges[tail].queued = true;
    }
    while (head < tail && flips_left > 0) {
        uint32_t edge = joining->scratch[head++ % joining->count].index, twin = edges[edge].twin;
        edges[edge].queued = false;
        if (twin == NONE || !is_worth_flipping(joining, edge))
            continue;
        const uint32_t around[4] = {edges[edge].next, edges[edge].previous, edges[twin].next,
                                    edges[twin].previous};
        flip(edges, edge, around);
        flips_left--;
        for (int i = 0; i < 4; i++) {
            if (!edges[around[i]].queued)
                joining->scratch[tail++ % joining->count].index = around[i];
            edges[around[i]].queued = true;
        }
    }
}

// Whether the corner at the start of `edge` would be convex, or straight, without it.
static bool can_do_without(const Joining *joining, uint32_t edge) {
    const Edge *edges = joining->edges;
    uint32_t before = edges[edges[edge].previous].from, corner = edges[edge].from;
    uint32_t after = end_of(edges, edges[edges[edge].twin].next);
    double turn = turn_of(joining->cutting, before, corner, after);
    return turn > 0 || (turn == 0 && (before < corner) == (corner < after));
}

static uint32_t ring_length(const Edge *edges, uint32_t start) {
    uint32_t length = 1;
    for (uint32_t edge = edges[start].next; edge != start; edge = edges[edge].next)
        length++;
    return length;
}

static void remove_needless_cuts(const Joining *joining) {
    Edge *edges = joining->edges;
    uint32_t cuts = 0;
    for (uint32_t i = 0; i < joining->count; i++) {
        Dvec along = subtract(vertex_at(joining->cutting, edges[i].from),
                              vertex_at(joining->cutting, end_of(edges, i)));
        if (edges[i].twin < i)
            joining->scratch[cuts++] = (Ranked){-dot(along, along), 0, i};
    }
    sort_ranked(joining->scratch, cuts);
    for (uint32_t i = 0; i < cuts; i++) {
        uint32_t edge = joining->scratch[i].index, twin = edges[edge].twin;
        if (!can_do_without(joining, edge) || !can_do_without(joining, twin) ||
            ring_length(edges, edge) + ring_length(edges, twin) - 2 > MAX_PIECE_CORNERS)
            continue;
        follow(edges, edges[edge].previous, edges[twin].next);
        follow(edges, edges[twin].previous, edges[edge].next);
        edges[edge].from = edges[twin].from = NONE;
    }
}

// Lists the true corners of the piece that `start` is a side of, and takes its edges away.
static void take_piece(const Joining *joining, uint32_t start) {
    Cutting *cutting = joining->cutting;
    Edge *edges = joining->edges;
    uint32_t length = ring_length(edges, start), edge = start;
    for (uint32_t i = 0; i < length; i++, edge = edges[edge].next)
        if (turn_of(cutting, edges[edges[edge].previous].from, edges[edge].from,
                    end_of(edges, edge)) > 0)
            ARRAY_PUSH(cutting->corners, cutting->vertices.at[edges[edge].from]);
    for (uint32_t i = 0; i < length; i++, edge = edges[edge].next)
        edges[edge].from = NONE;
    ARRAY_PUSH(cutting->piece_ends, cutting->corners.count);
}

bool join_triangles(Cutting *cutting) {
    Memory *memory = cutting->memory;
    Joining joining = {cutting, .count = cutting->triangles.count};
    joining.edges = tac_allocate(memory, joining.count * sizeof(Edge));
    joining.scratch = tac_allocate(memory, joining.count * sizeof(Ranked));
    bool has_memory = joining.edges && joining.scratch &&
                      ARRAY_RESERVE(memory, cutting->corners, joining.count) &&
                      ARRAY_RESERVE(memory, cutting->piece_ends, joining.count / 3);
    if (has_memory) {
        link_edges(&joining);
        fatten_triangles(&joining);
        remove_needless_cuts(&joining);
        for (uint32_t i = 0; i < joining.count; i++)
            if (joining.edges[i].from != NONE)
                take_piece(&joining, i);
    }
    tac_release(memory, joining.scratch);
    tac_release(memory, joining.edges);
    return has_memory;
}
