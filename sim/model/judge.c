#include <udonsim/model.h>

UsJudge us_new_judge(UsArena *arena, const UsModel *model, const UsConfig *config,
                     const char *const *names, uint32_t seat_count) {
    uint32_t *counts = US_NEW(arena, uint32_t, us_property_count(model) + model->probe_count);
    return (UsJudge){.model = model,
                     .config = config,
                     .layout = us_layout(model, config, arena),
                     .arena = arena,
                     .names = names,
                     .seat_count = seat_count,
                     .checks = counts,
                     .probes = counts + us_property_count(model)};
}

const UsViolation *us_find_violation(const UsViolations *violations, uint32_t property,
                                     const char *subject) {
    for (uint32_t i = 0; i < violations->count; i++) {
        const UsViolation *violation = &violations->items[i];
        if (violation->property == property &&
            (subject == NULL || us_same(violation->subject, subject))) {
            return violation;
        }
    }
    return NULL;
}

void us_violate(UsJudge *judge, uint32_t property, const char *subject, const char *format, ...) {
    if (us_find_violation(&judge->violations, property, subject) != NULL) {
        return;
    }
    UsViolation violation = {.property = property, .subject = subject, .time = judge->now};
    if (judge->explains) {
        UsText text = {.arena = judge->arena};
        va_list arguments;
        va_start(arguments, format);
        us_text_vformat(&text, format, arguments);
        va_end(arguments);
        violation.explanation = us_text_string(&text);
    }
    US_PUSH(judge->arena, judge->violations, violation);
}

void us_note(UsJudge *judge, UsNote note) {
    for (uint32_t i = 0; i < judge->notes.count; i++) {
        const UsNote *earlier = &judge->notes.items[i];
        if (earlier->kind == note.kind && us_same(earlier->subject, note.subject)) {
            return;
        }
    }
    US_PUSH(judge->arena, judge->notes, note);
}

bool us_is_known(const UsProperty *property, const UsConfig *config) {
    for (uint32_t i = 0; (property->mended_by >> i) != 0; i++) {
        if ((property->mended_by & US_BIT(i)) != 0 &&
            config->settings[US_PLATFORM_SETTING_COUNT + i] != 0) {
            return false;
        }
    }
    return property->cause != NULL &&
           (property->known_under == 0 || (property->known_under & us_assumed_set(config)) != 0);
}
