// tactus-bench [WORKLOAD [THREADS] [OPTION...]]: times one workload through the public API, and
// prints a line of JSON. variation.h has the options. With no argument it lists the workloads. With
// --serial-share first, see serial_share.h. With --accuracy first, a workload of rigid bodies also
// says how well they held.
#include "tactus/tactus.h"

#include "workloads.h"

#include "masks.h"
#include "serial_share.h"

enum { RAY_BATCH = 1000 };
_Static_assert(BENCH_RAYS % RAY_BATCH == 0, "every batch is full");

static bool accuracy_wanted;

static void stop_on_error(const tac_error *error, void *context) {
    (void)context;
    if (error->status == TAC_OK)
        return;
    fprintf(stderr, "%s: %s\n", bench.work.name, error->message);
    exit(1);
}

// workloads.h keeps its state in this file, so the drivers are included once for each dimension
// rather than compiled twice.
#define DIM 2
#define TAC(name) tac2_##name
#define OWN(name) name##2

static tac2_vec vec2(const float *v) { return (tac2_vec){v[0], v[1]}; }
static tac2_pose pose2(const Pose *pose) {
    tac2_pose own;
    memcpy(&own.position, pose->p, sizeof own.position);
    memcpy(&own.rotation, pose->q, sizeof own.rotation);
    return own;
}
static tac2_spin spin2(const float *w) { return w[2]; }
static tac2_shape ball2(float radius) { return tac2_circle(radius); }
static void keep2(tac2_vec v, float depth) { bench_keep(v.x, v.y, 0, depth); }

#include "drivers.h"

#undef DIM
#undef TAC
#undef OWN
#define DIM 3
#define TAC(name) tac3_##name
#define OWN(name) name##3

static tac3_vec vec3(const float *v) { return (tac3_vec){v[0], v[1], v[2]}; }
static tac3_pose pose3(const Pose *pose) {
    return (tac3_pose){vec3(pose->p), {pose->q[0], pose->q[1], pose->q[2], pose->q[3]}};
}
static tac3_spin spin3(const float *w) { return vec3(w); }
static tac3_shape ball3(float radius) { return tac3_sphere(radius); }
static void keep3(tac3_vec v, float depth) { bench_keep(v.x, v.y, v.z, depth); }

#include "drivers.h" // NOLINT(readability-duplicate-include)

static void cast_in_batches(const tac3_shape *mesh, tac_error *error) {
    for (int first = 0; first < BENCH_RAYS; first += RAY_BATCH) {
        tac3_ray rays[RAY_BATCH];
        tac3_cast casts[RAY_BATCH];
        for (int i = 0; i < RAY_BATCH; i++)
            rays[i] = ray3(first + i);
        if (!tac3_raycast_batch(rays, RAY_BATCH, mesh, (tac3_pose){0}, casts, error))
            continue;
        for (int i = 0; i < RAY_BATCH; i++)
            if (casts[i].hit)
                bench_hit(casts[i].fraction);
    }
}

static void cast_singly(const tac3_shape *mesh, tac_error *error) {
    static const tac3_pose at_origin;
    for (int i = 0; i < BENCH_RAYS; i++) {
        tac3_cast cast = tac3_raycast(ray3(i), mesh, at_origin, error);
        if (cast.hit)
            bench_hit(cast.fraction);
    }
}

static void run_mesh_rays(void) {
    tac_error error = {0};
    tac3_mesh_desc desc = {(const void *)bench.vertices, (size_t)bench.vertex_count,
                           (const uint32_t *)bench.indices, (size_t)bench.triangle_count};
    tac3_shape mesh = tac3_mesh(&desc, &error);
    while (bench_frame())
        (bench.variation.single ? cast_singly : cast_in_batches)(&mesh, &error);
    tac3_shape_release(&mesh);
    stop_on_error(&error, NULL);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--serial-share") == 0)
        serial_share.wanted = true;
    if (argc > 1 && strcmp(argv[1], "--accuracy") == 0)
        accuracy_wanted = true;
    if (serial_share.wanted || accuracy_wanted) {
        argv[1] = argv[0];
        argc--, argv++;
    }
    bench_open(argc, argv, "tactus",
               "pairs2 pairs3 pairs2-still pairs3-still pairs2-mixed pairs3-mixed swarm2 swarm3 "
               "contact2-circles contact2-boxes contact2-octagons contact3-boxes contact3-hulls "
               "contact3-capsule-box rays2 rays3 meshrays masks64 masks256 pyramid2 pile3");
    static void (*const drivers[2][DYNAMICS + 1])(void) = {
        {run_pairs2, run_swarm2, run_contact2, run_rays2, [MASKS] = run_masks, run_dynamics2},
        {run_pairs3, run_swarm3, run_contact3, run_rays3,
         run_mesh_rays, [DYNAMICS] = run_dynamics3}};
    drivers[bench.work.dim - 2][bench.work.family]();
    report_serial_share();
    return bench_report();
}
