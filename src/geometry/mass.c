#include "geometry/mass.h"

#include "geometry/manifold.h"
#include "geometry/mass_moments.h"
#include "geometry/piece_pairs.h"

// The thickness of a shell, as a share of the diagonal of the box around it.
#define SHELL_SHARE 0.01

// A surface is closed if it leaks less than this share of its area.
#define LEAK_SHARE 1e-5

MassData mass_sum(MassData a, double density_a, MassData b, double density_b) {
    double mass_a = a.mass * density_a, mass_b = b.mass * density_b;
    MassData sum = {mass_a + mass_b, mass_a == 0 ? b.centre : a.centre};
    for (int k = 0; k < DIM; k++)
        sum.spread[k] = advance(times(a.spread[k], density_a), b.spread[k], density_b);
    if (mass_a != 0 && mass_b != 0) {
        Dvec apart = subtract(b.centre, a.centre);
        sum.centre = advance(a.centre, apart, mass_b / sum.mass);
        add_outer(sum.spread, apart, apart, mass_a * (mass_b / sum.mass));
    }
    return sum;
}

// `moments` are about `origin`, and may all have the wrong sign.
static MassData centred(Moments moments, Dvec origin) {
    if (moments.mass == 0)
        return (MassData){.centre = origin};
    Dvec offset = times(moments.first, 1 / moments.mass);
    MassData data = {fabs(moments.mass), add(origin, offset)};
    add_outer(moments.second, offset, offset, -moments.mass);
    for (int k = 0; k < DIM; k++)
        data.spread[k] = times(moments.second[k], moments.mass < 0 ? -1 : 1);
    return data;
}

static MassData mass_to_world(const Frame *frame, MassData local) {
    MassData world = {local.mass, point_to_world(frame, local.centre)};
    for (int k = 0; k < DIM; k++)
        add_outer(world.spread, frame->axis[k], direction_to_world(frame, local.spread[k]), 1);
    return world;
}

// These three are about the middle.

static Moments box_moments(Dvec size) {
    Moments sum = {1};
    for (int k = 0; k < DIM; k++)
        sum.mass *= size.at[k];
    for (int k = 0; k < DIM; k++)
        sum.second[k].at[k] = sum.mass * size.at[k] * size.at[k] / 12;
    return sum;
}

// A cylinder, or in 2D a rectangle, that runs the length of `along`.
static Moments rod_moments(Dvec along, double radius) {
    Moments sum = {length_of(along) * (DIM == 2 ? 2 * radius : PI * radius * radius)};
    double sideways = sum.mass * radius * radius / (DIM + 1);
    for (int k = 0; k < DIM; k++)
        sum.second[k].at[k] = sideways;
    add_outer(sum.second, normalized(along), normalized(along), -sideways);
    add_outer(sum.second, along, along, sum.mass / 12);
    return sum;
}

static Moments capsule_moments(Dvec along, double radius) {
    Moments sum = rod_moments(along, radius);
    double cap_moment = radius * radius * radius * (DIM == 2 ? 2.0 / 3 : PI * radius / 4);
    for (int end = -1; end <= 1; end += 2)
        add_lump(&sum, times(along, end * 0.5), ball_volume(radius) / 2,
                 times(normalized(along), end * cap_moment));
    add_ball_spread(&sum, radius);
    return sum;
}

static Moments convex_moments(const Convex *shape, Dvec middle, double thickness) {
    Dvec along = subtract(shape->to, shape->from);
    if (shape->kind == TAC_SHAPE_BOX)
        return box_moments(along);
    if (shape->kind == TAC_SHAPE_CYLINDER)
        return rod_moments(along_axis(1, along.at[1]), shape->to.at[0]);
    const Hull *hull = shape->hull;
    if (hull && hull->rank >= DIM - 1)
        return is_flat(shape) ? plate_moments(shape, middle, thickness)
                              : hull_moments(shape, middle);
    if (hull)
        along = subtract(hull_vertex(shape, hull->vertex_count - 1), hull_vertex(shape, 0));
    return capsule_moments(along, is_flat(shape) ? thickness / 2 : shape->radius);
}

static MassData convex_mass(const Convex *shape, double thickness) {
    Dvec middle = between(shape->from, shape->to, 0.5);
    return mass_to_world(&shape->frame, centred(convex_moments(shape, middle, thickness), middle));
}

// The facets are summed both ways, until it is known whether they close.
typedef struct {
    PieceSearch search;
    Dvec origin;
    double thickness;
    MassData solids;
    Moments enclosed, shell;
    double area;
    Dvec flux, stretch[DIM]; // the integrals of the normal n, and of n p^T
} Weighing;

// In 2D, its length.
static double facet_area(const Dvec corners[DIM]) {
    Dvec base = subtract(corners[1], corners[0]);
    double area = length_of(base);
    for (int i = 2; i < DIM; i++) {
        Dvec rest = subtract(corners[i], corners[0]);
        area *= length_of(advance(rest, base, -dot(rest, base) / dot(base, base))) / i;
    }
    return area;
}

static void weigh_facet(Weighing *weighing, const Piece *piece) {
    Dvec normal = normalized(piece->front), corners[DIM], middle = zero_vector();
    Feature face;
    facing_feature(&piece->convex, normal, &face);
    for (int i = 0; i < DIM; i++) {
        corners[i] = subtract(face.corners[i], weighing->origin);
        middle = advance(middle, corners[i], 1.0 / DIM);
    }
    double area = facet_area(corners), half = weighing->thickness / 2;
    add_cone(&weighing->enclosed, corners, normal, area);
    add_slab(&weighing->shell, corners, normal, area, -half, half);
    weighing->area += area;
    weighing->flux = advance(weighing->flux, normal, area);
    add_outer(weighing->stretch, normal, middle, area);
}

static void weigh_piece(PieceSearch *search, const Piece *piece) {
    Weighing *weighing = (Weighing *)search;
    if (magnitude(piece->front) > 0)
        weigh_facet(weighing, piece);
    else
        weighing->solids =
            mass_sum(weighing->solids, 1, convex_mass(&piece->convex, weighing->thickness), 1);
}

// By the divergence theorem a closed surface has no flux, and its stretch is its volume times the
// identity. Unlike a check of its edges, this takes no memory, and does not mind T-junctions or
// vertices that are repeated.
static bool encloses_solid(const Weighing *weighing, double size) {
    double volume = weighing->enclosed.mass, leak = magnitude(weighing->flux) * size;
    for (int k = 0; k < DIM; k++)
        leak = greater(leak, magnitude(subtract(weighing->stretch[k], along_axis(k, volume))));
    double allowed = LEAK_SHARE * weighing->area * size;
    return leak <= allowed && fabs(volume) > allowed;
}

MassData shape_mass(const Placed *placed) {
    Placed local = {placed->shape, frame_at(zero_vector())};
    Convex around = convex_around(&local);
    double size = convex_span(&around) > 0 ? convex_span(&around) : 1; // a point has none
    Weighing weighing = {{.margin = LEAK_SHARE * size, .found = weigh_piece},
                         convex_middle(&around),
                         SHELL_SHARE * size};
    aim_search(&weighing.search, &local, &around, zero_vector());
    find_pieces(&local, &weighing.search);
    Moments facets = encloses_solid(&weighing, size) ? weighing.enclosed : weighing.shell;
    return mass_to_world(&placed->frame,
                         mass_sum(weighing.solids, 1, centred(facets, weighing.origin), 1));
}
