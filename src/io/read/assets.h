// The files that a scene or a query names. Each is read once, and what is built from it is shared.
#ifndef TACTUS_IO_READ_ASSETS_H
#define TACTUS_IO_READ_ASSETS_H

#include "list.h"
#include "path.h"
#include "png_alpha.h"

// An image, a mask that was cut from one, a mesh or a map.
typedef struct {
    AlphaImage image;
    tac2_shape mask;
    tac3_shape mesh;
    tac_tiled *map;
} Asset;

// Set the first two fields, if need be, and zero the rest.
typedef struct {
    const char *beside; // names are relative to this file; if null, to the working directory
    tac_allocator allocator;
    json_t *places; // of the assets, by key
    LIST(Asset) all;
    size_t bytes; // held, roughly
    Budget budget;
} Assets;

// Builds a mask that has a cell size of 1. Here a `threshold` of 0 is not the default: it makes
// every pixel solid. `field` is the shape's "image" or "rows".
bool tac_cut_mask(Assets *assets, Field field, AlphaImage image, int threshold, tac_region region,
                  tac2_shape *mask);

// The same, from the PNG file that `field` names. The caller gets a reference of its own.
bool tac_shared_mask(Assets *assets, Field field, int threshold, tac_region region,
                     tac2_shape *mask);

// The mesh of the file that `field` names. The caller gets a reference of its own.
bool tac_shared_mesh(Assets *assets, Field field, tac3_shape *mesh);

// The map in the file that `field` names, or null. It lasts as long as the assets.
const tac_tiled *tac_shared_map(Assets *assets, Field field);

// Forgets every file. The assets can then be used again.
void tac_assets_clear(Assets *assets);

#endif
