// Do two turned polygons overlap, and what is the shortest way out? This is the question that the
// separating axis theorem (SAT) answers.
#include <math.h>
#include <stdio.h>
#include <tactus/tactus.h>

int main(void) {
    tac2_vec corners[] = {{0, -1}, {3, -2}, {3, 2}, {0, 1}};
    tac_error error = {0};
    tac2_shape wedge = tac2_hull(&(tac2_hull_desc){corners, 4}, &error); // tac2_polygon if concave
    if (error.status != TAC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    tac2_shape crate = tac2_box((tac2_vec){2, 2});
    tac2_pose square = {0}, diamond = {.rotation = tac2_rotation_of(0.7853982f)};
    tac2_pose wedge_at = {.position = {1.2f, 0}};

    // Square, the crate reaches x = 1. Turned by 45 degrees, its corner reaches the root of 2.
    bool square_hits = tac2_overlap(&crate, square, &wedge, wedge_at, NULL);
    tac2_contact contact = tac2_collide(&crate, diamond, &wedge, wedge_at, NULL);
    printf("Square, it %s. Turned, the wedge must move %.3f along (%.0f, %.0f).\n",
           square_hits ? "hits" : "misses", contact.depth, contact.normal.x, contact.normal.y);

    tac2_shape_release(&wedge);
    bool right = fabsf(contact.depth - (sqrtf(2) - 1.2f)) < 1e-3f && contact.normal.x > 0.999f;
    return !square_hits && right ? 0 : 1;
}
