#include "field.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FLOATS = 16, DEEPEST_PATH = 16 };

static void format_path(const Field *field, char *path, size_t size) {
    const Field *chain[DEEPEST_PATH];
    size_t depth = 0;
    for (; field->parent && depth < DEEPEST_PATH; field = field->parent)
        chain[depth++] = field;
    path[0] = '\0';
    while (depth-- > 0) {
        size_t used = strlen(path);
        if (chain[depth]->key)
            snprintf(path + used, size - used, "%s%s", used ? "." : "", chain[depth]->key);
        else
            snprintf(path + used, size - used, "[%zu]", chain[depth]->index);
    }
}

static bool report(Field field, tac_status status, const char *cause) {
    char path[128];
    format_path(&field, path, sizeof path);
    return tac_file_fail(field.error, status, field.file, "%s%s%s", path, path[0] ? ": " : "",
                         cause);
}

bool tac_field_fail(Field field, const char *format, ...) {
    char cause[sizeof field.error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return report(field, TAC_ERROR_FILE, cause);
}

bool tac_field_pass_on(Field field, const tac_error *cause) {
    // To whoever named the file, a bad argument in it is a fault of the file.
    bool same = cause->status == TAC_ERROR_MEMORY || cause->status == TAC_ERROR_LIMIT;
    return report(field, same ? cause->status : TAC_ERROR_FILE, cause->message);
}

bool tac_field_out_of_memory(Field field) {
    return report(field, TAC_ERROR_MEMORY, "out of memory");
}

bool tac_field_expected(Field field, const char *wanted) {
    const json_t *json = field.json;
    if (json_is_string(json))
        return tac_field_fail(field, "must be %s, not the string " QUOTE, wanted,
                              json_string_value(json));
    if (json_is_number(json))
        return tac_field_fail(field, "must be %s, not %.12g", wanted, json_number_value(json));
    if (json_is_array(json))
        return tac_field_fail(field, "must be %s, not an array of %zu", wanted, item_count(&field));
    return tac_field_fail(field, "must be %s, not %s", wanted,
                          json_is_object(json)  ? "an object"
                          : json_is_true(json)  ? "true"
                          : json_is_false(json) ? "false"
                                                : "null");
}

bool tac_field_unsupported(Field field, const char *what) {
    return tac_field_fail(field, "%s is not supported by Tactus " TAC_VERSION, what);
}

bool tac_field_past_limit(Field field, const char *what, long long limit, const char *unit) {
    char cause[sizeof field.error->message];
    snprintf(cause, sizeof cause, "%s past the limit of %lld %s", what, limit, unit);
    return report(field, TAC_ERROR_LIMIT, cause);
}

bool tac_read_object(Field field) {
    return !field.json || json_is_object(field.json) || tac_field_expected(field, "an object");
}

bool tac_read_array(Field field) {
    return !field.json || json_is_array(field.json) || tac_field_expected(field, "an array");
}

bool tac_read_bool(Field field, bool *value) {
    if (!json_is_boolean(field.json))
        return !field.json || tac_field_expected(field, "true or false");
    *value = json_is_true(field.json);
    return true;
}

bool tac_read_string(Field field, const char **value) {
    if (!json_is_string(field.json))
        return !field.json || tac_field_expected(field, "a string");
    *value = json_string_value(field.json);
    return true;
}

bool tac_read_int(Field field, int least, int most, int *value) {
    if (!field.json)
        return true;
    double number = json_number_value(field.json);
    if (json_is_number(field.json) && number == floor(number) && number >= least &&
        number <= most) {
        *value = (int)number;
        return true;
    }
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from %d to %d", least, most);
    return tac_field_expected(field, wanted);
}

bool tac_read_index(Field field, size_t count, const char *items, int *index) {
    double number = json_number_value(field.json);
    if (json_is_number(field.json) && (number < 0 || number >= (double)count))
        return tac_field_fail(field, "the index %.12g is out of range: there are %zu %s", number,
                              count, items);
    return tac_read_int(field, 0, INT_MAX, index);
}

bool tac_read_any_float(Field field, float *value) {
    if (!json_is_number(field.json))
        return !field.json || tac_field_expected(field, "a number");
    double number = json_number_value(field.json);
    // FLT_MAX is written with a few digits as a little more than itself.
    if (fabs(number) > (double)FLT_MAX * (1 + 0x1p-26))
        return tac_field_fail(field, "no float holds %g", number);
    *value = (float)number;
    return true;
}

bool tac_read_float(Field field, float *value) {
    if (!tac_read_any_float(field, value))
        return false;
    return !field.json || fabsf(*value) <= TAC_MAX_COORDINATE ||
           tac_field_fail(field, "%g is past the limit of %g", (double)*value,
                          (double)TAC_MAX_COORDINATE);
}

bool tac_read_positive(Field field, float *value) {
    if (!tac_read_float(field, value))
        return false;
    if (!field.json || *value > 0)
        return true;
    double number = json_number_value(field.json);
    return number > 0 ? tac_field_fail(field, "no float holds %g", number)
                      : tac_field_expected(field, "positive");
}

bool tac_read_not_negative(Field field, float *value) {
    return tac_read_float(field, value) &&
           (!field.json || *value >= 0 || tac_field_expected(field, "zero or more"));
}

bool tac_read_keeping_zero(Field field, float *value) {
    if (!tac_read_not_negative(field, value))
        return false;
    if (field.json && *value == 0)
        *value = TAC_ZERO;
    return true;
}

static bool read_each(Field field, size_t count, bool (*read)(Field, float *), float *values) {
    if (item_count(&field) != count) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "an array of %zu numbers", count);
        return tac_field_expected(field, wanted);
    }
    for (size_t i = 0; i < count; i++)
        if (!read(item(&field, i), &values[i]))
            return false;
    return true;
}

bool tac_read_floats(Field field, size_t count, void *floats) {
    float values[MOST_FLOATS] = {0};
    if (!field.json)
        return true;
    if (!read_each(field, count, tac_read_float, values))
        return false;
    memcpy(floats, values, count * sizeof *values);
    return true;
}

bool tac_read_direction(Field field, size_t count, void *floats) {
    float values[MOST_FLOATS] = {0}, largest = 0;
    if (!field.json)
        return true;
    if (!read_each(field, count, tac_read_any_float, values))
        return false;
    for (size_t i = 0; i < count; i++)
        largest = fabsf(values[i]) > largest ? fabsf(values[i]) : largest;
    if (largest == 0)
        return tac_field_fail(field, "must not be zero");
    // A power of two brings any float within the limit, and leaves the direction as it is.
    for (size_t i = 0; i < count && largest > TAC_MAX_COORDINATE; i++)
        values[i] *= 0x1p-80f;
    memcpy(floats, values, count * sizeof *values);
    return true;
}
