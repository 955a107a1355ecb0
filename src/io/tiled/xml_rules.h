// What each element and attribute of Tiled's XML is in its JSON.
#ifndef TACTUS_IO_TILED_XML_RULES_H
#define TACTUS_IO_TILED_XML_RULES_H

#include <jansson.h>

typedef enum {
    AS_ITEM,   // an object, added to its parent's array
    AS_MEMBER, // an object, set as its parent's member
    AS_PARENT, // its attributes and children go to its parent
    AS_FLAG,
    AS_POINTS,
    AS_IMAGE,
    AS_CELL
} Conversion;

typedef struct {
    const char *name, *parent; // a null parent is any
    Conversion conversion;
    const char *key, *type;
    const char *text_key; // the member that its text becomes, if it has no other content
} Rule;

// Null for an element that is skipped, as the format asks of unknown ones, with all that is in it.
const Rule *tac_tiled_rule_for(const char *name, const char *parent);

// A new reference, or null if there is no memory.
json_t *tac_tiled_attribute_value(const char *name, const char *value);

#endif
