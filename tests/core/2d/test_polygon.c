// Outlines: which are accepted, and that their pieces are just what they enclose.
#include "geometry/pieces.h"
#include "support/concaves.h"

static const Pose origin = {0};

static Shape polygon_of(const Vec *points, size_t count, tac_error *error) {
    return tac2_polygon(&(tac2_polygon_desc){points, count}, error);
}

static double turn(Vec a, Vec b, Dvec c) {
    return cross(subtract(widen(b), widen(a)), subtract(c, widen(a)));
}

static int winding_about(const Vec *points, int count, Dvec at) {
    int winding = 0;
    for (int i = 0; i < count; i++) {
        Vec from = points[i], to = points[(i + 1) % count];
        winding += from.y <= at.at[1] && to.y > at.at[1] && turn(from, to, at) > 0;
        winding -= from.y > at.at[1] && to.y <= at.at[1] && turn(from, to, at) < 0;
    }
    return winding;
}

static double area_within(const Vec *points, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += turn(points[i], points[(i + 1) % count], widen(points[0])) / 2;
    return sum;
}

static bool sides_cross(const Vec *points, int count, bool even_at_a_point) {
    for (int i = 0; i < count * count; i++) {
        Vec a = points[i / count], b = points[(i / count + 1) % count];
        Vec c = points[i % count], d = points[(i + 1) % count];
        bool cross = turn(a, b, widen(c)) * turn(a, b, widen(d)) < 0 &&
                     turn(c, d, widen(a)) * turn(c, d, widen(b)) < 0;
        for (int k = 0; k < count && cross && !even_at_a_point; k++)
            cross = turn(a, b, widen(points[k])) != 0 || turn(c, d, widen(points[k])) != 0;
        if (cross)
            return true;
    }
    return false;
}

typedef struct {
    PieceSearch search;
    double area;
    size_t count;
} Census;

static void count_piece(PieceSearch *search, const Piece *piece) {
    const Hull *hull = piece->convex.hull;
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        EXPECT(turn(hull->vertices[i], hull->vertices[i + 1],
                    widen(hull->vertices[(i + 2) % hull->vertex_count])) > 0);
    ((Census *)search)->area += area_within(hull->vertices, hull->vertex_count);
    ((Census *)search)->count++;
}

// Checks that the pieces are convex, and add up to the outline's area. Returns their number.
static size_t check_pieces(const Shape *polygon, const Vec *points, size_t count) {
    Census census = {{.margin = INFINITY, .limit = 1, .found = count_piece}};
    Placed placed = place(polygon, origin);
    find_pieces(&placed, &census.search);
    EXPECT_NEAR(census.area, fabs(area_within(points, count)), 1e-9 * census.area);
    return census.count;
}

// Askew, so that none is on a line between points of the grid.
static Dvec sample_point(int i) {
    int column = i % 24, row = i / 24;
    return (Dvec){{(column + 0.4142) / 8, (row + 0.7321) / 8}};
}

// On a grid this small, most outlines touch or retrace themselves somewhere.
TEST(an_outline_on_a_grid_is_accepted_if_it_winds_once) {
    int accepted = 0;
    for (int round = 0; round < 5000; round++) {
        seed_case((uint64_t)round);
        Vec points[12];
        int count = 3 + random_below(9), least = 0, most = 0;
        for (int i = 0; i < count; i++)
            points[i] = i > 1 && one_in(5) ? points[random_below(i)]
                                           : corner_of_cell(random_below(16), 4, 0);
        bool crosses = sides_cross(points, count, false);
        for (int i = 0; i < 24 * 24 && !crosses; i++) {
            int winding = winding_about(points, count, sample_point(i));
            least = winding < least ? winding : least;
            most = winding > most ? winding : most;
        }
        tac_error error = {0};
        Shape polygon = polygon_of(points, (size_t)count, &error);
        // A spike with no width that crosses a side at a point of the outline may go either way.
        crosses |= error.status != TAC_OK && sides_cross(points, count, true);
        if (crosses || most - least != 1) {
            EXPECT_ERROR(error, TAC_ERROR_ARGUMENT,
                         most > least ? "crosses"
                         : crosses    ? "the outline"
                                      : "no area");
            continue;
        }
        EXPECT(error.status == TAC_OK);
        check_pieces(&polygon, points, (size_t)count);
        for (int i = round % 7; i < 24 * 24; i += 7)
            EXPECT(tac2_contains(&polygon, origin, narrow(sample_point(i)), NULL) ==
                   (winding_about(points, count, sample_point(i)) != 0));
        accepted++;
        tac2_shape_release(&polygon);
    }
    EXPECT(accepted > 1000);
}

static Vec on_circle(double turns, double radius) {
    double angle = 2 * acos(-1) * turns;
    return (Vec){(float)(radius * cos(angle)), (float)(radius * sin(angle))};
}

TEST(a_hit_names_the_side_as_given) {
    for (int round = 0; round < 200; round++) {
        seed_case((uint64_t)round);
        Vec points[40];
        int count = 5 + random_below(35), sense = one_in(2) ? 1 : -1;
        for (int i = 0; i < count; i++)
            points[i] = i % 5 == 4 ? points[i - 1]
                                   : on_circle(sense * (double)i / count, random_float(2, 3));
        Shape built = polygon_of(points, (size_t)count, NULL), ball = ball_of(0.01f);
        Dvec scale = {{one_in(2) ? -2 : 1, one_in(2) ? -1 : 1}};
        Shape polygon = tac2_shape_scaled(built, narrow(scale));
        int side = random_below(count);
        side -= side % 5 == 3;
        Dvec from = times_each(widen(points[side]), scale);
        Dvec to = times_each(widen(points[(side + 1) % count]), scale);
        Dvec outward = normalized(perpendicular(subtract(from, to)));
        outward = times(outward, scale.at[0] * scale.at[1] > 0 ? sense : -sense);
        Dvec on = between(from, to, random_float(0.4f, 0.6f));
        Ray ray = {narrow(advance(on, outward, 0.01)), narrow(negated(outward))};
        Cast cast = tac2_raycast(ray, &polygon, origin, NULL);
        EXPECT(cast.hit && cast.part == (uint32_t)side);
        Contact contact = tac2_collide(&polygon, origin, &ball, (Pose){narrow(on)}, NULL);
        EXPECT(contact.part_a == (uint32_t)side);
        EXPECT_DIRECTION(contact.normal, v3_of(narrow(outward)), 1e-4);
        tac2_shape_release(&built);
    }
}

TEST(a_buried_ball_leaves_by_the_nearest_side) {
    Vec points[200];
    for (int i = 0; i < 200; i++)
        points[i] = on_circle(i / 200.0, 10);
    Shape disc = polygon_of(points, 200, NULL), ball = ball_of(0.5f);
    for (int round = 0; round < 30; round++) {
        seed_case((uint64_t)round);
        Vec at = random_vec(7);
        double nearest = INFINITY;
        for (int i = 0; i < 200; i++)
            nearest =
                fmin(nearest, turn(points[i], points[(i + 1) % 200], widen(at)) /
                                  v3_distance(v3_of(points[i]), v3_of(points[(i + 1) % 200])));
        EXPECT_NEAR(tac2_collide(&disc, origin, &ball, (Pose){at}, NULL).depth, nearest + 0.5,
                    1e-5);
    }
    tac2_shape_release(&disc);
}

static const Vec comb[] = {{0, 0}, {9, 0}, {9, 5}, {7, 5}, {7, 2}, {5, 2},
                           {5, 5}, {3, 5}, {3, 2}, {1, 2}, {1, 5}, {0, 5}};

// By the rules for one box, a ray that starts on a face and runs along it has not hit it.
TEST(a_ray_from_any_point_of_a_grid_meets_no_seam) {
    Shape polygon = polygon_of(comb, COUNT_OF(comb), NULL);
    for (int i = 0; i < 23 * 23 * 9; i++) {
        Dvec from = times(widen(corner_of_cell(i / 9, 23, -2)), 0.5);
        Dvec way = widen(corner_of_cell(i % 9, 3, -1));
        if (magnitude(way) == 0)
            continue;
        Cast cast = tac2_raycast((Ray){narrow(from), narrow(way)}, &polygon, origin, NULL);
        Dvec normal = widen(cast.normal),
             end = cast.hit ? widen(cast.point) : advance(from, way, 12);
        int around = 0, outside = 0, passed = 0;
        for (int k = 0; k < 4; k++) {
            Dvec aside = times_each(widen(corner_of_cell(k, 2, -0.5f)), (Dvec){{0.01, 0.013}});
            around += winding_about(comb, 12, add(from, aside));
            outside += !winding_about(comb, 12, add(advance(end, normal, 0.1), aside));
        }
        for (int k = 1; k < 40 && (!cast.hit || cast.distance > 0); k++)
            passed +=
                winding_about(comb, 12, add(between(from, end, k / 40.0), (Dvec){{1e-3, 1e-3}})) &&
                winding_about(comb, 12,
                              add(between(from, end, k / 40.0), (Dvec){{-1e-3, -1e-3}})) &&
                winding_about(comb, 12, add(between(from, end, k / 40.0), (Dvec){{1e-3, -1e-3}}));
        test_seed = (uint64_t)i;
        EXPECT(passed == 0);
        if (around == 4) {
            EXPECT(cast.hit && cast.distance == 0);
            EXPECT_NEAR(dot(normal, normalized(way)), -1, 1e-6);
        } else if (cast.hit) {
            EXPECT(magnitude(normal) == 1 && dot(normal, way) < 0 && outside > 0);
        }
    }
    EXPECT(!tac2_raycast((Ray){{0.5f, 0}, {1, 0}}, &polygon, origin, NULL).hit);
    EXPECT(check_pieces(&polygon, comb, COUNT_OF(comb)) <= 5);
    tac2_shape_release(&polygon);
}

// Long spikes keep most sides on the sweep line at once, and make all their boxes overlap.
TEST(a_huge_outline_is_built_at_once) {
    enum { COUNT = 100000 };
    static Vec points[COUNT];
    for (int i = 0; i < COUNT; i++)
        points[i] = on_circle((double)i / COUNT, i % 2 ? 1000 : 100);
    Shape star = checked(polygon_of(points, COUNT, NULL));
    check_pieces(&star, points, COUNT);
    tac2_shape_release(&star);
}

TEST(a_bad_outline_is_refused_with_the_cause) {
    const Vec bow[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}}, bad[] = {{0, 0}, {1, 0}, {NAN, 1}};
    const Vec eight[] = {{0, 0}, {1, 1}, {2, 2}, {2, 0}, {1, 1}, {0, 2}};
    const struct {
        const Vec *points;
        size_t count;
        const char *words;
    } cases[] = {{bow, 4, "the side from point 0 to 1 crosses that from 2 to 3"},
                 {eight, 6, "crosses itself at or before point 1, (1, 1)"},
                 {eight, 3, "no area"},
                 {bow, 2, "no area"},
                 {bad, 3, "desc.points[2]"},
                 {NULL, 3, "desc.points is null"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_error error = {0};
        EXPECT(polygon_of(cases[i].points, cases[i].count, &error).kind == TAC_SHAPE_NONE);
        EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, cases[i].words);
    }
}

// Each tile is a diamond and a bar that reach well into the tiles on either side.
TEST(overlapping_pieces_have_no_seams_either) {
    const Vec corners[] = {{-1, 0}, {0.5f, -1}, {2, 0}, {0.5f, 0.9f}};
    Shape diamond = polygon_of(corners, 4, NULL), box = tac2_box((Vec){0.4f, 1});
    const tac2_tile_shape shapes[] = {{diamond}, {tac2_box_between((Vec){-1, 0}, (Vec){1.3f, 1})}};
    const uint32_t cells[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    Shape map = tac2_tilemap(
        &(tac2_tilemap_desc){10, 1, cells, .tiles = &(tac2_tile){shapes, 2}, .tile_count = 1},
        NULL);
    for (int round = 0; round < 200; round++) {
        seed_case((uint64_t)round);
        float depth = random_float(0.01f, 1.1f);
        Pose pose = {{random_float(3, 7), 1.5f - depth}};
        Contact contact = tac2_collide(&map, origin, &box, pose, NULL);
        EXPECT_NEAR(contact.depth, depth, 1e-5);
        EXPECT_DIRECTION(contact.normal, ((V3){0, 1, 0}), 1e-6);
    }
    tac2_shape_release(&map);
    tac2_shape_release(&diamond);
}

TEST(running_out_of_memory_leaks_nothing) {
    for (long fail_from = 1;; fail_from++) {
        Heap heap = {.fail_from = fail_from};
        tac_error error = {0};
        Shape polygon =
            tac2_polygon(&(tac2_polygon_desc){comb, COUNT_OF(comb), allocator_on(&heap)}, &error);
        EXPECT(polygon.geometry ? error.status == TAC_OK : error.status == TAC_ERROR_MEMORY);
        tac2_shape_release(&polygon);
        EXPECT(heap.bytes == 0);
        if (heap.fail_count == 0)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_on_a_grid_is_accepted_if_it_winds_once),
        cmocka_unit_test(a_hit_names_the_side_as_given),
        cmocka_unit_test(a_buried_ball_leaves_by_the_nearest_side),
        cmocka_unit_test(a_ray_from_any_point_of_a_grid_meets_no_seam),
        cmocka_unit_test(a_huge_outline_is_built_at_once),
        cmocka_unit_test(a_bad_outline_is_refused_with_the_cause),
        cmocka_unit_test(overlapping_pieces_have_no_seams_either),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
