// A jam is what is stuck of one behaviour. Nothing that moves can become stuck again, so the jams
// of a trial only ever shrink.
#include "model/udon/experiments/going_on.h"

#include <inttypes.h>

enum {
    STUCK_MIN = 2,        // One variable alone may have had its last move.
    LIVELY_MOVES_MIN = 4, // Not so one that the others moved this often, as a turn or a round.
    SIGNS_OF_LIFE = 2,
    VARIABLES_NAMED_MAX = 3,
    FEW_MOVES = 16,
    PHASE_MAX = 32
};

// A PlayerObject is nobody else's to move.
bool jam_holds(const Trial *trial, const Variable *variable) {
    const LinkedBehaviour *behaviour =
        &world_of(trial)->behaviours.items[variable->facet->behaviour];
    return !variable->has_moved && !variable->facet->is_unknown &&
           variable->twin_moves >= (trial->is_asleep ? SIGNS_OF_LIFE : 1) &&
           world_of(trial)->components.items[behaviour->component].file->seat == UNITY_NONE;
}

typedef struct Jam {
    uint32_t behaviour;
    uint32_t stuck_count;
    const Facet *stuck[VARIABLES_NAMED_MAX];
    const Facet *phase;       // These two have not moved either, and may be null.
    const Facet *with_leaver; // It holds their id or name, perhaps by chance.
    bool is_lively;           // One of the stuck moved again and again in the twin.
    const char *subject;
} Jam;

static bool is_phase(const Facet *facet) {
    static const char *const words[] = {"state", "phase", "status", "stage", NULL};
    const UsValue value = facet->value;
    return has_word(facet->name, words) && !value.is_array && value.type >= US_INT8 &&
           value.type <= US_UINT64 && value.integer >= 0 && value.integer <= PHASE_MAX;
}

// A game that can stick in two of its phases has two bugs, so the subject names the phase.
static const char *subject_of(const Trial *trial, const Jam *jam) {
    UsArena *arena = &trial->experiment->scratch;
    const char *script = script_name(world_of(trial), jam->behaviour);
    if (trial->is_asleep) {
        return us_format(arena, "%s: waits for a sleeper", script);
    }
    return jam->phase != NULL ? us_format(arena, "%s: stuck with %s = %" PRId64, script,
                                          jam->phase->name, jam->phase->value.integer)
                              : us_format(arena, "%s: stuck", script);
}

// The first stuck variable to hold the leaver's id or name, of those in `among` if it is given. A
// turn may wait for a seat that play never changes, so then any unmoved variable will do.
static const Facet *find_leaver(const Trial *trial, const Holder *holder, const Jam *jam,
                                const View *among) {
    const bool is_a_turn = jam->is_lively && jam->stuck_count < STUCK_MIN && !trial->is_asleep;
    for (const Variable *at = holder->variables; at < holder->variables + holder->count; at++) {
        if ((jam_holds(trial, at) || (is_a_turn && !at->has_moved)) &&
            holds_identity(at->facet->value, trial->leaver) &&
            (among == NULL || view_find(among, at->facet->key) != NULL)) {
            return at->facet;
        }
    }
    return NULL;
}

// False if too little of the behaviour is stuck to tell of.
static bool find_jam(const Trial *trial, const Holder *holder, Jam *jam) {
    *jam = (Jam){0};
    for (const Variable *at = holder->variables; at < holder->variables + holder->count; at++) {
        if (jam->phase == NULL && at->moved_in_twin && !at->has_moved && is_phase(at->facet)) {
            jam->phase = at->facet;
        }
        if (jam_holds(trial, at)) {
            jam->behaviour = at->facet->behaviour;
            if (jam->stuck_count < VARIABLES_NAMED_MAX) {
                jam->stuck[jam->stuck_count] = at->facet;
            }
            jam->stuck_count++;
            jam->is_lively |= at->twin_moves >= LIVELY_MOVES_MIN;
        }
    }
    jam->with_leaver = find_leaver(trial, holder, jam, NULL);
    const bool is_enough = jam->stuck_count >= STUCK_MIN || jam->with_leaver != NULL ||
                           jam->is_lively || (jam->stuck_count > 0 && trial->is_asleep);
    jam->subject = is_enough ? subject_of(trial, jam) : NULL;
    return is_enough;
}

static bool is_lone(const Jam *jam) {
    return jam->stuck_count < STUCK_MIN && jam->with_leaver == NULL;
}

// A jam's subject changes only if its phase comes to move, so one that nobody seeks is dropped.
bool jam_is_sought(const Trial *trial) {
    bool has_one = false;
    for (uint32_t i = 0; i < world_of(trial)->layout.behaviour_count && !has_one; i++) {
        Jam jam;
        if (trial->holders[i].count > 0 && find_jam(trial, &trial->holders[i], &jam)) {
            const bool is_warning = trial->is_asleep || is_lone(&jam);
            has_one = us_is_sought(trial->experiment, jam.subject, is_warning);
            jam.phase = NULL;
            has_one |= trial->experiment->options.subject != NULL &&
                       us_is_sought(trial->experiment, subject_of(trial, &jam), is_warning);
        }
    }
    return has_one && !trial->experiment->is_spoilt;
}

static const char *list_stuck(UsArena *arena, const Jam *jam) {
    const Facet *lead = jam->phase != NULL         ? jam->phase
                        : jam->with_leaver != NULL ? jam->with_leaver
                                                   : jam->stuck[0];
    UsText text = {.arena = arena};
    us_text_format(&text, "%s stays %s", lead->name, word_value(arena, lead->value));
    uint32_t named = 1;
    uint32_t left = jam->stuck_count;
    for (uint32_t i = 0;
         i < jam->stuck_count && i < VARIABLES_NAMED_MAX && named < VARIABLES_NAMED_MAX; i++) {
        left--;
        if (jam->stuck[i] != lead) {
            us_text_format(&text, "%s%s", named++ == 1 ? ", and nobody can change " : ", ",
                           jam->stuck[i]->name);
        }
    }
    if (left > 0) {
        us_text_add(&text, " or other variables");
    }
    return text.chars;
}

// No game was under way there: what is stuck is as it was saved.
static bool is_idle(const Trial *trial, const Holder *holder) {
    bool is = true;
    for (const Variable *at = holder->variables; at < holder->variables + holder->count; at++) {
        is &= !jam_holds(trial, at) || us_value_equal(at->facet->value, at->facet->first);
    }
    return is;
}

static bool has_any_moved(const Holder *holder) {
    bool has = false;
    for (const Variable *at = holder->variables; at < holder->variables + holder->count; at++) {
        has |= at->has_moved;
    }
    return has;
}

// Among many controls, the way on may be a sequence that nobody hit upon. So there must also be a
// sign of what the game waits for: the leaver's id or name, or a timer that has died with them.
static bool is_beyond_doubt(const Trial *trial, const Holder *holder, const Jam *jam) {
    const World *world = world_of(trial);
    bool is_beyond = trial->move_count <= FEW_MOVES;
    for (uint32_t i = 0; i < trial->leftovers.facets.count; i++) {
        is_beyond |= group_of(world, trial->leftovers.facets.items[i].behaviour) ==
                     group_of(world, jam->behaviour);
    }
    for (const Variable *at = holder->variables; at < holder->variables + holder->count; at++) {
        is_beyond |= at->moved_unasked && jam_holds(trial, at);
    }
    return is_beyond;
}

static const char *find_doubt(const Trial *trial, const Holder *holder, const Jam *jam) {
    if (trial->is_asleep) {
        return "it goes on once they wake, or VRChat removes them";
    }
    if (!trial->has_tried_everything) {
        return "there were too many controls to try them all";
    }
    if (!is_beyond_doubt(trial, holder, jam)) {
        return "nothing still names the leaver, so some other order of presses might get it going";
    }
    return holder->has_reacted && jam->with_leaver == NULL
               ? "the script does react when they leave, so a longer game might get it going again"
               : NULL;
}

static const char *find_warning(const Trial *trial, const Holder *holder, const Jam *jam) {
    const char *doubt = find_doubt(trial, holder, jam);
    return doubt == NULL && is_lone(jam) ? "no other variable of the script is stuck" : doubt;
}

// A game that cannot start is stuck only if the others can get part of the way, and have tried all
// else. One that they cannot touch may be its host's alone to start.
static bool is_worth_telling(const Trial *trial, const Holder *holder, const Jam *jam) {
    if (trial->is_asleep || jam->with_leaver != NULL) {
        return true;
    }
    return (jam->stuck_count >= STUCK_MIN || (jam->is_lively && trial->has_tried_everything)) &&
           (!is_idle(trial, holder) ||
            (has_any_moved(holder) && find_doubt(trial, holder, jam) == NULL));
}

static void report(const Trial *trial, const Holder *holder, const Jam *jam) {
    UsJudge *judge = &trial->experiment->judge;
    const char *label = world_of(trial)->behaviours.items[jam->behaviour].label;
    const char *stuck = list_stuck(judge->arena, jam);
    const char *name = trial->leaver.name;
    UsViolation violation = {WORLD_CAN_GO_ON, us_copy_string(judge->arena, jam->subject),
                             .warning = find_warning(trial, holder, jam)};
    point_at(trial->experiment, jam->phase != NULL ? jam->phase : jam->stuck[0], &violation);
    if (trial->is_asleep) {
        us_report(judge, violation,
                  "While %s's headset sleeps, %s stands still for everyone: %s. With %s awake, it "
                  "moves on by itself.",
                  name, label, stuck, name);
        return;
    }
    us_report(
        judge, violation,
        "After %s has gone, %s is stuck: %s.%s Had %s stayed, play would have moved on. The "
        "others and two newcomers did the same things, waited two minutes and tried the controls, "
        "to no effect.",
        name, label, stuck,
        jam->with_leaver != NULL
            ? us_format(judge->arena, " %s still holds %s's %s.", jam->with_leaver->name, name,
                        jam->with_leaver->value.type == US_STRING ? "name" : "id")
            : "",
        name);
}

void jam_report_all(Trial *trial) {
    trial->leftovers =
        trial->is_asleep ? (View){0} : find_leftovers(trial->experiment, trial->departure);
    for (uint32_t i = 0; i < world_of(trial)->layout.behaviour_count; i++) {
        const Holder *holder = &trial->holders[i];
        Jam jam;
        if (holder->count == 0 || !find_jam(trial, holder, &jam) ||
            !us_is_sought(trial->experiment, jam.subject,
                          find_warning(trial, holder, &jam) != NULL)) {
            continue;
        }
        jam.with_leaver = find_leaver(trial, holder, &jam, &trial->leftovers);
        if (is_worth_telling(trial, holder, &jam)) {
            report(trial, holder, &jam);
        }
    }
}
