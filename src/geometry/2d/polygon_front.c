// Triangles behind a sweep, after Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons"
// (1983): each new vertex is joined to as much of its front as it can see.
#include "geometry/2d/polygon_build.h"

static uint32_t new_link(Cutting *cutting, FrontLink link) {
    ARRAY_PUSH(cutting->links, link);
    return cutting->links.count - 1;
}

static uint32_t *neighbour(Cutting *cutting, uint32_t link, bool upper) {
    return upper ? &cutting->links.at[link].above : &cutting->links.at[link].below;
}

Front front_start(Cutting *cutting, uint32_t vertex) {
    uint32_t link = new_link(cutting, (FrontLink){vertex, NONE, NONE});
    return (Front){{link, link}, link};
}

void front_extend(Cutting *cutting, Front *front, bool upper, uint32_t vertex) {
    uint32_t end = front->ends[upper];
    for (uint32_t next; (next = *neighbour(cutting, end, !upper)) != NONE; end = next) {
        uint32_t high = cutting->links.at[upper ? end : next].vertex;
        uint32_t low = cutting->links.at[upper ? next : end].vertex;
        if (turn_of(cutting, vertex, high, low) <= 0)
            break;
        ARRAY_PUSH(cutting->triangles, vertex);
        ARRAY_PUSH(cutting->triangles, high);
        ARRAY_PUSH(cutting->triangles, low);
    }
    uint32_t link = front_start(cutting, vertex).newest;
    *neighbour(cutting, end, upper) = link;
    *neighbour(cutting, link, !upper) = end;
    front->ends[upper] = front->newest = link;
}

Front front_split(Cutting *cutting, Front *front, uint32_t vertex) {
    FrontLink newest = cutting->links.at[front->newest];
    uint32_t copy = new_link(cutting, (FrontLink){newest.vertex, NONE, newest.above});
    Front upper = {{copy, newest.above == NONE ? copy : front->ends[1]}, copy};
    if (newest.above != NONE)
        cutting->links.at[newest.above].below = copy;
    front->ends[1] = front->newest;
    front_extend(cutting, front, true, vertex);
    front_extend(cutting, &upper, false, vertex);
    return upper;
}

void front_join(Cutting *cutting, Front *lower, Front upper) {
    uint32_t above = cutting->links.at[upper.newest].above;
    cutting->links.at[lower->newest].above = above;
    cutting->links.at[above].below = lower->newest;
    lower->ends[1] = upper.ends[1];
}
