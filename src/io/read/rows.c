#include "rows.h"

#include <string.h>

static bool check_row(Field row, const char *cell, size_t width) {
    const char *text = "";
    if (!tac_read_string(row, &text))
        return false;
    size_t length = strspn(text, "#.");
    const char *rest = text + length;
    if (*rest)
        return tac_field_fail(row, "has \"%s\" at column %zu, and may hold only # and .",
                              tac_next_glyph(&rest).text, length);
    return length == width ||
           tac_field_fail(row, "the rows are ragged: this has %zu %ss, and the first has %zu",
                          length, cell, width);
}

bool tac_check_rows(Field rows, const char *cell, RowsSize *size) {
    size_t height = item_count(&rows);
    if (height == 0)
        return tac_field_expected(rows, "an array of one row or more");
    if (size->height == 0)
        *size = (RowsSize){json_string_length(item(&rows, 0).json), height};
    if (height != size->height)
        return tac_field_fail(rows,
                              "the slices are ragged: this has %zu rows, and the first has %zu",
                              height, size->height);
    for (size_t y = 0; y < height; y++)
        if (!check_row(item(&rows, y), cell, size->width))
            return false;
    return size->width > 0 || tac_field_fail(item(&rows, 0), "must be one %s or more", cell);
}

void tac_copy_rows(Field rows, RowsSize size, unsigned char *cells) {
    for (size_t y = 0; y < size.height; y++) {
        const char *text = json_string_value(item(&rows, y).json);
        for (size_t x = 0; x < size.width; x++)
            cells[y * size.width + x] = text[x] == '#' ? 0xFF : 0;
    }
}
