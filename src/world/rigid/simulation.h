// What a world keeps for its rigid bodies. rigid.h has what it does with them.
//
// Contacts are found anew in each step, in the order of their keys, and take their forces from
// those of the last. So there is no graph to keep up, and a step that fails has spoilt nothing.
#ifndef TACTUS_WORLD_RIGID_SIMULATION_H
#define TACTUS_WORLD_RIGID_SIMULATION_H

#include "base/slot_set.h"
#include "dynamics/solver.h"
#include "geometry/seams.h"
#include "math/spin.h"

typedef TAC(physics) Physics;

#define TIME_TO_SLEEP 0.5f

// The manifolds of a step, in the order of their keys. A pair of colliders can have several.
typedef struct {
    U64Array keys;
    ARRAY(Link) links;
} Contacts;

// Bodies that fell asleep together, and their contacts: one block of memory.
typedef struct Island Island;
struct Island {
    Island *next_woken;
    uint32_t *bodies, body_count;
    Contacts contacts;
    Manifold *manifolds;
};

// A body's mass and its sizes, in its own frame.
typedef struct {
    float mass;
    Vec centre;
    Inertia inertia, inverse_inertia;
    float thinness; // how far the middle of its thinnest collider is from its surface; a concave
                    // one counts by its thickest piece
    float skin;     // the gap that it keeps, to make up that much
    float span;     // how far a turn of one radian can move its surface outward
    float reach;    // how far it can move any of its points
} Heft;

// How a body moved in the last step.
typedef struct {
    bool is_known; // it moved just as the solver said, and nothing has been done to it since
    Vec motion;
    float sway;
} Stir;

typedef struct {
    Physics physics; // as it was given
    Heft heft;
    bool weighed; // whether `heft` is up to date
    bool asleep;
    Vec force;
    Spin torque;
    float rest_time;
    Stir stir;
    Island *island; // that it sleeps in, or has left since the last step
} Rigid;

// What an awake body is about to do, if nothing stops it.
typedef struct {
    Dvec centre;
    Vec motion;
    float sway; // how much farther its turning can take its surface
    float thinness, skin;
    Stir stir;        // the last step's, and once it has moved, this one's
    bool needs_guard; // it may have gone through something
    bool was_stopped; // by the guard
    float rest_time;  // once this step is over
    Vec old_velocity; // for undoing the step
    Spin old_spin;
} Course;

// An awake body, while islands are worked out.
typedef struct {
    uint32_t root; // a place
    uint32_t body_count, contact_count;
    bool restless;
    Island *island;
} Kin;

typedef struct ContactPatch ContactPatch;

// Where one task makes its contacts.
typedef struct {
    _Alignas(CACHE_LINE) ARRAY(Manifold) manifolds[2]; // this step's and the last's, by turns
    Contacts contacts;
    ARRAY(NearPiece) near;
    ARRAY(ContactPatch) patches;
    bool failed;
} Workshop;

// Zeroed, there is no rigid body.
typedef struct {
    int substeps;
    TAC(contact_hook) *hook;
    void *hook_context;

    ARRAY(Rigid) rigids; // by slot, and only as long as it has to be
    SlotSet awake;       // a body's place here is its number in the solver
    uint32_t sleepers;
    Island *woken; // since the last step

    ARRAY(Course) courses; // by place
    U32Array colliders;    // the enabled ones of the awake bodies
    U64Array pairs, sort_scratch;
    bool has_other_pairs; // whether the search for those met any that are not the solver's
    Workshop *workshops;  // one for each thread
    bool moved;           // whether this step has moved the awake bodies
    bool any_rested;      // and left one ready to sleep
    int turn;             // which of their arrays is this step's
    Contacts contacts, last_contacts;
    ARRAY(Kin) kin; // by place
    Solver solver;
} Simulation;

#endif
