// Decides who performs a line, and whether they can. Seats are handed out in the order that names
// first appear in lines that happen, so a draft and its saved form seat everyone alike.
#ifndef SIM_SCENARIO_CASTING_H
#define SIM_SCENARIO_CASTING_H

#include "sim/platform/state.h"

typedef struct Cast {
    Sim *sim;
    const UsAction *const *actions;    // By id.
    UsStrings names;                   // By seat.
    uint8_t player_in[US_PLAYERS_MAX]; // By seat: the index in the scenario's names.
    uint8_t seat_of[US_PLAYERS_MAX];   // Its inverse, for the seats that are taken.
    bool is_shuffled;                  // Somebody may have a seat other than their index.
    uint32_t previous_player;
    uint32_t last_object;
} Cast;

// Whether the player is there from the start, or is sure to join.
bool us_ever_joins(const UsScenario *scenario, uint32_t player);

Cast us_new_cast(Sim *sim);
UsClient *us_cast_client(const Cast *cast, uint32_t player); // Of their latest visit.
// Turns the players in the act into seats.
void us_seat_act(Cast *cast, UsAct *act);
// Returns why nobody can do the line now; or else null, and who does. It notes the player
// and the object for the aims of later lines, but hands out no seat.
const char *us_choose_actor(Cast *cast, const UsLine *line, uint32_t *player);
// Gives the line to that player, and turns its players into seats.
void us_seat_line(Cast *cast, UsLine *line, uint32_t player);
// True only if the line's player cannot be in a state to do it, whatever the network does, unless
// another line happens first.
bool us_is_hopeless(const Cast *cast, const UsLine *line);

#endif
