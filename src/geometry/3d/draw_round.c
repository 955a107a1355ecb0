// Spheres, capsules and cylinders, as bands around an axis.
#include "base/trig.h"
#include "geometry/3d/draw_parts.h"

enum { MOST_SIDES = 64 };

// A circle around a rod's axis.
typedef struct {
    double height, radius;
} Ring;

Rod rod_between(const Frame *frame, Dvec from, Dvec to, double radius) {
    Dvec along = subtract(to, from);
    Frame own = frame_at(from);
    if (magnitude(along) > 0) {
        own.axis[1] = normalized(along);
        own.axis[2] = normalized(perpendicular(own.axis[1]));
        own.axis[0] = cross(own.axis[1], own.axis[2]);
    }
    return (Rod){frame_within(frame, own), length_of(along), radius};
}

static int sides_of(const Pen *pen, const Rod *rod) {
    // A face of a dome strays along both of its sides.
    return circle_sides(pen, 2 * rod->radius, MOST_SIDES);
}

// Rising numbers run counter-clockwise, seen from the far end.
static Dvec ring_point(const Rod *rod, Ring ring, int number, int sides) {
    const Frame *frame = &rod->frame;
    Dvec out = turned_toward(frame->axis[2], frame->axis[0], 2 * PI * (number % sides) / sides);
    return advance(advance(frame->origin, frame->axis[1], ring.height), out, ring.radius);
}

// The rings of the dome at one end: number 0 is its rim, and a quarter of `sides` its tip.
static Ring dome_ring(const Rod *rod, bool far, int number, int sides) {
    double sine, cosine;
    tac_sine_cosine(2 * PI * number / sides, &sine, &cosine);
    return (Ring){far ? rod->length + rod->radius * sine : -rod->radius * sine,
                  4 * number == sides ? 0 : rod->radius * cosine};
}

static void draw_band(const Pen *pen, const Rod *rod, Ring low, Ring high) {
    int sides = sides_of(pen, rod);
    Fan fan = {.pen = pen};
    for (int i = 0; i < sides && pen->desc.face; i++) {
        fan_add(&fan, ring_point(rod, low, i, sides));
        fan_add(&fan, ring_point(rod, low, i + 1, sides));
        fan_add(&fan, ring_point(rod, high, i + 1, sides));
        fan_add(&fan, ring_point(rod, high, i, sides));
        fan_finish(&fan);
    }
}

void draw_tube(const Pen *pen, const Rod *rod) {
    if (rod->length > 0)
        draw_band(pen, rod, (Ring){0, rod->radius}, (Ring){rod->length, rod->radius});
}

void draw_domes(const Pen *pen, const Rod *rod) {
    int sides = sides_of(pen, rod);
    for (int i = 0; i < sides / 4; i++) {
        draw_band(pen, rod, dome_ring(rod, false, i + 1, sides), dome_ring(rod, false, i, sides));
        draw_band(pen, rod, dome_ring(rod, true, i, sides), dome_ring(rod, true, i + 1, sides));
    }
}

static void draw_rim(const Pen *pen, const Rod *rod, double height) {
    int sides = sides_of(pen, rod);
    Ring ring = {height, rod->radius};
    for (int i = 0; i < sides; i++)
        draw_line(pen, ring_point(rod, ring, i, sides), ring_point(rod, ring, i + 1, sides));
}

// Four lines from one ring to another.
static void draw_ribs(const Pen *pen, const Rod *rod, Ring from, Ring to) {
    for (int i = 0; i < 4; i++)
        draw_line(pen, ring_point(rod, from, i, 4), ring_point(rod, to, i, 4));
}

static void draw_barrel(const Pen *pen, const Rod *rod) {
    draw_tube(pen, rod);
    draw_rim(pen, rod, 0);
    if (rod->length > 0) {
        draw_rim(pen, rod, rod->length);
        draw_ribs(pen, rod, (Ring){0, rod->radius}, (Ring){rod->length, rod->radius});
    }
}

void draw_capsule(const Pen *pen, const Rod *rod) {
    int sides = sides_of(pen, rod);
    draw_barrel(pen, rod);
    draw_domes(pen, rod);
    for (int far = 0; far < 2; far++)
        for (int i = 0; i < sides / 4; i++)
            draw_ribs(pen, rod, dome_ring(rod, far, i, sides), dome_ring(rod, far, i + 1, sides));
}

void draw_cylinder(const Pen *pen, const Rod *rod) {
    int sides = sides_of(pen, rod);
    draw_barrel(pen, rod);
    Fan fan = {.pen = pen};
    for (int far = 0; far < 2; far++) {
        Ring ring = {far ? rod->length : 0, rod->radius};
        for (int i = 0; i < sides; i++)
            fan_add(&fan, ring_point(rod, ring, far ? i : sides - i, sides));
        fan_finish(&fan);
    }
}
