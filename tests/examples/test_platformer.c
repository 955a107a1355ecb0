// Plays the platformer with no window, and watches its world for what a player would see.
#include "game.h"
#include "recording.h"

#include "support/test.h"

static Game game;

static tac2_body_desc body_of(const Actor *actor) {
    return tac2_body_get(game.level.world, actor->body);
}

static bool is_a(const Actor *actor, const char *tag) {
    return tac2_body_exists(game.level.world, actor->body) && strcmp(body_of(actor).tag, tag) == 0;
}

// The one that is farthest to the right, or null.
static const Actor *last_of(const char *tag) {
    const Actor *last = NULL;
    for (const Actor *actor = game.level.actors; actor < game.level.actors + MAX_ACTORS; actor++)
        if (is_a(actor, tag) && (!last || body_of(actor).position.x > body_of(last).position.x))
            last = actor;
    return last;
}

static tac2_vec place_of(const char *tag) {
    const Actor *actor = last_of(tag);
    EXPECT(actor);
    return body_of(actor).position;
}

// In how many frames each thing happened.
typedef struct {
    int uphill, downhill, on_crate, on_ledge, rising_through_ledge, falling_through_ledge;
    int near_misses, killed_by_slime, stomps, coins, bursts;
    int seen_through_ledge, hidden_by_crate;
} Sightings;

static void watch_walk(Sightings *seen) {
    const Level *level = &game.level;
    tac2_body_desc hero = body_of(level->hero);
    tac2_move move = tac2_character_get(level->world, level->hero->body, NULL, 0);
    seen->uphill += move.on_floor && move.floor.normal.x < -0.4f;
    seen->downhill += move.on_floor && move.floor.normal.x > 0.4f;
    seen->on_crate += move.on_floor && strcmp(move.floor.other.tag, "Crate") == 0;
    seen->on_ledge += move.on_floor && move.floor.other.layer == level->layers.ledges;
    tac2_filter ledges = {TAC_LAYER(level->layers.ledges)};
    bool in_ledge = tac2_world_point(level->world, hero.position, ledges, NULL, 0) > 0;
    seen->rising_through_ledge += in_ledge && hero.velocity.y < 0;
    seen->falling_through_ledge += in_ledge && hero.velocity.y > 0 && game.keys == 0;
}

// The squares of two sprites overlap, and their pixels do not.
static void watch_near_misses(Sightings *seen) {
    tac2_vec hero = body_of(game.level.hero).position;
    for (const Actor *actor = game.level.actors; actor < game.level.actors + MAX_ACTORS; actor++) {
        if (is_a(actor, "Slime") || is_a(actor, "Spikes")) {
            tac2_vec enemy = body_of(actor).position;
            seen->near_misses +=
                fabsf(hero.x - enemy.x) < TILE - 2 && fabsf(hero.y - enemy.y) < TILE - 2;
        }
    }
}

static void watch_sight(Sightings *seen) {
    tac2_vec eye = place_of("Watcher"), hero = body_of(game.level.hero).position;
    tac2_vec way = {hero.x - eye.x, hero.y - eye.y};
    const Actor *watcher = last_of("Watcher");
    tac2_body ends[] = {game.level.hero->body, watcher->body};
    tac2_ray ray = {eye, way, hypotf(way.x, way.y)};
    tac2_hit hit =
        tac2_world_raycast(game.level.world, ray, (tac2_filter){.ignore = ends, .ignore_count = 2});
    if (!hit.hit || ray.max_distance > 10 * TILE)
        return;
    bool glares = watcher->sprite == SPRITE_WATCHER_GLARES;
    seen->seen_through_ledge += glares && hit.other.layer == game.level.layers.ledges;
    seen->hidden_by_crate += !glares && strcmp(hit.other.tag, "Crate") == 0;
}

static bool involves(const tac2_event *event, const char *tag) {
    return strcmp(event->self.tag, tag) == 0 || strcmp(event->other.tag, tag) == 0;
}

static void watch_events(Sightings *seen) {
    tac2_events step = tac2_world_events(game.level.world);
    for (const tac2_event *event = step.events; event < step.events + step.count; event++) {
        if (event->type != TAC_TRIGGER_ENTER)
            continue;
        seen->coins += involves(event, "Coin");
        seen->killed_by_slime += involves(event, "Slime") && game.level.state == DYING;
        seen->stomps += involves(event, "Slime") && game.level.state == PLAYING;
        seen->bursts += involves(event, "Bolt") && !involves(event, "Hero");
    }
}

TEST(the_playthrough_meets_each_feature_and_wins) {
    game_open(&game, ASSETS);
    float crate_start = place_of("Crate").x;
    Recording recording = {.file = fopen(PLAYTHROUGH, "r")};
    EXPECT(recording.file);
    Sightings seen = {0};
    for (unsigned keys; recording_read(&recording, &keys);) {
        game_step(&game, keys);
        seen.coins = game.level.frame == 1 ? 0 : seen.coins;
        watch_events(&seen);
        if (game.level.state == PLAYING) {
            watch_walk(&seen);
            watch_near_misses(&seen);
            watch_sight(&seen);
        }
    }
    fclose(recording.file);

    EXPECT(seen.uphill > 30 && seen.downhill > 30);
    EXPECT(seen.on_ledge > 0 && seen.rising_through_ledge > 0 && seen.falling_through_ledge > 0);
    EXPECT(seen.near_misses > 0 && seen.killed_by_slime == 1 && seen.stomps > 0);
    EXPECT(place_of("Crate").x > crate_start + 12 * TILE && seen.on_crate > 0);
    EXPECT(seen.seen_through_ledge > 0 && seen.hidden_by_crate > 30 && seen.bursts > 0);
    EXPECT(seen.coins == game.level.coins && seen.coins == game.level.coins_in_all);
    EXPECT(!last_of("Coin"));
    EXPECT(game.level.state == WON && game.deaths == 1);
    game_close(&game);
}

// Puts the hero at `position`, and waits. Returns whether it died and the level began again.
static bool is_deadly(tac2_vec position) {
    int deaths = game.deaths;
    tac2_vec start = body_of(game.level.hero).position;
    tac2_body_set_position(game.level.world, game.level.hero->body, position);
    for (int frame = 0; frame < 3 * FRAMES_A_SECOND; frame++)
        game_step(&game, 0);
    return game.deaths == deaths + 1 && body_of(game.level.hero).position.x == start.x;
}

TEST(water_spikes_and_bolts_kill) {
    game_open(&game, ASSETS);
    tac2_vec spikes = place_of("Spikes"), eye = place_of("Watcher");
    EXPECT(is_deadly((tac2_vec){30 * TILE, 11 * TILE}));
    EXPECT(is_deadly((tac2_vec){spikes.x, spikes.y - TILE}));
    EXPECT(is_deadly((tac2_vec){eye.x - 4 * TILE, eye.y}));
    // Its nose is over the low end of the spikes: even the tightest boxes would overlap.
    EXPECT(!is_deadly((tac2_vec){spikes.x - 13, spikes.y}));
    game_close(&game);
}

TEST(a_restart_brings_back_the_coins) {
    game_open(&game, ASSETS);
    tac2_vec coin = place_of("Coin");
    tac2_body_set_position(game.level.world, game.level.hero->body, coin);
    game_step(&game, 0);
    EXPECT(game.level.coins == 1 && place_of("Coin").x < coin.x);
    game_step(&game, KEY_RESTART);
    EXPECT(game.level.coins == 0 && place_of("Coin").x == coin.x && game.deaths == 0);
    game_close(&game);
}

TEST(a_recording_reads_back) {
    seed_case(0);
    unsigned keys[200] = {0}, key;
    Recording out = {.file = tmpfile()}, in = {.file = out.file};
    EXPECT(out.file);
    for (int i = 0; i < 200; i++) {
        keys[i] = i > 0 && one_in(2) ? keys[i - 1] : (unsigned)random_below(2 * KEY_RESTART);
        recording_write(&out, keys[i]);
    }
    recording_flush(&out);
    rewind(out.file);
    for (int i = 0; i < 200; i++)
        EXPECT(recording_read(&in, &key) && key == keys[i]);
    EXPECT(!recording_read(&in, &key));
    fclose(out.file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_playthrough_meets_each_feature_and_wins),
        cmocka_unit_test(water_spikes_and_bolts_kill),
        cmocka_unit_test(a_restart_brings_back_the_coins),
        cmocka_unit_test(a_recording_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
