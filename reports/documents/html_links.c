// The ids that links to a report's rules and findings use.
#include "reports/documents/html.h"

#include <inttypes.h>
#include <string.h>

enum {
    SLUG_LENGTH_MAX = 60
};

static bool is_plain(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static const char *slug(UsArena *arena, const char *name) {
    UsText text = {.arena = arena};
    for (const char *c = name; *c != '\0' && text.length < SLUG_LENGTH_MAX; c++) {
        if (is_plain(*c)) {
            us_text_add(&text, text.length > 0 && !is_plain(c[-1]) ? "-" : "");
            us_text_add_char(&text, *c);
        }
    }
    return us_text_string(&text);
}

// For names that may differ only in what a slug loses.
static const char *unique_slug(UsArena *arena, const char *name) {
    return us_format(arena, "%s-%06" PRIx64, slug(arena, name),
                     us_hash_bytes(name, strlen(name)) >> 40);
}

const char *html_model_id(UsArena *arena, const UsModelResult *model) {
    const char *title = us_model_title(model);
    const char *plain = slug(arena, title);
    return strlen(plain) == strlen(title) ? plain : unique_slug(arena, title);
}

const char *html_rule_id(UsArena *arena, const UsModelResult *model,
                         const UsPropertyResult *property) {
    return us_format(arena, "%s.%s", html_model_id(arena, model), slug(arena, property->name));
}

// Which assumptions a search needs is partly luck, so a subject's first finding does not name them.
const char *html_finding_id(UsArena *arena, const UsEntry *entry, const UsFinding *finding) {
    UsText id = {.arena = arena};
    us_text_add(&id, html_rule_id(arena, entry->model, entry->property));
    if (finding->subject[0] != '\0') {
        us_text_format(&id, ".%s", unique_slug(arena, finding->subject));
    }
    const UsFinding *first = entry->property->findings.items;
    while (!us_same(first->subject, finding->subject)) {
        first++;
    }
    if (first != finding) {
        us_text_format(&id, ".%s", us_standing_words[finding->standing]);
        for (uint32_t i = 0; i < finding->assumptions.count; i++) {
            us_text_format(&id, "-%s", slug(arena, finding->assumptions.items[i]));
        }
    }
    return id.chars;
}

const char *html_entry_id(UsArena *arena, const UsEntry *entry) {
    const UsFinding *lead = us_entry_lead(entry);
    return lead != NULL ? html_finding_id(arena, entry, lead)
                        : html_rule_id(arena, entry->model, entry->property);
}

void html_add_own_link(UsText *html, const char *id) {
    us_markup(html, " <a class=\"own\" href=\"#%s\" title=\"A link to this\">link</a>", id);
}
