// The words in a finding that an author who knows Udon, but not udonsim, would have to look up.
#include "reports/documents/documents.h"

#include <string.h>

static const UsTerm glossary[] = {
    {"halt", "An exception stops the behaviour. It runs no more code for that player"},
    {"awake", "In the instance, and not suspended, as when a headset is taken off"},
    {"stand-in", "A made-up answer to a call that udonsim cannot simulate"},
    {"stranded", "Written by a player who lost the object before the write could be sent"},
    {"handoff", "A change of owner"},
    {"shrink", "Cut a scenario down to the lines that the failure needs"}};

UsTerms us_terms_of_finding(UsArena *arena, const UsPropertyResult *property,
                            const UsFinding *finding) {
    const UsStrings caveats = us_caveats(arena, finding);
    const char *words = us_format(arena, "%s %s %s", property->sentence, finding->explanation,
                                  us_joined(arena, &caveats, " "));
    UsTerms terms = {0};
    for (uint32_t i = 0; i < US_COUNT(glossary); i++) {
        if (strstr(words, glossary[i].word) != NULL) {
            US_PUSH(arena, terms, glossary[i]);
        }
    }
    return terms;
}

static bool begins_with_word(const char *text, const char *word) {
    return text != NULL && us_starts_with(text, word) &&
           (text[strlen(word)] == ' ' || text[strlen(word)] == '\0');
}

static bool is_used(const UsStrings *lines, const char *word, bool is_setting) {
    for (uint32_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        const char *setting = us_starts_with(line, "set ") ? line + strlen("set ") : NULL;
        if (begins_with_word(is_setting ? setting : us_action_of_line(line), word)) {
            return true;
        }
    }
    return false;
}

UsTerms us_terms_of_witness(UsArena *arena, const UsModel *model, const UsFinding *finding) {
    const UsStrings lines = us_witness_lines(arena, finding);
    UsTerms terms = {0};
    for (uint32_t id = 0; id < us_setting_count(model); id++) {
        const UsSetting *setting = us_setting(model, id);
        if (setting->about != NULL && is_used(&lines, setting->name, true)) {
            US_PUSH(arena, terms, ((UsTerm){setting->name, setting->about}));
        }
    }
    for (uint32_t id = 0; id < us_action_count(model); id++) {
        const UsAction *action = us_action(model, id);
        if (action->about != NULL && is_used(&lines, action->name, false)) {
            US_PUSH(arena, terms, ((UsTerm){action->name, action->about}));
        }
    }
    return terms;
}
