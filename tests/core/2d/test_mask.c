// Building masks, and the tests of masks that are whole cells apart, against plain pixels.
#include "geometry/2d/mask_lanes.h"
#include "support/masks.h"

#include <limits.h>

static int awkward_side(void) {
    if (one_in(3))
        return 1 + random_below(140);
    int round = 16 << random_below(4);
    return round - 1 + random_below(3);
}

static Sprite awkward_sprite(void) {
    int width = awkward_side();
    return random_sprite(width, one_in(2) ? awkward_side() : 1 + random_below(12));
}

static size_t count_shared(const Sprite *a, const Sprite *b, int x, int y, tac_pixel *first) {
    size_t count = 0;
    for (int64_t row = y > 0 ? y : 0; row < a->height && row - y < b->height; row++)
        for (int64_t column = x > 0 ? x : 0; column < a->width && column - x < b->width; column++)
            if (solid_at(a, column, row) && solid_at(b, column - x, row - y) && count++ == 0)
                *first = (tac_pixel){(int)column, (int)row};
    return count;
}

// Every instruction set gives what the pixels do, and so what the scalar kernels do.
static bool check_offset(const Sprite *a, const Sprite *b, int x, int y) {
    tac_pixel want = {-1, -1}, got = want;
    size_t area = count_shared(a, b, x, y, &want);
    EXPECT(tac2_mask_area(&a->shape, &b->shape, x, y, NULL) == area);
    EXPECT(tac2_mask_overlap(&a->shape, &b->shape, x, y, NULL, NULL) == (area > 0));
    EXPECT(tac2_mask_overlap(&a->shape, &b->shape, x, y, &got, NULL) == (area > 0));
    EXPECT(got.column == want.column && got.row == want.row);
    FOR_EACH_SIMD (simd) {
        const MaskKernels *kernels = mask_kernels_for(simd);
        const Mask *one = mask_of(&a->shape), *other = mask_of(&b->shape);
        got = (tac_pixel){-1, -1};
        EXPECT(kernels->area(one, other, x, y) == area);
        EXPECT(kernels->overlap(one, other, x, y) == (area > 0));
        EXPECT(kernels->first(one, other, x, y, &got) == (area > 0));
        EXPECT(got.column == want.column && got.row == want.row);
    }
    return area > 0;
}

enum { MAX_OFFSETS = 700 };

static void check_batch(const Sprite *a, const Sprite *b, const tac_pixel *corners, size_t count,
                        const uint32_t *want, size_t hits) {
    uint32_t got[MAX_OFFSETS];
    EXPECT(tac2_mask_overlap_batch(&a->shape, &b->shape, corners, count, got, NULL) == hits);
    EXPECT(memcmp(got, want, hits * sizeof *got) == 0);
    FOR_EACH_SIMD (simd) {
        memset(got, 0xFF, sizeof got);
        EXPECT(mask_kernels_for(simd)->overlap_each(mask_of(&a->shape), mask_of(&b->shape), corners,
                                                    (uint32_t)count, got) == hits);
        EXPECT(memcmp(got, want, hits * sizeof *got) == 0);
    }
}

static int check_random_offsets(const Sprite *a, const Sprite *b, int count) {
    tac_pixel corners[MAX_OFFSETS];
    uint32_t places[MAX_OFFSETS];
    int hits = 0;
    for (int i = 0; i < count; i++) {
        corners[i].column = random_below(a->width + b->width + 3) - b->width - 1;
        corners[i].row = random_below(a->height + b->height + 3) - b->height - 1;
        places[hits] = (uint32_t)i;
        hits += check_offset(a, b, corners[i].column, corners[i].row);
    }
    check_batch(a, b, corners, (size_t)count, places, (size_t)hits);
    return hits;
}

TEST(whole_offsets_agree_with_the_pixels) {
    int hits = 0;
    for (int round = 0; round < 600; round++) {
        seed_case(round);
        Sprite a = awkward_sprite(), b = awkward_sprite();
        hits += check_random_offsets(&a, &b, 60);
        free_sprite(&a);
        free_sprite(&b);
    }
    EXPECT(hits > 5000 && hits < 30000);
}

TEST(a_long_batch_agrees_with_the_pixels) {
    int hits = 0;
    for (int round = 0; round < 20; round++) {
        seed_case(round);
        Sprite a = awkward_sprite(), b = awkward_sprite();
        hits += check_random_offsets(&a, &b, MAX_OFFSETS - round);
        free_sprite(&a);
        free_sprite(&b);
    }
    EXPECT(hits > 1000 && hits < 13000);
}

TEST(one_pixel_finds_each_pixel_of_a_mask) {
    Sprite dot = drawn_sprite("... .#. ...");
    for (int round = 0; round < 6; round++) {
        seed_case(round);
        Sprite sprite = random_sprite(127 + round % 3, 127 + round / 2);
        for (int y = -3; y <= sprite.height; y++) {
            for (int x = -3; x <= sprite.width; x++) {
                check_offset(&sprite, &dot, x, y);
                check_offset(&dot, &sprite, -x, -y);
            }
        }
        free_sprite(&sprite);
    }
    free_sprite(&dot);
}

TEST(masks_around_the_widest_outline_agree_with_the_pixels) {
    for (int round = 0; round < 12; round++) {
        seed_case(round);
        Sprite a = random_sprite(MAX_OUTLINE_WIDTH + round % 2 * (1 + round / 6 * 50000), 2);
        Sprite b = random_sprite(round % 3 ? MAX_OUTLINE_WIDTH : 70, 3);
        check_random_offsets(&a, &b, 20);
        check_random_offsets(&b, &a, 20);
        check_offset(&a, &b, a.width - 1, 0);
        check_offset(&a, &b, 1 - b.width, 0);
        free_sprite(&a);
        free_sprite(&b);
    }
}

static void fill_at_random(Sprite *sprite) {
    tac2_coords first = {{random_below(sprite->width), random_below(sprite->height)}};
    tac2_coords size = {{1 + random_below(sprite->width - first.at[0]),
                         1 + random_below(min_int(sprite->height - first.at[1], 90))}};
    bool solid = one_in(3);
    EXPECT(tac2_shape_fill(&sprite->shape, first, size, solid, NULL) == TAC_OK);
    for (int y = first.at[1]; y < first.at[1] + size.at[1]; y++)
        memset(sprite->alpha + y * sprite->width + first.at[0], solid ? 255 : 0,
               (size_t)size.at[0]);
}

// Their heights are around those at which a mask gains an outline, or that gains a page.
TEST(tall_masks_agree_with_the_pixels_after_edits) {
    static const int heights[] = {64, 65, 256, 257, 1024, 1100};
    int hits = 0;
    for (int round = 0; round < 72; round++) {
        seed_case(round);
        Sprite a = random_sprite(1 + random_below(24), heights[round % 6]);
        Sprite b = random_sprite(1 + random_below(24), heights[round / 6 % 6]);
        for (int edit = 0; edit < 4; edit++) {
            hits += check_random_offsets(&a, &b, 25);
            fill_at_random(edit % 2 ? &a : &b);
        }
        free_sprite(&a);
        free_sprite(&b);
    }
    EXPECT(hits > 1000 && hits < 6000);
}

TEST(far_offsets_do_not_overflow) {
    static const int offsets[] = {INT_MIN, INT_MIN + 1, INT_MIN + 70, -65536,
                                  0,       65536,       INT_MAX - 70, INT_MAX};
    Sprite full = filled_sprite(70, 70);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        for (size_t k = 0; k < COUNT_OF(offsets); k++) {
            bool home = offsets[i] == 0 && offsets[k] == 0;
            EXPECT(check_offset(&full, &full, offsets[i], offsets[k]) == home);
            EXPECT(tac2_mask_pixel(&full.shape, offsets[i], offsets[k], NULL) == home);
        }
    }
    free_sprite(&full);
}

static Patch patch_by_pixels(const Sprite *sprite, Cells region) {
    Patch patch = {{{INT_MAX, INT_MAX}, {0, 0}}, 0};
    for (int y = region.low[1]; y < region.high[1]; y++) {
        for (int x = region.low[0]; x < region.high[0]; x++) {
            Cells box = patch.box;
            if (solid_at(sprite, x, y))
                patch = (Patch){{{min_int(box.low[0], x), min_int(box.low[1], y)},
                                 {max_int(box.high[0], x + 1), y + 1}},
                                patch.sure + 1};
        }
    }
    return patch.sure ? patch : (Patch){0};
}

TEST(summaries_agree_with_the_pixels) {
    for (int round = 0; round < 60; round++) {
        seed_case(round);
        Sprite sprite = random_sprite_up_to(400);
        Patch whole = patch_by_pixels(&sprite, (Cells){{0, 0}, {sprite.width, sprite.height}});
        Aabb bounds = sprite.shape.geometry->bounds;
        EXPECT(bounds.min.x == whole.box.low[0] && bounds.min.y == whole.box.low[1]);
        EXPECT(bounds.max.x == whole.box.high[0] && bounds.max.y == whole.box.high[1]);
        EXPECT(tac2_mask_info(&sprite.shape, NULL).solid == whole.sure);
        for (int i = 0; i < 30; i++) {
            Cells region;
            for (int k = 0; k < 2; k++) {
                region.low[k] = random_below(k ? sprite.height : sprite.width) - 5;
                region.high[k] = region.low[k] + random_below(i % 2 ? 300 : 20);
            }
            Patch got = mask_patch(mask_of(&sprite.shape), region);
            Patch want = patch_by_pixels(&sprite, region);
            EXPECT(same_bits(&got.box, &want.box, sizeof got.box));
            EXPECT(got.sure <= want.sure && patch_filled(got) == patch_filled(want));
        }
        free_sprite(&sprite);
    }
}

static tac_region random_region(const tac_image *image) {
    tac_region region = {.x = random_below(image->width)};
    region.y = random_below(image->height);
    region.width = 1 + random_below(image->width - region.x);
    region.height = 1 + random_below(image->height - region.y);
    return region;
}

TEST(images_are_read_by_format_stride_region_and_threshold) {
    for (int round = 0; round < 200; round++) {
        seed_case(round);
        tac_image image = {.width = awkward_side(), .height = 1 + round % 9, .format = round % 2};
        size_t step = image.format == TAC_PIXELS_RGBA ? 4 : 1, row = step * (size_t)image.width;
        image.stride = one_in(2) ? 0 : row + (size_t)random_below(9);
        size_t stride = image.stride ? image.stride : row;
        size_t size = stride * (size_t)(image.height - 1) + row, solid = 0;
        uint8_t *bytes = calloc(size, 1);
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)random_bits();
        image.pixels = bytes;
        tac_mask_options options = {.threshold = one_in(3) ? 0 : random_below(256)};
        tac_region region = {0, 0, image.width, image.height};
        if (one_in(2))
            options.region = region = random_region(&image);
        Shape mask = tac2_mask(&image, &options, NULL);
        for (int y = 0; y < region.height; y++) {
            for (int x = 0; x < region.width; x++) {
                int alpha = bytes[(region.y + y) * stride + (region.x + x + 1) * step - 1];
                bool want = alpha >= (options.threshold ? options.threshold : 128);
                EXPECT(tac2_mask_pixel(&mask, x, y, NULL) == want);
                solid += want;
            }
        }
        tac_mask_info info = tac2_mask_info(&mask, NULL);
        EXPECT(info.width == region.width && info.height == region.height && info.solid == solid);
        tac2_shape_release(&mask);
        free(bytes);
    }
}

static const uint8_t opaque[4] = {255, 255, 255, 255};
static const tac_image square = {opaque, 2, 2, TAC_PIXELS_ALPHA, 0};

static tac_error refusal(const tac_image *image, tac_mask_options options) {
    tac_error error = {0};
    EXPECT(tac2_mask(image, &options, &error).kind == TAC_SHAPE_NONE);
    EXPECT(tac2_mask(image, &options, NULL).geometry == NULL);
    return error;
}

TEST(bad_images_are_refused) {
    static const struct {
        tac_image image;
        tac_status status;
        const char *words;
    } cases[] = {
        {{NULL, 1, 1, 0, 0}, TAC_ERROR_ARGUMENT, "image.pixels is null"},
        {{opaque, 0, 1, 0, 0}, TAC_ERROR_ARGUMENT, "image is 0 by 1"},
        {{opaque, 1, INT_MIN, 0, 0}, TAC_ERROR_ARGUMENT, "must be positive"},
        {{opaque, 1, 1, 2, 0}, TAC_ERROR_ARGUMENT, "image.format is 2"},
        {{opaque, 1, 1, TAC_PIXELS_RGBA, 3}, TAC_ERROR_ARGUMENT, "a row has 4 bytes"},
        {{opaque, 1, 2, 0, (size_t)-4}, TAC_ERROR_ARGUMENT, "image.stride"},
        {{opaque, TAC_MAX_MASK_SIDE + 1, 1, 0, 0}, TAC_ERROR_LIMIT, "on a side"},
        {{opaque, 32768, 32769, TAC_PIXELS_ALPHA, 0}, TAC_ERROR_LIMIT, "1073741824 pixels"},
    };
    EXPECT_ERROR(refusal(NULL, (tac_mask_options){0}), TAC_ERROR_ARGUMENT, "image is null");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_ERROR(refusal(&cases[i].image, (tac_mask_options){0}), cases[i].status,
                     cases[i].words);
}

TEST(bad_options_are_refused) {
    static const struct {
        tac_mask_options options;
        const char *words;
    } cases[] = {
        {{.threshold = -1}, "options.threshold is -1"},
        {{.threshold = 256}, "options.threshold is 256"},
        {{.cell_size = -1}, "options.cell_size is -1"},
        {{.cell_size = NAN}, "options.cell_size"},
        {{.cell_size = INFINITY}, "options.cell_size"},
        {{.cell_size = TAC_MAX_COORDINATE}, "2 cells reach past"},
        {{.region = {1, 0, 0, 0}}, "options.region is 0 by 0"},
        {{.region = {0, 0, 1, -1}}, "options.region is 1 by -1"},
        {{.region = {-1, 0, 1, 1}}, "outside the 2 by 2 image"},
        {{.region = {0, 1, 2, 2}}, "outside the 2 by 2 image"},
        {{.region = {INT_MAX, 0, INT_MAX, 1}}, "outside the 2 by 2 image"},
        {{.allocator = {.allocate = heap_allocate}}, "options.allocator"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_ERROR(refusal(&square, cases[i].options), TAC_ERROR_ARGUMENT, cases[i].words);
}

TEST(other_shapes_are_refused) {
    Shape mask = tac2_mask(&square, NULL, NULL), ball = tac2_circle(1), zeroed = {0};
    tac_error error = {0};
    EXPECT(!tac2_mask_overlap(&ball, &mask, 0, 0, NULL, &error));
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "a is not a mask");
    EXPECT(tac2_mask_area(&mask, NULL, 0, 0, &error) == 0);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "b is null");
    EXPECT(tac2_mask_info(&zeroed, &error).width == 0);
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "mask is a zeroed shape");
    EXPECT(!tac2_mask_pixel(&(Shape){.kind = TAC_SHAPE_MASK}, 0, 0, &error));
    EXPECT_ERROR(error, TAC_ERROR_ARGUMENT, "mask has no geometry");
    tac2_shape_release(&mask);
}

TEST(a_mask_is_one_allocation_that_may_fail) {
    Heap heap = {0};
    tac_mask_options options = {.cell_size = 8, .allocator = allocator_on(&heap)};
    Shape mask = tac2_mask(&square, &options, NULL), ball = tac2_circle(1);
    EXPECT(tac2_collide(&ball, pose_at(16.5f, 8), &mask, pose_at(0, 0), NULL).depth == 0.5f);
    EXPECT(heap.calls == 1 && heap.bytes > 0);
    tac2_shape_release(&mask);
    heap.fail_from = 1;
    EXPECT_ERROR(refusal(&square, options), TAC_ERROR_MEMORY, "out of memory");
    EXPECT(heap.bytes == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_offsets_agree_with_the_pixels),
        cmocka_unit_test(a_long_batch_agrees_with_the_pixels),
        cmocka_unit_test(one_pixel_finds_each_pixel_of_a_mask),
        cmocka_unit_test(masks_around_the_widest_outline_agree_with_the_pixels),
        cmocka_unit_test(tall_masks_agree_with_the_pixels_after_edits),
        cmocka_unit_test(far_offsets_do_not_overflow),
        cmocka_unit_test(summaries_agree_with_the_pixels),
        cmocka_unit_test(images_are_read_by_format_stride_region_and_threshold),
        cmocka_unit_test(bad_images_are_refused),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(other_shapes_are_refused),
        cmocka_unit_test(a_mask_is_one_allocation_that_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
