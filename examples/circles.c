// Do two circles overlap? How far apart are they, and when would a quick one hit?
#include <math.h>
#include <stdio.h>
#include <tactus/tactus.h>

int main(void) {
    tac2_pose cue = {.position = {0, 0}}, target = {.position = {6, 8}}; // 10 apart

    // Yes or no takes one inline call.
    bool overlap = tac2_circles_overlap(cue.position, 1, target.position, 1);

    tac2_shape ball = tac2_circle(1);
    tac2_gap gap = tac2_distance(&ball, cue, &ball, target, NULL);
    printf("Overlap: %d. The gap is %g.\n", overlap, gap.distance);

    // This motion ends beyond the target, so a test at its end would miss. A sweep does not.
    tac2_cast cast = tac2_sweep(&ball, cue, (tac2_vec){12, 16}, &ball, target, NULL);
    printf("It hits after %g of its motion, at (%g, %g).\n", cast.fraction, cast.point.x,
           cast.point.y);

    return !overlap && fabsf(gap.distance - 8) < 1e-3f && fabsf(cast.fraction - 0.4f) < 1e-3f ? 0
                                                                                              : 1;
}
