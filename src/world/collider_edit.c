// Editing a collider's shape in place. Only what lies near the change is looked at again.
#include "base/sort.h"
#include "geometry/any_shape.h"
#include "geometry/edit.h"
#include "world/rigid/rigid.h"

// The shape of a collider as the world sees it, with the collider's own reference.
static Shape shape_to_edit(const World *world, uint32_t slot) {
    Scaling given = scaling_of(world, slot);
    return TAC(shape_scaled)(given.shape, given.scale);
}

typedef struct {
    Search search;
    World *world;
    uint32_t body;
} Neighbours;

// The broad phase must not change while it is searched, so they are listed first.
static void list_neighbour(Search *search, uint32_t slot) {
    const Neighbours *neighbours = (Neighbours *)search;
    World *world = neighbours->world;
    const Solid *solid = &world->solids.at[slot];
    if (solid->body != neighbours->body && solid->type != TAC_STATIC)
        ARRAY_PUSH(world->edited_near, slot);
}

static void refresh_neighbours(World *world, uint32_t slot, Aabb changed) {
    Placed placed = placed_solid(world, slot);
    Shape region =
        TAC(shape_scaled)(TAC(box_between)(changed.min, changed.max), placed.shape->scale);
    placed.shape = &region;
    Neighbours neighbours = {{box_of(shape_bounds(&placed)), TAC_ALL_LAYERS, list_neighbour},
                             world,
                             world->solids.at[slot].body};
    world->edited_near.count = 0;
    broad_search(&world->broad, &neighbours.search);
    tac_sort_keys(world->edited_near.at, world->edited_near.at + world->edited_near.count,
                  world->edited_near.count);
    for (uint32_t i = 0; i < world->edited_near.count; i++)
        refresh_collider(world, (uint32_t)world->edited_near.at[i]);
}

// Finds the collider, and makes room to list what is near the change.
static bool begin_edit(World *world, ColliderHandle collider, uint32_t *slot, tac_error *error) {
    return find_collider(world, collider, slot, error) &&
           check_memory(
               ARRAY_RESERVE(&world->memory, world->edited_near, 2 * (size_t)world->solids.count),
               error);
}

// `edited` may have a geometry of its own now.
static void adopt(World *world, uint32_t slot, const Shape *edited, Aabb changed) {
    Solid *solid = &world->solids.at[slot];
    solid->shape.geometry = edited->geometry;
    note_edit(world);
    if (changed.min.x > changed.max.x)
        return;
    Shape before = solid->shape;
    fit_corners(&solid->shape);
    Box old_box = box_union(point_box(before.from), point_box(before.to));
    Box new_box = box_union(point_box(solid->shape.from), point_box(solid->shape.to));
    forget_mass(world, solid->body);
    if (solid->type != TAC_STATIC || !box_holds(&old_box, &new_box)) {
        refresh_collider(world, slot);
        return;
    }
    solid->shape = before; // its box may stay as large as it was
    refresh_neighbours(world, slot, changed);
}

tac_status TAC(collider_fill)(World *world, ColliderHandle collider, Coords first, Coords size,
                              uint32_t value) {
    tac_error error;
    uint32_t slot;
    Aabb changed;
    if (!begin_edit(world, collider, &slot, &error))
        return refuse(world, __func__, &error);
    Shape shape = shape_to_edit(world, slot);
    if (!fill_cells(&shape, first, size, value, &changed, &error))
        return refuse(world, __func__, &error);
    adopt(world, slot, &shape, changed);
    return TAC_OK;
}

tac_status TAC(collider_paint)(World *world, ColliderHandle collider, const Shape *brush, Pose pose,
                               uint32_t value) {
    tac_error error;
    uint32_t slot;
    Aabb changed;
    if (!begin_edit(world, collider, &slot, &error) || !check_shape(brush, "brush", &error) ||
        !check_pose(&pose, "pose", &error))
        return refuse(world, __func__, &error);
    Shape shape = shape_to_edit(world, slot);
    Frame own = placed_now(world, slot).frame;
    Placed local = {brush, frame_seen_from(&own, frame_of(pose))};
    if (!paint_cells(&shape, &local, value, &changed, &error))
        return refuse(world, __func__, &error);
    adopt(world, slot, &shape, changed);
    return TAC_OK;
}

tac_status TAC(collider_set_vertices)(World *world, ColliderHandle collider, size_t first,
                                      const Vec *vertices, size_t count) {
    tac_error error;
    uint32_t slot;
    Aabb changed;
    if (!begin_edit(world, collider, &slot, &error))
        return refuse(world, __func__, &error);
    Shape shape = shape_to_edit(world, slot);
    if (!move_vertices(&shape, first, vertices, count, &changed, &error))
        return refuse(world, __func__, &error);
    adopt(world, slot, &shape, changed);
    return TAC_OK;
}
