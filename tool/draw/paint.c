// A picture as pixels, by cairo.
#include "draw/formats.h"
#include "draw/lazy.h"
#include "output.h"

#include <cairo.h>

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(cairo_close_path) X(cairo_create) X(cairo_destroy) X(cairo_fill) X(cairo_fill_preserve)      \
    X(cairo_image_surface_create) X(cairo_image_surface_create_for_data) X(cairo_line_to)          \
    X(cairo_move_to) X(cairo_paint) X(cairo_select_font_face) X(cairo_set_font_size)               \
    X(cairo_set_line_cap) X(cairo_set_line_join) X(cairo_set_line_width) X(cairo_set_source_rgba)  \
    X(cairo_show_text) X(cairo_status) X(cairo_status_to_string) X(cairo_stroke)                   \
    X(cairo_surface_destroy) X(cairo_surface_write_to_png_stream) X(cairo_text_path)            \
    X(cairo_set_antialias)
// clang-format on

static struct { FUNCTIONS(LAZY_POINTER) } lib;

bool load_cairo(const char *purpose) {
    static const char *const names[] = {FUNCTIONS(LAZY_NAME) NULL};
    return load_library(&(Library){"cairo", "libcairo2", CAIRO_FILE, names}, purpose, &lib);
}

static void use_colour(cairo_t *cairo, uint32_t colour, double opacity) {
    lib.cairo_set_source_rgba(cairo, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                              (colour & 255) / 255.0, opacity);
}

static void stroke(cairo_t *cairo, double width) {
    bool is_thick = width >= 2; // rounding is slow, and would not show on a thin line
    lib.cairo_set_line_cap(cairo, is_thick ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    lib.cairo_set_line_join(cairo, is_thick ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_BEVEL);
    lib.cairo_set_line_width(cairo, width);
    lib.cairo_stroke(cairo);
}

static void paint_text(cairo_t *cairo, Ink ink, Point start, const char *text) {
    lib.cairo_set_antialias(cairo, CAIRO_ANTIALIAS_DEFAULT);
    lib.cairo_select_font_face(cairo, family_for(text), CAIRO_FONT_SLANT_NORMAL,
                               CAIRO_FONT_WEIGHT_NORMAL);
    if (ink.kind == TEXT_WITH_HALO) {
        lib.cairo_move_to(cairo, start.x, start.y);
        lib.cairo_text_path(cairo, text);
        use_colour(cairo, PAPER_COLOUR, 1);
        stroke(cairo, HALO_WIDTH);
    }
    use_colour(cairo, ink.colour, ink.opacity);
    lib.cairo_move_to(cairo, start.x, start.y);
    lib.cairo_show_text(cairo, text);
}

static void paint_run(cairo_t *cairo, const Picture *picture, const Mark *marks, size_t count) {
    // One path of many long lines takes cairo far longer than each alone.
    enum { LINES_AT_ONCE = 16, CROWD = 20000 };
    Ink ink = marks->ink;
    // Faces with hard sides need no seal, and take a fraction of the time.
    bool hurries = ink.kind == SEALED_FACE && picture->marks.count > CROWD;
    lib.cairo_set_antialias(cairo, hurries ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
    use_colour(cairo, ink.colour, ink.opacity);
    for (size_t i = 0; i < count; i++) {
        const Point *points = points_of(picture, &marks[i]);
        lib.cairo_move_to(cairo, points[0].x, points[0].y);
        for (size_t k = 1; k < marks[i].count; k++)
            lib.cairo_line_to(cairo, points[k].x, points[k].y);
        if (ink.kind != LINE)
            lib.cairo_close_path(cairo);
        else if ((i + 1) % LINES_AT_ONCE == 0 || i + 1 == count)
            stroke(cairo, ink.width);
    }
    if (ink.kind == FACE || hurries) {
        lib.cairo_fill(cairo);
    } else if (ink.kind == SEALED_FACE) {
        lib.cairo_fill_preserve(cairo);
        stroke(cairo, SEAL_WIDTH);
    }
}

static bool check_status(cairo_status_t status) {
    return status == CAIRO_STATUS_SUCCESS ||
           complain("cairo cannot make the picture: %s", lib.cairo_status_to_string(status));
}

static bool paint(const Picture *picture, cairo_surface_t *surface) {
    cairo_t *cairo = lib.cairo_create(surface);
    use_colour(cairo, PAPER_COLOUR, 1);
    lib.cairo_paint(cairo);
    lib.cairo_set_font_size(cairo, TEXT_SIZE);
    for (size_t first = 0, count; first < picture->marks.count; first += count) {
        const Mark *mark = &picture->marks.at[first];
        count = run_length(picture, first);
        if (is_text(mark->ink))
            paint_text(cairo, mark->ink, *points_of(picture, mark),
                       picture->letters.at + mark->text);
        else
            paint_run(cairo, picture, mark, count);
    }
    cairo_status_t status = lib.cairo_status(cairo);
    lib.cairo_destroy(cairo);
    return check_status(status);
}

bool paint_pixels(const Picture *picture, uint32_t *pixels) {
    cairo_surface_t *surface = lib.cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_RGB24, picture->width, picture->height,
        picture->width * (int)sizeof *pixels);
    bool good = paint(picture, surface);
    lib.cairo_surface_destroy(surface);
    return good;
}

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned count) {
    fwrite(bytes, 1, count, file);
    return CAIRO_STATUS_SUCCESS;
}

bool write_png(const Picture *picture, FILE *file) {
    cairo_surface_t *surface =
        lib.cairo_image_surface_create(CAIRO_FORMAT_RGB24, picture->width, picture->height);
    bool good = paint(picture, surface) &&
                check_status(lib.cairo_surface_write_to_png_stream(surface, write_bytes, file));
    lib.cairo_surface_destroy(surface);
    return good;
}
