// The search keeps a snapshot, a landmark, of each state that is new in a rough way. It sets out
// from one after another, trying moves that it has not tried there, and goes on from whatever new
// landmark it finds. So progress is kept, where a random walk would undo it: in a card game it must
// have every seat ready at once. The rule is tested after every step, since it may be true for only
// a frame.
#include "sim/scenario/pursuit.h"

#include "sim/scenario/conditions.h"
#include "sim/scenario/novelty.h"
#include "sim/scenario/play.h"

#include <assert.h>
#include <string.h>

enum {
    MOVES_MIN = 600,
    MOVES_MAX = 8000,
    MOVES_IN_A_SORTIE = 60,
    MOVES_BEFORE_HELP = 300, // Then it tries a long wait, and more players.
    LANDMARKS_MAX = 400,
    WORK_OF_A_LOOK = 200, // For each behaviour: looking for news, and snapshots.
    USUAL_WEIGHT = 1 << 24,
    RARE_WEIGHT = USUAL_WEIGHT / 4
};

#define REST (10 * US_SECOND)
#define LONG_WAIT (900 * US_SECOND)
#define SNAPSHOT_BYTES_MAX ((size_t)128 << 20)

// A move is one player's act, and is numbered player * acts.count + act.
typedef struct Landmark {
    UsSnapshot *snapshot;
    Novelty novelty;
    uint8_t *tries; // By move.
    uint32_t depth;
    bool is_done; // Every move that can be made there has been tried.
} Landmark;

// Of one act, over the whole search.
typedef struct Prospect {
    uint32_t weight;
    uint32_t tries;
    uint32_t gains; // Landmarks that it led to.
} Prospect;

typedef struct Pursuer {
    UsExperiment *experiment;
    Quest *quest;
    Pursuit result;
    UsRandom random;
    uint64_t work_limit;

    UsActs acts; // The first is a rest.
    Prospect *prospects;
    bool *is_enabled; // By act.

    Facts facts;
    UsSnapshotStore store;
    Landmark landmarks[LANDMARKS_MAX];
    uint32_t landmark_count;
    uint32_t last_landmark_at; // In moves.
    bool has_lost_landmark;    // For lack of room.
    bool was_false[US_PLAYERS_MAX];
} Pursuer;

static uint32_t player_count(const Pursuer *pursuer) {
    return pursuer->experiment->header->names.count;
}

static void test_on(Pursuer *pursuer, UsClient *client) {
    Quest *quest = pursuer->quest;
    Pursuit *result = &pursuer->result;
    const uint32_t seat = us_seat(client->player);
    if (!quest->is_waiting[seat]) {
        return;
    }
    const RuleState state = us_test_rule(client, quest->rule, NULL, NULL);
    result->is_too_dear |= state == RULE_TOO_DEAR;
    result->has_held |= state == RULE_HOLDS;
    pursuer->was_false[seat] |= state == RULE_FAILS;
    if (state == RULE_HOLDS) {
        quest->is_waiting[seat] = quest->wants_turn;
        result->is_won |= quest->wants_turn
                              ? pursuer->was_false[seat]
                              : memchr(quest->is_waiting, true, sizeof quest->is_waiting) == NULL;
    }
}

static void observe(void *context, const UsJudge *judge, UsClient *client,
                    const UsObservation *seen) {
    (void)judge;
    if (seen->kind == US_SEEN_STEP_END && client->presence == US_BY_AWAKE) {
        test_on(context, client);
    }
}

static bool is_over(const Pursuer *pursuer) {
    const UsExperiment *experiment = pursuer->experiment;
    return pursuer->result.is_won || pursuer->result.is_too_dear || experiment->is_spoilt ||
           experiment->judge.work >= pursuer->work_limit || pursuer->result.moves >= MOVES_MAX;
}

static Novelty look(Pursuer *pursuer) {
    Pursuit *result = &pursuer->result;
    const Novelty novelty = us_look_for_news(pursuer->experiment, pursuer->quest, &pursuer->facts);
    result->last_news = novelty.has_news ? result->moves : result->last_news;
    result->last_near_news = novelty.has_near_news ? result->moves : result->last_near_news;
    UsJudge *judge = &pursuer->experiment->judge;
    judge->work += (uint64_t)WORK_OF_A_LOOK * judge->layout->behaviour_count;
    return novelty;
}

// `from` may be null. Gives null if there is no room for it.
static Landmark *add_landmark(Pursuer *pursuer, const Landmark *from, Novelty novelty) {
    UsExperiment *experiment = pursuer->experiment;
    UsSnapshot *snapshot =
        pursuer->landmark_count < LANDMARKS_MAX && pursuer->store.bytes < SNAPSHOT_BYTES_MAX
            ? us_save_side_play(experiment, &pursuer->store, from != NULL ? from->snapshot : NULL)
            : NULL;
    pursuer->last_landmark_at = pursuer->result.moves;
    if (snapshot == NULL) {
        pursuer->has_lost_landmark = true;
        return NULL;
    }
    Landmark *landmark = &pursuer->landmarks[pursuer->landmark_count++];
    *landmark = (Landmark){
        snapshot, novelty,
        US_NEW(&experiment->scratch, uint8_t, player_count(pursuer) * pursuer->acts.count),
        .depth = from != NULL ? from->depth + 1 : 0};
    return landmark;
}

static void go_to(Pursuer *pursuer, const Landmark *landmark) {
    us_restore_side_play(pursuer->experiment, landmark->snapshot);
    memset(pursuer->was_false, 0, sizeof pursuer->was_false);
    for (uint32_t player = 0; player < player_count(pursuer); player++) {
        UsClient *client = us_side_client(pursuer->experiment, player);
        if (client != NULL) {
            test_on(pursuer, client);
        }
    }
}

// Whether to take an option in place of those before it, so that each is taken by its weight.
static bool prefers(Pursuer *pursuer, uint64_t weight, uint64_t *total) {
    *total += weight;
    return us_random_bits(&pursuer->random) % *total < weight;
}

// Each value of the rule's parts gets a like share, however many landmarks have it. Within that,
// the near ones come first, since they have the least to undo.
static Landmark *choose_landmark(Pursuer *pursuer) {
    Landmark *chosen = NULL;
    uint64_t total = 0;
    for (uint32_t i = 0; i < pursuer->landmark_count; i++) {
        Landmark *landmark = &pursuer->landmarks[i];
        uint64_t alike = 0;
        for (uint32_t j = 0; j < pursuer->landmark_count; j++) {
            alike += pursuer->landmarks[j].novelty.parts == landmark->novelty.parts;
        }
        const uint64_t wear = landmark->is_done ? 1000 : 1;
        const uint64_t depth = 1 + landmark->depth;
        chosen = prefers(pursuer, 1 + (UINT64_C(1) << 40) / (alike * wear * depth * depth), &total)
                     ? landmark
                     : chosen;
    }
    return chosen;
}

// What has often led to a landmark is likely to again.
static uint64_t weigh(const Pursuer *pursuer, const Landmark *landmark, uint32_t move) {
    const Prospect *prospect = &pursuer->prospects[move % pursuer->acts.count];
    const uint64_t wear = (uint64_t)(1 + prospect->tries) * (1U + landmark->tries[move]);
    return 1 + prospect->weight * (1 + 4 * (uint64_t)prospect->gains) / wear;
}

// An untried move if there is one. Some player is awake, and can at least rest.
static uint32_t choose_move(Pursuer *pursuer, Landmark *landmark) {
    const uint32_t act_count = pursuer->acts.count;
    uint32_t chosen[2] = {0}; // Of the untried moves, and of the tried; `totals` likewise.
    uint64_t totals[2] = {0};
    for (uint32_t player = 0; player < player_count(pursuer); player++) {
        us_find_enabled(pursuer->experiment->play, player, &pursuer->acts, pursuer->is_enabled);
        pursuer->is_enabled[0] &= totals[0] + totals[1] == 0; // One player's rest is everyone's.
        for (uint32_t move = player * act_count; move < (player + 1) * act_count; move++) {
            const bool is_tried = landmark->tries[move] > 0;
            if (pursuer->is_enabled[move - player * act_count] &&
                prefers(pursuer, weigh(pursuer, landmark, move), &totals[is_tried])) {
                chosen[is_tried] = move;
            }
        }
    }
    assert(totals[0] + totals[1] > 0);
    landmark->is_done |= totals[0] == 0;
    return chosen[totals[0] == 0];
}

static UsTime time_to_be_heard(const UsExperiment *experiment) {
    const int64_t *settings = experiment->scenario->config.settings;
    return 300 * US_MS + 4 * (settings[US_LATENCY] + settings[US_JITTER]) + settings[US_ACK_DELAY] +
           settings[US_SYNC_DELAY];
}

// Returns the act.
static uint32_t make_move(Pursuer *pursuer, Landmark *landmark) {
    UsExperiment *experiment = pursuer->experiment;
    const uint32_t move = choose_move(pursuer, landmark);
    const uint32_t act = move % pursuer->acts.count;
    landmark->tries[move] = (uint8_t)us_earlier(landmark->tries[move] + 1, UINT8_MAX);
    pursuer->prospects[act].tries++;
    pursuer->result.moves++;
    us_side_act(experiment, move / pursuer->acts.count, pursuer->acts.items[act]);
    us_side_wait(experiment, act == 0 ? REST : time_to_be_heard(experiment));
    return act;
}

// A move that changes nothing near is not taken back, since it may have prepared the next.
static void make_sortie(Pursuer *pursuer, Landmark *landmark) {
    go_to(pursuer, landmark);
    for (uint32_t i = 0; i < MOVES_IN_A_SORTIE && landmark != NULL && !is_over(pursuer); i++) {
        const uint32_t act = make_move(pursuer, landmark);
        const Novelty novelty = look(pursuer);
        if (novelty.is_landmark) {
            pursuer->prospects[act].gains++;
            landmark = add_landmark(pursuer, landmark, novelty);
        } else if (novelty.near != landmark->novelty.near) {
            return;
        }
    }
}

// A time-out may need the players to keep still. It gets a quarter of the work that is left.
static void wait_it_out(Pursuer *pursuer, const Landmark *start) {
    UsExperiment *experiment = pursuer->experiment;
    const uint64_t limit =
        experiment->judge.work + (pursuer->work_limit - experiment->judge.work) / 4;
    go_to(pursuer, start);
    while (pursuer->result.longest_wait < LONG_WAIT && experiment->judge.work < limit &&
           !is_over(pursuer)) {
        us_side_wait(experiment, REST);
        pursuer->result.longest_wait += REST;
    }
    const Novelty novelty = look(pursuer);
    if (novelty.is_landmark) {
        add_landmark(pursuer, start, novelty);
    }
}

static void bring_in_guests(Pursuer *pursuer, const Landmark *start) {
    UsExperiment *experiment = pursuer->experiment;
    go_to(pursuer, start);
    for (uint32_t i = 0; i < pursuer->quest->guest_count; i++) {
        us_side_act(experiment, us_late_guest(experiment, i), (UsAct){.action = US_JOIN});
    }
    us_side_wait(experiment, REST);
    add_landmark(pursuer, start, look(pursuer));
}

static void add_acts(Pursuer *pursuer, const UsAct *acts, uint32_t count, uint32_t weight) {
    for (uint32_t i = 0; i < count; i++) {
        pursuer->prospects[pursuer->acts.count].weight = weight;
        US_PUSH(&pursuer->experiment->scratch, pursuer->acts, acts[i]);
    }
}

static bool has_act(const Pursuer *pursuer, const UsAct *act) {
    for (uint32_t i = 0; i < pursuer->acts.count; i++) {
        const UsAct *other = &pursuer->acts.items[i];
        if (other->action == act->action && other->args[0].number == act->args[0].number &&
            !act->args[1].given) {
            return true;
        }
    }
    return false;
}

// The scenario's own actions are among them, since what led here may well lead back.
static void gather_acts(Pursuer *pursuer) {
    UsArena *arena = &pursuer->experiment->scratch;
    const UsModel *model = pursuer->experiment->scenario->model;
    const UsLines *lines = &pursuer->experiment->scenario->lines;
    const uint32_t most = 1 + model->moves.count + model->rare_moves.count + lines->count;
    pursuer->prospects = US_NEW(arena, Prospect, most);
    pursuer->is_enabled = US_NEW(arena, bool, most);
    add_acts(pursuer, &(UsAct){.action = US_WAIT}, 1, 4 * USUAL_WEIGHT);
    add_acts(pursuer, model->moves.items, model->moves.count, USUAL_WEIGHT);
    add_acts(pursuer, model->rare_moves.items, model->rare_moves.count, RARE_WEIGHT);
    for (uint32_t i = 0; i < lines->count; i++) {
        const UsAct *act = &lines->items[i].act;
        add_acts(pursuer, act, act->action >= US_MODEL_ACTION(0) && !has_act(pursuer, act),
                 RARE_WEIGHT);
    }
}

static bool is_exhausted(const Pursuer *pursuer) {
    bool is = !pursuer->has_lost_landmark && pursuer->result.moves >= MOVES_MIN &&
              pursuer->result.moves >= pursuer->last_landmark_at * 3 / 2;
    for (uint32_t i = 0; is && i < pursuer->landmark_count; i++) {
        is = pursuer->landmarks[i].is_done;
    }
    return is;
}

static void search(Pursuer *pursuer, const Landmark *start) {
    bool has_had_help = false;
    while (!is_over(pursuer) && !(has_had_help && is_exhausted(pursuer))) {
        make_sortie(pursuer, choose_landmark(pursuer));
        if (!has_had_help && pursuer->result.moves >= MOVES_BEFORE_HELP && !is_over(pursuer)) {
            has_had_help = true;
            wait_it_out(pursuer, start);
            bring_in_guests(pursuer, start);
        }
    }
    pursuer->result.is_out_of_work = pursuer->experiment->judge.work >= pursuer->work_limit;
    pursuer->result.is_exhausted = has_had_help && is_exhausted(pursuer);
}

Pursuit us_pursue(UsExperiment *experiment, Quest *quest) {
    Pursuer *pursuer = US_NEW(&experiment->scratch, Pursuer, 1);
    const UsWatcher watcher = {observe, pursuer};
    pursuer->experiment = experiment;
    pursuer->quest = quest;
    pursuer->work_limit = experiment->judge.work + quest->work_max;
    gather_acts(pursuer);
    us_side_watch(experiment, &watcher); // Every snapshot has it too.
    const Landmark *start = add_landmark(pursuer, NULL, look(pursuer));
    if (start != NULL) {
        search(pursuer, start);
        us_restore_side_play(experiment, start->snapshot);
    }
    us_side_watch(experiment, NULL);
    for (uint32_t i = 0; i < pursuer->landmark_count; i++) {
        us_drop_snapshot(&pursuer->store, pursuer->landmarks[i].snapshot);
    }
    assert(pursuer->store.bytes == 0);
    return pursuer->result;
}
