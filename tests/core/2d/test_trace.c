// Tracing masks, against a flood fill, and against every pair of an outline's sides.
#include "math/vector.h"
#include "support/test.h"

enum { SIDE = 70, MOST_POINTS = 4 * SIDE * SIDE, MOST_PARTS = SIDE * SIDE / 4 };

typedef struct {
    Vec points[MOST_POINTS];
    size_t starts[MOST_PARTS + 1], count;
} Outlines;

static void keep(const Vec *points, size_t count, void *context) {
    Outlines *all = context;
    memcpy(all->points + all->starts[all->count], points, count * sizeof *points);
    all->starts[all->count + 1] = all->starts[all->count] + count;
    all->count++;
}

static Shape mask_from(const uint8_t *alpha, int width, int height, tac_mask_options options) {
    return tac2_mask(&(tac_image){alpha, width, height, TAC_PIXELS_ALPHA}, &options, NULL);
}

static void trace(const Shape *mask, float tolerance, Outlines *all) {
    all->count = all->starts[0] = 0;
    size_t count = tac2_mask_trace(mask, tolerance, keep, all, NULL);
    EXPECT(count == all->count);
}

static size_t size_of(const Outlines *all, size_t part) {
    return all->starts[part + 1] - all->starts[part];
}

static Dvec point_of(const Outlines *all, size_t part, size_t i) {
    return widen(all->points[all->starts[part] + i % size_of(all, part)]);
}

// `rows` is `#` and `.`, row after row.
static void trace_rows(const char *rows, int width, float cell_size, Outlines *all) {
    uint8_t alpha[64];
    int count = (int)strlen(rows);
    for (int i = 0; i < count; i++)
        alpha[i] = rows[i] == '#' ? 255 : 0;
    Shape mask = mask_from(alpha, width, count / width, (tac_mask_options){.cell_size = cell_size});
    trace(&mask, 0, all);
    tac2_shape_release(&mask);
}

TEST(small_sprites_get_their_documented_outlines) {
    static Outlines all;
    trace_rows("....", 2, 1, &all);
    EXPECT(all.count == 0);
    trace_rows("#.##"
               "..##",
               4, 0.5f, &all);
    const Vec squares[] = {{1, 0}, {2, 0},    {2, 1},       {1, 1},
                           {0, 0}, {0.5f, 0}, {0.5f, 0.5f}, {0, 0.5f}};
    EXPECT(all.count == 2 && all.starts[2] == 8 && same_bits(all.points, squares, sizeof squares));
    trace_rows("#####"
               "#...#"
               "#.#.#"
               "#...#"
               "#####",
               5, 1, &all);
    EXPECT(all.count == 1 && size_of(&all, 0) == 4);
    trace_rows("#."
               ".#",
               2, 1, &all);
    const Vec bridged[] = {{0, 0}, {1, 0}, {1, 0.875f}, {1.125f, 1}, {2, 1},
                           {2, 2}, {1, 2}, {1, 1.125f}, {0.875f, 1}, {0, 1}};
    EXPECT(all.count == 1 && all.starts[1] == 10 && same_bits(all.points, bridged, sizeof bridged));
}

static void flood(const uint8_t *alpha, bool *outside, int x, int y) {
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || alpha[y * SIDE + x] || outside[y * SIDE + x])
        return;
    outside[y * SIDE + x] = true;
    for (int i = 0; i < 4; i++)
        flood(alpha, outside, x + (i == 0) - (i == 1), y + (i == 2) - (i == 3));
}

// Noise in some discs, which has every kind of part, hole and diagonal.
static Shape random_sprite(bool *outside) {
    static uint8_t alpha[SIDE * SIDE];
    memset(alpha, 0, sizeof alpha);
    for (int disc = 0; disc < 5; disc++) {
        int x = random_below(SIDE), y = random_below(SIDE), radius = 3 + random_below(14);
        int density = 3 + random_below(8);
        for (int i = 0; i < SIDE * SIDE; i++)
            if (hypot(i % SIDE - x, (i - i % SIDE) / (double)SIDE - y) < radius)
                alpha[i] = random_below(10) < density ? 255 : 0;
    }
    memset(outside, 0, sizeof(bool[SIDE * SIDE]));
    for (int i = 0; i < SIDE; i++)
        for (int edge = 0; edge < SIDE; edge += SIDE - 1) {
            flood(alpha, outside, i, edge);
            flood(alpha, outside, edge, i);
        }
    return mask_from(alpha, SIDE, SIDE, (tac_mask_options){0});
}

static double distance_to_side(const Outlines *all, size_t part, size_t side, Dvec point) {
    Dvec from = point_of(all, part, side), along = subtract(point_of(all, part, side + 1), from);
    double share = clamped(dot(subtract(point, from), along) / dot(along, along), 0, 1);
    return length_of(subtract(advance(from, along, share), point));
}

// The polygon's builder refuses a crossing, and a touch has a corner on some other side.
static Shape simple_polygon(const Outlines *all, size_t part) {
    size_t count = size_of(all, part);
    for (size_t side = 0; side < count; side++)
        for (size_t i = side + 2; i < side + count; i++)
            EXPECT(distance_to_side(all, part, side, point_of(all, part, i)) > 0.01);
    Shape polygon =
        tac2_polygon(&(tac2_polygon_desc){all->points + all->starts[part], count}, NULL);
    EXPECT(polygon.kind == TAC_SHAPE_POLYGON);
    return polygon;
}

TEST(exact_outlines_hold_just_the_pixels_that_a_flood_cannot_reach) {
    static Outlines all;
    for (int round = 0; round < 12; round++) {
        seed_case((uint64_t)round);
        bool outside[SIDE * SIDE];
        int held[SIDE * SIDE] = {0}, last_area = SIDE * SIDE;
        Shape mask = random_sprite(outside);
        trace(&mask, 0, &all);
        for (size_t part = 0; part < all.count; part++) {
            Shape polygon = simple_polygon(&all, part);
            Aabb box = tac2_bounds(&polygon, (Pose){0}, NULL);
            int area = 0;
            for (int y = (int)lroundf(box.min.y); y < lroundf(box.max.y); y++)
                for (int x = (int)lroundf(box.min.x); x < lroundf(box.max.x); x++) {
                    Vec centre = {(float)x + 0.5f, (float)y + 0.5f};
                    bool holds = tac2_contains(&polygon, (Pose){0}, centre, NULL);
                    held[y * SIDE + x] += holds;
                    area += holds;
                }
            EXPECT(area <= last_area);
            last_area = area;
            tac2_shape_release(&polygon);
        }
        for (int i = 0; i < SIDE * SIDE; i++)
            EXPECT(held[i] == !outside[i]);
        tac2_shape_release(&mask);
    }
}

TEST(simplified_outlines_keep_near_and_never_touch_themselves) {
    static Outlines exact, simple;
    static const float tolerances[] = {0.5f, 1, 2, 4, 9, 1000};
    for (int round = 0; round < 36; round++) {
        seed_case((uint64_t)round);
        bool outside[SIDE * SIDE];
        Shape mask = random_sprite(outside);
        float tolerance = tolerances[round % 6];
        trace(&mask, 0, &exact);
        trace(&mask, tolerance, &simple);
        EXPECT(simple.count == exact.count && size_of(&simple, 0) < size_of(&exact, 0));
        for (size_t part = 0; part < exact.count; part++) {
            Shape polygon = simple_polygon(&simple, part);
            tac2_shape_release(&polygon);
            for (size_t i = 0; i < size_of(&exact, part); i++) {
                double gap = INFINITY;
                for (size_t side = 0; side < size_of(&simple, part); side++)
                    gap =
                        fmin(gap, distance_to_side(&simple, part, side, point_of(&exact, part, i)));
                EXPECT(gap <= tolerance + 1e-9);
            }
        }
        tac2_shape_release(&mask);
    }
}

TEST(a_failure_makes_no_call_and_keeps_no_memory) {
    static Outlines all;
    Heap heap = {0};
    Shape mask = mask_from((uint8_t[]){255, 0, 255}, 3, 1,
                           (tac_mask_options){.allocator = allocator_on(&heap)});
    Shape ball = tac2_circle(1);
    tac_error error;
    size_t held = heap.bytes;
    for (long spared = 0; all.count == 0; spared++) {
        heap.fail_from = heap.calls + spared + 1;
        if (tac2_mask_trace(&mask, 1, keep, &all, &error) == 0)
            EXPECT_ERROR(error, TAC_ERROR_MEMORY, "out of memory");
        EXPECT(heap.bytes == held);
    }
    EXPECT(all.count == 2 && heap.fail_count >= 4);
    EXPECT(tac2_mask_trace(&ball, 1, keep, &all, &error) == 0);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "mask is not a mask");
    EXPECT(tac2_mask_trace(&mask, -1, keep, &all, &error) == 0);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "tolerance is -1");
    EXPECT(tac2_mask_trace(&mask, 1, NULL, NULL, &error) == 0);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "visit is null");
    tac2_shape_release(&mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_sprites_get_their_documented_outlines),
        cmocka_unit_test(exact_outlines_hold_just_the_pixels_that_a_flood_cannot_reach),
        cmocka_unit_test(simplified_outlines_keep_near_and_never_touch_themselves),
        cmocka_unit_test(a_failure_makes_no_call_and_keeps_no_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
