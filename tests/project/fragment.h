// What a fragment of code in the manual may take from the game around it.
#ifndef TACTUS_TESTS_FRAGMENT_H
#define TACTUS_TESTS_FRAGMENT_H

#include <stdio.h>
#include <stdlib.h>
#include <tactus/io.h>

extern tac_error error;
extern tac2_world *world;
extern tac2_body hero;
extern tac2_collider collider;
extern tac2_shape level, rock, next_frame;
extern tac2_pose ship_pose, rock_pose;
extern const uint8_t *rgba, *solid;

#endif
