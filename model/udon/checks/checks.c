// The properties that any world is held to. Nothing is judged of a behaviour once it is left out.
#include "model/udon/components/play.h"

#include "model/udon/engine/behaviour.h"

enum {
    ELEMENTS_SHOWN = 6
};

const UsProperty world_properties[WORLD_PROPERTY_COUNT] = {
    [WORLD_NO_HALT] = {"no-halt", US_ALWAYS, .sentence = "No behaviour halts.", .headline = 1},
    [WORLD_FIELDS_AGREE] = {"fields-agree", US_EVENTUALLY,
                            .sentence = "All awake players end up with the same synced variables "
                                        "on each behaviour.",
                            .headline = 2},
    [WORLD_SENDS_SUCCEED] = {"sends-succeed", US_ALWAYS,
                             .sentence = "No send fails for its size or a null array, and every "
                                         "network event names a method that can take it."},
    [WORLD_ONLY_OWNER_PUBLISHES] = {"only-owner-publishes", US_ALWAYS,
                                    .sentence = "Whoever calls RequestSerialization believes that "
                                                "they own the object.",
                                    .is_warning = true}};

// One player's copy of a behaviour when the run ends.
typedef struct Final {
    UsPlayer player;
    UsPlayer owner;
    const UsValue *fields;
} Final;

typedef US_LIST(Final) Finals;

typedef struct Checker {
    UsJudge *judge;
    Gaps gaps;
    uint32_t notes_passed;
    Finals *finals; // By placement.
} Checker;

void *world_begin_checks(UsJudge *judge) {
    Checker *checker = US_NEW(judge->arena, Checker, 1);
    checker->judge = judge;
    checker->gaps = gaps_for_run(judge->model->data, judge->probes);
    checker->finals = US_NEW(judge->arena, Finals, judge->layout->behaviour_count);
    judge->record = &checker->gaps;
    return checker;
}

// Null for a script of the simulator's own, and for one that is left out.
static const LinkedBehaviour *judged(const Checker *checker, uint32_t placement) {
    const World *world = checker->judge->model->data;
    const LinkedBehaviour *behaviour = world->layout.behaviours[placement].data;
    return behaviour == NULL || checker->gaps.is_left_out[behaviour - world->behaviours.items]
               ? NULL
               : behaviour;
}

static const char *subject_of(const Checker *checker, const LinkedBehaviour *behaviour,
                              const char *detail) {
    return us_format(checker->judge->arena, "%s: %s", behaviour->program->source->name, detail);
}

// What goes wrong after a guess may be the simulator's doing. Under an assumption it would not have
// failed the run, so there it is only remarked on.
static bool is_excused(Checker *checker, const LinkedBehaviour *behaviour, const char *fault) {
    UsJudge *judge = checker->judge;
    const World *world = judge->model->data;
    const char *guess =
        gaps_guess_of(&checker->gaps, (uint32_t)(behaviour - world->behaviours.items));
    if (guess != NULL) {
        us_note(judge,
                (UsNote){.kind = us_assumed_set(judge->config) == 0 ? US_NOTE_GAP : US_NOTE_REMARK,
                         behaviour->label,
                         us_format(judge->arena, "%s; that is no finding, since it followed %s",
                                   fault, guess)});
    }
    return guess != NULL;
}

static void on_shown(Checker *checker, const UsObservation *seen) {
    if (seen->what != SHOWN_LEFT_OUT) {
        const uint32_t property =
            seen->what == SHOWN_EXCEPTION ? WORLD_NO_HALT : WORLD_SENDS_SUCCEED;
        checker->judge->checks[property]++;
        us_violate(checker->judge, property, seen->values[0].text, "For %s, %s.",
                   us_name(checker->judge, seen->player), seen->values[1].text);
    }
}

static void on_send_failed(Checker *checker, const LinkedBehaviour *behaviour,
                           const UsObservation *seen) {
    const UsScript *script = checker->judge->layout->behaviours[seen->target].script;
    const char *culprit = NULL;
    if (is_excused(checker, behaviour, "a send failed")) {
        return;
    }
    for (uint32_t i = 0; i < script->field_count && strstr(seen->text, "null") != NULL; i++) {
        if (culprit == NULL && seen->fields[i].is_array && seen->fields[i].data == NULL) {
            culprit = script->fields[i].name;
        }
    }
    checker->judge->checks[WORLD_SENDS_SUCCEED]++;
    us_violate(checker->judge, WORLD_SENDS_SUCCEED,
               subject_of(checker, behaviour, culprit != NULL ? culprit : "size"),
               "For %s, %s sent nothing, because %s%s%s.", us_name(checker->judge, seen->player),
               behaviour->label, seen->text, culprit != NULL ? ": " : "",
               culprit != NULL ? culprit : "");
}

static void on_send_requested(Checker *checker, const LinkedBehaviour *behaviour,
                              const UsObservation *seen) {
    UsJudge *judge = checker->judge;
    judge->checks[WORLD_ONLY_OWNER_PUBLISHES]++;
    if (seen->owner != seen->player) {
        us_violate(judge, WORLD_ONLY_OWNER_PUBLISHES, behaviour->program->source->name,
                   "%s called RequestSerialization on %s while believing that %s owns it, so "
                   "nothing was sent.",
                   us_name(judge, seen->player), behaviour->label, us_name(judge, seen->owner));
    }
}

static void on_final(Checker *checker, const LinkedBehaviour *behaviour,
                     const UsObservation *seen) {
    if (seen->value_count > 0 && (seen->number & US_FINAL_STRANDED) != 0) {
        us_note(checker->judge,
                (UsNote){.kind = US_NOTE_REMARK,
                         behaviour->label,
                         "a player's copy was stranded, since they lost the object before their "
                         "write went out; such copies are not compared"});
    } else if (seen->value_count > 0) {
        US_PUSH(checker->judge->arena, checker->finals[seen->target],
                ((Final){seen->player, seen->owner, seen->values}));
    }
}

// Of two arrays of one length, the first element that differs; else UNITY_NONE.
static uint32_t first_difference(UsValue a, UsValue b) {
    for (uint32_t i = 0; a.is_array && a.count == b.count && i < a.count; i++) {
        if (!us_value_equal(us_value_element(a, i), us_value_element(b, i))) {
            return i;
        }
    }
    return UNITY_NONE;
}

static const char *list_views(const UsJudge *judge, const Finals *finals, uint32_t field,
                              uint32_t element) {
    UsText text = {.arena = judge->arena};
    for (uint32_t i = 0; judge->explains && i < finals->count; i++) {
        const Final *final = &finals->items[i];
        const UsValue value = final->fields[field];
        us_text_format(&text, "%s%s%s has ", i > 0 ? ", " : "", us_name(judge, final->player),
                       final->owner == final->player ? " (the owner)" : "");
        us_text_add_value(&text, element < value.count ? us_value_element(value, element) : value,
                          ELEMENTS_SHOWN);
    }
    return us_text_string(&text);
}

static void compare_field(Checker *checker, uint32_t placement, uint32_t field) {
    UsJudge *judge = checker->judge;
    const Finals *finals = &checker->finals[placement];
    const UsPlacement *row = &judge->layout->behaviours[placement];
    const LinkedBehaviour *behaviour = row->data;
    const char *name = row->script->fields[field].name;
    const UsValue first = finals->items[0].fields[field];
    judge->checks[WORLD_FIELDS_AGREE]++;
    for (uint32_t i = 1; i < finals->count; i++) {
        if (!us_value_equal(first, finals->items[i].fields[field]) &&
            !is_excused(checker, behaviour, "players disagreed on its synced variables")) {
            const uint32_t element = first_difference(first, finals->items[i].fields[field]);
            us_violate(judge, WORLD_FIELDS_AGREE, subject_of(checker, behaviour, name),
                       "Everyone should agree on %s%s of %s, but %s.", name,
                       element != UNITY_NONE ? us_format(judge->arena, "[%u]", element) : "",
                       behaviour->label, list_views(judge, finals, field, element));
            return;
        }
    }
}

static void on_end(Checker *checker) {
    const UsLayout *layout = checker->judge->layout;
    for (uint32_t placement = 0; placement < layout->behaviour_count; placement++) {
        const uint32_t count = layout->behaviours[placement].script->field_count;
        for (uint32_t field = 0; checker->finals[placement].count > 1 && field < count; field++) {
            compare_field(checker, placement, field);
        }
    }
}

static void on_behaviour(Checker *checker, const UsObservation *seen) {
    const LinkedBehaviour *behaviour = judged(checker, seen->target);
    if (behaviour == NULL) {
        return;
    }
    switch (seen->kind) {
    case US_SEEN_ENTER: checker->judge->checks[WORLD_NO_HALT]++; break;
    case US_SEEN_EVENT_CALLED:
    case US_SEEN_PACKET_SENT: checker->judge->checks[WORLD_SENDS_SUCCEED]++; break;
    case US_SEEN_SEND_FAILED: on_send_failed(checker, behaviour, seen); break;
    case US_SEEN_SEND_REQUESTED: on_send_requested(checker, behaviour, seen); break;
    case US_SEEN_FINAL: on_final(checker, behaviour, seen); break;
    default: break;
    }
}

void world_observe(void *state, const UsObservation *seen) {
    Checker *checker = state;
    while (checker->notes_passed < checker->gaps.notes.count) {
        us_note(checker->judge, checker->gaps.notes.items[checker->notes_passed++]);
    }
    if (seen->kind == US_SEEN_SHOW) {
        on_shown(checker, seen);
    } else if (seen->kind <= US_SEEN_FINAL) {
        on_behaviour(checker, seen);
    } else if (seen->kind == US_SEEN_END) {
        on_end(checker);
    }
}
