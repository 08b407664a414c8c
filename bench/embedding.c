// Times each tick of an experiment through the C interface, and counts what stepping allocates.
// bench/speed.py links it so that the library's allocations come through the wrappers here.
#define _POSIX_C_SOURCE 200809L
#include "dainte.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static size_t allocations;

#define COUNTED(type, name, parameters, arguments)                                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }
COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(int, posix_memalign, (void **out, size_t alignment, size_t size), (out, alignment, size))

static void check(DainteStatus status) {
    if (status != DAINTE_STATUS_OK) {
        fprintf(stderr, "error: %s\n", dainte_last_error());
        exit(1);
    }
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// The argument is the experiment's text. Each line is a tick: its milliseconds, and the allocations
// so far.
int main(int count, char **arguments) {
    static DaintePlayer players[10000];
    const char *text = count > 1 ? arguments[1] : "";
    DainteScenario *scenario;
    DainteMatch *game;
    check(dainte_scenario_load((const uint8_t *)text, strlen(text), NULL, 0, NULL, 0, &scenario));
    check(dainte_scenario_warm_up(scenario));
    check(dainte_match_new(scenario, 1, &game));
    if (allocations == 0) {
        return 1; // the counting does not work
    }
    allocations = 0;
    for (uint32_t is_over = 0; !is_over;) {
        size_t present;
        double started = milliseconds();
        check(dainte_match_step(game, &is_over));
        check(dainte_match_players(game, players, 10000, &present));
        printf("%f %zu\n", milliseconds() - started, allocations);
    }
    return 0;
}
