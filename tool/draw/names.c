// The names of bodies: each on its body where that has room, or else above it, and clear of the
// rest.
#include "draw/sketch.h"

#include <string.h>

// With more bodies than this in sight, only those that have room for their names get them.
enum { CROWD = 40, ROWS_TRIED = 2 * CROWD, PATCH = 6 };

#define LETTERED (NO_BODY - 1)

// The picture in squares of PATCH pixels: the body that is on top in each, NO_BODY or LETTERED.
typedef struct {
    const Sketch *sketch;
    size_t *owners;
    int columns, rows;
} Plan;

// The squares from (left, top) up to, not including, (right, bottom).
typedef struct {
    int left, top, right, bottom;
} Patches;

static Patches patches_under(const Plan *plan, Extent box) {
    return (Patches){(int)clamped(box.low.x / PATCH, 0, plan->columns),
                     (int)clamped(box.low.y / PATCH, 0, plan->rows),
                     (int)clamped(box.high.x / PATCH + 1, 0, plan->columns),
                     (int)clamped(box.high.y / PATCH + 1, 0, plan->rows)};
}

static size_t *owner_at(const Plan *plan, int column, int row) {
    return &plan->owners[(size_t)row * (size_t)plan->columns + (size_t)column];
}

// A face takes the squares whose middles it holds, but a see-through one leaves what is behind it.
// A contact keeps names off those around it.
static void plot_mark(const Plan *plan, const Mark *mark) {
    const Point *points = points_of(plan->sketch->picture, mark);
    bool is_contact = mark->rank >> TIER_SHIFT == CONTACTS;
    bool is_solid = mark->ink.kind == (plan->sketch->flat ? FACE : SEALED_FACE);
    if (!is_contact && (mark->ink.kind == LINE || mark->body == NO_BODY))
        return;
    Extent box = no_extent();
    for (size_t i = 0; i < mark->count; i++)
        extend(&box, points[i]);
    Patches under = patches_under(plan, box);
    for (int row = under.top; row < under.bottom; row++)
        for (int column = under.left; column < under.right; column++)
            if (is_contact || ((is_solid || *owner_at(plan, column, row) == NO_BODY) &&
                               face_holds(points, mark->count,
                                          (Point){(column + 0.5) * PATCH, (row + 0.5) * PATCH})))
                *owner_at(plan, column, row) = mark->body;
}

// Whether each square under `box` is that of `owner`, or if not `wanted`, whether none is.
static bool all_are(const Plan *plan, Extent box, size_t owner, bool wanted) {
    Patches under = patches_under(plan, box);
    for (int row = under.top; row < under.bottom; row++)
        for (int column = under.left; column < under.right; column++)
            if ((*owner_at(plan, column, row) == owner) != wanted)
                return false;
    return true;
}

static Extent box_of_name(double left, double top, double width) {
    return (Extent){{left - 2, top}, {left + width + 2, top + TEXT_SIZE - 2}};
}

static bool is_within_margins(const Plan *plan, Extent box) {
    const Camera *camera = &plan->sketch->outlook->camera;
    return box.low.y >= BAND && box.high.y <= camera->height - MARGIN;
}

// The place nearest to the middle of the body that is all on it, with this much to spare. It is
// empty if there is none.
static Extent place_on(const Plan *plan, size_t body, double width, double spare) {
    Extent seen = plan->sketch->seen[body], best = no_extent();
    Patches under = patches_under(plan, seen);
    Point middle = centre_of(seen), room = {spare, spare};
    double nearest = HUGE_VAL;
    for (int row = under.top; row < under.bottom; row++) {
        for (int column = under.left; column * PATCH + width + 4 < seen.high.x; column++) {
            Extent box = box_of_name(column * PATCH + 2, row * PATCH, width);
            double distance = hypot(centre_of(box).x - middle.x, centre_of(box).y - middle.y);
            if (distance < nearest && is_within_margins(plan, box) &&
                all_are(plan, (Extent){minus(box.low, room), plus(box.high, room)}, body, true)) {
                nearest = distance;
                best = box;
            }
        }
    }
    return best;
}

// Just above the body, or in the first free row above that, or else below.
static Extent place_above(const Plan *plan, size_t body, double width) {
    const Camera *camera = &plan->sketch->outlook->camera;
    Extent seen = plan->sketch->seen[body];
    double left = fmax(fmin(centre_of(seen).x - width / 2, camera->width - width - 4), 4);
    double top = PATCH * floor(fmax(seen.low.y - TEXT_SIZE - 2, BAND) / PATCH);
    for (int i = 0; i < ROWS_TRIED; i++) {
        int shift = 3 * PATCH * (i < CROWD ? -i : i - CROWD + 1);
        Extent box = box_of_name(left, top + shift, width);
        if ((i == 0 || is_within_margins(plan, box)) && all_are(plan, box, LETTERED, false))
            return box;
    }
    return no_extent();
}

static void add_name(const Plan *plan, size_t body, bool needed) {
    const char *name = plan->sketch->job->roster.names[body];
    // A name that is close to another body may be taken for that one's.
    Extent box = place_on(plan, body, text_width(name), LINE_HEIGHT);
    if (is_empty(box))
        box = place_on(plan, body, text_width(name), 0);
    if (is_empty(box) && needed)
        box = place_above(plan, body, text_width(name));
    if (is_empty(box))
        return;
    Extent seen = plan->sketch->seen[body];
    if (box.high.y < seen.low.y - LINE_HEIGHT) // it was pushed away, so a thread leads back
        add_line(plan->sketch->picture, (Ink){LINE, DIM_TEXT_COLOUR, 0.5, 1},
                 (Point){centre_of(seen).x, box.high.y + 2},
                 (Point){centre_of(seen).x, seen.low.y});
    Patches under = patches_under(plan, box);
    for (int row = under.top; row < under.bottom; row++)
        for (int column = under.left; column < under.right; column++)
            *owner_at(plan, column, row) = LETTERED;
    add_text(plan->sketch->picture, (Ink){TEXT_WITH_HALO, TEXT_COLOUR, 1}, box.low.x + 2,
             box.high.y - 1, name);
}

void add_names(const Sketch *sketch) {
    const Roster *roster = &sketch->job->roster;
    const size_t *picked = sketch->outlook->picked;
    Picture *picture = sketch->picture;
    Plan plan = {sketch, NULL, picture->width / PATCH + 1, picture->height / PATCH + 1};
    size_t patches = (size_t)plan.columns * (size_t)plan.rows, in_sight = 0;
    plan.owners = malloc(patches * sizeof *plan.owners);
    if (!plan.owners) {
        picture->failed = true;
        return;
    }
    memset(plan.owners, 0xFF, patches * sizeof *plan.owners); // NO_BODY
    for (size_t i = 0; i < picture->marks.count; i++)
        plot_mark(&plan, &picture->marks.at[i]);
    for (size_t body = 0; body < roster->body_count; body++)
        in_sight += !is_empty(sketch->seen[body]);
    for (size_t body = 0; body < roster->body_count; body++)
        if (!is_empty(sketch->seen[body]) && roster->names[body][0])
            add_name(&plan, body, in_sight <= CROWD || body == picked[0] || body == picked[1]);
    free(plan.owners);
}
