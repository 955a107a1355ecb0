// The scene with everything in it: on ground of each kind, rigid bodies of each shape and two
// characters, while the ground is edited and queried.
#ifndef TACTUS_TESTS_PORTABILITY_SCENE_LEVELS_H
#define TACTUS_TESTS_PORTABILITY_SCENE_LEVELS_H

#include "portability/scene_shapes.h"
#include "portability/stage.h"

// A plot is ground of one kind, and what is on it. The last one is a plain box.
enum { PLOTS = CONCAVE_KINDS + 1, PLOT_SIDE = DIM == 2 ? 12 : 6, PLOT_TOP = 3, LEVEL_STEPS = 40 };

typedef struct {
    Thing ground, walker, lift, crate;
} Plot;

static inline Vec in_plot(int plot, float x, float height, float z) {
    return vec_xyz(20.0f * (float)plot + x, PLOT_TOP + height, z);
}

static inline Vec middle_of_plot(int plot, float height) {
    return in_plot(plot, PLOT_SIDE * 0.5f, height, PLOT_SIDE * 0.5f);
}

#if DIM == 2
// Whole tiles, under a row of ramps that face either way.
static inline Shape ramped_map(const uint8_t *solid) {
    uint32_t cells[PLOT_SIDE * PLOT_SIDE];
    for (int i = 0; i < LENGTH(cells); i++)
        cells[i] = !solid[i]                      ? 0
                   : i / PLOT_SIDE < PLOT_TOP - 1 ? 2
                   : i % 2                        ? 1
                                                  : 1 | TAC_TILE_FLIP_X;
    tac2_tile_shape ramp = {hull_around((Vec[]){{0, 0}, {1, 0}, {1, 0.6f}}, 3, 0)};
    tac2_tilemap_desc desc = {PLOT_SIDE, PLOT_SIDE, cells, .tiles = &(tac2_tile){&ramp, 1},
                              .tile_count = 1};
    Shape map = checked(tac2_tilemap(&desc, NULL));
    tac2_shape_release(&ramp.shape);
    return map;
}
#endif

static inline Shape ground_of_plot(int plot) {
    uint8_t cells[PLOT_SIDE * PLOT_SIDE * PLOT_SIDE];
    float heights[LENGTH(cells)];
    for (int i = 0; i < LENGTH(cells); i++) {
        cells[i] = i / PLOT_SIDE % PLOT_SIDE < PLOT_TOP - one_in(6);
        heights[i] = PLOT_TOP - random_float(0, 0.4f);
    }
    if (plot == CONCAVE_KINDS)
        return TAC(box_between)((Vec){0}, vec_xyz(PLOT_SIDE, PLOT_TOP, PLOT_SIDE));
    tac_shape_kind kind = concave_kinds[plot];
#if DIM == 2
    if (kind == TAC_SHAPE_TILEMAP)
        return ramped_map(cells);
#endif
    return is_grid_kind(kind) ? grid_of(kind, cells, PLOT_SIDE)
                              : terrain_of(kind, heights, PLOT_SIDE, NULL);
}

static inline void drop_specimen(Stage *stage, int plot, int number) {
    Vec at = random_vec_between(1, PLOT_SIDE - 2);
    BodyDesc body = {TAC_DYNAMIC,
                     in_plot(plot, at.x, 0.6f + 0.15f * at.y, coordinate_of(at, DIM - 1)),
                     random_rotation(), .velocity.y = -3, .fast = number == FORM_BALL};
    body.angular_velocity = random_spin(3);
    Material material = {.friction = random_float(0.1f, 1), .restitution = number % 3 ? 0 : 0.4f};
    Thing thing =
        put_on_stage(stage, body, (ColliderDesc){specimen(number, 0.8f), .material = material});
    TAC(mass) mass = TAC(body_mass)(stage->world, thing.body);
    HASH(stage->take, mass.mass);
    HASH(stage->take, mass.centre);
    HASH(stage->take, mass.inertia);
}

static inline Thing add_walker(Stage *stage, Vec position, float speed, Shape shape) {
    BodyDesc body = {TAC_CHARACTER, position, .velocity = vec_xyz(speed, 0, 0.3f),
                     .gait.step_height = 0.4f};
    return put_on_stage(stage, body, (ColliderDesc){shape});
}

static inline Plot lay_out_plot(Stage *stage, int number) {
    Plot plot;
    plot.ground = put_on_stage(stage, (BodyDesc){.position = in_plot(number, 0, -PLOT_TOP, 0)},
                               (ColliderDesc){ground_of_plot(number)});
    for (int form = 0; form < FORM_LARGE_HULL; form++)
        drop_specimen(stage, number, form);
    drop_specimen(stage, number, FORM_LARGE_HULL + (number + 2) % PLOTS);
    plot.walker = add_walker(stage, in_plot(number, 1, 0.8f, 2), 2, upright_capsule(0.3f, 0.3f));
    add_walker(stage, in_plot(number, PLOT_SIDE - 1.5f, 1.5f, 2), -2, cylinder_of(0.3f, 1));
    plot.lift =
        put_on_stage(stage, (BodyDesc){TAC_KINEMATIC, in_plot(number, PLOT_SIDE - 2, 0.8f, 2)},
                     (ColliderDesc){box_of_size(2, 0.2f), .one_way.y = 1});
    put_on_stage(stage, (BodyDesc){.position = middle_of_plot(number, 1.5f)},
                 (ColliderDesc){ball_of(1), .trigger = true});
    // It sleeps on a shelf of its own, until it is kicked.
    put_on_stage(stage, (BodyDesc){.position = in_plot(number, -3, 0, 0)},
                 (ColliderDesc){box_of_size(2, 1)});
    plot.crate = put_on_stage(stage, (BodyDesc){TAC_DYNAMIC, in_plot(number, -3, 1, 0)},
                              (ColliderDesc){box_of_size(1, 1)});
    return plot;
}

static inline void edit_ground(Stage *stage, Thing ground, int number) {
    tac_shape_kind kind = TAC(collider_get)(stage->world, ground.collider).shape.kind;
    Shape brush = ball_of(1.3f);
    Vec dent = vec_xyz(3, PLOT_TOP - 1, 0);
    if (is_grid_kind(kind)) {
        Pose pit = {middle_of_plot(number, 0)};
        TAC(coords) first = {{1, PLOT_TOP}}, size = {{1, 1}};
        size.at[DIM - 1] = 2;
        EXPECT_OK(TAC(collider_paint)(stage->world, ground.collider, &brush, pit, 0));
        EXPECT_OK(TAC(collider_fill)(stage->world, ground.collider, first, size, 2));
    } else if (kind == TAC_SHAPE_CHAIN || kind == TAC_SHAPE_MESH) {
        EXPECT_OK(TAC(collider_set_vertices)(stage->world, ground.collider, 3, &dent, 1));
    } else {
        EXPECT_OK(TAC(collider_set_scale)(stage->world, ground.collider, vec_xyz(1.1f, 0.9f, 1)));
    }
}

// What the game does to a plot before step `now`.
static inline void tend_plot(Stage *stage, Plot plot, int number, int now) {
    World *world = stage->world;
    Vec corner = in_plot(number, -2.6f, 1.4f, 0.3f), lifted = state_of(world, plot.lift).position;
    lifted.y += 0.02f;
    EXPECT_OK(
        TAC(body_move_to)(world, plot.lift.body, (Pose){lifted, about_z(0.005f * (float)now)}));
    if (now == 15)
        edit_ground(stage, plot.ground, number);
    if (now == 20)
        EXPECT_OK(TAC(body_set_velocity)(world, plot.walker.body, vec_xyz(3, 4, 0)));
    if (now == 30) {
        EXPECT(TAC(body_asleep)(world, plot.crate.body));
        EXPECT_OK(TAC(body_apply_impulse)(world, plot.crate.body, vec_xyz(30, 1, 8), &corner));
    }
    if (now == 35)
        EXPECT_OK(TAC(body_destroy)(world, plot.walker.body));
}

// Its speed dies away through the denormals, which a processor may be told to flush.
static inline void add_drifter(Stage *stage) {
    Physics physics = {.gravity_scale = TAC_ZERO, .damping = 20, .never_sleeps = true};
    put_on_stage(stage, (BodyDesc){TAC_DYNAMIC, {0, 50}, .velocity.x = 1e-35f, .physics = physics},
                 (ColliderDesc){ball_of(1)});
}

static inline void play_levels(Take *take) {
    static Stage stage;
    static Event touching[1000];
    Plot plots[PLOTS];
    open_stage(&stage, take);
    add_drifter(&stage);
    for (int i = 0; i < PLOTS; i++)
        plots[i] = lay_out_plot(&stage, i);
    for (int now = 0; now < LEVEL_STEPS; now++) {
        for (int i = 0; i < PLOTS; i++)
            tend_plot(&stage, plots[i], i, now);
        step_stage(&stage, 1.0f / 30);
        query_stage(&stage, ray_near(middle_of_plot(now % PLOTS, 1), 2));
    }
    size_t count = TAC(world_touching)(stage.world, touching, LENGTH(touching));
    EXPECT(count > PLOTS && count <= LENGTH(touching));
    hash_events(take, touching, count);
    EXPECT(stage.event_types == (TAC_ENTER | TAC_EXIT) && stage.hits > LEVEL_STEPS / 8);
    TAC(world_destroy)(stage.world);
}

#endif
