// Strict reading of parsed JSON, with errors that give a path such as
// bodies[3].colliders[0].radius.
//
// Each tac_read_ function returns whether all is well. A field that is absent is well, and leaves
// the result as it was, so a caller sets the default first.
#ifndef TACTUS_IO_READ_FIELD_H
#define TACTUS_IO_READ_FIELD_H

#include "message.h"

#include <jansson.h>

// A value and how it was reached. It must not outlive its parent.
typedef struct Field {
    json_t *json; // null if absent
    const struct Field *parent;
    const char *key; // null for an item of an array
    size_t index;
    const char *file; // for messages
    tac_error *error;
} Field;

static inline Field root_field(json_t *json, const char *file, tac_error *error) {
    return (Field){.json = json, .file = file, .error = error};
}

static inline Field member(const Field *object, const char *key) {
    return (Field){json_object_get(object->json, key), object, key, 0, object->file, object->error};
}

static inline Field item(const Field *array, size_t index) {
    return (Field){
        json_array_get(array->json, index), array, NULL, index, array->file, array->error};
}

// Zero for what is not an array.
static inline size_t item_count(const Field *array) { return json_array_size(array->json); }

// These report a fault at `field`, and return false.
bool tac_field_fail(Field field, const char *format, ...) FORMATTED(2, 3);
bool tac_field_pass_on(Field field, const tac_error *cause);
bool tac_field_out_of_memory(Field field);
bool tac_field_expected(Field field, const char *wanted);
bool tac_field_unsupported(Field field, const char *what);
// As in "`groups are` past the limit of `64` `levels`".
bool tac_field_past_limit(Field field, const char *what, long long limit, const char *unit);

bool tac_read_object(Field field);
bool tac_read_array(Field field);
bool tac_read_bool(Field field, bool *value);
bool tac_read_string(Field field, const char **value);

// 2.0 is a whole number too.
bool tac_read_int(Field field, int least, int most, int *value);

// The place, from 0, of one of `count` `items`, such as "vertices".
bool tac_read_index(Field field, size_t count, const char *items, int *index);

// Any number that a float holds.
bool tac_read_any_float(Field field, float *value);

// These also hold a number to TAC_MAX_COORDINATE.
bool tac_read_float(Field field, float *value);
bool tac_read_positive(Field field, float *value);
bool tac_read_not_negative(Field field, float *value);

// For a field of a desc whose default is not zero: a 0 in the file becomes TAC_ZERO.
bool tac_read_keeping_zero(Field field, float *value);

// An array of exactly `count` numbers, into a struct of as many floats.
bool tac_read_floats(Field field, size_t count, void *floats);

// The same, for a direction or a quaternion: any length but zero.
bool tac_read_direction(Field field, size_t count, void *floats);

#endif
