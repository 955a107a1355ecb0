/// @file
/// Characters in 3D: moving a shape so that it slides along what it meets, as one call or as a
/// body of type #TAC_CHARACTER.
///
/// The part of such a body's velocity that is across gravity is its walk, which it tries anew at
/// each step. Setting a velocity with a part along gravity, or against it, replaces the speed of
/// its fall or jump, once. Setting one with no such part leaves that speed alone. tac3_body_get()
/// gives the walk and that speed together.
#ifndef TACTUS_3D_CHARACTER_H
#define TACTUS_3D_CHARACTER_H

#include "world.h"

/// Something that a character ran into, or stands on.
typedef struct tac3_bump {
    tac3_vec point;
    tac3_vec normal; ///< Toward the character.
    tac3_party other;
} tac3_bump;

/// How a move ended.
typedef struct tac3_move {
    tac3_vec position;
    bool on_floor;   ///< It ends standing on `floor`.
    bool on_wall;    ///< It ran into `wall`, which is neither a floor nor a ceiling.
    bool on_ceiling; ///< It ran into `ceiling`, which ends a jump.
    bool crushed;    ///< A kinematic body or a character is in it, and it has no room to give way.
    tac3_bump floor, wall, ceiling; ///< The last of each kind, or zeroed.
    size_t bump_count;              ///< Of all kinds.
    TAC_RESERVED(4);
} tac3_move;

typedef struct tac3_move_desc {
    tac3_vec motion; ///< Its fall included. An upward part is a jump.
    tac3_vec up;     ///< Of any length. With none it only slides, and everything is a wall.
    tac_gait gait;
    tac3_filter filter; ///< What blocks it. By default, triggers do not.
    bool was_on_floor; ///< The last move's `on_floor`: it then takes steps, and follows the ground.
    bool drop;         ///< Drops through the one-way ledge that it stands on, if it does.
    TAC_RESERVED(8);
} tac3_move_desc;

/// Finds where a convex `shape` ends if it leaves whatever it is in, and then moves and slides.
/// It writes as many `bumps` as fit, in the order that they came. It is a query: it changes
/// nothing. If it fails, the result has the position of `pose`.
TAC_API tac3_move tac3_world_move(const tac3_world *world, const tac3_shape *shape, tac3_pose pose,
                                  const tac3_move_desc *desc, tac3_bump *bumps, size_t capacity);

/// The same report for a character's last step. Creating, teleporting or enabling it clears that.
TAC_API tac3_move tac3_character_get(const tac3_world *world, tac3_body character, tac3_bump *bumps,
                                     size_t capacity);

/// Has a character drop, in the next step, through the one-way ledge that it stands on, if it does.
TAC_API tac_status tac3_character_drop(tac3_world *world, tac3_body character);

#endif
