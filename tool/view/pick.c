// Picking from the picture itself, so that a click gets what it is seen to be on.
#include "view/viewer.h"

#define REACH 4.0 // pixels

// From `pixel` to a line or a face, on the screen.
static double distance_to(const Point *points, size_t count, Point pixel) {
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        Point along = minus(points[(i + 1) % count], points[i]), offset = minus(pixel, points[i]);
        along.z = offset.z = 0;
        double square = dot(along, along);
        double share = square > 0 ? clamped(dot(offset, along) / square, 0, 1) : 0;
        nearest = fmin(nearest, length_of(minus(offset, scaled(along, share))));
    }
    return face_holds(points, count, pixel) ? 0 : nearest;
}

size_t body_at(const Picture *picture, Point pixel) {
    size_t body = NO_BODY;
    double nearest = REACH;
    for (size_t i = picture->marks.count; i-- > 0 && nearest > 0;) {
        const Mark *mark = &picture->marks.at[i];
        if (mark->body == NO_BODY)
            continue;
        double distance = distance_to(points_of(picture, mark), mark->count, pixel);
        // A line on top is picked at its own width, though there is a face under it.
        distance = fmax(distance - mark->ink.width, 0);
        if (distance < nearest) {
            nearest = distance;
            body = mark->body;
        }
    }
    return body;
}
