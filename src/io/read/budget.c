#include "budget.h"

static const struct {
    uint64_t most;
    const char *unit;
    int shift; // from what is counted to the unit
} limits[COST_COUNT] = {
    [COST_TEXT_BYTES] = {TAC_MAX_TEXT_BYTES, "MiB of text", 20},
    [COST_BINARY_BYTES] = {TAC_MAX_BINARY_BYTES, "MiB of binary files", 20},
    [COST_PARSED_BYTES] = {TAC_MAX_PARSED_BYTES, "MiB of parsed JSON and XML", 20},
    [COST_IMAGE_PIXELS] = {TAC_MAX_IMAGE_PIXELS, "pixels in images"},
    [COST_MASK_PIXELS] = {TAC_MAX_MASK_PIXELS, "pixels in masks"},
    [COST_MAP_BYTES] = {TAC_MAX_TILED_BYTES, "MiB of maps in memory", 20},
    [COST_MAP_CELLS] = {TAC_MAX_TILED_CELLS, "cells in tile layers"},
    [COST_BUILT_CELLS] = {TAC_MAX_TILED_CELLS, "cells in the colliders of tile layers"},
    [COST_MAP_POINTS] = {TAC_MAX_TILED_POINTS, "points in the shapes of maps"},
    [COST_TRIANGLES] = {TAC_MAX_MESH_FILE_TRIANGLES, "triangles"},
    [COST_VERTICES] = {3 * TAC_MAX_MESH_FILE_TRIANGLES, "vertices"},
    [COST_MESH_PARTS] = {TAC_MAX_GLTF_PARTS, "nodes, primitives and buffers"},
    [COST_CLIPPING] = {TAC_MAX_CONCAVE_CORNER_PAIRS, "pairs of corners in concave faces"},
    [COST_ORDERS] = {TAC_MAX_SCRIPT_ENTRIES, "script entries and exclusions"},
};

bool tac_spend(Budget *budget, Cost cost, uint64_t amount, Field place) {
    uint64_t most = limits[cost].most;
    if (amount > most - budget->spent[cost])
        return tac_field_past_limit(place, amount > most ? "it is" : "the total is",
                                    (long long)(most >> limits[cost].shift), limits[cost].unit);
    budget->spent[cost] += amount;
    return true;
}
