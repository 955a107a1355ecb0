#include "assets.h"

#include "io/mesh/mesh_file.h"
#include "io/tiled/within.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns the place of the asset with this key, adding an empty one if it is new. Without the
// memory for that it returns SIZE_MAX.
static size_t place_of(Assets *assets, const char *key) {
    const json_t *known = json_object_get(assets->places, key);
    if (known)
        return (size_t)json_integer_value(known);
    if (!LIST_ROOM(assets->all, 1))
        return SIZE_MAX;
    if (!assets->places)
        assets->places = json_object();
    if (json_object_set_new_nocheck(assets->places, key,
                                    json_integer((json_int_t)assets->all.count)))
        return SIZE_MAX;
    assets->all.at[assets->all.count] = (Asset){0};
    assets->bytes += sizeof(Asset) + strlen(key);
    return assets->all.count++;
}

typedef bool Loader(Assets *assets, const char *path, Asset *asset, tac_error *error);

// Finds the asset of the file that `field` names, and has `load` fill it in if it lacks something.
static bool find_file(Assets *assets, Field field, Loader *load, size_t *place) {
    char *path = tac_read_path(field, assets->beside);
    if (!path)
        return false;
    char *key = tac_path_key(path);
    tac_error cause = {.status = TAC_ERROR_MEMORY, .message = "out of memory"};
    *place = key ? place_of(assets, key) : SIZE_MAX;
    bool good = *place != SIZE_MAX && load(assets, path, &assets->all.at[*place], &cause);
    free(key);
    free(path);
    if (!good)
        tac_field_pass_on(field, &cause);
    return good;
}

static bool load_image(Assets *assets, const char *path, Asset *asset, tac_error *error) {
    if (asset->image.alpha)
        return true;
    asset->image = tac_png_read_alpha(path, &assets->budget, error);
    assets->bytes += (size_t)asset->image.width * (size_t)asset->image.height;
    return asset->image.alpha != NULL;
}

static bool load_mesh(Assets *assets, const char *path, Asset *asset, tac_error *error) {
    enum { BYTES_OF_A_TRIANGLE = 64 };
    if (asset->mesh.kind != TAC_SHAPE_NONE)
        return true;
    tac3_mesh_desc desc = tac_mesh_read_within(path, &assets->budget, error);
    desc.allocator = assets->allocator;
    if (desc.vertices)
        asset->mesh = tac3_mesh(&desc, error);
    assets->bytes += desc.triangle_count * BYTES_OF_A_TRIANGLE;
    tac3_mesh_free(&desc);
    return asset->mesh.kind != TAC_SHAPE_NONE;
}

static bool load_map(Assets *assets, const char *path, Asset *asset, tac_error *error) {
    if (!asset->map)
        asset->map = tac_tiled_load_within(path, &assets->budget, error);
    return asset->map != NULL;
}

bool tac_cut_mask(Assets *assets, Field field, AlphaImage image, int threshold, tac_region region,
                  tac2_shape *mask) {
    if (region.width > image.width - region.x || region.height > image.height - region.y)
        return tac_field_fail(member(field.parent, "region"),
                              "reaches past the image, which is %d by %d", image.width,
                              image.height);
    enum { LEAST_STORED_WIDTH = 256 };
    int width = region.width ? region.width : image.width;
    int height = region.height ? region.height : image.height;
    if (!tac_spend(&assets->budget, COST_MASK_PIXELS,
                   in_whole_blocks(width, LEAST_STORED_WIDTH) * (uint64_t)height, field))
        return false;
    unsigned char *solid = NULL;
    if (threshold == 0) {
        size_t size = (size_t)width * (size_t)height;
        solid = malloc(size);
        if (!solid)
            return tac_field_out_of_memory(field);
        image = (AlphaImage){memset(solid, 0xFF, size), width, height};
        region = (tac_region){0};
    }
    tac_error cause = {0};
    tac_image pixels = image_of(image);
    tac_mask_options options = {threshold, .region = region, .allocator = assets->allocator};
    *mask = tac2_mask(&pixels, &options, &cause);
    free(solid);
    return mask->kind != TAC_SHAPE_NONE || tac_field_pass_on(field, &cause);
}

bool tac_shared_mask(Assets *assets, Field field, int threshold, tac_region region,
                     tac2_shape *mask) {
    size_t sheet = 0;
    if (!find_file(assets, field, load_image, &sheet))
        return false;
    // No path ends in a backslash, since tac_path_beside() replaces them.
    char key[96];
    snprintf(key, sizeof key, "%zu %d %d %d %d %d\\", sheet, threshold, region.x, region.y,
             region.width, region.height);
    size_t place = place_of(assets, key);
    if (place == SIZE_MAX)
        return tac_field_out_of_memory(field);
    tac2_shape *shared = &assets->all.at[place].mask;
    if (shared->kind == TAC_SHAPE_NONE) {
        if (!tac_cut_mask(assets, field, assets->all.at[sheet].image, threshold, region, shared))
            return false;
        tac_mask_info info = tac2_mask_info(shared, NULL);
        assets->bytes += (size_t)info.width * (size_t)info.height / 8;
    }
    tac2_shape_retain(shared);
    *mask = *shared;
    return true;
}

bool tac_shared_mesh(Assets *assets, Field field, tac3_shape *mesh) {
    size_t place = 0;
    if (!find_file(assets, field, load_mesh, &place))
        return false;
    *mesh = assets->all.at[place].mesh;
    tac3_shape_retain(mesh);
    return true;
}

const tac_tiled *tac_shared_map(Assets *assets, Field field) {
    size_t place = 0;
    return find_file(assets, field, load_map, &place) ? assets->all.at[place].map : NULL;
}

void tac_assets_clear(Assets *assets) {
    for (size_t i = 0; i < assets->all.count; i++) {
        free(assets->all.at[i].image.alpha);
        tac2_shape_release(&assets->all.at[i].mask);
        tac3_shape_release(&assets->all.at[i].mesh);
        tac_tiled_destroy(assets->all.at[i].map);
    }
    free(assets->all.at);
    json_decref(assets->places);
    *assets = (Assets){.beside = assets->beside, .allocator = assets->allocator};
}
