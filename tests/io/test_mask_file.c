// Masks from every sort of PNG, against the alpha that was written.
#include "io/files.h"
#include "io/large_files.h"

enum { MOST = 21 };

typedef struct {
    int colour_type, depth;
    bool interlaced, has_trns;
    int width, height;
    unsigned char bytes[MOST][MOST * 8]; // a byte a sample, or two at a depth of 16
    int alpha[MOST][MOST];
    unsigned char palette_alpha[256];
    int palette_alpha_count;
    png_color_16 clear; // the transparent colour
} Picture;

static int channels_of(int colour_type) {
    if (colour_type == PNG_COLOR_TYPE_PALETTE)
        return 1;
    return (colour_type & PNG_COLOR_MASK_COLOR ? 3 : 1) + !!(colour_type & PNG_COLOR_MASK_ALPHA);
}

static int alpha_of(const Picture *p, const int *samples) {
    if (p->colour_type & PNG_COLOR_MASK_ALPHA)
        return samples[channels_of(p->colour_type) - 1] >> (p->depth - 8);
    if (!p->has_trns)
        return 255;
    if (p->colour_type == PNG_COLOR_TYPE_PALETTE)
        return samples[0] < p->palette_alpha_count ? p->palette_alpha[samples[0]] : 255;
    for (int k = 0; k < channels_of(p->colour_type); k++)
        if (samples[k] != p->clear.gray)
            return 255;
    return 0;
}

static void paint_pixel(Picture *p, int x, int y) {
    int samples[4] = {0}, channels = channels_of(p->colour_type);
    bool near_clear = one_in(2); // to the last bit, which tells whether all 16 are compared
    for (int k = 0; k < channels; k++) {
        samples[k] = near_clear ? p->clear.gray ^ one_in(4) : random_below(1 << p->depth);
        unsigned char *to = &p->bytes[y][(x * channels + k) * (p->depth == 16 ? 2 : 1)];
        if (p->depth == 16)
            *to++ = (unsigned char)(samples[k] >> 8);
        *to = (unsigned char)samples[k];
    }
    p->alpha[y][x] = alpha_of(p, samples);
}

static void paint(Picture *p) {
    png_uint_16 clear = (png_uint_16)random_below(1 << p->depth);
    p->clear = (png_color_16){0, clear, clear, clear, clear};
    p->palette_alpha_count = 1 + random_below(p->depth > 8 ? 1 : 1 << p->depth);
    for (int i = 0; i < p->palette_alpha_count; i++)
        p->palette_alpha[i] = (unsigned char)random_below(256);
    for (int y = 0; y < p->height; y++)
        for (int x = 0; x < p->width; x++)
            paint_pixel(p, x, y);
}

static void save(Picture *p, const char *path) {
    static const png_color palette[256];
    remove(path); // some file systems wait for the disk when a file is overwritten
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    EXPECT(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, p->width, p->height, p->depth, p->colour_type, p->interlaced, 0, 0);
    png_set_gAMA(png, info, random_float(0.2f, 3));
    if (p->colour_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << p->depth);
    if (p->has_trns)
        png_set_tRNS(png, info, p->palette_alpha, p->palette_alpha_count, &p->clear);
    png_bytep rows[MOST];
    for (int y = 0; y < MOST; y++)
        rows[y] = p->bytes[y];
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    EXPECT(fclose(file) == 0);
}

static void expect_pixels(const Picture *p, const tac_mask_options *options) {
    tac_region region = {0, 0, p->width, p->height};
    region = options ? options->region : region;
    tac_error error = {0};
    tac2_shape mask = tac2_mask_load("picture.png", options, &error);
    EXPECT_ERROR(error, TAC_OK, "");
    tac_mask_info info = tac2_mask_info(&mask, NULL);
    EXPECT(info.width == region.width && info.height == region.height);
    for (int y = 0; y < region.height; y++)
        for (int x = 0; x < region.width; x++)
            EXPECT(tac2_mask_pixel(&mask, x, y, NULL) ==
                   (p->alpha[region.y + y][region.x + x] >= (options ? options->threshold : 128)));
    tac2_shape_release(&mask);
}

TEST(every_colour_type_and_depth_gives_its_alpha) {
    static const int formats[][2] = {
        {PNG_COLOR_TYPE_GRAY, 1},        {PNG_COLOR_TYPE_GRAY, 2},
        {PNG_COLOR_TYPE_GRAY, 4},        {PNG_COLOR_TYPE_GRAY, 8},
        {PNG_COLOR_TYPE_GRAY, 16},       {PNG_COLOR_TYPE_PALETTE, 1},
        {PNG_COLOR_TYPE_PALETTE, 2},     {PNG_COLOR_TYPE_PALETTE, 4},
        {PNG_COLOR_TYPE_PALETTE, 8},     {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},        {PNG_COLOR_TYPE_GRAY_ALPHA, 8},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 16}, {PNG_COLOR_TYPE_RGBA, 8},
        {PNG_COLOR_TYPE_RGBA, 16}};
    for (size_t round = 0; round < 40 * COUNT(formats); round++) {
        seed_case(round);
        Picture p = {.colour_type = formats[round / 40][0], .depth = formats[round / 40][1]};
        p.interlaced = round % 2;
        p.has_trns = round % 8 >= 2 && !(p.colour_type & PNG_COLOR_MASK_ALPHA);
        p.width = 1 + random_below(one_in(3) ? 4 : MOST);
        p.height = 1 + random_below(one_in(3) ? 4 : MOST);
        paint(&p);
        save(&p, "picture.png");
        expect_pixels(&p, NULL);
        tac_mask_options options = {.threshold = 1 + random_below(255)};
        options.region.x = random_below(p.width);
        options.region.y = random_below(p.height);
        options.region.width = 1 + random_below(p.width - options.region.x);
        options.region.height = 1 + random_below(p.height - options.region.y);
        expect_pixels(&p, &options);
    }
}

static tac_error error_of(const char *path, const tac_mask_options *options) {
    tac_error error = {0};
    EXPECT(tac2_mask_load(path, options, &error).kind == TAC_SHAPE_NONE);
    EXPECT(tac2_mask_load(path, options, NULL).kind == TAC_SHAPE_NONE);
    return error;
}

static size_t palette_picture(unsigned char *bytes, size_t capacity) {
    seed_case(1);
    Picture p = {PNG_COLOR_TYPE_PALETTE, 4, true, true, .width = 9, .height = 9};
    paint(&p);
    save(&p, "picture.png");
    return read_bytes("picture.png", bytes, capacity);
}

TEST(a_file_cut_anywhere_is_an_error) {
    unsigned char bytes[1024];
    size_t size = palette_picture(bytes, sizeof bytes);
    for (size_t length = 0; length < size; length++) {
        write_bytes("cut.png", bytes, length);
        EXPECT_ERROR(error_of("cut.png", NULL), TAC_ERROR_FILE,
                     length ? "cut.png: the PNG is cut off" : "cut.png: is empty");
    }
}

TEST(damaged_pixels_or_transparency_are_an_error) {
    static const char *const chunks[] = {"IHDR", "tRNS", "IDAT"};
    for (size_t i = 0; i < COUNT(chunks); i++) {
        unsigned char bytes[1024];
        size_t size = palette_picture(bytes, sizeof bytes), at = 0;
        while (memcmp(bytes + at, chunks[i], 4) != 0)
            at++;
        bytes[at + 4] ^= 1;
        write_bytes("bad.png", bytes, size);
        EXPECT_ERROR(error_of("bad.png", NULL), TAC_ERROR_FILE, "bad.png: the PNG is damaged");
    }
}

TEST(a_huge_image_is_refused_by_its_header) {
    write_png("huge.png", 65536, 65536, NULL, 0);
    EXPECT_ERROR(error_of("huge.png", NULL), TAC_ERROR_LIMIT,
                 "huge.png: 65536 by 65536 pixels is past the limit");
    write_png("huge.png", 200000000, 1, NULL, 0);
    EXPECT_ERROR(error_of("huge.png", NULL), TAC_ERROR_LIMIT, "200000000 by 1 pixels");
}

TEST(what_is_no_image_is_named) {
    write_json("notes.png", "These are words.");
    EXPECT_ERROR(error_of("notes.png", NULL), TAC_ERROR_FILE, "notes.png: is not a PNG image");
    EXPECT_ERROR(error_of("none.png", NULL), TAC_ERROR_FILE, "none.png: cannot be opened: No such");
    EXPECT_ERROR(error_of(".", NULL), TAC_ERROR_FILE, ".: cannot be read");
    EXPECT_ERROR(error_of(NULL, NULL), TAC_ERROR_ARGUMENT, "path is null");
}

TEST(options_reach_the_mask) {
    write_sprite("dot.png", 2, "...#");
    Heap heap = {0};
    tac_mask_options options = {.cell_size = 4, .allocator = allocator_on(&heap)};
    tac2_shape mask = tac2_mask_load("dot.png", &options, NULL);
    EXPECT(heap.bytes > 0);
    EXPECT(tac2_contains(&mask, (tac2_pose){0}, (tac2_vec){7, 7}, NULL));
    EXPECT(!tac2_contains(&mask, (tac2_pose){0}, (tac2_vec){3, 3}, NULL));
    tac2_shape_release(&mask);
    EXPECT(heap.bytes == 0);
    heap.fail_from = 1;
    EXPECT_ERROR(error_of("dot.png", &options), TAC_ERROR_MEMORY, "dot.png: ");
    EXPECT_ERROR(error_of("dot.png", &(tac_mask_options){.region = {1, 1, 2, 1}}),
                 TAC_ERROR_ARGUMENT, "region");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_type_and_depth_gives_its_alpha),
        cmocka_unit_test(a_file_cut_anywhere_is_an_error),
        cmocka_unit_test(damaged_pixels_or_transparency_are_an_error),
        cmocka_unit_test(a_huge_image_is_refused_by_its_header),
        cmocka_unit_test(what_is_no_image_is_named),
        cmocka_unit_test(options_reach_the_mask),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
