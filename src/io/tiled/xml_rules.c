#include "xml_rules.h"

#include "reader.h"

#include <string.h>

// The first that fits applies.
static const Rule rules[] = {
    {"tile", "tileset", AS_ITEM, "tiles"},
    {"tile", "data", AS_CELL},
    {"tile", "chunk", AS_CELL},
    {"object", "template", AS_MEMBER, "object"},
    {"object", "objectgroup", AS_ITEM, "objects"},
    {"properties", NULL, AS_PARENT},
    {"property", "properties", AS_ITEM, "properties", .text_key = "value"},
    {"item", NULL, AS_ITEM, "value", .text_key = "value"},
    {"polygon", "object", AS_POINTS, "polygon"},
    {"polyline", "object", AS_POINTS, "polyline"},
    {"ellipse", "object", AS_FLAG, "ellipse"},
    {"capsule", "object", AS_FLAG, "capsule"},
    {"point", "object", AS_FLAG, "point"},
    {"text", "object", AS_FLAG, "text"},
    {"image", NULL, AS_IMAGE},
    {"chunk", "data", AS_ITEM, "chunks", .text_key = "data"},
    {"data", "layer", AS_PARENT, .text_key = "data"},
    {"objectgroup", "tile", AS_MEMBER, "objectgroup"},
    {"objectgroup", NULL, AS_ITEM, "layers", "objectgroup"},
    {"layer", NULL, AS_ITEM, "layers", "tilelayer"},
    {"imagelayer", NULL, AS_ITEM, "layers", "imagelayer"},
    {"group", NULL, AS_ITEM, "layers", "group"},
    {"tileset", "template", AS_MEMBER, "tileset"},
    {"tileset", "map", AS_ITEM, "tilesets"},
    {"tileoffset", "tileset", AS_MEMBER, "tileoffset"},
    {"grid", "tileset", AS_MEMBER, "grid"},
};

const Rule *tac_tiled_rule_for(const char *name, const char *parent) {
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (strcmp(rules[i].name, name) == 0 &&
            (!rules[i].parent || strcmp(rules[i].parent, parent) == 0))
            return &rules[i];
    return NULL;
}

// XML has no types. An attribute is a number if it looks like one and is not meant as text, so the
// readers find any fault, and word it as they do for JSON.
json_t *tac_tiled_attribute_value(const char *name, const char *value) {
    for (Words text = WORDS("name", "type", "class", "value", "source", "template"); *text; text++)
        if (strcmp(name, *text) == 0)
            return json_string_nocheck(value);
    double number = 0;
    return tac_tiled_parse_number(value, &number) ? json_real(number) : json_string_nocheck(value);
}
