#include "feed.h"

#include "io/read/file.h"
#include "io/read/list.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *tac_bytes_extend(Bytes *bytes, size_t count) {
    if (!bytes->out_of_memory && count >= bytes->capacity - bytes->size)
        bytes->out_of_memory = count > SIZE_MAX - bytes->size ||
                               !tac_grow_list(&bytes->at, &bytes->capacity, 1, bytes->size + count);
    if (bytes->out_of_memory)
        return NULL;
    bytes->size += count;
    return memset(bytes->at + bytes->size - count, 0, count);
}

void tac_bytes_add(Bytes *bytes, const void *data, size_t count) {
    char *room = count > 0 ? tac_bytes_extend(bytes, count) : NULL;
    if (room)
        memcpy(room, data, count);
}

void tac_bytes_add_text(Bytes *bytes, const char *text) {
    tac_bytes_add(bytes, text, strlen(text));
}

static bool fail_to_read(const Source *source) {
    return tac_file_fail(source->error, TAC_ERROR_FILE, source->path, "cannot be read: %s",
                         feof(source->file) ? "it has got shorter" : strerror(errno));
}

static bool measure(Source *source) {
    FILE *file = source->file;
    if (fread(source->head, 1, sizeof source->head, file) < sizeof source->head && ferror(file))
        return fail_to_read(source);
    clearerr(file);
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0)
        return fail_to_read(source);
    source->size = (size_t)size;
    return size > 0 || tac_file_fail(source->error, TAC_ERROR_FILE, source->path, "is empty");
}

bool tac_source_open(Source *source, const char *path, Budget *budget, tac_error *error) {
    *source = (Source){tac_file_open(path, error), path, .budget = budget, .error = error};
    if (!source->file)
        return false;
    if (measure(source))
        return true;
    fclose(source->file);
    return false;
}

bool tac_source_read(const Source *source, size_t offset, size_t count, Bytes *bytes) {
    char *room = tac_bytes_extend(bytes, count);
    if (!room)
        return tac_source_out_of_memory(source);
    return (fseek(source->file, (long)offset, SEEK_SET) == 0 &&
            fread(room, 1, count, source->file) == count) ||
           fail_to_read(source);
}

bool tac_source_spend(const Source *source, Cost cost, uint64_t amount) {
    return tac_spend(source->budget, cost, amount, root_field(NULL, source->path, source->error));
}

bool tac_source_out_of_memory(const Source *source) {
    return tac_file_fail(source->error, TAC_ERROR_MEMORY, source->path, "out of memory");
}

void tac_feed_free(Feed *feed) {
    for (size_t i = 0; i < feed->buffer_count; i++)
        free(feed->buffers[i].at);
    free(feed->buffers);
    free(feed->mesh_triangles);
    free(feed->main.at);
    *feed = (Feed){0};
}
