// Building hulls, from tidy points and from the most awkward.
#include "support/hull_checks.h"
#include "support/shapes.h"

enum { MAX_POINTS = 100000 };

#define FULL_TURN 6.283185307179586

static Vec points[MAX_POINTS];
static int point_count;

// In 2D, `z` is dropped.
static void put(double x, double y, double z) {
    points[point_count++] = vec_xyz((float)x, (float)y, (float)z);
}

static void start_case(int round) {
    seed_case((uint64_t)round);
    point_count = 0;
}

static void shuffle_points(void) {
    for (int i = point_count - 1; i > 0; i--) {
        int j = random_below(i + 1);
        Vec swapped = points[i];
        points[i] = points[j];
        points[j] = swapped;
    }
}

// Scales the points, then places them, rounding them anew.
static void move_points(double scale, Pose pose) {
    Frame frame = frame_of(pose);
    for (int i = 0; i < point_count; i++)
        points[i] = narrow(point_to_world(&frame, times(widen(points[i]), scale)));
}

static void turn_and_scale_points(void) {
    double scale = powf(10, random_float(-6, 9));
    move_points(scale, (Pose){.rotation = random_rotation()});
    shuffle_points();
}

typedef struct {
    int rank;
    uint32_t vertices, faces;
} Counts;

static Counts build_and_check(double share) {
    Shape shape = hull_around(points, point_count, 0);
    const Hull *hull = hull_of(&shape);
    check_hull(hull, points, (uint32_t)point_count, share);
    Counts counts = {hull->rank, hull->vertex_count, hull->face_count};
    TAC(shape_release)(&shape);
    return counts;
}

static void put_grid(int columns, int rows, int layers) {
    for (int i = 0; i < columns * rows * layers; i++) {
        int row = i / columns % rows, layer = i / columns / rows;
        put(i % columns - (columns - 1) / 2.0, row - (rows - 1) / 2.0, layer - (layers - 1) / 2.0);
    }
}

// The first point comes again at the end, as a modelling tool writes it: off by a rounding.
static void put_ring(int sides, double radius, double z) {
    for (int i = 0; i <= sides; i++) {
        double angle = (float)(FULL_TURN * i / sides);
        put(radius * cos(angle), radius * sin(angle), z);
    }
}

TEST(random_clouds_at_any_scale_and_place) {
    for (int round = 0; round < 1000; round++) {
        start_case(round);
        int count = 1 + random_below(one_in(20) ? 300 : 30);
        bool on_sphere = one_in(2);
        while (point_count < count) {
            Vec point = on_sphere ? random_vec_of_length(1) : random_vec(1);
            point = point_count > 0 && one_in(8) ? points[random_below(point_count)] : point;
            points[point_count++] = point;
        }
        float scale = powf(10, random_float(-6, 9));
        float range = one_in(2) ? 0 : scale * powf(10, random_float(0, 5.5f));
        move_points(scale, random_pose(range));
        build_and_check(1e-6);
    }
}

// Plates and needles of every thickness down to none, where tolerances are most easily caught out.
TEST(thin_clouds) {
    for (int round = 0; round < 2000; round++) {
        start_case(round);
        double height = powf(10, one_in(2) ? random_float(-8, -2) : random_float(-6.5f, -5.5f)),
               width = one_in(3) ? height : 1;
        int count = 4 + random_below(40);
        bool round_rim = one_in(2);
        while (point_count < count) {
            Dvec point = widen(round_rim ? random_vec_of_length(1) : random_vec(1));
            point.at[1] *= width;
            point.at[DIM - 1] *= height;
            points[point_count++] = narrow(point);
        }
        move_points(1, random_pose(one_in(2) ? 0 : powf(10, random_float(0, 3))));
        build_and_check(1e-6);
    }
}

// No two faces may be coplanar, and no vertex may be other than a corner.
static void check_strictly_convex(void) {
    Shape shape = hull_around(points, point_count, 0);
    const Hull *hull = hull_of(&shape);
    for (uint32_t face = 0; face < hull->face_count; face++) {
        uint32_t in_plane = 0;
        for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++)
            in_plane += height_over(hull, face, vertex_of(hull, vertex)) > -double_rounding(hull);
        EXPECT(in_plane == length_of_list(hull->face_vertices, face));
    }
    TAC(shape_release)(&shape);
}

TEST(lattice_points_give_exact_hulls) {
    for (int round = 0; round < 2000; round++) {
        start_case(round);
        int side = 2 + random_below(6), count = 1 + random_below(60);
        // A shear makes faces that miss being coplanar by far less than a float's rounding.
        int shear = one_in(3) ? random_below(1000) : 0, shift = one_in(3) ? 1000000 : 0;
        while (point_count < count) {
            int x = random_below(side), y = random_below(side), z = random_below(side);
            put(x + shear * y + shift, y + (shear + 1) * z * (DIM == 3), z + x - shift);
        }
        move_points(ldexp(1, random_below(50) - 25), (Pose){0});
        build_and_check(0);
        check_strictly_convex();
    }
}

TEST(a_turned_grid_is_a_box_of_its_rank) {
    for (int round = 0; round < 1000; round++) {
        start_case(round);
        int sides[3] = {1, 1, 1}, rank = 0;
        for (int k = 0; k < DIM; k++) {
            sides[k] = one_in(5) ? 1 : 2 + random_below(one_in(2) ? 1 : 7);
            rank += sides[k] > 1;
        }
        put_grid(sides[0], sides[1], sides[2]);
        turn_and_scale_points();
        Counts counts = build_and_check(1e-6);
        EXPECT(counts.rank == rank && counts.vertices == 1u << rank);
        EXPECT(rank < DIM || counts.faces == 2 * DIM);
    }
}

TEST(a_turned_prism_has_whole_caps_and_no_seam) {
    for (int round = 0; round < 300; round++) {
        start_case(round);
        uint32_t sides = 3 + (uint32_t)random_below(60);
        double height = powf(10, random_float(-2, 1));
        for (int end = -1; end <= 1; end += 2) {
            put_ring((int)sides, 1, end * height);
            put(0, 0, end * height);
        }
        turn_and_scale_points();
        Counts counts = build_and_check(1e-6);
        EXPECT(counts.vertices == (DIM - 1) * sides && counts.faces == sides + 2 * (DIM - 2));
    }
}

TEST(many_points) {
    for (int kind = 0; kind < 8; kind++) {
        start_case(kind);
        if (kind / 2 == 0) {
            while (point_count < (kind == 0 ? MAX_POINTS : 1000))
                points[point_count++] = random_vec_of_length(1);
        } else if (kind / 2 == 1) {
            put_ring(10000, 1, -1);
            put_ring(10000, 1, 1);
        } else if (kind / 2 == 2) {
            put_ring(10000, 1, 0);
            put(0, 0, 1);
        } else {
            put_grid(30, 30, 30);
        }
        if (kind % 2 == 1)
            turn_and_scale_points();
        Counts counts = build_and_check(1e-6);
        EXPECT(counts.rank == DIM);
        EXPECT(kind / 2 < 3 || counts.faces == 2 * DIM);
    }
}

TEST(the_extremes_of_a_float) {
    const float sizes[] = {0, FLT_TRUE_MIN, 1e-38f, 1e-20f, 1, TAC_MAX_COORDINATE};
    for (int round = 0; round < 1000; round++) {
        start_case(round);
        int count = 1 + random_below(20), largest = 1 + random_below(COUNT_OF(sizes));
        while (point_count < count) {
            Vec point = random_vec(sizes[random_below(largest)]);
            points[point_count++] = point;
        }
        build_and_check(1e-6);
    }
}

TEST(each_failed_allocation_is_a_clean_error) {
    for (int round = 0; round < 4; round++) {
        start_case(round);
        put_grid(round > 0 ? 4 : 1, round > 1 ? 4 : 1, round > 2 ? 4 : 1);
        for (int i = 0; i < 100 && round == 3; i++)
            points[point_count++] = random_vec_of_length(2);
        Shape shape = {0};
        for (long fail_from = 1; !shape.geometry; fail_from++) {
            Heap heap = {.fail_from = fail_from};
            tac_error error = {0};
            TAC(hull_desc) desc = {points, (size_t)point_count, 0, allocator_on(&heap)};
            shape = TAC(hull)(&desc, &error);
            EXPECT((shape.kind == TAC_SHAPE_NONE) == (heap.fail_count > 0));
            if (heap.fail_count > 0)
                EXPECT_ERROR(error, TAC_ERROR_MEMORY, "out of memory");
            Shape copy = shape;
            TAC(shape_release)(&copy);
            EXPECT(heap.calls > 0 && heap.bytes == 0);
        }
    }
}

static void expect_refused(const TAC(hull_desc) *desc, tac_status status, const char *words) {
    tac_error error = {0};
    EXPECT(TAC(hull)(desc, &error).kind == TAC_SHAPE_NONE);
    EXPECT_ERROR(error, status, words);
    EXPECT(TAC(hull)(desc, NULL).geometry == NULL);
}

TEST(bad_descs_are_refused) {
    typedef TAC(hull_desc) Desc;
    const Vec some[] = {{.x = 1}, {.y = 1}, {.y = NAN}, {.x = -INFINITY}, {.x = 1e20f}};
    expect_refused(NULL, TAC_ERROR_ARGUMENT, "desc is null");
    expect_refused(&(Desc){.count = 2}, TAC_ERROR_ARGUMENT, "desc.points is null");
    expect_refused(&(Desc){.points = some}, TAC_ERROR_ARGUMENT, "desc.count is 0");
    expect_refused(&(Desc){some, .count = SIZE_MAX}, TAC_ERROR_LIMIT, "desc.count");
    expect_refused(&(Desc){some, .count = 5}, TAC_ERROR_ARGUMENT, "desc.points[2] holds NaN");
    expect_refused(&(Desc){some + 3, .count = 1}, TAC_ERROR_ARGUMENT, "[0] holds infinity");
    expect_refused(&(Desc){some + 4, .count = 1}, TAC_ERROR_ARGUMENT, "past the limit");
    expect_refused(&(Desc){some, 2, .radius = -1}, TAC_ERROR_ARGUMENT, "desc.radius is -1");
    expect_refused(&(Desc){some, 2, .radius = NAN}, TAC_ERROR_ARGUMENT, "desc.radius is NaN");
    expect_refused(&(Desc){some, 2, .allocator.release = heap_release}, TAC_ERROR_ARGUMENT,
                   "desc.allocator");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_clouds_at_any_scale_and_place),
        cmocka_unit_test(thin_clouds),
        cmocka_unit_test(lattice_points_give_exact_hulls),
        cmocka_unit_test(a_turned_grid_is_a_box_of_its_rank),
        cmocka_unit_test(a_turned_prism_has_whole_caps_and_no_seam),
        cmocka_unit_test(many_points),
        cmocka_unit_test(the_extremes_of_a_float),
        cmocka_unit_test(each_failed_allocation_is_a_clean_error),
        cmocka_unit_test(bad_descs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
