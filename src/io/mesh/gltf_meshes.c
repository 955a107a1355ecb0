// The meshes of a glTF file, and the accessors that they are made of.
#include "gltf.h"

#include <limits.h>
#include <string.h>

// glTF has these from OpenGL.
enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { TRIANGLES = 4, TRIANGLE_FAN = 6 };

typedef struct {
    bool of_positions; // or else of indices
    int component, element_size, count, offset;
    json_int_t copy; // its index in the new document
} Accessor;

static bool read_element(const Field *object, Accessor *accessor) {
    Field component = member(object, "componentType"), type = member(object, "type");
    const char *name = "", *wanted = accessor->of_positions ? "VEC3" : "SCALAR";
    if (!tac_read_int(component, 0, INT_MAX, &accessor->component) || !tac_read_string(type, &name))
        return false;
    if (strcmp(name, wanted) != 0)
        return tac_field_expected(type, wanted);
    int is = accessor->component;
    if (accessor->of_positions) {
        accessor->element_size = 3 * 4;
        return is == FLOAT ||
               tac_field_expected(component,
                                  "5126, for floats (quantised positions cannot be read)");
    }
    accessor->element_size = is == UNSIGNED_BYTE    ? 1
                             : is == UNSIGNED_SHORT ? 2
                             : is == UNSIGNED_INT   ? 4
                                                    : 0;
    return accessor->element_size > 0 ||
           tac_field_expected(component, "5121, 5123 or 5125, for indices");
}

// Each accessor gets a view of its own, which starts at its first element.
static bool copy_view(Gltf *gltf, const Field *object, const Accessor *accessor, json_int_t *copy) {
    Field list = member(&gltf->root, "bufferViews"), view;
    int offset = 0, length = 0, stride = accessor->element_size, buffer_size = 0;
    json_int_t buffer = 0;
    if (!tac_gltf_follow(member(object, "bufferView"), &list, &view) ||
        !tac_require_keys(&view, WORDS("buffer", "byteLength")) ||
        !tac_read_int(member(&view, "byteOffset"), 0, INT_MAX, &offset) ||
        !tac_read_int(member(&view, "byteLength"), 0, INT_MAX, &length) ||
        !tac_read_int(member(&view, "byteStride"), 0, GLTF_PADDING, &stride) ||
        !tac_gltf_copy_buffer(gltf, member(&view, "buffer"), &buffer, &buffer_size))
        return false;
    stride = stride > 0 ? stride : accessor->element_size;
    json_int_t span = (json_int_t)accessor->count * stride;
    if (stride < accessor->element_size)
        return tac_field_fail(member(&view, "byteStride"),
                              "is less than the %d bytes of an element", accessor->element_size);
    if (length > buffer_size - offset)
        return tac_field_fail(view, "reaches past the end of its buffer");
    if (accessor->offset + span - stride + accessor->element_size > length)
        return tac_field_fail(*object, "reaches past the end of its buffer view");
    *copy = tac_gltf_add(gltf, "bufferViews",
                         json_pack("{sIsisIsi}", "buffer", buffer, "byteOffset",
                                   offset + accessor->offset, "byteLength", span, "byteStride",
                                   stride));
    return true;
}

static bool copy_accessor(Gltf *gltf, Field index, Accessor *accessor) {
    Field list = member(&gltf->root, "accessors"), object;
    json_int_t view = 0;
    if (!tac_gltf_follow(index, &list, &object))
        return false;
    if (member(&object, "sparse").json)
        return tac_field_fail(member(&object, "sparse"), "a sparse accessor cannot be read");
    if (!tac_require_keys(&object, WORDS("bufferView", "componentType", "type", "count")) ||
        !read_element(&object, accessor) ||
        !tac_read_int(member(&object, "count"), 1, INT_MAX, &accessor->count) ||
        !tac_read_int(member(&object, "byteOffset"), 0, INT_MAX, &accessor->offset) ||
        !copy_view(gltf, &object, accessor, &view))
        return false;
    accessor->copy = tac_gltf_add(gltf, "accessors",
                                  json_pack("{sIsisiss}", "bufferView", view, "componentType",
                                            accessor->component, "count", accessor->count, "type",
                                            accessor->of_positions ? "VEC3" : "SCALAR"));
    return true;
}

static bool copy_primitive(Gltf *gltf, Field object, json_t *copies, Copied *mesh) {
    Field attributes = member(&object, "attributes"), position = member(&attributes, "POSITION");
    Field index = member(&object, "indices");
    Accessor positions = {.of_positions = true}, indices = {0};
    int mode = TRIANGLES;
    if (!tac_read_object(object) || !tac_require_keys(&object, WORDS("attributes")) ||
        !tac_read_object(attributes) ||
        !tac_read_int(member(&object, "mode"), 0, TRIANGLE_FAN, &mode))
        return false;
    if (mode < TRIANGLES || !position.json) // points, lines, or nothing to draw
        return true;
    if (!copy_accessor(gltf, position, &positions) ||
        (index.json && !copy_accessor(gltf, index, &indices)))
        return false;
    int corners = index.json ? indices.count : positions.count;
    if (corners < 3 || (mode == TRIANGLES && corners % 3 != 0))
        return tac_field_fail(object, "its %d corners do not make whole triangles", corners);
    mesh->triangle_count += (uint64_t)(mode == TRIANGLES ? corners / 3 : corners - 2);
    // assimp copies the vertices that primitives share.
    if (!tac_source_spend(gltf->source, COST_MESH_PARTS, 1) ||
        !tac_source_spend(gltf->source, COST_VERTICES, (uint64_t)positions.count))
        return false;
    json_t *copy = json_pack("{s{sI}si}", "attributes", "POSITION", positions.copy, "mode", mode);
    if (index.json)
        gltf->out_of_memory |=
            json_object_set_new(copy, "indices", json_integer(indices.copy)) != 0;
    gltf->out_of_memory |= json_array_append_new(copies, copy) != 0;
    return true;
}

// With weights of zero, morph targets leave a mesh as it is.
static bool check_weights(Field weights) {
    for (size_t i = 0; i < item_count(&weights); i++)
        if (json_number_value(item(&weights, i).json) != 0)
            return tac_field_fail(item(&weights, i), "a morph target with a weight cannot be read");
    return true;
}

bool tac_gltf_copy_mesh(Gltf *gltf, const Field *node, Copied *copy) {
    Field list = member(&gltf->root, "meshes"), mesh, weights = member(node, "weights");
    if (!tac_gltf_follow(member(node, "mesh"), &list, &mesh))
        return false;
    Copied *known = &gltf->meshes[mesh.index];
    if (!check_weights(weights.json || known->weights_are_zero ? weights
                                                               : member(&mesh, "weights")))
        return false;
    known->weights_are_zero |= !weights.json;
    *copy = *known;
    if (copy->done)
        return true;
    Field primitives = member(&mesh, "primitives");
    json_t *copies = json_array();
    bool good = tac_read_array(primitives);
    for (size_t i = 0; good && i < item_count(&primitives); i++)
        good = copy_primitive(gltf, item(&primitives, i), copies, copy);
    char name[32];
    snprintf(name, sizeof name, "%zu", mesh.index);
    gltf->feed->mesh_triangles[mesh.index] = copy->triangle_count;
    if (copy->triangle_count > 0)
        copy->index =
            tac_gltf_add(gltf, "meshes", json_pack("{sssO}", "name", name, "primitives", copies));
    json_decref(copies);
    copy->done = true;
    *known = *copy;
    return good;
}
