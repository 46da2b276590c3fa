// That a bounded search did not reach a goal proves little, since the goal may only be hard. So it
// is a violation only if the search ran out of things to try, and its rough view of states is not
// to blame: either no synced value was changing in any new way, or the same search does bring the
// goal about in a fresh world.
#include "sim/scenario/possible.h"

#include "sim/platform/platform.h"
#include "sim/scenario/conditions.h"
#include "sim/scenario/play.h"
#include "sim/scenario/pursuit.h"

#include <udonsim/words.h>

#include <inttypes.h>

enum {
    GUESTS_MIN = 2,
    GUESTS_MAX = 8,
    CALM_TRIES = 3
};

// For all of a scenario's rules together.
#define SEARCH_WORK UINT64_C(350000000)
#define FRESH_WORK UINT64_C(150000000)

// A game may need more players than are left, so there is one more for each who has gone.
static uint32_t count_guests(const UsScenario *scenario, uint32_t line_count) {
    uint32_t count = GUESTS_MIN;
    for (uint32_t i = 0; i < line_count && count < GUESTS_MAX; i++) {
        const uint32_t action = scenario->lines.items[i].act.action;
        count += action == US_LEAVE || action == US_CRASH;
    }
    return count;
}

// Plays the scenario's first lines, and lets them settle. False if nobody is left awake.
static bool begin_quest(UsExperiment *experiment, uint32_t line_count, Quest *quest) {
    const UsScenario *scenario = experiment->scenario;
    const UsTime time = line_count > 0 ? scenario->lines.items[line_count - 1].time : 0;
    quest->guest_count = count_guests(scenario, line_count);
    while (!us_begin_side_play(experiment,
                               (UsSideCast){.late_guests = quest->guest_count, .is_long = true},
                               line_count, time)) {
        if (quest->guest_count-- == 0) {
            return false;
        }
    }
    us_side_end_lags(experiment);
    us_side_wait(experiment, scenario->config.settings[US_SETTLE]);
    for (uint32_t i = 0; i < CALM_TRIES && !us_network_is_idle(experiment->play->sim); i++) {
        us_side_wait(experiment, 4 * US_SECOND);
    }
    bool has_player = false;
    for (uint32_t player = 0; player < scenario->names.count; player++) {
        const UsClient *client = us_side_client(experiment, player);
        if (client != NULL) {
            has_player = quest->is_waiting[us_seat(client->player)] = true;
        } else if (us_presence(experiment->play, player) == US_BY_SLEEPER) {
            us_side_act(experiment, player, (UsAct){.action = US_WAKE});
        }
    }
    return has_player && !experiment->is_spoilt;
}

// The first player who has yet to see the rule true, and how it stands for them; null if none has.
// A player for whom it cannot be judged is let off.
static const char *find_unmet(UsExperiment *experiment, Quest *quest, bool *is_tested) {
    const Sim *sim = experiment->play->sim;
    const char *unmet = NULL;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        const char *account = NULL;
        if (!quest->is_waiting[seat]) {
            continue;
        }
        const RuleState state =
            us_test_rule(sim->seats[seat].client, quest->rule, &experiment->scratch, &account);
        *is_tested |= state != RULE_UNKNOWN;
        quest->is_waiting[seat] = state == RULE_FAILS || state == RULE_TOO_DEAR;
        if (unmet == NULL && quest->is_waiting[seat]) {
            unmet = us_format(&experiment->scratch, "for %s %s", sim->judge.names[seat], account);
        }
    }
    return unmet;
}

static Pursuit pursue_afresh(UsExperiment *experiment, const UsCondition *rule, uint64_t work_max) {
    Quest quest = {rule, .wants_turn = true, .work_max = work_max};
    return begin_quest(experiment, 0, &quest) ? us_pursue(experiment, &quest) : (Pursuit){0};
}

// Why the failure may be only the search's; null if it is the world's.
static const char *find_excuse(const Pursuit *failed, const Pursuit *fresh) {
    if (failed->is_too_dear) {
        return "the rule takes too many steps to be judged";
    }
    if (!fresh->has_held) {
        return "the search does not make it true in a fresh world either";
    }
    const uint32_t lately = failed->moves * 2 / 3;
    return failed->is_exhausted && (failed->last_news <= lately ||
                                    (fresh->is_won && failed->last_near_news <= lately))
               ? NULL
               : "the search was still coming upon new states, so the way may only be long";
}

static void report(UsExperiment *experiment, const UsCondition *rule, const char *unmet,
                   const Pursuit *failed, const char *excuse) {
    UsText wait = {.arena = &experiment->scratch};
    us_text_add_seconds(&wait, failed->longest_wait);
    us_report(&experiment->judge,
              (UsViolation){us_rule_property(experiment->judge.model, US_RULE_POSSIBLE), rule->text,
                            .warning = excuse},
              "The players should still be able to bring about %s, but %s. Neither %" PRIu32
              " further actions nor a wait of %s made it true.",
              rule->text, unmet, failed->moves, wait.chars);
}

static void note_undecided(UsExperiment *experiment, const UsCondition *rule) {
    us_note(&experiment->judge,
            (UsNote){US_NOTE_REMARK, us_print_rule(experiment->judge.arena, rule),
                     .text = "from some states, the search for a way to it used up its work before "
                             "it could tell"});
}

// Returns whether the rule was put to the test. It gets one part in `rule_count` of the work.
static bool test_goal(UsExperiment *experiment, const UsCondition *rule, uint32_t rule_count) {
    Quest quest = {rule, .work_max = SEARCH_WORK / rule_count};
    bool is_tested = false;
    if (!begin_quest(experiment, experiment->scenario->lines.count, &quest) ||
        find_unmet(experiment, &quest, &is_tested) == NULL) {
        return is_tested;
    }
    const Pursuit pursuit = us_pursue(experiment, &quest);
    if (pursuit.is_won || experiment->is_spoilt) {
        return true;
    }
    if (pursuit.is_out_of_work || pursuit.moves == 0) {
        note_undecided(experiment, rule);
        return false;
    }
    const char *unmet = find_unmet(experiment, &quest, &is_tested);
    const Pursuit fresh = pursue_afresh(experiment, rule, FRESH_WORK / rule_count);
    report(experiment, rule, unmet, &pursuit, find_excuse(&pursuit, &fresh));
    return fresh.has_held && !pursuit.is_too_dear;
}

void us_experiment_with_goals(UsExperiment *experiment) {
    const UsRules *rules = &experiment->scenario->rules;
    UsJudge *judge = &experiment->judge;
    uint32_t count = 0;
    us_prepare_for_snapshots(experiment);
    for (uint32_t i = 0; i < rules->count; i++) {
        count += rules->items[i].kind == US_RULE_POSSIBLE;
    }
    for (uint32_t i = 0; i < rules->count; i++) {
        const UsCondition *rule = &rules->items[i];
        if (rule->kind == US_RULE_POSSIBLE && us_is_sought(experiment, rule->text, false) &&
            test_goal(experiment, rule, count)) {
            judge->checks[us_rule_property(judge->model, US_RULE_POSSIBLE)]++;
            judge->rule_checks[i]++;
        }
    }
}
