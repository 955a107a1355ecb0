// A random game with every type of body, on ground that is dug and deformed. An Arena is a plain
// value, so a test can put it aside and take it back, as a game does with its own state.
#ifndef TACTUS_TESTS_ARENA_H
#define TACTUS_TESTS_ARENA_H

#include "support/rigid.h"

enum { ARENA_THINGS = 400, ARENA_SHAPES = 8 };

typedef struct {
    World *world;
    Thing things[ARENA_THINGS]; // some may be stale
    int count, layers;
    Thing cells, surface;
    Shape shapes[ARENA_SHAPES];
    uint64_t seen; // a digest of all that the public calls and the listeners have said
} Arena;

static inline void see_party(Arena *arena, const Party *party) {
    const uint64_t below_mark = ((uint64_t)1 << 48) - 1;
    const uint64_t ids[] = {party->body.id & below_mark, party->collider.id & below_mark,
                            party->part};
    DIGEST(&arena->seen, ids);
    if (party->tag)
        digest_party(&arena->seen, party);
}

static inline void see_event(Arena *arena, const Event *event) {
    digest_event(&arena->seen, event);
    see_party(arena, &event->self);
    see_party(arena, &event->other);
    DIGEST(&arena->seen, event->speed);
    DIGEST(&arena->seen, event->impulse);
}

static inline void see_character(Arena *arena, BodyHandle body) {
    TAC(bump) bumps[8];
    TAC(move) move = TAC(character_get)(arena->world, body, bumps, LENGTH(bumps));
    const bool flags[] = {move.on_floor, move.on_wall, move.on_ceiling, move.crushed};
    DIGEST(&arena->seen, flags);
    see_party(arena, &move.floor.other);
    for (int i = 0; i < (int)move.bump_count && i < LENGTH(bumps); i++) {
        DIGEST(&arena->seen, bumps[i].point);
        see_party(arena, &bumps[i].other);
    }
}

static inline void see_thing(Arena *arena, Thing thing) {
    if (!TAC(body_exists)(arena->world, thing.body))
        return;
    BodyDesc body = state_of(arena->world, thing);
    const Vec vectors[] = {body.position, body.velocity};
    const uintptr_t numbers[] = {body.type, body.disabled, (uintptr_t)body.user_data,
                                 TAC(body_asleep)(arena->world, thing.body),
                                 TAC(collider_exists)(arena->world, thing.collider)};
    DIGEST(&arena->seen, vectors);
    DIGEST(&arena->seen, numbers);
    DIGEST(&arena->seen, body.rotation);
    DIGEST(&arena->seen, body.angular_velocity);
    digest_bytes(&arena->seen, body.name, strlen(body.name));
    digest_bytes(&arena->seen, body.tag, strlen(body.tag));
    if (body.type == TAC_CHARACTER)
        see_character(arena, thing.body);
}

// Reads the world through the public calls alone.
static inline void see_all(Arena *arena) {
    static Event touching[16 * ARENA_THINGS];
    static TAC(placement) moved[ARENA_THINGS];
    const World *world = arena->world;
    Events events = TAC(world_events)(world);
    for (size_t i = 0; i < events.count; i++)
        see_event(arena, &events.events[i]);
    size_t count = TAC(world_touching)(world, touching, LENGTH(touching));
    EXPECT(count <= LENGTH(touching));
    for (size_t i = 0; i < count; i++)
        see_event(arena, &touching[i]);
    for (size_t i = 0, all = TAC(world_moved)(world, moved, ARENA_THINGS); i < all; i++)
        DIGEST(&arena->seen, moved[i].pose);
    for (int i = 0; i < arena->count; i++)
        see_thing(arena, arena->things[i]);
    for (int layer = 0; TAC(layer_name)(world, layer); layer++)
        digest_bytes(&arena->seen, TAC(layer_name)(world, layer), 2);
    for (int x = -4; x < 2 * PAVED_LENGTH - 4; x += 2) {
        Ray down = {vec_xyz((float)x + 0.3f, 9, 0.2f), vec_xyz(0, -1, 0)};
        Hit hit = TAC(world_raycast)(world, down, (Filter){0});
        digest_hit(&arena->seen, &hit);
    }
}

static inline void arena_listener(World *world, const Event *event, void *context) {
    Arena *arena = context;
    see_event(arena, event);
    bool is_coin = strcmp(event->other.tag, "Coin") == 0;
    if (is_coin && event->type == TAC_TRIGGER_ENTER && TAC(body_exists)(world, event->other.body))
        EXPECT_OK(TAC(body_destroy)(world, event->other.body));
}

static inline Vec arena_place(void) {
    float x = random_float(-3, 2 * PAVED_LENGTH - 5), y = random_float(0.6f, 2.5f);
    return vec_xyz(x, y, random_float(-3, 3));
}

static inline Thing arena_thing(Arena *arena) {
    static const tac_body_type types[] = {TAC_STATIC,  TAC_STATIC,  TAC_KINEMATIC, TAC_CHARACTER,
                                          TAC_DYNAMIC, TAC_DYNAMIC, TAC_DYNAMIC};
    static const char *const tags[] = {"", "Coin", "Crate"}, *const names[] = {NULL, "a", "Épée"};
    BodyDesc body = {types[random_below(LENGTH(types))]};
    body.position = arena_place();
    body.velocity = body.type == TAC_STATIC || one_in(2) ? (Vec){0} : random_vec(1);
    body.tag = tags[random_below(LENGTH(tags))];
    body.name = names[random_below(LENGTH(names))];
    body.user_data = cookie(random_below(1000));
    body.fast = one_in(30);
    body.physics.angular_damping = body.physics.damping = body.type == TAC_DYNAMIC ? 4 : 0;
    ColliderDesc collider = {arena->shapes[random_below(ARENA_SHAPES)]};
    collider.layer = random_below(arena->layers);
    collider.trigger = body.type <= TAC_KINEMATIC && one_in(2);
    collider.user_data = cookie(random_below(1000));
    return add_thing(arena->world, body, collider);
}

static inline void edit_ground(Arena *arena) {
    int x = random_below(PAVED_LENGTH);
    TAC(coords) first = {{x, 1}}, size = {{1, 1}};
    size.at[DIM - 1] = PAVED_WIDTH;
    Vec vertex = vec_xyz((float)x, random_float(1.5f, 2.2f), 0);
    if (one_in(2))
        TAC(collider_fill)(arena->world, arena->cells.collider, first, size, one_in(3));
    else
        TAC(collider_set_vertices)(arena->world, arena->surface.collider, (size_t)x, &vertex, 1);
}

static inline void change_collider(Arena *arena, ColliderHandle collider) {
    World *world = arena->world;
    int choice = TAC(collider_exists)(world, collider) ? random_below(6) : -1;
    if (choice == 0)
        TAC(collider_set_shape)(world, collider, arena->shapes[random_below(ARENA_SHAPES)]);
    else if (choice == 1)
        TAC(collider_set_trigger)(world, collider, one_in(2));
    else if (choice == 2)
        TAC(collider_set_enabled)(world, collider, !one_in(3));
    else if (choice == 3)
        TAC(collider_set_layer)(world, collider, random_below(arena->layers));
    else if (choice == 4)
        TAC(collider_set_material)(world, collider, (Material){.friction = random_float(0, 1)});
    else if (choice == 5)
        TAC(collider_destroy)(world, collider);
}

static inline void steer(World *world, Thing thing) {
    BodyDesc body = state_of(world, thing);
    Vec by = random_vec(2);
    if (body.type == TAC_DYNAMIC)
        TAC(body_apply_force)(world, thing.body, vec_advanced(by, by, 30), NULL);
    else if (body.type == TAC_KINEMATIC && one_in(2))
        TAC(body_move_to)(world, thing.body, (Pose){vec_advanced(body.position, by, 0.05f)});
    else if (body.type != TAC_STATIC)
        TAC(body_set_velocity)(world, thing.body, one_in(2) ? by : (Vec){0});
}

static inline void change_thing(Arena *arena, Thing *thing) {
    World *world = arena->world;
    BodyHandle body = thing->body, other = arena->things[random_below(arena->count)].body;
    int choice = random_below(14);
    if (!TAC(body_exists)(world, body))
        *thing = arena_thing(arena);
    else if (choice < 2)
        TAC(body_destroy)(world, body);
    else if (choice == 2)
        TAC(body_set_position)(world, body, arena_place());
    else if (choice == 3)
        TAC(body_set_type)(world, body, (tac_body_type)random_below(TAC_DYNAMIC + 1));
    else if (choice == 4)
        TAC(body_set_enabled)(world, body, !one_in(3));
    else if (choice == 5)
        TAC(body_set_tag)(world, body, (char[]){(char)('a' + random_below(26)), 0});
    else if (choice == 6 && other.id != body.id && TAC(body_exists)(world, other))
        TAC(body_set_excluded)(world, body, other, true);
    else if (choice == 7)
        TAC(body_listen)(world, body, one_in(3) ? 0 : TAC_ENTER | TAC_STAY, arena_listener, arena);
    else if (choice < 11)
        change_collider(arena, thing->collider);
    else
        steer(world, *thing);
}

static inline void change_layers(Arena *arena) {
    char name[] = {'L', (char)('a' + random_below(6)), 0};
    int layer = TAC(layer_add)(arena->world, name);
    arena->layers = layer < arena->layers ? arena->layers : layer + 1;
    TAC(layer_set_collides)(arena->world, layer, 1 + random_below(layer), one_in(2));
}

// One `seed` is one set of inputs. Most frames are quiet, so that bodies fall asleep.
static inline void arena_changes(Arena *arena, uint64_t seed) {
    test_random_state = seed * 0xD1342543DE82EF95u + test_seed;
    for (int i = one_in(4) ? random_below(2 + arena->count / 8) : 0; i > 0; i--)
        change_thing(arena, &arena->things[random_below(arena->count)]);
    if (one_in(8))
        edit_ground(arena);
    if (one_in(40))
        change_layers(arena);
}

// It changes things after its step too, so that a frame can end with exits still to come.
static inline void arena_frame(Arena *arena, uint64_t seed) {
    arena_changes(arena, 2 * seed);
    step(arena->world, one_in(20) ? 0 : 2 * DT);
    arena_changes(arena, 2 * seed + 1);
    see_all(arena);
}

// It takes its numbers from the case that is running. `arena` must stay where it is.
static inline void open_arena(Arena *arena, WorldDesc desc, int count) {
    desc.gravity.y = -G;
    desc.on_error = desc.on_error ? desc.on_error : fail_on_error;
    *arena = (Arena){TAC(world_create)(&desc), .count = count, .layers = 1};
    arena->cells = pave(arena->world, CELLS, 0);
    arena->surface = pave(arena->world, SURFACE, 0);
    TAC(body_set_position)(arena->world, arena->surface.body, vec_xyz(PAVED_LENGTH, 0, 0));
    for (int i = 0; i < ARENA_SHAPES; i++)
        arena->shapes[i] = i < 3 ? box_of_size(0.5f, 0.3f + 0.1f * (float)i)
                                 : random_shape_of((Form)(i % FORM_LARGE_HULL), 0.6f);
    for (int i = 0; i < count; i++)
        arena->things[i] = arena_thing(arena);
    TAC(world_listen)(arena->world, TAC_ENTER | TAC_EXIT, arena_listener, arena);
}

static inline void close_arena(Arena *arena) {
    TAC(world_destroy)(arena->world);
    for (int i = 0; i < ARENA_SHAPES; i++)
        TAC(shape_release)(&arena->shapes[i]);
}

// Each index, instruction set and way to have threads, in turn.
static inline WorldDesc arena_settings(int number) {
    static const tac_threads threads[] = {{1}, {3}, {5, run_backwards}};
    return (WorldDesc){.index = (tac_index_kind)(number % (TAC_INDEX_BRUTE + 1)),
                       .threads = threads[(number + number / 6) % LENGTH(threads)],
                       .simd = number % 4 == 3 ? TAC_SIMD_SCALAR : TAC_SIMD_AUTO};
}

#endif
