#include "runtime/playtest/figures/tolls.h"

void us_tolls_add(us_tolls *tolls, us_toll toll) {
    us_danger_figures *sums = &tolls->sums;
    double runs = ++tolls->runs;
    tolls->means =
        (us_danger_figures){.died = (sums->died += toll.deaths > 0) / runs,
                            .found_secret = (sums->found_secret += toll.secrets > 0) / runs,
                            .deaths = (sums->deaths += toll.deaths) / runs,
                            .health_lost = (sums->health_lost += toll.health_lost) / runs,
                            .fight_seconds = (sums->fight_seconds += toll.fight_seconds) / runs,
                            .secrets = (sums->secrets += toll.secrets) / runs};
}
