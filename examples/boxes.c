// Do two boxes overlap, and if so, how do I part them?
#include <stdio.h>
#include <tactus/tactus.h>

int main(void) {
    tac2_aabb player = {{0, 0}, {2, 4}}, wall = {{1.5f, -5}, {3, 5}}, floor = {{-5, -1}, {5, 0}};

    // Yes or no takes one inline call. Boxes that only touch do not overlap.
    bool in_wall = tac2_aabbs_overlap(player, wall), in_floor = tac2_aabbs_overlap(player, floor);
    printf("In the wall: %d. In the floor: %d.\n", in_wall, in_floor);

    // For more, make shapes of them. The normal points from the first to the second.
    tac2_shape a = tac2_box_between(wall.min, wall.max);
    tac2_shape b = tac2_box_between(player.min, player.max);
    tac2_contact contact = tac2_collide(&a, (tac2_pose){0}, &b, (tac2_pose){0}, NULL);
    tac2_vec way_out = {contact.normal.x * contact.depth, contact.normal.y * contact.depth};
    printf("Move the player by (%g, %g).\n", way_out.x, way_out.y);

    bool parted = !tac2_overlap(&a, (tac2_pose){0}, &b, (tac2_pose){.position = way_out}, NULL);
    return in_wall && !in_floor && way_out.x == -0.5f && parted ? 0 : 1;
}
