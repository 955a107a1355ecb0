// The files of a map: telling XML from JSON, and reading each tileset and template once.
#include "io/read/path.h"
#include "reader.h"

#include <stdlib.h>
#include <string.h>

static bool is_xml(const TextFile *in) {
    size_t i = 0;
    while (i < in->length && (unsigned char)in->text[i] <= ' ')
        i++;
    return i < in->length && in->text[i] == '<';
}

// Old JSON has no "type", and shows what it is by a key that it must have.
static bool check_kind(Field root, const char *kind) {
    const char *type = json_string_value(member(&root, "type").json);
    if (!type)
        type = member(&root, "dimensions").json  ? "scene"
               : member(&root, "layers").json    ? "map"
               : member(&root, "object").json    ? "template"
               : member(&root, "tilewidth").json ? "tileset"
                                                 : NULL;
    if (!type)
        return tac_field_fail(root, "is not a Tiled %s", kind);
    return tac_same_word(type, kind) ||
           tac_field_fail(root, "is not a Tiled %s: it holds a " QUOTE, kind, type);
}

json_t *tac_tiled_open(Reader *reader, const char *path, const char *kind, tac_error *error) {
    TextFile in = {.name = path};
    Field root = root_field(NULL, path, error);
    if (tac_text_load(&in, reader->budget, error))
        root.json =
            (is_xml(&in) ? tac_tiled_parse_xml : tac_json_parse)(&in, reader->budget, error);
    tac_text_free(&in);
    if (!root.json || check_kind(root, kind))
        return root.json;
    json_decref(root.json);
    return NULL;
}

static void *read_file(Reader *reader, Field name, const char *path, const char *kind,
                       ContentReader *read) {
    if (reader->file_depth == TAC_MAX_TILED_DEPTH) {
        tac_field_past_limit(name, "files that name files are", TAC_MAX_TILED_DEPTH, "levels");
        return NULL;
    }
    tac_error cause = {0};
    json_t *json = tac_tiled_open(reader, path, kind, &cause);
    if (!json) {
        tac_field_pass_on(name, &cause);
        return NULL;
    }
    reader->file_depth++;
    void *content = read(reader, tac_tiled_placed(root_field(json, path, name.error)));
    reader->file_depth--;
    json_decref(json);
    return content;
}

// `known` holds, for each way to name a file, the bytes of a pointer to its content, or null while
// it is read.
static void *recall(Field name, const json_t *entry) {
    void *content = NULL;
    if (json_is_null(entry))
        tac_field_fail(name, QUOTE " includes itself", json_string_value(name.json));
    else
        memcpy(&content, json_string_value(entry), sizeof content);
    return content;
}

static bool remember(json_t *known, const char *key, void *content) {
    json_t *entry =
        content ? json_stringn_nocheck((const char *)&content, sizeof content) : json_null();
    return json_object_set_new_nocheck(known, key, entry) == 0;
}

// By its key, a template and its map agree on which tileset they mean. Finding that takes a while,
// so the path is remembered too.
static void *recall_or_read(Reader *reader, Field name, const char *path, const char *kind,
                            ContentReader *read) {
    json_t *known = json_object_get(reader->linked, kind), *entry = json_object_get(known, path);
    if (entry)
        return recall(name, entry);
    char *key = tac_path_key(path);
    entry = json_object_get(known, key);
    bool has_room = key && (entry || remember(known, key, NULL));
    void *content = !has_room ? NULL
                    : entry   ? recall(name, entry)
                              : read_file(reader, name, path, kind, read);
    has_room =
        has_room && (!content || (remember(known, key, content) && remember(known, path, content)));
    free(key);
    if (!has_room)
        tac_field_out_of_memory(name);
    return has_room ? content : NULL;
}

void *tac_tiled_linked(Reader *reader, Field name, const char *kind, ContentReader *read) {
    char *path = tac_read_path(name, name.file);
    void *content = path ? recall_or_read(reader, name, path, kind, read) : NULL;
    free(path);
    return content;
}
