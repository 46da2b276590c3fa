// `fields-agree`. Each behaviour's copies are gathered as the run ends, and compared variable by
// variable. What is known of its packets tells a lasting difference from one that is meant, or that
// the next packet would mend.
#include "model/udon/checks/checker.h"

#include "model/udon/checks/rounding.h"
#include "model/udon/checks/unread.h"

#include <assert.h>

enum {
    ELEMENTS_SHOWN = 6
};

static uint32_t field_count(const Checker *checker, uint32_t placement) {
    return checker->judge->layout->behaviours[placement].script->field_count;
}

static const UsValue *keep_fields(const Checker *checker, const UsObservation *seen) {
    return us_copy(checker->judge->arena, seen->fields,
                   field_count(checker, seen->target) * sizeof(UsValue));
}

static Copy *copy_of(Checker *checker, uint32_t placement, UsPlayer player) {
    Watched *watched = &checker->watched[placement];
    if (watched->copies == NULL) {
        watched->copies = US_NEW(checker->judge->arena, Copy, checker->judge->seat_count);
    }
    Copy *copy = &watched->copies[us_seat(player)];
    if (copy->player != player) {
        *copy = (Copy){.player = player}; // Whoever rejoins has fresh behaviours.
    }
    return copy;
}

void checks_on_request(Checker *checker, const UsObservation *seen) {
    copy_of(checker, seen->target, seen->player)->has_unmet_request |= seen->owner == seen->player;
}

static bool is_alone(const Checker *checker, UsPlayer player) {
    for (uint32_t seat = 0; seat < checker->judge->seat_count; seat++) {
        if (checker->is_in_world[seat] && seat != us_seat(player)) {
            return false;
        }
    }
    return true;
}

void checks_on_packet(Checker *checker, const UsObservation *seen) {
    Watched *watched = &checker->watched[seen->target];
    Copy *copy = copy_of(checker, seen->target, seen->player);
    copy->last_serial = seen->serial;
    copy->last_packet = seen->values;
    if (seen->kind == US_SEEN_PACKET_SENT) {
        watched->last_serial = seen->serial;
        watched->last_sent = seen->values;
        watched->last_sent_at = seen->time;
        watched->lone_sender = is_alone(checker, seen->player) ? seen->player : US_NOBODY;
        copy->has_unmet_request = false;
    }
}

// Packets die with their instance.
void checks_on_new_instance(Checker *checker) {
    for (uint32_t i = 0; i < checker->judge->layout->behaviour_count; i++) {
        Watched *watched = &checker->watched[i];
        watched->last_sent = NULL;
        watched->last_serial = 0;
    }
}

// A script that empties a buffer once it has gone out means its own copy to differ.
void checks_after_sending(Checker *checker, const UsObservation *seen) {
    Watched *watched = &checker->watched[seen->target];
    const uint32_t count = field_count(checker, seen->target);
    if (watched->last_sent == NULL || watched->has_failed_send) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!us_value_equal(seen->fields[i], watched->last_sent[i])) {
            if (watched->is_changed_after_sending == NULL) {
                watched->is_changed_after_sending = US_NEW(checker->judge->arena, bool, count);
            }
            watched->is_changed_after_sending[i] = true;
        }
    }
}

// The run goes on while a value keeps changing and has yet to be sent.
bool world_glimpse(void *state, const UsObservation *seen) {
    Checker *checker = state;
    const Watched *watched = &checker->watched[seen->target];
    if (checked_behaviour(checker, seen->target) == NULL) {
        return false;
    }
    Copy *copy = copy_of(checker, seen->target, seen->player);
    if (seen->what == US_GLIMPSE_SETTLING) {
        copy->while_settling = keep_fields(checker, seen);
        return false;
    }
    if (copy->when_quiet == NULL) {
        copy->when_quiet = keep_fields(checker, seen);
        checker->quiet_at = seen->time;
    } else if (copy->after_quiet == NULL) {
        copy->after_quiet = keep_fields(checker, seen);
    }
    const bool has_been_sent = watched->last_sent_at > checker->quiet_at;
    for (uint32_t i = 0; !has_been_sent && copy->while_settling != NULL && i < seen->value_count;
         i++) {
        if (!us_value_equal(seen->values[i], copy->while_settling[i]) &&
            (watched->last_sent == NULL ||
             !us_value_equal(seen->values[i], watched->last_sent[i]))) {
            return true;
        }
    }
    return false;
}

// A halted copy is left out: the halt is the finding, and whatever it holds follows from that.
void checks_on_final(Checker *checker, const UsObservation *seen) {
    const LinkedBehaviour *behaviour = checked_behaviour(checker, seen->target);
    if (seen->value_count == 0 || (seen->number & US_FINAL_HALTED) != 0) {
        return;
    }
    if ((seen->number & US_FINAL_STRANDED) != 0) {
        us_note(checker->judge,
                (UsNote){.kind = US_NOTE_REMARK,
                         behaviour->label,
                         "a player's copy was stranded, since they lost the object before their "
                         "write went out; such copies are not compared"});
        return;
    }
    Copy *copy = copy_of(checker, seen->target, seen->player);
    copy->owner = seen->owner;
    copy->fields = seen->values;
    US_PUSH(checker->judge->arena, checker->watched[seen->target].finals, copy);
}

static const char *list_views(const UsJudge *judge, const Finals *finals, uint32_t field,
                              uint32_t element) {
    UsText text = {.arena = judge->arena};
    for (uint32_t i = 0; judge->explains && i < finals->count; i++) {
        const Copy *final = finals->items[i];
        const UsValue value = final->fields[field];
        us_text_format(&text, "%s%s%s has ", i > 0 ? ", " : "", us_name(judge, final->player),
                       final->owner == final->player ? " (the owner)" : "");
        us_text_add_value(&text, element < value.count ? us_value_element(value, element) : value,
                          ELEMENTS_SHOWN);
    }
    return us_text_string(&text);
}

static bool all_have_the_last_packet(const Watched *watched) {
    bool all = true;
    for (uint32_t i = 0; i < watched->finals.count; i++) {
        all &= watched->finals.items[i]->last_serial == watched->last_serial;
    }
    return all;
}

// Such copies differ only because the run had to stop somewhere.
static bool is_changing_and_followed(const Checker *checker, const Watched *watched,
                                     uint32_t field) {
    bool is_changing = false;
    for (uint32_t i = 0; i < watched->finals.count; i++) {
        const Copy *copy = watched->finals.items[i];
        is_changing |= copy->when_quiet != NULL &&
                       !us_value_equal(copy->when_quiet[field], copy->fields[field]);
        is_changing |= copy->after_quiet != NULL &&
                       !us_value_equal(copy->after_quiet[field], copy->fields[field]);
    }
    return is_changing && watched->last_sent_at > checker->quiet_at &&
           all_have_the_last_packet(watched);
}

static bool keeps_changing(const Copy *copy, uint32_t field) {
    return copy->while_settling != NULL && copy->when_quiet != NULL &&
           !us_value_equal(copy->while_settling[field], copy->when_quiet[field]) &&
           !us_value_equal(copy->when_quiet[field], copy->fields[field]);
}

// As when each player works out for themselves where a paused video began. No copy is then stuck.
static bool is_rewritten_by_each(const Watched *watched, uint32_t field) {
    bool by_some = false;
    for (uint32_t i = 0; i < watched->finals.count; i++) {
        const Copy *copy = watched->finals.items[i];
        if (copy->owner == copy->player) {
            continue;
        }
        const bool is_as_sent = watched->last_sent != NULL &&
                                us_value_equal(copy->fields[field], watched->last_sent[field]);
        if (!is_as_sent && !keeps_changing(copy, field)) {
            return false;
        }
        by_some |= !is_as_sent;
    }
    return by_some && all_have_the_last_packet(watched);
}

// All who are left had the same last packet, or none, and only the owner has gone on from it.
static bool is_kept_by_the_owner(const Watched *watched, uint32_t field) {
    const Copy *first = watched->finals.items[0];
    const UsValue *told = first->last_packet != NULL ? &first->last_packet[field] : NULL;
    for (uint32_t i = 0; i < watched->finals.count; i++) {
        const Copy *copy = watched->finals.items[i];
        const bool is_owner = copy->owner == copy->player;
        told = told != NULL || is_owner ? told : &copy->fields[field];
        if (copy->has_unmet_request || copy->last_serial != first->last_serial ||
            (!is_owner && !us_value_equal(*told, copy->fields[field]))) {
            return false;
        }
    }
    return true;
}

// Had that packet waited for company, it might have carried the value that the owner has now.
static bool was_last_sent_by_lone_owner(const Watched *watched) {
    bool was = false;
    for (uint32_t i = 0; i < watched->finals.count; i++) {
        const Copy *copy = watched->finals.items[i];
        was |= copy->owner == copy->player && copy->player == watched->lone_sender;
    }
    return was;
}

static bool differs_only_by_rounding(const Finals *finals, uint32_t field) {
    bool only = true;
    for (uint32_t i = 1; i < finals->count; i++) {
        only &= are_within(finals->items[0]->fields[field], finals->items[i]->fields[field],
                           ROUNDING_MAX);
    }
    return only;
}

static bool was_made_manual(const Checker *checker, uint32_t placement) {
    return checked_behaviour(checker, placement)->saved->sync == UDON_SCENE_SYNC_CONTINUOUS &&
           checker->judge->layout->behaviours[placement].script->sync == US_SYNC_MANUAL;
}

// Nobody sends such a value as often as it changes. But one that was never sent has been forgotten.
static bool is_sampled_from_update(const Checker *checker, uint32_t placement, uint32_t field) {
    const Watched *watched = &checker->watched[placement];
    const LinkedProgram *program = checked_behaviour(checker, placement)->program;
    bool is_changing = false;
    for (uint32_t i = 0; i < watched->finals.count; i++) {
        const Copy *copy = watched->finals.items[i];
        is_changing |= copy->owner == copy->player && keeps_changing(copy, field);
    }
    return is_changing && watched->last_sent != NULL && is_kept_by_the_owner(watched, field) &&
           event_may_write(checker->judge->arena, program, EVENT_UPDATE,
                           program->synced.items[field]->slot);
}

static void report_difference(Checker *checker, uint32_t placement, uint32_t field,
                              uint32_t element) {
    UsJudge *judge = checker->judge;
    const Watched *watched = &checker->watched[placement];
    const LinkedBehaviour *behaviour = checked_behaviour(checker, placement);
    const char *name = judge->layout->behaviours[placement].script->fields[field].name;
    UsViolation violation = {WORLD_FIELDS_AGREE,
                             .subject = checks_subject(checker, behaviour, name), .variable = name,
                             .behaviour = placement};
    if (watched->has_doubted_halt) {
        violation.doubt = "The behaviour had stopped in a doubted halt.";
    } else if (was_made_manual(checker, placement) && is_kept_by_the_owner(watched, field)) {
        violation.doubt = "It is continuous, but a manual behaviour on its object makes it manual. "
                          "Whether VRChat still sends it unasked, with that one, is not known.";
    } else if (differs_only_by_rounding(&watched->finals, field)) {
        violation.warning = "the copies differ by no more than rounding";
    } else if (is_sampled_from_update(checker, placement, field)) {
        violation.warning =
            "the owner's Update keeps rewriting it, and everyone has the value that was last sent";
    } else if (is_rewritten_by_each(watched, field)) {
        violation.warning =
            "the other players keep rewriting their own copies, and no packet was lost";
    } else if (is_kept_by_the_owner(watched, field) &&
               is_never_read_or_published(judge->model, placement, field)) {
        violation.warning = "OnPreSerialization sets it afresh, and in trial runs a player with "
                            "the old value never read or sent it, even as the owner";
    } else if (was_last_sent_by_lone_owner(watched) && is_kept_by_the_owner(watched, field)) {
        violation.doubt =
            "The owner last sent it while alone in the instance. Authors report that "
            "VRChat sends nothing until someone joins, who may then get a later value.";
    }
    us_report(judge, violation, "Everyone should agree on %s%s of %s, but %s.", name,
              element != UNITY_NONE ? us_format(judge->arena, "[%u]", element) : "",
              behaviour->label, list_views(judge, &watched->finals, field, element));
}

static void compare_field(Checker *checker, uint32_t placement, uint32_t field) {
    const Watched *watched = &checker->watched[placement];
    const Finals *finals = &watched->finals;
    assert(finals->count > 1);
    if (watched->is_changed_after_sending != NULL && watched->is_changed_after_sending[field]) {
        return;
    }
    const UsValue first = finals->items[0]->fields[field];
    checker->judge->checks[WORLD_FIELDS_AGREE]++;
    for (uint32_t i = 1; i < finals->count; i++) {
        const UsValue other = finals->items[i]->fields[field];
        if (!us_value_equal(first, other)) {
            if (!is_changing_and_followed(checker, watched, field)) {
                report_difference(checker, placement, field, first_difference(first, other));
            }
            return;
        }
    }
}

void checks_compare_fields(Checker *checker) {
    for (uint32_t placement = 0; placement < checker->judge->layout->behaviour_count; placement++) {
        const uint32_t count = field_count(checker, placement);
        for (uint32_t field = 0; checker->watched[placement].finals.count > 1 && field < count;
             field++) {
            compare_field(checker, placement, field);
        }
    }
}
