// Goes on from a place as a curious player would: by what is possible now, favouring what is
// untried, has just appeared or has led somewhere before, and with waits for the game's own timers.
#include "fuzz/explore/lookout.h"

enum {
    ACTIONS_WITHOUT_A_FIND = 6,
    ACTIONS_MAX = 40,
    ROUTE_LINES_MAX = 300,
    WAIT_WORK_MAX = 20000000,
    TRIP_WORK_MAX = 40000000,
    LONGEST_WAIT_DOUBLINGS = 7,
    WAIT_ODDS_MAX = 10,
    WAIT_PATIENCE = 2, // What a wait finds is rarely found in any other way.
    NEIGHBOURS = 12,   // Moves so near in the list are likely to be on the same table or menu.
    FRESH_FACTOR = 8,
    NEIGHBOUR_FACTOR = 3,
    WEIGHT_UNIT = 1 << 12
};

#define NO_PLAYER UINT32_MAX
#define FIRST_ACTION_AT (3 * US_SECOND)
#define ROUTE_TIME_MAX (3600 * US_SECOND)
#define LOOK_PERIOD (2 * US_SECOND)

typedef struct Roam {
    Lookout lookout;
    UsRandom random;
    uint64_t *totals;            // By move: running totals of weights.
    uint32_t *divisor_by_action; // The square root of how many of its moves are enabled.
    uint32_t echoes_left;
} Roam;

static uint32_t below(Roam *roam, uint32_t bound) {
    return us_random_below(&roam->random, bound);
}

// The next after `from` that has that presence, or NO_PLAYER.
static uint32_t next_player(const Roam *roam, uint32_t from, UsActor presence) {
    const uint32_t count = roam->lookout.trip->place->header->names.count;
    for (uint32_t i = 1; i <= count; i++) {
        if (us_presence(roam->lookout.play, (from + i) % count) == presence) {
            return (from + i) % count;
        }
    }
    return NO_PLAYER;
}

static uint32_t square_root(uint32_t number) {
    uint32_t root = 1;
    while ((root + 1) * (root + 1) <= number) {
        root++;
    }
    return root;
}

static uint64_t weigh(const Roam *roam, uint32_t move) {
    const Lookout *lookout = &roam->lookout;
    const Moves *moves = &lookout->atlas->moves;
    const MoveRecord *record = &moves->records[move];
    const bool is_near = lookout->last_move != NO_MOVE && move + NEIGHBOURS >= lookout->last_move &&
                         move <= lookout->last_move + NEIGHBOURS;
    const uint64_t weight = (uint64_t)WEIGHT_UNIT * record->favour * (1 + 2 * record->gains) /
                            (1 + record->tries) /
                            roam->divisor_by_action[moves->acts.items[move].action];
    return (1 + weight) * (lookout->freshness[move] > 0 ? FRESH_FACTOR : 1) *
           (is_near ? NEIGHBOUR_FACTOR : 1);
}

// An action with a hundred targets is drawn ten times as often as one with a single target.
static uint32_t choose_move(Roam *roam) {
    const Lookout *lookout = &roam->lookout;
    const UsActs *acts = &lookout->atlas->moves.acts;
    const uint32_t action_count = us_action_count(lookout->atlas->space->base.model);
    for (uint32_t action = 0; action < action_count; action++) {
        roam->divisor_by_action[action] = 0;
    }
    for (uint32_t move = 0; move < acts->count; move++) {
        roam->divisor_by_action[acts->items[move].action] += lookout->is_enabled[move];
    }
    for (uint32_t action = 0; action < action_count; action++) {
        roam->divisor_by_action[action] = square_root(roam->divisor_by_action[action]);
    }
    uint64_t total = 0;
    for (uint32_t move = 0; move < acts->count; move++) {
        total += lookout->is_enabled[move] ? weigh(roam, move) : 0;
        roam->totals[move] = total;
    }
    const uint64_t point = total > 0 ? us_random_bits(&roam->random) % total : 0;
    uint32_t move = 0;
    while (move < acts->count && roam->totals[move] <= point) {
        move++;
    }
    return move < acts->count ? move : NO_MOVE;
}

// The same move, or the next that is free, as when each takes a seat.
static uint32_t echo_move(Roam *roam) {
    const Lookout *lookout = &roam->lookout;
    const UsActs *acts = &lookout->atlas->moves.acts;
    const uint32_t last = lookout->last_move;
    for (uint32_t move = last + (below(roam, 4) == 0);
         move < acts->count && acts->items[move].action == acts->items[last].action; move++) {
        if (lookout->is_enabled[move]) {
            return move;
        }
    }
    return choose_move(roam);
}

static bool is_open(const Lookout *lookout, uint32_t move) {
    return move != NO_MOVE && lookout->is_enabled[move];
}

// Such as the release after a press. Any of them, if the action has several moves.
static uint32_t follower_of(Roam *roam, uint32_t last) {
    const Lookout *lookout = &roam->lookout;
    const UsActs *acts = &lookout->atlas->moves.acts;
    const uint32_t action = lookout->atlas->space->next[acts->items[last].action];
    uint32_t chosen = NO_MOVE;
    for (uint32_t move = 0, count = 0; action != acts->items[last].action && move < acts->count;
         move++) {
        if (acts->items[move].action == action && lookout->is_enabled[move] &&
            below(roam, ++count) == 0) {
            chosen = move;
        }
    }
    return chosen;
}

// However often it has been tried, the action that usually comes next is worth taking.
static uint32_t follow_up(Roam *roam) {
    const Lookout *lookout = &roam->lookout;
    const uint32_t move = lookout->last_move != NO_MOVE && below(roam, 3) == 0
                              ? follower_of(roam, lookout->last_move)
                              : NO_MOVE;
    return move != NO_MOVE ? move : choose_move(roam);
}

static void make_move(Lookout *lookout, uint32_t move) {
    const UsLine line = {lookout->now, lookout->actor,
                         .act = lookout->atlas->moves.acts.items[move]};
    us_take_step(lookout, &line, move);
}

// A double click: the last move again at once, after whatever must undo it first.
static void repeat_quickly(Roam *roam) {
    Lookout *lookout = &roam->lookout;
    const uint32_t move = lookout->last_move;
    us_look_at(lookout, lookout->now + US_MS * (30 + below(roam, 60)), false);
    const uint32_t undoing = is_open(lookout, move) ? NO_MOVE : follower_of(roam, move);
    if (undoing != NO_MOVE) {
        make_move(lookout, undoing);
        us_look_at(lookout, lookout->now + US_MS * (30 + below(roam, 60)), false);
    }
    if (is_open(lookout, move)) {
        make_move(lookout, move);
    }
}

static void let_someone_join(Roam *roam) {
    Lookout *lookout = &roam->lookout;
    const uint32_t joiner = next_player(roam, 0, US_BY_ABSENT);
    // The last seat is kept for a disturbance.
    if (joiner != NO_PLAYER && joiner + 1 < lookout->trip->place->header->names.count) {
        us_take_step(lookout, &(UsLine){lookout->now, joiner, .act.action = US_JOIN}, NO_MOVE);
        us_look_at(lookout, lookout->now + FIRST_ACTION_AT, false);
    }
}

static void act(Roam *roam) {
    Lookout *lookout = &roam->lookout;
    const UsScenario *header = lookout->trip->place->header;
    if (roam->echoes_left == 0 && below(roam, 6) == 0) {
        roam->echoes_left = below(roam, 2) == 0 ? 1 : header->present_count - 1;
    }
    const bool echoes = roam->echoes_left > 0 && lookout->last_move != NO_MOVE;
    const bool stays = !echoes && below(roam, 4) > 0;
    const uint32_t after = echoes  ? lookout->actor
                           : stays ? lookout->actor + header->names.count - 1
                                   : below(roam, header->names.count);
    const uint32_t actor = next_player(roam, after, US_BY_AWAKE);
    roam->echoes_left -= roam->echoes_left > 0;
    if (actor == NO_PLAYER) {
        return;
    }
    us_attend_to(lookout, actor);
    const uint32_t move = echoes ? echo_move(roam) : stays ? follow_up(roam) : choose_move(roam);
    if (move != NO_MOVE) {
        make_move(lookout, move);
        if (below(roam, 8) == 0) {
            repeat_quickly(roam);
        }
    }
}

// Long waits are dear, and in a world without timers they lead nowhere. They are made as often as
// they have paid, against roaming as a whole, but never given up.
static bool is_wait_worth_it(Roam *roam) {
    const Atlas *atlas = roam->lookout.atlas;
    const uint64_t work_per_find = 1 + atlas->roaming.work / (1 + atlas->roaming.finds);
    const uint64_t deserved = work_per_find * (1 + atlas->waiting.finds);
    return below(roam, WAIT_ODDS_MAX) == 0 ||
           us_random_bits(&roam->random) % (1 + atlas->waiting.work) < WAIT_PATIENCE * deserved;
}

static UsTime draw_pause(Roam *roam) {
    const Lookout *lookout = &roam->lookout;
    const UsTime usual = US_SECOND + US_MS * 100 * below(roam, 6);
    const uint32_t roll = roam->echoes_left > 0 ? UINT32_MAX : below(roam, 16);
    if (roll == 0) {
        return US_MS * (20 + below(roam, 300));
    }
    if (roll > 4 || !is_wait_worth_it(roam)) {
        return usual;
    }
    if (roll <= 2) {
        const UsTime due = us_pending_timer(lookout->play, us_random_bits(&roam->random));
        const UsTime wait = us_earlier(due - lookout->now, US_SECOND << LONGEST_WAIT_DOUBLINGS);
        return usual + (due != US_NEVER ? wait / US_MS * US_MS : 0);
    }
    return US_SECOND << (1 + below(roam, LONGEST_WAIT_DOUBLINGS));
}

// It looks as it waits, since a phase of a game may last only a few seconds.
static void let_time_pass(Roam *roam, UsTime pause) {
    Lookout *lookout = &roam->lookout;
    Trip *trip = lookout->trip;
    const UsTime end = lookout->now + pause;
    us_look_at(lookout, us_earlier(lookout->now + LOOK_PERIOD, end), false);
    const Yield before = {us_work_so_far(lookout), trip->finds};
    while (lookout->now < end && us_work_so_far(lookout) < before.work + WAIT_WORK_MAX &&
           !us_is_cut_off(lookout->play)) {
        us_look_at(lookout, us_earlier(lookout->now + LOOK_PERIOD, end), false);
    }
    trip->waiting.work += us_work_so_far(lookout) - before.work;
    trip->waiting.finds += trip->finds - before.finds;
}

static bool can_go_on(const Lookout *lookout, uint32_t actions) {
    return actions < ACTIONS_MAX && lookout->trip->place->depth + actions < ROUTE_LINES_MAX &&
           lookout->now < ROUTE_TIME_MAX && us_work_so_far(lookout) < TRIP_WORK_MAX &&
           !us_is_cut_off(lookout->play);
}

bool us_roam(const Atlas *atlas, Rider *rider, Trip *trip, UsOutcome *outcome) {
    Roam roam = {us_begin_lookout(atlas, rider, trip),
                 {trip->seed},
                 US_NEW(trip->arena, uint64_t, atlas->moves.acts.count),
                 US_NEW(trip->arena, uint32_t, us_action_count(atlas->space->base.model)),
                 0};
    Lookout *lookout = &roam.lookout;
    if (lookout->now >= ROUTE_TIME_MAX) {
        return us_end_lookout(lookout, outcome);
    }
    if (trip->place->parent == NULL) {
        us_look_at(lookout, FIRST_ACTION_AT, true);
    } else if (below(&roam, 4) == 0 && is_wait_worth_it(&roam)) {
        let_time_pass(&roam, US_SECOND << below(&roam, LONGEST_WAIT_DOUBLINGS + 1));
    } else if (below(&roam, 24) == 0) {
        let_someone_join(&roam);
    }
    for (uint32_t actions = 0, last_find = 0;
         actions < last_find + ACTIONS_WITHOUT_A_FIND && can_go_on(lookout, actions); actions++) {
        const uint32_t finds = trip->finds;
        act(&roam);
        let_time_pass(&roam, draw_pause(&roam));
        last_find = trip->finds > finds ? actions : last_find;
    }
    return us_end_lookout(lookout, outcome);
}

bool us_follow(const Atlas *atlas, Rider *rider, Trip *trip, UsOutcome *outcome) {
    Lookout lookout = us_begin_lookout(atlas, rider, trip);
    for (uint32_t i = 0; i < trip->given->count; i++) {
        const UsLine *line = &trip->given->items[i];
        while (lookout.now + LOOK_PERIOD < line->time && !us_is_cut_off(lookout.play)) {
            us_look_at(&lookout, lookout.now + LOOK_PERIOD, false);
        }
        us_look_at(&lookout, line->time, trip->keeps_every_step);
        if (us_take_step(&lookout, line, NO_MOVE)) {
            us_attend_to(&lookout, line->player);
        }
    }
    us_look_at(&lookout, us_earlier(lookout.now + US_SECOND, US_SCENARIO_TIME_MAX),
               trip->keeps_every_step);
    return us_end_lookout(&lookout, outcome);
}
