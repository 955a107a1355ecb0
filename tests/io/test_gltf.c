// glTF and GLB files. Each is one sample document, with a change or two.
#include "io/meshes.h"

// The positions are interleaved with other data, and the last has none after it.
static const struct {
    uint16_t indices[6];
    float positions[15];
} data = {{0, 1, 2, 2, 1, 3}, {0, 0, 0, 9, 1, 0, 0, 9, 0, 2, 0, 9, 1, 2, 0}};

static const float square[][9] = {{0, 0, 0, 1, 0, 0, 0, 2, 0}, {0, 2, 0, 1, 0, 0, 1, 2, 0}};

static const char sample[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 1}, 'indices': 0, 'material': 0}]}], "
    "'materials': [{'normalTexture': {'index': 0}}], 'textures': [{'source': 0}], "
    "'images': [{'uri': 'none.png'}], 'accessors': ["
    "{'bufferView': 0, 'componentType': 5123, 'type': 'SCALAR', 'count': 6}, "
    "{'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 4}], "
    "'bufferViews': [{'buffer': 0, 'byteLength': 12}, "
    "{'buffer': 0, 'byteOffset': 12, 'byteLength': 60, 'byteStride': 16}], "
    "'buffers': [{'uri': 'a%20b.bin', 'byteLength': 72}, {'uri': 'unused.bin', 'byteLength': 1}]}";

// The result lasts until the next call.
static const char *sample_with(const char *old, const char *replacement) {
    static char text[1 << 14];
    const char *at = strstr(sample, old);
    EXPECT(at);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - sample), sample, replacement,
             at + strlen(old));
    return text;
}

static const char *write_sample(const char *old, const char *replacement) {
    write_bytes("a b.bin", &data, sizeof data);
    write_json("a.gltf", sample_with(old, replacement));
    return "a.gltf";
}

static const char *data_uri(void) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static char uri[256] = "data:application/gltf-buffer;base64,";
    const unsigned char *bytes = (const unsigned char *)&data;
    char *to = strchr(uri, ',') + 1;
    for (size_t i = 0; i < sizeof data; i += 3)
        for (int shift = 18; shift >= 0; shift -= 6)
            *to++ = digits[(bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]) >> shift & 63];
    return uri;
}

TEST(only_what_the_triangles_need_is_opened) {
    expect_triangles(write_sample("", ""), square, 2);
    expect_triangles(write_sample("", "\xEF\xBB\xBF"), square, 2);
    expect_triangles(write_sample("a%20b", "./a b"), square, 2);
    expect_triangles(write_sample("a%20b.bin", data_uri()), square, 2);
    expect_triangles(write_sample("{", "{'extensionsRequired': ['KHR_texture_basisu'], "), square,
                     2);
    expect_triangles(write_sample("'mesh': 0", "'mesh': 0, 'weights': [0]"), square, 2);
    expect_triangles(write_sample("'scenes': [", "'scene': 1, 'scenes': [{}, "), square, 2);
    expect_triangles(write_sample("'primitives': [",
                                  "'primitives': [{'attributes': {'POSITION': 1}, 'mode': 1}, "),
                     square, 2);
}

TEST(strips_and_fans_keep_their_fronts) {
    static const float fan[][9] = {{0, 0, 0, 1, 0, 0, 0, 2, 0}, {0, 0, 0, 0, 2, 0, 1, 2, 0}};
    expect_triangles(write_sample("'indices': 0", "'mode': 5"), square, 2);
    expect_triangles(write_sample("'indices': 0", "'mode': 6"), fan, 2);
}

// The first child is turned a quarter about z and doubled. The second is mirrored in x.
TEST(nodes_place_each_instance_and_a_mirror_keeps_the_front) {
    static const float placed[][9] = {{5, 0, 0, 5, 2, 0, 1, 0, 0},
                                      {1, 0, 0, 5, 2, 0, 1, 2, 0},
                                      {5, 0, 7, 5, 2, 7, 4, 0, 7},
                                      {5, 2, 7, 4, 2, 7, 4, 0, 7}};
    const char *nodes = "{'translation': [5, 0, 0], 'children': [1, 2]},"
                        "{'mesh': 0, 'rotation': [0, 0, 3, 3], 'scale': [2, 2, 2]},"
                        "{'mesh': 0, 'matrix': [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,7,1]}, {'mesh': 0}";
    expect_triangles(write_sample("{'mesh': 0}", nodes), placed, 4);
}

TEST(nodes_may_be_nested_to_the_limit) {
    char nodes[8192];
    for (int depth = TAC_MAX_NODE_DEPTH; depth <= TAC_MAX_NODE_DEPTH + 1; depth++) {
        size_t used = 0;
        for (int i = 1; i < depth; i++)
            used += snprintf(nodes + used, sizeof nodes - used, "{'children': [%d]}, ", i);
        snprintf(nodes + used, sizeof nodes - used, "{'mesh': 0}");
        write_sample("{'mesh': 0}", nodes);
        if (depth == TAC_MAX_NODE_DEPTH)
            expect_triangles("a.gltf", square, 2);
    }
    EXPECT_ERROR(error_of_mesh("a.gltf"), TAC_ERROR_LIMIT,
                 "nodes[256]: is nested past the limit of 256");
}

TEST(a_glb_is_read_whole_or_not_at_all) {
    const char *json = quoted(sample_with("'uri': 'a%20b.bin', ", ""));
    uint32_t json_size = (strlen(json) + 4) & ~3u, size = 28 + json_size + sizeof data;
    char bytes[2048] = {0};
    memcpy(bytes, (uint32_t[]){0x46546C67, 2, size, json_size, 0x4E4F534A}, 20);
    memcpy(bytes + 20, json, strlen(json) + 1);
    memcpy(bytes + 20 + json_size, (uint32_t[]){sizeof data, 0x004E4942}, 8);
    memcpy(bytes + 28 + json_size, &data, sizeof data);
    write_bytes("a.GLB", bytes, size);
    expect_triangles("a.GLB", square, 2);
    for (uint32_t cut = 4; cut < size; cut += 7) {
        uint32_t claimed = cut % 2 ? cut : size;
        memcpy(bytes + 8, &claimed, sizeof claimed);
        write_bytes("a.glb", bytes, cut);
        EXPECT(error_of_mesh("a.glb").status == TAC_ERROR_FILE);
    }
}

TEST(what_is_wrong_or_would_be_misread_is_refused_by_name) {
    static const char *const cases[][3] = {
        {"'2.0'", "'1.0'", "asset.version: only glTF 2 can be read"},
        {"{", "{'extensionsRequired': ['KHR_draco_mesh_compression'], ",
         "'KHR_draco_mesh_compression' cannot be read"},
        {"'mesh': 0", "'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {}}",
         "nodes[0].extensions.EXT_mesh_gpu_instancing: cannot be read"},
        {"'count': 4", "'count': 4, 'sparse': {}", "accessors[1].sparse: a sparse accessor"},
        {"5126", "5122", "quantised positions cannot be read"},
        {"'primitives'", "'weights': [0.5], 'primitives'", "meshes[0].weights[0]: a morph target"},
        {"'scenes'", "'other'", "has no scene"},
        {"'mesh': 0", "", "holds no triangles"},
        {"'mesh': 0", "'mesh': 1",
         "nodes[0].mesh: the index 1 is out of range: there are 1 meshes"},
        {"'mesh': 0", "'children': [0]", "nodes[0]: is in the scene twice, or is its own ancestor"},
        {"'mesh': 0", "'mesh': 0, 'rotation': [0, 0, 0, 0]", "nodes[0].rotation: must not be zero"},
        {"'mesh': 0", "'mesh': 0, 'scale': [1, 1e15, 1]", "past the limit of 1e15"},
        {"'mesh': 0", "'matrix': [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "matrix: must be affine"},
        {"'count': 4", "'count': 3", "meshes[0]: a triangle has an index that is out of range"},
        {"'count': 4", "'count': 1", "meshes[0]: a triangle has an index that is out of range"},
        {"'count': 4", "'count': 2147483647",
         "accessors[1]: reaches past the end of its buffer view"},
        {"'count': 6", "'count': 5", "its 5 corners do not make whole triangles"},
        {"'byteOffset': 12", "'byteOffset': 16",
         "bufferViews[1]: reaches past the end of its buffer"},
        {"'byteStride': 16", "'byteStride': 4", "byteStride: is less than the 12 bytes"},
        {"a%20b", "none", "buffers[0].uri: none.bin: cannot be opened"},
        {"72", "73", "a b.bin: is cut off: it has 72 bytes of 73"},
        {"'uri': 'a%20b.bin', ", "", "buffers[0]: needs 'uri'"},
        {"a%20b", "x://a", "must be the name of a file, or a data URI"},
        {"a%20b.bin", "data:;base64,AAAA", "is cut off: it has 3 bytes of 72"},
        {"a%20b.bin", "data:;base64,A*", "is not in base64"},
        {"1}]}", "1}", "cut off"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_refusal(write_sample(cases[i][0], cases[i][1]), cases[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_the_triangles_need_is_opened),
        cmocka_unit_test(strips_and_fans_keep_their_fronts),
        cmocka_unit_test(nodes_place_each_instance_and_a_mirror_keeps_the_front),
        cmocka_unit_test(nodes_may_be_nested_to_the_limit),
        cmocka_unit_test(a_glb_is_read_whole_or_not_at_all),
        cmocka_unit_test(what_is_wrong_or_would_be_misread_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
