#include "geometry/core_lanes.h"
#include "world/motion.h"

#include <float.h>

enum {
    AHEAD = 32,
    WHEREABOUTS_FLOATS = POSE_FLOATS + DIM,
    MOTION_FLOATS = WHEREABOUTS_FLOATS + DIM + SPIN_FLOATS
};

// The series below hold to a float's rounding for an angle whose square is under this.
#define SMALL_TURN 0.25f

// As in base/trig.c: the cosine if `n` is 1, and the sine over the angle if it is 2.
ALWAYS_INLINE Floats alternating_series(Floats square, int n) {
    Floats sum = f_splat(1);
    for (int k = n + 6; k >= n; k -= 2)
        sum = f_sub(f_splat(1), f_mul(sum, f_scale(square, 1.0f / (float)(k * (k + 1)))));
    return sum;
}

// Returns the bits of the lanes that turn too far in a step for this.
ALWAYS_INLINE unsigned turn(Floats *rotation, const Floats *spin, float dt) {
    Floats angle[SPIN_FLOATS], square = f_zero();
    for (int k = 0; k < SPIN_FLOATS; k++) {
        angle[k] = f_scale(spin[k], dt * ANGLE_SHARE);
        square = f_mul_add(angle[k], angle[k], square);
    }
    Rotations by, from;
    Floats sine_over_angle = alternating_series(square, 2), length = f_zero();
    by.at[COSINE_AT] = alternating_series(square, 1);
    for (int k = 0; k < SPIN_FLOATS; k++)
        by.at[(COSINE_AT + 1 + k) % ROTATION_FLOATS] = f_mul(angle[k], sine_over_angle);
    for (int k = 0; k < ROTATION_FLOATS; k++)
        from.at[k] = rotation[k];
    Rotations to = rotations_product(by, from);
    for (int k = 0; k < ROTATION_FLOATS; k++)
        length = f_mul_add(to.at[k], to.at[k], length);
    // The length is 1 but for rounding, so one step of Newton's method is its inverse root.
    Floats inverse = f_sub(f_splat(1.5f), f_scale(length, 0.5f));
    for (int k = 0; k < ROTATION_FLOATS; k++)
        rotation[k] = f_select(f_greater(square, f_zero()), f_mul(to.at[k], inverse), rotation[k]);
    return b_bits(f_greater(square, f_splat(SMALL_TURN)));
}

// Kahan's summation. A body stops at the limit of coordinates.
ALWAYS_INLINE void travel(Floats *position, Floats *carry, Floats velocity, float dt) {
    Floats wanted = f_add(f_scale(velocity, dt), *carry), moved = f_add(*position, wanted);
    Bools within = f_at_most(f_abs(moved), f_splat(TAC_MAX_COORDINATE));
    *carry = f_select(within, f_sub(wanted, f_sub(moved, *position)), f_zero());
    *position = f_clamp(moved, f_splat(-TAC_MAX_COORDINATE), f_splat(TAC_MAX_COORDINATE));
}

// The slots of some lanes, as so many past `first`.
typedef struct {
    size_t first;
    const uint32_t *past;
} Slots;

ALWAYS_INLINE void advance_some(World *world, Slots slots, float dt) {
    Motion *motions = world->motions.at + slots.first;
    Whereabouts *starts = world->starts.at + slots.first;
    void *records[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        Motion *motion = records[lane] = &motions[slots.past[lane]];
        starts[slots.past[lane]] = motion->now;
    }
    Floats fields[MOTION_FLOATS];
    f_gather((const void *const *)records, 0, MOTION_FLOATS, fields);
    for (int k = 0; k < DIM; k++)
        travel(&fields[k], &fields[POSE_FLOATS + k], fields[WHEREABOUTS_FLOATS + k], dt);
    unsigned far = turn(fields + DIM, fields + WHEREABOUTS_FLOATS + DIM, dt);
    f_scatter(records, 0, WHEREABOUTS_FLOATS, fields);
    for (; far; far &= far - 1) {
        uint32_t slot = slots.past[lowest_bit(far)];
        motions[slot].now.pose.rotation =
            rotation_advanced(starts[slot].pose.rotation, motions[slot].spin, dt);
    }
}

static void advance_bodies(World *world, const uint32_t *bodies, uint32_t count, float dt) {
    for (uint32_t i = 0; i < count; i += LANES) {
        uint32_t spare[LANES];
        const uint32_t *slots = fill_lanes(bodies + i, count - i, spare);
        if (come_in_a_row(slots, 1))
            advance_some(world, (Slots){slots[0], lane_numbers()}, dt);
        else
            advance_some(world, (Slots){0, slots}, dt);
    }
}

ALWAYS_INLINE Poses compose(const World *world, Slots slots, const Poses *body) {
    const void *offsets[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        offsets[lane] = stored_offset(world, (uint32_t)slots.first + slots.past[lane]);
    Poses offset = gather_poses(offsets, 0);
    Bases basis = bases_of_unit(body->rotation);
    Vecs position = v_add(body->position, v_to_world(&basis, offset.position));
    Floats limit = f_splat(TAC_MAX_COORDINATE);
    for (int k = 0; k < DIM; k++)
        position.at[k] = f_clamp(position.at[k], f_negate(limit), limit);
    return (Poses){position, rotations_product(body->rotation, offset.rotation)};
}

// Composing with no offset changes nothing but the signs of zeros, so none is left negative.
ALWAYS_INLINE Poses poses_on(const World *world, Slots slots, const Poses *body) {
    Poses poses = world->offsets.count > 0 ? compose(world, slots, body) : *body;
    poses.position = v_add(poses.position, v_zero());
    for (int k = 0; k < ROTATION_FLOATS; k++)
        poses.rotation.at[k] = f_add(poses.rotation.at[k], f_zero());
    return poses;
}

// The bounds are grown by more than rounding can have taken, so whatever touches a shape overlaps
// them.
ALWAYS_INLINE void bound(const void *const solids[LANES], const Poses *poses, Floats box[2 * DIM]) {
    Cores core = gather_cores(solids);
    Bases basis = bases_of_unit(poses->rotation);
    Vecs centre = v_add(poses->position, v_to_world(&basis, core.middle));
    Floats grown = f_mul_add(core.size, f_splat(4e-6f), f_add(core.radius, f_splat(FLT_MIN)));
    for (int k = 0; k < DIM; k++) {
        Floats along_segment = f_zero(), across_box = f_zero();
        for (int j = 0; j < DIM; j++) {
            Floats part = f_mul(basis.axis[j].at[k], core.half.at[j]);
            along_segment = f_add(along_segment, part);
            across_box = f_add(across_box, f_abs(part));
        }
        Floats reach = f_add(f_select(core.is_segment, f_abs(along_segment), across_box), grown);
        reach = f_mul_add(f_abs(centre.at[k]), f_splat(2 * FLT_EPSILON), reach);
        box[k] = f_sub(centre.at[k], reach);
        box[DIM + k] = f_add(centre.at[k], reach);
    }
}

// A character or a dynamic body also touches what is near it.
ALWAYS_INLINE void add_margins(const World *world, const uint32_t *colliders, uint32_t count) {
    float margin = (float)world_length(world, MARGIN);
    for (uint32_t i = 0; i < count; i++) {
        Box *box = &world->broad.items.boxes.at[colliders[i]];
        *box = box_grown(*box, margin);
    }
}

// Other threads have read these since they were last written, and must give them up.
ALWAYS_INLINE void claim_lines(const World *world, const uint32_t *colliders) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        PREFETCH_TO_WRITE(&world->solids.at[colliders[lane]].pose);
        if (sizeof(Solid) > CACHE_LINE)
            PREFETCH_TO_WRITE(&world->solids.at[colliders[lane]].body);
        PREFETCH_TO_WRITE(&world->broad.items.boxes.at[colliders[lane]]);
    }
}

ALWAYS_INLINE void place_some(World *world, Slots slots) {
    const void *bodies[LANES];
    void *solids[LANES], *boxes[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        Solid *solid = solids[lane] = world->solids.at + slots.first + slots.past[lane];
        bodies[lane] = &world->motions.at[solid->body];
        boxes[lane] = world->broad.items.boxes.at + slots.first + slots.past[lane];
    }
    Poses body = gather_poses(bodies, offsetof(Motion, now.pose));
    Poses poses = poses_on(world, slots, &body);
    Floats box[2 * DIM];
    bound((const void *const *)solids, &poses, box);
    scatter_poses(solids, offsetof(Solid, pose), &poses);
    f_scatter(boxes, 0, 2 * DIM, box);
}

static void place_colliders(World *world, const uint32_t *colliders, uint32_t count) {
    for (uint32_t i = 0; i < count; i += LANES) {
        if (world->broad.jobs.threads.count > 1 && i + AHEAD + LANES <= count)
            claim_lines(world, colliders + i + AHEAD);
        uint32_t spare[LANES];
        const uint32_t *slots = fill_lanes(colliders + i, count - i, spare);
        if (come_in_a_row(slots, 1))
            place_some(world, (Slots){slots[0], lane_numbers()});
        else
            place_some(world, (Slots){0, slots});
        if (responds(world->solids.at[colliders[i]].type))
            add_margins(world, colliders + i, min_u32(count - i, LANES));
    }
}

const MotionKernels KERNELS_NAME(INTERNAL(motion_kernels)) = {advance_bodies, place_colliders};
