// Rays in floats, a lane to each: aiming them, and ruling out colliders so that few need the exact
// test.
#include "geometry/core_lanes.h"
#include "world/queries/rays.h"

// Shapes are grown by this share of the coordinates, which is far more than the roundings come to,
// and by a length whose square does not underflow.
#define SLACK 1e-5f
#define LEAST_SLACK 1e-15f

enum { AHEAD = 16 };

// Dividing by the largest coordinate first keeps the squares within range.
ALWAYS_INLINE Vecs unit_along(Vecs direction) {
    Floats largest = f_zero();
    for (int k = 0; k < DIM; k++)
        largest = f_max(largest, f_abs(direction.at[k]));
    for (int k = 0; k < DIM; k++)
        direction.at[k] = f_div(direction.at[k], largest);
    return v_normalized(direction);
}

#define SHOT_FIELD(member) (offsetof(Shot, member) / sizeof(float))

// As ray_probe() and shot_of(), for one axis.
ALWAYS_INLINE void aim_axis(Floats origin, Floats rate, uint32_t axis, Floats *shot) {
    Bools slight = f_less(f_abs(rate), f_splat(SLIGHT_RATE));
    Floats inverse = f_select(slight, f_splat(INFINITY), f_div(f_splat(1), rate));
    Floats least = f_select(slight, f_splat(SLIGHT_WAY), f_splat(LEAST_WIDENING));
    Floats lead = f_flip(f_mul_add(f_abs(origin), f_splat(START_ROUNDING), least), inverse);
    Floats low = f_from_bits(i_splat(axis * BVH_WIDTH));
    Floats high = f_from_bits(i_splat((DIM + axis) * BVH_WIDTH));
    shot[SHOT_FIELD(first_from) + axis] = f_add(origin, lead);
    shot[SHOT_FIELD(last_from) + axis] = f_sub(origin, lead);
    shot[SHOT_FIELD(backward) + axis] = f_negate(inverse);
    shot[SHOT_FIELD(first_side) + axis] = f_select(f_less(inverse, f_zero()), high, low);
    shot[SHOT_FIELD(last_side) + axis] = f_select(f_less(inverse, f_zero()), low, high);
}

static void aim(const Ray *rays, uint32_t count, Shot *shots, RoughRay *rough) {
    for (uint32_t i = 0; i < count; i += LANES) {
        const void *given[LANES];
        void *own_shots[LANES], *own_rough[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            given[lane] = &rays[min_u32(i + lane, count - 1)];
            own_shots[lane] = &shots[i + lane];
            own_rough[lane] = &rough[i + lane];
        }
        Floats ray[2 * DIM + 1], shot[SHOT_FIELD(reach) + 1];
        f_gather(given, 0, COUNT_OF(ray), ray);
        Vecs direction = unit_along(v_of(ray + DIM));
        for (uint32_t k = 0; k < DIM; k++) {
            ray[DIM + k] = direction.at[k];
            aim_axis(ray[k], direction.at[k], k, shot);
        }
        Floats reach = ray[2 * DIM], endless = f_splat(ENDLESS_REACH);
        shot[SHOT_FIELD(reach)] =
            f_select(f_greater(reach, f_zero()), f_min(reach, endless), endless);
        f_scatter(own_shots, 0, COUNT_OF(shot), shot);
        f_scatter(own_rough, 0, 2 * DIM, ray);
    }
}

// A ray in a collider's frame, from the middle of its segment or box.
typedef struct {
    Vecs origin, direction, half;
    Floats radius;
    Bools is_segment;
} Sights;

ALWAYS_INLINE Sights take_sights(const void *const solids[LANES], const void *const rays[LANES]) {
    Cores core = gather_cores(solids);
    Floats ray[2 * DIM]; // origin and direction
    f_gather(rays, 0, COUNT_OF(ray), ray);
    Poses pose = gather_poses(solids, offsetof(Solid, pose));
    Bases basis = bases_of_unit(pose.rotation);
    Vecs offset = v_sub(v_of(ray), pose.position);
    Floats size = f_add(v_size(offset), core.size);
    return (Sights){v_sub(v_to_local(&basis, offset), core.middle),
                    v_to_local(&basis, v_of(ray + DIM)), core.half,
                    f_add(core.radius, f_mul_add(size, f_splat(SLACK), f_splat(LEAST_SLACK))),
                    core.is_segment};
}

// Whether the ray meets the box around the shape, and if so, where.
ALWAYS_INLINE Bools meets_box(const Sights *sights, Floats *enter) {
    Floats leave = f_splat(INFINITY);
    *enter = f_zero();
    for (int k = 0; k < DIM; k++) {
        Floats rate = sights->direction.at[k], past = f_flip(sights->origin.at[k], rate);
        Floats inverse = f_div(f_splat(1), f_max(f_abs(rate), f_splat(1e-20f)));
        Floats half = f_add(f_abs(sights->half.at[k]), sights->radius);
        *enter = f_max(f_mul(f_negate(f_add(half, past)), inverse), *enter);
        leave = f_min(f_mul(f_sub(half, past), inverse), leave);
    }
    return f_at_most(*enter, leave);
}

ALWAYS_INLINE Vecs seen_along(Vecs v, Vecs direction) {
    return v_sub(v, v_times(direction, v_dot(v, direction)));
}

// Seen along itself, the ray is a point.
ALWAYS_INLINE Bools passes_segment(const Sights *sights) {
    Vecs point = seen_along(sights->origin, sights->direction);
    Vecs half = seen_along(sights->half, sights->direction);
    Floats along = f_clamp(f_div(v_dot(point, half), v_dot(half, half)), f_splat(-1), f_splat(1));
    Vecs apart = v_sub(point, v_times(half, along));
    return f_greater(v_dot(apart, apart), f_square(sights->radius));
}

static void screen(const World *world, const RoughRay *rays, Leads *leads, uint32_t *distances) {
    uint32_t count = leads->count, kept = 0;
    for (uint32_t i = count; count > 0 && i < count + LANES; i++) {
        leads->rays[i] = leads->rays[0];
        leads->targets[i] = leads->targets[0];
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        for (uint32_t later = i == 0 ? 0 : i + AHEAD; later < min_u32(i + AHEAD + LANES, count);
             later++)
            prefetch_solid(world, leads->targets[later]);
        const void *own[LANES], *others[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            own[lane] = &rays[leads->rays[i + lane]];
            others[lane] = &world->solids.at[leads->targets[i + lane]];
        }
        Sights sights = take_sights(others, own);
        Floats enter;
        unsigned bits = b_bits(meets_box(&sights, &enter)) & live_lanes(count - i) &
                        ~b_bits(b_and(sights.is_segment, passes_segment(&sights)));
        i_pack(leads->rays + kept, i_load(leads->rays + i), bits);
        i_pack(leads->targets + kept, i_load(leads->targets + i), bits);
        i_pack(distances + kept, f_bits(enter), bits);
        kept += lanes_in(bits);
    }
    leads->count = kept;
}

const RayKernels KERNELS_NAME(INTERNAL(ray_kernels)) = {aim, screen};
