// Tiled's XML, turned into its JSON. Two things stay as text, which is far smaller: a layer's
// cells, and an outline's points.
#include "io/read/list.h"
#include "reader.h"
#include "xml_limits.h"
#include "xml_rules.h"

#if TAC_HAS_EXPAT

#include <expat.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *text_key;
    json_t *json; // null if the element is skipped
} Element;

typedef struct {
    XML_Parser parser;
    Field file;
    Budget *budget;
    bool failed;
    Element open[TAC_MAX_TEXT_DEPTH];
    size_t depth;
    LIST(char) text; // of the innermost element that takes any
} Converter;

static void stop(Converter *c, tac_status status, const char *cause) {
    if (c->failed)
        return;
    tac_file_fail(c->file.error, status, c->file.file, "line %lu: %s",
                  (unsigned long)XML_GetCurrentLineNumber(c->parser), cause);
    c->failed = true;
    XML_StopParser(c->parser, XML_FALSE);
}

static void stop_as_too_deep(Converter *c) {
    char cause[80];
    snprintf(cause, sizeof cause, "the nesting is past the limit of %d levels", TAC_MAX_TEXT_DEPTH);
    stop(c, TAC_ERROR_LIMIT, cause);
}

// Takes over `value`, and returns it, or null if there was no memory.
static json_t *put(Converter *c, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new_nocheck(object, key, value) == 0)
        return value;
    stop(c, TAC_ERROR_MEMORY, "out of memory");
    return NULL;
}

static json_t *append(Converter *c, json_t *object, const char *key, json_t *value) {
    json_t *list = json_object_get(object, key);
    if (!json_is_array(list))
        list = put(c, object, key, json_array());
    if (json_array_append_new(list, value) == 0)
        return value;
    stop(c, TAC_ERROR_MEMORY, "out of memory");
    return NULL;
}

static void add_text(Converter *c, const char *text, size_t length) {
    if (!LIST_ROOM(c->text, length + 1)) { // one more, so that there is memory for even no text
        stop(c, TAC_ERROR_MEMORY, "out of memory");
        return;
    }
    memcpy(c->text.at + c->text.count, text, length);
    c->text.count += length;
}

static const char *attribute(const char **attributes, const char *name, const char *otherwise) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return otherwise;
}

static void copy_attributes(Converter *c, json_t *object, const char **attributes) {
    for (; *attributes; attributes += 2)
        put(c, object, attributes[0], tac_tiled_attribute_value(attributes[0], attributes[1]));
}

static json_t *new_object(Converter *c, const char *name, const char *type,
                          const char **attributes) {
    char place[64];
    snprintf(place, sizeof place, "line %lu, %.20s",
             (unsigned long)XML_GetCurrentLineNumber(c->parser), name);
    json_t *object = json_object();
    put(c, object, PLACE_KEY, json_string_nocheck(place));
    copy_attributes(c, object, attributes);
    if (type)
        put(c, object, "type", json_string_nocheck(type));
    return object;
}

// Returns what the element's children go to, or null if they mean nothing.
static json_t *convert(Converter *c, const Rule *rule, json_t *parent, const char **attributes) {
    const char *gid = NULL;
    switch (rule->conversion) {
    case AS_ITEM:
        return append(c, parent, rule->key, new_object(c, rule->name, rule->type, attributes));
    case AS_MEMBER:
        return put(c, parent, rule->key, new_object(c, rule->name, rule->type, attributes));
    case AS_PARENT:
        copy_attributes(c, parent, attributes);
        return parent;
    case AS_FLAG:
        put(c, parent, rule->key, json_true());
        break;
    case AS_POINTS:
        put(c, parent, rule->key, json_string_nocheck(attribute(attributes, "points", "")));
        break;
    case AS_IMAGE:
        put(c, parent, "image", json_string_nocheck(attribute(attributes, "source", "")));
        put(c, parent, "imagewidth",
            tac_tiled_attribute_value("width", attribute(attributes, "width", "0")));
        put(c, parent, "imageheight",
            tac_tiled_attribute_value("height", attribute(attributes, "height", "0")));
        break;
    case AS_CELL:
        gid = attribute(attributes, "gid", "0");
        add_text(c, gid, strlen(gid));
        add_text(c, ",", 1);
        break;
    }
    return NULL;
}

static void pay_for_element(Converter *c, const Rule *rule, const char **attributes) {
    bool is_cell = rule && rule->conversion == AS_CELL;
    tac_error cause;
    if (!tac_spend(c->budget, COST_PARSED_BYTES, tac_tiled_element_cost(is_cell, attributes),
                   root_field(NULL, NULL, &cause)))
        stop(c, cause.status, cause.message);
}

static Element open_child(Converter *c, const Element *parent, const char *name,
                          const char **attributes) {
    const Rule *rule = parent->json ? tac_tiled_rule_for(name, parent->name) : NULL;
    pay_for_element(c, rule, attributes);
    // As in JSON, this marks a shape, which the reader of objects will refuse.
    if (!rule && parent->json && strcmp(parent->name, "object") == 0)
        put(c, parent->json, name, json_true());
    if (!rule)
        return (Element){0};
    if (rule->text_key)
        c->text.count = 0;
    return (Element){rule->name, rule->text_key, convert(c, rule, parent->json, attributes)};
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
    Converter *c = context;
    if (c->depth == TAC_MAX_TEXT_DEPTH)
        stop_as_too_deep(c);
    if (c->failed)
        return;
    if (c->depth == 0) {
        c->file.json = new_object(c, name, name, attributes);
        c->open[0] = (Element){.json = c->file.json};
        for (Words root = WORDS("map", "tileset", "template"); *root; root++)
            c->open[0].name = strcmp(name, *root) == 0 ? *root : c->open[0].name;
        c->open[0].json = c->open[0].name ? c->file.json : NULL;
    } else {
        c->open[c->depth] = open_child(c, &c->open[c->depth - 1], name, attributes);
    }
    c->depth++;
}

static void XMLCALL on_end(void *context, const char *name) {
    (void)name;
    Converter *c = context;
    if (c->failed)
        return;
    const Element *element = &c->open[--c->depth];
    if (!element->text_key)
        return;
    if (!json_object_get(element->json, element->text_key))
        put(c, element->json, element->text_key,
            json_stringn_nocheck(c->text.count ? c->text.at : "", c->text.count));
    c->text.count = 0;
}

static void XMLCALL on_text(void *context, const char *text, int length) {
    Converter *c = context;
    if (!c->failed && c->open[c->depth - 1].text_key)
        add_text(c, text, (size_t)length);
}

// Old maps name an outside DTD, which is never fetched. Only one inside can declare entities.
static void XMLCALL on_doctype(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(context, TAC_ERROR_FILE, "XML entities and other declarations are not supported");
}

static void report_syntax(const Converter *c, enum XML_Error code, bool utf8) {
    bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    tac_file_fail(c->file.error, code == XML_ERROR_NO_MEMORY ? TAC_ERROR_MEMORY : TAC_ERROR_FILE,
                  c->file.file, "line %lu, column %lu: %s%s",
                  (unsigned long)XML_GetCurrentLineNumber(c->parser),
                  (unsigned long)XML_GetCurrentColumnNumber(c->parser) + 1,
                  cut ? "the XML is cut off" : XML_ErrorString(code),
                  code == XML_ERROR_INVALID_TOKEN && !utf8 ? " (save the file as UTF-8)" : "");
}

static bool is_utf8(const TextFile *in) {
    json_t *text = json_stringn(in->text, in->length);
    bool valid = text != NULL;
    json_decref(text);
    return valid;
}

json_t *tac_tiled_parse_xml(const TextFile *in, Budget *budget, tac_error *error) {
    if (!tac_tiled_check_tags(in, error))
        return NULL;
    // An editor that saves in another encoding leaves the declaration as it was.
    Converter c = {.parser = XML_ParserCreate(is_utf8(in) ? "UTF-8" : NULL),
                   .file = root_field(NULL, in->name, error),
                   .budget = budget};
    if (!c.parser) {
        tac_field_out_of_memory(c.file);
        return NULL;
    }
    XML_SetUserData(c.parser, &c);
    XML_SetElementHandler(c.parser, on_start, on_end);
    XML_SetCharacterDataHandler(c.parser, on_text);
    XML_SetStartDoctypeDeclHandler(c.parser, on_doctype);
    bool good = XML_Parse(c.parser, in->text, (int)in->length, XML_TRUE) == XML_STATUS_OK;
    if (!good && !c.failed)
        report_syntax(&c, XML_GetErrorCode(c.parser), is_utf8(in));
    XML_ParserFree(c.parser);
    free(c.text.at);
    if (good && !c.failed)
        return c.file.json;
    json_decref(c.file.json);
    return NULL;
}

#else

json_t *tac_tiled_parse_xml(const TextFile *in, Budget *budget, tac_error *error) {
    (void)budget;
    tac_file_fail(error, TAC_ERROR_FILE, in->name,
                  "is XML, and Tactus was built without expat (Debian: libexpat1-dev)");
    return NULL;
}

#endif
