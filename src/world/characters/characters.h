// Bodies of type TAC_CHARACTER: what the rest of the world tells them, and asks of them.
#ifndef TACTUS_WORLD_CHARACTERS_CHARACTERS_H
#define TACTUS_WORLD_CHARACTERS_CHARACTERS_H

#include "base/slot_set.h"
#include "math/vector.h"

// Something that a character ran into or stood on in the last step.
typedef struct {
    uint32_t character; // its body
    uint32_t collider;
    Vec point;
    Vec normal;   // out of the collider
    Vec velocity; // that the character was trying, its fall included
    bool is_floor;
} Bump;

// What a character carries from one step to the next.
typedef struct {
    Vec walk;            // its velocity as it was set, less any jump
    Vec flight;          // its jump or fall, and what it took along from the floor that it left
    Vec tried;           // in the last step
    bool drops;          // in the next
    bool is_new;         // it has been made, enabled or teleported since the last step
    bool floor_has_left; // since the last step, the game has put it out of reach
    TAC(move) report;
    uint32_t task, first_bump; // where its report's bumps are
} Stance;

typedef struct {
    Stance now, before; // so that a step can be undone, or one character's part of it
    // The rest is for the step that is running.
    Vec old_velocity;
    Dvec start, end;    // of its own move, from where other bodies have left it
    Dvec push;          // how far they pushed it
    Vec floor_velocity; // at its feet
    bool has_arrived;   // it is new, and has already left the walls that it was put in
    bool is_waiting;    // to move again, after those that it may have met
} Character;

typedef struct Limb Limb;
typedef ARRAY(TAC(bump)) BumpArray;

// What one task works with.
typedef struct {
    _Alignas(CACHE_LINE) ARRAY(Limb) limbs;
    BumpArray bumps, old_bumps;
    bool failed; // for want of memory
} Workbench;

// Zeroed, there are none.
typedef struct {
    SlotSet bodies; // the enabled characters
    ARRAY(Bump) bumps;
    ARRAY(Character) all;     // by slot, and only as long as it has to be
    ARRAY(Workbench) benches; // one for each thread
    U32Array queue;           // scratch
} Characters;

// Makes room for the body in `slot` to be a character, so that refresh_character() cannot fail.
#define reserve_character INTERNAL(reserve_character)
bool reserve_character(TAC(world) *world, uint32_t slot);

// For a character that is new, or was enabled or disabled. `active` is false too when it is
// destroyed, or becomes something else.
#define refresh_character INTERNAL(refresh_character)
void refresh_character(TAC(world) *world, uint32_t slot, bool active);

// The game has just set a character's position or its velocity.
#define character_teleported INTERNAL(character_teleported)
void character_teleported(TAC(world) *world, uint32_t slot);

#define character_steered INTERNAL(character_steered)
void character_steered(TAC(world) *world, uint32_t slot);

// The game has just changed a collider, which may leave those that stood on it behind.
#define floor_changed INTERNAL(floor_changed)
void floor_changed(TAC(world) *world, uint32_t collider);

// Whether the character in `slot` stood on the body `ground` after the last step.
#define character_stands_on INTERNAL(character_stands_on)
bool character_stands_on(const TAC(world) *world, uint32_t slot, uint32_t ground);

// The velocity that it tried in the last step, its fall included.
#define character_tried_velocity INTERNAL(character_tried_velocity)
Vec character_tried_velocity(const TAC(world) *world, uint32_t slot);

// Runs once the other bodies have moved, if the step takes any time. It sets each character's
// World.starts, and lists the bumps in an order that does not depend on the threads.
#define move_characters INTERNAL(move_characters)
bool move_characters(TAC(world) *world);

// Undoes move_characters(), whether that failed or not.
#define unmove_characters INTERNAL(unmove_characters)
void unmove_characters(TAC(world) *world);

#define free_characters INTERNAL(free_characters)
void free_characters(TAC(world) *world);

#endif
