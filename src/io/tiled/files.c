// The files of a map: telling XML from JSON, and reading each tileset and template once.
#include "io/read/path.h"
#include "reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The size that a file claims, which a pipe does not.
static size_t size_of(FILE *file) {
    if (fseek(file, 0, SEEK_END) != 0)
        return 0;
    long size = ftell(file);
    rewind(file);
    // A folder claims any size, but gives no byte.
    return size > 0 && ungetc(getc(file), file) != EOF ? (size_t)size : 0;
}

static bool read_within_limit(Reader *reader, TextFile *in, Field file) {
    size_t room = TAC_MAX_TEXT_BYTES - reader->text_bytes;
    bool fits = size_of(in->file) <= room;
    if (fits && !tac_text_read_all(in, file.error))
        return false;
    if (!fits || in->length > room)
        return tac_tiled_past_limit(file, "the map's files are", TAC_MAX_TEXT_BYTES >> 20, "MiB");
    reader->text_bytes += in->length;
    return true;
}

static bool is_xml(const TextFile *in) {
    size_t i = 0;
    while (i < in->length && (unsigned char)in->text[i] <= ' ')
        i++;
    return i < in->length && in->text[i] == '<';
}

// A bracket takes a hundred times its size once it is parsed, so they are counted first.
static json_t *parse_json(const TextFile *in, Field file) {
    size_t brackets = 0;
    for (size_t i = 0; i < in->length; i++)
        brackets += in->text[i] == '{' || in->text[i] == '[';
    if (brackets <= MOST_ELEMENTS)
        return tac_text_parse(in, file.error);
    tac_tiled_past_limit(file, "it is", MOST_ELEMENTS, "elements");
    return NULL;
}

// Old JSON has no "type", and shows what it is by a key that it must have.
static bool check_kind(Field root, const char *kind) {
    const char *type = json_string_value(member(&root, "type").json);
    if (!type)
        type = member(&root, "layers").json      ? "map"
               : member(&root, "object").json    ? "template"
               : member(&root, "tilewidth").json ? "tileset"
                                                 : NULL;
    if (!type)
        return tac_field_fail(root, "is not a Tiled %s", kind);
    return tac_same_word(type, kind) ||
           tac_field_fail(root, "is not a Tiled %s: it holds a " QUOTE, kind, type);
}

json_t *tac_tiled_open(Reader *reader, const char *path, const char *kind, tac_error *error) {
    TextFile in = {.file = fopen(path, "rb"), .name = path};
    Field root = root_field(NULL, path, error);
    if (!in.file) {
        tac_field_fail(root, "cannot be opened: %s", strerror(errno));
        return NULL;
    }
    if (read_within_limit(reader, &in, root))
        root.json = is_xml(&in) ? tac_tiled_parse_xml(&in, error) : parse_json(&in, root);
    tac_text_free(&in);
    fclose(in.file);
    if (!root.json || check_kind(root, kind))
        return root.json;
    json_decref(root.json);
    return NULL;
}

// Drops each "./" and "folder/../", so that a template and its map agree on which tileset they
// mean.
static void tidy_path(char *path) {
    char *start = path + strspn(path, "/"), *end = start;
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        bool stays = length == 0 || (length == 1 && part[0] == '.');
        bool rises = length == 2 && part[0] == '.' && part[1] == '.';
        length += part[length] == '/';
        if (rises && end > start) {
            for (end--; end > start && end[-1] != '/';)
                end--;
        } else if (!stays) {
            memmove(end, part, length);
            end += length;
            start = rises ? end : start;
        }
        part += length;
    }
    *end = '\0';
}

static void *read_file(Reader *reader, Field name, const char *path, const char *kind,
                       ContentReader *read) {
    if (reader->file_depth == MOST_DEPTH) {
        tac_tiled_past_limit(name, "files that name files are", MOST_DEPTH, "levels");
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

// `known` holds, for each `key`, the bytes of a pointer to its content, or null while it is read.
static void *recall_or_read(Reader *reader, Field name, const char *path, const char *key,
                            const char *kind, ContentReader *read) {
    json_t *known = json_object_get(reader->linked, kind), *entry = json_object_get(known, key);
    void *content = NULL;
    if (json_is_null(entry)) {
        tac_field_fail(name, QUOTE " includes itself", json_string_value(name.json));
        return NULL;
    }
    if (entry) {
        memcpy(&content, json_string_value(entry), sizeof content);
        return content;
    }
    if (json_object_set_new_nocheck(known, key, json_null()) == 0) {
        content = read_file(reader, name, path, kind, read);
        entry = content ? json_stringn_nocheck((const char *)&content, sizeof content) : NULL;
        if (!content || json_object_set_new_nocheck(known, key, entry) == 0)
            return content;
    }
    tac_field_out_of_memory(name);
    return NULL;
}

void *tac_tiled_linked(Reader *reader, Field name, const char *kind, ContentReader *read) {
    if (json_string_length(name.json) == 0) {
        tac_field_expected(name, "the name of a file");
        return NULL;
    }
    char *path = tac_path_beside(name.file, json_string_value(name.json));
    char *key = path ? tac_path_beside(NULL, path) : NULL;
    void *content = NULL;
    if (key) {
        tidy_path(key);
        content = recall_or_read(reader, name, path, key, kind, read);
    } else {
        tac_field_out_of_memory(name);
    }
    free(path);
    free(key);
    return content;
}
