#include "draw/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void start_picture(Picture *picture, int width, int height) {
    picture->width = width;
    picture->height = height;
    picture->marks.count = picture->points.count = picture->letters.count = 0;
    picture->failed = false;
}

void free_picture(Picture *picture) {
    free(picture->marks.at);
    free(picture->points.at);
    free(picture->letters.at);
}

static bool make_room(Picture *picture, size_t points) {
    picture->failed |= !LIST_ROOM(picture->marks, 1) || !LIST_ROOM(picture->points, points);
    return !picture->failed;
}

bool cut_mark(Picture *picture, Mark *mark, Plane plane) {
    size_t behind = 0, count = 0;
    for (size_t i = 0; i < mark->count; i++)
        behind += dot(plane.normal, points_of(picture, mark)[i]) < plane.offset;
    if (behind == 0 || behind == mark->count || !make_room(picture, 2 * mark->count))
        return behind == 0;
    const Point *points = points_of(picture, mark);
    Point *kept = picture->points.at + picture->points.count;
    for (size_t i = 0; i < mark->count; i++) {
        Point from = points[i], to = points[(i + 1) % mark->count];
        double start = dot(plane.normal, from) - plane.offset;
        double end = dot(plane.normal, to) - plane.offset;
        if (start >= 0)
            kept[count++] = from;
        if ((start < 0) != (end < 0) && (mark->ink.kind != LINE || i == 0))
            kept[count++] = mixed(from, to, start / (start - end));
    }
    mark->first = picture->points.count;
    mark->count = count;
    picture->points.count += count;
    return true;
}

// Renderers go wrong with coordinates that are far outside the picture.
static bool crop(Picture *picture, Mark *mark) {
    const double spare = 4;
    return cut_mark(picture, mark, (Plane){{1, 0, 0}, -spare}) &&
           cut_mark(picture, mark, (Plane){{0, 1, 0}, -spare}) &&
           cut_mark(picture, mark, (Plane){{-1, 0, 0}, -spare - picture->width}) &&
           cut_mark(picture, mark, (Plane){{0, -1, 0}, -spare - picture->height});
}

Mark *add_mark(Picture *picture, Ink ink, const Point *points, size_t count) {
    if (!make_room(picture, count))
        return NULL;
    size_t first = picture->points.count;
    Mark mark = {ink, NO_BODY, .first = first, .count = count};
    memcpy(picture->points.at + first, points, count * sizeof *points);
    picture->points.count += count;
    if (!is_text(ink) && !crop(picture, &mark)) {
        picture->points.count = first;
        return NULL;
    }
    picture->marks.at[picture->marks.count] = mark;
    return &picture->marks.at[picture->marks.count++];
}

void add_line(Picture *picture, Ink ink, Point from, Point to) {
    add_mark(picture, ink, (Point[]){from, to}, 2);
}

void add_rectangle(Picture *picture, Ink ink, double x, double y, double width, double height) {
    Point corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    add_mark(picture, ink, corners, 4);
}

Glyph next_shown_glyph(const char **text) {
    Glyph glyph = tac_next_glyph(text);
    const unsigned char *bytes = (const unsigned char *)glyph.text;
    size_t length = strlen(glyph.text);
    if (bytes[0] < 0xE0)
        return glyph;
    unsigned code = (bytes[length - 3] & 0x0Fu) << 12 | (bytes[length - 2] & 0x3Fu) << 6 |
                    (bytes[length - 1] & 0x3Fu); // its low 16 bits
    if (length == 3 && (code >= 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF)))
        snprintf(glyph.text, sizeof glyph.text, "\\u%04x", code);
    return length == 4 && code >= 0xFFFE ? (Glyph){"\xEF\xBF\xBD"} : glyph;
}

void add_text(Picture *picture, Ink ink, double x, double y, const char *text) {
    picture->failed |= !LIST_ROOM(picture->letters, sizeof(Glyph) * strlen(text) + 1);
    Mark *mark = add_mark(picture, ink, &(Point){round(x), round(y)}, 1);
    if (!mark)
        return;
    mark->text = picture->letters.count;
    while (*text) {
        Glyph glyph = next_shown_glyph(&text);
        memcpy(picture->letters.at + picture->letters.count, glyph.text, strlen(glyph.text));
        picture->letters.count += strlen(glyph.text);
    }
    picture->letters.at[picture->letters.count++] = '\0';
}

// From U+3000 on, most characters take two columns.
double text_width(const char *text) {
    size_t columns = 0;
    while (*text) {
        Glyph glyph = next_shown_glyph(&text);
        unsigned char lead = (unsigned char)glyph.text[0];
        columns += lead < 0x80 ? strlen(glyph.text) : lead < 0xE3 ? 1 : 2;
    }
    return (double)columns * COLUMN_WIDTH;
}

Point normal_of(const Point *corners, size_t count) {
    Point sum = {0};
    for (size_t i = 2; i < count; i++)
        sum = plus(sum, cross(minus(corners[i - 1], corners[0]), minus(corners[i], corners[0])));
    return sum;
}

bool face_holds(const Point *corners, size_t count, Point pixel) {
    for (size_t i = 0; i < count; i++)
        if (cross(minus(corners[(i + 1) % count], corners[i]), minus(pixel, corners[i])).z < 0)
            return false;
    return normal_of(corners, count).z > 0;
}

size_t run_length(const Picture *picture, size_t first) {
    const Mark *head = &picture->marks.at[first], *next = head + 1;
    const Mark *end = picture->marks.at + picture->marks.count;
    while (!is_text(head->ink) && next < end && next->body == head->body &&
           next->ink.kind == head->ink.kind && next->ink.colour == head->ink.colour &&
           next->ink.opacity == head->ink.opacity && next->ink.width == head->ink.width)
        next++;
    return (size_t)(next - head);
}

uint32_t blend(uint32_t a, uint32_t b, double share) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (uint32_t)lround((a >> shift & 255) * (1 - share) + (b >> shift & 255) * share)
                  << shift;
    return result;
}
