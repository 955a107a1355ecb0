// Finding a mask's parts, and walking around each along the sides of its pixels.
#include "geometry/2d/trace.h"

#include "base/sort.h"
#include "geometry/2d/mask.h"

typedef struct {
    uint32_t first, count; // among the corners
} Part;

typedef struct {
    const Mask *mask;
    Memory memory;
    // A bit for each pixel whose left side is on an outline. A scan of a row is inside a part,
    // holes and all, from one of these to the next.
    uint64_t *borders;
    size_t pitch; // words in a row of them
    ARRAY(Vec) corners;
    ARRAY(Part) parts;
    U64Array order; // the parts' numbers, under what sorts the largest first
} Tracer;

// On a corner of pixels, heading along a side with the solid on the hand that +y is of +x.
typedef struct {
    int x, y, dx, dy;
} Walker;

// `hand` is 1 for the solid side, and -1 for the other.
static bool solid_ahead(const Mask *mask, Walker at, int hand) {
    return mask_solid(mask, at.x - (at.dx - hand * at.dy < 0), at.y - (at.dy + hand * at.dx < 0));
}

static Walker turned(Walker at, int hand) {
    return (Walker){at.x, at.y, -hand * at.dy, hand * at.dx};
}

static void add_corner(Tracer *tracer, Walker at, float ahead) {
    ARRAY_PUSH(tracer->corners,
               (Vec){(float)at.x + ahead * (float)at.dx, (float)at.y + ahead * (float)at.dy});
}

// Where pixels meet only at a corner, the outline cuts across it, and so keeps clear of itself.
static Walker pass_corner(Tracer *tracer, Walker at) {
    bool inner = solid_ahead(tracer->mask, at, 1), outer = solid_ahead(tracer->mask, at, -1);
    if (inner && !outer)
        return at;
    Walker next = turned(at, outer ? -1 : 1);
    bool bridge = outer && !inner;
    if (bridge)
        add_corner(tracer, at, -1.0f / TRACE_STEPS);
    add_corner(tracer, next, bridge ? 1.0f / TRACE_STEPS : 0);
    return next;
}

// (x, y) is the part's first pixel in reading order.
static bool trace_part(Tracer *tracer, int x, int y) {
    if (!ARRAY_ROOM(&tracer->memory, tracer->parts, 1) ||
        !ARRAY_ROOM(&tracer->memory, tracer->order, tracer->parts.count + 2)) // and to sort in
        return false;
    uint32_t first = tracer->corners.count;
    int64_t area = 0;
    Walker at = {x, y, 0, -1};
    do {
        if (!ARRAY_ROOM(&tracer->memory, tracer->corners, 2))
            return false;
        at = pass_corner(tracer, at);
        size_t row = (size_t)(at.y - (at.dy < 0));
        if (at.dy != 0)
            tracer->borders[row * tracer->pitch + (size_t)(at.x / WORD_BITS)] |=
                (uint64_t)1 << at.x % WORD_BITS;
        area += at.x * at.dy;
        at.x += at.dx;
        at.y += at.dy;
    } while (at.x != x || at.y != y);
    ARRAY_PUSH(tracer->order, (uint64_t)(TAC_MAX_MASK_PIXELS - area) << 32 | tracer->parts.count);
    ARRAY_PUSH(tracer->parts, (Part){first, tracer->corners.count - first});
    return true;
}

static bool trace_row(Tracer *tracer, int y) {
    const uint64_t *borders = tracer->borders + (size_t)y * tracer->pitch;
    bool inside = false;
    for (int left = 0; left < tracer->mask->size[0]; left += WORD_BITS, borders++) {
        uint64_t solid = mask_bits(tracer->mask, left, y);
        if (*borders == 0 && (inside || solid == 0))
            continue;
        for (int bit = 0; bit < WORD_BITS; bit++) {
            bool is_new = !inside && (solid & ~*borders) >> bit & 1;
            if (is_new && !trace_part(tracer, left + bit, y))
                return false;
            inside ^= *borders >> bit & 1;
        }
    }
    return true;
}

static bool trace_all(Tracer *tracer, double tolerance) {
    const Mask *mask = tracer->mask;
    tracer->pitch = (size_t)(mask->size[0] / WORD_BITS) + 1;
    tracer->borders = tac_allocate_zeroed(&tracer->memory,
                                          tracer->pitch * (size_t)mask->size[1] * sizeof(uint64_t));
    bool whole = tracer->borders != NULL;
    for (int y = 0; whole && y < mask->size[1]; y++)
        whole = trace_row(tracer, y);
    for (uint32_t i = 0; whole && tolerance > 0 && i < tracer->parts.count; i++) {
        Part *part = &tracer->parts.at[i];
        whole = simplify_outline(tracer->corners.at + part->first, &part->count, tolerance,
                                 &tracer->memory);
    }
    return whole;
}

static void hand_over(Tracer *tracer, Dvec scale, tac2_outline_fn *visit, void *context) {
    for (uint32_t i = 0; i < tracer->corners.count; i++)
        tracer->corners.at[i] = narrow(times_each(widen(tracer->corners.at[i]), scale));
    uint32_t count = tracer->order.count;
    if (count > 1)
        tac_sort_keys(tracer->order.at, tracer->order.at + count, count);
    for (uint32_t i = 0; i < count; i++) {
        Part part = tracer->parts.at[(uint32_t)tracer->order.at[i]];
        visit(tracer->corners.at + part.first, part.count, context);
    }
}

size_t tac2_mask_trace(const Shape *mask, float tolerance, tac2_outline_fn *visit, void *context,
                       tac_error *error) {
    if (!check_shape(mask, "mask", error) || !check_not_negative(tolerance, "tolerance", "", error))
        return 0;
    if (mask->kind != TAC_SHAPE_MASK || !visit)
        return tac_fail(error, TAC_ERROR_ARGUMENT, visit ? "mask is not a mask" : "visit is null");
    Tracer tracer = {mask_of(mask), {.allocator = mask->geometry->memory.allocator}};
    bool whole = trace_all(&tracer, (double)tolerance);
    size_t count = whole ? tracer.parts.count : 0;
    if (whole)
        hand_over(&tracer, widen(mask->scale), visit, context);
    else
        tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
    tac_release(&tracer.memory, tracer.borders);
    ARRAY_FREE(&tracer.memory, tracer.corners);
    ARRAY_FREE(&tracer.memory, tracer.parts);
    ARRAY_FREE(&tracer.memory, tracer.order);
    return count;
}
