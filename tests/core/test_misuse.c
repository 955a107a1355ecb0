// Every function of the core, with each of its arguments bad in each way that it can be.
#include "support/misuse_places.h"

static bool no_shape(Shape shape) {
    bool none = shape.kind == TAC_SHAPE_NONE && !shape.geometry;
    TAC(shape_release)(&shape);
    return none;
}

static bool no_world(World *world) {
    bool none = !world;
    TAC(world_destroy)(world);
    return none;
}

static bool no_index(TAC(index) *index) {
    bool none = !index;
    TAC(index_destroy)(index);
    return none;
}

static bool no_body(BodyDesc desc) { return desc.type == 0 && !*desc.name && !*desc.tag; }

static bool no_contact(Contact contact) {
    return same_bits(&contact, &(Contact){0}, sizeof contact);
}

static bool no_gap(Gap gap) { return same_bits(&gap, &(Gap){0}, sizeof gap); }

#define NO_LAYER(layer) ((layer) == -1)
#define NO_MOVE(move) ((move).bump_count == 0)
#define NO_BOX(box) ((box).max.x == 0)
#define NO_CELL(coords) ((coords).at[0] == 0)
#define NO_MASS(result) ((result).mass == 0)
#define NO_COLLIDER(desc) ((desc).shape.kind == TAC_SHAPE_NONE)
#define NO_MASK(info) ((info).width == 0)

TEST(pair_tests) {
    TRY(TAC(shape_check), ZERO, NEEDED(shape), &heard);
    TRY(TAC(overlap), ZERO, NEEDED(a), in.pose_a, NEEDED(b), in.pose_b, &heard);
    TRY(TAC(collide), no_contact, NEEDED(a), in.pose_a, NEEDED(b), in.pose_b, &heard);
    TRY(TAC(collide_parts), ZERO, NEEDED(a), in.pose_a, NEEDED(b), in.pose_b, LIST(contacts),
        &heard);
    TRY(TAC(distance), no_gap, NEEDED(a), in.pose_a, NEEDED(b), in.pose_b, &heard);
    TRY(TAC(sweep), NO_HIT, NEEDED(a), in.pose_a, in.motion, NEEDED(b), in.pose_b, &heard);
    TRY(TAC(raycast), NO_HIT, in.ray, NEEDED(shape), in.pose, &heard);
    TRY(TAC(contains), ZERO, NEEDED(shape), in.pose, in.point, &heard);
    TRY(TAC(bounds), NO_BOX, NEEDED(shape), in.pose, &heard);
    TRY(TAC(overlap_batch), ZERO, LIST(pairs), NEEDED(hits_of_batch[0]), &heard);
    TRY(TAC(collide_batch), ZERO, LIST(pairs), NEEDED(hits_of_batch[0]),
        NEEDED(contacts_of_batch[0]), &heard);
    TRY(TAC(raycast_batch), ZERO, LIST(rays), NEEDED(shape), in.pose, NEEDED(casts[0]), &heard);
}

TEST(builders) {
    TRY(TAC(hull), no_shape, NEEDED(desc_of_hull), &heard);
#if DIM == 2
    TRY(tac2_polygon, no_shape, NEEDED(desc_of_polygon), &heard);
    TRY(tac2_chain, no_shape, NEEDED(desc_of_chain), &heard);
    TRY(tac2_tilemap, no_shape, NEEDED(desc_of_tilemap), &heard);
    TRY(tac2_mask, no_shape, NEEDED(image), &in.options, &heard);
    TRY(tac2_mask_info, NO_MASK, NEEDED(mask), &heard);
    TRY(tac2_mask_pixel, ZERO, NEEDED(mask), 0, 0, &heard);
    TRY(tac2_mask_overlap, ZERO, NEEDED(a_of_masks), NEEDED(b_of_masks), 0, 0, NULL, &heard);
    TRY(tac2_mask_overlap_batch, ZERO, NEEDED(a_of_masks), NEEDED(b_of_masks),
        LIST(corners_of_masks), NEEDED(hits_of_batch[0]), &heard);
    TRY(tac2_mask_area, ZERO, NEEDED(a_of_masks), NEEDED(b_of_masks), 0, 0, &heard);
#else
    TRY(tac3_mesh, no_shape, NEEDED(desc_of_mesh), &heard);
    TRY(tac3_heightfield, no_shape, NEEDED(desc_of_heightfield), &heard);
    TRY(tac3_voxels, no_shape, NEEDED(desc_of_voxels), &heard);
#endif
}

TEST(edits) {
    TAC(coords) first = {0};
    TRY(TAC(shape_cells), NO_CELL, NEEDED(shape_of_cells), &heard);
    TRY(TAC(shape_cell), ZERO, NEEDED(shape_of_cells), first, &heard);
    TRY(TAC(shape_cell_of), NO_CELL, NEEDED(shape_of_cells), 1, &heard);
    TRY(TAC(shape_fill), FAILS, NEEDED(shape_of_cells), first, in.size, 0, &heard);
    TRY(TAC(shape_paint), FAILS, NEEDED(shape_of_cells), NEEDED(brush), in.pose, 0, &heard);
    TRY(TAC(shape_set_vertices), FAILS, NEEDED(shape_of_surface), 0, LIST(vertices), &heard);
    TRY(TAC(collider_fill), FAILS, in.world, in.collider_of_cells, first, in.size, 0);
    TRY(TAC(collider_paint), FAILS, in.world, in.collider_of_cells, NEEDED(brush), in.pose, 0);
    TRY(TAC(collider_set_vertices), FAILS, in.world, in.collider_of_surface, 0, LIST(vertices));
}

TEST(an_index) {
    TRY(TAC(index_create), no_index, &in.desc_of_index);
    TRY(TAC(index_set), FAILS, in.index, NULL, LIST(boxes));
    TRY(TAC(index_set_layers), FAILS, in.index, 0, 2, 2);
    TRY(TAC(index_remove), FAILS, in.index, 0);
    TRY(TAC(index_pairs), NO_STATUS, in.index);
    TRY(TAC(index_overlap), ZERO, in.index, in.region, 0, LIST(ids));
    TRY(TAC(index_raycast), FAILS, in.index, in.ray, 0, in.visit, NULL);
    TRY(TAC(index_nearest), ZERO, in.index, in.point, 0, LIST(neighbours));
    TRY(TAC(index_cells), ZERO, in.index, LIST(cells));
}

TEST(a_world_and_its_layers) {
    TRY(TAC(world_create), no_world, &in.desc_of_world);
    TRY(TAC(world_set_gravity), FAILS, in.world, in.gravity);
    TRY(TAC(world_step), FAILS, in.world, in.dt);
    TRY(TAC(world_moved), ZERO, in.world, LIST(moved));
    TRY(TAC(world_cells), ZERO, in.world, LIST(cells));
    TRY(TAC(world_touching), ZERO, in.world, LIST(events));
    TRY(TAC(world_listen), FAILS, in.world, TAC_STAY, in.listener, NULL);
    TRY(TAC(world_set_contact_hook), FAILS, in.world, NULL, NULL);
    TRY(TAC(layer_add), NO_LAYER, in.world, in.name);
    TRY(TAC(layer_set_collides), FAILS, in.world, in.a_of_layers, in.b_of_layers, false);
    TRY(TAC(layer_collides_with), ZERO, in.world, in.layer);
}

TEST(bodies) {
    TRY(TAC(body_create), NO_HANDLE, in.world, &in.desc_of_body);
    TRY(TAC(body_destroy), FAILS, in.world, in.body);
    TRY(TAC(body_get), no_body, in.world, in.body);
    TRY(TAC(body_colliders), ZERO, in.world, in.body, LIST(colliders));
    TRY(TAC(body_set_position), FAILS, in.world, in.body, in.position);
    TRY(TAC(body_set_rotation), FAILS, in.world, in.body, in.rotation);
    TRY(TAC(body_move_to), FAILS, in.world, in.body_of_mover, in.target);
    TRY(TAC(body_set_velocity), FAILS, in.world, in.body, in.velocity);
    TRY(TAC(body_set_angular_velocity), FAILS, in.world, in.body, in.angular_velocity);
    TRY(TAC(body_set_type), FAILS, in.world, in.body, in.type);
    TRY(TAC(body_set_fast), FAILS, in.world, in.body, true);
    TRY(TAC(body_set_gait), FAILS, in.world, in.body, in.gait);
    TRY(TAC(body_set_enabled), FAILS, in.world, in.body, false);
    TRY(TAC(body_set_tag), FAILS, in.world, in.body, "Tag");
    TRY(TAC(body_set_user_data), FAILS, in.world, in.body, &heap);
    TRY(TAC(body_set_excluded), FAILS, in.world, in.a_of_bodies, in.b_of_bodies, true);
    TRY(TAC(body_touching), ZERO, in.world, in.body, LIST(events));
    TRY(TAC(body_listen), FAILS, in.world, in.body, TAC_STAY, in.listener, NULL);
}

TEST(rigid_bodies_and_characters) {
    TRY(TAC(body_set_physics), FAILS, in.world, in.body, in.physics);
    TRY(TAC(body_mass), NO_MASS, in.world, in.body);
    TRY(TAC(body_apply_force), FAILS, in.world, in.body, in.force, &in.point);
    TRY(TAC(body_apply_torque), FAILS, in.world, in.body, in.torque);
    TRY(TAC(body_apply_impulse), FAILS, in.world, in.body, in.impulse, &in.point);
    TRY(TAC(body_apply_angular_impulse), FAILS, in.world, in.body, in.impulse_of_spin);
    TRY(TAC(body_asleep), ZERO, in.world, in.body);
    TRY(TAC(body_wake), FAILS, in.world, in.body);
    TRY(TAC(world_move), NO_MOVE, in.world, NEEDED(shape), in.pose, NEEDED(desc_of_move),
        LIST(bumps));
    TRY(TAC(character_get), NO_MOVE, in.world, in.character, LIST(bumps));
    TRY(TAC(character_drop), FAILS, in.world, in.character);
}

TEST(colliders) {
    TRY(TAC(collider_create), NO_HANDLE, in.world, in.body, NEEDED(desc_of_collider));
    TRY(TAC(collider_destroy), FAILS, in.world, in.collider);
    TRY(TAC(collider_get), NO_COLLIDER, in.world, in.collider);
    TRY(TAC(collider_body), NO_HANDLE, in.world, in.collider);
    TRY(TAC(collider_set_shape), FAILS, in.world, in.collider, in.shape);
    TRY(TAC(collider_set_offset), FAILS, in.world, in.collider, in.offset);
    TRY(TAC(collider_set_scale), FAILS, in.world, in.collider, in.scale);
    TRY(TAC(collider_set_one_way), FAILS, in.world, in.collider, in.one_way);
    TRY(TAC(collider_set_material), FAILS, in.world, in.collider, in.material);
    TRY(TAC(collider_set_layer), FAILS, in.world, in.collider, in.layer);
    TRY(TAC(collider_set_enabled), FAILS, in.world, in.collider, false);
    TRY(TAC(collider_set_user_data), FAILS, in.world, in.collider, &heap);
    TRY(TAC(collider_set_trigger), FAILS, in.world, in.collider, true);
}

TEST(queries) {
    TRY(TAC(world_raycast), NO_HIT, in.world, in.ray, in.filter);
    TRY(TAC(world_raycast_batch), FAILS, in.world, LIST(rays), in.filter, NEEDED(hits[0]));
    TRY(TAC(world_raycast_any), ZERO, in.world, in.ray, in.filter);
    TRY(TAC(world_raycast_all), ZERO, in.world, in.ray, in.filter, LIST(hits));
    TRY(TAC(world_sweep), NO_HIT, in.world, NEEDED(shape), in.pose, in.motion, in.filter);
    TRY(TAC(world_overlap), ZERO, in.world, NEEDED(shape), in.pose, in.filter, LIST(found));
    TRY(TAC(world_point), ZERO, in.world, in.point, in.filter, LIST(found));
    TRY(TAC(world_nearest), ZERO, in.world, in.point, in.filter, LIST(hits));
    TRY(TAC(world_explain), NO_STATUS, in.world, in.a_of_bodies, in.b_of_bodies);
}

TEST(rollback_and_drawing) {
    TRY(TAC(world_checksum), ZERO, in.world);
    TRY(TAC(world_save), FAILS, in.world, NEEDED(snapshot_of_save));
    TRY(TAC(world_restore), FAILS, in.world, in.snapshot);
    TRY(TAC(world_shift_origin), FAILS, in.world, in.origin);
    TRY(TAC(world_draw), FAILS, in.world, NEEDED(desc_of_draw));
    TRY(TAC(shape_draw), FAILS, NEEDED(shape), in.pose, NEEDED(desc_of_draw), &heard);
#if DIM == 2
    TRY(tac2_mask_trace, ZERO, NEEDED(mask), in.tolerance, in.visit_of_outline, NULL, &heard);
#endif
}

static bool is_refused(Shape shape) { return !TAC(shape_check)(&shape, NULL); }

static bool is_refused_turn(Rotation rotation) {
    return !TAC(contains)(&in.shape, (Pose){.rotation = rotation}, (Vec){0}, NULL);
}

static void check_bad_number_is_passed_on(float bad) {
    Vec one = vec_xyz(1, 1, 1), vec = vec_xyz(1, bad, 1);
    TAKES(TAC(box), is_refused, vec);
    TAKES(TAC(box_between), is_refused, (Vec){0}, vec);
    TAKES(TAC(capsule), is_refused, one, one, bad);
#if DIM == 2
    TAKES(tac2_circle, is_refused, bad);
#else
    TAKES(tac3_sphere, is_refused, bad);
    TAKES(tac3_cylinder, is_refused, bad, 1);
    TAKES(tac3_cylinder, is_refused, 1, bad);
#endif
    if (bad == -1)
        return;
    TAKES(TAC(capsule), is_refused, vec, one, 1);
    TAKES(TAC(shape_scaled), is_refused, in.shape, vec);
    TAKES(TAC(shape_scaled), is_refused, in.shape_of_cells, vec);
#if DIM == 2
    TAKES(tac2_rotation_of, is_refused_turn, bad);
    TAKES(tac2_angle_of, isnan, (Rotation){bad, bad});
#else
    TAKES(tac3_rotation_of, is_refused_turn, one, bad);
    TAKES(tac3_rotation_of, is_refused_turn, vec, 1);
#endif
}

TEST(a_bad_value_is_refused_where_it_is_used) {
    static const float bad[] = {NAN, INFINITY, -INFINITY, -1};
    set_up_scene();
    for (int i = 0; i < LENGTH(bad); i++)
        check_bad_number_is_passed_on(bad[i]);
    tear_down_scene();
}

// They are too small to check anything. With a NaN in it, a box or a ball overlaps nothing.
TEST(the_inline_tests_say_no_to_a_nan) {
    Vec nan = vec_xyz(0, NAN, 0), one = vec_xyz(1, 1, 1);
    TAKES(TAC(aabbs_overlap), ZERO, (Aabb){nan, one}, (Aabb){.max = one});
#if DIM == 2
    TAKES(tac2_circles_overlap, ZERO, nan, 1, one, 9);
#else
    TAKES(tac3_spheres_overlap, ZERO, nan, 1, one, 9);
#endif
}

#define IS_THIS_VERSION(version) (strcmp(version, TAC_VERSION) == 0)
#define NO_EVENTS(events) ((events).count == 0)
#define NO_STATS(stats) ((stats).bytes == 0)
#define SAYS_NULL(error) strstr((error).message, " is null")

TEST(asking_is_never_an_error) {
    set_up_scene();
    heard = (tac_error){0};
    const uint64_t *handles[] = {(uint64_t[2]){0}, subject.stale, subject.foreign};
    for (int i = 0; i < LENGTH(handles); i++) {
        TAKES(TAC(body_exists), ZERO, in.world, (BodyHandle){handles[i][0]});
        TAKES(TAC(collider_exists), ZERO, in.world, (ColliderHandle){handles[i][1]});
    }
    TAKES(TAC(body_exists), ZERO, NULL, in.body);
    TAKES(TAC(collider_exists), ZERO, NULL, in.collider);
    TAKES(TAC(layer_find), NO_LAYER, NULL, in.name);
    TAKES(TAC(layer_find), NO_LAYER, in.world, NULL);
    TAKES(TAC(layer_name), ZERO, NULL, 0);
    TAKES(TAC(layer_name), ZERO, in.world, -1);
    TAKES(TAC(world_events), NO_EVENTS, NULL);
    TAKES(TAC(world_stats), NO_STATS, NULL);
    TAKES(TAC(world_last_error), SAYS_NULL, NULL);
    TAKES(TAC(index_last_error), SAYS_NULL, NULL);
    TAKES(tac_version, IS_THIS_VERSION, );
    TAKES(tac_simd_available, ZERO, (tac_simd)-1);
    TAKES(tac_simd_name, ZERO, (tac_simd)-1);
    TAKES(tac_index_kind_name, ZERO, (tac_index_kind)-1);
    TAKES(tac_reason_name, ZERO, (tac_reason)-1);
    IGNORES(TAC(world_destroy), NULL);
    IGNORES(TAC(index_destroy), NULL);
    IGNORES(TAC(snapshot_destroy), NULL);
    IGNORES(TAC(shape_retain), NULL);
    IGNORES(TAC(shape_release), NULL);
    EXPECT(heard.status == TAC_OK);
    tear_down_scene();
}

int main(void) {
    subject = (Subject){set_up_scene, tear_down_scene, digest_scene, step_scene, core_places};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pair_tests),
        cmocka_unit_test(builders),
        cmocka_unit_test(edits),
        cmocka_unit_test(an_index),
        cmocka_unit_test(a_world_and_its_layers),
        cmocka_unit_test(bodies),
        cmocka_unit_test(rigid_bodies_and_characters),
        cmocka_unit_test(colliders),
        cmocka_unit_test(queries),
        cmocka_unit_test(rollback_and_drawing),
        cmocka_unit_test(a_bad_value_is_refused_where_it_is_used),
        cmocka_unit_test(the_inline_tests_say_no_to_a_nan),
        cmocka_unit_test(asking_is_never_an_error),
        cmocka_unit_test(every_bad_call_was_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
