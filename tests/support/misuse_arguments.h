// Good arguments for every function of the core, in a small world that has one of everything.
#ifndef TACTUS_TESTS_MISUSE_ARGUMENTS_H
#define TACTUS_TESTS_MISUSE_ARGUMENTS_H

#include "support/concaves.h"
#include "support/misuse_trials.h"
#include "support/worlds.h"

static struct Arguments {
    World *world;
    TAC(index) *index;
    BodyHandle body, body_of_mover, character, a_of_bodies, b_of_bodies;
    ColliderHandle collider, collider_of_cells, collider_of_surface;
    Shape shape, a, b, brush, shape_of_cells, shape_of_surface;
    Pose pose, pose_a, pose_b, offset, target;
    Vec position, velocity, gravity, scale, one_way, force, impulse, point, motion;
    Spin angular_velocity, torque, impulse_of_spin;
    Rotation rotation;
    Ray ray, rays[2];
    Aabb region, boxes[2];
    Pair pairs[2];
    Vec vertices[2], corners[3];
    Filter filter;
    float dt;
    int layer, a_of_layers, b_of_layers;
    const char *name;
    tac_body_type type;
    tac_gait gait;
    TAC(physics) physics;
    TAC(material) material;
    TAC(coords) size;
    TAC(listener) *listener;
    tac_ray_fn *visit;
    Vec origin;
    TAC(snapshot) *snapshot, *snapshot_of_save;
    TAC(draw_desc) desc_of_draw;
    WorldDesc desc_of_world;
    TAC(index_desc) desc_of_index;
    BodyDesc desc_of_body;
    ColliderDesc desc_of_collider;
    TAC(move_desc) desc_of_move;
    TAC(hull_desc) desc_of_hull;
#if DIM == 2
    Shape mask;
    Shape a_of_masks, b_of_masks;
    float tolerance;
    tac2_outline_fn *visit_of_outline;
    tac_image image;
    tac_mask_options options;
    tac2_polygon_desc desc_of_polygon;
    tac2_chain_desc desc_of_chain;
    tac2_tilemap_desc desc_of_tilemap;
    tac2_tile tile;
    tac2_tile_shape tile_shape;
#else
    tac3_mesh_desc desc_of_mesh;
    tac3_heightfield_desc desc_of_heightfield;
    tac3_voxels_desc desc_of_voxels;
    float heights[4];
#endif
    tac_pixel corners_of_masks[2];
    // For results.
    uint32_t hits_of_batch[2], ids[2];
    Contact contacts_of_batch[2];
    Cast casts[2];
    Hit hits[2];
    Party found[2];
    Event events[2];
    ColliderHandle colliders[2];
    tac_neighbour neighbours[2];
    TAC(part_contact) contacts[2];
    TAC(placement) moved[2];
    TAC(cell) cells[2];
    TAC(bump) bumps[2];
} in;

static Heap heap;

static inline void ignore_event(World *world, const Event *event, void *context) {
    (void)world, (void)event, (void)context;
}

static inline float ignore_box(uint32_t id, float distance, float reach, void *context) {
    return (void)id, (void)distance, (void)context, reach;
}

static inline void ignore_line(Vec from, Vec to, const TAC(style) *style, void *context) {
    (void)from, (void)to, (void)style, (void)context;
}

static inline void ignore_outline(const Vec *points, size_t count, void *context) {
    (void)points, (void)count, (void)context;
}

static inline void choose_values(void) {
    Shape pill = TAC(capsule)((Vec){0}, vec_xyz(0, 0.25f, 0), 1);
    Ray ray = {vec_xyz(-5, 0.5f, 0.25f), vec_xyz(1, 0, 0), 50};
    Aabb box = {vec_xyz(-1, -1, -1), vec_xyz(1, 1, 1)};
    in = (struct Arguments){.dt = 0.25f, .name = "default", .type = TAC_KINEMATIC};
    in.shape = in.a = in.b = in.brush = in.desc_of_collider.shape = pill;
    in.ray = in.rays[0] = in.rays[1] = ray;
    in.region = in.boxes[0] = in.boxes[1] = box;
    in.pairs[0] = in.pairs[1] = (Pair){&in.a, &in.b};
    in.position = in.velocity = in.force = in.impulse = in.scale = in.motion = vec_xyz(2, 2, 2);
    in.corners[1].x = in.corners[2].y = 1;
    in.pose_b.position.x = 0.5f;
    in.listener = ignore_event;
    in.visit = ignore_box;
    in.desc_of_draw.line = ignore_line;
    in.desc_of_body.type = TAC_DYNAMIC;
    in.desc_of_move.motion.y = -3;
    in.desc_of_world = (WorldDesc){.gravity.y = -10, .allocator = allocator_on(&heap)};
    in.desc_of_index.allocator = allocator_on(&heap);
    in.desc_of_world.on_error = in.desc_of_index.on_error = hear_error;
    in.desc_of_world.error_context = in.desc_of_index.error_context = &heard;
    in.desc_of_hull = (TAC(hull_desc)){in.corners, 3, 0, allocator_on(&heap)};
}

// All of the cells are solid.
static inline void describe_levels(void) {
    static const uint8_t cells[8] = {255, 255, 255, 255, 255, 255, 255, 255};
    tac_allocator allocator = allocator_on(&heap);
#if DIM == 2
    in.visit_of_outline = ignore_outline;
    in.image = (tac_image){cells, 2, 2, TAC_PIXELS_ALPHA};
    in.options = (tac_mask_options){.region = {0, 0, 2, 2}, .allocator = allocator};
    in.desc_of_polygon = (tac2_polygon_desc){in.corners, 3, allocator};
    in.desc_of_chain = (tac2_chain_desc){in.corners, 3, .allocator = allocator};
    in.tile_shape.shape = ball_of(1);
    in.tile = (tac2_tile){&in.tile_shape, 1};
    in.desc_of_tilemap =
        (tac2_tilemap_desc){2, 2, .tiles = &in.tile, .tile_count = 1, .allocator = allocator};
    in.shape_of_cells = tac2_mask(&in.image, &in.options, NULL);
    in.mask = in.a_of_masks = in.b_of_masks = in.shape_of_cells;
    in.shape_of_surface = tac2_chain(&in.desc_of_chain, NULL);
#else
    static const uint32_t triangle[] = {0, 1, 2};
    in.desc_of_mesh = (tac3_mesh_desc){in.corners, 3, triangle, 1, allocator};
    in.desc_of_heightfield = (tac3_heightfield_desc){in.heights, 2, 2, 1, allocator};
    in.desc_of_voxels = (tac3_voxels_desc){2, 2, 2, cells, 1, allocator};
    in.shape_of_cells = tac3_voxels(&in.desc_of_voxels, NULL);
    in.shape_of_surface = tac3_mesh(&in.desc_of_mesh, NULL);
#endif
    for (int k = 0; k < DIM; k++)
        in.size.at[k] = 1;
}

static inline Thing add_to_scene(tac_body_type type, float x, float y, Shape shape) {
    return add_thing(in.world, (BodyDesc){type, vec_xyz(x, y, 0)}, (ColliderDesc){shape});
}

// The stale handles' slots are in use again, and the foreign ones differ only by their world.
static inline void set_up_scene(void) {
    heap = (Heap){0};
    choose_values();
    describe_levels();
    World *other = strict_world((WorldDesc){0});
    in.world = TAC(world_create)(&in.desc_of_world);
    Thing gone = add_ball(in.world, 0);
    EXPECT_OK(TAC(body_destroy)(other, add_ball(other, 0).body));
    EXPECT_OK(TAC(body_destroy)(in.world, gone.body));
    Thing foreign = add_ball(other, 0);
    TAC(world_destroy)(other);
    memcpy(subject.stale, &gone, sizeof gone);
    memcpy(subject.foreign, &foreign, sizeof foreign);

    Thing crate = add_to_scene(TAC_DYNAMIC, 0, 0, TAC(box)(vec_xyz(1, 1, 1)));
    in.body = in.a_of_bodies = crate.body;
    in.collider = crate.collider;
    in.b_of_bodies = add_to_scene(TAC_STATIC, 0, -1, TAC(box)(vec_xyz(20, 1, 20))).body;
    in.character = add_to_scene(TAC_CHARACTER, 4, 0.5f, ball_of(1)).body;
    in.body_of_mover = add_to_scene(TAC_KINEMATIC, 0, 9, ball_of(1)).body;
    in.collider_of_cells = add_to_scene(TAC_STATIC, 20, 0, in.shape_of_cells).collider;
    in.collider_of_surface = add_to_scene(TAC_STATIC, 30, 0, in.shape_of_surface).collider;
    EXPECT_OK(TAC(body_set_velocity)(in.world, in.body_of_mover, in.velocity));
    for (int steps = 0; !TAC(body_asleep)(in.world, in.body); steps++) {
        EXPECT(steps < 100);
        step(in.world, 0.05f);
    }
    in.filter = in.desc_of_move.filter = (Filter){.ignore = &in.body_of_mover, .ignore_count = 1};
    EXPECT_OK(TAC(world_save)(in.world, &in.snapshot));
    in.index = TAC(index_create)(&in.desc_of_index);
    EXPECT_OK(TAC(index_set)(in.index, NULL, in.boxes, 2));
}

static inline void tear_down_scene(void) {
    TAC(world_destroy)(in.world);
    TAC(snapshot_destroy)(in.snapshot);
    TAC(snapshot_destroy)(in.snapshot_of_save);
    TAC(index_destroy)(in.index);
    TAC(shape_release)(&in.shape_of_cells);
    TAC(shape_release)(&in.shape_of_surface);
    EXPECT(heap.bytes == 0);
}

// An edit of a shape that a collider shares would first have copied it.
static inline uint64_t digest_scene(void) {
    uint64_t digest = TAC(world_checksum)(in.world);
    tac_neighbour nearest[3] = {0};
    EXPECT(digest != 0 && TAC(index_nearest)(in.index, vec_xyz(9, 0, 0), 0, nearest, 3) > 0);
    const void *shared[] = {TAC(collider_get)(in.world, in.collider_of_cells).shape.geometry,
                            TAC(collider_get)(in.world, in.collider_of_surface).shape.geometry};
    bool edited[] = {in.shape_of_cells.geometry != shared[0],
                     in.shape_of_surface.geometry != shared[1]};
    DIGEST(&digest, nearest);
    DIGEST(&digest, edited);
    return digest;
}

static inline void step_scene(void) { step(in.world, 0.05f); }

#endif
