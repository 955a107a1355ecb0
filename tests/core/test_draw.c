// Debug drawing: what is drawn is measured, and held against the shapes and the queries.
#include "support/cells.h"
#include "support/concaves.h"
#include "support/worlds.h"

typedef TAC(draw_desc) DrawDesc;
typedef TAC(style) Style;

typedef struct {
    const Shape *shape; // if not null, each line must be within `slack` of its surface
    Pose pose;
    float slack;
    double length, area, volume;
    Dvec opening; // in 3D, the sum of the faces' areas as vectors: zero for a closed skin
    int faces, lines[TAC_SHOW_CELLS + 1], touching_lines;
    uint64_t colliders; // a bit for each one's number, which is its user data
    Dvec first_line[2];
} Tally;

static void tally_line(Vec from, Vec to, const Style *style, void *context) {
    Tally *tally = context;
    if (tally->length == 0)
        memcpy(tally->first_line, (Dvec[]){widen(from), widen(to)}, sizeof tally->first_line);
    tally->length += length_of(subtract(widen(to), widen(from)));
    tally->lines[style->subject]++;
    tally->touching_lines += style->touching;
    if (style->party.collider_data)
        tally->colliders |= (uint64_t)1 << ((char *)style->party.collider_data - (char *)cookie(0));
    if (!tally->shape)
        return;
    Shape probe = ball_of(tally->slack);
    Pose middle = {.position = narrow(between(widen(from), widen(to), 0.5))};
    EXPECT(TAC(overlap)(&probe, middle, tally->shape, tally->pose, NULL));
}

static void tally_face(const Vec *corners, size_t count, const Style *style, void *context) {
    Tally *tally = context;
    EXPECT(count >= 3 && style->subject == TAC_SHOW_SHAPES);
    tally->faces++;
    Dvec first = widen(corners[0]);
    for (size_t i = 2; i < count; i++) {
        Dvec one = subtract(widen(corners[i - 1]), first),
             other = subtract(widen(corners[i]), first);
#if DIM == 2
        tally->volume += cross(one, other) / 2;
#else
        Dvec normal = times(cross(one, other), 0.5);
        tally->area += length_of(normal);
        tally->volume += dot(normal, first) / 3;
        tally->opening = add(tally->opening, normal);
#endif
    }
}

static DrawDesc into(Tally *tally, DrawDesc desc) {
    desc.line = tally_line;
    desc.face = tally_face;
    desc.context = tally;
    return desc;
}

static Tally draw_checked(const Shape *shape, Pose pose, float tolerance) {
    Tally tally = {shape, pose, tolerance + 1e-4f};
    DrawDesc desc = into(&tally, (DrawDesc){.tolerance = tolerance});
    EXPECT_OK(TAC(shape_draw)(shape, pose, &desc, NULL));
    return tally;
}

static Tally draw_world(const World *world, DrawDesc desc) {
    Tally tally = {0};
    desc = into(&tally, desc);
    EXPECT_OK(TAC(world_draw)(world, &desc));
    return tally;
}

static double volume_of(const Shape *shape) {
    World *world = strict_world((WorldDesc){0});
    Thing thing = add_thing(world, (BodyDesc){TAC_DYNAMIC}, (ColliderDesc){.shape = *shape});
    double volume = TAC(body_mass)(world, thing.body).mass;
    TAC(world_destroy)(world);
    return volume;
}

TEST(faces_enclose_the_volume_of_a_convex_shape) {
    for (int round = 0; round < 100; round++) {
        seed_case((uint64_t)round);
        Shape shape = random_shape_of((Form)(round % FORM_FLAT_HULL), 2);
        Tally tally = draw_checked(&shape, random_pose(3), 0.003f);
        double volume = volume_of(&shape);
        if (DIM == 3 && shape.kind == TAC_SHAPE_HULL && shape.radius > 0)
            EXPECT(tally.volume > 0 && tally.area > 0); // its roundings overlap inside it
        else
            EXPECT_NEAR(tally.volume, volume, shape.radius > 0 ? 0.06 * volume : 1e-4);
        EXPECT(shape.kind == TAC_SHAPE_HULL && shape.radius > 0 ? tally.length > 0
                                                                : magnitude(tally.opening) < 1e-4);
        TAC(shape_release)(&shape);
    }
}

TEST(flat_tiny_and_large_hulls_are_drawn_on_their_surface) {
    for (int round = 0; round < 45; round++) {
        seed_case((uint64_t)round);
        Shape shape = random_shape_of((Form)(FORM_FLAT_HULL + round % 3), 2);
        Tally tally = draw_checked(&shape, random_pose(3), 0.05f);
        EXPECT(tally.lines[TAC_SHOW_SHAPES] > 0);
        if (round % 3 == 2 && shape.radius == 0)
            EXPECT_NEAR(tally.volume, volume_of(&shape), 1e-4);
        TAC(shape_release)(&shape);
    }
}

TEST(each_concave_kind_is_drawn_whole) {
    for (int round = 0; round < 60; round++) {
        seed_case((uint64_t)round);
        tac_shape_kind kind = concave_kinds[round % LENGTH(concave_kinds)];
        Compound compound = random_compound(kind, 4);
        Tally tally = draw_checked(&compound.shape, random_pose(3), 0.01f), sum = {0};
        for (int i = 0; i < compound.count; i++) {
            Tally part = draw_checked(&compound.convexes[i], (Pose){0}, 0.01f);
            sum.volume += part.volume;
            sum.area += part.area;
            sum.length += part.length;
        }
        if (!is_surface_kind(kind))
            EXPECT_NEAR(tally.volume, sum.volume, 1e-3);
        else if (DIM == 3)
            EXPECT_NEAR(tally.area, sum.area / 2, 1e-3); // a flat hull has two faces
        else
            EXPECT_NEAR(tally.length, sum.length, 1e-3);
        release_compound(&compound);
    }
}

static bool solid_at(const Ground *ground, Coords cell, int axis, int by) {
    cell.at[axis] += by;
    return solid_in(ground, cell);
}

// In 2D, the sides between a solid and an empty cell. In 3D, the edges where such faces bend.
static double count_lines(const Ground *ground, Coords cell, int axis, Dvec size) {
    bool here = solid_in(ground, cell), before = solid_at(ground, cell, axis, -1);
    if (DIM == 2)
        return here != before ? fabs(size.at[1 - axis]) : 0;
    int other = (axis + 1) % DIM;
    cell.at[other]--;
    bool below = solid_in(ground, cell), across = solid_at(ground, cell, axis, -1);
    int solid = here + before + below + across;
    return fabs(size.at[(axis + 2) % DIM]) * (solid % 2 ? 1 : solid == 2 && here == across ? 2 : 0);
}

TEST(cells_have_no_line_or_face_on_a_seam) {
    for (int round = 0; round < 30; round++) {
        seed_case((uint64_t)round);
        Ground ground = random_ground(DIM == 2 ? 70 : 12);
        Dvec size = widen(ground.shape.scale);
        double length = 0, area = 0;
        Cells all = cells_grown(all_cells(ground.size), 1);
        Coords cell = first_cell(all);
        do {
            for (int k = 0; k < DIM; k++) {
                length += count_lines(&ground, cell, k, size);
                if (DIM == 3 && solid_in(&ground, cell) != solid_at(&ground, cell, k, -1))
                    area += fabs(size.at[(k + 1) % DIM] * size.at[(k + 2) % DIM]);
            }
        } while (next_cell(all, &cell));
        Tally tally = {0};
        DrawDesc desc = into(&tally, (DrawDesc){0});
        EXPECT_OK(TAC(shape_draw)(&ground.shape, random_pose(3), &desc, NULL));
        EXPECT_NEAR(tally.length, length, 1e-3 * length);
        EXPECT_NEAR(tally.area, area, 1e-4 * area);
        free_ground(&ground);
    }
}

TEST(a_region_of_a_level_costs_little) {
    for (int i = 0; i < LENGTH(concave_kinds); i++) {
        if (is_grid_kind(concave_kinds[i]))
            continue;
        Shape floor = floor_of(concave_kinds[i]);
        Tally all = {0}, near = {0};
        Aabb region = {vec_xyz(5, FLOOR_TOP - 1, 5), vec_xyz(6, FLOOR_TOP + 1, 6)};
        DrawDesc descs[] = {into(&all, (DrawDesc){0}), into(&near, (DrawDesc){.region = region})};
        for (int j = 0; j < 2; j++)
            EXPECT_OK(TAC(shape_draw)(&floor, (Pose){0}, &descs[j], NULL));
        EXPECT(near.length >= 1 && near.length < all.length / 3);
        if (concave_kinds[i] == TAC_SHAPE_POLYGON) // the top, two ends, and the jagged underside
            EXPECT_NEAR(all.length, FLOOR_SIDE * (1 + sqrt(2)) + 2 * FLOOR_TOP, 0.01);
        TAC(shape_release)(&floor);
    }
}

static void expect_region_drawn(const World *world, Aabb region, tac_layers layers) {
    Shape box = TAC(box_between)(region.min, region.max);
    Party found[64];
    uint64_t wanted = 0;
    size_t count = TAC(world_overlap)(world, &box, (Pose){0}, (Filter){layers}, found, 64);
    for (size_t i = 0; i < count; i++)
        wanted |= (uint64_t)1 << ((char *)found[i].collider_data - (char *)cookie(0));
    DrawDesc desc = {.show = TAC_SHOW_SHAPES | TAC_SHOW_BOUNDS | TAC_SHOW_CELLS, layers, region};
    Tally tally = draw_world(world, desc);
    EXPECT(tally.colliders == wanted && tally.faces == (int)count * (DIM == 2 ? 1 : 6));

    int edges = DIM << (DIM - 1), cells_seen = 0;
    size_t cell_count = TAC(world_cells)(world, NULL, 0);
    TAC(cell) *cells = test_calloc(cell_count, sizeof *cells);
    EXPECT(cell_count > 0 && TAC(world_cells)(world, cells, cell_count) == cell_count);
    for (size_t i = 0; i < cell_count; i++)
        cells_seen += TAC(aabbs_overlap)(cells[i].box, region);
    test_free(cells);
    EXPECT(tally.lines[TAC_SHOW_CELLS] == edges * cells_seen);
    EXPECT(tally.lines[TAC_SHOW_BOUNDS] == edges * (int)count);
}

TEST(a_world_draws_what_is_in_the_region_and_on_the_layers_under_each_index) {
    for (int kind = 0; tac_index_kind_name((tac_index_kind)kind); kind++) {
        seed_case((uint64_t)kind);
        World *world = strict_world((WorldDesc){.index = (tac_index_kind)kind});
        TAC(layer_add)(world, "other");
        for (int i = 0; i < 64; i++)
            add_thing(world,
                      (BodyDesc){TAC_KINEMATIC, random_vec(10), .velocity.x = (float)(i % 2)},
                      (ColliderDesc){TAC(box)(vec_xyz(1, 1, 1)), .layer = i % 3 == 0,
                                     .disabled = i == 7, .user_data = cookie(i)});
        for (int round = 0; round < 40; round++) {
            step(world, 0.01f);
            Vec low = random_vec_between(-12, 0), high = random_vec_between(0, 12);
            expect_region_drawn(world, (Aabb){low, high}, (tac_layers)random_below(4));
        }
        TAC(world_destroy)(world);
    }
}

TEST(what_touches_is_marked_and_has_its_normal_drawn) {
    World *world = strict_world((WorldDesc){.unit = 4});
    Thing left = add_ball(world, 0);
    add_ball(world, 1.5f);
    add_ball(world, 9);
    EXPECT(draw_world(world, (DrawDesc){0}).touching_lines == 0);
    step(world, 0);
    Tally shapes = draw_world(world, (DrawDesc){.show = TAC_SHOW_SHAPES});
    EXPECT(3 * shapes.touching_lines == 2 * shapes.lines[TAC_SHOW_SHAPES]);
    Tally contacts = draw_world(world, (DrawDesc){.show = TAC_SHOW_CONTACTS});
    EXPECT(contacts.lines[TAC_SHOW_CONTACTS] == 1 + DIM && contacts.faces == 0);
    EXPECT_NEAR(contacts.first_line[0].at[0], 0.75, 0.25);
    EXPECT_NEAR(contacts.first_line[1].at[0] - contacts.first_line[0].at[0], 2, 1e-5);
    EXPECT_OK(TAC(body_destroy)(world, left.body));
    EXPECT(draw_world(world, (DrawDesc){0}).lines[TAC_SHOW_CONTACTS] == 0);
    TAC(world_destroy)(world);
}

TEST(bad_arguments_are_refused) {
    const struct {
        DrawDesc desc;
        const char *words;
    } cases[] = {{{0}, "desc.line and desc.face are both null"},
                 {{tally_line, .show = 16}, "desc.show is 16"},
                 {{tally_line, .reserved[1] = 1}, "reserved"},
                 {{tally_line, .region.min.x = 1}, "desc.region"},
                 {{tally_line, .tolerance = -1}, "desc.tolerance"},
                 {{tally_line, .normal_length = NAN}, "desc.normal_length"}};
    World *world = TAC(world_create)(NULL);
    Shape ball = ball_of(1), none = {0};
    tac_error error;
    for (int i = 0; i < LENGTH(cases); i++) {
        EXPECT(TAC(world_draw)(world, &cases[i].desc) == TAC_ERROR_ARGUMENT);
        EXPECT_ERROR(TAC(world_last_error)(world), TAC_ERROR_ARGUMENT, cases[i].words);
        EXPECT(TAC(shape_draw)(&ball, (Pose){0}, &cases[i].desc, &error) == TAC_ERROR_ARGUMENT);
        EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, cases[i].words);
    }
    EXPECT(TAC(world_draw)(world, NULL) == TAC_ERROR_ARGUMENT);
    EXPECT(TAC(world_draw)(NULL, &(DrawDesc){tally_line}) == TAC_ERROR_ARGUMENT);
    EXPECT(TAC(shape_draw)(&none, (Pose){0}, &(DrawDesc){tally_line}, NULL) == TAC_ERROR_ARGUMENT);
    TAC(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_enclose_the_volume_of_a_convex_shape),
        cmocka_unit_test(flat_tiny_and_large_hulls_are_drawn_on_their_surface),
        cmocka_unit_test(each_concave_kind_is_drawn_whole),
        cmocka_unit_test(cells_have_no_line_or_face_on_a_seam),
        cmocka_unit_test(a_region_of_a_level_costs_little),
        cmocka_unit_test(a_world_draws_what_is_in_the_region_and_on_the_layers_under_each_index),
        cmocka_unit_test(what_touches_is_marked_and_has_its_normal_drawn),
        cmocka_unit_test(bad_arguments_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
