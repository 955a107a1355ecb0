// A user of the io library, which sees the headers as a binding generator does. Its argument is
// the version that the build system knows.
#define TAC_NO_INLINE
#include <string.h>
#include <tactus/io.h>

int main(int count, char **arguments) {
    tac_scene *scene = tac_scene_load("demo/scene.json", NULL, NULL);
    bool stepped = scene && tac_scene_step(scene, NULL) == TAC_OK;
    tac_scene_destroy(scene);

    tac2_vec origin = {0, 0}, corner = {3, 4};
    bool twins_work =
        tac2_circles_overlap(origin, 3, corner, 3) && !tac2_circles_overlap(origin, 2, corner, 3);
    bool same_version = count == 2 && strcmp(tac_version(), arguments[1]) == 0;
    return stepped && twins_work && same_version ? 0 : 1;
}
