/// @file
/// A world in 2D: bodies with colliders, on layers, that report when they start and stop touching.
///
/// A call that fails changes nothing, returns its status or a zeroed result, tells `on_error`, and
/// leaves its message for tac2_world_last_error(). Many threads at once may make the calls that
/// take a `const` world. Any other call needs the world to itself.
#ifndef TACTUS_2D_WORLD_H
#define TACTUS_2D_WORLD_H

#include "index.h"
#include "pair.h"

typedef struct tac2_world tac2_world;

/// A handle. Compare handles by `id`, which is 0 for none, and means nothing else.
typedef struct tac2_body {
    uint64_t id;
} tac2_body;

/// A handle, like a body's.
typedef struct tac2_collider {
    uint64_t id;
} tac2_collider;

/// @name The world
/// @{

typedef struct tac2_world_desc {
    float unit;       ///< The size of a typical object: 1 by default, 32 in a pixel game.
    tac2_vec gravity; ///< Pulls on characters and dynamic bodies. Up is against it.
    int substeps;     ///< Of the rigid bodies' solver: 4 by default, up to 64. More is stiffer.
    tac_index_kind index;
    float cell_size; ///< As in #tac2_index_desc.
    tac_threads threads;
    tac_simd simd;
    tac_allocator allocator;
    tac_error_fn *on_error;
    void *error_context;
    int max_pairs; ///< As in #tac2_index_desc. A step that would pass it fails.
    TAC_RESERVED(15);
} tac2_world_desc;

/// Makes an empty world; `desc` may be null. On failure it tells `on_error` and returns null.
TAC_API tac2_world *tac2_world_create(const tac2_world_desc *desc);

/// Frees a world and all in it, and sends no exits. Null is allowed. A listener cannot call it.
TAC_API void tac2_world_destroy(tac2_world *world);

/// Changes gravity, and wakes every body.
TAC_API tac_status tac2_world_set_gravity(tac2_world *world, tac2_vec gravity);

/// The latest failure of a call on `world`.
TAC_API tac_error tac2_world_last_error(const tac2_world *world);

/// Moves the bodies on by `dt` seconds, finds what touches, and calls the listeners.
/// With a `dt` of 0 nothing moves. A listener cannot call it.
TAC_API tac_status tac2_world_step(tac2_world *world, float dt);

TAC_API tac_stats tac2_world_stats(const tac2_world *world);

/// Where a body is.
typedef struct tac2_placement {
    tac2_body body;
    tac2_pose pose;
    void *user_data;
} tac2_placement;

/// Returns how many bodies the last step moved, and writes as many as fit, as they are now. A
/// renderer need ask after no other body, but for those that the game teleported.
TAC_API size_t tac2_world_moved(const tac2_world *world, tac2_placement *moved, size_t capacity);

/// As tac2_index_cells(), for the index under the world.
TAC_API size_t tac2_world_cells(const tac2_world *world, tac2_cell *cells, size_t capacity);

/// @}
/// @name Layers
/// A layer is a number below #TAC_MAX_LAYERS. Layer 0 is named "default" and always exists.
/// @{

/// Returns the layer of this name, adding it if it is new, or -1 on failure. A new layer collides
/// with all.
TAC_API int tac2_layer_add(tac2_world *world, const char *name);

/// The layer of this name, or -1 if there is none.
TAC_API int tac2_layer_find(const tac2_world *world, const char *name);

/// The name of `layer`, or null if there is none. It lasts as long as the world.
TAC_API const char *tac2_layer_name(const tac2_world *world, int layer);

/// Says whether colliders on two layers, or on one and the same, report with each other.
TAC_API tac_status tac2_layer_set_collides(tac2_world *world, int a, int b, bool collides);

/// The layers that `layer` collides with.
TAC_API tac_layers tac2_layer_collides_with(const tac2_world *world, int layer);

/// @}
/// @name Bodies
/// @{

/// How a dynamic body behaves. A character has its `gravity_scale`, and pushes with its `mass`.
typedef struct tac2_physics {
    float gravity_scale;            ///< 1 by default, or #TAC_ZERO.
    float damping, angular_damping; ///< The share of its velocities that it loses, as a rate.
    float max_speed;                ///< None by default.
    unsigned locks;                 ///< #tac_lock bits.
    bool never_sleeps;
    /// By default these follow from its colliders. A `mass` alone scales their inertia too.
    float mass;
    tac2_inertia inertia; ///< About its centre of mass, in its frame.
    bool has_centre;      ///< Whether to take `centre`.
    tac2_vec centre;      ///< Of mass, in its frame.
    TAC_RESERVED(4);
} tac2_physics;

typedef struct tac2_body_desc {
    tac_body_type type;
    tac2_vec position;
    tac2_rotation rotation;
    tac2_vec velocity;
    tac2_spin angular_velocity; ///< About its origin, or if it is dynamic, its centre of mass.
    bool disabled;              ///< A disabled body neither moves nor touches.
    const char *name;           ///< Of this one body, for messages.
    /// What kind of thing it is, such as "Enemy". The world keeps one copy of each different tag
    /// for as long as it lives.
    const char *tag;
    void *user_data;
    /// It is swept through each step, also against other moving bodies, so that it misses nothing
    /// on its way. Teleports are never swept.
    bool fast;
    tac_gait gait; ///< For a character.
    tac2_physics physics;
    TAC_RESERVED(8);
} tac2_body_desc;

/// Adds a body with no colliders; `desc` may be null.
TAC_API tac2_body tac2_body_create(tac2_world *world, const tac2_body_desc *desc);

/// Destroys a body and its colliders. The next step reports their exits, to its listeners too.
TAC_API tac_status tac2_body_destroy(tac2_world *world, tac2_body body);

/// Whether `body` is a living body of this world. Asking is never an error.
TAC_API bool tac2_body_exists(const tac2_world *world, tac2_body body);

/// A body as it is now. `name` lasts as long as the body. No string is null, even on failure.
TAC_API tac2_body_desc tac2_body_get(const tac2_world *world, tac2_body body);

/// Returns how many colliders a body has, and writes as many as fit, oldest first.
TAC_API size_t tac2_body_colliders(const tac2_world *world, tac2_body body,
                                   tac2_collider *colliders, size_t capacity);

/// Teleports a body, static or not. It meets nothing on the way.
TAC_API tac_status tac2_body_set_position(tac2_world *world, tac2_body body, tac2_vec position);
TAC_API tac_status tac2_body_set_rotation(tac2_world *world, tac2_body body,
                                          tac2_rotation rotation);

/// Has a kinematic body reach `target` in the next step that takes time, at the velocities that
/// this needs, and then stop. Unlike a teleport, it pushes and carries what is in its way.
/// Setting either velocity before then calls it off.
TAC_API tac_status tac2_body_move_to(tac2_world *world, tac2_body body, tac2_pose target);

/// A static body refuses any velocity but zero.
TAC_API tac_status tac2_body_set_velocity(tac2_world *world, tac2_body body, tac2_vec velocity);
TAC_API tac_status tac2_body_set_angular_velocity(tac2_world *world, tac2_body body,
                                                  tac2_spin angular_velocity);

/// A body that becomes static loses its velocities.
TAC_API tac_status tac2_body_set_type(tac2_world *world, tac2_body body, tac_body_type type);

TAC_API tac_status tac2_body_set_fast(tac2_world *world, tac2_body body, bool fast);
TAC_API tac_status tac2_body_set_gait(tac2_world *world, tac2_body body, tac_gait gait);
TAC_API tac_status tac2_body_set_enabled(tac2_world *world, tac2_body body, bool enabled);
TAC_API tac_status tac2_body_set_tag(tac2_world *world, tac2_body body, const char *tag);
TAC_API tac_status tac2_body_set_user_data(tac2_world *world, tac2_body body, void *user_data);

/// Says that two bodies never report with each other, such as a bullet and its shooter, or takes
/// that back. It ends with either body.
TAC_API tac_status tac2_body_set_excluded(tac2_world *world, tac2_body a, tac2_body b,
                                          bool excluded);

/// @}
/// @name Colliders
/// A collider that is changed keeps its handle. A pair that still touches at the next step gets no
/// event.
/// @{

/// What a collider is made of.
typedef struct tac2_material {
    float density;     ///< Mass for each unit of area or volume: 1 by default, or #TAC_ZERO.
    float friction;    ///< 0.6 by default, or #TAC_ZERO. A pair has the geometric mean.
    float restitution; ///< The share of its speed that a bounce keeps. A pair has the larger.
    /// Of its surface, as of a conveyor's belt, in its body's frame.
    tac2_vec surface_velocity;
    TAC_RESERVED(4);
} tac2_material;

typedef struct tac2_collider_desc {
    tac2_shape shape;
    tac2_pose offset; ///< Places the scaled shape in the body's frame.
    tac2_vec scale;   ///< As in tac2_shape_scaled().
    int layer;
    bool trigger;
    bool disabled;
    void *user_data;
    /// Unless zero, the one side from which it is solid, in its body's frame: up, for a ledge. It
    /// blocks only a body that was clear of it on that side.
    tac2_vec one_way;
    tac2_material material;
    TAC_RESERVED(8);
} tac2_collider_desc;

TAC_API tac2_collider tac2_collider_create(tac2_world *world, tac2_body body,
                                           const tac2_collider_desc *desc);

/// Destroys a collider. The next step reports its exits.
TAC_API tac_status tac2_collider_destroy(tac2_world *world, tac2_collider collider);

/// Whether `collider` is a living collider of this world. Asking is never an error.
TAC_API bool tac2_collider_exists(const tac2_world *world, tac2_collider collider);

/// A collider as it is now. Its shape is on loan: retain it to keep it.
TAC_API tac2_collider_desc tac2_collider_get(const tac2_world *world, tac2_collider collider);

/// The body that a collider is on.
TAC_API tac2_body tac2_collider_body(const tac2_world *world, tac2_collider collider);

TAC_API tac_status tac2_collider_set_shape(tac2_world *world, tac2_collider collider,
                                           tac2_shape shape);
TAC_API tac_status tac2_collider_set_offset(tac2_world *world, tac2_collider collider,
                                            tac2_pose offset);
TAC_API tac_status tac2_collider_set_scale(tac2_world *world, tac2_collider collider,
                                           tac2_vec scale);
TAC_API tac_status tac2_collider_set_one_way(tac2_world *world, tac2_collider collider,
                                             tac2_vec one_way);
TAC_API tac_status tac2_collider_set_material(tac2_world *world, tac2_collider collider,
                                              tac2_material material);
TAC_API tac_status tac2_collider_set_layer(tac2_world *world, tac2_collider collider, int layer);
TAC_API tac_status tac2_collider_set_enabled(tac2_world *world, tac2_collider collider,
                                             bool enabled);
TAC_API tac_status tac2_collider_set_user_data(tac2_world *world, tac2_collider collider,
                                               void *user_data);

/// A pair that this turns from a collision into a trigger, or back, exits as one kind and enters as
/// the other.
TAC_API tac_status tac2_collider_set_trigger(tac2_world *world, tac2_collider collider,
                                             bool trigger);

/// @}
/// @name Events
/// Each pair of colliders gets an enter when it starts to overlap, and exactly one exit after it.
/// A collision of a dynamic body or a character also counts resting contact, within about 0.02 of
/// the world's `unit`.
/// @{

/// A collider and its body, by value, so that it can be read after they are gone.
typedef struct tac2_party {
    tac2_body body;
    tac2_collider collider;
    const char *tag; ///< Null only where nothing was met. It lasts as long as the world.
    void *body_data, *collider_data;
    int layer;
    uint32_t part; ///< Of its shape, in a hit or a contact: see `pair.h`. Elsewhere it is 0.
} tac2_party;

typedef struct tac2_event {
    tac_event_type type;
    tac_reason reason; ///< Why an exit happened.
    /// For a body's listener, `self` is on that body. Elsewhere it is the collider made first,
    /// unless the later one took the place of a destroyed one.
    tac2_party self, other;
    tac2_vec point;  ///< In the overlap. This and the rest are zero in an exit.
    tac2_vec normal; ///< From `self` toward `other`.
    float depth;
    /// For a collision of a dynamic body or a character: how fast the two closed along `normal`,
    /// and the impulse with which a dynamic body's contact held them apart in this step.
    float speed, impulse;
} tac2_event;

typedef struct tac2_events {
    const tac2_event *events; ///< The world's own memory, valid until its next step.
    size_t count;
} tac2_events;

/// The last step's exits, then its enters, each in the order of `self` and then of `other`.
/// Last come the pairs that a fast body passed right through, each as an enter and then an exit.
TAC_API tac2_events tac2_world_events(const tac2_world *world);

/// Returns how many pairs touched at the last step, and if they all fit, writes them in the order
/// of the events. Those that began in that step are enters, and the rest are stays. The contact is
/// that of the colliders as they are now: zero if they have been parted since.
TAC_API size_t tac2_world_touching(const tac2_world *world, tac2_event *events, size_t capacity);

/// As tac2_world_touching(), for the pairs of one body, which is each event's `self`.
TAC_API size_t tac2_body_touching(const tac2_world *world, tac2_body body, tac2_event *events,
                                  size_t capacity);

/// Called at the end of a step, on its thread, for exits, then enters, then stays. It may change
/// the world, and destroy bodies; the step's other events still come, with their stale handles.
typedef void tac2_listener(tac2_world *world, const tac2_event *event, void *context);

/// Has `listener` hear the events of these `types`, which are #tac_event_type bits. The same
/// listener and context again replace their `types`, and 0 ends the listening.
TAC_API tac_status tac2_world_listen(tac2_world *world, unsigned types, tac2_listener *listener,
                                     void *context);

/// As tac2_world_listen(), for the events of one body.
TAC_API tac_status tac2_body_listen(tac2_world *world, tac2_body body, unsigned types,
                                    tac2_listener *listener, void *context);

/// @}
/// @name Queries
/// A query sees every change so far, without a step. The layer matrix and exclusions play no part.
/// Those that list their results return how many there are, and write as many as fit.
/// @{

/// Whether a query should see `party`. It may be asked about colliders that the query would miss,
/// in any order. It must not change the world.
typedef bool tac2_predicate(const tac2_party *party, void *context);

/// What a query sees. Zeroed, it sees every enabled collider, but for the default on triggers.
typedef struct tac2_filter {
    tac_layers layers;
    tac_triggers triggers;
    const tac2_body *ignore; ///< Bodies to pass over. A stale handle among them is harmless.
    size_t ignore_count;
    tac2_predicate *predicate;
    void *context;
    bool skip_back_faces; ///< Rays and sweeps pass through chains, meshes and heightfields from
                          ///< behind.
    TAC_RESERVED(3);
} tac2_filter;

/// A #tac2_cast, and what it met.
typedef struct tac2_hit {
    bool hit, back_face;
    float distance, fraction;
    tac2_vec point, normal;
    tac2_party other;
} tac2_hit;

/// The nearest collider along `ray`, by the rules of tac2_raycast(). A tie goes to the collider
/// that would be `self` in an event.
TAC_API tac2_hit tac2_world_raycast(const tac2_world *world, tac2_ray ray, tac2_filter filter);

/// Sets each `hits[i]` to what tac2_world_raycast() gives for `rays[i]`, on the world's threads, so
/// a predicate must be safe to call from several. If a ray is bad, none is cast.
TAC_API tac_status tac2_world_raycast_batch(const tac2_world *world, const tac2_ray *rays,
                                            size_t count, tac2_filter filter, tac2_hit *hits);

/// Whether `ray` hits anything: a line of sight. It stops at the first hit that it finds.
TAC_API bool tac2_world_raycast_any(const tac2_world *world, tac2_ray ray, tac2_filter filter);

/// Each collider along `ray`, nearest first. If not all fit, the nearest do.
TAC_API size_t tac2_world_raycast_all(const tac2_world *world, tac2_ray ray, tac2_filter filter,
                                      tac2_hit *hits, size_t capacity);

/// The first collider that `shape` would overlap as it moves, by the rules of tac2_sweep().
TAC_API tac2_hit tac2_world_sweep(const tac2_world *world, const tac2_shape *shape, tac2_pose pose,
                                  tac2_vec motion, tac2_filter filter);

/// The colliders that `shape` overlaps, in the order of the events.
TAC_API size_t tac2_world_overlap(const tac2_world *world, const tac2_shape *shape, tac2_pose pose,
                                  tac2_filter filter, tac2_party *found, size_t capacity);

/// The colliders that contain `point`, boundary included, in the order of the events.
TAC_API size_t tac2_world_point(const tac2_world *world, tac2_vec point, tac2_filter filter,
                                tac2_party *found, size_t capacity);

/// Finds the `count` colliders that are nearest to `point`, nearest first, and returns how many it
/// found. Each hit has the `distance`, the collider's nearest `point`, and the `normal` there,
/// which is zero if the collider contains `point`.
TAC_API size_t tac2_world_nearest(const tac2_world *world, tac2_vec point, tac2_filter filter,
                                  tac2_hit *hits, size_t count);

/// Says why two bodies, as they are now, would or would not report in a step.
TAC_API tac_explanation tac2_world_explain(const tac2_world *world, tac2_body a, tac2_body b);

/// @}

#endif
