// Ordering marks from far to near, by a binary space partition (Fuchs, Kedem and Naylor, 1980). The
// plane of the largest face parts the rest into those behind it and those in front, and cuts those
// that cross it. So a crate is never lost under a floor, and solids can be seen to sink into each
// other. Specks, and the smaller faces of a crowded picture, go by the depths of their middles.
#include "draw/picture.h"

#include <stdlib.h>

#define SMALLEST_SPLITTER 6.0 // square pixels
#define FLUSH 0.03            // how near to a plane a point is in it, in pixels

// Each plane cuts a share of all the marks, so the more of those, the fewer faces may be planes.
enum { MOST_WORK = 10000000, FEWEST_PLANES = 32, MOST_LEVELS = 1000 };

typedef struct {
    Mark mark;
    double area;  // on the screen, or 0 if it may not be a plane
    double depth; // of its middle
} Item;

typedef LIST(Item) Items;

static void add_item(Picture *picture, Items *items, Mark mark, bool may_split) {
    if (!LIST_ROOM(*items, 1)) {
        picture->failed = true;
        return;
    }
    const Point *points = points_of(picture, &mark);
    Item item = {mark, may_split ? normal_of(points, mark.count).z / 2 : 0, 0};
    for (size_t i = 0; i < mark.count; i++)
        item.depth += points[i].z / (double)mark.count;
    items->at[items->count++] = item;
}

static int compare_depths(const void *first, const void *second) {
    const Item *a = first, *b = second;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->mark.first > b->mark.first) - (a->mark.first < b->mark.first);
}

// Moves the items to the picture, as they are.
static void hand_over(Picture *picture, Items items) {
    picture->failed |= !LIST_ROOM(picture->marks, items.count);
    for (size_t i = 0; i < items.count && !picture->failed; i++)
        picture->marks.at[picture->marks.count++] = items.at[i].mark;
    free(items.at);
}

static Plane plane_of(const Picture *picture, const Mark *face) {
    const Point *corners = points_of(picture, face);
    Point normal = normal_of(corners, face->count);
    normal = scaled(normal, 1 / length_of(normal));
    return (Plane){normal, dot(normal, corners[0])};
}

typedef struct {
    Items behind, within, in_front;
} Sides;

static void put_on_its_side(Picture *picture, const Item *item, Plane plane, Sides *sides) {
    Mark mark = item->mark;
    bool may_split = item->area > 0;
    bool behind = false, in_front = false;
    for (size_t i = 0; i < mark.count; i++) {
        double height = dot(plane.normal, points_of(picture, &mark)[i]) - plane.offset;
        behind |= height < -FLUSH;
        in_front |= height > FLUSH;
    }
    Mark back = mark;
    if (!behind || !in_front) {
        add_item(picture,
                 behind     ? &sides->behind
                 : in_front ? &sides->in_front
                            : &sides->within,
                 mark, may_split);
    } else if (cut_mark(picture, &back, (Plane){scaled(plane.normal, -1), -plane.offset}) &&
               cut_mark(picture, &mark, plane)) {
        add_item(picture, &sides->behind, back, may_split);
        add_item(picture, &sides->in_front, mark, may_split);
    }
}

static void order_items(Picture *picture, Items items, size_t levels) {
    size_t largest = 0;
    for (size_t i = 1; i < items.count; i++)
        largest = items.at[i].area > items.at[largest].area ? i : largest;
    if (items.count < 2 || levels == 0 || items.at[largest].area < SMALLEST_SPLITTER) {
        if (items.count > 1)
            qsort(items.at, items.count, sizeof *items.at, compare_depths);
        hand_over(picture, items);
        return;
    }
    Plane plane = plane_of(picture, &items.at[largest].mark);
    Sides sides = {0};
    for (size_t i = 0; i < items.count; i++) {
        if (i == largest) // whose corners were rounded, and may be off their own plane
            add_item(picture, &sides.within, items.at[i].mark, false);
        else
            put_on_its_side(picture, &items.at[i], plane, &sides);
    }
    free(items.at);
    order_items(picture, sides.behind, levels - 1);
    hand_over(picture, sides.within);
    order_items(picture, sides.in_front, levels - 1);
}

static int compare_areas(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a < b) - (a > b);
}

static void let_only_the_largest_split(Items items) {
    size_t planes = FEWEST_PLANES + MOST_WORK / (items.count + 1);
    double *areas = planes < items.count ? malloc(items.count * sizeof *areas) : NULL;
    if (!areas)
        return;
    for (size_t i = 0; i < items.count; i++)
        areas[i] = items.at[i].area;
    qsort(areas, items.count, sizeof *areas, compare_areas);
    for (size_t i = 0; i < items.count; i++)
        if (items.at[i].area <= areas[planes])
            items.at[i].area = 0;
    free(areas);
}

void order_by_depth(Picture *picture) {
    Items items = {0};
    for (size_t i = 0; i < picture->marks.count; i++)
        add_item(picture, &items, picture->marks.at[i], true);
    picture->marks.count = 0;
    let_only_the_largest_split(items);
    order_items(picture, items, MOST_LEVELS);
}
