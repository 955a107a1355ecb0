// Built geometry counts as the sum of its convex pieces, so a new kind of shape has nothing to add.
#include "geometry/shape_digest.h"

#include "geometry/cell_grid.h"

#if DIM == 2
#include "geometry/2d/tilemap.h"

// Tiles of different numbers can have the same pieces, or none.
static uint64_t sum_of_tiles(const Geometry *geometry) {
    if (geometry->kind != TAC_SHAPE_TILEMAP)
        return 0;
    const TileValues *values = &tilemap_of(geometry)->values;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < values->pages.count; i++) {
        Digest page = NEW_DIGEST;
        MIX(&page, values->pages.at[i]);
        sum += as_member(page);
    }
    return sum;
}
#else
static uint64_t sum_of_tiles(const Geometry *geometry) { return (void)geometry, 0; }
#endif

typedef struct {
    PieceSearch search;
    uint64_t sum;
} Census;

static void add_piece(PieceSearch *search, const Piece *piece) {
    const Convex *convex = &piece->convex;
    Digest digest = NEW_DIGEST;
    mix_pair(&digest, convex->kind, piece->part);
    MIX_DOUBLES(&digest, convex->frame);
    MIX_DOUBLES(&digest, convex->from);
    MIX_DOUBLES(&digest, convex->to);
    MIX_DOUBLES(&digest, convex->radius);
    MIX_DOUBLES(&digest, piece->front);
    if (convex->kind == TAC_SHAPE_HULL) {
        MIX_DOUBLES(&digest, convex->scale);
        mix_numbers(&digest, convex->hull->vertices, convex->hull->vertex_count * sizeof(Vec));
    }
    ((Census *)search)->sum += as_member(digest);
}

static Digest read_geometry(Geometry *geometry) {
    Shape unscaled = shape_of_geometry(geometry, 1, 0);
    Placed placed = {&unscaled, frame_at(zero_vector())};
    Census census = {{widen(geometry->bounds.min), widen(geometry->bounds.max), .margin = 1,
                      .limit = 1, .found = add_piece}};
    find_pieces(&placed, &census.search);
    Digest digest = NEW_DIGEST;
    mix_word(&digest, census.sum);
    mix_word(&digest, sum_of_tiles(geometry));
    if (geometry->concave && geometry->concave->cells) {
        Coords size = geometry->concave->cells->size(geometry);
        MIX(&digest, size);
    }
    return digest;
}

// Threads that race here all store the same.
static Digest digest_of(Geometry *geometry) {
    Atomic *low = &geometry->digest[0], *high = &geometry->digest[1];
    if (atomic_get(low) == 0) {
        Digest digest = read_geometry(geometry);
        atomic_set(high, (uint32_t)(digest >> 32));
        atomic_set(low, (uint32_t)digest | 1);
    }
    return (Digest)atomic_get(high) << 32 | atomic_get(low);
}

void mix_shape(Digest *digest, const Shape *shape) {
    mix_word(digest, shape->kind);
    MIX(digest, shape->radius);
    MIX(digest, shape->from);
    MIX(digest, shape->to);
    if (shape->geometry) {
        MIX(digest, shape->scale);
        mix_word(digest, digest_of(shape->geometry));
    }
}
