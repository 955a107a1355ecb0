// The hull of points in a plane: Andrew's monotone chain (1979), less the corners that are there
// only by rounding.
#include "geometry/exact.h"
#include "geometry/hull_build.h"

bool lies_on_segment(const Cloud *cloud, Dvec point, Dvec from, Dvec to) {
    Dvec run = subtract(to, from), offset = subtract(point, from);
    double along = dot(offset, run), square = dot(run, run), area_squared = 0;
    if (along <= 0 || along >= square)
        return length_of(along <= 0 ? offset : subtract(point, to)) <= cloud->tolerance;
    for (int x = 1; x < DIM; x++) {
        for (int y = 0; y < x; y++) {
            double area = run.at[x] * offset.at[y] - run.at[y] * offset.at[x];
            area_squared += area * area;
        }
    }
    return area_squared <= cloud->tolerance * cloud->tolerance * square;
}

// A closed path through some of a cloud's points.
typedef struct {
    const Cloud *cloud;
    const Frame *view;
    uint32_t *at, count;
} Ring;

static Dvec ring_point(const Ring *ring, uint32_t place) {
    return point_of(ring->cloud, ring->at[place % ring->count]);
}

// Where a point appears in the view. It is rounded to floats, for the exact predicate.
static Dvec shadow_of(const Ring *ring, uint32_t index) {
    return widen(narrow(point_to_local(ring->view, point_of(ring->cloud, index))));
}

// Adds a point, first removing those where the path would not turn left. `fixed` of them stay.
static void ring_extend(Ring *ring, uint32_t fixed, uint32_t index) {
    Dvec point = shadow_of(ring, index);
    while (ring->count > fixed &&
           exact_area(shadow_of(ring, ring->at[ring->count - 2]),
                      shadow_of(ring, ring->at[ring->count - 1]), point, 0, 1) <= 0)
        ring->count--;
    ring->at[ring->count++] = index;
}

static void ring_wrap(Ring *ring, Ranked *sorted) {
    uint32_t count = ring->cloud->count;
    for (uint32_t i = 0; i < count; i++) {
        Dvec point = shadow_of(ring, i);
        sorted[i] = (Ranked){point.at[0], point.at[1], i};
    }
    sort_ranked(sorted, count);
    for (uint32_t i = 0; i < count; i++)
        ring_extend(ring, 1, sorted[i].index);
    uint32_t lower = ring->count;
    for (uint32_t i = count - 1; i-- > 0;)
        ring_extend(ring, lower, sorted[i].index);
    ring->count -= ring->count > 1; // the path has come back to its start
}

// The place farthest from the first. Unlike the first, it cannot be in the middle of a side.
static uint32_t sure_corner(const Ring *ring) {
    uint32_t best = 0;
    double most = 0;
    for (uint32_t i = 1; i < ring->count; i++) {
        Dvec offset = subtract(ring_point(ring, i), ring_point(ring, 0));
        if (dot(offset, offset) > most) {
            most = dot(offset, offset);
            best = i;
        }
    }
    return best;
}

static bool is_straight(const Ring *ring, uint32_t from, uint32_t to) {
    Dvec start = ring_point(ring, from), end = ring_point(ring, to);
    for (uint32_t i = from + 1; i < to; i++)
        if (!lies_on_segment(ring->cloud, ring_point(ring, i), start, end))
            return false;
    return true;
}

// Where the side that starts at `from` ends. Strides double and then halve, so that a side of many
// points does not take quadratic time.
static uint32_t end_of_side(const Ring *ring, uint32_t from, uint32_t limit) {
    uint32_t to = from + 1, stride = 1;
    for (; to + stride <= limit && is_straight(ring, from, to + stride); stride *= 2)
        to += stride;
    for (stride /= 2; stride > 0; stride /= 2)
        if (to + stride <= limit && is_straight(ring, from, to + stride))
            to += stride;
    return to;
}

static bool keep_corners(const Ring *ring, Draft *draft) {
    if (!ARRAY_RESERVE(ring->cloud->memory, draft->corners, ring->count))
        return false;
    uint32_t first = sure_corner(ring), limit = first + ring->count;
    for (uint32_t i = first; i < limit; i = end_of_side(ring, i, limit))
        ARRAY_PUSH(draft->corners, ring->at[i % ring->count]);
    draft->rank = (int)min_u32(draft->corners.count - 1, 2);
    return true;
}

bool draft_outline(const Cloud *cloud, const Frame *view, Draft *draft) {
    Ranked *sorted = tac_allocate(cloud->memory, cloud->count * sizeof *sorted);
    Ring ring = {cloud, view, tac_allocate(cloud->memory, 2 * sizeof *ring.at * cloud->count), 0};
    bool ok = sorted && ring.at;
    if (ok) {
        ring_wrap(&ring, sorted);
        ok = keep_corners(&ring, draft);
    }
    tac_release(cloud->memory, sorted);
    tac_release(cloud->memory, ring.at);
    return ok;
}
