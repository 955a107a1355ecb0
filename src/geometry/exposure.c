#include "geometry/exposure.h"

#include "geometry/manifold.h"

uint32_t piece_face_count(const Piece *piece) {
    if (magnitude(piece->front) > 0)
        return 2;
    if (piece->convex.kind == TAC_SHAPE_HULL)
        return piece->convex.hull->face_count;
    return piece->convex.kind == TAC_SHAPE_BOX ? 2 * DIM : 0;
}

Dvec piece_face_normal(const Piece *piece, uint32_t face) {
    const Convex *shape = &piece->convex;
    double sign = face % 2 ? -1 : 1;
    if (magnitude(piece->front) > 0)
        return times(normalized(piece->front), sign);
    if (shape->kind == TAC_SHAPE_BOX)
        return times(shape->frame.axis[face / 2], sign);
    return hull_normal(shape, face);
}

bool piece_has_face(const Piece *piece, Dvec outward) {
    for (uint32_t i = 0; i < piece_face_count(piece); i++)
        if (same_direction(piece_face_normal(piece, i), outward))
            return true;
    return false;
}

Dvec step_onto_face(const Convex *shape, Dvec normal, Dvec point, double step) {
    Feature face;
    facing_feature(shape, normal, &face);
    Dvec inward = times(normal, shape->radius * face.count);
    for (int i = 0; i < face.count; i++)
        inward = add(inward, subtract(face.corners[i], point));
    inward = times(inward, 1.0 / face.count);
    return advance(point, inward, lesser(step / length_of(inward), 1));
}

typedef struct {
    PieceSearch search;
    Dvec point;
    Plane plane;
    double weld;
} Probe;

static void stop_at_cover(PieceSearch *search, const Piece *piece) {
    const Probe *probe = (const Probe *)search;
    const Convex *shape = &piece->convex;
    Dvec top = convex_support(shape, probe->plane.normal);
    double rise = dot(top, probe->plane.normal) + shape->radius - probe->plane.offset;
    if (rise > probe->weld + SAME_DIRECTION * magnitude(subtract(top, probe->point)) &&
        convex_contains(shape, probe->point, probe->weld))
        search->limit = -1;
}

bool is_exposed(const Placed *placed, const Convex *own, Dvec point, Dvec outward, double weld) {
    if (is_convex(placed->shape))
        return true;
    Probe probe = {{.found = stop_at_cover}, point, {outward, convex_reach(own, outward)}, weld};
    if (probe.plane.offset - dot(point, outward) > 4 * weld + SAME_DIRECTION * convex_span(own))
        return false; // the point is on another side of the piece
    find_pieces_at(placed, point, weld, &probe.search);
    return probe.search.limit >= 0;
}

static void stop_at_holder(PieceSearch *search, const Piece *piece) {
    const Probe *probe = (const Probe *)search;
    if (convex_contains(&piece->convex, probe->point, probe->weld))
        search->limit = -1;
}

bool is_held(const Placed *placed, Dvec point, double slack) {
    Probe probe = {{.found = stop_at_holder}, point, .weld = slack};
    find_pieces_at(placed, point, slack, &probe.search);
    return probe.search.limit < 0;
}

typedef struct {
    PieceSearch search;
    const Placed *placed;
    const Convex *mover;
    Dvec point, heading;
    double weld, squarest;
    ExposedFace *face;
} FaceSearch;

static void try_faces(PieceSearch *search, const Piece *piece) {
    FaceSearch *faces = (FaceSearch *)search;
    const Convex *shape = &piece->convex;
    double weld = faces->weld;
    if (!convex_contains(shape, faces->point, weld))
        return;
    for (uint32_t i = 0; i < piece_face_count(piece); i++) {
        Dvec normal = piece_face_normal(piece, i);
        double squareness = -dot(normal, faces->heading);
        if (squareness <= faces->squarest || depth_along(shape, faces->mover, normal) > 2 * weld)
            continue;
        Dvec on_face = step_onto_face(shape, normal, faces->point, 1000 * weld);
        if (is_exposed(faces->placed, shape, on_face, normal, weld)) {
            faces->squarest = squareness;
            *faces->face = (ExposedFace){*piece, normal};
        }
    }
}

bool find_exposed_face(const Placed *placed, Dvec point, const Convex *mover, Dvec motion,
                       double weld, ExposedFace *face) {
    FaceSearch faces = {{.found = try_faces}, placed, mover,           point,
                        normalized(motion),   weld,   TOUCH_TOLERANCE, face};
    find_pieces_at(placed, point, weld, &faces.search);
    return faces.squarest > TOUCH_TOLERANCE;
}
