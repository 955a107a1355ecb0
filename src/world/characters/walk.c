// A whole move: its level part and its upright part, steps, and staying on the ground.
#include "world/characters/mover.h"

// A long walk is cut into paces, so that it follows the ground as a short one would. Beyond this
// many, they get longer.
enum { MAX_PACES = 64, MAX_STEPS_IN_PACE = 16 };

// Comes down on a floor within `depth`, or else stays where it is.
static bool settle(Mover *mover, double depth) {
    Progress before = mover->now;
    if (plumb(mover, -depth))
        return true;
    mover->now = before;
    return false;
}

// One way to mount a step.
typedef struct {
    double lift;
    double least_inward; // how far over the riser it must get, even if that was not asked for
    bool goes_on;        // with the rest of its pace
} Attempt;

// Lifts the mover from the foot of the riser, takes it forward and sets it down. `*wish` becomes
// what is left of the pace. To count, it must get farther along that than `to_beat`.
static bool try_step(Mover *mover, const Riser *riser, Attempt attempt, double to_beat,
                     Dvec *wish) {
    mover->now.position = riser->position;
    double start = sole_height(mover);
    Block ceiling;
    advance_mover(mover, times(mover->up, attempt.lift), &ceiling);
    Dvec inward = riser->inward;
    Dvec forward = attempt.goes_on ? riser->wish : zero_vector();
    forward = advance(forward, inward, greater(attempt.least_inward - dot(forward, inward), 0));
    Dvec left = stride(mover, forward, NULL);
    if (!plumb(mover, start - sole_height(mover) - mover->give) ||
        mover->now.floor_height - start > mover->step_height + mover->give)
        return false;
    Dvec gone = subtract(mover->now.position, riser->position);
    double spent = lesser(length_of(across(gone, mover->up)) / length_of(riser->wish), 1);
    *wish = attempt.goes_on ? left : times(riser->wish, 1 - spent);
    return dot(gone, inward) > greater(mover->give - riser->overhang, mover->hair) &&
           dot(add(mover->now.position, attempt.goes_on ? zero_vector() : *wish), riser->wish) >
               to_beat;
}

// The mover has slid along the riser from `before` to `slid`. This has it mount the riser instead,
// if it can.
static bool mount(Mover *mover, const Progress *before, Dvec slid, const Riser *riser, Dvec *wish) {
    if (magnitude(riser->wish) <= 2 * mover->hair)
        return false;
    double full = mover->step_height, least = 2 * mover->give - riser->overhang;
    double lean = dot(riser->normal, mover->up);
    double run = full * greater(lean, 0) / sqrt(1 - lean * lean);
    // No higher than it must, for there may be a lintel; then as high as it may; and then just far
    // enough to clear a riser that leans back.
    Attempt attempts[] = {
        {riser->rise, least, true}, {full, least, true}, {full, run + 2 * mover->give}};
    double to_beat = dot(slid, riser->wish);
    for (size_t i = riser->rise < full ? 0 : 1; i < COUNT_OF(attempts); i++) {
        mover->now = *before;
        if (try_step(mover, riser, attempts[i], to_beat, wish))
            return true;
    }
    return false;
}

// A low piece of a tall wall looks like a step too, so each is tried.
static bool mount_any(Mover *mover, const Progress *before, const Risers *risers, Dvec *wish) {
    Dvec slid = mover->now.position;
    for (int i = 0; i < risers->count; i++)
        if (mount(mover, before, slid, &risers->at[i], wish))
            return true;
    return false;
}

// Walks a short way from a floor, and returns whether it is on one still.
static bool pace(Mover *mover, Dvec wish) {
    double fall = length_of(wish) * mover->floor_tangent + mover->step_height + 2 * mover->give;
    double start = sole_height(mover);
    for (int i = 0; i < MAX_STEPS_IN_PACE && magnitude(wish) > 0; i++) {
        Risers risers; // not zeroed: it is large
        risers.count = 0;
        Progress before = mover->now;
        Dvec asked = wish;
        stride(mover, wish, mover->step_height > 0 ? &risers : NULL);
        if (risers.count == 0)
            break;
        if (mount_any(mover, &before, &risers, &wish))
            continue;
        mover->now = before; // the attempts have written over the slide's bumps
        stride(mover, asked, NULL);
        break;
    }
    return settle(mover, fall + greater(sole_height(mover) - start, 0));
}

// Returns the share of `level` that is left when it runs out of floor, or a negative number.
static double walk(Mover *mover, Dvec level) {
    int paces = (int)lesser(floor(2 * length_of(level) / mover->thickness) + 1, MAX_PACES);
    for (int i = 1; i <= paces; i++) {
        Dvec from = mover->now.position;
        if (!pace(mover, times(level, 1.0 / paces)))
            return 1 - (double)i / paces;
        if (magnitude(subtract(mover->now.position, from)) == 0)
            break;
    }
    return -1;
}

// It goes straight until it meets something. From there on its two parts slide one after the other,
// so that neither is turned into the other. Returns whether it lands.
static bool fly(Mover *mover, Dvec level, double height) {
    Block block;
    double left = advance_mover(mover, advance(level, mover->up, height), &block);
    if (left > 0 && height > 0)
        plumb(mover, height * left);
    if (left > 0)
        stride(mover, times(level, left), NULL);
    if (height > 0)
        return false;
    if (left > 0 && -height * left > mover->give)
        return plumb(mover, height * left);
    // A fall too slight to count must still find the floor, and slide down a steep slope.
    return ((left >= 0 || -height < mover->give) && settle(mover, mover->give)) ||
           (left > 0 && height < 0 && plumb(mover, height * left));
}

static bool is_two_way(const World *world, uint32_t collider, uint32_t subject) {
    (void)subject;
    return !is_one_way(world, collider);
}

// Once it is this far into a ledge, it is no longer clear of it, and so passes.
static bool sink_into_ledge(Mover *mover) {
    Progress before = mover->now;
    if (!settle(mover, 2 * mover->give))
        return false;
    double depth = 3 * mover->give / dot(widen(mover->now.last[FLOOR].normal), mover->up);
    mover->now = before;
    mover->scope = (Scope){is_two_way};
    Block block;
    bool sank = advance_mover(mover, times(mover->up, -depth), &block) < 0;
    mover->scope = (Scope){0};
    if (!sank)
        mover->now = before;
    return sank;
}

static bool move_upright(Mover *mover, Intent intent) {
    Dvec level = across(intent.motion, mover->up);
    double height = upward_part(intent.motion, mover->up);
    height = height > mover->hair / 1024 ? height : lesser(height, 0);
    bool walks = intent.was_on_floor && height <= 0 && !(intent.drop && sink_into_ledge(mover));
    mover->is_grounded = walks;
    double left = walks ? walk(mover, level) : 1;
    return left < 0 || fly(mover, times(level, left), height);
}

// Where a move that meets little is likely to look.
static Extent likely_region(const Mover *mover, Intent intent) {
    Extent region = extent_swept(mover_extent(mover), intent.motion);
    if (intent.was_on_floor) {
        double climb = lesser(length_of(intent.motion) * mover->floor_tangent, mover->thickness);
        region = extent_swept(region, times(mover->up, climb));
        region = extent_swept(region, times(mover->up, -climb - mover->step_height));
    }
    return extent_grown(region, 5 * mover->give);
}

Move run_mover(Mover *mover, Intent intent) {
    gather_obstacles(mover, likely_region(mover, intent));
    mover->is_grounded = intent.was_on_floor;
    recover(mover, intent.is_new);
    bool on_floor = false;
    if (magnitude(mover->up) > 0)
        on_floor = move_upright(mover, intent);
    else
        glide(mover, intent.motion, true);
    const Progress *end = &mover->now;
    mover->now.position = within_limit(end->position);
    TAC(bump) none = {0};
    return (Move){narrow(end->position), on_floor,           end->met[WALL],
                  end->met[CEILING],     mover->crushed,     on_floor ? end->last[FLOOR] : none,
                  end->last[WALL],       end->last[CEILING], end->bump_count};
}
