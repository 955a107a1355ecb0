#include "draw/camera.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

// Turns a direction of a world whose y is up into that of the camera's world.
static Point with_up(Up up, Point p) {
    switch (up) {
    case UP_MINUS_Y:
        return (Point){p.x, -p.y, -p.z};
    case UP_Z:
        return (Point){p.x, -p.z, p.y};
    case UP_MINUS_Z:
        return (Point){p.x, p.z, -p.y};
    default:
        return p;
    }
}

void aim_camera(Camera *camera, double yaw, double pitch) {
    camera->yaw = remainder(yaw, 360);
    camera->pitch = clamped(pitch, -90, 90);
    double around = camera->yaw * RADIANS_PER_DEGREE, above = camera->pitch * RADIANS_PER_DEGREE;
    Point eye = {sin(around) * cos(above), sin(above), cos(around) * cos(above)};
    camera->right = with_up(camera->up, (Point){cos(around), 0, -sin(around)});
    camera->toward_eye = with_up(camera->up, eye);
    camera->down = cross(camera->right, camera->toward_eye);
}

static Point middle_of(const Camera *camera) {
    return (Point){camera->width / 2, camera->height / 2};
}

Point project(const Camera *camera, Point world) {
    Point offset = scaled(minus(world, camera->target), camera->scale);
    return plus(middle_of(camera), (Point){dot(offset, camera->right), dot(offset, camera->down),
                                           dot(offset, camera->toward_eye)});
}

Point world_move(const Camera *camera, Point pixels) {
    Point across = plus(scaled(camera->right, pixels.x), scaled(camera->down, pixels.y));
    return scaled(plus(across, scaled(camera->toward_eye, pixels.z)), 1 / camera->scale);
}

Point unproject(const Camera *camera, Point picture) {
    return plus(camera->target, world_move(camera, minus(picture, middle_of(camera))));
}

void zoom_camera(Camera *camera, double factor, Point pixel) {
    Point held = unproject(camera, pixel);
    double rounding = 1e-8 * length_of(held) + 1e-20;
    camera->scale = clamped(camera->scale * factor, 1 / (double)TAC_MAX_COORDINATE, 1 / rounding);
    camera->target = plus(camera->target, minus(held, unproject(camera, pixel)));
}

Extent seen_region(const Camera *camera, Extent scene) {
    const double spare = 4;
    Extent depths = no_extent(), region = no_extent();
    for (int i = 0; i < BOX_CORNERS; i++)
        extend(&depths, is_empty(scene) ? (Point){0} : project(camera, corner_of(scene, i)));
    Extent view = {{-spare, -spare, depths.low.z - spare},
                   {camera->width + spare, camera->height + spare, depths.high.z + spare}};
    for (int i = 0; i < BOX_CORNERS; i++)
        extend(&region, unproject(camera, corner_of(view, i)));
    return region;
}
