// Custom properties. Those of a map are kept in the order of their names, with each name once.
#include "reader.h"

#include <stdlib.h>
#include <string.h>

// Classes and lists are flattened into `values`, under names such as "door.locked" and "keys.0".
typedef struct {
    json_t *values, *lists;                  // the second has the names of the lists, or is null
    char name[TAC_MAX_TILED_NAME_BYTES + 1]; // of the property that is being read
    int depth;
} Flattener;

static bool add_all(Flattener *flat, Field list);

static bool is_one_of(const char *word, Words words) {
    while (*words && !tac_same_word(word, *words))
        words++;
    return *words != NULL;
}

// Takes over `value`.
static bool add_plain(Flattener *flat, Field field, json_t *value) {
    return json_object_set_new_nocheck(flat->values, flat->name, value) == 0 ||
           tac_field_out_of_memory(field);
}

// XML gives every value as text, to be read as its `type` says.
static bool add_value(Flattener *flat, Field value, const char *type) {
    const char *text = json_string_value(value.json);
    double number = 0;
    bool is_list = type[0] ? tac_same_word(type, "list") : json_is_array(value.json);
    if (is_list && flat->lists &&
        json_object_set_new_nocheck(flat->lists, flat->name, json_true()) != 0)
        return tac_field_out_of_memory(value);
    if (json_is_object(value.json) || json_is_array(value.json))
        return add_all(flat, value);
    if (!value.json || json_is_null(value.json) || is_one_of(type, WORDS("class", "list")))
        return true;
    if (text && tac_same_word(type, "bool"))
        return is_one_of(text, WORDS("true", "1", "false", "0", ""))
                   ? add_plain(flat, value, json_boolean(is_one_of(text, WORDS("true", "1"))))
                   : tac_field_expected(value, "true or false");
    if (text && is_one_of(type, WORDS("int", "float", "object")))
        return !text[0] || tac_tiled_parse_number(text, &number)
                   ? add_plain(flat, value, json_real(number))
                   : tac_field_expected(value, "a number");
    return add_plain(flat, value, json_incref(value.json));
}

static bool add_named(Flattener *flat, const char *name, Field value, const char *type) {
    size_t length = strlen(flat->name), room = sizeof flat->name - length;
    if ((size_t)snprintf(flat->name + length, room, "%s%s", length ? "." : "", name) >= room)
        return tac_field_past_limit(*value.parent, "a name is", TAC_MAX_TILED_NAME_BYTES, "bytes");
    if (json_object_size(flat->values) == TAC_MAX_TILED_PROPERTIES)
        return tac_field_past_limit(*value.parent, "it is", TAC_MAX_TILED_PROPERTIES, "properties");
    bool good = add_value(flat, value, type);
    flat->name[length] = '\0';
    return good;
}

// An item of a list has no name. In XML, the members of a class are properties of their own.
static bool add_entry(Flattener *flat, Field entry) {
    char place[24];
    snprintf(place, sizeof place, "%zu", entry.index);
    const char *name = place, *type = "string";
    Field members = member(&entry, "properties");
    return tac_read_object(entry) && tac_read_string(member(&entry, "name"), &name) &&
           tac_read_string(member(&entry, "type"), &type) &&
           add_named(flat, name, members.json ? members : member(&entry, "value"), type);
}

// `list` is an array of entries, or an object of values, as a class is and as old JSON has it.
static bool add_all(Flattener *flat, Field list) {
    if (flat->depth == TAC_MAX_TILED_DEPTH)
        return tac_field_past_limit(list, "a property is", TAC_MAX_TILED_DEPTH, "levels");
    bool good = json_is_object(list.json) || tac_read_array(list);
    flat->depth++;
    for (size_t i = 0; good && i < item_count(&list); i++)
        good = add_entry(flat, tac_tiled_placed(item(&list, i)));
    for (void *at = json_object_iter(list.json); good && at;
         at = json_object_iter_next(list.json, at))
        good =
            add_named(flat, json_object_iter_key(at), member(&list, json_object_iter_key(at)), "");
    flat->depth--;
    return good;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const tac_tiled_property *)a)->name, ((const tac_tiled_property *)b)->name);
}

static bool keep_values(Reader *reader, Field list, json_t *values, tac_tiled_properties *kept) {
    tac_tiled_property *at = tac_tiled_keep(reader, list, json_object_size(values), sizeof *at);
    if (!at)
        return false;
    size_t count = 0;
    for (void *next = json_object_iter(values); next; next = json_object_iter_next(values, next)) {
        const json_t *value = json_object_iter_value(next);
        const char *text = json_string_value(value);
        tac_tiled_property property = {
            .name = tac_tiled_keep_text(reader, list, json_object_iter_key(next)),
            .type = text                    ? TAC_TILED_STRING
                    : json_is_number(value) ? TAC_TILED_NUMBER
                                            : TAC_TILED_BOOL,
            .number = json_is_true(value) ? 1 : json_number_value(value),
            .string = text ? tac_tiled_keep_text(reader, list, text) : ""};
        if (!property.name || !property.string)
            return false;
        at[count++] = property;
    }
    qsort(at, count, sizeof *at, by_name);
    *kept = (tac_tiled_properties){at, count};
    return true;
}

// `lists` may be null.
static bool read_with_lists(Reader *reader, Field list, tac_tiled_properties *properties,
                            tac_tiled_properties *lists) {
    if (!list.json || json_is_null(list.json))
        return true;
    Flattener flat = {json_object(), lists ? json_object() : NULL};
    bool good = flat.values && (flat.lists || !lists)
                    ? add_all(&flat, list) && keep_values(reader, list, flat.values, properties) &&
                          (!lists || json_object_size(flat.lists) == 0 ||
                           keep_values(reader, list, flat.lists, lists))
                    : tac_field_out_of_memory(list);
    json_decref(flat.values);
    json_decref(flat.lists);
    return good;
}

bool tac_tiled_read_properties(Reader *reader, Field list, tac_tiled_properties *properties) {
    return read_with_lists(reader, list, properties, NULL);
}

static bool is_in_a_list(const char *name, tac_tiled_properties lists) {
    char outer[TAC_MAX_TILED_NAME_BYTES + 1];
    for (const char *dot = name; lists.count > 0 && (dot = strchr(dot, '.')); dot++) {
        snprintf(outer, sizeof outer, "%.*s", (int)(dot - name), name);
        if (bsearch(&(tac_tiled_property){outer}, lists.at, lists.count, sizeof *lists.at, by_name))
            return true;
    }
    return false;
}

// Adds those of `inherited` that `own` lacks, but for the items of `own_lists`.
static bool merge(Reader *reader, Field field, tac_tiled_properties inherited,
                  tac_tiled_properties own_lists, tac_tiled_properties *own) {
    if (own->count == 0 && own_lists.count == 0)
        *own = inherited;
    if (inherited.count == 0 || own->at == inherited.at)
        return true;
    tac_tiled_property *at =
        tac_tiled_keep(reader, field, own->count + inherited.count, sizeof *at);
    if (!at)
        return false;
    size_t count = 0;
    for (size_t i = 0, k = 0; i < own->count || k < inherited.count;) {
        int order = i == own->count        ? 1
                    : k == inherited.count ? -1
                                           : by_name(&own->at[i], &inherited.at[k]);
        at[count] = order <= 0 ? own->at[i++] : inherited.at[k];
        count += order <= 0 || !is_in_a_list(at[count].name, own_lists);
        k += order >= 0;
    }
    *own = (tac_tiled_properties){at, count};
    return true;
}

bool tac_tiled_override(Reader *reader, Field list, Object *object) {
    tac_tiled_properties inherited = object->properties, inherited_lists = object->lists,
                         none = {0};
    object->properties = object->lists = none;
    return read_with_lists(reader, list, &object->properties, &object->lists) &&
           tac_tiled_inherit(reader, list, inherited, object) &&
           merge(reader, list, inherited_lists, none, &object->lists);
}

bool tac_tiled_inherit(Reader *reader, Field field, tac_tiled_properties inherited,
                       Object *object) {
    return merge(reader, field, inherited, object->lists, &object->properties);
}

const tac_tiled_property *tac_tiled_find_property(tac_tiled_properties properties,
                                                  const char *name) {
    for (size_t i = 0; name && properties.at && i < properties.count; i++)
        if (properties.at[i].name && strcmp(properties.at[i].name, name) == 0)
            return &properties.at[i];
    return NULL;
}

// Old maps have no types, so a string also counts as the bool or the number that it spells.
static bool matches(const tac_tiled_property *given, const tac_tiled_property *wanted) {
    bool spelled = given->type == TAC_TILED_STRING;
    double number = given->number;
    if (!spelled && given->type != wanted->type)
        return false;
    if (wanted->type == TAC_TILED_STRING)
        return strcmp(given->string, wanted->string) == 0;
    if (wanted->type == TAC_TILED_BOOL)
        return spelled ? tac_same_word(given->string, wanted->number != 0 ? "true" : "false")
                       : (number != 0) == (wanted->number != 0);
    return (!spelled || tac_tiled_parse_number(given->string, &number)) && number == wanted->number;
}

bool tac_tiled_has_all(tac_tiled_properties properties, tac_tiled_properties wanted) {
    for (size_t i = 0; i < wanted.count; i++) {
        const tac_tiled_property *given =
            properties.count > 0
                ? bsearch(&wanted.at[i], properties.at, properties.count, sizeof *given, by_name)
                : NULL;
        if (!given || !matches(given, &wanted.at[i]))
            return false;
    }
    return true;
}
