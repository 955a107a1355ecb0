// Rays, piece by piece. The first piece met gives the distance, and the surface there the normal.
#include "geometry/exposure.h"
#include "geometry/piecewise.h"

typedef struct {
    PieceSearch search;
    const Placed *placed;
    const Line *ray;
    double length; // of the search's motion
    double hair;
    bool starts_in_touch;
    Impact impact;
    Piece piece;
} RaySearch;

static bool find_face_at(const RaySearch *cast, Dvec point, ExposedFace *face) {
    Convex tip = convex_point(point);
    return find_exposed_face(cast->placed, point, &tip, cast->ray->direction, cast->hair, face);
}

// A ray that sets out along a floor meets the rim of each next piece of it, but not the floor.
static bool only_skims(const RaySearch *cast, const Piece *piece, const Impact *impact) {
    ExposedFace face;
    Dvec beyond = advance(impact->point, cast->ray->direction, 1000 * cast->hair);
    return cast->starts_in_touch && !convex_contains(&piece->convex, beyond, -cast->hair / 10) &&
           (piece_face_count(piece) > 0 && piece->convex.radius == 0) &&
           !find_face_at(cast, impact->point, &face);
}

static void keep_first(PieceSearch *search, const Piece *piece) {
    RaySearch *cast = (RaySearch *)search;
    if (cast->placed->one_sided && meets_back(piece, cast->ray->direction))
        return;
    Impact impact = convex_raycast(cast->ray, &piece->convex);
    if (!impact.hit || (cast->impact.hit && impact.at >= cast->impact.at) ||
        only_skims(cast, piece, &impact))
        return;
    cast->impact = impact;
    cast->piece = *piece;
    search->limit = lesser(impact.at / cast->length, search->limit);
}

// Whether there is solid all round the ray's origin, as there is in a seam.
static bool starts_inside(const RaySearch *cast) {
    for (int i = 0; i <= NUDGE_COUNT; i++) {
        Dvec way = i == 0 ? cast->ray->direction : nudge_direction(&cast->placed->frame, i - 1);
        if (!is_held(cast->placed, advance(cast->ray->origin, way, cast->hair), cast->hair / 100))
            return false;
    }
    return true;
}

static void take_holder(PieceSearch *search, const Piece *piece) {
    RaySearch *cast = (RaySearch *)search;
    if (convex_contains(&piece->convex, cast->ray->origin, cast->hair / 10)) {
        cast->starts_in_touch = true;
        cast->piece = *piece;
        search->limit = -1;
    }
}

// Only at the rim of a piece's face can the normal be a seam's.
static void mend_normal(RaySearch *cast) {
    ExposedFace face;
    Impact *impact = &cast->impact;
    if (is_flat(&cast->piece.convex) ||
        is_exposed(cast->placed, &cast->piece.convex, impact->point, impact->normal, cast->hair) ||
        !find_face_at(cast, impact->point, &face))
        return;
    impact->normal = face.normal;
    cast->piece = face.piece;
}

static void follow_ray(RaySearch *cast, const Convex *around) {
    const Line *ray = cast->ray;
    double far_side = convex_reach(around, ray->direction) - dot(ray->origin, ray->direction);
    cast->length = lesser(ray->reach, greater(far_side, 0)) + cast->hair;
    Convex tip = convex_point(ray->origin);
    aim_search(&cast->search, cast->placed, &tip, times(ray->direction, cast->length));
    cast->search.found = keep_first;
    find_pieces(cast->placed, &cast->search);
    if (!cast->impact.hit)
        return;
    mend_normal(cast);
    cast->impact.back_face = meets_back(&cast->piece, ray->direction);
}

Impact piecewise_raycast(const Line *ray, const Placed *b) {
    Convex around = convex_around(b);
    RaySearch cast = {{.found = take_holder},
                      b,
                      ray,
                      .hair = convex_hair(&around) + 1e-13 * magnitude(ray->origin)};
    find_pieces_at(b, ray->origin, cast.hair, &cast.search);
    if (cast.starts_in_touch && starts_inside(&cast))
        cast.impact = (Impact){true, 0, ray->origin, negated(ray->direction)};
    else
        follow_ray(&cast, &around);
    if (cast.impact.hit)
        cast.impact.part = part_at(b, &cast.piece, cast.impact.point);
    return cast.impact;
}
