// A glTF file as a whole, and its tree of nodes.
#include "gltf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool tac_gltf_follow(Field index, const Field *list, Field *found) {
    int at = 0;
    if (!tac_read_index(index, item_count(list), list->key, &at))
        return false;
    *found = item(list, (size_t)at);
    return tac_read_object(*found);
}

json_int_t tac_gltf_add(Gltf *gltf, const char *list, json_t *item) {
    json_t *items = json_object_get(gltf->plain, list);
    gltf->out_of_memory |= json_array_append_new(items, item) != 0;
    return (json_int_t)json_array_size(items) - 1;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_about_looks(const char *extension) {
    return strstr(extension, "_material") || strstr(extension, "_texture") ||
           strstr(extension, "_light") || strstr(extension, "_technique");
}

static bool check_header(const Field *root) {
    Field asset = member(root, "asset"), required = member(root, "extensionsRequired");
    const char *version = "";
    if (!tac_read_object(*root) || !tac_require_keys(root, WORDS("asset")) ||
        !tac_require_keys(&asset, WORDS("version")) ||
        !tac_read_string(member(&asset, "version"), &version))
        return false;
    if (!starts_with(version, "2.") && strcmp(version, "2") != 0)
        return tac_field_fail(member(&asset, "version"),
                              "only glTF 2 can be read, and this is " QUOTE, version);
    for (size_t i = 0; i < item_count(&required); i++) {
        const char *name = "";
        if (!tac_read_string(item(&required, i), &name))
            return false;
        if (!is_about_looks(name))
            return tac_field_fail(item(&required, i),
                                  "the extension " QUOTE " cannot be read: export without it",
                                  name);
    }
    return true;
}

static void set_numbers(Gltf *gltf, json_t *node, const char *key, const float *values,
                        size_t count, double factor) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        gltf->out_of_memory |=
            json_array_append_new(array, json_real((double)values[i] * factor)) != 0;
    gltf->out_of_memory |= json_object_set_new(node, key, array) != 0;
}

static bool copy_matrix(Gltf *gltf, Field field, json_t *copy) {
    float m[16] = {0};
    if (!tac_read_floats(field, 16, m))
        return false;
    if (fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1) > 1e-4f)
        return tac_field_fail(field, "must be affine, and written column by column");
    set_numbers(gltf, copy, "matrix", m, 16, 1);
    return true;
}

static bool copy_transform(Gltf *gltf, const Field *node, json_t *copy) {
    if (member(node, "matrix").json)
        return copy_matrix(gltf, member(node, "matrix"), copy);
    float translation[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (!tac_read_floats(member(node, "translation"), 3, translation) ||
        !tac_read_direction(member(node, "rotation"), 4, rotation) ||
        !tac_read_floats(member(node, "scale"), 3, scale))
        return false;
    double square = 0;
    for (size_t i = 0; i < 4; i++)
        square += (double)rotation[i] * (double)rotation[i];
    set_numbers(gltf, copy, "translation", translation, 3, 1);
    set_numbers(gltf, copy, "rotation", rotation, 4, 1 / sqrt(square));
    set_numbers(gltf, copy, "scale", scale, 3, 1);
    return true;
}

static bool copy_mesh_of(Gltf *gltf, const Field *node, json_t *copy) {
    Field extensions = member(node, "extensions"),
          instances = member(&extensions, "EXT_mesh_gpu_instancing");
    Copied mesh = {0};
    if (instances.json)
        return tac_field_fail(instances, "cannot be read: export without it");
    if (member(node, "mesh").json && !tac_gltf_copy_mesh(gltf, node, &mesh))
        return false;
    if (mesh.triangle_count > 0)
        gltf->out_of_memory |= json_object_set_new(copy, "mesh", json_integer(mesh.index)) != 0;
    gltf->feed->triangle_count += mesh.triangle_count;
    return tac_source_spend(gltf->source, COST_TRIANGLES, mesh.triangle_count);
}

// Copies a node and all below it, and lists it in `siblings`.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool copy_node(Gltf *gltf, const Field *node, int depth, json_t *siblings) {
    if (gltf->nodes[node->index].done)
        return tac_field_fail(*node, "is in the scene twice, or is its own ancestor");
    if (depth > TAC_MAX_NODE_DEPTH)
        return tac_field_past_limit(*node, "is nested", TAC_MAX_NODE_DEPTH, "levels");
    if (!tac_source_spend(gltf->source, COST_MESH_PARTS, 1))
        return false;
    gltf->nodes[node->index].done = true;
    json_t *copy = json_pack("{s[]}", "children");
    gltf->out_of_memory |=
        json_array_append_new(siblings, json_integer(tac_gltf_add(gltf, "nodes", copy))) != 0;
    if (gltf->out_of_memory)
        return tac_source_out_of_memory(gltf->source);
    Field children = member(node, "children"), child;
    bool good = copy_transform(gltf, node, copy) && copy_mesh_of(gltf, node, copy) &&
                tac_read_array(children);
    for (size_t i = 0; good && i < item_count(&children); i++)
        good = tac_gltf_follow(item(&children, i), node->parent, &child) &&
               copy_node(gltf, &child, depth + 1, json_object_get(copy, "children"));
    return good;
}

static bool copy_default_scene(Gltf *gltf, json_t *copies) {
    Field scenes = member(&gltf->root, "scenes"), nodes = member(&gltf->root, "nodes");
    Field chosen = member(&gltf->root, "scene"), scene = item(&scenes, 0), node;
    if (!scene.json)
        return tac_field_fail(gltf->root, "has no scene to place its meshes");
    if (chosen.json && !tac_gltf_follow(chosen, &scenes, &scene))
        return false;
    Field roots = member(&scene, "nodes");
    bool good = tac_read_object(scene) && tac_read_array(roots);
    for (size_t i = 0; good && i < item_count(&roots); i++)
        good = tac_gltf_follow(item(&roots, i), &nodes, &node) && copy_node(gltf, &node, 1, copies);
    return good;
}

static int add_to_bytes(const char *text, size_t size, void *bytes) {
    tac_bytes_add(bytes, text, size);
    return 0;
}

static size_t count_of(const Gltf *gltf, const char *list) {
    return json_array_size(member(&gltf->root, list).json);
}

static bool copy_document(Gltf *gltf) {
    Feed *feed = gltf->feed;
    gltf->nodes = calloc(count_of(gltf, "nodes") + 1, sizeof(Copied));
    gltf->meshes = calloc(count_of(gltf, "meshes") + 1, sizeof(Copied));
    gltf->buffers = calloc(count_of(gltf, "buffers") + 1, sizeof(Copied));
    feed->buffers = calloc(count_of(gltf, "buffers") + 1, sizeof(Bytes));
    feed->mesh_triangles = calloc(count_of(gltf, "meshes") + 1, sizeof(uint64_t));
    gltf->plain =
        json_pack("{s{ss}sis[{s[]}]s[]s[]s[]s[]s[]}", "asset", "version", "2.0", "scene", 0,
                  "scenes", "nodes", "nodes", "meshes", "accessors", "bufferViews", "buffers");
    if (!gltf->nodes || !gltf->meshes || !gltf->buffers || !feed->buffers ||
        !feed->mesh_triangles || !gltf->plain)
        return tac_source_out_of_memory(gltf->source);
    feed->buffer_count = count_of(gltf, "buffers");
    feed->mesh_count = count_of(gltf, "meshes");
    json_t *scene = json_array_get(json_object_get(gltf->plain, "scenes"), 0);
    if (!copy_default_scene(gltf, json_object_get(scene, "nodes")))
        return false;
    return (!gltf->out_of_memory &&
            json_dump_callback(gltf->plain, add_to_bytes, &feed->main, JSON_COMPACT) == 0) ||
           tac_source_out_of_memory(gltf->source);
}

bool tac_feed_gltf(const Source *source, Feed *feed) {
    Gltf gltf = {.source = source, .feed = feed};
    feed->name = "mesh.gltf";
    bool good = tac_gltf_open(&gltf) && check_header(&gltf.root) && copy_document(&gltf);
    json_decref(gltf.root.json);
    json_decref(gltf.plain);
    free(gltf.nodes);
    free(gltf.meshes);
    free(gltf.buffers);
    return good;
}
