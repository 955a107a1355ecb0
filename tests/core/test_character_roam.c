// Characters of each shape roam random levels with random input. The world's queries, which share
// none of the mover's logic, judge that none is ever stuck, in a wall or through one.
#include "support/character_levels.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

// A million in all, or a twentieth of that.
#ifdef SANITIZED
enum { ALL_STEPS = DIM == 2 ? 30000 : 20000 };
#else
enum { ALL_STEPS = DIM == 2 ? 600000 : 400000 };
#endif

enum { STEPS_IN_LEVEL = 400, WALLS = 0, LEDGES, WALKERS };

typedef struct {
    Shape shape, core; // the second is a little smaller
    tac_gait gait;
    BodyHandle body; // none if it is moved by the one call
    Move move;
    Vec walk;
    float rise; // for the one call
} Walker;

typedef struct {
    Level level;
    float unit;
    Vec origin, up;
    long landings, walls, crushes;
} Roam;

static const Filter walls_only = {TAC_LAYER(WALLS)};
static const Filter scenery = {TAC_LAYER(WALLS) | TAC_LAYER(LEDGES)};

static bool is_in_wall(const Roam *roam, const Shape *shape, Vec at) {
    return TAC(world_overlap)(roam->level.world, shape, (Pose){at}, walls_only, NULL, 0) > 0;
}

static void start_roam(Roam *roam) {
    bool in_pixels = one_in(3);
    roam->unit = in_pixels ? 32 : 1;
    roam->up = xy(0, in_pixels ? -1 : 1);
    roam->origin = one_in(3) ? random_vec(3000 * roam->unit) : xy(0, 0);
    World *world = strict_world((WorldDesc){roam->unit, scaled_by(roam->up, -20 * roam->unit)});
    EXPECT(TAC(layer_add)(world, "ledges") == LEDGES &&
           TAC(layer_add)(world, "walkers") == WALKERS);
    EXPECT_OK(TAC(layer_set_collides)(world, WALKERS, WALKERS, false));
    roam->level = (Level){world, TAC(body_create)(world, &(BodyDesc){.position = roam->origin}),
                          vec_xyz(roam->unit, roam->unit * roam->up.y, roam->unit)};
}

static Walker start_walker(const Roam *roam, Figure figure) {
    float size = roam->unit * (one_in(2) ? 1.25f : random_float(0.5f, 1.2f)); // 1.25 fits a cell
    Walker walker = {TAC(shape_scaled)(figure_shape(figure), vec_xyz(size, size, size))};
    walker.core = TAC(shape_scaled)(walker.shape, vec_xyz(0.97f, 0.97f, 0.97f));
    walker.gait = (tac_gait){one_in(2) ? 0 : random_float(0.3f, 1.3f),
                             one_in(3) ? 0 : roam->unit * random_float(0.1f, 0.6f)};
    do {
        Vec place = random_vec_between(2.5f, ROOM - 2.5f);
        place.y = random_float(ROOM == 12 ? 4 : 8, ROOM - 2);
        walker.move.position = plus_times(roam->origin, in_level(&roam->level, place), 1);
    } while (is_in_wall(roam, &walker.shape, walker.move.position));
    BodyDesc body = {TAC_CHARACTER, walker.move.position, .gait = walker.gait};
    if (one_in(2))
        walker.body =
            add_thing(roam->level.world, body, (ColliderDesc){walker.shape, .layer = WALKERS}).body;
    return walker;
}

static void choose_walk(const Roam *roam, Walker *walker) {
    float speed = one_in(12) ? 400 : one_in(6) ? 0.1f : 8;
    walker->walk = random_vec(speed * roam->unit);
    walker->walk.y = 0;
    if (one_in(4))
        walker->walk = xy(one_in(4) ? 0 : walker->walk.x, 0);
}

static void play(const Roam *roam, Walker *walker) {
    World *world = roam->level.world;
    if (one_in(25) || inner(walker->walk, walker->walk) > 400 * roam->unit * roam->unit)
        choose_walk(roam, walker);
    bool drop = one_in(30);
    float jump = walker->move.on_floor && one_in(40) ? random_float(3, 16) * roam->unit : 0;
    if (walker->body.id) {
        Vec velocity = plus_times(walker->walk, roam->up, jump);
        EXPECT_OK(TAC(body_set_velocity)(world, walker->body, velocity));
        if (drop)
            EXPECT_OK(TAC(character_drop)(world, walker->body));
        return;
    }
    bool stopped = walker->move.on_floor || (walker->move.on_ceiling && walker->rise > 0);
    walker->rise = (stopped ? jump : walker->rise) - 20 * roam->unit * DT;
    MoveDesc desc = {scaled_by(plus_times(walker->walk, roam->up, walker->rise), DT),
                     roam->up,
                     walker->gait,
                     scenery,
                     walker->move.on_floor,
                     drop};
    walker->move =
        TAC(world_move)(world, &walker->shape, (Pose){walker->move.position}, &desc, NULL, 0);
}

static void expect_in_room(const Roam *roam, const Walker *walker) {
    Vec at = walker->move.position, place = plus_times(at, roam->origin, -1);
    for (int k = 0; k < DIM; k++)
        EXPECT_NEAR(coordinate_of(place, k) / coordinate_of(roam->level.scale, k), ROOM / 2.0,
                    ROOM / 2.0);
    EXPECT(!is_in_wall(roam, &walker->core, at));
}

// One that has a clear way walks, though a dash may end in a pit, and one that has no floor falls.
static void expect_not_stuck(Roam *roam, const Walker *walker, const Move *before) {
    const Move *move = &walker->move;
    Vec wish = scaled_by(walker->walk, DT), gone = plus_times(move->position, before->position, -1);
    float unit = roam->unit, rise = walker->rise;
    if (walker->body.id)
        rise = inner(TAC(body_get)(roam->level.world, walker->body).velocity, roam->up);
    if (!move->on_floor && rise < -4 * unit)
        EXPECT(inner(gone, gone) > 0);
    if (!before->on_floor || inner(wish, wish) < 0.0025f * unit * unit ||
        inner(gone, gone) > fminf(inner(wish, wish) / 16, 0.01f * unit * unit))
        return;
    Pose lifted = {plus_times(before->position, roam->up, 0.001f * unit)};
    EXPECT(TAC(world_sweep)(roam->level.world, &walker->shape, lifted, wish, scenery).hit);
}

// A move shorter than itself goes through no surface if its centre does not.
static void expect_no_crossing(const Roam *roam, Vec from, Vec to) {
    float length = apart(from, to);
    Ray ray = {from, plus_times(to, from, -1), length};
    if (length > 0.15f * roam->unit && length < 0.5f * roam->unit)
        EXPECT(!TAC(world_raycast_any)(roam->level.world, ray, walls_only));
}

static void roam_level(Roam *roam, int round) {
    start_roam(roam);
    level_builders[round % LENGTH(level_builders)](&roam->level);
    if (one_in(2))
        add_clutter(&roam->level);
    add_ledges(&roam->level, LEDGES);
    Walker walkers[FIGURES];
    for (int i = 0; i < FIGURES; i++)
        walkers[i] = start_walker(roam, (Figure)i);
    for (int steps = 0; steps < STEPS_IN_LEVEL; steps++) {
        Move before[FIGURES];
        for (int i = 0; i < FIGURES; i++) {
            before[i] = walkers[i].move;
            play(roam, &walkers[i]);
        }
        step(roam->level.world, DT);
        for (int i = 0; i < FIGURES; i++) {
            Walker *walker = &walkers[i];
            if (walker->body.id)
                walker->move = report_of(roam->level.world, walker->body);
            expect_in_room(roam, walker);
            EXPECT(!walker->move.crushed);
            expect_not_stuck(roam, walker, &before[i]);
            expect_no_crossing(roam, before[i].position, walker->move.position);
            roam->landings += walker->move.on_floor && !before[i].on_floor;
            roam->walls += walker->move.on_wall;
        }
    }
    for (int i = 0; i < FIGURES; i++)
        TAC(shape_release)(&walkers[i].shape);
    TAC(world_destroy)(roam->level.world);
}

TEST(none_is_stuck_in_a_wall_or_through_one) {
    Roam roam = {0};
    for (int round = 0; round * FIGURES * STEPS_IN_LEVEL < ALL_STEPS; round++) {
        seed_case((uint64_t)round);
        roam_level(&roam, (int)(test_seed % 1000));
    }
    EXPECT(roam.landings > ALL_STEPS / 200 && roam.walls > ALL_STEPS / 20);
}

// It is aimed at a walker, and spins.
static void hurl_block(const Roam *roam, BodyHandle block, const Walker *walker) {
    World *world = roam->level.world;
    Vec away = random_vec_of_length(4 * roam->unit);
    EXPECT_OK(TAC(body_set_position)(world, block, plus_times(walker->move.position, away, 1)));
    EXPECT_OK(TAC(body_set_velocity)(world, block, scaled_by(away, one_in(3) ? -40 : -3)));
    EXPECT_OK(TAC(body_set_angular_velocity)(world, block, spin_about_z(random_float(-5, 5))));
}

static void batter_walkers(Roam *roam) {
    World *world = roam->level.world;
    EXPECT_OK(TAC(layer_set_collides)(world, WALKERS, WALKERS, true));
    ColliderDesc solid = {TAC(box)(scaled_by(vec_xyz(3, 2, 3), roam->unit)), .layer = LEDGES};
    BodyHandle block = add_thing(world, (BodyDesc){TAC_KINEMATIC}, solid).body;
    Walker walkers[FIGURES];
    for (int i = 0; i < FIGURES; i++)
        walkers[i] = start_walker(roam, (Figure)i);
    for (int steps = 0; steps < STEPS_IN_LEVEL; steps++) {
        for (int i = 0; i < FIGURES; i++)
            play(roam, &walkers[i]);
        step(world, DT);
        for (int i = 0; i < FIGURES; i++) {
            if (walkers[i].body.id)
                walkers[i].move = report_of(world, walkers[i].body);
            expect_in_room(roam, &walkers[i]);
            roam->crushes += walkers[i].move.crushed;
        }
        if (steps % 25 == 0)
            hurl_block(roam, block, &walkers[random_below(FIGURES)]);
    }
    for (int i = 0; i < FIGURES; i++)
        TAC(shape_release)(&walkers[i].shape);
}

TEST(nothing_pushes_one_into_a_wall) {
    Roam roam = {0};
    for (int round = 0; round < ALL_STEPS / 50000 + 5; round++) {
        seed_case((uint64_t)round);
        start_roam(&roam);
        level_builders[round % LENGTH(level_builders)](&roam.level);
        batter_walkers(&roam);
        TAC(world_destroy)(roam.level.world);
    }
    EXPECT(roam.crushes > 0);
}

// Each seam of gentle ground is a small crest or valley, and none may take from its speed.
static void cross_gentle_ground(Roam *roam, Figure figure) {
    Walker walker = start_walker(roam, figure);
    World *world = roam->level.world;
    MoveDesc desc = {scaled_by(roam->up, -ROOM * roam->unit), roam->up, .filter = walls_only};
    desc.gait.step_height = walker.gait.step_height;
    Move move = TAC(world_move)(world, &walker.shape, (Pose){walker.move.position}, &desc, NULL, 0);
    desc.was_on_floor = true;
    for (int i = 0; i < 200; i++) {
        Vec goal = in_level(&roam->level, random_vec_between(2, ROOM - 2));
        Vec from = move.position, way = plus_times(plus_times(roam->origin, goal, 1), from, -1);
        way.y = 0;
        desc.motion = scaled_by(way, one_in(3) ? 0.002f : 0.03f);
        move = TAC(world_move)(world, &walker.shape, (Pose){from}, &desc, NULL, 0);
        EXPECT(move.on_floor && !move.on_wall);
        from.y = move.position.y;
        EXPECT_NEAR(apart(move.position, plus_times(from, desc.motion, 1)), 0, 0.002f * roam->unit);
    }
    TAC(shape_release)(&walker.shape);
}

TEST(gentle_ground_has_no_snag) {
    for (int round = 0; round < ALL_STEPS / 20000 + 2; round++) {
        seed_case((uint64_t)round);
        Roam roam;
        start_roam(&roam);
        build_gentle_ground(&roam.level);
        for (int figure = 0; figure < FIGURES; figure++)
            cross_gentle_ground(&roam, (Figure)figure);
        TAC(world_destroy)(roam.level.world);
    }
}

#if DIM == 3
// It runs along a line of vertices, and ends a move on each. Returns whether it met a wall.
static bool walk_on_a_point(const Level *level, const Shape *spindle, int round) {
    static const Vec headings[] = {{1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, -1}};
    static const float paces[] = {0.125f, 0.1f, 0.05f, 1.0f / 15};
    Vec heading = headings[round / 3 % 4];
    float pace = paces[round / 24 % 4];
    MoveDesc desc = {xy(0, -ROOM), xy(0, 1), .gait.step_height = round / 12 % 2 ? 0.3f : 0};
    Pose start = {{2, 5, heading.z < 0 ? 10 : 2}};
    Move move = tac3_world_move(level->world, spindle, start, &desc, NULL, 0);
    desc.was_on_floor = true;
    desc.motion = scaled_by(heading, pace);
    bool met_wall = false;
    for (int i = 0; i < (int)(8 / pace); i++) {
        Vec goal = plus_times(move.position, desc.motion, 1);
        move = tac3_world_move(level->world, spindle, (Pose){move.position}, &desc, NULL, 0);
        goal.y = move.position.y;
        EXPECT(move.on_floor && apart(move.position, goal) < 0.01f);
        met_wall |= move.on_wall;
    }
    return met_wall;
}

TEST(a_pointed_foot_does_not_trip_on_vertices) {
    static const Vec corners[] = {{0, -0.9f, 0}, {0, 0.9f, 0}, {0.4f, 0, 0},
                                  {-0.4f, 0, 0}, {0, 0, 0.4f}, {0, 0, -0.4f}};
    static const float roughness[] = {0.01f, 0.3f, 0.6f};
    Shape spindle = hull_around(corners, LENGTH(corners), 0);
    int walks = ALL_STEPS / 1000, walls = 0;
    for (int round = 0; round < walks; round++) {
        seed_case((uint64_t)round);
        World *world = strict_world((WorldDesc){0});
        Level level = {world, tac3_body_create(world, NULL), {1, 1, 1}};
        add_heightfield(&level, roughness[round % 3]);
        walls += walk_on_a_point(&level, &spindle, round);
        tac3_world_destroy(world);
    }
    EXPECT(walls <= 1 + walks / 50);
    tac3_shape_release(&spindle);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#if DIM == 3
        cmocka_unit_test(a_pointed_foot_does_not_trip_on_vertices),
#endif
        cmocka_unit_test(gentle_ground_has_no_snag),
        cmocka_unit_test(nothing_pushes_one_into_a_wall),
        cmocka_unit_test(none_is_stuck_in_a_wall_or_through_one)
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
