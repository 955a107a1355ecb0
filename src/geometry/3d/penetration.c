// Depth in 3D, by van den Bergen's expanding polytope (2001): grow a polytope inside the
// difference, always at its face nearest the origin, until that face is on the boundary.
#include "geometry/3d/penetration.h"

// The polytope lives on the stack. Only a difference that is nearly round about the origin fills
// it, and then try_every_axis() takes over.
enum { MAX_POINTS = 160, MAX_FACES = 2 * MAX_POINTS };

typedef struct {
    Plane plane;
    uint8_t corners[3]; // counter-clockwise, seen from outside
} Face;

typedef struct {
    Dvec points[MAX_POINTS];
    Face faces[MAX_FACES];
    int point_count, face_count;
} Polytope;

// The edges around the faces that a new point sees.
typedef struct {
    uint8_t edges[MAX_FACES][2];
    int count;
} Horizon;

static bool add_face(Polytope *polytope, int a, int b, int c) {
    const Dvec *points = polytope->points;
    Dvec normal = normalized(cross(subtract(points[b], points[a]), subtract(points[c], points[a])));
    if (magnitude(normal) == 0 || polytope->face_count == MAX_FACES)
        return false;
    polytope->faces[polytope->face_count++] =
        (Face){{normal, dot(normal, points[a])}, {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
    return true;
}

// A unit vector at right angles to all that the first few points span.
static Dvec unspanned_direction(const Polytope *polytope) {
    if (polytope->point_count == 1)
        return along_axis(0, 1);
    Dvec edge = subtract(polytope->points[1], polytope->points[0]);
    if (polytope->point_count == 2)
        return normalized(perpendicular(edge));
    return normalized(cross(edge, subtract(polytope->points[2], polytope->points[0])));
}

// Grows the simplex into a tetrahedron. Returns false if that shows the origin to be on the
// boundary of the difference, as it is whenever the difference is flat.
static bool start(Polytope *polytope, const Difference *difference, const Simplex *simplex,
                  Penetration *best) {
    Dvec *points = polytope->points;
    polytope->face_count = 0;
    polytope->point_count = simplex->count;
    for (int i = 0; i < simplex->count; i++)
        points[i] = simplex->corners[i].at;
    while (polytope->point_count < 4) {
        Dvec direction = unspanned_direction(polytope);
        Dvec ahead = try_way_out(difference, direction, best);
        Dvec behind = try_way_out(difference, negated(direction), best);
        if (best->depth <= difference->tolerance)
            return false;
        points[polytope->point_count++] = dot(add(ahead, behind), direction) > 0 ? ahead : behind;
    }
    Dvec base = cross(subtract(points[1], points[0]), subtract(points[2], points[0]));
    int b = dot(base, subtract(points[3], points[0])) > 0 ? 2 : 1, c = 3 - b;
    return add_face(polytope, 0, b, c) && add_face(polytope, 0, 3, b) &&
           add_face(polytope, b, 3, c) && add_face(polytope, c, 3, 0);
}

// An edge between two faces that both go is met once each way, and cancels.
static bool toggle_edge(Horizon *horizon, uint8_t from, uint8_t to) {
    for (int i = 0; i < horizon->count; i++) {
        if (horizon->edges[i][0] == to && horizon->edges[i][1] == from) {
            memmove(horizon->edges[i], horizon->edges[--horizon->count], sizeof *horizon->edges);
            return true;
        }
    }
    if (horizon->count == MAX_FACES)
        return false;
    horizon->edges[horizon->count][0] = from;
    horizon->edges[horizon->count++][1] = to;
    return true;
}

// Faces level with the point go too, or it could make a face with no area on one of their edges.
static bool expand(Polytope *polytope, Dvec point, double level) {
    if (polytope->point_count == MAX_POINTS)
        return false;
    Horizon horizon;
    horizon.count = 0;
    for (int i = polytope->face_count - 1; i >= 0; i--) {
        Face *face = &polytope->faces[i];
        if (dot(face->plane.normal, point) - face->plane.offset < -level)
            continue;
        for (int k = 0; k < 3; k++)
            if (!toggle_edge(&horizon, face->corners[k], face->corners[(k + 1) % 3]))
                return false;
        *face = polytope->faces[--polytope->face_count];
    }
    int apex = polytope->point_count++;
    polytope->points[apex] = point;
    for (int i = 0; i < horizon.count; i++)
        if (!add_face(polytope, horizon.edges[i][0], horizon.edges[i][1], apex))
            return false;
    return horizon.count > 0;
}

static Plane nearest_plane(const Polytope *polytope) {
    int nearest = 0;
    for (int i = 1; i < polytope->face_count; i++)
        nearest =
            polytope->faces[i].plane.offset < polytope->faces[nearest].plane.offset ? i : nearest;
    return polytope->faces[nearest].plane;
}

Penetration core_penetration(const Difference *difference, const Simplex *simplex) {
    Penetration best = {along_axis(0, 1), (double)INFINITY, 0};
    Polytope polytope;
    bool growing = start(&polytope, difference, simplex, &best);
    while (growing) {
        Plane plane = nearest_plane(&polytope);
        Dvec farthest = try_way_out(difference, plane.normal, &best);
        best.at_least = greater(best.at_least, plane.offset);
        growing = best.depth - best.at_least > difference->tolerance &&
                  expand(&polytope, farthest, 1e-3 * difference->tolerance);
    }
    if (best.depth - best.at_least > 1e4 * difference->tolerance) {
        try_way_out(difference, along_axis(0, 1), &best); // in case none was tried
        try_every_axis(difference, &best);
    }
    best.at_least = lesser(best.at_least, best.depth);
    return best;
}
