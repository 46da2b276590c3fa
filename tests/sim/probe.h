// A model that does nothing of its own, so that a scenario can try one rule of the platform.
//
// Its objects are `box` (manual sync), `dial` (continuous) and `cup` (a synced pickup). Each syncs
// an int and an array of bytes, and has every callback about itself. Events, timers, Start and
// the callbacks about players are the box's alone.
#ifndef TESTS_SIM_PROBE_H
#define TESTS_SIM_PROBE_H

#include "tests/support/scenarios.h"

extern const UsModel probe_model;

// The scenario passes. Of the calls on `player`'s client (everyone's, if null), those whose names
// are in `names` are exactly `expected`: "1.1s Tick, 2s OnPlayerLeft(B)".
void expect_calls(const char *body, const char *player, const char *names, const char *expected);

static inline UsOutcome play(const char *body) {
    return expect_passes(&probe_model, body);
}

#endif
