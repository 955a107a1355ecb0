#include "world/resting.h"

#include "world/crossing.h"
#include "world/rigid/contacts.h"

#include <float.h>

static Nearest nearest_of(const World *world, uint32_t a, uint32_t b, double enough) {
    Placed first = placed_solid(world, a), second = placed_solid(world, b);
    return find_nearest_pieces(&first, &second, world_length(world, TOUCH_ENDS), enough);
}

static double gap_between(const World *world, uint32_t a, uint32_t b) {
    return nearest_of(world, min_u32(a, b), max_u32(a, b), world_length(world, TOUCH_BEGINS))
        .apart.distance;
}

static inline bool is_at(const PairTable *table, uint32_t place, uint32_t a, uint32_t b) {
    return place < table->pairs.count && key_at_place(table, place) == pair_key(a, b);
}

// `hint` may be the pair's place among those that touch, and is left so if it has one.
static void note_gap(World *world, uint32_t a, uint32_t b, double gap, uint32_t *hint,
                     Findings *findings) {
    if (gap >= world_length(world, TOUCH_ENDS))
        return;
    const PairTable *table = &world->touching;
    uint32_t place = *hint = is_at(table, *hint, a, b) ? *hint : pair_table_find(table, a, b);
    bool continues =
        place != NONE && !(world->triggers_changed && world->touches.at[place].trigger);
    findings->failed = findings->failed || !ARRAY_ROOM(&world->memory, findings->seen, 1) ||
                       !ARRAY_ROOM(&world->memory, findings->began, 1);
    if (findings->failed)
        return;
    if (continues)
        ARRAY_PUSH(findings->seen, place);
    else if (gap < world_length(world, TOUCH_BEGINS))
        ARRAY_PUSH(findings->began, change_key(min_u32(a, b), max_u32(a, b), false));
}

static bool pushed(Links links) {
    for (uint32_t i = 0; i < links.count; i++)
        if (links.at[i].manifold->impulse > 0)
            return true;
    return false;
}

static bool any_solved(Links links) {
    for (uint32_t i = 0; i < links.count; i++)
        if (links.at[i].point_count > 0)
            return true;
    return false;
}

// A character's way is not straight, so the line between its ends may cut what it went round.
static bool may_cross(const World *world, uint32_t low, uint32_t high) {
    const Solid *a = &world->solids.at[low], *b = &world->solids.at[high];
    if (!is_sweeping(world) || !(a->fast || b->fast))
        return false;
    return is_one_way(world, low) || is_one_way(world, high) ||
           (a->fast && a->type == TAC_KINEMATIC) || (b->fast && b->type == TAC_KINEMATIC);
}

void note_unsolved_pair(World *world, uint32_t low, uint32_t high, Findings *findings) {
    const Solid *a = &world->solids.at[low], *b = &world->solids.at[high];
    bool has_character = a->type == TAC_CHARACTER || b->type == TAC_CHARACTER;
    if (!has_character && !may_cross(world, low, high))
        return;
    Links links = {0};
    if (a->type == TAC_DYNAMIC || b->type == TAC_DYNAMIC) {
        const Contacts *contacts = &world->simulation.contacts;
        uint64_t key = solver_key_of(world, low, high);
        links = links_from(contacts, first_key_from(&contacts->keys, key), key);
    }
    if (has_character ? pushed(links) : any_solved(links))
        return;
    findings->tests++;
    double gap = gap_between(world, low, high);
    if (has_character)
        note_gap(world, low, high, gap, &(uint32_t){NONE}, findings);
    if (gap >= world_length(world, TOUCH_BEGINS) && may_cross(world, low, high))
        note_crossing(world, change_key(low, high, false), findings);
}

// A pair that pushed in this step touched, even if it has bounced away since.
static double solved_gap(const World *world, uint64_t key, Links links) {
    double gap = (double)INFINITY;
    for (uint32_t i = 0; i < links.count; i++) {
        const Manifold *manifold = links.at[i].manifold;
        if (links.at[i].point_count == 0)
            gap = lesser(gap, gap_between(world, pair_self(key), pair_other(key)));
        else
            gap = lesser(gap, manifold->impulse > 0 ? 0 : (double)manifold->end_gap);
    }
    return gap;
}

// The usual case: two dynamic bodies that touched before, and are still close. It notes those from
// `first` on, for which there is room, and returns where it met another case.
static uint32_t note_those_at_rest(const World *world, uint32_t first, uint32_t end,
                                   U32Array *seen) {
    enum { AHEAD = 64 };
    const PairTable table = world->touching;
    const uint64_t *keys = world->simulation.contacts.keys.at;
    const Link *links = world->simulation.contacts.links.at;
    double parted = world_length(world, TOUCH_ENDS);
    uint32_t *places = seen->at + seen->count, i = first;
    for (; i < end; i++) {
        if (end - i > AHEAD)
            PREFETCH(&links[i + AHEAD].manifold->end_gap);
        uint64_t key = keys[i];
        if (!pair_is_dynamic(key) || (i > 0 && key == keys[i - 1]) || links[i].point_count == 0 ||
            !((double)links[i].manifold->end_gap < parted) ||
            !is_at(&table, links[i].hint, pair_self(key), pair_other(key)))
            break;
        *places++ = links[i].hint;
    }
    seen->count += i - first;
    return i;
}

void note_solved_pairs(World *world, int task, uint32_t tasks, Findings *findings) {
    const Contacts *contacts = &world->simulation.contacts;
    const uint64_t *keys = contacts->keys.at;
    Slice share = slice_of(contacts->keys.count, task, tasks);
    findings->failed =
        findings->failed || !ARRAY_ROOM(&world->memory, findings->seen, share.end - share.first);
    for (uint32_t i = share.first; i < share.end && !findings->failed; i++) {
        if (!world->triggers_changed &&
            (i = note_those_at_rest(world, i, share.end, &findings->seen)) == share.end)
            break;
        uint32_t other = pair_other(keys[i]);
        if (i > 0 && keys[i] == keys[i - 1])
            continue;
        // A character has moved since, so all that the solver can say of it is that it was hit.
        Links links = links_from(contacts, i, keys[i]);
        if (!pair_is_dynamic(keys[i]) && world->solids.at[other].type == TAC_CHARACTER &&
            !pushed(links))
            continue;
        double gap = solved_gap(world, keys[i], links);
        note_gap(world, pair_self(keys[i]), other, gap, &contacts->links.at[i].hint, findings);
    }
}

// Any change to either would have woken it.
bool touches_in_sleep(const World *world, uint32_t a, uint32_t b) {
    const Solid *first = &world->solids.at[a], *second = &world->solids.at[b];
    return first->type != TAC_CHARACTER && second->type != TAC_CHARACTER &&
           (is_asleep(world, first->body) || is_asleep(world, second->body));
}

static Dvec velocity_at(const World *world, uint32_t body, Dvec point) {
    if (world->bodies.at[body].type == TAC_CHARACTER)
        return widen(character_tried_velocity(world, body));
    if (world->bodies.at[body].type == TAC_DYNAMIC)
        return widen(world->motions.at[body].velocity);
    return velocity_of_point(world, body, point);
}

// Where the solver's bodies have parted again, its manifold is all that says where they met.
static void add_solution(const World *world, uint32_t self, uint32_t other, Event *event) {
    const Simulation *simulation = &world->simulation;
    uint64_t key = solver_key_of(world, self, other);
    Links links =
        links_of(world, world->stepping ? &simulation->contacts : &simulation->last_contacts, key);
    bool placed = !all_zero(&event->normal, DIM), turned = pair_self(key) != self;
    for (uint32_t i = 0; i < links.count; i++) {
        const Manifold *manifold = links.at[i].manifold;
        event->impulse = min_float(event->impulse + manifold->impulse, FLT_MAX);
        event->speed = max_float(event->speed, manifold->speed);
        if (placed || !(manifold->impulse > 0))
            continue;
        event->point = manifold->where;
        event->normal = turned ? opposite(manifold->normal) : manifold->normal;
        event->self.part = manifold->parts[turned];
        event->other.part = manifold->parts[!turned];
    }
}

void describe_resting(const World *world, uint32_t self, uint32_t other, Event *event) {
    const Solid *a = &world->solids.at[self], *b = &world->solids.at[other];
    Nearest nearest =
        nearest_of(world, min_u32(self, other), max_u32(self, other), -(double)INFINITY);
    const Separation *apart = &nearest.apart;
    if (apart->distance < (double)INFINITY) {
        event->point = narrow(between(apart->point_a, apart->point_b, 0.5));
        event->normal = narrow(self < other ? apart->normal : negated(apart->normal));
        event->depth = (float)greater(-apart->distance, 0);
        event->self.part = nearest.parts[self > other];
        event->other.part = nearest.parts[self < other];
    }
    if (a->type == TAC_DYNAMIC || b->type == TAC_DYNAMIC)
        add_solution(world, self, other, event);
    if (a->type == TAC_CHARACTER || b->type == TAC_CHARACTER) {
        Dvec closing = subtract(velocity_at(world, a->body, widen(event->point)),
                                velocity_at(world, b->body, widen(event->point)));
        event->speed = max_float(event->speed, (float)dot(closing, widen(event->normal)));
    }
}
