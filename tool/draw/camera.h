// From the world to the picture. There is no perspective, so a length looks the same everywhere.
#ifndef TACTUS_TOOL_CAMERA_H
#define TACTUS_TOOL_CAMERA_H

#include "draw/point.h"
#include "options.h"

typedef struct {
    Up up;
    double yaw, pitch;             // in degrees; both 0 in 2D
    Point right, down, toward_eye; // in the world; aim_camera() sets them
    Point target;                  // what is in the middle
    double scale;                  // pixels for each unit
    double width, height;          // of the part of the picture that shows the scene
} Camera;

// With no turn, x is to the right. A positive yaw takes the eye toward +x, and a positive pitch up.
void aim_camera(Camera *camera, double yaw, double pitch);

// The result is in pixels, its z too.
Point project(const Camera *camera, Point world);
Point unproject(const Camera *camera, Point picture);

// The move in the world that is seen as this one in the picture.
Point world_move(const Camera *camera, Point pixels);

// Multiplies the scale, within what floats can show, and keeps what is at `pixel` there.
void zoom_camera(Camera *camera, double factor, Point pixel);

// A box around what can be seen of `scene`.
Extent seen_region(const Camera *camera, Extent scene);

#endif
