// Rays and searches on chains, meshes and heightfields, and the tree under them.
#include "support/surfaces.h"

static Sheet sheet;

TEST(rays_agree_with_brute_force) {
    int hits = 0;
    for (int round = 0; round < 60; round++) {
        seed_case(round);
        make_random_sheet(&sheet);
        for (int i = 0; i < 30; i++)
            hits += check_random_ray(&sheet);
        TAC(shape_release)(&sheet.shape);
    }
    EXPECT(hits > 500);
}

// Whole numbers keep the aim exact: at a vertex, or at the middle of an edge, on the rim too.
TEST(no_ray_slips_through_an_edge_or_a_corner) {
    for (int round = 0; round < 40; round++) {
        seed_case(round);
        make_ground(&sheet, 2 + random_below(12), 2 + random_below(12), 6, 0);
        if (sheet.shape.kind != TAC_SHAPE_HEIGHTFIELD) {
            for (int i = 0; i < sheet.vertex_count; i++)
                sheet.vertices[i].y = (float)(2 * random_below(4));
            TAC(shape_set_vertices)(&sheet.shape, 0, sheet.vertices, sheet.vertex_count, NULL);
        }
        for (int i = 0; i < 200; i++) {
            const uint32_t *corners = sheet.indices[random_below(sheet.facet_count)];
            V3 target = v3_times(v3_add(world_vertex(&sheet, corners[random_below(DIM)]),
                                        world_vertex(&sheet, corners[random_below(DIM)])),
                                 0.5);
            V3 way = {random_below(7) - 3, one_in(2) ? 17 : -19, (DIM - 2) * (random_below(7) - 3)};
            way = one_in(3) ? (V3){0, way.y, 0} : way;
            double steps = one_in(2) ? 1 : 100001, distance = steps * v3_length(way);
            Ray ray = {v3_rounded(v3_step(target, way, -steps)), v3_rounded(way)};
            Impact impact = cast_at_sheet(&sheet, ray, false);
            EXPECT(impact.hit && impact.back_face == (way.y > 0));
            EXPECT_NEAR(impact.at, distance, 1e-6);
        }
        TAC(shape_release)(&sheet.shape);
    }
}

TEST(turned_ground_has_no_cracks) {
    for (int round = 0; round < 40; round++) {
        seed_case(round);
        make_ground(&sheet, 5, 5, random_float(0.1f, 3), 0.01f);
        place_at_random(&sheet);
        for (int i = 0; i < 100; i++) {
            V3 target = world_vertex(&sheet, DIM == 2 ? 2 : 12);
            V3 up = v3_turned((V3){0, one_in(2) ? 3 : -300, 0}, sheet.pose.rotation);
            Line line = {widen(v3_rounded(v3_add(v3_add(target, up), v3_of(random_vec(1))))),
                         .reach = INFINITY};
            Dvec exact;
            memcpy(&exact, &target, sizeof exact);
            line.direction = normalized(subtract(exact, line.origin));
            Placed placed = place(&sheet.shape, sheet.pose);
            Impact impact = surface_raycast(&line, &placed);
            EXPECT(impact.hit && length_of(subtract(impact.point, exact)) < 1e-5);
        }
        TAC(shape_release)(&sheet.shape);
    }
}

static Impact cast_from(float x, float y, Vec direction) {
    return cast_at_sheet(&sheet, (Ray){vec_xyz(x, y, 2.25f), direction}, false);
}

TEST(rays_that_start_on_a_surface_or_run_in_it) {
    for (int round = 0; round < 8; round++) {
        seed_case(round);
        make_ground(&sheet, 9, 9, 1, 0);
        for (int half = 4; half < 8; half++) {
            float x = (float)half / 2;
            Impact down = cast_from(x, 0, vec_xyz(1, -1, 0));
            EXPECT(down.hit && down.at == 0 && down.normal.at[1] == 1);
            EXPECT(!cast_from(x, 0, vec_xyz(1, 1, 0)).hit);
            EXPECT(!cast_from(x, 0, vec_xyz(1, 0, 0.3f)).hit);
        }
        Impact edge_on = cast_from(-3, 0, vec_xyz(1, 0, 0));
        EXPECT(edge_on.hit && edge_on.at == 3 && edge_on.normal.at[0] == -1 && !edge_on.back_face);
        EXPECT(!cast_from(-3, 1e-6f, vec_xyz(1, 0, 0)).hit);
        EXPECT(!cast_from(-3, 0, vec_xyz(-1, 0, 0)).hit);
        TAC(shape_release)(&sheet.shape);
    }
}

TEST(a_ray_along_a_floor_stops_at_a_ramp) {
    lay_ground(&sheet, 9, 9, 1, 0);
    for (int i = 0; i < sheet.vertex_count; i++)
        sheet.vertices[i].y = coordinate_of(sheet.vertices[i], 0) > 6 ? 1 : 0;
    sheet.shape = shape_of_sheet(&sheet, (tac_allocator){0}, NULL);
    Impact impact = cast_from(1.5f, 0, vec_xyz(1, 0, 0));
    EXPECT(impact.hit && impact.at == 4.5);
    EXPECT_NEAR(impact.normal.at[0], -sqrt(0.5), 1e-9);
    TAC(shape_release)(&sheet.shape);
}

#if DIM == 3
// The triangle is about one rounding wide, and its plane alone would put the hit at 0.086. The
// distance is from arithmetic in 113 bits.
TEST(a_ray_that_grazes_a_sliver_hits_it_where_it_is) {
    const Vec corners[] = {vec_xyz(0.117969282f, 0.00166934414f, 5.13845189e-09f),
                           vec_xyz(1.06612563f, -0.470744133f, 0.120388798f),
                           vec_xyz(0.841635108f, -0.358893007f, 0.0918849111f)};
    Ray ray = {vec_xyz(0.894710064f, -0.385337293f, 0.0986239165f),
               vec_xyz(-471787.281f, 235065.281f, -59903.5234f)};
    Shape sliver = surface_from(corners, 3, (uint32_t[]){0, 1, 2}, 1, (tac_allocator){0}, NULL);
    EXPECT_NEAR(TAC(raycast)(ray, &sliver, (Pose){0}, NULL).distance, 0.1376, 1e-4);
    TAC(shape_release)(&sliver);
}
#endif

TEST(a_tie_goes_to_the_lowest_part) {
    for (int round = 0; round < 10; round++) {
        seed_case(round);
        make_ground(&sheet, 12, 9, 0.5f, 0.3f);
        for (uint32_t vertex = 0; vertex < (uint32_t)sheet.vertex_count; vertex++) {
            uint32_t first = 0;
            while (sheet.indices[first / DIM][first % DIM] != vertex)
                first++;
            Ray ray = {sheet.vertices[vertex], vec_xyz(0, -1, 0)};
            ray.origin.y = 7;
            EXPECT(cast_at_sheet(&sheet, ray, false).part == first / DIM);
        }
        TAC(shape_release)(&sheet.shape);
    }
}

typedef struct {
    PieceSearch search;
    uint32_t parts[MAX_SHEET_FACETS];
    int count, stop_at;
} Listing;

static void list_part(PieceSearch *search, uint32_t part, const void *context) {
    (void)context;
    Listing *listing = (Listing *)search;
    EXPECT(search->limit >= 0 && listing->count < MAX_SHEET_FACETS);
    listing->parts[listing->count++] = part;
    search->limit = listing->count == listing->stop_at ? -1 : search->limit;
}

static void list_piece(PieceSearch *search, const Piece *piece) {
    Flat flat = flat_of(&sheet, (int)piece->part);
    EXPECT_NEAR(v3_dot(v3_of(narrow(normalized(piece->front))), flat.front), 1, 1e-6);
    Vec on = v3_rounded(random_point_on(&sheet, (int)piece->part));
    EXPECT(convex_contains(&piece->convex, widen(on), 1e-4));
    list_part(search, piece->part, NULL);
}

static PieceSearch random_search(V3 near) {
    Dvec low = widen(v3_rounded(v3_add(near, v3_of(random_vec(2)))));
    return (PieceSearch){low,
                         add(low, widen(random_vec_between(0, one_in(3) ? 0 : 2))),
                         widen(random_vec(one_in(2) ? 0 : 8)),
                         .margin = one_in(2) ? 0 : random_float(0, 1.5f),
                         .limit = random_float(0.5f, 1),
                         .found = list_piece};
}

// How near the search comes to the hull of a model's points.
static double gap_to(const PieceSearch *search, Model *model) {
    Shape box = TAC(box_between)(narrow(search->low), narrow(search->high));
    Model seeker = model_of(&box, (Pose){0});
    seeker.sweep = v3_times(v3_of(narrow(search->motion)), search->limit);
    return walk_closer(&seeker, model).most - search->margin;
}

static int times_listed(const Listing *listing, int part) {
    int times = 0;
    for (int i = 0; i < listing->count; i++)
        times += listing->parts[i] == (uint32_t)part;
    return times;
}

static void check_listing(const Listing *listing) {
    static Model facet = {.count = DIM};
    for (int part = 0; part < sheet.facet_count; part++) {
        int times = times_listed(listing, part);
        for (int i = 0; i < DIM; i++)
            facet.points[i] = scaled_vertex(&sheet, sheet.indices[part][i]);
        bool has_area = v3_length(flat_of(&sheet, part).front) > 0;
        EXPECT(times <= has_area);
        EXPECT(times == has_area || gap_to(&listing->search, &facet) > 1e-9);
    }
}

TEST(a_search_finds_each_facet_in_reach_once) {
    static Listing listing, other;
    int found = 0, facets = 0;
    for (int round = 0; round < 100; round++) {
        seed_case(round);
        make_random_sheet(&sheet);
        Placed placed = place(&sheet.shape, sheet.pose);
        PieceSearch search = random_search(scaled_vertex(&sheet, random_below(sheet.vertex_count)));
        search.margin = one_in(20) ? INFINITY : search.margin;
        listing = (Listing){search};
        find_pieces(&placed, &listing.search);
        check_listing(&listing);
        FOR_EACH_SIMD (simd) {
            other = (Listing){search, .stop_at = simd == simd_after(TAC_SIMD_SCALAR) ? 3 : 0};
            surface_kernels_for(simd)->find_pieces(&placed, &other.search);
            EXPECT(other.count == (other.search.limit < 0 ? 3 : listing.count));
            EXPECT(same_bits(other.parts, listing.parts, other.count * sizeof *other.parts));
        }
        found += isinf(search.margin) ? 0 : listing.count;
        facets += sheet.facet_count;
        TAC(shape_release)(&sheet.shape);
    }
    EXPECT(found > 100 && found < facets / 3);
}

TEST(a_tree_of_boxes_finds_those_in_reach) {
    static Listing listing;
    static Box boxes[300];
    for (int round = 0; round < 30; round++) {
        seed_case(round);
        int count = random_below(one_in(3) ? 10 : 300);
        for (int i = 0; i < count; i++) {
            V3 low = v3_of(random_vec(9)), size = v3_of(random_vec_between(0, 2));
            boxes[i] = box_of((Aabb){v3_rounded(low), v3_rounded(v3_add(low, size))});
        }
        Memory memory = {0};
        BoxTree tree;
        EXPECT(box_tree_build(&tree, &memory, boxes, count));
        Vec scale = vec_xyz(1.5f, -1, 0.5f);
        listing = (Listing){random_search((V3){0})};
        box_tree_search(&tree, widen(scale), &listing.search, list_part, NULL);
        for (int i = 0; i < count; i++) {
            Shape box = TAC(box_between)(aabb_of(boxes[i]).min, aabb_of(boxes[i]).max);
            box = TAC(shape_scaled)(box, scale);
            Model model = model_of(&box, (Pose){0});
            double gap = gap_to(&listing.search, &model);
            EXPECT(times_listed(&listing, i) <= (gap < 2) &&
                   times_listed(&listing, i) >= (gap < 1e-7));
        }
        tac_release(&memory, tree.nodes);
        EXPECT(memory.bytes == 0);
    }
}

TEST(a_site_names_the_vertices_and_their_weights) {
    for (int round = 0; round < 60; round++) {
        seed_case(round);
        make_random_sheet(&sheet);
        int part = random_below(sheet.facet_count);
        V3 point = random_point_on(&sheet, part), sum = {0}, front = flat_of(&sheet, part).front;
        Placed placed = place(&sheet.shape, sheet.pose);
        Site site = {.part = part};
        sheet.shape.geometry->concave->locate(&placed,
                                              widen(v3_rounded(v3_step(point, front, 0.1))), &site);
        EXPECT(same_bits(site.vertices, sheet.indices[part], sizeof site.vertices));
        for (int i = 0; i < DIM; i++)
            sum = v3_step(sum, world_vertex(&sheet, site.vertices[i]), site.weights[i]);
        EXPECT_NEAR(v3_distance(sum, point), 0, 1e-4);
        TAC(shape_release)(&sheet.shape);
    }
}

TEST(a_surface_contains_only_its_own_points) {
    for (int round = 0; round < 10; round++) {
        seed_case(round);
        make_ground(&sheet, 7, 6, 0.5f, 1);
        Vec vertex = sheet.vertices[random_below(sheet.vertex_count)];
        EXPECT(TAC(contains)(&sheet.shape, (Pose){0}, vertex, NULL));
        vertex.y -= 1e-4f;
        EXPECT(!TAC(contains)(&sheet.shape, (Pose){0}, vertex, NULL));
        TAC(shape_release)(&sheet.shape);
    }
}

static Convex facet_of_sheet(int part) {
    Dvec corners[DIM];
    for (int i = 0; i < DIM; i++) {
        V3 corner = world_vertex(&sheet, sheet.indices[part][i]);
        memcpy(&corners[i], &corner, sizeof *corners);
    }
    Frame world = frame_at(zero_vector());
    return convex_facet(&world, corners);
}

static void check_pair_tests(const Shape *shape, Pose pose, Vec motion) {
    Placed placed = place(shape, pose);
    Convex convex = convex_of(&placed);
    double nearest = INFINITY, first = INFINITY;
    for (int part = 0; part < sheet.facet_count; part++) {
        if (v3_length(flat_of(&sheet, part).front) == 0)
            continue;
        Convex facet = facet_of_sheet(part);
        Impact impact = convex_sweep(&convex, widen(motion), &facet);
        nearest = fmin(nearest, convex_separation(&convex, &facet).distance);
        first = impact.hit ? fmin(first, impact.at) : first;
    }
    EXPECT(TAC(overlap)(shape, pose, &sheet.shape, sheet.pose, NULL) == (nearest < 0));
    double distance = TAC(distance)(shape, pose, &sheet.shape, sheet.pose, NULL).distance;
    EXPECT_NEAR(fmin(distance, 1e4), clamped(nearest, 0, 1e4), 1e-4);
    Cast cast = TAC(sweep)(shape, pose, motion, &sheet.shape, sheet.pose, NULL);
    EXPECT_NEAR(cast.hit ? cast.fraction : 2, fmin(first, 2), 1e-5);
}

TEST(pair_tests_agree_with_brute_force) {
    for (int round = 0; round < 60; round++) {
        seed_case(round);
        make_random_sheet(&sheet);
        Shape shape = random_shape_of((Form)random_below(FORM_CYLINDER), 1);
        Pose pose = random_pose(1);
        pose.position = random_point_near(&sheet, 2);
        check_pair_tests(&shape, pose, random_vec(5));
        TAC(shape_release)(&sheet.shape);
    }
}

// Powers of two scale every answer exactly.
TEST(any_size_gives_the_same_hits) {
    for (int round = 0; round < 40; round++) {
        seed_case(round);
        lay_tangle(&sheet, 100);
        sheet.shape = shape_of_sheet(&sheet, (tac_allocator){0}, NULL);
        Ray ray = {random_point_near(&sheet, 1), random_vec(1)};
        Impact plain = cast_at_sheet(&sheet, ray, false);
        double stored = ldexp(1, random_below(130) - 90), scale = ldexp(1, random_below(60) - 30);
        scale = stored * scale > 1e12 || stored * scale < 1e-27 ? 1 : scale;
        for (int i = 0; i < sheet.vertex_count; i++)
            sheet.vertices[i] = v3_rounded(v3_times(v3_of(sheet.vertices[i]), stored));
        TAC(shape_release)(&sheet.shape);
        sheet.shape = TAC(shape_scaled)(shape_of_sheet(&sheet, (tac_allocator){0}, NULL),
                                        v3_rounded((V3){scale, scale, scale}));
        ray.origin = v3_rounded(v3_times(v3_of(ray.origin), stored * scale));
        plain.at *= stored * scale;
        EXPECT(same_impact(cast_at_sheet(&sheet, ray, false), plain));
        TAC(shape_release)(&sheet.shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_brute_force),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_corner),
        cmocka_unit_test(turned_ground_has_no_cracks),
        cmocka_unit_test(rays_that_start_on_a_surface_or_run_in_it),
        cmocka_unit_test(a_ray_along_a_floor_stops_at_a_ramp),
#if DIM == 3
        cmocka_unit_test(a_ray_that_grazes_a_sliver_hits_it_where_it_is),
#endif
        cmocka_unit_test(a_tie_goes_to_the_lowest_part),
        cmocka_unit_test(a_search_finds_each_facet_in_reach_once),
        cmocka_unit_test(a_tree_of_boxes_finds_those_in_reach),
        cmocka_unit_test(a_site_names_the_vertices_and_their_weights),
        cmocka_unit_test(a_surface_contains_only_its_own_points),
        cmocka_unit_test(pair_tests_agree_with_brute_force),
        cmocka_unit_test(any_size_gives_the_same_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
