// What the engine itself shows: halts, bad network events, stand-ins and damaged programs.
#include "model/udon/checks/checker.h"

#include "model/udon/engine/shown.h"

static const char *text_of(const UsObservation *seen, ShownValue value) {
    return value < seen->value_count ? seen->values[value].text : NULL;
}

static bool is_networked(const Checker *checker, const UsObservation *seen) {
    const LinkedBehaviour *behaviour = checked_behaviour(checker, seen->target);
    return behaviour != NULL && behaviour->is_networked;
}

static void fail(Checker *checker, uint32_t property, const UsObservation *seen, bool stops) {
    UsJudge *judge = checker->judge;
    const char *doubt = text_of(seen, SHOWN_DOUBT);
    const bool is_leaving = seen->player == checker->leaver;
    const char *warning = is_leaving ? "it happens as they leave, and nobody else notices" : NULL;
    stops &= !is_leaving;
    judge->checks[property]++;
    checker->watched[seen->target].has_doubted_halt |= stops && doubt != NULL;
    UsViolation *violation = us_report(
        judge,
        (UsViolation){property, text_of(seen, SHOWN_SUBJECT), .doubt = doubt, .warning = warning},
        "For %s, %s.", us_name(judge, seen->player), text_of(seen, SHOWN_SENTENCE));
    if (violation != NULL) {
        violation->former_subject = text_of(seen, SHOWN_FORMER_SUBJECT);
        violation->compiled_subject = text_of(seen, SHOWN_COMPILED_SUBJECT);
        violation->stops_networked = stops && is_networked(checker, seen);
    }
    checker->stack.count = 0;
}

// A client that only inherits a stand-in, over the network, does not know its reason.
static void note_stand_in(UsJudge *judge, const UsObservation *seen) {
    const char *reason = text_of(seen, SHOWN_SENTENCE);
    us_note_stand_in(judge, text_of(seen, SHOWN_SUBJECT));
    if (reason != NULL) {
        us_note(judge, (UsNote){US_NOTE_STAND_IN, text_of(seen, SHOWN_SUBJECT), .text = reason});
    }
    // The run has met that gap.
    for (uint32_t i = 0; i < judge->model->note_count; i++) {
        const UsNote *note = &judge->model->notes[i];
        if (note->kind == US_NOTE_GAP && us_same(note->subject, text_of(seen, SHOWN_SUBJECT))) {
            us_note(judge, *note);
        }
    }
}

static void note_damage(Checker *checker, const UsObservation *seen) {
    checker->watched[seen->target].has_doubted_halt = true;
    us_note(checker->judge,
            (UsNote){is_networked(checker, seen) ? US_NOTE_GAP : US_NOTE_ABSENT,
                     text_of(seen, SHOWN_SUBJECT), .text = text_of(seen, SHOWN_SENTENCE)});
}

void checks_on_shown(Checker *checker, const UsObservation *seen) {
    const uint32_t no_runaway = us_core_property(checker->judge->model, US_NO_RUNAWAY);
    switch ((Shown)seen->what) {
    case SHOWN_HALT: fail(checker, WORLD_NO_HALT, seen, true); break;
    case SHOWN_STEPPED_OVER: fail(checker, WORLD_NO_HALT, seen, false); break;
    case SHOWN_RUNAWAY: fail(checker, no_runaway, seen, true); break;
    case SHOWN_BAD_EVENT: fail(checker, WORLD_SENDS_SUCCEED, seen, false); break;
    case SHOWN_STAND_IN: note_stand_in(checker->judge, seen); break;
    case SHOWN_DAMAGE: note_damage(checker, seen); break;
    }
}
