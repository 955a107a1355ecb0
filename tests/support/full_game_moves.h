// What a player of the full game can do. Each move draws its own arguments.
#ifndef TACTUS_TESTS_FULL_GAME_MOVES_H
#define TACTUS_TESTS_FULL_GAME_MOVES_H

#include "support/full_game.h"

static inline TAC(material) any_material(const FullGame *game) {
    TAC(material) material = {any_size(game, 2)};
    material.friction = any_size(game, 0.8f);
    material.restitution = one_in(2) ? any_size(game, 0.3f) : 0;
    material.surface_velocity = one_in(4) ? any_vec(game, 1) : (Vec){0};
    return material;
}

static inline TAC(physics) any_physics(const FullGame *game) {
    TAC(physics) physics = {any_size(game, 1)};
    physics.damping = physics.angular_damping = any_size(game, 2);
    physics.mass = one_in(2) ? any_size(game, 3) : 0;
    physics.max_speed = one_in(4) ? any_size(game, 9) : 0;
    physics.locks = one_in(3) ? (unsigned)random_below(64) : 0;
    physics.has_centre = one_in(4);
    physics.centre = any_vec(game, 0.2f);
    return physics;
}

static inline ColliderDesc any_collider(const FullGame *game) {
    ColliderDesc desc = {game->shapes[random_below(one_in(3) ? SHAPES : FORM_LARGE_HULL)]};
    desc.offset = one_in(4) ? random_pose(any_size(game, 0.5f)) : (Pose){0};
    desc.scale.x = any_size(game, one_in(8) ? -1 : 1);
    desc.scale.y = one_in(2) ? desc.scale.x : 0;
    desc.layer = random_below(2);
    desc.trigger = one_in(8);
    desc.one_way.y = one_in(10);
    desc.material = one_in(3) ? any_material(game) : (TAC(material)){0};
    return desc;
}

static inline void spawn(FullGame *game) {
    Pose pose = any_pose(game);
    BodyDesc body = {one_in(2) ? TAC_DYNAMIC : (tac_body_type)random_below(4), pose.position,
                     pose.rotation};
    body.velocity = body.type == TAC_STATIC ? (Vec){0} : any_vec(game, one_in(6) ? 40 : 2);
    body.fast = one_in(5);
    body.tag = one_in(2) ? "Crate" : "Enemy";
    body.gait.step_height = one_in(2) ? any_size(game, 0.3f) : 0;
    body.physics = one_in(3) ? any_physics(game) : (TAC(physics)){0};
    add_player(game, body, any_collider(game));
}

static inline void despawn(FullGame *game) {
    Roster *roster = &game->roster;
    int which = random_below(roster->count);
    if (which <= LEVEL_KINDS)
        return;
    CALL(game, body_destroy, roster->things[which].body);
    roster->things[which] = roster->things[--roster->count];
}

static inline void steer(FullGame *game) {
    BodyHandle body = any_thing(game).body;
    tac_body_type type = TAC(body_get)(game->world, body).type;
    Vec push = any_vec(game, 5);
    Spin spin = random_spin(any_size(game, 3));
    Pose pose = any_pose(game);
    if (type == TAC_DYNAMIC && one_in(2)) {
        CALL(game, body_apply_impulse, body, push, &pose.position);
        CALL(game, body_apply_force, body, push, NULL);
        CALL(game, body_apply_torque, body, spin);
    } else if (type == TAC_KINEMATIC && one_in(2)) {
        CALL(game, body_move_to, body, pose);
    } else if (type == TAC_CHARACTER && one_in(4)) {
        CALL(game, character_drop, body);
    } else if (type != TAC_STATIC) {
        CALL(game, body_set_velocity, body, push);
        CALL(game, body_set_angular_velocity, body, spin);
    }
}

static inline void alter_body(FullGame *game) {
    BodyHandle body = any_thing(game).body, other = any_thing(game).body;
    int choice = random_below(8), value = random_below(4);
    Pose pose = any_pose(game);
    TAC(physics) physics = any_physics(game);
    if (choice == 0)
        CALL(game, body_set_type, body, (tac_body_type)value);
    if (choice == 1)
        CALL(game, body_set_enabled, body, value > 0);
    if (choice == 2)
        CALL(game, body_set_fast, body, value > 1);
    if (choice == 3)
        CALL(game, body_set_position, body, pose.position);
    if (choice == 4)
        CALL(game, body_set_rotation, body, pose.rotation);
    if (choice == 5)
        CALL(game, body_set_physics, body, physics);
    if (choice == 6 && body.id != other.id)
        CALL(game, body_set_excluded, body, other, value > 0);
    if (choice == 7)
        CALL(game, body_set_tag, body, value > 1 ? "Coin" : "Key");
}

static inline void alter_collider(FullGame *game) {
    Thing thing = any_thing(game);
    ColliderDesc desc = any_collider(game);
    int choice = random_below(9);
    if (choice == 0 && TAC(body_colliders)(game->world, thing.body, NULL, 0) < 3)
        CALL(game, collider_create, thing.body, &desc);
    if (choice == 1)
        CALL(game, collider_set_shape, thing.collider, desc.shape);
    if (choice == 2)
        CALL(game, collider_set_scale, thing.collider, desc.scale);
    if (choice == 3)
        CALL(game, collider_set_offset, thing.collider, desc.offset);
    if (choice == 4)
        CALL(game, collider_set_trigger, thing.collider, desc.layer);
    if (choice == 5)
        CALL(game, collider_set_enabled, thing.collider, desc.layer);
    if (choice == 6)
        CALL(game, collider_set_material, thing.collider, desc.material);
    if (choice == 7)
        CALL(game, collider_set_one_way, thing.collider, desc.offset.position);
    if (choice == 8)
        CALL(game, layer_set_collides, 1, desc.layer, !desc.trigger);
}

static inline void edit_level(FullGame *game) {
    ColliderHandle level = game->roster.things[1 + random_below(LEVEL_KINDS)].collider;
    Shape shape = TAC(collider_get)(game->world, level).shape;
    Shape brush = ball_of(any_size(game, 1.5f));
    Pose pose = random_pose(3);
    Vec vertex = any_vec(game, 1);
    TAC(coords) first, size;
    for (int k = 0; k < DIM; k++) {
        first.at[k] = random_below(2);
        size.at[k] = 1 + random_below(2);
    }
    uint32_t value = one_in(2);
    bool has_cells = TAC(shape_cells)(&shape, NULL).at[0] > 0;
    if (has_cells && one_in(2))
        CALL(game, collider_fill, level, first, size, value);
    else if (has_cells)
        CALL(game, collider_paint, level, &brush, pose, value);
    else if (shape.kind == TAC_SHAPE_CHAIN || shape.kind == TAC_SHAPE_MESH)
        CALL(game, collider_set_vertices, level, 3, &vertex, 1);
    else
        return;
    game->edits++;
}

static inline void look_around(FullGame *game) {
    Shape shape = game->shapes[random_below(FORM_LARGE_HULL)];
    Pose pose = any_pose(game);
    Vec motion = any_vec(game, 6);
    Hit hits[3] = {0};
    TAC(move) move;
    TAC(move_desc) walk = {motion, .up.y = 1, .gait.step_height = 0.3f, .was_on_floor = one_in(2)};
    ATTEMPT(game,
            hits[0] = TAC(world_raycast)(game->world, (Ray){pose.position, motion}, (Filter){0}));
    ATTEMPT(game, hits[1] = TAC(world_sweep)(game->world, &shape, pose, motion, (Filter){0}));
    CALL(game, world_nearest, pose.position, (Filter){0}, &hits[2], 1);
    ATTEMPT(game, move = TAC(world_move)(game->world, &shape, pose, &walk, NULL, 0));
    EXPECT(isfinite(gap_between(move.position, move.floor.normal)));
    DIGEST(&game->digest, move.position);
    for (int i = 0; i < LENGTH(hits); i++) {
        EXPECT(isfinite(gap_between(hits[i].point, hits[i].normal) + hits[i].distance));
        digest_hit(&game->digest, &hits[i]);
    }
}

// A listener that changes the world.
static inline void react(World *world, const Event *event, void *context) {
    FullGame *game = context;
    (void)world, (void)event;
    if (one_in(3))
        (one_in(2) ? despawn : spawn)(game);
    game->error.status = TAC_OK; // what was refused in here is no failure of the step
}

static inline void listen_to_one(FullGame *game) {
    BodyHandle body = any_thing(game).body;
    CALL(game, body_listen, body, TAC_ENTER, react, game);
}

static inline void save_or_restore(FullGame *game) {
    if (game->snapshot && one_in(2)) {
        CALL(game, world_restore, game->snapshot);
        game->roster = game->saved_roster;
        game->rollbacks++;
    } else {
        CALL(game, world_save, &game->snapshot);
        game->saved_roster = game->roster;
    }
}

static inline void shift_origin(FullGame *game) {
    Vec origin = any_vec(game, 0.5f);
    CALL(game, world_shift_origin, origin);
}

static inline void step_once(FullGame *game) {
    take_step(game, one_in(12) ? 0 : any_size(game, 1.0f / 30));
}

// Long enough for what lies still to fall asleep.
static inline void wait_a_while(FullGame *game) {
    for (int i = 0; i < 12; i++)
        take_step(game, 1.0f / 15);
}

static void (*const game_moves[])(FullGame *) = {
    spawn,        step_once,  steer,       save_or_restore, edit_level,    step_once,
    spawn,        alter_body, look_around, step_once,       listen_to_one, alter_collider,
    wait_a_while, despawn,    spawn,       steer,           shift_origin,  step_once};

#endif
