// From manifolds to batches, and back.
#ifndef TACTUS_DYNAMICS_PREPARE_LANES_H
#define TACTUS_DYNAMICS_PREPARE_LANES_H

#include "dynamics/batch_lanes.h"

enum { AHEAD = 32, POINT_FLOATS = sizeof(ManifoldPoint) / sizeof(float) };

ALWAYS_INLINE size_t point_offset(int point) {
    return offsetof(Manifold, points) + (size_t)point * sizeof(ManifoldPoint);
}

// A colour's manifolds lie scattered among the others.
ALWAYS_INLINE void prefetch_manifolds(const Batches *batches, uint32_t first) {
    for (size_t lane = 0; lane < LANES && first + LANES <= batches->count; lane++)
        prefetch_lines(batches->solver->links[batches->order[first + lane]].manifold,
                       offsetof(Manifold, wear));
}

ALWAYS_INLINE void gather_bodies(const Solver *solver, const Link *const links[LANES], Head *head) {
    for (int side = 0; side < 2; side++) {
        const void *records[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint32_t body = min_u32(links[lane]->bodies[side], solver->body_count);
            head->offsets[side][lane] = offset_of_body(body);
            records[lane] = &solver->gives.at[body];
        }
        Floats fields[sizeof(Give) / sizeof(float)];
        f_gather(records, 0, COUNT_OF(fields), fields);
        head->gives[side].inverse_mass = v_of(fields);
        for (int k = 0; k < TENSOR_FLOATS; k++)
            head->gives[side].inverse_inertia[k] = fields[DIM + k];
    }
}

// Friction acts amid the points that are about as near to touching as the nearest.
ALWAYS_INLINE void centre_footprint(Footprint *foot, const Point *points, Vecs arms[][2], int count,
                                    float flat) {
    Floats least = points[0].gap, weights[MAX_CONTACT_POINTS], sum = f_zero();
    for (int i = 1; i < count; i++)
        least = f_min(least, points[i].gap);
    for (int i = 0; i < count; i++) {
        weights[i] =
            f_max(f_sub(f_splat(1), f_scale(f_sub(points[i].gap, least), 1 / flat)), f_zero());
        sum = f_add(sum, weights[i]);
    }
    foot->arms[0] = foot->arms[1] = v_zero();
    foot->radius = f_zero();
    for (int i = 0; i < count; i++) {
        weights[i] = f_div(weights[i], sum);
        for (int side = 0; side < 2; side++)
            foot->arms[side] = v_advance(foot->arms[side], arms[i][side], weights[i]);
    }
    for (int i = 0; i < count; i++)
        foot->radius =
            f_mul_add(v_length(v_sub(arms[i][0], foot->arms[0])), weights[i], foot->radius);
}

ALWAYS_INLINE void prepare_batch(const Batches *batches, const void *const manifolds[LANES],
                                 Head *head) {
    const Tuning *tuning = &batches->solver->tuning;
    Floats fields[FIELD(impulse)], substep = f_splat(tuning->substep);
    f_gather(manifolds, 0, FIELD(impulse), fields);
    Vecs normal = head->normal = v_of(fields + FIELD(normal)), arms[MAX_CONTACT_POINTS][2];
    head->coefficient = fields[FIELD(friction)];
    head->total = head->work = f_zero();
    Motions both[2];
    gather_motions(head, batches->solver->velocities.at, both);
    for (int i = 0; i < batches->point_count; i++) {
        Floats given[POINT_FLOATS]; // two arms, the gap, the drift and the force
        f_gather(manifolds, point_offset(i), POINT_FLOATS, given);
        Point *point = &points_of(head)[i];
        arms[i][0] = v_of(given);
        arms[i][1] = v_of(given + DIM);
        aim_row(&point->row, arms[i], normal, given[2 * DIM + 1],
                f_mul(given[2 * DIM + 2], substep));
        for (int j = 0; j <= i; j++)
            point->couplings[j] =
                coupling(head->gives, &point->row, normal, &points_of(head)[j].row, normal);
        point->row.mass = mass_of(point->couplings[i]);
        point->first_gap = point->gap = given[2 * DIM];
        point->speed = point->top_speed = f_negate(row_speed(&point->row, normal, both));
    }
    Footprint foot;
    foot.normal = normal;
    foot.slip = v_of(fields + FIELD(slip));
    foot.twist_slip = fields[FIELD(twist_slip)];
    foot.grip = v_times(v_of(fields + FIELD(grip)), substep);
    foot.twist = f_mul(fields[FIELD(twist)], substep);
    centre_footprint(&foot, points_of(head), arms, batches->point_count, tuning->flat);
    prepare_friction(&head->friction, &foot, head->gives);
}

static void prepare(const Batches *batches) {
    const Link blank = {&(Manifold){.normal = {1}}, {NONE, NONE}};
    Head *head = (Head *)batches->batches;
    for (uint32_t first = 0; first < batches->count; first += LANES) {
        const Link *links[LANES];
        const void *manifolds[LANES];
        find_links(batches, first, &blank, links);
        for (int lane = 0; lane < LANES; lane++)
            manifolds[lane] = links[lane]->manifold;
        prefetch_manifolds(batches, first + AHEAD);
        gather_bodies(batches->solver, links, head);
        prepare_batch(batches, manifolds, head);
        head = next_batch(head, batches->point_count);
    }
}

static void store(const Batches *batches) {
    Manifold unwanted;
    Floats to_force = f_splat(batches->solver->tuning.inverse_substep);
    Head *head = (Head *)batches->batches;
    for (uint32_t first = 0; first < batches->count; first += LANES) {
        void *manifolds[LANES];
        find_manifolds(batches, first, &unwanted, manifolds);
        prefetch_manifolds(batches, first + AHEAD);
        Floats twist, speed = f_zero(), gap = f_splat(INFINITY);
        for (int i = 0; i < batches->point_count; i++) {
            const Point *point = &points_of(head)[i];
            float forces[LANES], gaps[LANES];
            f_store(forces, f_mul(point->row.impulse, to_force));
            f_store(gaps, point->gap);
            for (int lane = 0; lane < LANES; lane++) {
                ((Manifold *)manifolds[lane])->points[i].force = forces[lane];
                ((Manifold *)manifolds[lane])->points[i].gap = gaps[lane];
            }
            speed = f_max(speed, point->speed);
            gap = f_min(gap, point->gap);
        }
        Vecs grip = v_times(friction_impulse(&head->friction, head->normal, &twist), to_force);
        Floats fields[DIM + 4] = {[DIM] = f_mul(twist, to_force), head->total, speed, gap};
        for (int k = 0; k < DIM; k++)
            fields[k] = grip.at[k];
        f_scatter(manifolds, offsetof(Manifold, grip), DIM + 4, fields);
        head = next_batch(head, batches->point_count);
    }
}

#endif
