// The front for STL, in binary and in ASCII.
#include "lines.h"

#include <string.h>

enum { COUNT_AT = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };

// Line ends mean nothing within a solid. At the end of the file the word's length is 0.
static Word next_token(Lines *lines) {
    Word word = tac_next_word(lines);
    while (word.length == 0 && tac_next_line(lines))
        word = tac_next_word(lines);
    return word;
}

static bool expect(Lines *lines, Word word, const char *keyword) {
    if (tac_word_is(word, keyword))
        return true;
    char wanted[16];
    snprintf(wanted, sizeof wanted, "\"%s\"", keyword);
    return tac_line_expected(lines, wanted, word);
}

// The order of the vertices says which side is the front, so the normal may be anything, or absent.
static bool copy_facet(Lines *lines, Feed *feed) {
    Word word = next_token(lines);
    while (word.length > 0 && !tac_word_is(word, "outer") && !tac_word_is(word, "vertex"))
        word = next_token(lines);
    if (!expect(lines, word, "outer") || !expect(lines, next_token(lines), "loop"))
        return false;
    tac_bytes_add_text(&feed->main, "facet normal 0 0 0\n");
    for (int corner = 0; corner < 3; corner++) {
        if (!expect(lines, next_token(lines), "vertex"))
            return false;
        tac_bytes_add_text(&feed->main, "vertex");
        for (int k = 0; k < 3; k++)
            if (!tac_copy_coordinate(lines, next_token(lines), &feed->main))
                return false;
        tac_bytes_add_text(&feed->main, "\n");
    }
    feed->triangle_count++;
    return tac_line_spend(lines, COST_TRIANGLES, 1) &&
           expect(lines, next_token(lines), "endloop") &&
           expect(lines, next_token(lines), "endfacet");
}

// A name runs to the end of its line, unless the whole solid is on that.
static void skip_name(Lines *lines) {
    while (lines->at < lines->in.length) {
        Lines ahead = *lines;
        if (tac_word_is(tac_next_word(&ahead), "facet") &&
            tac_word_is(tac_next_word(&ahead), "normal"))
            return;
        if (tac_next_word(lines).length == 0)
            lines->at = lines->in.length;
    }
}

static bool copy_solid(Lines *lines, Feed *feed) {
    skip_name(lines);
    Word word = next_token(lines);
    for (; tac_word_is(word, "facet"); word = next_token(lines))
        if (!copy_facet(lines, feed))
            return false;
    if (!tac_word_is(word, "endsolid") && !tac_word_is(word, "end"))
        return tac_line_expected(lines, "\"facet\" or \"endsolid\"", word);
    skip_name(lines);
    return true;
}

static bool feed_ascii(const Source *source, Feed *feed) {
    Lines lines = lines_of(source);
    tac_bytes_add_text(&feed->main, "solid mesh\n");
    Word word = next_token(&lines);
    while (expect(&lines, word, "solid") && copy_solid(&lines, feed)) {
        word = next_token(&lines);
        if (word.length == 0)
            break;
    }
    tac_bytes_add_text(&feed->main, "endsolid mesh\n");
    tac_text_free(&lines.in);
    return !lines.failed;
}

static bool is_zero(const char *bytes, size_t count) {
    return count == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0);
}

static bool feed_binary(const Source *source, Feed *feed) {
    if (source->size < HEADER_SIZE)
        return tac_file_fail(source->error, TAC_ERROR_FILE, source->path,
                             "is not ASCII STL, and is too short for binary STL");
    size_t claimed = little_endian(source->head + COUNT_AT);
    size_t held = (source->size - HEADER_SIZE) / FACET_SIZE;
    size_t end = HEADER_SIZE + (claimed < held ? claimed : held) * FACET_SIZE;
    if (!tac_source_spend(source, COST_BINARY_BYTES, source->size) ||
        !tac_source_spend(source, COST_TRIANGLES, claimed < held ? claimed : held) ||
        !tac_source_read(source, 0, source->size, &feed->main))
        return false;
    // Padding is harmless, but what may be more triangles cannot be passed over.
    if (claimed > held || (claimed < held && !is_zero(feed->main.at + end, source->size - end)))
        return tac_file_fail(source->error, TAC_ERROR_FILE, source->path,
                             "as binary STL, it claims %zu triangles and holds %zu%s", claimed,
                             held, claimed > held ? " (is the file cut off?)" : "");
    memset(feed->main.at, 0, COUNT_AT);
    feed->main.size = end;
    feed->triangle_count = claimed;
    return true;
}

// Many binary files start with "solid" too, so what tells text is that it has no zero byte, unless
// it is UTF-16, which shows at its start.
static bool is_text(const Source *source) {
    const unsigned char *head = source->head;
    if (source->size == HEADER_SIZE + (uint64_t)little_endian(head + COUNT_AT) * FACET_SIZE)
        return false;
    bool marked = (head[0] == 0xFF && head[1] == 0xFE) || (head[0] == 0xFE && head[1] == 0xFF);
    bool wide = !head[0] != !head[1] && !head[0] == !head[2] && !head[1] == !head[3];
    size_t seen = source->size < sizeof source->head ? source->size : sizeof source->head;
    return marked || wide || !memchr(head, 0, seen);
}

bool tac_feed_stl(const Source *source, Feed *feed) {
    feed->name = "mesh.stl";
    return is_text(source) ? feed_ascii(source, feed) : feed_binary(source, feed);
}
