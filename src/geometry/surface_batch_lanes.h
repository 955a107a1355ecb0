// Many rays over one surface. A lone ray spends most of its time waiting, for memory or to learn
// which way it goes. Here a crowd of them takes each step together, so that their waits overlap.
// Each meets the same leaves in the same order as it would alone. The loops are kept short, so that
// the processor has several turns of one in hand at once.
#ifndef TACTUS_GEOMETRY_SURFACE_BATCH_LANES_H
#define TACTUS_GEOMETRY_SURFACE_BATCH_LANES_H

#include "geometry/box_tree_trail_lanes.h"
#include "geometry/surface_ray_lanes.h"

enum {
    SEATS = 16,
    ALL_SEATS = (1 << SEATS) - 1,
    // So few rays hide too little of each other's waits, and the rest go on without them.
    STRAGGLERS = 6
};

// A place in the crowd, which one ray after another takes.
typedef struct {
    Tracer tracer;
    Heading line;
    const Ray *ray;
    Cast *cast;
    uint32_t next; // the node or the leaf that it has come to
    Trail trail;
} Seat;

// A bit for each of some seats.
typedef uint32_t Seats;

// Takes the lowest seat out of `set`. Returns false if there is none.
ALWAYS_INLINE bool next_seat(Seats *set, uint32_t *seat) {
    if (*set == 0)
        return false;
    *seat = (uint32_t)lowest_bit(*set);
    *set &= *set - 1;
    return true;
}

typedef struct {
    Seat seats[SEATS];
    const Shape *shape;
    const Pose *pose;
    Siting siting;
    Seats taken;
    Seats at_node, at_fork, at_leaf; // a taken seat that is in none of these has finished
    Seats aimed;                     // at facets
} Crowd;

// Fills the free seats, as far as there are rays. Returns how many that took.
ALWAYS_INLINE size_t seat_rays(Crowd *crowd, const Ray *rays, size_t count, Cast *casts) {
    size_t seated = 0;
    Seats fresh = 0;
    for (Seats rest = ~crowd->taken & ALL_SEATS, i; seated < count && next_seat(&rest, &i);) {
        crowd->seats[i].line = heading_of(crowd->seats[i].ray = &rays[seated]);
        crowd->seats[i].cast = &casts[seated++];
        fresh |= 1u << i;
    }
    for (Seats rest = fresh, i; next_seat(&rest, &i);)
        place_tracer(&crowd->seats[i].tracer, &crowd->seats[i].line, &crowd->siting);
    for (Seats rest = fresh, i; next_seat(&rest, &i);) {
        Seat *seat = &crowd->seats[i];
        seat->next = 0;
        start_trail(&seat->trail);
        crowd->at_node |=
            (Seats)start_tracer(&seat->tracer, &crowd->siting.surface->tree, &seat->line) << i;
    }
    crowd->taken |= fresh;
    crowd->aimed &= ~fresh;
    return seated;
}

ALWAYS_INLINE void enter_nodes(Crowd *crowd) {
    const TreeNode *nodes = crowd->siting.surface->tree.nodes;
    Seats going = 0;
    for (Seats rest = crowd->at_node, i; next_seat(&rest, &i);) {
        Seat *seat = &crowd->seats[i];
        enter_node(&seat->trail, &nodes[seat->next], &seat->tracer.seeker, seat->tracer.reach);
        going |= (Seats)has_forks(&seat->trail) << i;
    }
    crowd->at_node = 0;
    crowd->at_fork |= going;
}

// Takes each ray from its last fork to a child, which it starts to fetch.
ALWAYS_INLINE void leave_forks(Crowd *crowd) {
    const TreeNode *nodes = crowd->siting.surface->tree.nodes;
    Seats leaves = 0;
    for (Seats rest = crowd->at_fork, i; next_seat(&rest, &i);) {
        uint32_t next = crowd->seats[i].next = take_child(&crowd->seats[i].trail);
        uint32_t is_leaf = next / TREE_LEAF;
        // For a leaf this fetches the root, which costs less than a branch.
        prefetch_node(&nodes[next & (is_leaf - 1)]);
        leaves |= is_leaf << i;
    }
    for (Seats rest = leaves, i; next_seat(&rest, &i);)
        prefetch_leaf(store_of(crowd->siting.surface), crowd->seats[i].next);
    crowd->at_leaf |= leaves;
    crowd->at_node |= crowd->at_fork & ~leaves;
    crowd->at_fork = 0;
}

ALWAYS_INLINE void enter_leaves(Crowd *crowd) {
    Sighting facets[SEATS];
    Seats near = 0, going = 0;
    LeafRoom room;
    for (Seats rest = crowd->at_leaf & ~crowd->aimed, i; next_seat(&rest, &i);)
        aim_at_facets(&crowd->seats[i].tracer);
    for (Seats rest = crowd->at_leaf, i; next_seat(&rest, &i);) {
        Seat *seat = &crowd->seats[i];
        Leaf leaf = open_leaf(crowd->siting.surface, seat->next, &room);
        facets[i] = sight_facets(&leaf, &seat->tracer.shear);
        near |= (Seats)(facets[i].near != 0) << i;
        going |= (Seats)has_forks(&seat->trail) << i;
    }
    for (Seats rest = near, i; next_seat(&rest, &i);) {
        Leaf leaf = open_leaf(crowd->siting.surface, crowd->seats[i].next, &room);
        try_facets(&crowd->seats[i].tracer, &leaf, facets[i]);
    }
    for (Seats rest = near & going, i; next_seat(&rest, &i);) {
        Seat *seat = &crowd->seats[i];
        shorten_trail(&seat->trail, seat->tracer.reach);
        going ^= (Seats)!has_forks(&seat->trail) << i;
    }
    crowd->aimed |= crowd->at_leaf;
    crowd->at_leaf = 0;
    crowd->at_fork |= going;
}

// Writes the casts of the rays that have finished, and frees their seats. Returns how many hit.
ALWAYS_INLINE size_t unseat_rays(Crowd *crowd) {
    Seats finished = crowd->taken & ~(crowd->at_node | crowd->at_fork | crowd->at_leaf), met = 0;
    for (Seats rest = finished, i; next_seat(&rest, &i);) {
        *crowd->seats[i].cast = (Cast){0};
        met |= (Seats)crowd->seats[i].tracer.ray.hit << i;
    }
    size_t hits = 0;
    for (Seats rest = met, i; next_seat(&rest, &i);) {
        const Seat *seat = &crowd->seats[i];
        *seat->cast = must_go_again(&seat->tracer.ray)
                          ? cast_ray(seat->ray, crowd->shape, crowd->pose)
                          : cast_along(impact_of(&seat->tracer.ray, &seat->line, &crowd->siting),
                                       &seat->line);
        hits += seat->cast->hit;
    }
    crowd->taken &= ~finished;
    return hits;
}

static size_t cast_rays(const Ray *rays, size_t count, const Shape *shape, const Pose *pose,
                        Cast *casts) {
    Crowd crowd;
    crowd.shape = shape;
    crowd.pose = pose;
    site_surface(&crowd.siting, shape, pose);
    crowd.taken = crowd.at_node = crowd.at_fork = crowd.at_leaf = crowd.aimed = 0;
    size_t seated = 0, hits = 0;
    while (seated < count || crowd.taken) {
        seated += seat_rays(&crowd, rays + seated, count - seated, casts + seated);
        do {
            enter_nodes(&crowd);
            leave_forks(&crowd);
        } while (count_bits(crowd.at_node) > STRAGGLERS);
        enter_leaves(&crowd);
        hits += unseat_rays(&crowd);
    }
    return hits;
}

#endif
