// Reading the mesh files that a test has written.
#ifndef TACTUS_TESTS_MESHES_H
#define TACTUS_TESTS_MESHES_H

#include "io/files.h"

static inline tac3_mesh_desc read_mesh(const char *path) {
    tac_error error = {0};
    tac3_mesh_desc mesh = tac3_mesh_read(path, &error);
    assert_string_equal(error.message, "");
    EXPECT(mesh.vertices && mesh.indices);
    return mesh;
}

// The file has just these triangles, in this order, each as the nine coordinates of its corners.
static inline void expect_triangles(const char *path, const float (*want)[9], size_t count) {
    tac3_mesh_desc mesh = read_mesh(path);
    assert_int_equal(mesh.triangle_count, count);
    for (size_t i = 0; i < 3 * count; i++) {
        EXPECT(mesh.indices[i] < mesh.vertex_count);
        tac3_vec got = mesh.vertices[mesh.indices[i]];
        const float *corner = &want[i / 3][3 * (i % 3)];
        EXPECT_NEAR(got.x, corner[0], 1e-5);
        EXPECT_NEAR(got.y, corner[1], 1e-5);
        EXPECT_NEAR(got.z, corner[2], 1e-5);
    }
    for (size_t i = 0; i < mesh.vertex_count; i++)
        for (size_t k = 0; k < i; k++)
            EXPECT(!same_bits(&mesh.vertices[i], &mesh.vertices[k], sizeof(tac3_vec)));
    tac3_mesh_free(&mesh);
    EXPECT(!mesh.vertices && !mesh.triangle_count);
}

static inline tac_error error_of_mesh(const char *path) {
    tac_error error = {0};
    tac3_mesh_desc mesh = tac3_mesh_read(path, &error);
    EXPECT(!mesh.vertices && !mesh.indices && !mesh.triangle_count);
    EXPECT(!path || strncmp(error.message, path, strlen(path)) == 0);
    return error;
}

static inline void expect_refusal(const char *path, const char *words) {
    EXPECT_ERROR(error_of_mesh(path), TAC_ERROR_FILE, quoted(words));
}

#endif
