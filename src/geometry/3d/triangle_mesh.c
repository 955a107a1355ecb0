#include "geometry/mesh.h"

static bool check_indices(const tac3_mesh_desc *desc, tac_error *error) {
    for (size_t i = 0; i < 3 * desc->triangle_count; i++)
        if (desc->indices[i] >= desc->vertex_count)
            return tac_fail(error, TAC_ERROR_ARGUMENT,
                            "desc.indices[%zu], of triangle %zu, is %u: an index out of range for "
                            "%zu vertices",
                            i, i / 3, desc->indices[i], desc->vertex_count);
    return true;
}

Shape tac3_mesh(const tac3_mesh_desc *desc, tac_error *error) {
    if (!check_pointer(desc, "desc", error) || !CHECK_RESERVED(desc, "desc", error) ||
        !check_list(desc->vertices, "desc.vertices", desc->vertex_count, "desc.vertex_count", 1,
                    3 * (size_t)TREE_MAX_ITEMS, error) ||
        !check_list(desc->indices, "desc.indices", desc->triangle_count, "desc.triangle_count", 1,
                    TREE_MAX_ITEMS, error) ||
        !check_vertices(desc->vertices, desc->vertex_count, "desc.vertices", error) ||
        !check_indices(desc, error) ||
        !tac_check_allocator(&desc->allocator, "desc.allocator", error))
        return (Shape){0};
    return build_mesh(&(MeshSource){desc->vertices, desc->vertex_count, desc->indices,
                                    desc->triangle_count, desc->allocator},
                      error);
}
