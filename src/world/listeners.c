// Listeners: a loop over the events. They may change the world, so nothing here holds a pointer
// into it across a call, and a listener that is ended stays in its list, unused.
#include "world/listeners.h"

#include "base/sort.h"
#include "world/contacts.h"

static void set_types(World *world, Listener *listener, unsigned types) {
    world->listening += (uint32_t)(types != 0) - (uint32_t)(listener->types != 0);
    world->listening_to_stays +=
        (uint32_t)((types & TAC_STAY) != 0) - (uint32_t)((listener->types & TAC_STAY) != 0);
    listener->types = types;
}

// `body` is NONE for the world's own list.
static uint32_t first_listener_of(const World *world, uint32_t body) {
    return body == NONE ? world->first_listener : first_in(&world->first_listeners, body);
}

void free_listeners(World *world, uint32_t body) {
    for (uint32_t number; (number = first_in(&world->first_listeners, body)) != NONE;) {
        Listener *listener = &world->listeners.at[number];
        set_types(world, listener, 0);
        world->first_listeners.at[body] = listener->next;
        listener->next = world->free_listener;
        world->free_listener = number;
    }
}

// The one with this function and context, or else an unused one, or null.
static Listener *find_listener(World *world, const Listener *wanted) {
    Listener *unused = NULL;
    for (uint32_t number = first_listener_of(world, wanted->body); number != NONE;
         number = world->listeners.at[number].next) {
        Listener *listener = &world->listeners.at[number];
        if (listener->call == wanted->call && listener->context == wanted->context)
            return listener;
        unused = listener->types == 0 ? listener : unused;
    }
    return unused;
}

static Listener *append_listener(World *world, uint32_t body) {
    if (body != NONE && !ARRAY_RESERVE(&world->memory, world->first_listeners, body + 1))
        return NULL;
    uint32_t number = world->free_listener;
    if (number != NONE)
        world->free_listener = world->listeners.at[number].next;
    else if (ARRAY_ROOM(&world->memory, world->listeners, 1))
        number = world->listeners.count++;
    else
        return NULL;
    uint32_t *link =
        body == NONE ? &world->first_listener : start_of_list(&world->first_listeners, body);
    note_edit(world);
    while (*link != NONE)
        link = &world->listeners.at[*link].next;
    *link = number;
    world->listeners.at[number] = (Listener){.body = body, .next = NONE};
    return &world->listeners.at[number];
}

static bool set_listener(World *world, Listener wanted, tac_error *error) {
    if (!wanted.call)
        return tac_fail(error, TAC_ERROR_ARGUMENT, "listener is null");
    if (wanted.types & ~(unsigned)(TAC_COLLISION | TAC_TRIGGER))
        return tac_fail(error, TAC_ERROR_ARGUMENT, "types is %u, not a set of tac_event_type",
                        wanted.types);
    Listener *listener = find_listener(world, &wanted);
    if (!listener && wanted.types == 0)
        return true;
    if (!listener && !(listener = append_listener(world, wanted.body)))
        return check_memory(false, error);
    listener->call = wanted.call;
    listener->context = wanted.context;
    set_types(world, listener, wanted.types);
    return true;
}

tac_status TAC(world_listen)(World *world, unsigned types, TAC(listener) *listener, void *context) {
    tac_error error;
    if (!check_pointer(world, "world", &error) ||
        !set_listener(world, (Listener){listener, context, types, NONE, NONE}, &error))
        return refuse(world, __func__, &error);
    return TAC_OK;
}

tac_status TAC(body_listen)(World *world, BodyHandle body, unsigned types, TAC(listener) *listener,
                            void *context) {
    tac_error error;
    uint32_t slot;
    if (!find_body(world, body, "body", &slot, &error) ||
        !set_listener(world, (Listener){listener, context, types, slot, NONE}, &error))
        return refuse(world, __func__, &error);
    return TAC_OK;
}

static void tell_list(World *world, uint32_t body, const Event *event) {
    for (uint32_t number = first_listener_of(world, body); number != NONE;
         number = world->listeners.at[number].next) {
        Listener listener = world->listeners.at[number];
        if (listener.types & event->type)
            listener.call(world, event, listener.context);
    }
}

static void tell(World *world, const Event *event) {
    tell_list(world, NONE, event);
    tell_list(world, slot_of_handle(event->self.body.id), event);
    uint32_t other = slot_of_handle(event->other.body.id);
    if (first_listener_of(world, other) == NONE)
        return;
    Event turned = *event;
    turned.self = event->other;
    turned.other = event->self;
    turned.normal = opposite(event->normal);
    tell_list(world, other, &turned);
}

// Whether this is the first of its list to want stays, so that a list counts once.
static bool leads_stays(World *world, uint32_t number) {
    if (!(world->listeners.at[number].types & TAC_STAY))
        return false;
    uint32_t first = first_listener_of(world, world->listeners.at[number].body);
    while (!(world->listeners.at[first].types & TAC_STAY))
        first = world->listeners.at[first].next;
    return first == number;
}

// Lists the touching pairs that some listener wants stays of. Each may be there twice.
static void list_wanted_pairs(World *world) {
    U64Array *stays = &world->stays;
    for (uint32_t number = 0; number < world->listeners.count; number++) {
        if (!leads_stays(world, number))
            continue;
        if (world->listeners.at[number].body != NONE) {
            stays->count +=
                list_body_keys(world, world->listeners.at[number].body, stays->at + stays->count);
            continue;
        }
        for (stays->count = 0; stays->count < world->touches.count; stays->count++)
            stays->at[stays->count] = key_of_link(world, 2 * stays->count);
        return;
    }
}

static void list_stays(World *world) {
    U64Array *stays = &world->stays;
    stays->count = 0;
    if (world->listening_to_stays == 0 || world->touches.count == 0)
        return;
    list_wanted_pairs(world);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stays->count; i++) {
        uint32_t place =
            pair_table_find(&world->touching, key_self(stays->at[i]), key_other(stays->at[i]));
        stays->at[kept] = key_of_link(world, 2 * place);
        kept += world->touches.at[place].began != world->last_step;
    }
    stays->count = kept;
    tac_sort_keys(stays->at, world->sort_scratch.at, kept);
}

void dispatch_events(World *world) {
    if (world->listening == 0)
        return;
    list_stays(world);
    world->dispatching = true;
    for (uint32_t i = 0; i < world->events.count; i++)
        tell(world, &world->events.at[i]);
    for (uint32_t i = 0; i < world->stays.count; i++) {
        if (i > 0 && world->stays.at[i] == world->stays.at[i - 1])
            continue;
        Event stay;
        describe_touches(world, &world->stays.at[i], 1, TAC_STAY, &stay);
        tell(world, &stay);
    }
    world->dispatching = false;
}
