// Which properties and findings a report tells first.
#include "reports/phrases.h"

// Headlines count from 1, and a property that is none has 0.
static uint64_t rank(const UsPropertyResult *property) {
    return property->headline > 0 ? property->headline : UINT64_MAX;
}

bool us_is_told_before(const UsPropertyResult *a, const UsPropertyResult *b) {
    return rank(a) < rank(b);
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
        for (uint32_t j = list.count - 1; j > 0 && us_is_told_before(property, list.items[j - 1]);
             j--) {
            list.items[j] = list.items[j - 1];
            list.items[j - 1] = property;
        }
    }
    return list;
}

UsPropertyResults us_headlines(UsArena *arena, const UsModelResult *model) {
    UsPropertyResults list = {0};
    for (uint32_t place = 1; place <= model->properties.count; place++) {
        for (uint32_t i = 0; i < model->properties.count; i++) {
            if (model->properties.items[i].headline == place) {
                US_PUSH(arena, list, &model->properties.items[i]);
            }
        }
    }
    return list;
}

bool us_finding_fails(const UsResults *results, const UsFinding *finding) {
    return results->strict ? finding->standing != US_STANDING_DOUBTED &&
                                 (!finding->accepted || finding->rise != NULL)
                           : finding->standing == US_STANDING_VIOLATED && !finding->accepted;
}

UsVerdict us_verdict_of_finding(const UsFinding *finding) {
    return finding->accepted && finding->standing != US_STANDING_DOUBTED
               ? US_VERDICT_KNOWN
               : (UsVerdict)finding->standing;
}
