// Single values, and the memory that keeps them.
#include "reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Field tac_tiled_placed(Field field) {
    static const Field top = {0};
    const char *place = json_string_value(json_object_get(field.json, PLACE_KEY));
    if (place) {
        field.parent = &top;
        field.key = place;
    }
    return field;
}

void *tac_tiled_keep(Reader *reader, Field field, size_t count, size_t size) {
    if (!tac_spend(reader->budget, COST_MAP_BYTES, (uint64_t)count * size, field))
        return NULL;
    Block *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        tac_field_out_of_memory(field);
        return NULL;
    }
    block->next = reader->map->blocks;
    reader->map->blocks = block;
    return block + 1;
}

const char *tac_tiled_keep_text(Reader *reader, Field field, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = tac_tiled_keep(reader, field, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool tac_tiled_read_text(Reader *reader, Field field, const char **text) {
    const char *given = "";
    if (!json_is_null(field.json) && !tac_read_string(field, &given))
        return false;
    if (given[0])
        *text = tac_tiled_keep_text(reader, field, given);
    return *text != NULL;
}

// Tiled 1.9 wrote "class" where the versions before and after it write "type".
bool tac_tiled_read_class(Reader *reader, const Field *object, const char **class_name) {
    return tac_tiled_read_text(reader, member(object, "type"), class_name) &&
           tac_tiled_read_text(reader, member(object, "class"), class_name);
}

bool tac_tiled_read_number(Field field, double *number) {
    if (!tac_read_float(field, &(float){0}))
        return false;
    if (field.json)
        *number = json_number_value(field.json);
    return true;
}

bool tac_tiled_read_pair(const Field *object, const char *x, const char *y, Point *pair) {
    return tac_read_object(*object) && tac_tiled_read_number(member(object, x), &pair->x) &&
           tac_tiled_read_number(member(object, y), &pair->y);
}

bool tac_tiled_read_gid(Field field, uint32_t *gid) {
    double number = json_number_value(field.json);
    if (!json_is_number(field.json) || number != floor(number) || number < 0 || number > UINT32_MAX)
        return !field.json || tac_field_expected(field, "a whole number from 0 to 4294967295");
    *gid = (uint32_t)number;
    return true;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static const char *scan_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E')
        return text;
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*at))
        return text;
    long size = 0;
    for (; is_digit(*at); at++)
        size = size < 100000 ? 10 * size + (*at - '0') : size;
    *exponent += text[1] == '-' ? -size : size;
    return at;
}

// strtod() takes the locale's decimal mark, so it is given none: "1.25" becomes "125e-2".
const char *tac_tiled_scan_number(const char *text, double *number) {
    enum { MOST_DIGITS = 40 };
    char plain[MOST_DIGITS + 24] = {*text == '-' ? '-' : '+', '0'};
    size_t length = 2;
    long exponent = 0;
    bool any = false, after_mark = false;
    for (text += *text == '-' || *text == '+';; text++) {
        if (*text == '.' && !after_mark) {
            after_mark = true;
            continue;
        }
        if (!is_digit(*text))
            break;
        any = true;
        exponent -= after_mark;
        if (length == MOST_DIGITS)
            exponent++;
        else if (length > 2 || *text != '0')
            plain[length++] = *text;
    }
    text = scan_exponent(text, &exponent);
    if (exponent != 0)
        snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    *number = strtod(plain, NULL);
    return any && isfinite(*number) ? text : NULL;
}

bool tac_tiled_parse_number(const char *text, double *number) {
    const char *end = tac_tiled_scan_number(text + strspn(text, " "), number);
    return end && end[strspn(end, " ")] == '\0';
}
