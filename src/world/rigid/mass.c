// What a body weighs, and how it gives way.
#include "geometry/mass.h"
#include "geometry/near.h"
#include "world/rigid/rigid.h"

// Masses and inertias are kept where their inverses, and the impulses on them, fit a float.
#define LEAST_MASS 1e-18
#define MOST_MASS 1e18

// Of the sum of a body's inertias about its axes, the least that any axis has.
#define LEAST_INERTIA_SHARE 1e-3

static bool has_matter(const World *world, uint32_t slot) {
    return world->solids.at[slot].enabled && !world->solids.at[slot].trigger;
}

static Placed placed_in_body(const World *world, uint32_t slot) {
    return place(&world->solids.at[slot].shape, offset_of(world, slot));
}

// With `evenly`, every density is 1.
static MassData sum_colliders(const World *world, uint32_t body, bool evenly) {
    MassData sum = {0};
    for (uint32_t slot = world->bodies.at[body].first_collider; slot != NONE;
         slot = world->colliders.at[slot].next) {
        double density =
            evenly ? 1 : (double)or_default(finish_of(world, slot).material.density, 1);
        Placed placed = placed_in_body(world, slot);
        if (has_matter(world, slot) && density > 0)
            sum = mass_sum(sum, 1, shape_mass(&placed), density);
    }
    return sum;
}

typedef struct {
    PieceSearch search;
    double thinness;
} Gauge;

static void gauge_piece(PieceSearch *search, const Piece *piece) {
    Gauge *gauge = (Gauge *)search;
    gauge->thinness = greater(gauge->thinness, convex_thinness(&piece->convex));
}

static double thickest_piece(const Placed *placed) {
    Gauge gauge = {{.found = gauge_piece}};
    find_all_pieces(placed, &gauge.search);
    return gauge.thinness;
}

static double farthest_corner(const Convex *shape, Dvec centre) {
    Dvec local = point_to_local(&shape->frame, centre), far;
    for (int k = 0; k < DIM; k++)
        far.at[k] =
            greater(fabs(shape->from.at[k] - local.at[k]), fabs(shape->to.at[k] - local.at[k]));
    return length_of(far);
}

static void measure(const World *world, uint32_t body, Heft *heft) {
    double thinness = (double)TAC_MAX_COORDINATE, span = 0, reach = 0;
    for (uint32_t slot = world->bodies.at[body].first_collider; slot != NONE;
         slot = world->colliders.at[slot].next) {
        if (!has_matter(world, slot))
            continue;
        Placed placed = placed_in_body(world, slot);
        Convex around = convex_around(&placed);
        thinness = lesser(thinness, thickest_piece(&placed));
        double core = farthest_corner(&around, widen(heft->centre));
        span = greater(span, core);
        reach = greater(reach, core + around.radius);
    }
    // A card that sank by the least amount would be through a floor that has no thickness either.
    heft->thinness = (float)greater(thinness, world_length(world, SLOP));
    heft->skin = (float)greater(world_length(world, SLOP) - thinness, 0);
    heft->span = (float)span;
    heft->reach = (float)(reach > 0 ? reach : (double)world->unit);
}

static double trace_of(const Tensor *tensor) {
    double trace = 0;
    for (int k = 0; k < SPIN_FLOATS; k++)
        trace += tensor->row[k].at[k];
    return trace;
}

// With enough added about all axes that none has less than `least`.
static Tensor raised_to(Tensor inertia, double least) {
    Tensor inverse = tensor_inverse(&inertia);
    double about_least = trace_of(&inverse) > 0 ? 1 / trace_of(&inverse) : 0;
    for (int k = 0; k < SPIN_FLOATS; k++)
        inertia.row[k].at[k] += greater(least - about_least, 0);
    return inertia;
}

// The inertia of `matter` about `centre`, for each unit of its mass.
static Tensor gyration(MassData matter, Dvec centre) {
    Dvec offset = subtract(matter.centre, centre);
    for (int k = 0; k < DIM; k++)
        matter.spread[k] = advance(times(matter.spread[k], 1 / matter.mass), offset, offset.at[k]);
    Tensor inertia = inertia_of_spread(matter.spread);
    // A needle has next to none about its own axis, which no solver can follow.
    return raised_to(inertia, LEAST_INERTIA_SHARE * trace_of(&inertia));
}

// A body with nothing solid turns as if its mass were half a unit from its centre.
static Tensor hoop(double radius) {
    Tensor inertia = {0};
    for (int k = 0; k < SPIN_FLOATS; k++)
        inertia.row[k].at[k] = radius * radius;
    return inertia;
}

Heft weigh_body(const World *world, uint32_t slot) {
    Physics physics = physics_of(world, slot);
    MassData matter = sum_colliders(world, slot, false);
    double mass = physics.mass > 0 ? (double)physics.mass : matter.mass > 0 ? matter.mass : 1;
    mass = clamped(mass, LEAST_MASS, MOST_MASS);
    if (!(matter.mass > 0))
        matter = sum_colliders(world, slot, true);
    Dvec centre = physics.has_centre ? widen(physics.centre) : matter.centre;
    Tensor inertia = widen_tensor(&physics.inertia);
    if (inertia.row[0].at[0] == 0)
        inertia = matter.mass > 0 ? gyration(matter, centre) : (Tensor){0};
    if (inertia.row[0].at[0] == 0)
        inertia = hoop(world_length(world, 0.5));
    if (all_zero(&physics.inertia, 1))
        inertia = tensor_times(inertia, mass);
    inertia = raised_to(tensor_times(inertia, lesser(MOST_MASS * 1e9 / trace_of(&inertia), 1)),
                        LEAST_MASS);
    Tensor inverse = tensor_inverse(&inertia);
    Heft heft = {(float)mass, narrow(centre), narrow_tensor(&inertia), narrow_tensor(&inverse)};
    measure(world, slot, &heft);
    return heft;
}

// A locked axis takes any torque, so the others turn by their own inertia alone.
static Tensor partly_locked(const Heft *heft, unsigned locks, const Frame *frame) {
    Tensor local = widen_tensor(&heft->inertia), inertia = tensor_to_world(frame, &local);
    for (int k = 0; k < SPIN_FLOATS; k++)
        for (int j = 0; j < SPIN_FLOATS; j++)
            if (j != k && (locks_turn(locks, k) || locks_turn(locks, j)))
                inertia.row[k].at[j] = 0;
    Tensor inverse = tensor_inverse(&inertia);
    for (int k = 0; k < SPIN_FLOATS; k++)
        if (locks_turn(locks, k))
            inverse.row[k] = (Dspin){{0}};
    return inverse;
}

Yield yield_of(const Heft *heft, unsigned locks, const Frame *frame) {
    Yield yield;
    double inverse_mass = 1 / (double)heft->mass;
    for (int k = 0; k < DIM; k++)
        yield.inverse_mass.at[k] = locks_axis(locks, k) ? 0 : inverse_mass;
    Tensor local = widen_tensor(&heft->inverse_inertia);
    yield.inverse_inertia = locks & TAC_LOCK_ROTATION ? partly_locked(heft, locks, frame)
                                                      : tensor_to_world(frame, &local);
    return yield;
}
