// Tiles with shapes of their own, against those shapes built where the flips put them.
#include "support/cells.h"

enum { SIDE = 5, CELLS = SIDE * SIDE, CORNERS = 6 };

// A tile's shape is made of points, so that it can be made again from where they end up.
typedef enum { NO_SHAPE, HULL, POLYGON, CHAIN, BOX, CAPSULE, TILES } Style;

typedef struct {
    Vec points[CORNERS];
    Pose offset;
    Aabb frame;
} Drawing;

typedef struct {
    Drawing drawings[TILES]; // in the order of Style
    uint32_t cells[CELLS];
    Vec cell;
    bool isometric;
    Shape shape;
} Level;

static Shape shape_in_style(Style style, const Vec *points, float radius) {
    if (style == POLYGON)
        return tac2_polygon(&(tac2_polygon_desc){.points = points, .count = CORNERS}, NULL);
    if (style == CHAIN)
        return tac2_chain(&(tac2_chain_desc){.points = points, .count = CORNERS}, NULL);
    if (style == CAPSULE)
        return tac2_capsule(points[0], points[3], radius);
    return hull_around(points, style == HULL ? CORNERS : 4, 0);
}

static Drawing random_drawing(Style style, Vec cell) {
    Drawing drawing = {.offset = random_pose(cell.x)};
    for (int i = 0; i < CORNERS; i++) {
        float reach = random_float(0.3f, 2);
        drawing.points[i] = style == BOX ? (Vec){i & 1 ? 1 : -0.5f, i & 2 ? 2 : 1}
                                         : (Vec){reach * cosf((float)i), reach * sinf((float)i)};
    }
    if (one_in(2))
        drawing.frame = (Aabb){{0.5f, -3}, {cell.x + 2, cell.y}};
    return drawing;
}

static void build_level(Level *level, tac_allocator allocator, tac_error *error) {
    tac2_tile_shape shapes[TILES];
    tac2_tile tiles[TILES];
    for (Style style = 0; style < TILES; style++) {
        const Drawing *drawing = &level->drawings[style];
        shapes[style] = (tac2_tile_shape){
            style == BOX ? tac2_box_between(drawing->points[0], drawing->points[3])
                         : shape_in_style(style, drawing->points, 0.25f),
            drawing->offset};
        tiles[style] = (tac2_tile){&shapes[style], style != NO_SHAPE, drawing->frame};
    }
    level->shape = tac2_tilemap(&(tac2_tilemap_desc){SIDE, SIDE, level->cells, level->cell, tiles,
                                                     TILES, level->isometric, allocator},
                                error);
    for (int i = 0; i < TILES; i++)
        tac2_shape_release(&shapes[i].shape);
}

static uint32_t random_value(void) {
    uint32_t number = 1 + (uint32_t)random_below(TILES + 1);
    return number | (uint32_t)random_below(8) << 29;
}

static Level random_level(void) {
    Level level = {.cell = {4, one_in(2) ? 4 : 2}};
    level.isometric = one_in(3);
    for (Style style = 0; style < TILES; style++)
        level.drawings[style] = random_drawing(style, level.cell);
    for (int i = 0; i < CELLS; i++)
        level.cells[i] = one_in(3) ? random_value() : 0;
    return level;
}

static Vec flipped(Vec point, Aabb frame, uint32_t value) {
    float u = point.x - frame.min.x, v = point.y - frame.min.y;
    Vec size = {frame.max.x - frame.min.x, frame.max.y - frame.min.y}, at = {u, v};
    if (value & TAC_TILE_FLIP_DIAGONAL) {
        size = (Vec){size.y, size.x};
        at = (Vec){v, u};
    }
    at.x = value & TAC_TILE_FLIP_X ? size.x - at.x : at.x;
    at.y = value & TAC_TILE_FLIP_Y ? size.y - at.y : at.y;
    return (Vec){frame.min.x + at.x, frame.max.y - size.y + at.y};
}

// What a cell that is not empty holds, in the map's frame.
static Shape shape_in_cell(const Level *level, int index) {
    uint32_t value = level->cells[index], number = value & TAC_TILE_NUMBER;
    Style style = number > TILES ? NO_SHAPE : (Style)(number - 1);
    const Drawing *drawing = &level->drawings[style];
    Coords cell = numbered_cell((Coords){{SIDE, SIDE}}, (uint32_t)index);
    float w = level->cell.x, h = level->cell.y, x = (float)cell.at[0], y = (float)cell.at[1];
    Vec corner =
        level->isometric ? (Vec){(x - y - 1) * w / 2, (x + y) * h / 2} : (Vec){x * w, y * h};
    const Vec whole[2][4] = {{{0, 0}, {w, 0}, {w, h}, {0, h}},
                             {{w / 2, 0}, {w, h / 2}, {w / 2, h}, {0, h / 2}}};
    Aabb frame = drawing->frame.max.x > 0 ? drawing->frame : (Aabb){{0, 0}, level->cell};
    Vec points[CORNERS], scale = level->shape.scale;
    for (int i = 0; i < CORNERS; i++) {
        Vec at = style == NO_SHAPE
                     ? whole[level->isometric][i % 4]
                     : flipped(in_world(drawing->offset, widen(drawing->points[i])), frame, value);
        points[i] = (Vec){(corner.x + at.x) * scale.x, (corner.y + at.y) * scale.y};
    }
    return shape_in_style(style, points, 0.25f * fminf(fabsf(scale.x), fabsf(scale.y)));
}

static void check_level(const Level *level, const Shape *shapes, Pose pose) {
    Aabb bounds = tac2_bounds(&level->shape, pose, NULL);
    Pose at = {.position = {random_float(bounds.min.x - 2, bounds.max.x + 2), 0}};
    at.position.y = random_float(bounds.min.y - 2, bounds.max.y + 2);
    Ray ray = {at.position, random_vec_of_length(1), INFINITY};
    Shape ball = ball_of(0.7f);
    Cast cast = tac2_raycast(ray, &level->shape, pose, NULL), nearest = {.distance = INFINITY};
    float distance = INFINITY;
    for (int i = 0; i < CELLS; i++) {
        if (!level->cells[i])
            continue;
        Cast one = tac2_raycast(ray, &shapes[i], pose, NULL);
        nearest = one.hit && one.distance < nearest.distance ? one : nearest;
        distance = fminf(distance, tac2_distance(&ball, at, &shapes[i], pose, NULL).distance);
        if (cast.hit && cast.part == (uint32_t)i)
            EXPECT(one.hit && fabsf(one.distance - cast.distance) < 1e-2f);
    }
    float found = tac2_distance(&ball, at, &level->shape, pose, NULL).distance;
    EXPECT(found == distance || fabsf(found - distance) < 1e-3f);
    EXPECT(tac2_overlap(&ball, at, &level->shape, pose, NULL) == (distance == 0));
    EXPECT(cast.hit == nearest.hit);
    if (!cast.hit)
        return;
    EXPECT(level->cells[cast.part]);
    EXPECT_NEAR(cast.distance, nearest.distance, 1e-2);
    EXPECT_NEAR(dot(widen(cast.normal), widen(nearest.normal)), 1, 1e-3);
    EXPECT(cast.point.x > bounds.min.x - 1e-3f && cast.point.x < bounds.max.x + 1e-3f);
    EXPECT(cast.point.y > bounds.min.y - 1e-3f && cast.point.y < bounds.max.y + 1e-3f);
}

TEST(tiles_are_their_shapes_flipped_and_scaled) {
    for (int round = 0; round < 200; round++) {
        seed_case((uint64_t)round);
        Level level = random_level();
        build_level(&level, (tac_allocator){0}, NULL);
        level.shape = tac2_shape_scaled(level.shape, random_exact_scale());
        for (int edits = random_below(4); edits > 0; edits--) {
            int index = random_below(CELLS);
            Coords cell = tac2_shape_cell_of(&level.shape, (uint32_t)index, NULL);
            level.cells[index] = one_in(3) ? 0 : random_value();
            EXPECT(
                !tac2_shape_fill(&level.shape, cell, (Coords){{1, 1}}, level.cells[index], NULL));
            EXPECT(tac2_shape_cell(&level.shape, cell, NULL) == level.cells[index]);
        }
        Shape shapes[CELLS];
        for (int i = 0; i < CELLS; i++)
            shapes[i] = level.cells[i] ? shape_in_cell(&level, i) : (Shape){0};
        Pose pose = random_pose(5);
        for (int i = 0; i < 10; i++)
            check_level(&level, shapes, pose);
        for (int i = 0; i < CELLS; i++)
            tac2_shape_release(&shapes[i]);
        tac2_shape_release(&level.shape);
    }
}

static size_t parts_under(const Shape *map, Vec min, Vec max) {
    Shape box = tac2_box_between(min, max);
    return tac2_collide_parts(&box, (Pose){0}, map, (Pose){0}, NULL, 0, NULL);
}

TEST(a_shape_that_is_exactly_its_cell_merges) {
    const Vec square[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    tac_image image = {(uint8_t[]){255, 255, 255, 255}, 2, 2, .format = TAC_PIXELS_ALPHA};
    tac2_tile_shape shapes[] = {
        {tac2_box((Vec){2, 2}), {.position = {1, 1}}},
        {.shape = tac2_polygon(&(tac2_polygon_desc){.points = square, .count = 4}, NULL)},
        {.shape = tac2_mask(&image, NULL, NULL)},
        {.shape = tac2_box_between((Vec){0, 0}, (Vec){2, 1})}};
    tac2_tile tiles[4];
    for (int i = 0; i < 4; i++)
        tiles[i] = (tac2_tile){.shapes = &shapes[i], .shape_count = 1};
    const uint32_t cells[] = {1 | TAC_TILE_FLIP_X, 2 | TAC_TILE_FLIP_DIAGONAL, 3, 9, 4};
    Shape map =
        tac2_tilemap(&(tac2_tilemap_desc){5, 1, cells, {2, 2}, tiles, .tile_count = 4}, NULL);
    EXPECT(parts_under(&map, (Vec){0, -1}, (Vec){8, 0.25f}) == 1);
    EXPECT(parts_under(&map, (Vec){0, -1}, (Vec){10, 0.25f}) == 2);

    // The seam between a whole tile and a half one is inside, and gives no normal.
    Cast cast = tac2_raycast((Ray){{8, 0.5f}, {0, 1}, 9}, &map, (Pose){0}, NULL);
    EXPECT(cast.hit && cast.distance == 0);
    cast = tac2_raycast((Ray){{4, -3}, {4, 3}, 9}, &map, (Pose){0}, NULL);
    EXPECT(cast.hit && cast.normal.y == -1);
    EXPECT(!tac2_raycast((Ray){{1, 0}, {1, 0}, 99}, &map, (Pose){0}, NULL).hit);
    for (int i = 0; i < 4; i++)
        tac2_shape_release(&shapes[i].shape);
    tac2_shape_release(&map);
}

TEST(a_brush_finds_the_centres_of_diamonds) {
    Shape map =
        tac2_tilemap(&(tac2_tilemap_desc){20, 20, .cell_size = {4, 2}, .isometric = true}, NULL);
    Shape brush = ball_of(9);
    EXPECT(tac2_shape_paint(&map, &brush, (Pose){.position = {2, 15}}, 7, NULL) == TAC_OK);
    for (int row = 0; row < 20; row++) {
        for (int column = 0; column < 20; column++) {
            int x = 2 * (column - row) - 2, y = column + row + 1 - 15;
            EXPECT(tac2_shape_cell(&map, (Coords){{column, row}}, NULL) ==
                   (x * x + y * y <= 81 ? 7 : 0));
        }
    }
    tac2_shape_release(&map);
}

// Tiled numbers tiles across all of a map's tilesets, so a shaped one may come very late.
TEST(a_tile_with_no_shapes_takes_a_few_bytes) {
    enum { LAST = 100000 };
    tac2_tile *tiles = calloc(LAST, sizeof *tiles);
    EXPECT(tiles);
    tac2_tile_shape slab = {tac2_box_between((Vec){0, 0}, (Vec){1, 0.25f})};
    tiles[LAST - 1] = (tac2_tile){&slab, 1};
    const uint32_t cells[] = {LAST - 1, LAST, LAST + 1};
    Heap heap = {0};
    tac2_tilemap_desc desc = {3, 1, cells, {1, 1}, tiles, LAST, .allocator = allocator_on(&heap)};
    Shape map = tac2_tilemap(&desc, NULL), copy = map;
    free(tiles);
    EXPECT(heap.bytes < 10 * LAST);
    tac2_shape_retain(&copy);
    EXPECT(tac2_shape_fill(&copy, (Coords){{0, 0}}, (Coords){{1, 1}}, LAST, NULL) == TAC_OK);
    for (int column = 0; column < 3; column++) {
        tac2_ray down = {{(float)column + 0.5f, 2}, {0, -1}};
        EXPECT(tac2_raycast(down, &map, (Pose){0}, NULL).distance == (column == 1 ? 1.75f : 1));
        EXPECT(tac2_raycast(down, &copy, (Pose){0}, NULL).distance == (column < 2 ? 1.75f : 1));
    }
    tac2_shape_release(&map);
    tac2_shape_release(&copy);
}

TEST(running_out_of_memory_leaks_nothing) {
    seed_case(0);
    Level level = random_level();
    tac_error error = {.status = TAC_ERROR_MEMORY};
    for (long fail_from = 1; error.status != TAC_OK; fail_from++) {
        Heap heap = {.fail_from = fail_from};
        error = (tac_error){0};
        build_level(&level, allocator_on(&heap), &error);
        Shape copy = level.shape;
        tac2_shape_retain(&copy);
        if (copy.geometry)
            tac2_shape_fill(&copy, (Coords){{0, 0}}, (Coords){{2, 2}}, 2, &error);
        EXPECT(error.status == (heap.fail_count > 0 ? TAC_ERROR_MEMORY : TAC_OK));
        tac2_shape_release(&level.shape);
        tac2_shape_release(&copy);
        EXPECT(heap.bytes == 0);
    }
}

TEST(bad_tiles_are_refused) {
    const tac2_tile_shape no_size = {.shape = tac2_circle(0)};
    const tac2_tile_shape nowhere = {tac2_circle(1), {.position.x = NAN}};
    const struct {
        tac2_tilemap_desc desc;
        const char *words;
    } cases[] = {
        {{2, 2, .cell_size = {1, -1}}, "desc.cell_size.y is -1"},
        {{2, 2, .cell_size = {TAC_MAX_COORDINATE, 1}}, "2 cells reach past"},
        {{2, 2, .tile_count = 1}, "desc.tiles is null"},
        {{2, 2, .tiles = &(tac2_tile){.shape_count = 1}, .tile_count = 1}, "[0].shapes is null"},
        {{2, 2, .tiles = &(tac2_tile){.frame.min.x = 1}, .tile_count = 1}, "desc.tiles[0].frame"},
        {{2, 2, .tiles = &(tac2_tile){&no_size, .shape_count = 1}, .tile_count = 1},
         "desc.tiles[0].shapes[0].shape.radius"},
        {{2, 2, .tiles = &(tac2_tile){&nowhere, .shape_count = 1}, .tile_count = 1},
         "desc.tiles[0].shapes[0].offset"}};
    tac_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT(tac2_tilemap(&cases[i].desc, &error).kind == TAC_SHAPE_NONE);
        EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, cases[i].words);
    }
    tac2_tilemap(NULL, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "desc is null");
}

TEST(a_painted_map_takes_about_the_memory_of_one_that_is_built) {
    enum { WIDE = 256 };
    static uint32_t cells[WIDE * WIDE];
    Heap painted = {0}, built = {0};
    Shape map =
        tac2_tilemap(&(tac2_tilemap_desc){WIDE, WIDE, .allocator = allocator_on(&painted)}, NULL);
    Shape brush = ball_of(120);
    EXPECT(tac2_shape_paint(&map, &brush, (Pose){.position = {128, 128}}, 1, NULL) == TAC_OK);
    for (int i = 0; i < WIDE * WIDE; i++)
        cells[i] = tac2_shape_cell(&map, (Coords){{i % WIDE, i / WIDE}}, NULL);
    Shape twin = tac2_tilemap(
        &(tac2_tilemap_desc){WIDE, WIDE, cells, .allocator = allocator_on(&built)}, NULL);
    EXPECT(painted.bytes > built.bytes / 2 && painted.bytes < 2 * built.bytes);
    tac2_shape_release(&map);
    tac2_shape_release(&twin);
}

TEST(a_tile_that_would_put_the_others_out_of_range_is_refused) {
    const tac2_tile_shape small = {tac2_box_between((Vec){0, 0}, (Vec){1, 1})},
                          wide = {tac2_box_between((Vec){0, 0}, (Vec){6e14f, 1})};
    const tac2_tile tiles[] = {{&small, 1}, {&wide, 1}};
    Shape map = tac2_tilemap(&(tac2_tilemap_desc){10, 1, NULL, {9e13f, 1}, tiles, 2}, NULL);
    tac_error error;
    EXPECT(tac2_shape_fill(&map, (Coords){{9, 0}}, (Coords){{1, 1}}, 1, NULL) == TAC_OK);
    tac2_shape_fill(&map, (Coords){{0, 0}}, (Coords){{1, 1}}, 2, &error);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "once edited and scaled");
    EXPECT(tac2_shape_check(&map, NULL));
    tac2_shape_release(&map);
}

TEST(a_buried_ball_stops_in_a_hollow_that_just_holds_it) {
    Shape map = tac2_tilemap(&(tac2_tilemap_desc){100, 100}, NULL), ball = ball_of(6),
          brush = ball_of(6.8f);
    EXPECT(tac2_shape_fill(&map, (Coords){{0, 0}}, (Coords){{100, 100}}, 1, NULL) == TAC_OK);
    EXPECT(tac2_shape_paint(&map, &brush, (Pose){.position = {70, 50}}, 0, NULL) == TAC_OK);
    Contact contact = tac2_collide(&ball, (Pose){.position = {50, 50}}, &map, (Pose){0}, NULL);
    EXPECT(contact.normal.x == -1 && contact.depth > 19 && contact.depth <= 20);
    tac2_shape_release(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_their_shapes_flipped_and_scaled),
        cmocka_unit_test(a_shape_that_is_exactly_its_cell_merges),
        cmocka_unit_test(a_brush_finds_the_centres_of_diamonds),
        cmocka_unit_test(a_tile_with_no_shapes_takes_a_few_bytes),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(bad_tiles_are_refused),
        cmocka_unit_test(a_painted_map_takes_about_the_memory_of_one_that_is_built),
        cmocka_unit_test(a_tile_that_would_put_the_others_out_of_range_is_refused),
        cmocka_unit_test(a_buried_ball_stops_in_a_hollow_that_just_holds_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
