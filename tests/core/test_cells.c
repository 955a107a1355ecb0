// Masks, tile maps and voxels against a box for each of their cells.
#include "geometry/cell_grid.h"
#include "support/cells.h"

enum { SMALL = DIM == 2 ? 12 : 6, LARGE = DIM == 2 ? 90 : 22 };

typedef struct {
    PieceSearch search;
    const Ground *ground;
    uint8_t *covered;
    int count;
} Cover;

static void cover_piece(PieceSearch *search, const Piece *piece) {
    Cover *cover = (Cover *)search;
    Dvec scale = widen(cover->ground->shape.scale);
    Dvec low = over_each(point_to_world(&piece->convex.frame, piece->convex.from), scale);
    Dvec high = over_each(point_to_world(&piece->convex.frame, piece->convex.to), scale);
    sort_corners(&low, &high);
    Cells block;
    for (int k = 0; k < DIM; k++) {
        block.low[k] = (int)low.at[k];
        block.high[k] = (int)high.at[k];
        EXPECT(block.low[k] == low.at[k] && block.high[k] == high.at[k]);
    }
    EXPECT(piece->convex.kind == TAC_SHAPE_BOX);
    EXPECT(cells_hold(block, numbered_cell(cover->ground->size, piece->part)));
    Coords cell = first_cell(block);
    do {
        EXPECT(solid_in(cover->ground, cell));
        EXPECT(cover->covered[cell_number(cover->ground->size, cell)]++ == 0);
    } while (next_cell(block, &cell));
    cover->count++;
}

static bool comes_near(const PieceSearch *search, const Shape *box) {
    for (int step = 0; step <= 8; step++) {
        Dvec moved = times(search->motion, search->limit * step / 8), gap;
        Dvec above = subtract(widen(box->from), add(search->high, moved));
        Dvec below = subtract(add(search->low, moved), widen(box->to));
        for (int k = 0; k < DIM; k++)
            gap.at[k] = greater(greater(above.at[k], below.at[k]), 0);
        if (length_of(gap) <= search->margin)
            return true;
    }
    return false;
}

TEST(pieces_cover_what_a_search_reaches_once) {
    for (int round = 0; round < 300; round++) {
        seed_case((uint64_t)round);
        Ground ground = random_ground(round % 4 ? SMALL : LARGE);
        Cover cover = {{.found = cover_piece}, &ground, .covered = calloc(count_of(&ground), 1)};
        PieceSearch *search = &cover.search;
        search->low = random_spot(&ground, one_in(2));
        search->high = one_in(2) ? search->low : random_spot(&ground, true);
        sort_corners(&search->low, &search->high);
        search->motion = one_in(2) ? zero_vector() : widen(random_vec(2 * LARGE));
        search->margin = one_in(8) ? (double)INFINITY : random_below(3) * 1.5;
        search->limit = one_in(2) ? 1 : 0.5;
        Placed placed = place(&ground.shape, (Pose){0});
        find_pieces(&placed, search);
        for (uint32_t i = 0; i < count_of(&ground); i++) {
            Shape box = cell_box(&ground, numbered_cell(ground.size, i));
            EXPECT(cover.covered[i] || !ground.cells[i] || !comes_near(search, &box));
        }
        free(cover.covered);
        free_ground(&ground);
    }
}

TEST(a_floor_under_a_small_search_is_one_piece_that_ends_a_cell_beyond) {
    for (size_t kind = 0; kind < COUNT_OF(cell_kinds); kind++) {
        Ground ground = blank_ground(coords_xyz(100, 8, 30));
        set_cells(&ground, all_cells(coords_xyz(100, 5, 30)), 1);
        ground.cells[count_of(&ground) - 1] = 1;
        ground = finish_ground(ground, cell_kinds[kind]);
        Cover cover = {{widen(vec_xyz(63, 5, 15)), widen(vec_xyz(65, 7, 17)), .limit = 1,
                        .found = cover_piece},
                       &ground,
                       .covered = calloc(count_of(&ground), 1)};
        Placed placed = place(&ground.shape, (Pose){0});
        find_pieces(&placed, &cover.search);
        EXPECT(cover.count == 1);
        EXPECT(cover.covered[cell_number(ground.size, coords_xyz(62, 3, 14))]);
        EXPECT(cover.covered[cell_number(ground.size, coords_xyz(65, 3, 17))]);
        free(cover.covered);
        free_ground(&ground);
    }
}

static void expect_part_at(const Ground *ground, Pose pose, uint32_t part, Vec point) {
    Coords cell = TAC(shape_cell_of)(&ground->shape, part, NULL);
    Shape box = cell_box(ground, cell), speck = ball_of(1e-3f);
    EXPECT(solid_in(ground, cell));
    EXPECT(TAC(overlap)(&speck, (Pose){.position = point}, &box, pose, NULL));
}

// The face of the hit's cell that has its normal is one with an empty cell before it.
static void expect_exposed(const Ground *ground, Pose pose, Ray ray, Cast cast) {
    Frame frame = frame_of(pose);
    Dvec normal = direction_to_local(&frame, widen(cast.normal));
    Coords before = numbered_cell(ground->size, cast.part);
    EXPECT_NEAR(magnitude(normal), 1, 1e-6);
    for (int k = 0; k < DIM; k++)
        before.at[k] +=
            (int)lround(normal.at[k]) * (coordinate_of(ground->shape.scale, k) < 0 ? -1 : 1);
    EXPECT(!solid_in(ground, before));
    EXPECT(dot(widen(cast.normal), widen(ray.direction)) < 0);
}

// Those that are `exact` run along lines of the lattice and through its corners.
static Ray random_ray(const Ground *ground, Pose pose, bool exact) {
    Ray ray = {in_world(pose, random_spot(ground, exact)), .max_distance = INFINITY};
    Dvec way = subtract(widen(in_world(pose, random_spot(ground, exact))), widen(ray.origin));
    if (exact && one_in(2))
        for (int k = 0; k < DIM; k++)
            way.at[k] = (random_below(3) - 1) * (double)coordinate_of(ground->shape.scale, k);
    ray.direction = narrow(magnitude(way) > 0 ? way : along_axis(0, 1));
    if (one_in(4))
        ray.max_distance = random_float(0.1f, SMALL);
    return ray;
}

static void check_ray_on(const Ground *ground, Pose pose, Ray ray) {
    Cast cast = TAC(raycast)(ray, &ground->shape, pose, NULL);
    float nearest = INFINITY;
    bool touches = false;
    for (uint32_t i = 0; i < count_of(ground); i++) {
        if (!ground->cells[i])
            continue;
        Shape box = cell_box(ground, numbered_cell(ground->size, i));
        Cast one = TAC(raycast)(ray, &box, pose, NULL);
        nearest = one.hit ? fminf(nearest, one.distance) : nearest;
        touches |= TAC(contains)(&box, pose, ray.origin, NULL);
    }
    EXPECT(TAC(contains)(&ground->shape, pose, ray.origin, NULL) == touches);
    if (cast.hit)
        expect_part_at(ground, pose, cast.part, cast.point);
    if (cast.hit && cast.distance > 0)
        expect_exposed(ground, pose, ray, cast);
    if (touches) // a box knows nothing of seams
        return;
    EXPECT(cast.hit == (nearest < INFINITY));
    if (cast.hit)
        EXPECT_NEAR(cast.distance, nearest, 1e-4);
}

TEST(rays_hit_the_nearest_cell_through_an_exposed_face) {
    for (int round = 0; round < 240; round++) {
        seed_case((uint64_t)round);
        Ground ground = random_ground(round % 12 > 1 ? SMALL : LARGE);
        bool exact = round % 2;
        Pose pose = exact ? (Pose){.position = vec_xyz(-7, 3.5f, 2)} : random_pose(9);
        for (int i = 0; i < 12; i++)
            check_ray_on(&ground, pose, random_ray(&ground, pose, exact));
        free_ground(&ground);
    }
}

// A floor of 40 by 2 (by 3), with a pit in column 20 and a step on column 5.
TEST(rays_from_seams_and_faces) {
    const struct {
        float origin[3], direction[3], distance, normal[3]; // a distance of -1 is a miss
    } cases[] = {{{3, 1, 1}, {0, 1, 0}, 0, {0, -1, 0}},     // in a seam
                 {{3, 2, 1}, {0, -1, 0}, 0, {0, 1, 0}},     // on the floor, into a seam
                 {{3, 2, 1}, {2, -1, 0}, 0, {0, 1, 0}},     // at a slant
                 {{3, 2, 1}, {0, 1, 0}, -1, {0}},           // away from it
                 {{3, 2, 1}, {-1, 0, 0}, -1, {0}},          // along it
                 {{3, 2, 1}, {1, 0, 0}, 2, {-1, 0, 0}},     // along it to the step
                 {{7, 2, 1}, {1, 0, 0}, 14, {-1, 0, 0}},    // along it and over the pit
                 {{21, 2, 1}, {1, 0, 0}, 0, {-1, 0, 0}},    // from the rim
                 {{-9, 1, 1}, {1, 0, 0}, 9, {-1, 0, 0}},    // at a seam's end
                 {{9, 5, 1}, {4, -3, 0}, 5, {0, 1, 0}},     // onto a seam
                 {{9, 1e6f, 1}, {0, -1, 0}, 999998, {0, 1, 0}}};
    for (size_t kind = 0; kind < COUNT_OF(cell_kinds); kind++) {
        Ground ground = blank_ground(coords_xyz(40, 3, 3));
        for (uint32_t i = 0; i < count_of(&ground); i++) {
            Coords cell = numbered_cell(ground.size, i);
            ground.cells[i] = cell.at[0] != 20 && (cell.at[1] < 2 || cell.at[0] == 5);
        }
        ground = finish_ground(ground, cell_kinds[kind]);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            seed_case(i);
            Ray ray = {vec_from(cases[i].origin), vec_from(cases[i].direction), INFINITY};
            Cast cast = TAC(raycast)(ray, &ground.shape, (Pose){0}, NULL);
            EXPECT_NEAR(cast.hit ? cast.distance : -1, cases[i].distance, 1e-6);
            EXPECT_NEAR(magnitude(subtract(widen(cast.normal), widen(vec_from(cases[i].normal)))),
                        0, 1e-6);
        }
        free_ground(&ground);
    }
}

static void check_pair_on(const Ground *ground, Pose pose, const Shape *shape, Pose at,
                          Vec motion) {
    float distance = INFINITY, fraction = INFINITY;
    bool overlap = false;
    for (uint32_t i = 0; i < count_of(ground); i++) {
        if (!ground->cells[i])
            continue;
        Shape box = cell_box(ground, numbered_cell(ground->size, i));
        Cast one = TAC(sweep)(shape, at, motion, &box, pose, NULL);
        fraction = one.hit ? fminf(fraction, one.fraction) : fraction;
        distance = fminf(distance, TAC(distance)(shape, at, &box, pose, NULL).distance);
        overlap |= TAC(overlap)(shape, at, &box, pose, NULL);
    }
    Contact contact = TAC(collide)(shape, at, &ground->shape, pose, NULL);
    Cast cast = TAC(sweep)(shape, at, motion, &ground->shape, pose, NULL);
    float found = TAC(distance)(shape, at, &ground->shape, pose, NULL).distance;
    EXPECT(TAC(overlap)(shape, at, &ground->shape, pose, NULL) == overlap);
    EXPECT((contact.point_count > 0) == overlap);
    EXPECT(!overlap || ground->cells[contact.part_b]);
    EXPECT(found == distance || fabsf(found - distance) < 1e-3f);
    EXPECT(cast.hit == (fraction < INFINITY));
    if (cast.hit) {
        EXPECT_NEAR(cast.fraction, fraction, 1e-4);
        expect_part_at(ground, pose, cast.part, cast.point);
    }
}

TEST(pair_tests_agree_with_the_cells) {
    for (int round = 0; round < 120; round++) {
        seed_case((uint64_t)round);
        Ground ground = random_ground(SMALL);
        Pose pose = random_pose(9);
        for (int i = 0; i < 3; i++) {
            Shape shape = random_shape_of((Form)random_below(FORM_FLAT_HULL), 3);
            Pose at = random_pose(0);
            at.position = in_world(pose, random_spot(&ground, false));
            check_pair_on(&ground, pose, &shape, at, random_vec(SMALL));
            TAC(shape_release)(&shape);
        }
        free_ground(&ground);
    }
}

// Counts what a query reads.
static const CellReader *true_reader;
static int reads;

static bool counted_probe(const void *store, Coords cell, Cells *alike) {
    reads++;
    return true_reader->probe(store, cell, alike);
}

static Patch counted_patch(const void *store, Cells region) {
    reads++;
    return true_reader->patch(store, region);
}

static void close_in(PieceSearch *search, const Piece *piece) {
    Convex speck = {TAC_SHAPE_BALL, .frame = frame_at(search->low)};
    search->margin = lesser(search->margin, convex_separation(&speck, &piece->convex).distance);
}

TEST(a_vast_and_empty_grid_costs_little) {
    Heap heap = {0};
    Coords size = coords_xyz(1 << 20, DIM == 2 ? 2048 : 64, 32), one = coords_xyz(1, 1, 1);
    Shape shape = build_cells(cell_kinds[0], size, NULL, allocator_on(&heap), NULL);
    for (int x = 0; x < size.at[0]; x += 1 << 14)
        EXPECT(TAC(shape_fill)(&shape, coords_xyz(x, x % 63, x % 31), one, 1, NULL) == TAC_OK);
    Coords last = coords_xyz(size.at[0] - 1, size.at[1] - 1, 31);
    EXPECT(TAC(shape_fill)(&shape, last, one, 1, NULL) == TAC_OK);
    EXPECT(heap.bytes < 400000);

    Placed placed = place(&shape, (Pose){0});
    Lattice lattice = shape.geometry->concave->cells->lattice(&placed);
    true_reader = lattice.reader;
    lattice.reader = &(CellReader){counted_probe, counted_patch, true_reader->read_rows};
    Line ray = {widen(vec_xyz(-1, (float)size.at[1] - 0.5f, 31.5f)), along_axis(0, 1), INFINITY};
    Impact impact = lattice_raycast(&lattice, &ray);
    EXPECT(impact.hit && impact.at == size.at[0] && impact.part == INT32_MAX && reads < 100);

    reads = 0;
    Dvec far = widen(vec_xyz(63 << 14, -50000, 0));
    PieceSearch search = {far, far, .margin = INFINITY, .limit = 1, .found = close_in};
    lattice_pieces(&lattice, &search);
    EXPECT_NEAR(search.margin, 50000, 0.01);
    EXPECT(reads < 40);
    TAC(shape_release)(&shape);
    EXPECT(heap.bytes == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_cover_what_a_search_reaches_once),
        cmocka_unit_test(a_floor_under_a_small_search_is_one_piece_that_ends_a_cell_beyond),
        cmocka_unit_test(rays_hit_the_nearest_cell_through_an_exposed_face),
        cmocka_unit_test(rays_from_seams_and_faces),
        cmocka_unit_test(pair_tests_agree_with_the_cells),
        cmocka_unit_test(a_vast_and_empty_grid_costs_little)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
