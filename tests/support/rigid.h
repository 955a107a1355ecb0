// What the tests of rigid bodies share: worlds with gravity, and flat ground of every kind.
#ifndef TACTUS_TESTS_RIGID_H
#define TACTUS_TESTS_RIGID_H

#include "math/spin.h"
#include "support/worlds.h"

#define DT (1.0f / 60)
#define G 10.0f

typedef TAC(material) Material;
typedef TAC(physics) Physics;

static const Material ice = {.friction = TAC_ZERO};

static inline World *falling_world(void) { return strict_world((WorldDesc){.gravity.y = -G}); }

static inline Shape box_of_size(float x, float y) { return TAC(box)(vec_xyz(x, y, x)); }

static inline Shape upright_capsule(float half, float radius) {
    return TAC(capsule)(vec_xyz(0, -half, 0), vec_xyz(0, half, 0), radius);
}

static inline Rotation about_z(float radians) {
    return rotation_advanced(rotation_normalized((Rotation){0}), spin_xyz(0, 0, radians), 1);
}

static inline Thing add_dynamic(World *world, Vec position, Shape shape, Material material) {
    return add_thing(world, (BodyDesc){TAC_DYNAMIC, position},
                     (ColliderDesc){shape, .material = material});
}

// Its top passes through the origin, and rises by `slope` radians toward +x.
static inline Thing add_ground(World *world, float slope, Material material) {
    return add_thing(
        world, (BodyDesc){.rotation = about_z(slope)},
        (ColliderDesc){box_of_size(200, 1), .offset.position.y = -0.5f, .material = material});
}

// Walls a hundredth thick, four units from the origin on each axis.
static inline void add_room(World *world) {
    for (int side = 0; side < 2 * DIM; side++) {
        float size[3] = {9, 9, 9}, at[3] = {0};
        size[side / 2] = 0.01f;
        at[side / 2] = side % 2 ? 4 : -4;
        add_thing(world, (BodyDesc){.position = vec_from(at)},
                  (ColliderDesc){TAC(box)(vec_from(size))});
    }
}

static inline BodyDesc state_of(const World *world, Thing thing) {
    return TAC(body_get)(world, thing.body);
}

// Returns how many events of these types there were.
static inline int run(World *world, int steps, unsigned types) {
    int count = 0;
    for (int i = 0; i < steps; i++) {
        Events events = step(world, DT);
        for (size_t k = 0; k < events.count; k++)
            count += (events.events[k].type & types) != 0;
    }
    return count;
}

typedef struct {
    Dvec linear;
    Dspin angular; // about the origin
    double energy; // with that of its height, under `gravity`
} Momentum;

static inline Momentum momentum_of(const World *world, const Thing *things, int count,
                                   double gravity) {
    Momentum sum = {0};
    for (int i = 0; i < count; i++) {
        BodyDesc body = state_of(world, things[i]);
        TAC(mass) mass = TAC(body_mass)(world, things[i].body);
        Frame frame = frame_of((Pose){body.position, body.rotation});
        Tensor local = widen_tensor(&mass.inertia), inertia = tensor_to_world(&frame, &local);
        Dvec centre = point_to_world(&frame, widen(mass.centre));
        Dvec linear = times(widen(body.velocity), mass.mass);
        Dspin spin = widen_spin(body.angular_velocity), own = tensor_apply(&inertia, spin);
        sum.linear = add(sum.linear, linear);
        sum.angular = spin_advance(spin_advance(sum.angular, own, 1), moment_of(centre, linear), 1);
        sum.energy += (dot(linear, widen(body.velocity)) + spin_dot(own, spin)) / 2 +
                      mass.mass * gravity * centre.at[1];
    }
    return sum;
}

// Ground whose top is y = 0, from -4 to 20 on x, and from -4 to 4 on z, with a seam at every unit.
typedef enum { SEPARATE_BOXES, CELLS, SURFACE, OTHER_KIND, PAVING_COUNT } Paving;
enum { PAVED_LENGTH = 24, PAVED_WIDTH = DIM == 2 ? 1 : 8 };

#if DIM == 2
static inline Shape paved_shape(Paving paving) {
    uint32_t cells[2 * PAVED_LENGTH];
    Vec points[2 * PAVED_LENGTH + 2];
    for (int i = 0; i < 2 * PAVED_LENGTH; i++)
        cells[i] = 1;
    for (int i = 0; i <= PAVED_LENGTH; i++) {
        points[i] = (Vec){(float)i, 2};
        points[2 * PAVED_LENGTH + 1 - i] = (Vec){(float)i, (float)(i % 2)};
    }
    if (paving == CELLS)
        return tac2_tilemap(&(tac2_tilemap_desc){PAVED_LENGTH, 2, cells}, NULL);
    if (paving == SURFACE)
        return tac2_chain(&(tac2_chain_desc){points, PAVED_LENGTH + 1}, NULL);
    return tac2_polygon(&(tac2_polygon_desc){points, LENGTH(points)}, NULL);
}
#else
static inline Shape paved_shape(Paving paving) {
    enum { ACROSS = PAVED_LENGTH + 1, SAMPLES = ACROSS * (PAVED_WIDTH + 1) };
    uint8_t cells[2 * PAVED_LENGTH * PAVED_WIDTH];
    float heights[SAMPLES];
    Vec vertices[SAMPLES];
    uint32_t indices[6 * SAMPLES], *next = indices;
    memset(cells, 1, sizeof cells);
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t x = i % ACROSS, z = i / ACROSS;
        heights[i] = 2;
        vertices[i] = (Vec){(float)x, 2, (float)z};
        const uint32_t quad[] = {i, i + ACROSS, i + 1, i + 1, i + ACROSS, i + ACROSS + 1};
        for (int k = 0; k < 6 && x < PAVED_LENGTH && z < PAVED_WIDTH; k++)
            *next++ = quad[k];
    }
    if (paving == CELLS)
        return tac3_voxels(&(tac3_voxels_desc){PAVED_LENGTH, 2, PAVED_WIDTH, cells}, NULL);
    if (paving == SURFACE)
        return tac3_mesh(
            &(tac3_mesh_desc){vertices, SAMPLES, indices, (size_t)(next - indices) / 3}, NULL);
    return tac3_heightfield(&(tac3_heightfield_desc){heights, ACROSS, PAVED_WIDTH + 1}, NULL);
}
#endif

// The whole is turned by `slope` about the origin. Returns its last collider.
static inline Thing pave(World *world, Paving paving, float slope) {
    Thing last = {0};
    BodyDesc body = {.rotation = about_z(slope)};
    for (int i = 0; paving == SEPARATE_BOXES && i < PAVED_LENGTH * PAVED_WIDTH; i++) {
        int x = i % PAVED_LENGTH, z = i / PAVED_LENGTH;
        last = add_thing(
            world, body,
            (ColliderDesc){box_of_size(1, 1), {vec_xyz((float)x - 3.5f, -0.5f, (float)z - 3.5f)}});
    }
    if (paving == SEPARATE_BOXES)
        return last;
    Shape shape = paved_shape(paving);
    last = add_thing(world, body, (ColliderDesc){shape, {vec_xyz(-4, -2, -4)}});
    TAC(shape_release)(&shape);
    return last;
}

#endif
