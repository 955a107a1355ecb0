// Each number, pointer and handle among the core's arguments, and how it can be bad.
#ifndef TACTUS_TESTS_MISUSE_PLACES_H
#define TACTUS_TESTS_MISUSE_PLACES_H

#include "support/misuse_arguments.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these take paths
#define POSE(path) PLACE(path.position, NUMBERS), PLACE(path.rotation, NUMBERS)
#define RAY(path)                                                                                  \
    PLACE(path.origin, NUMBERS), PLACE(path.direction, NUMBERS), PLACE(path.max_distance, REACH)
#define GAIT(path) PLACE(path.max_slope, SIZES), PLACE(path.step_height, SIZES)
#define MATERIAL(path)                                                                             \
    PLACE(path.density, SIZES), PLACE(path.friction, SIZES), PLACE(path.restitution, SIZES),       \
        PLACE(path.surface_velocity, NUMBERS)
#define PHYSICS(path)                                                                              \
    PLACE(path.gravity_scale, NUMBERS), PLACE(path.damping, SIZES),                                \
        PLACE(path.angular_damping, SIZES), PLACE(path.max_speed, SIZES), PLACE(path.mass, SIZES), \
        PLACE(path.inertia, NUMBERS), PLACE(path.centre, NUMBERS)
#define SETTINGS(path)                                                                             \
    PLACE(path.cell_size, SIZES), PLACE(path.threads.count, AMOUNTS), PLACE(path.simd, AMOUNTS),   \
        PLACE(path.max_pairs, AMOUNTS), ALLOCATOR(path.allocator)
#define FILTER(path, name)                                                                         \
    PLACE(path.triggers, AMOUNTS), PLACE(path.ignore, POINTER),                                    \
        PLACE(path.ignore_count, COUNT, name ".ignore")
#define CAPSULE(path, name)                                                                        \
    PLACE(path.kind, AMOUNTS), PLACE(path.radius, SIZES), PLACE(path.from, NUMBERS, name),         \
        PLACE(path.to, NUMBERS, name)
#define BUILT(path) PLACE(path.kind, AMOUNTS), PLACE(path.scale, NUMBERS)
#define CORNERS(path, name) WITHIN(path, corners[2], NUMBERS, name "[2]")
// NOLINTEND(bugprone-macro-parentheses)

static const Place core_places[] = {
    // Handles and pointers.
    PLACE(world, POINTER),
    PLACE(index, POINTER),
    PLACE(name, POINTER),
    PLACE(listener, POINTER),
    PLACE(visit, POINTER),
    PLACE(body, BODY),
    PLACE(body_of_mover, BODY),
    PLACE(character, BODY),
    PLACE(a_of_bodies, BODY),
    PLACE(b_of_bodies, BODY),
    PLACE(collider, COLLIDER),
    PLACE(collider_of_cells, COLLIDER),
    PLACE(collider_of_surface, COLLIDER),
    PLACE(snapshot, POINTER),
    // Values.
    PLACE(origin, NUMBERS),
    CAPSULE(shape, ""),
    CAPSULE(a, ""),
    CAPSULE(b, ""),
    CAPSULE(brush, ""),
    BUILT(shape_of_cells),
    BUILT(shape_of_surface),
    POSE(pose),
    POSE(pose_a),
    POSE(pose_b),
    POSE(offset),
    POSE(target),
    PLACE(position, NUMBERS),
    PLACE(velocity, NUMBERS),
    PLACE(gravity, NUMBERS),
    PLACE(scale, NUMBERS),
    PLACE(one_way, NUMBERS),
    PLACE(force, NUMBERS),
    PLACE(impulse, NUMBERS),
    PLACE(point, NUMBERS),
    PLACE(motion, NUMBERS),
    PLACE(angular_velocity, NUMBERS),
    PLACE(torque, NUMBERS),
    PLACE(impulse_of_spin, NUMBERS),
    PLACE(rotation, NUMBERS),
    RAY(ray),
    PLACE(region, NUMBERS),
    FILTER(filter, ""),
    PLACE(dt, SIZES),
    PLACE(layer, AMOUNTS),
    PLACE(a_of_layers, AMOUNTS),
    PLACE(b_of_layers, AMOUNTS),
    PLACE(type, AMOUNTS),
    GAIT(gait),
    PHYSICS(physics),
    MATERIAL(material),
    PLACE(size, AMOUNTS),
    // The last of each list, so that a call has something to leave undone.
    RAY(rays[1]),
    PLACE(boxes[1], NUMBERS),
    PLACE(vertices[1], NUMBERS),
    POSE(pairs[1].pose_a),
    POSE(pairs[1].pose_b),
    PLACE(pairs[1].a, POINTER),
    PLACE(pairs[1].b, POINTER),
    // Descs.
    PLACE(desc_of_draw.line, POINTER),
    PLACE(desc_of_draw.region, NUMBERS),
    PLACE(desc_of_draw.tolerance, SIZES),
    PLACE(desc_of_draw.normal_length, SIZES),
    PLACE(desc_of_world.unit, SIZES),
    PLACE(desc_of_world.gravity, NUMBERS),
    PLACE(desc_of_world.substeps, AMOUNTS),
    PLACE(desc_of_world.index, AMOUNTS),
    SETTINGS(desc_of_world),
    PLACE(desc_of_index.kind, AMOUNTS),
    SETTINGS(desc_of_index),
    PLACE(desc_of_body.type, AMOUNTS),
    POSE(desc_of_body),
    PLACE(desc_of_body.velocity, NUMBERS),
    PLACE(desc_of_body.angular_velocity, NUMBERS),
    GAIT(desc_of_body.gait),
    PHYSICS(desc_of_body.physics),
    CAPSULE(desc_of_collider.shape, ".shape"),
    POSE(desc_of_collider.offset),
    PLACE(desc_of_collider.scale, NUMBERS),
    PLACE(desc_of_collider.layer, AMOUNTS),
    PLACE(desc_of_collider.one_way, NUMBERS),
    MATERIAL(desc_of_collider.material),
    PLACE(desc_of_move.motion, NUMBERS),
    PLACE(desc_of_move.up, NUMBERS),
    GAIT(desc_of_move.gait),
    FILTER(desc_of_move.filter, ".filter"),
    PLACE(desc_of_hull.points, POINTER),
    CORNERS(desc_of_hull, ".points"),
    PLACE(desc_of_hull.count, COUNT),
    PLACE(desc_of_hull.radius, SIZES),
    ALLOCATOR(desc_of_hull.allocator),
#if DIM == 2
    PLACE(tolerance, SIZES),
    PLACE(visit_of_outline, POINTER),
    PLACE(mask.kind, AMOUNTS),
    PLACE(a_of_masks.kind, AMOUNTS),
    PLACE(b_of_masks.kind, AMOUNTS),
    PLACE(image.pixels, POINTER),
    PLACE(image.width, AMOUNTS, ""),
    PLACE(image.height, AMOUNTS, ""),
    PLACE(image.format, AMOUNTS),
    PLACE(image.stride, COUNT),
    PLACE(options.threshold, AMOUNTS),
    PLACE(options.cell_size, SIZES),
    PLACE(options.region, AMOUNTS),
    ALLOCATOR(options.allocator),
    PLACE(desc_of_polygon.points, POINTER),
    CORNERS(desc_of_polygon, ".points"),
    PLACE(desc_of_polygon.count, COUNT),
    ALLOCATOR(desc_of_polygon.allocator),
    PLACE(desc_of_chain.points, POINTER),
    CORNERS(desc_of_chain, ".points"),
    PLACE(desc_of_chain.count, COUNT),
    ALLOCATOR(desc_of_chain.allocator),
    PLACE(desc_of_tilemap.width, AMOUNTS),
    PLACE(desc_of_tilemap.height, AMOUNTS),
    PLACE(desc_of_tilemap.cell_size, SIZES),
    PLACE(desc_of_tilemap.tiles, POINTER),
    PLACE(desc_of_tilemap.tile_count, COUNT),
    ALLOCATOR(desc_of_tilemap.allocator),
    WITHIN(desc_of_tilemap, tile.shapes, POINTER, ".tiles[0].shapes"),
    WITHIN(desc_of_tilemap, tile.shape_count, COUNT, ".tiles[0].shapes"),
    WITHIN(desc_of_tilemap, tile.frame, NUMBERS, ".tiles[0].frame"),
    WITHIN(desc_of_tilemap, tile_shape.shape.radius, SIZES, ".tiles[0].shapes[0].shape"),
    WITHIN(desc_of_tilemap, tile_shape.offset, NUMBERS, ".tiles[0].shapes[0].offset"),
#else
    PLACE(desc_of_mesh.vertices, POINTER),
    CORNERS(desc_of_mesh, ".vertices"),
    PLACE(desc_of_mesh.vertex_count, COUNT),
    PLACE(desc_of_mesh.indices, POINTER),
    PLACE(desc_of_mesh.triangle_count, COUNT),
    ALLOCATOR(desc_of_mesh.allocator),
    PLACE(desc_of_heightfield.heights, POINTER),
    WITHIN(desc_of_heightfield, heights[3], NUMBERS, ".heights[3]"),
    PLACE(desc_of_heightfield.width, AMOUNTS),
    PLACE(desc_of_heightfield.depth, AMOUNTS),
    PLACE(desc_of_heightfield.cell_size, SIZES),
    ALLOCATOR(desc_of_heightfield.allocator),
    PLACE(desc_of_voxels.width, AMOUNTS),
    PLACE(desc_of_voxels.height, AMOUNTS),
    PLACE(desc_of_voxels.depth, AMOUNTS),
    PLACE(desc_of_voxels.cell_size, SIZES),
    ALLOCATOR(desc_of_voxels.allocator),
#endif
    {0}};

#endif
