// The moves of an exhaustive search are written as a scenario's lines, and read by its parser. So
// what a report lists is what was run.
#include "fuzz/exhaust.h"
#include "fuzz/routes.h"

#include <udonsim/file.h>

#include <string.h>

#define PLACEHOLDER "PLAYER"
// Process's period, and the usual wait for a restore.
#define TICK (500 * US_MS)

static const struct {
    const char *act;
    UsSet needs;
} faults[] = {
    {"join", 0},
    {"leave", 0},
    {"leave heir " PLACEHOLDER, 0},
    {"crash", 0},
    {"suspend", 0},
    {"wake", 0},
    {"lag up 300ms", 0},
    {"lag down 300ms", 0},
    {"lag packets 300ms", US_BIT(US_LANES_SEPARATE)},
    {"lag events 300ms", US_BIT(US_LANES_SEPARATE)},
    {"miss", US_BIT(US_PACKET_LOSS_POSSIBLE)},
    {"slip 5ms", US_BIT(US_TIMER_CLOCK_DRIFTING)},
};

// A message takes two latencies from one client to another, and a claim four and the `ack-delay`.
static void choose_gaps(UsAlphabet *alphabet, const int64_t *settings) {
    const UsTime latency = settings[US_LATENCY];
    const UsTime ack_delay = settings[US_ACK_DELAY];
    alphabet->gaps[0] = 0;
    alphabet->gaps[1] = latency * 3 / 5;
    alphabet->gaps[2] = latency * 13 / 5 + ack_delay / 2;
    alphabet->gaps[3] = latency * 4 + ack_delay + TICK;
}

static void list_acts(UsArena *arena, const UsScenario *base, UsStrings *acts) {
    for (const char *const *act = base->model->small_acts; *act != NULL; act++) {
        US_PUSH(arena, *acts, *act);
    }
    for (uint32_t i = 0; i < US_COUNT(faults); i++) {
        if ((faults[i].needs & ~us_assumed_set(&base->config)) == 0) {
            US_PUSH(arena, *acts, faults[i].act);
        }
    }
}

// Returns the act with its placeholder filled in; null if `other` is not to be tried.
static const char *spell_act(UsArena *arena, const char *act, const UsScenario *base,
                             uint32_t player, uint32_t other) {
    const char *place = strstr(act, PLACEHOLDER);
    if (place == NULL || other == player) {
        return place == NULL && other == player ? act : NULL;
    }
    return us_format(arena, "%.*s%s%s", (int)(place - act), act, base->names.items[other],
                     place + strlen(PLACEHOLDER));
}

static void write_header(UsText *text, const UsScenario *base, uint32_t players) {
    const char *const *startup = base->model->small_startup;
    us_text_format(text, "udonsim %d\nmodel %s\nplayers", US_SCENARIO_FORMAT, base->model->name);
    for (uint32_t player = 0; player < players; player++) {
        us_text_format(text, " %s", base->names.items[player]);
    }
    for (; startup != NULL && *startup != NULL; startup++) {
        us_text_format(text, "\nstartup %s", *startup);
    }
}

// Adds a move for each line, which is still to be filled in.
static void write_lines(UsText *text, UsAlphabet *alphabet, const char *act) {
    const UsScenario *base = &alphabet->space->base;
    for (uint32_t player = 0; player < alphabet->players; player++) {
        for (uint32_t other = 0; other < alphabet->players; other++) {
            const char *spelt = spell_act(text->arena, act, base, player, other);
            if (spelt != NULL) {
                us_text_format(text, "\n0s %s %s", base->names.items[player], spelt);
                US_PUSH(text->arena, alphabet->moves,
                        (UsMove){.last_player = other > player ? other : player});
            }
        }
    }
}

static bool parse_moves(UsArena *arena, UsAlphabet *alphabet, UsScenario *parsed, UsError *error) {
    UsText text = {.arena = arena};
    write_header(&text, &alphabet->space->base, alphabet->players);
    for (uint32_t i = 0; i < alphabet->acts.count; i++) {
        write_lines(&text, alphabet, alphabet->acts.items[i]);
    }
    const UsSource source = {"the model's small cases", text.chars, text.length};
    if (!us_parse_in_space(arena, alphabet->space, source, NULL, parsed, error)) {
        return false;
    }
    if (parsed->lines.count != alphabet->moves.count || parsed->names.count != alphabet->players) {
        return us_fail(error, "%s: each must be one action, and name a player only as " PLACEHOLDER,
                       source.path);
    }
    for (uint32_t i = 0; i < parsed->lines.count; i++) {
        alphabet->moves.items[i].line = parsed->lines.items[i];
        alphabet->moves.items[i].line.number = 0;
    }
    return true;
}

static bool has_small_cases(const UsSpace *space, UsError *error) {
    const UsModel *model = space->base.model;
    if (model->source_path != NULL) {
        return us_fail(error,
                       "--exhaustive cannot check %s: a world has too many actions, and its runs "
                       "take too long, to try every schedule. Leave the option out to explore it, "
                       "and narrow that with --only or --from",
                       us_path_name(model->source_path));
    }
    if (model->small_acts == NULL) {
        return us_fail(error, "--exhaustive cannot check %s: the model lists no `small_acts`",
                       model->name);
    }
    return space->players <= US_EXHAUSTIVE_PLAYERS_MAX ||
           us_fail(error, "--exhaustive takes at most %d players", US_EXHAUSTIVE_PLAYERS_MAX);
}

bool us_make_alphabet(UsArena *arena, const UsSpace *space, UsAlphabet *alphabet, UsError *error) {
    if (!has_small_cases(space, error)) {
        return false;
    }
    *alphabet = (UsAlphabet){space, space->players != 0 ? space->players : US_EXHAUSTIVE_PLAYERS,
                             .present_min = space->players != 0 ? space->players : 1};
    choose_gaps(alphabet, space->base.config.settings);
    list_acts(arena, &space->base, &alphabet->acts);
    UsScenario parsed;
    if (!parse_moves(arena, alphabet, &parsed, error)) {
        return false;
    }
    for (uint32_t present = alphabet->present_min; present <= alphabet->players; present++) {
        UsScenario *header = &alphabet->headers[present];
        *header = space->base;
        header->names.count = alphabet->players;
        header->present_count = present;
        header->startup = parsed.startup;
    }
    return true;
}
