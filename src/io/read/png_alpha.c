#include "png_alpha.h"

#include "file.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    PIXEL_CHUNK = 0x49444154,   // "IDAT"
    MOST_SPARE_BYTES = 1 << 16, // of those chunks, after the last pixel
    LEAST_READ_COST = 64        // so that tiny chunks cannot take longer than large ones
};

// Lives outside the function that calls setjmp, so that it is still sound after the jump.
typedef struct {
    const char *path;
    Budget *budget;
    tac_error *error;
    FILE *file;
    png_structp png;
    png_infop info;
    unsigned char *row;
    AlphaImage image;
    bool after_row; // and so what is read now is for no pixel
    size_t spare_bytes;
} Decoder;

static void on_error(png_structp png, png_const_charp cause) {
    const Decoder *decoder = png_get_error_ptr(png);
    if (ferror(decoder->file))
        tac_file_fail(decoder->error, TAC_ERROR_FILE, decoder->path, "cannot be read: %s",
                      strerror(errno));
    else if (feof(decoder->file))
        tac_file_fail(decoder->error, TAC_ERROR_FILE, decoder->path, "the PNG is cut off");
    else
        tac_file_fail(decoder->error, TAC_ERROR_FILE, decoder->path, "the PNG is damaged: %s",
                      cause);
    png_longjmp(png, 1);
}

// libpng would drop a damaged tRNS chunk and go on, which makes the whole sprite solid.
static void on_warning(png_structp png, png_const_charp cause) {
    if (strncmp(cause, "tRNS: ", 6) == 0 && !strstr(cause, "alpha channel"))
        on_error(png, cause);
}

static bool spend(const Decoder *decoder, Cost cost, uint64_t amount) {
    return tac_spend(decoder->budget, cost, amount,
                     root_field(NULL, decoder->path, decoder->error));
}

// libpng inflates whatever follows the pixels, to a thousand times its size, only to drop it.
static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    Decoder *decoder = png_get_io_ptr(png);
    if (decoder->after_row && png_get_io_chunk_type(png) == PIXEL_CHUNK)
        decoder->spare_bytes += count;
    if (decoder->spare_bytes > MOST_SPARE_BYTES)
        png_error(png, "its data inflates past the limit of its width and height");
    if (!spend(decoder, COST_BINARY_BYTES, count < LEAST_READ_COST ? LEAST_READ_COST : count))
        png_longjmp(png, 1);
    if (fread(bytes, 1, count, decoder->file) != count)
        png_error(png, "too few bytes");
}

// libpng reads on to the end of the data within the call that gives the last row.
// NOLINTNEXTLINE(readability-non-const-parameter): the type is libpng's
static void on_row_decoded(png_structp png, png_row_infop info, png_bytep row) {
    (void)info, (void)row;
    ((Decoder *)png_get_io_ptr(png))->after_row = true;
}

static bool check_signature(const Decoder *decoder) {
    unsigned char start[SIGNATURE_BYTES];
    size_t count = fread(start, 1, sizeof start, decoder->file);
    if (ferror(decoder->file))
        return tac_file_fail(decoder->error, TAC_ERROR_FILE, decoder->path, "cannot be read: %s",
                             strerror(errno));
    return png_sig_cmp(start, 0, count) == 0 ||
           tac_file_fail(decoder->error, TAC_ERROR_FILE, decoder->path,
                         count == 0 ? "is empty" : "is not a PNG image");
}

static bool out_of_memory(const Decoder *decoder) {
    return tac_file_fail(decoder->error, TAC_ERROR_MEMORY, decoder->path, "out of memory");
}

// Sets libpng to give 8-bit pixels that end in alpha. It applies no gamma unless it is asked to.
static bool read_header(Decoder *decoder) {
    png_structp png = decoder->png;
    png_set_read_fn(png, decoder, read_bytes);
    png_set_sig_bytes(png, SIGNATURE_BYTES);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours have a clearer message
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but pixels and tRNS
    png_read_info(png, decoder->info);
    uint32_t width = png_get_image_width(png, decoder->info);
    uint32_t height = png_get_image_height(png, decoder->info);
    if (width > TAC_MAX_MASK_SIDE || height > TAC_MAX_MASK_SIDE ||
        (uint64_t)width * height > TAC_MAX_IMAGE_PIXELS)
        return tac_file_fail(decoder->error, TAC_ERROR_LIMIT, decoder->path,
                             "%u by %u pixels is past the limit of %d in all and %d on a side",
                             (unsigned)width, (unsigned)height, TAC_MAX_IMAGE_PIXELS,
                             TAC_MAX_MASK_SIDE);
    uint64_t weight = png_get_bit_depth(png, decoder->info) == 16 ? 2 : 1;
    if (!spend(decoder, COST_IMAGE_PIXELS, weight * width * height))
        return false;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_set_read_user_transform_fn(png, on_row_decoded);
    png_read_update_info(png, decoder->info);
    decoder->row = malloc(png_get_rowbytes(png, decoder->info));
    decoder->image = (AlphaImage){malloc((size_t)width * height), (int)width, (int)height};
    return (decoder->row && decoder->image.alpha) || out_of_memory(decoder);
}

// Reads the pixels from (x, y) on, at these steps. Taking an interlaced image pass by pass needs
// memory for one row of colour, and not for them all.
static void read_pass(Decoder *decoder, int x, int y, int x_step, int y_step) {
    const AlphaImage *image = &decoder->image;
    size_t channels = png_get_channels(decoder->png, decoder->info);
    for (int row = y; row < image->height && x < image->width; row += y_step) {
        decoder->after_row = false;
        png_read_row(decoder->png, decoder->row, NULL);
        unsigned char *to = image->alpha + (size_t)row * (size_t)image->width;
        size_t from = channels - 1;
        for (int column = x; column < image->width; column += x_step, from += channels)
            to[column] = decoder->row[from];
    }
}

static void read_pixels(Decoder *decoder) {
    if (png_get_interlace_type(decoder->png, decoder->info) == PNG_INTERLACE_NONE)
        read_pass(decoder, 0, 0, 1, 1);
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(decoder, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                      PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass));
    png_read_end(decoder->png, NULL); // checks the last of the data
}

static bool decode(Decoder *decoder) {
    decoder->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning);
    decoder->info = png_create_info_struct(decoder->png);
    if (!decoder->info)
        return out_of_memory(decoder);
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    if (!read_header(decoder))
        return false;
    read_pixels(decoder);
    return true;
}

AlphaImage tac_png_read_alpha(const char *path, Budget *budget, tac_error *error) {
    Decoder decoder = {path, budget, error, tac_file_open(path, error)};
    if (!decoder.file)
        return (AlphaImage){0};
    if (!check_signature(&decoder) || !decode(&decoder)) {
        free(decoder.image.alpha);
        decoder.image = (AlphaImage){0};
    }
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    free(decoder.row);
    fclose(decoder.file);
    return decoder.image;
}
