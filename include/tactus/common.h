/// @file
/// What 2D and 3D share: errors, memory, threads, layers and the names of kinds.
#ifndef TACTUS_COMMON_H
#define TACTUS_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "limits.h"
#include "linkage.h"

/// The version of these headers.
#define TAC_VERSION "0.1.0"

/// The version of the library that is running, which may be a newer one if it is shared.
TAC_API const char *tac_version(void);

/// A zeroed field means its default. Where the default is not zero, this asks for zero itself.
#define TAC_ZERO (-1e-30f)

/// How a call ended. A call that fails changes nothing.
typedef enum tac_status {
    TAC_OK,
    TAC_ERROR_ARGUMENT, ///< A null pointer, a NaN, a bad size or the like.
    TAC_ERROR_HANDLE,   ///< A handle that is zeroed, stale or from another world; an unknown id.
    TAC_ERROR_MEMORY,   ///< The allocator had no memory.
    TAC_ERROR_LIMIT,    ///< More of something than the library holds.
    TAC_ERROR_FILE      ///< A file that cannot be read or understood.
} tac_status;

/// @cond
// Structs hold enums, and the library's are 32 bits wide.
typedef char tac_needs_fno_short_enums[sizeof(tac_status) == 4 ? 1 : -1];
/// @endcond

/// Why a call failed. A function that takes a `tac_error *` accepts null, and fills it in only when
/// it fails: zero it first to tell a failure from a plain "no".
typedef struct tac_error {
    tac_status status;
    char message[508]; ///< UTF-8: the argument or the place, and the cause.
} tac_error;

/// Hears of each failed call on a world or an index, on the thread that made the call.
typedef void tac_error_fn(const tac_error *error, void *context);

/// Where memory comes from. Zeroed, it is the C library's. One world or index never calls its
/// allocator from two threads at once.
typedef struct tac_allocator {
    void *(*allocate)(size_t size, void *context); ///< Null if there is none. Any alignment.
    void (*release)(void *memory, size_t size, void *context);
    void *context;
} tac_allocator;

/// One of the tasks that a piece of work is split into.
typedef void tac_task_fn(int task, void *work);

/// An engine's own job system. It calls `run(task, work)` for each task from 0 to `count - 1`, in
/// any order and on any threads, and returns when all are done. No task needs another to run.
typedef void tac_parallel_for_fn(int count, tac_task_fn *run, void *work, void *context);

/// How to use several cores. Zeroed, all work is on the calling thread. Results never depend on it.
typedef struct tac_threads {
    /// How many threads work, the calling one included. Without `parallel_for`, the library starts
    /// the others, and they sleep when idle.
    int count;
    tac_parallel_for_fn *parallel_for; ///< Gets at most `count` tasks at a time.
    void *context;
} tac_threads;

/// An instruction set. All give the same bits, so choose one only to test or to measure.
typedef enum tac_simd {
    TAC_SIMD_AUTO,
    TAC_SIMD_SCALAR,
    TAC_SIMD_SSE2, ///< x86-64, as is the next.
    TAC_SIMD_AVX2,
    TAC_SIMD_NEON, ///< arm64.
    TAC_SIMD_WASM  ///< WebAssembly with 128-bit SIMD.
} tac_simd;

/// Whether this build, on this processor, can run `simd`.
TAC_API bool tac_simd_available(tac_simd simd);

/// The lower-case name of `simd`, such as "avx2", or null past the last one.
TAC_API const char *tac_simd_name(tac_simd simd);

/// A set of layers, one bit each. Where a query or a desc takes one, zero means all.
typedef uint64_t tac_layers;

#define TAC_ALL_LAYERS UINT64_MAX
/// The set that holds `layer` alone.
#define TAC_LAYER(layer) ((tac_layers)1 << ((layer)&63))

typedef enum tac_shape_kind {
    TAC_SHAPE_NONE, ///< A zeroed shape, which is also what a failed builder returns.
    TAC_SHAPE_BALL, ///< A circle or a sphere.
    TAC_SHAPE_CAPSULE,
    TAC_SHAPE_BOX,
    TAC_SHAPE_HULL,
    TAC_SHAPE_CYLINDER, ///< 3D only.
    TAC_SHAPE_MASK,     ///< 2D only, as are the next three.
    TAC_SHAPE_POLYGON,
    TAC_SHAPE_CHAIN,
    TAC_SHAPE_TILEMAP,
    TAC_SHAPE_VOXELS, ///< 3D only, as are the next two.
    TAC_SHAPE_MESH,
    TAC_SHAPE_HEIGHTFIELD
} tac_shape_kind;

/// How an index, alone or under a world, arranges its boxes. All give the same answers.
typedef enum tac_index_kind {
    TAC_INDEX_AUTO,  ///< Picks, and picks again, by what it measures in the scene.
    TAC_INDEX_SWEEP, ///< Sorts what moves anew each frame, and keeps the rest in a BVH.
    TAC_INDEX_BVH,   ///< A bounding volume hierarchy, eight wide.
    TAC_INDEX_GRID,  ///< Uniform cells, hashed, with no world bounds.
    TAC_INDEX_TREE,  ///< A loose quadtree or octree that grows to fit.
    TAC_INDEX_BRUTE  ///< Tests everything: the reference.
} tac_index_kind;

/// The lower-case name of `kind`, such as "bvh", or null past the last one.
TAC_API const char *tac_index_kind_name(tac_index_kind kind);

/// A box of an index, and how far it is from a point.
typedef struct tac_neighbour {
    uint32_t id;
    float distance;
} tac_neighbour;

/// Two ids of an index.
typedef struct tac_id_pair {
    uint32_t a, b;
} tac_id_pair;

/// The overlapping pairs of an index.
typedef struct tac_id_pairs {
    const tac_id_pair *pairs; ///< The index's own memory, valid until it next finds pairs.
    size_t count;
    size_t unchanged; ///< This many pairs at the front are just as they were last time.
    tac_status status;
} tac_id_pairs;

/// Hears that a ray reaches the box `id` at `distance`. Returns how far the ray goes on from its
/// origin: `reach` to see every box, less to narrow the search, or a negative number to stop.
typedef float tac_ray_fn(uint32_t id, float distance, float reach, void *context);

typedef enum tac_body_type {
    TAC_STATIC,    ///< Has no velocity, and never reports with another static body.
    TAC_KINEMATIC, ///< Follows its velocity; nothing stops it.
    TAC_CHARACTER, ///< Walks at its velocity, falls, and slides along what it meets.
    TAC_DYNAMIC    ///< A rigid body, moved by gravity, forces and its contacts.
} tac_body_type;

/// How a character walks.
typedef struct tac_gait {
    float max_slope;   ///< The steepest floor, in radians: 0.8 by default, or #TAC_ZERO.
    float step_height; ///< The highest step that it mounts.
    TAC_RESERVED(4);
} tac_gait;

/// Ways in which a dynamic body cannot move, on the world's axes. These are bits. In 2D a body
/// turns about z.
typedef enum tac_lock {
    TAC_LOCK_X = 1,
    TAC_LOCK_Y = 2,
    TAC_LOCK_Z = 4,
    TAC_LOCK_TURN_X = 8,
    TAC_LOCK_TURN_Y = 16,
    TAC_LOCK_TURN_Z = 32,
    TAC_LOCK_ROTATION = TAC_LOCK_TURN_X | TAC_LOCK_TURN_Y | TAC_LOCK_TURN_Z
} tac_lock;

/// What happened to a pair of colliders. These are bits, so that a listener can ask for several.
typedef enum tac_event_type {
    TAC_COLLISION_ENTER = 1,
    TAC_COLLISION_STAY = 2,
    TAC_COLLISION_EXIT = 4,
    TAC_TRIGGER_ENTER = 8, ///< A pair reports as a trigger if either collider is one.
    TAC_TRIGGER_STAY = 16,
    TAC_TRIGGER_EXIT = 32,
    TAC_ENTER = TAC_COLLISION_ENTER | TAC_TRIGGER_ENTER,
    TAC_STAY = TAC_COLLISION_STAY | TAC_TRIGGER_STAY,
    TAC_EXIT = TAC_COLLISION_EXIT | TAC_TRIGGER_EXIT,
    TAC_COLLISION = TAC_COLLISION_ENTER | TAC_COLLISION_STAY | TAC_COLLISION_EXIT,
    TAC_TRIGGER = TAC_TRIGGER_ENTER | TAC_TRIGGER_STAY | TAC_TRIGGER_EXIT
} tac_event_type;

/// Why two things touch, do not, or have ceased to.
typedef enum tac_reason {
    TAC_REASON_TOUCHING,
    TAC_REASON_APART,
    TAC_REASON_LAYERS,      ///< Their layers do not collide.
    TAC_REASON_EXCLUDED,    ///< The game excluded this pair of bodies.
    TAC_REASON_BOTH_STATIC, ///< Static bodies do not report with each other.
    TAC_REASON_SAME_BODY,
    TAC_REASON_DISABLED, ///< A body or a collider is switched off.
    TAC_REASON_NO_COLLIDERS,
    TAC_REASON_REMOVED,        ///< An exit only: a body or a collider was destroyed.
    TAC_REASON_TRIGGER_CHANGED ///< An exit only: the pair enters again as the other kind.
} tac_reason;

/// The lower-case name of `reason`, such as "both_static", or null past the last one.
TAC_API const char *tac_reason_name(tac_reason reason);

/// Why two bodies do or do not touch.
typedef struct tac_explanation {
    tac_status status;
    bool touching;
    tac_reason reason;
    char message[500]; ///< A sentence or two for a person, in UTF-8.
} tac_explanation;

/// What a world's last step cost.
typedef struct tac_stats {
    size_t bodies, colliders;
    size_t moved;      ///< Colliders that moved or changed lately, and so were looked at.
    size_t candidates; ///< Pairs of them whose boxes overlap and whose layers collide.
    size_t tests;      ///< Tests of their shapes. A candidate may get none, or several.
    size_t contacts;   ///< Pairs that touch.
    size_t events;
    size_t bytes; ///< Held now, but for built shapes.
    /// Seconds spent moving and bounding, finding candidates, testing them, making the events, and
    /// in listeners.
    double move_time, broad_time, narrow_time, event_time, listener_time;
    size_t awake;  ///< Dynamic bodies that were simulated.
    size_t solved; ///< Their contacts. A pair can have several.
    /// Seconds spent finding those contacts, solving them, and moving characters.
    double contact_time, solve_time, character_time;
    TAC_RESERVED(32);
} tac_stats;

/// What debug drawing shows. These are bits.
typedef enum tac_show {
    TAC_SHOW_SHAPES = 1,
    TAC_SHOW_BOUNDS = 2,   ///< The box that the index holds for each collider.
    TAC_SHOW_CONTACTS = 4, ///< For each pair that touches: its normal, then a cross at its point.
    TAC_SHOW_CELLS = 8     ///< The index's cells, strips or nodes.
} tac_show;

/// Whether a query of a world sees triggers.
typedef enum tac_triggers {
    TAC_TRIGGERS_DEFAULT, ///< Rays and sweeps pass through them; other queries see them.
    TAC_TRIGGERS_INCLUDE,
    TAC_TRIGGERS_SKIP
} tac_triggers;

#endif
