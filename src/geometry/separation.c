// Overlap, distance and contact of any two convex shapes, from those of their cores.
#include "geometry/gjk.h"
#include "geometry/manifold.h"

static Dvec nearest_on_a(const Difference *difference, const Simplex *simplex) {
    Dvec sum = zero_vector();
    for (int i = 0; i < simplex->count; i++)
        sum = advance(sum, simplex->corners[i].on_a, simplex->weights[i]);
    return add(sum, difference->a->frame.origin);
}

// Whether cores that meet are plainly deep enough to overlap, with no need for their depth.
static bool plainly_overlap(const Difference *difference, const Simplex *simplex) {
    return difference->a->radius + difference->b->radius > 2 * difference->tolerance ||
           simplex_surrounds_origin(simplex, difference->tolerance);
}

bool convex_overlap(const Convex *a, const Convex *b) {
    Difference difference = difference_of(a, b);
    double radii = a->radius + b->radius;
    Simplex simplex;
    if (!gjk_nearest(&difference, radii + difference.tolerance, &simplex))
        return false;
    double gap = length_of(simplex.nearest);
    if (gap > difference.tolerance)
        return gap < radii - difference.tolerance;
    return plainly_overlap(&difference, &simplex) ||
           core_penetration(&difference, &simplex).at_least > difference.tolerance;
}

Separation convex_separation(const Convex *a, const Convex *b) {
    Difference difference = difference_of(a, b);
    double radii = a->radius + b->radius;
    Simplex simplex;
    gjk_nearest(&difference, (double)INFINITY, &simplex);
    Dvec core = nearest_on_a(&difference, &simplex);
    double gap = length_of(simplex.nearest);
    if (gap <= difference.tolerance) {
        Penetration inner = core_penetration(&difference, &simplex);
        bool overlap =
            inner.at_least > difference.tolerance || plainly_overlap(&difference, &simplex);
        return (Separation){overlap, overlap ? -inner.depth - radii : 0, inner.normal, core, core};
    }
    Dvec normal = normalized(simplex.nearest);
    if (gap >= radii - difference.tolerance)
        return (Separation){false, greater(gap - radii, 0), normal,
                            advance(core, normal, a->radius),
                            advance(core, normal, gap - b->radius)};
    // Halfway along the stretch of the line through both cores that is in both shapes.
    double near = greater(-a->radius, gap - b->radius), far = lesser(a->radius, gap + b->radius);
    Dvec shared = advance(core, normal, (near + far) / 2);
    return (Separation){true, gap - radii, normal, shared, shared};
}

Contact convex_contact(const Convex *a, const Convex *b) {
    Separation found = convex_separation(a, b);
    if (!found.overlap)
        return (Contact){0};
    Contact contact = {narrow(found.normal), .depth = (float)-found.distance};
    if (!find_contact_points(a, b, &contact))
        set_only_point(&contact, found.point_a);
    return contact;
}
