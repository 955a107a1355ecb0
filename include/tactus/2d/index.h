/// @file
/// A spatial index in 2D: boxes with ids in; pairs, region and ray queries out.
///
/// Queries see every change so far, and many threads may query at once. Any other call needs the
/// index to itself.
#ifndef TACTUS_2D_INDEX_H
#define TACTUS_2D_INDEX_H

#include "math.h"

typedef struct tac2_index tac2_index;

typedef struct tac2_index_desc {
    tac_index_kind kind;
    /// The side of a grid's cells, which are best a few boxes wide, or the length of the sweep's,
    /// which are best as long as a box. By default it is measured.
    float cell_size;
    tac_threads threads;
    tac_simd simd;
    tac_allocator allocator;
    tac_error_fn *on_error;
    void *error_context;
    /// The most pairs of boxes that may overlap: #TAC_DEFAULT_MAX_PAIRS by default. It keeps a heap
    /// on one spot from taking all the time and memory that there are.
    int max_pairs;
    TAC_RESERVED(7);
} tac2_index_desc;

/// Makes an empty index; `desc` may be null. On failure it tells `on_error` and returns null.
TAC_API tac2_index *tac2_index_create(const tac2_index_desc *desc);

/// Frees an index. Null is allowed.
TAC_API void tac2_index_destroy(tac2_index *index);

/// The latest failure of a call on `index`.
TAC_API tac_error tac2_index_last_error(const tac2_index *index);

/// Gives each `ids[i]` the box `boxes[i]`, and adds the ids that are new. An id is any number; 0,
/// 1, 2... added in that order are the fastest. If `ids` is null, it is 0 to `count - 1`. A box may
/// be flat, or a point. One that is as it was does not count as moved.
TAC_API tac_status tac2_index_set(tac2_index *index, const uint32_t *ids, const tac2_aabb *boxes,
                                  size_t count);

/// Puts a box on `layers`. Two boxes pair up only if each is on a layer that the other
/// `collides_with`. Zero means all, which is how a new box starts.
TAC_API tac_status tac2_index_set_layers(tac2_index *index, uint32_t id, tac_layers layers,
                                         tac_layers collides_with);

TAC_API tac_status tac2_index_remove(tac2_index *index, uint32_t id);

/// Finds each pair of boxes that strictly overlap, once. Call it once a frame: it costs only what
/// has moved lately. The same calls give the same order, unless memory has run short.
TAC_API tac_id_pairs tac2_index_pairs(tac2_index *index);

/// Finds the boxes on `layers` that strictly overlap `region`. Returns how many there are, and
/// writes as many of their ids as fit, in no particular order.
TAC_API size_t tac2_index_overlap(const tac2_index *index, tac2_aabb region, tac_layers layers,
                                  uint32_t *ids, size_t capacity);

/// Calls `visit` for each box on `layers` that `ray` meets, boundary included, roughly from near to
/// far. `visit` may query the index, but must not change it.
TAC_API tac_status tac2_index_raycast(const tac2_index *index, tac2_ray ray, tac_layers layers,
                                      tac_ray_fn *visit, void *context);

/// Finds the `count` boxes on `layers` that are nearest to `point`, nearest first, with ties going
/// to the lower id. Returns how many it found, which is fewer only if there are no more.
TAC_API size_t tac2_index_nearest(const tac2_index *index, tac2_vec point, tac_layers layers,
                                  tac_neighbour *neighbours, size_t count);

/// A cell, strip or node of an index, for drawing.
typedef struct tac2_cell {
    tac2_aabb box;
    int depth;    ///< 0 for a root, or for the coarsest cells.
    size_t boxes; ///< How many it holds itself.
    bool resting; ///< What has not moved lately is kept apart from the rest.
} tac2_cell;

/// Returns how many cells are in use, and writes as many as fit.
TAC_API size_t tac2_index_cells(const tac2_index *index, tac2_cell *cells, size_t capacity);

#endif
