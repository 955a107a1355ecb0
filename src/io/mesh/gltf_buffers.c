// Where the bytes of a glTF file are: in a GLB's chunks, in other files, or in data URIs.
#include "gltf.h"
#include "io/read/json.h"
#include "io/read/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static bool fail(const Source *source, const char *cause) {
    return tac_file_fail(source->error, TAC_ERROR_FILE, source->path, "%s", cause);
}

// A second chunk of another type is an extension's, and is passed over.
static bool find_binary_chunk(Gltf *gltf, size_t at) {
    const Source *source = gltf->source;
    if (at + CHUNK_HEADER_SIZE > source->size)
        return true;
    Bytes header = {0};
    bool good = tac_source_read(source, at, CHUNK_HEADER_SIZE, &header);
    if (good && memcmp(header.at + 4, "BIN", 4) == 0) {
        gltf->binary_at = at + CHUNK_HEADER_SIZE;
        gltf->binary_size = little_endian((const unsigned char *)header.at);
        good = gltf->binary_size <= source->size - gltf->binary_at ||
               fail(source, "its binary chunk is cut off");
    }
    free(header.at);
    return good;
}

static bool open_glb(Gltf *gltf) {
    enum { JSON_AT = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE };
    const Source *source = gltf->source;
    size_t json_size = little_endian(source->head + GLB_HEADER_SIZE);
    if (source->size < JSON_AT || little_endian(source->head + 8) > source->size)
        return fail(source, "is cut off: it is shorter than its header says");
    if (little_endian(source->head + 4) != 2)
        return fail(source, "only version 2 of GLB can be read");
    if (memcmp(source->head + GLB_HEADER_SIZE + 4, "JSON", 4) != 0 ||
        json_size > source->size - JSON_AT)
        return fail(source, "its first chunk is not whole, or is not JSON");
    Bytes json = {0};
    if (find_binary_chunk(gltf, JSON_AT + json_size) &&
        tac_source_spend(source, COST_TEXT_BYTES, json_size) &&
        tac_source_read(source, JSON_AT, json_size, &json)) {
        while (json.size > 0 && json.at[json.size - 1] == '\0') // some exporters pad with zeros
            json.size--;
        TextFile text = {
            .name = source->path, .text = json.at, .length = json.size, .first_line = 1};
        gltf->root.json = tac_json_parse(&text, source->budget, source->error);
    }
    free(json.at);
    return gltf->root.json != NULL;
}

bool tac_gltf_open(Gltf *gltf) {
    const Source *source = gltf->source;
    gltf->root = root_field(NULL, source->path, source->error);
    if (memcmp(source->head, "glTF", 4) == 0)
        return open_glb(gltf);
    gltf->root.json = tac_json_load(source->path, source->budget, source->error);
    return gltf->root.json != NULL;
}

static int hex_digit(char c) {
    return c >= '0' && c <= '9'                     ? c - '0'
           : (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10
                                                    : -1;
}

// A % that starts no escape is taken as it is, since many exporters escape nothing.
static void unescape(const char *uri, Bytes *name) {
    for (; *uri; uri++) {
        char c = *uri;
        if (c == '%' && hex_digit(uri[1]) > 0 && hex_digit(uri[2]) >= 0) {
            c = (char)(16 * hex_digit(uri[1]) + hex_digit(uri[2]));
            uri += 2;
        }
        tac_bytes_add(name, &c, 1);
    }
    tac_bytes_extend(name, 1);
}

static bool read_start_of_file(const char *path, size_t size, Bytes *bytes, tac_error *error) {
    Source file;
    if (!tac_source_open(&file, path, NULL, error))
        return false;
    bool good = file.size >= size
                    ? tac_source_read(&file, 0, size, bytes)
                    : tac_file_fail(error, TAC_ERROR_FILE, path,
                                    "is cut off: it has %zu bytes of %zu", file.size, size);
    fclose(file.file);
    return good;
}

static bool read_named_file(Field field, const char *uri, size_t size, Bytes *bytes) {
    if (strstr(uri, "://"))
        return tac_field_expected(field, "the name of a file, or a data URI");
    Bytes name = {0};
    unescape(uri, &name);
    if (name.out_of_memory)
        tac_field_out_of_memory(field);
    char *path = name.out_of_memory ? NULL : tac_path_beside(field, field.file, name.at);
    tac_error cause = {0};
    bool good =
        path && (read_start_of_file(path, size, bytes, &cause) || tac_field_pass_on(field, &cause));
    free(path);
    free(name.at);
    return good;
}

// assimp decodes it. An A is six zero bits, so that is what pads it here.
static bool copy_data_uri(Gltf *gltf, Field field, const char *uri, size_t size) {
    const char *comma = strstr(uri, ";base64,"), *digits = comma ? comma + strlen(";base64,") : "";
    size_t count =
        strspn(digits, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    if (!comma || digits[count + strspn(digits + count, "=")] != '\0')
        return tac_field_fail(field, "is not in base64");
    if (count * 3 / 4 < size)
        return tac_field_fail(field, "is cut off: it has %zu bytes of %zu", count * 3 / 4, size);
    size_t groups = (count + 3) / 4 + GLTF_PADDING / 3;
    Bytes plain = {0};
    tac_bytes_add_text(&plain, "data:application/octet-stream;base64,");
    char *room = tac_bytes_extend(&plain, 4 * groups);
    if (room)
        memcpy(memset(room, 'A', 4 * groups), digits, count);
    json_t *buffer = room ? json_pack("{ss%sI}", "uri", plain.at, plain.size, "byteLength",
                                      3 * (json_int_t)groups)
                          : NULL;
    tac_gltf_add(gltf, "buffers", buffer);
    free(plain.at);
    return true;
}

static bool copy_bytes(Gltf *gltf, const Field *buffer, size_t size) {
    Field field = member(buffer, "uri");
    const char *uri = NULL;
    if (!tac_read_string(field, &uri))
        return false;
    if (uri && strncmp(uri, "data:", strlen("data:")) == 0)
        return copy_data_uri(gltf, field, uri, size);
    if (!uri && (buffer->index > 0 || gltf->binary_at == 0))
        return tac_require_keys(buffer, WORDS("uri"));
    if (!uri && size > gltf->binary_size)
        return tac_field_fail(*buffer, "is cut off: it has %zu bytes of %zu", gltf->binary_size,
                              size);
    Bytes *bytes = &gltf->feed->buffers[buffer->index];
    if (!(uri ? read_named_file(field, uri, size, bytes)
              : tac_source_read(gltf->source, gltf->binary_at, size, bytes)))
        return false;
    char name[32];
    snprintf(name, sizeof name, "%zu.bin", buffer->index);
    gltf->out_of_memory |= !tac_bytes_extend(bytes, GLTF_PADDING);
    tac_gltf_add(gltf, "buffers",
                 json_pack("{sssI}", "uri", name, "byteLength", (json_int_t)bytes->size));
    return true;
}

bool tac_gltf_copy_buffer(Gltf *gltf, Field index, json_int_t *copy, int *size) {
    Field list = member(&gltf->root, "buffers"), buffer;
    if (!tac_gltf_follow(index, &list, &buffer) ||
        !tac_require_keys(&buffer, WORDS("byteLength")) ||
        !tac_read_int(member(&buffer, "byteLength"), 1, INT_MAX, size))
        return false;
    Copied *copied = &gltf->buffers[buffer.index];
    if (!copied->done) {
        *copied =
            (Copied){true, (json_int_t)json_array_size(json_object_get(gltf->plain, "buffers"))};
        if (!tac_source_spend(gltf->source, COST_MESH_PARTS, 1) ||
            !tac_source_spend(gltf->source, COST_BINARY_BYTES, (uint64_t)*size) ||
            !copy_bytes(gltf, &buffer, (size_t)*size))
            return false;
    }
    *copy = copied->index;
    return true;
}
