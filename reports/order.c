// Which properties and findings a report tells first.
#include "reports/phrases.h"

static uint64_t rank(const UsPropertyResult *property) {
    return property->headline - 1; // No headline wraps round to the last place.
}

UsPropertyResults us_properties_with(UsArena *arena, const UsModelResult *model,
                                     UsVerdict verdict) {
    UsPropertyResults list = {0};
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsPropertyResult *property = &model->properties.items[i];
        if (property->verdict != verdict) {
            continue;
        }
        US_PUSH(arena, list, property);
        for (uint32_t j = list.count - 1; j > 0 && rank(list.items[j - 1]) > rank(property); j--) {
            list.items[j] = list.items[j - 1];
            list.items[j - 1] = property;
        }
    }
    return list;
}

static bool is_listed(const UsFailures *list, const UsFailure *failure) {
    for (uint32_t i = list->count; i > 0 && list->items[i - 1].property == failure->property; i--) {
        if (us_same(list->items[i - 1].finding->subject, failure->finding->subject)) {
            return true;
        }
    }
    return false;
}

static bool fails(const UsFinding *finding, bool is_strict) {
    return is_strict ? finding->standing != US_STANDING_DOUBTED &&
                           (!finding->accepted || finding->rise != NULL)
                     : finding->standing == US_STANDING_VIOLATED && !finding->accepted;
}

static void add_failures(UsArena *arena, UsFailures *list, UsFailure failure, bool is_strict) {
    const UsFindings *findings = &failure.property->findings;
    if (findings->count == 0) {
        US_PUSH(arena, *list, failure);
    }
    for (uint32_t i = 0; i < findings->count; i++) {
        failure.finding = &findings->items[i];
        if (fails(failure.finding, is_strict) && !is_listed(list, &failure)) {
            US_PUSH(arena, *list, failure);
        }
    }
}

UsFailures us_list_failures(UsArena *arena, const UsResults *results) {
    UsFailures list = {0};
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            const UsPropertyResult *property = &model->properties.items[p];
            if (us_property_fails(results, property)) {
                add_failures(arena, &list, (UsFailure){model, property, NULL}, results->strict);
            }
        }
    }
    return list;
}

UsVerdict us_verdict_of_finding(const UsFinding *finding) {
    return finding->accepted && finding->standing != US_STANDING_DOUBTED
               ? US_VERDICT_KNOWN
               : (UsVerdict)finding->standing;
}
