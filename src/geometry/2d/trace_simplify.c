// Douglas and Peucker's simplification (1973), which can make sides cross. Those that do get back a
// corner each, until none does. That ends, at the latest, with the outline as it was.
#include "geometry/2d/trace.h"

#include "base/sort.h"

// Sides nearer than this, in pixels, count as touching, so no later rounding makes them cross.
#define CLEARANCE (0.25 / TRACE_STEPS)

typedef struct {
    const Vec *corners;
    uint32_t count;
    bool *kept;     // for each corner, and for the first again
    uint32_t *ends; // side i runs from corner ends[i] to ends[i + 1]
    uint64_t *keys; // twice `count`
} Ring;

static Dvec corner_at(const Ring *ring, uint32_t i) {
    return widen(ring->corners[i % ring->count]);
}

static double distance_to_side(Dvec point, Dvec from, Dvec to) {
    Dvec along = subtract(to, from), offset = subtract(point, from);
    double share = clamped(dot(offset, along) / dot(along, along), 0, 1); // 0 if the ends coincide
    return length_of(advance(offset, along, -share));
}

// Keeps the corner between two others that is farthest from their side, if it is beyond `least`. Of
// equals it takes the middle one, or a comb would be split one tooth at a time.
static bool split_side(Ring *ring, uint32_t first, uint32_t last, double least) {
    Dvec from = corner_at(ring, first), to = corner_at(ring, last);
    uint32_t farthest = first;
    for (uint32_t i = first + 1; i < last; i++) {
        double distance = distance_to_side(corner_at(ring, i), from, to);
        if (distance > least || (distance == least && farthest > first && 2 * i <= first + last)) {
            least = distance;
            farthest = i;
        }
    }
    ring->kept[farthest] = true;
    return farthest > first;
}

// Splits sides until all are within `tolerance`, lists them, and returns how many there are.
static uint32_t fit_sides(Ring *ring, double tolerance) {
    uint32_t sides = 0;
    for (uint32_t first = 0, last; first < ring->count;) {
        for (last = first + 1; !ring->kept[last];)
            last++;
        if (!split_side(ring, first, last, tolerance)) {
            ring->ends[sides++] = first;
            first = last;
        }
    }
    ring->ends[sides] = ring->count;
    return sides;
}

static bool straddles(const Dvec side[2], const Dvec other[2]) {
    Dvec along = subtract(side[1], side[0]);
    return cross(along, subtract(other[0], side[0])) * cross(along, subtract(other[1], side[0])) <
           0;
}

// Neighbours share a corner, which is no clash.
static bool sides_clash(const Ring *ring, uint32_t a, uint32_t b, uint32_t sides) {
    Dvec ends[2][2] = {{corner_at(ring, ring->ends[a]), corner_at(ring, ring->ends[a + 1])},
                       {corner_at(ring, ring->ends[b]), corner_at(ring, ring->ends[b + 1])}};
    bool leads[] = {(a + 1) % sides == b, (b + 1) % sides == a};
    bool clash = straddles(ends[0], ends[1]) && straddles(ends[1], ends[0]);
    for (int own = 0; own < 2; own++)
        for (int end = 0; end < 2; end++)
            clash |=
                !leads[end ? own : 1 - own] &&
                distance_to_side(ends[own][end], ends[1 - own][0], ends[1 - own][1]) < CLEARANCE;
    return clash || sides == 2;
}

// In steps: the least or the greatest coordinate of a side.
static uint32_t side_limit(const Ring *ring, uint32_t side, int axis, bool high) {
    double one = corner_at(ring, ring->ends[side]).at[axis];
    double other = corner_at(ring, ring->ends[side + 1]).at[axis];
    return (uint32_t)((high ? greater(one, other) : lesser(one, other)) * TRACE_STEPS);
}

// Sweeps along x, and returns whether it split any side.
static bool split_clashing_sides(Ring *ring, uint32_t sides) {
    for (uint32_t i = 0; i < sides; i++)
        ring->keys[i] = (uint64_t)side_limit(ring, i, 0, false) << 32 | i;
    tac_sort_keys(ring->keys, ring->keys + sides, sides);
    bool split = false;
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t a = (uint32_t)ring->keys[i], right = side_limit(ring, a, 0, true);
        uint32_t top = side_limit(ring, a, 1, false), bottom = side_limit(ring, a, 1, true);
        for (uint32_t j = i + 1; j < sides && ring->keys[j] >> 32 <= right; j++) {
            uint32_t b = (uint32_t)ring->keys[j];
            if (side_limit(ring, b, 1, false) > bottom || side_limit(ring, b, 1, true) < top ||
                !sides_clash(ring, a, b, sides))
                continue;
            split |= split_side(ring, ring->ends[a], ring->ends[a + 1], -1);
            split |= split_side(ring, ring->ends[b], ring->ends[b + 1], -1);
        }
    }
    return split;
}

bool simplify_outline(Vec *corners, uint32_t *count, double tolerance, Memory *memory) {
    size_t room = (size_t)*count + 1;
    Ring ring = {corners, *count, .keys = NULL};
    ring.keys = tac_allocate_zeroed(memory, room * (2 * sizeof *ring.keys + sizeof *ring.ends + 1));
    if (!ring.keys)
        return false;
    ring.ends = (uint32_t *)(ring.keys + 2 * room);
    ring.kept = (bool *)(ring.ends + room);
    ring.kept[0] = ring.kept[ring.count] = true;
    split_side(&ring, 0, ring.count, -1);
    do
        *count = fit_sides(&ring, tolerance);
    while (split_clashing_sides(&ring, *count));
    for (uint32_t i = 0; i < *count; i++)
        corners[i] = corners[ring.ends[i]];
    tac_release(memory, ring.keys);
    return true;
}
