// Plays a run's champion, and walks player 0 to the right by hand.
//
//     play RUN_FOLDER [--hands-off]
#include "dainte.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(DainteStatus status) {
    if (status != DAINTE_STATUS_OK) {
        fprintf(stderr, "error: %s\n", dainte_last_error());
        exit(1);
    }
}

static uint8_t *read_file(const char *folder, const char *name, size_t *length) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END)) {
        perror(path);
        exit(1);
    }
    size_t size = (size_t)ftell(file);
    uint8_t *bytes = malloc(size);
    rewind(file);
    *length = bytes ? fread(bytes, 1, size, file) : 0;
    fclose(file);
    return bytes;
}

int main(int count, char **arguments) {
    const char *run = count > 1 ? arguments[1] : "results/outbreak";
    size_t experiment_length, champion_length;
    uint8_t *experiment = read_file(run, "experiment.toml", &experiment_length);
    uint8_t *champion = read_file(run, "best.toml", &champion_length);
    DainteScenario *scenario;
    check(dainte_scenario_load(experiment, experiment_length, NULL, 0, champion, champion_length,
                               &scenario));
    free(experiment);
    free(champion);

    DainteMatch *game;
    check(dainte_match_new(scenario, 1, &game));
    if (count < 3) {
        check(dainte_match_steer(game, 0, (DaintePoint){1, 0}, 0));
    }
    DaintePlayer players[64];
    size_t present = 0;
    for (uint32_t is_over = 0; !is_over;) {
        check(dainte_match_step(game, &is_over));
        check(dainte_match_players(game, players, 64, &present)); // and draw them
    }
    uint64_t hash;
    check(dainte_match_hash(game, &hash));
    printf("%zu players are left, and the state hash is %016" PRIx64 "\n", present, hash);
    dainte_match_free(game);
    dainte_scenario_free(scenario);
    return 0;
}
