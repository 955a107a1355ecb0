#include "mesh_file.h"

#include "import.h"
#include "io/read/words.h"

#include <stdlib.h>
#include <string.h>

typedef bool Front(const Source *source, Feed *feed);

static Front *front_for(const char *path) {
    static const struct {
        const char *extension;
        Front *front;
    } formats[] = {{".obj", tac_feed_obj},
                   {".stl", tac_feed_stl},
                   {".gltf", tac_feed_gltf},
                   {".glb", tac_feed_gltf}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof formats / sizeof *formats; i++)
        if (tac_same_word(dot, formats[i].extension))
            return formats[i].front;
    return NULL;
}

static bool check_feed(const Feed *feed, const Source *source) {
    if (feed->main.out_of_memory)
        return tac_source_out_of_memory(source);
    return feed->triangle_count > 0 ||
           tac_file_fail(source->error, TAC_ERROR_FILE, source->path, "holds no triangles");
}

static bool read_triangles(const char *path, Budget *budget, Triangles *triangles,
                           tac_error *error) {
    if (!path)
        return tac_file_fail(error, TAC_ERROR_ARGUMENT, NULL, "path is null");
    Front *front = front_for(path);
    if (!front)
        return tac_file_fail(error, TAC_ERROR_FILE, path,
                             "the name of a mesh file must end in .obj, .stl, .gltf or .glb");
    Source source;
    if (!tac_source_open(&source, path, budget, error))
        return false;
    Feed feed = {0};
    bool good = front(&source, &feed) && check_feed(&feed, &source) &&
                tac_import(&feed, &source, triangles);
    tac_feed_free(&feed);
    fclose(source.file);
    return good;
}

tac3_mesh_desc tac_mesh_read_within(const char *path, Budget *budget, tac_error *error) {
    Triangles triangles = {0};
    bool good = read_triangles(path, budget, &triangles, error);
    free(triangles.table);
    tac3_mesh_desc mesh = {.vertices = (const void *)triangles.vertices.at,
                           .vertex_count = triangles.vertices.size / sizeof(tac3_vec),
                           .indices = (const void *)triangles.indices.at,
                           .triangle_count = triangles.count};
    if (!good)
        tac3_mesh_free(&mesh);
    return mesh;
}

tac3_mesh_desc tac3_mesh_read(const char *path, tac_error *error) {
    return tac_mesh_read_within(path, &(Budget){0}, error);
}

void tac3_mesh_free(tac3_mesh_desc *mesh) {
    if (!mesh)
        return;
    free((void *)mesh->vertices);
    free((void *)mesh->indices);
    *mesh = (tac3_mesh_desc){0};
}

tac3_shape tac3_mesh_load(const char *path, const tac_allocator *allocator, tac_error *error) {
    tac3_mesh_desc desc = tac3_mesh_read(path, error);
    if (!desc.vertices)
        return (tac3_shape){0};
    if (allocator)
        desc.allocator = *allocator;
    tac_error cause = {0};
    tac3_shape mesh = tac3_mesh(&desc, &cause);
    bool of_allocator = strstr(cause.message, "desc.allocator") == cause.message;
    if (mesh.kind == TAC_SHAPE_NONE) // the caller passed no desc
        tac_file_fail(error, cause.status, path, "%s",
                      cause.message + (of_allocator ? strlen("desc.") : 0));
    tac3_mesh_free(&desc);
    return mesh;
}
