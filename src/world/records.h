// The records in a world's arrays, which are split by which phase of the step reads them.
#ifndef TACTUS_WORLD_RECORDS_H
#define TACTUS_WORLD_RECORDS_H

#include "base/handles.h"
#include "geometry/shape.h"
#include "world/rigid/simulation.h"

typedef TAC(world) World;
typedef TAC(body) BodyHandle;
typedef TAC(collider) ColliderHandle;
typedef TAC(party) Party;
typedef TAC(event) Event;
typedef TAC(hit) Hit;
typedef TAC(filter) Filter;
typedef TAC(material) Material;

// Every tolerance of a world is one of these, times its `unit`.
#define FLUSH 0.001        // surfaces this near to one plane have no seam between them
#define SLOP 0.005         // an overlap or a gap that nobody sees
#define TOUCH_BEGINS 0.015 // resting contact is reported from this gap,
#define TOUCH_ENDS 0.025   // and until this one
#define MARGIN 0.03        // around a character or a dynamic body, in which contacts are looked for

typedef struct {
    Pose pose; // its rotation is of unit length
    // What rounding has left out of the position. Carrying it lets a slow body far from the origin
    // move at all, and keeps any body from drifting.
    Vec carry;
} Whereabouts;

static inline Dvec exact_position(const Whereabouts *where) {
    return add(widen(where->pose.position), widen(where->carry));
}

static inline void put_exactly(Whereabouts *where, Dvec position) {
    where->pose.position = narrow(position);
    where->carry = narrow(subtract(position, widen(where->pose.position)));
}

typedef struct {
    Whereabouts now;
    Vec velocity;
    Spin spin;
} Motion;

typedef struct {
    void *user_data;
    uint32_t first_collider; // of those that live
    // What keeps this slot from reuse: its own life, and each collider that lives or awaits its
    // exits.
    uint32_t holds : HANDLE_SLOT_BITS + 1;
    uint32_t type : 2; // a tac_body_type
    uint32_t enabled : 1, fast : 1;
} Body;

// A collider as the narrow phase and the queries see it.
typedef struct {
    // Scaled, and it holds a reference. For a built shape, `from` and `to` are the corners of a box
    // around it.
    Shape shape;
    Pose pose; // in the world
    uint32_t body;
    uint8_t layer;
    bool trigger;
    uint8_t type; // this and `fast` are its body's
    bool fast : 1, enabled : 1;
} Solid;

// A collider's neighbours on its body. The first one's `previous` is the last. Once it is
// destroyed, `next` links the world's departed, and `previous` its body's.
typedef struct {
    uint32_t previous, next;
} Collider;

// A collider's shape as it was given, but for its geometry, and its scale. Zeroed, it has no scale.
typedef struct {
    Shape shape;
    Vec scale;
} Scaling;

// What only characters and dynamic bodies ask of a collider, as it was given.
typedef struct {
    Vec one_way;
    Material material;
} Finish;

// Where a kinematic body is to be after the next step.
typedef struct {
    SlotSet bodies;
    ARRAY(Pose) poses; // by slot
} Targets;

// Of a pair of colliders that touch.
typedef struct {
    uint32_t seen, began; // steps
    bool trigger;
} Touch;

typedef struct {
    TAC(listener) *call;
    void *context;
    unsigned types; // 0 if it is unused
    uint32_t body;  // NONE for the world's
    uint32_t next;
} Listener;

// What one task of the narrow phase found.
typedef struct {
    _Alignas(CACHE_LINE) U64Array began; // change keys
    U32Array seen;                       // the places of pairs that still touch
    U64Array crossed;                    // the change keys of pairs that met only within the step
    size_t tests;
    bool failed;
} Findings;

// What a body had before the step aimed it at its target.
typedef struct {
    Vec velocity;
    Spin spin;
    uint32_t place; // among the movers, or NONE
} Aim;

typedef struct {
    uint32_t slot, frame;
} LastMove;

// How things stood when the step that is running began: see undo.h.
typedef struct {
    ARRAY(Aim) aims; // in the order of the targets
    ARRAY(LastMove) last_moves;
    uint32_t moves, mover_removals;
    const Island *woken;
} Undo;

#endif
