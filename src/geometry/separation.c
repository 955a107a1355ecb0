// Overlap, distance and contact of any two convex shapes, from those of their cores.
#include "geometry/facet_gap.h"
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

static bool closed_form_gap(const Difference *difference, CoreGap *found) {
    const Convex *a = difference->a, *b = difference->b;
    if (is_facet(b) && gap_to_facet(a, b, difference->tolerance, found))
        return true;
    if (!is_facet(a) || is_facet(b) || !gap_to_facet(b, a, difference->tolerance, found))
        return false;
    found->point = advance(found->point, found->normal, greater(found->gap, 0));
    found->normal = negated(found->normal);
    return true;
}

static bool is_box_and_facet(const Convex *box, const Convex *facet) {
    return box->kind == TAC_SHAPE_BOX && box->radius == 0 && is_facet(facet);
}

bool convex_overlap(const Convex *a, const Convex *b) {
    Difference difference = difference_of(a, b);
    double radii = a->radius + b->radius;
    if (is_box_and_facet(a, b))
        return box_overlaps_facet(a, b, difference.tolerance);
    if (is_box_and_facet(b, a))
        return box_overlaps_facet(b, a, difference.tolerance);
    CoreGap cores;
    if (closed_form_gap(&difference, &cores))
        return cores.gap < radii - difference.tolerance;
    Simplex simplex;
    if (!gjk_nearest(&difference, radii + difference.tolerance, &simplex))
        return false;
    double gap = length_of(simplex.nearest);
    if (gap > difference.tolerance)
        return gap < radii - difference.tolerance;
    return plainly_overlap(&difference, &simplex) ||
           core_penetration(&difference, &simplex).at_least > difference.tolerance;
}

// For cores that are apart, or that have no radius.
static Separation grown_by_radii(const Difference *difference, const CoreGap *cores) {
    double a = difference->a->radius, b = difference->b->radius, gap = cores->gap;
    Dvec core = cores->point, normal = cores->normal;
    if (gap <= difference->tolerance) {
        bool overlap = gap < -difference->tolerance;
        return (Separation){overlap, overlap ? gap : 0, normal, core, core};
    }
    if (gap >= a + b - difference->tolerance)
        return (Separation){false, greater(gap - (a + b), 0), normal, advance(core, normal, a),
                            advance(core, normal, gap - b)};
    // Halfway along the stretch of the line through both cores that is in both shapes.
    double near = greater(-a, gap - b), far = lesser(a, gap + b);
    Dvec shared = advance(core, normal, (near + far) / 2);
    return (Separation){true, gap - (a + b), normal, shared, shared};
}

Separation convex_separation(const Convex *a, const Convex *b) {
    Difference difference = difference_of(a, b);
    CoreGap cores;
    if (closed_form_gap(&difference, &cores))
        return grown_by_radii(&difference, &cores);
    Simplex simplex;
    gjk_nearest(&difference, (double)INFINITY, &simplex);
    cores = (CoreGap){length_of(simplex.nearest), normalized(simplex.nearest),
                      nearest_on_a(&difference, &simplex)};
    if (cores.gap > difference.tolerance)
        return grown_by_radii(&difference, &cores);
    Penetration inner = core_penetration(&difference, &simplex);
    bool overlap = inner.at_least > difference.tolerance || plainly_overlap(&difference, &simplex);
    // Cores that are nearer than the tolerance can still have a way out of less than no length.
    double depth = greater(inner.depth + (a->radius + b->radius), 0);
    return (Separation){overlap, overlap ? -depth : 0, inner.normal, cores.point, cores.point};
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
