// A rounded polyhedron is its core, a slab on each face, a wedge along each edge, and a sector of a
// ball at each vertex.
#include "geometry/mass_moments.h"

static double angle_between(Dvec a, Dvec b) {
    return tac_arctangent(length_of(cross(a, b)), dot(a, b));
}

// Corner `i` of a face, counting round and round.
static Dvec face_corner(const Convex *shape, uint32_t face, uint32_t i, Dvec origin) {
    const Lists *rings = &shape->hull->face_vertices;
    uint32_t first = rings->starts[face], count = rings->starts[face + 1] - first;
    return subtract(hull_vertex(shape, rings->items[first + i % count]), origin);
}

static uint32_t face_size(const Convex *shape, uint32_t face) {
    return shape->hull->face_vertices.starts[face + 1] - shape->hull->face_vertices.starts[face];
}

// Adds a slab on a face, from `low` to `high` above it, and to `core` what lies under it.
static void add_face(Moments *core, Moments *slabs, const Convex *shape, uint32_t face, Dvec origin,
                     double low, double high) {
    Dvec normal = local_hull_normal(shape, face);
    for (uint32_t i = 2; i < face_size(shape, face); i++) {
        const Dvec fan[3] = {face_corner(shape, face, 0, origin),
                             face_corner(shape, face, i - 1, origin),
                             face_corner(shape, face, i, origin)};
        double area = length_of(cross(subtract(fan[1], fan[0]), subtract(fan[2], fan[0]))) / 2;
        add_cone(core, fan, normal, area);
        add_slab(slabs, fan, normal, area, low, high);
    }
}

// With the edge's share in the first moments of the sectors at its ends.
static void add_wedge(Moments *sum, const Convex *shape, const HullEdge *edge, Dvec origin) {
    const Dvec ends[2] = {subtract(hull_vertex(shape, edge->ends[0]), origin),
                          subtract(hull_vertex(shape, edge->ends[1]), origin)};
    Dvec along = subtract(ends[1], ends[0]), axis = normalized(along);
    Dvec one = local_hull_normal(shape, edge->faces[0]),
         other = local_hull_normal(shape, edge->faces[1]);
    double angle = angle_between(one, other), sine = length_of(cross(one, other));
    double radius = shape->radius, square = radius * radius, length = length_of(along);
    double handedness = shape->scale.at[0] * shape->scale.at[1] * shape->scale.at[2] < 0 ? -1 : 1;
    Dvec chord = subtract(other, one), outward = times(cross(chord, axis), handedness);
    Dvec across = normalized(chord), bisector = normalized(outward);

    double mass = length * angle * square / 2;
    add_lump(sum, between(ends[0], ends[1], 0.5), mass,
             times(outward, length * square * radius / 3));
    add_outer(sum->second, along, along, mass / 12);
    add_outer(sum->second, bisector, bisector, length * square * square * (angle + sine) / 8);
    add_outer(sum->second, across, across, length * square * square * (angle - sine) / 8);
    for (int i = 0; i < 2; i++)
        add_lump(sum, ends[i], 0, times(axis, (2 * i - 1) * angle * square * square / 8));
}

// The solid angle of a vertex's sector is a full turn, less the angles of the faces there.
static void add_sectors(Moments *sum, const Convex *shape, Dvec origin) {
    double unit = ball_volume(shape->radius) / (4 * PI);
    for (uint32_t i = 0; i < shape->hull->vertex_count; i++)
        add_lump(sum, subtract(hull_vertex(shape, i), origin), 2 * PI * unit, zero_vector());
    for (uint32_t face = 0; face < shape->hull->face_count; face++) {
        for (uint32_t i = 0; i < face_size(shape, face); i++) {
            Dvec corner = face_corner(shape, face, i + 1, origin);
            double angle = angle_between(face_corner(shape, face, i, add(origin, corner)),
                                         face_corner(shape, face, i + 2, add(origin, corner)));
            add_lump(sum, corner, -angle * unit, zero_vector());
        }
    }
    add_ball_spread(sum, shape->radius);
}

Moments hull_moments(const Convex *shape, Dvec origin) {
    Moments sum = {0};
    for (uint32_t face = 0; face < shape->hull->face_count; face++)
        add_face(&sum, &sum, shape, face, origin, 0, shape->radius);
    if (shape->radius == 0)
        return sum;
    for (uint32_t i = 0; i < shape->hull->edge_count; i++)
        add_wedge(&sum, shape, &shape->hull->edges[i], origin);
    add_sectors(&sum, shape, origin);
    return sum;
}

Moments plate_moments(const Convex *shape, Dvec origin, double thickness) {
    Moments core = {0}, plate = {0};
    add_face(&core, &plate, shape, 0, origin, -thickness / 2, thickness / 2);
    return plate;
}
