// What a shape that is not convex answers.
#ifndef TACTUS_GEOMETRY_CONCAVE_H
#define TACTUS_GEOMETRY_CONCAVE_H

#include "geometry/pieces.h"

typedef TAC(coords) Coords;

// For a shape of pixels, tiles or voxels. It is in cell_grid.h.
typedef struct CellGrid CellGrid;

struct ConcaveTests {
    bool is_surface;

    // All that a new shape must supply: the rest can be the tests of piecewise.h.
    void (*find_pieces)(const Placed *placed, PieceSearch *search);

    // Each follows the rules of its public twin in tactus/2d/pair.h, with this shape as `b`. `a` is
    // convex or of the same kind.
    bool (*overlap)(const Placed *a, const Placed *b);
    Contact (*contact)(const Placed *a, const Placed *b);
    Gap (*distance)(const Placed *a, const Placed *b);
    Impact (*sweep)(const Placed *a, Dvec motion, const Placed *b);
    Impact (*raycast)(const Line *ray, const Placed *b);
    bool (*contains)(const Placed *b, Dvec point);

    // The rest may be null.

    // Quicker ways for rays as the user gave them, once checked. The second returns how many hit.
    Cast (*raycast_given)(const Ray *ray, const Shape *shape, const Pose *pose);
    size_t (*raycast_batch)(const Ray *rays, size_t count, const Shape *shape, const Pose *pose,
                            Cast *casts);
    // Makes `site`, which has the `part` of a piece that holds `point`, exact: for a piece that
    // covers several parts, and for a part that has vertices.
    void (*locate)(const Placed *placed, Dvec point, Site *site);
    // Frees what the geometry holds besides its own block.
    void (*release)(Geometry *geometry);
    const CellGrid *cells;
};

#endif
