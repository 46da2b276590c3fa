#include <udonsim/model.h>

#include <string.h>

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

static uint32_t gravity(const UsViolation *violation) {
    return violation->doubt != NULL ? 0 : violation->warning != NULL ? 1 : 2;
}

static UsViolation *add_violation(UsJudge *judge, UsViolation violation, const char *format,
                                  va_list arguments) {
    UsViolations *violations = &judge->violations;
    const UsViolation *earlier =
        us_find_violation(violations, violation.property, violation.subject);
    if ((earlier != NULL && gravity(earlier) >= gravity(&violation)) ||
        us_cannot_apply(judge->model, judge->config, violation.property) != NULL) {
        return NULL;
    }
    violation.time = judge->now;
    if (judge->explains) {
        UsText text = {.arena = judge->arena};
        us_text_vformat(&text, format, arguments);
        violation.explanation = us_text_string(&text);
    }
    if (judge->explains && judge->checker_state != NULL && judge->model->locate != NULL) {
        const size_t bytes_handed = judge->arena->bytes_handed; // Not charged to the run's budget.
        judge->model->locate(judge->checker_state, &violation);
        judge->arena->bytes_handed = bytes_handed;
    }
    const uint32_t place =
        earlier != NULL ? (uint32_t)(earlier - violations->items) : violations->count;
    if (earlier == NULL) {
        US_PUSH(judge->arena, *violations, violation);
    }
    violations->items[place] = violation;
    return &violations->items[place];
}

UsViolation *us_violate(UsJudge *judge, uint32_t property, const char *subject, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    UsViolation *added = add_violation(
        judge, (UsViolation){.property = property, .subject = subject}, format, arguments);
    va_end(arguments);
    return added;
}

UsViolation *us_report(UsJudge *judge, UsViolation violation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    UsViolation *added = add_violation(judge, violation, format, arguments);
    va_end(arguments);
    return added;
}

UsViolation *us_doubt(UsJudge *judge, uint32_t property, const char *subject, const char *doubt,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    UsViolation *added = add_violation(
        judge, (UsViolation){.property = property, .subject = subject, .doubt = doubt}, format,
        arguments);
    va_end(arguments);
    return added;
}

void us_note(UsJudge *judge, UsNote note) {
    for (uint32_t i = 0; i < judge->notes.count; i++) {
        const UsNote *earlier = &judge->notes.items[i];
        if (earlier->kind == note.kind && us_same(us_note_key(earlier), us_note_key(&note))) {
            return;
        }
    }
    US_PUSH(judge->arena, judge->notes, note);
}

int us_compare_notes(const UsNote *a, const UsNote *b) {
    const int orders[] = {
        (int)a->kind - (int)b->kind,    (a->count < b->count) - (a->count > b->count),
        strcmp(a->subject, b->subject), (a->text[0] == '\0') - (b->text[0] == '\0'),
        strcmp(a->text, b->text),       strcmp(us_note_key(a), us_note_key(b))};
    for (uint32_t i = 0; i < US_COUNT(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return 0;
}

void us_note_stand_in(UsJudge *judge, const char *call) {
    for (uint32_t i = 0; i < judge->stand_ins.count; i++) {
        if (judge->stand_ins.items[i] == call || us_same(judge->stand_ins.items[i], call)) {
            return;
        }
    }
    US_PUSH(judge->arena, judge->stand_ins, call);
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
