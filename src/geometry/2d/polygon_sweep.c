// Sweeps an outline from low x to high. Sides that cross are neighbours first (Shamos and Hoey,
// "Geometric Intersection Problems", 1976). Where the outline meets itself at one of its points,
// it only touches if it then winds once at most about every place, and always the same way.
#include "geometry/2d/polygon_sides.h"

typedef struct {
    Cutting *cutting;
    Side *sides;       // the one after the last stands for all that is below the outline
    uint32_t *waiting; // for each vertex, the first of the sides that start there
    uint32_t cut;      // the set of sides that the line cuts
    int sense;         // the winding of the inside, once that is known
    tac_error *error;
} Sweep;

static bool out_of_memory(const Sweep *sweep) {
    return tac_fail(sweep->error, TAC_ERROR_MEMORY, "out of memory");
}

static void wait_at(Sweep *sweep, uint32_t side, uint32_t vertex) {
    sweep->sides[side].from = vertex;
    sweep->sides[side].next_waiting = sweep->waiting[vertex];
    sweep->waiting[vertex] = side;
}

// `ranked` has room for each point.
static void list_sides(Sweep *sweep, Ranked *ranked) {
    Cutting *cutting = sweep->cutting;
    uint32_t count = cutting->point_count;
    for (uint32_t i = 0; i < count; i++)
        ranked[i] = (Ranked){(double)cutting->points[i].x, (double)cutting->points[i].y, i};
    sort_ranked(ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || ranked[i].key != ranked[i - 1].key || ranked[i].tie != ranked[i - 1].tie)
            ARRAY_PUSH(cutting->vertices, ranked[i].index);
        uint32_t point = ranked[i].index, before = (point + count - 1) % count;
        sweep->sides[point].from = sweep->sides[before].to = cutting->vertices.count - 1;
        sweep->waiting[i] = NONE;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = sweep->sides[i].from, to = sweep->sides[i].to;
        sweep->sides[i] =
            (Side){.to = max_u32(from, to), .weight = from < to ? 1 : -1, .children = {NONE, NONE}};
        if (from != to)
            wait_at(sweep, i, min_u32(from, to));
    }
}

static bool straddles(const Cutting *cutting, const Side *side, const Side *line) {
    double from = turn_of(cutting, line->from, line->to, side->from);
    double to = turn_of(cutting, line->from, line->to, side->to);
    return (from < 0 && to > 0) || (from > 0 && to < 0);
}

static bool check_neighbours(const Sweep *sweep, uint32_t lower, uint32_t upper) {
    const Cutting *cutting = sweep->cutting;
    if (lower == NONE || upper == NONE ||
        !straddles(cutting, &sweep->sides[lower], &sweep->sides[upper]) ||
        !straddles(cutting, &sweep->sides[upper], &sweep->sides[lower]))
        return true;
    uint32_t one = min_u32(lower, upper), other = max_u32(lower, upper);
    return tac_fail(sweep->error, TAC_ERROR_ARGUMENT,
                    "the outline crosses itself: the side from point %u to %u crosses that from "
                    "%u to %u",
                    one, one + 1, other, (other + 1) % cutting->point_count);
}

static bool check_winding(Sweep *sweep, int winding, uint32_t vertex) {
    if (sweep->sense == 0 && (winding == 1 || winding == -1))
        sweep->sense = winding;
    if (winding == 0 || winding == sweep->sense)
        return true;
    uint32_t point = sweep->cutting->vertices.at[vertex];
    Dvec at = vertex_at(sweep->cutting, vertex);
    return tac_fail(sweep->error, TAC_ERROR_ARGUMENT,
                    "the outline crosses itself at or before point %u, (%g, %g)", point, at.at[0],
                    at.at[1]);
}

static bool make_room(const Sweep *sweep) {
    Cutting *cutting = sweep->cutting;
    return (ARRAY_ROOM(cutting->memory, cutting->links, 4) &&
            ARRAY_RESERVE(cutting->memory, cutting->triangles,
                          3 * (size_t)cutting->links.capacity)) ||
           out_of_memory(sweep);
}

// Brings the fronts up to `vertex`, and sets `top` to the one that goes on above it. A side that
// only passes through starts anew there.
static bool arrive(Sweep *sweep, uint32_t vertex, Side *floor, uint32_t through, Front *top) {
    if (!make_room(sweep))
        return false;
    if (floor->winding != 0 && through == NONE)
        *top = front_split(sweep->cutting, &floor->front, vertex);
    else if (floor->winding != 0)
        front_extend(sweep->cutting, &floor->front, true, vertex);
    while (through != NONE) {
        uint32_t number = take_lowest_side(sweep->sides, &through);
        Side *side = &sweep->sides[number];
        if (!make_room(sweep))
            return false;
        if (side->winding != 0)
            front_extend(sweep->cutting, &side->front, false, vertex);
        *top = side->front;
        if (side->to != vertex)
            wait_at(sweep, number, vertex);
    }
    return true;
}

// The set of sides that start at `vertex`. Of two that run together the shorter stands for both,
// and the rest of the other waits at its end.
static uint32_t leaving_sides(Sweep *sweep, uint32_t vertex) {
    Side *sides = sweep->sides;
    uint32_t set = NONE;
    while (sweep->waiting[vertex] != NONE) {
        uint32_t side = sweep->waiting[vertex];
        sweep->waiting[vertex] = sides[side].next_waiting;
        SidesAround around = sides_around(sweep->cutting, sides, set, sides[side].to);
        if (around.through != NONE) {
            uint32_t longer = sides[side].to > sides[around.through].to ? side : around.through;
            side = longer == side ? around.through : side;
            sides[side].weight += sides[longer].weight;
            if (sides[longer].to != sides[side].to)
                wait_at(sweep, longer, sides[side].to);
        }
        set = sides_joined(sides, sides_joined(sides, around.below, side), around.above);
    }
    return set;
}

static bool pass_vertex(Sweep *sweep, uint32_t vertex) {
    Cutting *cutting = sweep->cutting;
    Side *sides = sweep->sides;
    SidesAround around = sides_around(cutting, sides, sweep->cut, vertex);
    uint32_t last = outermost_side(sides, around.below, true);
    Side *floor = &sides[last == NONE ? cutting->point_count : last];
    Front top = {{0}};
    if (!arrive(sweep, vertex, floor, around.through, &top))
        return false;
    uint32_t leaving = leaving_sides(sweep, vertex);
    int winding = floor->winding;
    if (leaving == NONE && winding != 0)
        front_join(cutting, &floor->front, top);
    while (leaving != NONE) {
        uint32_t side = take_lowest_side(sides, &leaving);
        winding += sides[side].weight;
        if (!check_neighbours(sweep, last, side) || !check_winding(sweep, winding, vertex) ||
            !make_room(sweep))
            return false;
        sides[side].winding = winding;
        sides[side].front = leaving == NONE ? top : front_start(cutting, vertex);
        around.below = sides_joined(sides, around.below, side);
        last = side;
    }
    uint32_t ceiling = outermost_side(sides, around.above, false);
    sweep->cut = sides_joined(sides, around.below, around.above);
    return check_neighbours(sweep, last, ceiling);
}

bool cut_into_triangles(Cutting *cutting, tac_error *error) {
    Memory *memory = cutting->memory;
    size_t count = cutting->point_count;
    Sweep sweep = {cutting, .cut = NONE, .error = error};
    sweep.sides = tac_allocate_zeroed(memory, (count + 1) * sizeof(Side));
    sweep.waiting = tac_allocate(memory, count * sizeof(uint32_t));
    Ranked *ranked = tac_allocate(memory, count * sizeof(Ranked));
    bool sound =
        sweep.sides && sweep.waiting && ranked && ARRAY_RESERVE(memory, cutting->vertices, count);
    if (sound)
        list_sides(&sweep, ranked);
    else
        out_of_memory(&sweep);
    for (uint32_t vertex = 0; sound && vertex < cutting->vertices.count; vertex++)
        sound = pass_vertex(&sweep, vertex);
    tac_release(memory, ranked);
    tac_release(memory, sweep.waiting);
    tac_release(memory, sweep.sides);
    return sound && (cutting->triangles.count > 0 ||
                     tac_fail(error, TAC_ERROR_ARGUMENT,
                              "the outline has no area: its %zu points enclose nothing", count));
}
