// Listing the pairs that touch, which costs nothing until it is asked for.
//
// The caller's buffer is all the memory that it needs. The pairs' keys are sorted at its far end,
// and the events, being larger, are then written from the near end without catching up with them.
#include "base/sort.h"
#include "world/contacts.h"

static uint64_t *keys_in(Event *events, size_t count) {
    return (uint64_t *)(void *)(events + count) - count;
}

static void describe(const World *world, Event *events, uint32_t count) {
    uint64_t *keys = keys_in(events, count);
    tac_sort_keys(keys, keys - count, count);
    describe_touches(world, keys, count, TAC_STAY, events);
    for (Event *event = events; event < events + count; event++) {
        uint32_t place = pair_table_find(&world->touching, slot_of_handle(event->self.collider.id),
                                         slot_of_handle(event->other.collider.id));
        if (world->touches.at[place].began == world->last_step)
            event->type = event->type == TAC_TRIGGER_STAY ? TAC_TRIGGER_ENTER : TAC_COLLISION_ENTER;
    }
}

size_t TAC(world_touching)(const World *world, Event *events, size_t capacity) {
    tac_error error;
    if (!check_pointer(world, "world", &error) || !check_array(events, capacity, "events", &error))
        return refuse(world, __func__, &error), 0;
    uint32_t count = world->touches.count;
    if (count == 0 || count > capacity)
        return count;
    for (uint32_t place = 0; place < count; place++)
        keys_in(events, count)[place] = key_of_link(world, 2 * place);
    describe(world, events, count);
    return count;
}

// Appends to the `count` keys that there are, and returns the new count.
static uint32_t list_collider_keys(const World *world, uint32_t slot, uint64_t *keys,
                                   uint32_t count) {
    for (uint32_t link = pair_table_first(&world->touching, slot); link != NONE;
         link = pair_table_next(&world->touching, link), count++)
        if (keys)
            keys[count] = key_of_link(world, link);
    return count;
}

uint32_t list_body_keys(const World *world, uint32_t body, uint64_t *keys) {
    uint32_t count = 0;
    for (uint32_t slot = world->bodies.at[body].first_collider; slot != NONE;
         slot = world->colliders.at[slot].next)
        count = list_collider_keys(world, slot, keys, count);
    // Destroyed colliders touch until their exits.
    for (uint32_t slot = first_in(&world->first_departed, body); slot != NONE;
         slot = world->colliders.at[slot].previous)
        count = list_collider_keys(world, slot, keys, count);
    return count;
}

size_t TAC(body_touching)(const World *world, BodyHandle body, Event *events, size_t capacity) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !check_array(events, capacity, "events", &error))
        return refuse(world, __func__, &error), 0;
    uint32_t count = list_body_keys(world, slot, NULL);
    if (count == 0 || count > capacity)
        return count;
    list_body_keys(world, slot, keys_in(events, count));
    describe(world, events, count);
    return count;
}
