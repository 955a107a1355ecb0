// Parsing JSON within the limits.
#ifndef TACTUS_IO_READ_JSON_H
#define TACTUS_IO_READ_JSON_H

#include "text.h"

// About how many bytes jansson takes for each thing in a text, with its share of what holds it.
enum {
    PARSED_OBJECT = 224,
    PARSED_ARRAY = 128,
    PARSED_STRING = 88, // or a key
    PARSED_NUMBER = 32,
    PARSED_COMMA = 16
};

// Parses `in->text`, or returns null. All numbers become reals.
json_t *tac_json_parse(const TextFile *in, Budget *budget, tac_error *error);

// Reads and parses a whole file, or returns null.
json_t *tac_json_load(const char *path, Budget *budget, tac_error *error);

#endif
