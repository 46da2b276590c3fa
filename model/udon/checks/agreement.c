// `fields-agree`: each awake player's copies are gathered as the run ends, and then compared.
#include "model/udon/checks/checker.h"

enum {
    ELEMENTS_SHOWN = 6
};

void checks_on_final(Checker *checker, const UsObservation *seen) {
    const LinkedBehaviour *behaviour = checked_behaviour(checker, seen->target);
    if (seen->value_count > 0 && (seen->number & US_FINAL_STRANDED) != 0) {
        us_note(checker->judge,
                (UsNote){.kind = US_NOTE_REMARK,
                         behaviour->label,
                         "a player's copy was stranded, since they lost the object before their "
                         "write went out; such copies are not compared"});
    } else if (seen->value_count > 0) {
        US_PUSH(checker->judge->arena, checker->watched[seen->target].finals,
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
    const Finals *finals = &checker->watched[placement].finals;
    const UsPlacement *row = &judge->layout->behaviours[placement];
    const LinkedBehaviour *behaviour = row->data;
    const char *name = row->script->fields[field].name;
    const UsValue first = finals->items[0].fields[field];
    judge->checks[WORLD_FIELDS_AGREE]++;
    for (uint32_t i = 1; i < finals->count; i++) {
        if (!us_value_equal(first, finals->items[i].fields[field])) {
            const uint32_t element = first_difference(first, finals->items[i].fields[field]);
            const char *doubt = checker->watched[placement].has_doubted_halt
                                    ? "The behaviour had stopped in a doubted halt."
                                    : NULL;
            us_doubt(judge, WORLD_FIELDS_AGREE, checks_subject(checker, behaviour, name), doubt,
                     "Everyone should agree on %s%s of %s, but %s.", name,
                     element != UNITY_NONE ? us_format(judge->arena, "[%u]", element) : "",
                     behaviour->label, list_views(judge, finals, field, element));
            return;
        }
    }
}

void checks_compare_fields(Checker *checker) {
    const UsLayout *layout = checker->judge->layout;
    for (uint32_t placement = 0; placement < layout->behaviour_count; placement++) {
        const uint32_t count = layout->behaviours[placement].script->field_count;
        for (uint32_t field = 0; checker->watched[placement].finals.count > 1 && field < count;
             field++) {
            compare_field(checker, placement, field);
        }
    }
}
