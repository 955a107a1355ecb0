// The front for Wavefront OBJ. With only the vertices and the faces left, there are no materials to
// open, and no groups to put the faces out of order.
#include "lines.h"

#include <stdlib.h>

typedef struct {
    Lines lines;
    Feed *feed; // gets the vertices
    Bytes faces;
    long long vertex_count;
    long long highest_index, line_of_highest; // checked last, since a face may come first
    bool ends_in_vertices;                    // with no face, line or point after them
} Obj;

// A # ends the statement, and a backslash at the end of a line carries it on.
static Word next_argument(Lines *lines) {
    for (;;) {
        Word word = tac_next_word(lines);
        size_t after = lines->at;
        if (tac_word_is(word, "#")) {
            lines->at = lines->in.length;
            return (Word){"", 0};
        }
        if (!tac_word_is(word, "\\") || tac_next_word(lines).length > 0 || !tac_next_line(lines)) {
            lines->at = after;
            return word;
        }
    }
}

static bool skip_arguments(Lines *lines) {
    while (!lines->failed && next_argument(lines).length > 0)
        continue;
    return !lines->failed;
}

// A weight or a colour may follow the coordinates.
static bool copy_vertex(Obj *obj) {
    if (!tac_line_spend(&obj->lines, COST_VERTICES, 1))
        return false;
    tac_bytes_add_text(&obj->feed->main, "v");
    for (int k = 0; k < 3; k++)
        if (!tac_copy_coordinate(&obj->lines, next_argument(&obj->lines), &obj->feed->main))
            return false;
    tac_bytes_add_text(&obj->feed->main, "\n");
    obj->vertex_count++;
    obj->ends_in_vertices = true;
    return skip_arguments(&obj->lines);
}

// A corner is v, v/vt, v/vt/vn or v//vn. A negative v counts back from the latest vertex.
static bool copy_corner(Obj *obj, Word word) {
    bool negative = word.text[0] == '-';
    size_t start = negative || word.text[0] == '+', end = start;
    long long index = 0;
    for (;
         end < word.length && word.text[end] >= '0' && word.text[end] <= '9' && index <= UINT32_MAX;
         end++)
        index = 10 * index + (word.text[end] - '0');
    if (index == 0 || (end < word.length && word.text[end] != '/'))
        return tac_line_expected(&obj->lines, "the index of a vertex, counting from 1", word);
    if (negative && index > obj->vertex_count)
        return tac_line_fail(&obj->lines,
                             "the index -%lld is out of range: there are %lld vertices so far",
                             index, obj->vertex_count);
    index = negative ? obj->vertex_count + 1 - index : index;
    if (index > obj->highest_index) {
        obj->highest_index = index;
        obj->line_of_highest = obj->lines.in.first_line;
    }
    char text[24];
    snprintf(text, sizeof text, " %lld", index);
    tac_bytes_add_text(&obj->faces, text);
    return true;
}

// Twice its slashes, and one more if it ends in one. The corners of a whole face agree in this.
static size_t form_of_corner(Word word) {
    size_t form = word.text[word.length - 1] == '/';
    for (size_t i = 0; i < word.length; i++)
        form += word.text[i] == '/' ? 2 : 0;
    return form;
}

static bool fail_as_too_many_corners(Lines *lines) {
    lines->failed = true;
    return tac_file_fail(lines->source->error, TAC_ERROR_LIMIT, lines->in.name,
                         "line %lld: a face is past the limit of %d corners", lines->in.first_line,
                         TAC_MAX_FACE_CORNERS);
}

static bool copy_face(Obj *obj) {
    Lines *lines = &obj->lines;
    size_t start = obj->faces.size, count = 0, first_form = 0, last_form = 0;
    tac_bytes_add_text(&obj->faces, "f");
    for (Word word = next_argument(lines); word.length > 0; word = next_argument(lines)) {
        last_form = form_of_corner(word);
        if (count++ == 0)
            first_form = last_form;
        if (count > TAC_MAX_FACE_CORNERS)
            return fail_as_too_many_corners(lines);
        if (!copy_corner(obj, word))
            return false;
    }
    if (lines->in.ended && (count < 3 || last_form != first_form))
        return tac_line_fail(lines, "the last face is not whole");
    tac_bytes_add_text(&obj->faces, "\n");
    if (count < 3)
        obj->faces.size = start; // some exporters write a line or a point as a face
    else
        obj->feed->triangle_count += count - 2;
    return count < 3 || tac_line_spend(lines, COST_TRIANGLES, count - 2);
}

// Exporters add statements of their own. What does not even look like one is no OBJ.
static bool looks_like_keyword(Word word) {
    for (size_t i = 0; i < word.length; i++) {
        char c = word.text[i];
        bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
        if (!letter && (i < 2 || c < '0' || c > '9'))
            return false;
    }
    return true;
}

static bool gives_a_name(Word keyword) {
    return tac_word_is(keyword, "g") || tac_word_is(keyword, "o") ||
           tac_word_is(keyword, "usemtl") || tac_word_is(keyword, "mtllib");
}

// A backslash that ends a name is more likely that of a folder than one that carries the line on.
static bool ends_in_folder(const TextFile *line) {
    return line->length > 1 && line->text[line->length - 1] == '\\' &&
           (unsigned char)line->text[line->length - 2] > ' ';
}

static bool copy_statement(Obj *obj) {
    Word keyword = next_argument(&obj->lines);
    if (tac_word_is(keyword, "v"))
        return copy_vertex(obj);
    bool face = tac_word_is(keyword, "f") || tac_word_is(keyword, "fo");
    if (face || tac_word_is(keyword, "l") || tac_word_is(keyword, "p"))
        obj->ends_in_vertices = false;
    if (face)
        return copy_face(obj);
    if (tac_word_is(keyword, "surf"))
        return tac_line_fail(&obj->lines,
                             "a free-form surface cannot be read: export it as polygons");
    if (gives_a_name(keyword) && ends_in_folder(&obj->lines.in))
        return true;
    return looks_like_keyword(keyword)
               ? skip_arguments(&obj->lines)
               : tac_line_expected(&obj->lines, "an OBJ statement", keyword);
}

// OBJ has no end mark. But to stop in mid-line, among vertices that nothing uses, is to be cut off.
static bool check_end(Obj *obj, const Source *source) {
    if (obj->highest_index > obj->vertex_count)
        return tac_file_fail(source->error, TAC_ERROR_FILE, source->path,
                             "line %lld: the index %lld is out of range: there are %lld vertices",
                             obj->line_of_highest, obj->highest_index, obj->vertex_count);
    if (obj->ends_in_vertices && obj->highest_index < obj->vertex_count &&
        !tac_text_is_blank(&obj->lines.in))
        return tac_line_fail(&obj->lines, "the last vertices have no faces");
    return !obj->faces.out_of_memory || tac_source_out_of_memory(source);
}

bool tac_feed_obj(const Source *source, Feed *feed) {
    Obj obj = {.lines = lines_of(source), .feed = feed};
    feed->name = "mesh.obj";
    while (tac_next_line(&obj.lines))
        copy_statement(&obj);
    bool good = !obj.lines.failed && check_end(&obj, source);
    if (good)
        tac_bytes_add(&feed->main, obj.faces.at, obj.faces.size);
    free(obj.faces.at);
    tac_text_free(&obj.lines.in);
    return good;
}
