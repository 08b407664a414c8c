// Every call of the C interface, used rightly and wrongly. It writes a replay to the file that it
// is given.
#include "dainte.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#define EXPECT(condition) expect(condition, __LINE__)
#define OK(call) EXPECT((call) == DAINTE_STATUS_OK)
#define FAILS(call, status, text)                                                                  \
    EXPECT((call) == DAINTE_STATUS_##status && strstr(dainte_last_error(), text))
#define BYTES(text) (const uint8_t *)(text), strlen(text)

static const char *EXPERIMENT =
    "arena = { map = 'yard.wkt' }\n"
    "teams.blue = { players = 2, brain = 'navigator', base = { x = 5, y = 5, radius = 2 } }\n"
    "teams.red = { players = 1, brain = 'navigator', base = { x = 25, y = 5, radius = 2 } }\n"
    "[game]\nrules = 'custom'\nduration = 30\nstate.coins = 0\nitems.coin = { count = 3 }\n"
    "wants.fetch = { for = 'blue', to = 'coin' }\n"
    "on = [{ for = 'blue', near = 'coin', within = 1, do = ['consume', 'coins += 1', 'side.score "
    "+= 1', 'event(found)'] }]\n";
static const char *MAP =
    "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0), (14 2, 16 2, 16 18, 14 18, 14 2))";
static const DaintePoint EAST = {1, 0}, NOWHERE = {NAN, 0};

static void expect(int holds, int line) {
    if (!holds) {
        fprintf(stderr, "line %d failed; the last error is: %s\n", line, dainte_last_error());
        exit(1);
    }
}

static uint64_t hash_of(const DainteMatch *game) {
    uint64_t hash;
    OK(dainte_match_hash(game, &hash));
    return hash;
}

static DaintePlayer player(const DainteMatch *game, size_t index) {
    DaintePlayer players[8];
    size_t count;
    OK(dainte_match_players(game, players, 8, &count));
    EXPECT(index < count);
    return players[index];
}

// Gives how many events there were.
static size_t play(DainteMatch *game, int ticks) {
    size_t total = 0, count;
    DainteEvent events[8];
    for (uint32_t is_over = 0; ticks-- > 0 && !is_over; total += count) {
        OK(dainte_match_step(game, &is_over));
        OK(dainte_match_events(game, events, 8, &count));
    }
    return total;
}

static DainteScenario *loading(void) {
    DainteScenario *scenario;
    FAILS(dainte_scenario_load(BYTES("game.tik = 1"), NULL, 0, NULL, 0, &scenario), BAD_FILE,
          "experiment:1");
    FAILS(dainte_scenario_load(BYTES(EXPERIMENT), NULL, 0, NULL, 0, &scenario), BAD_FILE,
          "yard.wkt");
    FAILS(dainte_scenario_load(NULL, 9, NULL, 0, NULL, 0, &scenario), BAD_ARGUMENT, "null");
    FAILS(dainte_scenario_load(BYTES(EXPERIMENT), BYTES(MAP), BYTES("teams.blu = {}"), &scenario),
          BAD_FILE, "blue");
    OK(dainte_scenario_load(BYTES(EXPERIMENT), BYTES(MAP), BYTES("teams.blue.stats.walk_speed = 3"),
                            &scenario));
    OK(dainte_scenario_warm_up(scenario));
    DainteScenarioInfo info;
    OK(dainte_scenario_info(scenario, &info));
    EXPECT(info.size.x == 30 && info.ticks == 300 && info.players == 3 &&
           strchr(dainte_version(), '.'));
    uint8_t names[16];
    size_t count;
    OK(dainte_scenario_names(scenario, DAINTE_NAMES_TEAMS, names, sizeof names, &count));
    EXPECT(count == 9 && memcmp(names, "blue\0red", 9) == 0);
    FAILS(dainte_scenario_names(scenario, 99, names, sizeof names, &count), BAD_ARGUMENT, "99");
    return scenario;
}

static void mistakes_change_nothing(DainteMatch *game) {
    uint64_t before = hash_of(game);
    DaintePlayer players[2];
    size_t count;
    uint32_t id;
    double value;
    FAILS(dainte_match_players(game, players, 2, &count), SHORT_BUFFER, "needs 3");
    EXPECT(count == 3);
    FAILS(dainte_match_players(game, NULL, 5, &count), BAD_ARGUMENT, "null");
    FAILS(dainte_match_players(NULL, players, 2, &count), BAD_ARGUMENT, "null");
    FAILS(dainte_match_step(game, NULL), BAD_ARGUMENT, "null");
    FAILS(dainte_match_steer(game, 0, NOWHERE, 0), BAD_ARGUMENT, "NaN");
    FAILS(dainte_match_steer(game, 7, EAST, 0), BAD_ARGUMENT, "id 7");
    FAILS(dainte_match_send(game, 0, &EAST, NAN), BAD_ARGUMENT, "NaN");
    FAILS(dainte_match_place(game, 0, NOWHERE, EAST), BAD_ARGUMENT, "finite");
    FAILS(dainte_match_place(game, 0, (DaintePoint){15, 10}, EAST), REFUSED, "no room");
    FAILS(dainte_match_add(game, 0, &NOWHERE, &id), BAD_ARGUMENT, "finite");
    FAILS(dainte_match_set_stat(game, 0, "runspeed", 1), BAD_ARGUMENT, "run_speed");
    FAILS(dainte_match_set_stat(game, 0, "run_speed", NAN), BAD_ARGUMENT, "NaN");
    FAILS(dainte_match_metric(game, NULL, &value), BAD_ARGUMENT, "null");
    FAILS(dainte_match_replay(game, NULL, 0, &count), REFUSED, "nothing was recorded");
    DaintePose poses[] = {{0, {9, 9}, EAST, EAST}, {1, NOWHERE, EAST, EAST}};
    FAILS(dainte_match_set_poses(game, poses, 2), BAD_ARGUMENT, "player 1");
    EXPECT(hash_of(game) == before);
}

static void a_snapshot_goes_on_as_its_match_did(DainteMatch *game) {
    DainteMatch *snapshot;
    OK(dainte_match_snapshot(game, &snapshot));
    size_t found = play(game, 300), count;
    uint64_t end = hash_of(game);
    double scores[2], wins;
    float coins[2];
    OK(dainte_match_scores(game, scores, 2, &count));
    OK(dainte_match_states(game, 0, &coins[0], 1, &count));
    OK(dainte_match_states(game, 1, &coins[1], 1, &count));
    OK(dainte_match_items(game, NULL, 0, &count));
    OK(dainte_match_metric(game, "blue.wins", &wins));
    EXPECT(found == 3 && scores[0] == 3 && coins[0] + coins[1] == 3 && count == 0 && wins == 1);
    FAILS(dainte_match_release(game, 0), REFUSED, "over");
    OK(dainte_match_restore(game, snapshot));
    play(game, 300);
    EXPECT(hash_of(game) == end);
    OK(dainte_match_restore(game, snapshot));
    OK(dainte_match_restore(game, game));
    dainte_match_free(snapshot);
}

static void commands_take_effect(DainteMatch *game) {
    uint32_t id;
    DaintePoint goal = {25, 15};
    OK(dainte_match_place(game, 0, (DaintePoint){2, 10}, EAST));
    OK(dainte_match_set_stat(game, 0, "walk_speed", 2.5));
    OK(dainte_match_steer(game, 0, EAST, 0));
    OK(dainte_match_add(game, 1, NULL, &id));
    OK(dainte_match_set_category(game, id, 5));
    OK(dainte_match_send_group(game, 5, &goal, 1));
    OK(dainte_match_alert(game, 1, 0, EAST));
    play(game, 40);
    EXPECT(id == 3 && fabsf(player(game, 0).position.x - 12) < 0.01f &&
           player(game, 3).position.y > 9);
    OK(dainte_match_respawn(game, 0));
    OK(dainte_match_remove(game, 1));
    EXPECT(player(game, 0).position.x < 7.1f && player(game, 1).id == 2);
}

static void a_host_that_follows_the_wishes_gets_round_the_wall(DainteMatch *game) {
    DaintePose pose = {2, {25, 10}, EAST, {0, 0}};
    DainteWish wishes[8];
    size_t count;
    OK(dainte_match_send(game, 2, &(DaintePoint){5, 10}, 1));
    for (int tick = 0; tick < 200; tick++) {
        OK(dainte_match_set_poses(game, &pose, 1));
        play(game, 1);
        OK(dainte_match_wishes(game, wishes, 8, &count));
        pose.heading = wishes[1].heading;
        pose.velocity = wishes[1].velocity;
        pose.position.x += pose.velocity.x * 0.1f;
        pose.position.y += pose.velocity.y * 0.1f;
        EXPECT(fabsf(pose.position.x - 15) > 1 || fabsf(pose.position.y - 10) > 8);
    }
    EXPECT(hypotf(pose.position.x - 5, pose.position.y - 10) < 1);
}

static void a_pressed_action_launches_at_its_aim(void) {
    const char *text = "teams.a.base.spots = [[5, 5]]\nteams.b.base.spots = [[5, 10]]\n"
                       "teams.b.stats = { walk_speed = 0, run_speed = 0 }\n"
                       "[game]\nrules = 'custom'\n"
                       "items.dart = { count = 0, speed = 20, range = 30 }\n"
                       "actions.throw = { weight = 0, do = 'launch(dart)' }\n"
                       "on = [{ hit = 'dart', do = 'other.score += 1' }]\n";
    DainteScenario *scenario;
    DainteMatch *game;
    double scores[2];
    size_t count;
    OK(dainte_scenario_load(BYTES(text), NULL, 0, NULL, 0, &scenario));
    OK(dainte_match_new(scenario, 1, &game));
    FAILS(dainte_match_act(game, 0, "thro", NULL), BAD_ARGUMENT, "throw");
    FAILS(dainte_match_act(game, 0, "throw", &NOWHERE), BAD_ARGUMENT, "finite");
    OK(dainte_match_act(game, 0, "throw", &(DaintePoint){5, 10}));
    play(game, 10);
    OK(dainte_match_scores(game, scores, 2, &count));
    EXPECT(scores[0] == 1 && scores[1] == 0);
    dainte_match_free(game);
    dainte_scenario_free(scenario);
}

static DainteMatch *match_of(const char *experiment) {
    DainteScenario *scenario;
    DainteMatch *game;
    OK(dainte_scenario_load(BYTES(experiment), NULL, 0, NULL, 0, &scenario));
    OK(dainte_match_new(scenario, 1, &game));
    dainte_scenario_free(scenario);
    return game;
}

static void doors_and_cooldowns_are_read_and_nonsense_is_refused(DainteMatch *other) {
    DainteMatch *game = match_of(
        "teams.one = { players = 1, brain = 'navigator', base = { x = 5, y = 5, radius = 1 } }\n"
        "[game]\nrules = 'custom'\n"
        "doors.gate = { at = [[20, 20], [21, 20], [21, 25], [20, 25]], open = 'time > 1' }\n"
        "actions.wave = { cooldown = 5, do = 'own.score += 1' }\n");
    float value;
    size_t count;
    OK(dainte_match_doors(game, &value, 1, &count));
    EXPECT(count == 1 && value == 0);
    play(game, 20);
    OK(dainte_match_doors(game, &value, 1, &count));
    EXPECT(value == 1);
    OK(dainte_match_cooldowns(game, 0, &value, 1, &count));
    EXPECT(fabs(value - 3) < 0.11);
    FAILS(dainte_match_alert(game, 7, 0, EAST), BAD_ARGUMENT, "no team has the index 7");
    FAILS(dainte_match_send(game, 0, &EAST, -1), BAD_ARGUMENT, "radius");
    FAILS(dainte_match_restore(game, other), BAD_ARGUMENT, "another scenario");
    dainte_match_free(game);
}

// Its state fades through the smallest numbers, and it scores for as long as that is above 0.
static uint64_t hash_of_fading(void) {
    DainteMatch *game = match_of(
        "teams.one = { players = 1, brain = 'navigator' }\n[game]\nrules = 'custom'\nstate.noise = "
        "1\n"
        "on = [{ do = 'noise = noise * 0.8' }, { if = 'noise > 0', do = 'own.score += 1' }]\n");
    play(game, 600);
    uint64_t hash = hash_of(game);
    dainte_match_free(game);
    return hash;
}

static void a_host_that_flushes_to_zero_gets_the_same_bits_and_keeps_its_setting(void) {
#ifdef __x86_64__
    uint64_t usual = hash_of_fading();
    unsigned standard = _mm_getcsr();
    _mm_setcsr(standard | 0x8040);
    unsigned flushing = _mm_getcsr() & 0x8040;
    EXPECT(hash_of_fading() == usual && (_mm_getcsr() & 0x8040) == flushing);
    _mm_setcsr(standard);
#endif
}

static void save_replay(DainteMatch *game, const char *path) {
    size_t length;
    FAILS(dainte_match_restore(game, game), REFUSED, "back in time");
    FAILS(dainte_match_replay(game, NULL, 0, &length), SHORT_BUFFER, "needs");
    uint8_t *bytes = malloc(length);
    OK(dainte_match_replay(game, bytes, length, &length));
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    free(bytes);
}

int main(int count, char **arguments) {
    EXPECT(count == 2);
    DainteScenario *scenario = loading();
    DainteMatch *game;
    OK(dainte_match_new(scenario, 1, &game));
    dainte_scenario_free(scenario);
    mistakes_change_nothing(game);
    a_snapshot_goes_on_as_its_match_did(game);
    doors_and_cooldowns_are_read_and_nonsense_is_refused(game);
    a_host_that_flushes_to_zero_gets_the_same_bits_and_keeps_its_setting();
    OK(dainte_match_record(game, 1));
    commands_take_effect(game);
    a_host_that_follows_the_wishes_gets_round_the_wall(game);
    save_replay(game, arguments[1]);
    dainte_match_free(game);
    dainte_match_free(NULL);
    a_pressed_action_launches_at_its_aim();
    return 0;
}
