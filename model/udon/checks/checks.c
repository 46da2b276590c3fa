// Hands each observation to the check that it bears on. `sends-succeed` and `only-owner-publishes`
// keep no state, and are judged here.
#include "model/udon/checks/checker.h"

#include "model/udon/checks/probes.h"

void *world_begin_checks(UsJudge *judge) {
    Checker *checker = US_NEW(judge->arena, Checker, 1);
    checker->judge = judge;
    checker->watched = US_NEW(judge->arena, Watched, judge->layout->behaviour_count);
    checker->is_in_world = US_NEW(judge->arena, bool, judge->seat_count);
    if (judge->locates) {
        const size_t bytes_handed = judge->arena->bytes_handed; // Not the run's to pay for.
        checker->locator = locator_new(judge);
        judge->arena->bytes_handed = bytes_handed;
    }
    return checker;
}

void world_locate(void *state, UsViolation *violation) {
    Checker *checker = state;
    if (violation->variable == NULL) {
        violation->places = methods_place_stack(checker->judge->arena, checker->judge->model->data,
                                                &checker->stack);
    } else if (checker->locator != NULL) {
        locator_add_places(checker->locator, violation);
    }
}

// A stack stands only for the observations that tell of its fault or request.
static void follow_stack(Checker *checker, const UsObservation *seen) {
    const ShownCode *code = seen->kind == US_SEEN_CODE ? seen->code : NULL;
    if (code != NULL && (code->kind == CODE_FAULT || code->kind == CODE_REQUEST)) {
        checker->stack = code->stack;
    } else if (seen->kind != US_SEEN_SHOW && seen->kind != US_SEEN_HALT &&
               seen->kind != US_SEEN_SEND_REQUESTED) {
        checker->stack.count = 0;
    }
}

const char *checks_subject(const Checker *checker, const LinkedBehaviour *behaviour,
                           const char *detail) {
    return us_format(checker->judge->arena, "%s: %s", behaviour->program->source->name, detail);
}

static void on_send_failed(Checker *checker, const LinkedBehaviour *behaviour,
                           const UsObservation *seen) {
    const UsScript *script = checker->judge->layout->behaviours[seen->target].script;
    const char *culprit = NULL;
    for (uint32_t i = 0; i < script->field_count && strstr(seen->text, "null") != NULL; i++) {
        if (culprit == NULL && seen->fields[i].is_array && seen->fields[i].data == NULL) {
            culprit = script->fields[i].name;
        }
    }
    checker->judge->checks[WORLD_SENDS_SUCCEED]++;
    const UsViolation violation = {
        WORLD_SENDS_SUCCEED, checks_subject(checker, behaviour, culprit != NULL ? culprit : "size"),
        .variable = culprit, .behaviour = seen->target};
    us_report(checker->judge, violation, "For %s, %s sent nothing, because %s%s%s.",
              us_name(checker->judge, seen->player), behaviour->label, seen->text,
              culprit != NULL ? ": " : "", culprit != NULL ? culprit : "");
}

static void on_send_requested(Checker *checker, const LinkedBehaviour *behaviour,
                              const UsObservation *seen) {
    UsJudge *judge = checker->judge;
    judge->checks[WORLD_ONLY_OWNER_PUBLISHES]++;
    checks_on_request(checker, seen);
    if (seen->owner != seen->player) {
        us_violate(judge, WORLD_ONLY_OWNER_PUBLISHES, behaviour->program->source->name,
                   "%s called RequestSerialization on %s while believing that %s owns it, so "
                   "nothing was sent.",
                   us_name(judge, seen->player), behaviour->label, us_name(judge, seen->owner));
    }
    checker->stack.count = 0;
}

static void on_behaviour(Checker *checker, const UsObservation *seen) {
    const LinkedBehaviour *behaviour = checked_behaviour(checker, seen->target);
    if (behaviour == NULL) {
        return;
    }
    switch (seen->kind) {
    case US_SEEN_ENTER:
        checker->judge->checks[WORLD_NO_HALT]++;
        if (seen->what == US_ON_POST_SERIALIZATION) {
            checker->watched[seen->target].has_failed_send = seen->values[0].integer == 0;
        }
        break;
    case US_SEEN_EXIT:
        if (seen->what == US_ON_POST_SERIALIZATION) {
            checks_after_sending(checker, seen);
        }
        break;
    case US_SEEN_EVENT_CALLED: checker->judge->checks[WORLD_SENDS_SUCCEED]++; break;
    case US_SEEN_PACKET_SENT:
        checker->judge->checks[WORLD_SENDS_SUCCEED]++;
        checks_on_packet(checker, seen);
        break;
    case US_SEEN_PACKET_APPLIED: checks_on_packet(checker, seen); break;
    case US_SEEN_SEND_FAILED: on_send_failed(checker, behaviour, seen); break;
    case US_SEEN_SEND_REQUESTED: on_send_requested(checker, behaviour, seen); break;
    case US_SEEN_FINAL: checks_on_final(checker, seen); break;
    default: break;
    }
}

static void count_control(UsJudge *judge, const UsAct *act) {
    const uint32_t probe = probes_of_control(judge->model->data, act);
    if (probe != UNITY_NONE) {
        judge->probes[probe]++;
    }
}

void world_observe(void *state, const UsObservation *seen) {
    Checker *checker = state;
    if (checker->stack.count > 0 || seen->kind == US_SEEN_CODE) {
        follow_stack(checker, seen);
    }
    if (checker->locator != NULL) {
        locator_observe(checker->locator, seen);
    }
    if (seen->kind == US_SEEN_SHOW) {
        checks_on_shown(checker, seen);
    } else if (seen->kind <= US_SEEN_FINAL) {
        on_behaviour(checker, seen);
    } else if (seen->kind == US_SEEN_ACTION) {
        count_control(checker->judge, seen->act);
    } else if (seen->kind == US_SEEN_STARTED) {
        checker->is_in_world[us_seat(seen->player)] = true;
    } else if (seen->kind == US_SEEN_GONE) {
        checker->is_in_world[us_seat(seen->player)] = false;
        checker->leaver = seen->player;
    } else if (seen->kind == US_SEEN_NEW_INSTANCE) {
        checks_on_new_instance(checker);
    } else if (seen->kind == US_SEEN_END) {
        checks_compare_fields(checker);
    }
}
