// Players who try to make a rule true, from where a side play stands. What they choose follows from
// the side play alone.
#ifndef SIM_SCENARIO_PURSUIT_H
#define SIM_SCENARIO_PURSUIT_H

#include <udonsim/experiment.h>

typedef struct Quest {
    const UsCondition *rule;
    // By seat, the players who have yet to see it true. It is won when there are none.
    bool is_waiting[US_PLAYERS_MAX];
    bool wants_turn;      // In place of that, it is won when one of them sees it turn true.
    uint32_t guest_count; // The last of the header's names, who may be brought in.
    uint64_t work_max;
} Quest;

typedef struct Pursuit {
    bool is_won;
    bool has_held;    // At some moment, for some player.
    bool is_too_dear; // The rule ran out of steps.
    // Every move was tried from every landmark, and for a long time none was added.
    bool is_exhausted;
    bool is_out_of_work;
    uint32_t moves;
    UsTime longest_wait;
    uint32_t last_news; // The count of moves when a synced variable last took a new value.
    // The same for one on the rule's own objects, whose value was not even roughly an earlier one.
    uint32_t last_near_news;
} Pursuit;

// Leaves the side play as it found it.
Pursuit us_pursue(UsExperiment *experiment, Quest *quest);

#endif
