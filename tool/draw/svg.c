// A picture as SVG. Text stays text, and each of a body's paths has its name as a title.
#include "draw/formats.h"

static void write_text(const char *text, FILE *file) {
    while (*text) {
        Glyph glyph = next_shown_glyph(&text);
        char first = glyph.text[0];
        fputs(first == '<'   ? "&lt;"
              : first == '>' ? "&gt;"
              : first == '&' ? "&amp;"
                             : glyph.text,
              file);
    }
}

// To a hundredth of a pixel.
static double rounded(double x) { return round(x * 100) / 100 + 0.0; }

static void write_path(const Picture *picture, const Mark *marks, size_t count, FILE *file) {
    const Point *pen = NULL;
    for (const Mark *mark = marks; mark < marks + count; mark++) {
        const Point *points = points_of(picture, mark);
        bool goes_on = pen && pen->x == points[0].x && pen->y == points[0].y;
        for (size_t i = goes_on; i < mark->count; i++)
            fprintf(file, "%c%.7g %.7g", i == 0 ? 'M' : 'L', rounded(points[i].x),
                    rounded(points[i].y));
        if (mark->ink.kind == LINE)
            pen = &points[1];
        else
            fputc('Z', file);
    }
}

static void write_ink(Ink ink, FILE *file) {
    unsigned colour = ink.colour;
    if (ink.kind == LINE)
        fprintf(file, " fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\"", colour, ink.width);
    else
        fprintf(file, " fill=\"#%06x\"", colour);
    if (ink.kind == SEALED_FACE)
        fprintf(file, " stroke=\"#%06x\"", colour);
    if (ink.kind == TEXT_WITH_HALO)
        fprintf(file, " stroke=\"#%06x\" stroke-width=\"%g\" paint-order=\"stroke\"",
                (unsigned)PAPER_COLOUR, HALO_WIDTH);
    if (ink.opacity < 1)
        fprintf(file, " %s-opacity=\"%g\"", ink.kind == LINE ? "stroke" : "fill", ink.opacity);
}

static void write_run(const Picture *picture, const Roster *roster, const Mark *marks, size_t count,
                      FILE *file) {
    fputs(is_text(marks->ink) ? "<text" : "<path", file);
    write_ink(marks->ink, file);
    if (is_text(marks->ink)) {
        const Point *start = points_of(picture, marks);
        fprintf(file, " x=\"%g\" y=\"%g\">", start->x, start->y);
        write_text(picture->letters.at + marks->text, file);
        fputs("</text>\n", file);
        return;
    }
    fputs(" d=\"", file);
    write_path(picture, marks, count, file);
    if (marks->body == NO_BODY) {
        fputs("\"/>\n", file);
        return;
    }
    fputs("\"><title>", file);
    write_text(roster->names[marks->body], file);
    fputs("</title></path>\n", file);
}

void write_svg(const Picture *picture, const Roster *roster, FILE *file) {
    int width = picture->width, height = picture->height;
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" xml:space=\"preserve\"\n"
            " font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"%d\"\n"
            " stroke-width=\"%g\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
            "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n",
            width, height, width, height, TEXT_SIZE, SEAL_WIDTH, width, height,
            (unsigned)PAPER_COLOUR);
    for (size_t first = 0, count; first < picture->marks.count; first += count) {
        count = run_length(picture, first);
        write_run(picture, roster, picture->marks.at + first, count, file);
    }
    fputs("</svg>\n", file);
}
