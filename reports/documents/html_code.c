// The author's code: a finding's places, and each networked script with the lines that ran.
#include "reports/documents/html.h"
#include "reports/places.h"
#include "reports/text/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    CONTEXT_LINES = 2 // On each side of the line that a finding marks.
};

static const UsListing *find_listing(const UsModelResult *model, const UsCodePlace *place) {
    for (uint32_t i = 0; place->line > 0 && i < model->listings.count; i++) {
        const UsListing *listing = &model->listings.items[i];
        if (us_same(listing->file, place->file) && place->line <= listing->lines.count) {
            return listing;
        }
    }
    return NULL;
}

static const char *listing_id(UsArena *arena, const UsModelResult *model, const char *file) {
    return us_format(arena, "%s.code-%08" PRIx64, html_model_id(arena, model),
                     us_hash_bytes(file, strlen(file)) >> 32);
}

// The number is no part of the text, so that what is copied is only code.
static void add_line(UsText *html, const char *class, uint32_t number, const char *text) {
    us_markup(html, "<span class=\"%s\" data-line=\"%u\">%s\n</span>", class, number, text);
}

static void add_excerpt(UsText *html, const UsListing *listing, const UsCodePlace *place) {
    const uint32_t first = place->line > CONTEXT_LINES ? place->line - CONTEXT_LINES : 1;
    us_markup(html, "<pre class=\"source\">");
    if (listing == NULL) {
        add_line(html, "here", place->line, place->text);
    }
    for (uint32_t line = first;
         listing != NULL && line <= place->line + CONTEXT_LINES && line <= listing->lines.count;
         line++) {
        add_line(html, line == place->line ? "here" : "plain", line,
                 listing->lines.items[line - 1]);
    }
    us_markup(html, "</pre>");
}

static void add_place(UsText *html, const UsModelResult *model, const UsCodePlace *place,
                      bool is_main) {
    UsArena *arena = html->arena;
    const UsListing *listing = find_listing(model, place);
    const char *address = us_place_address(arena, NULL, place);
    us_markup(html, "<li class=\"%s\">", us_role_words[place->role]);
    if (listing != NULL) {
        us_markup(html, "<a href=\"#%s.%u\"><code>%s</code></a> ",
                  listing_id(arena, model, place->file), place->line, address);
    } else if (address[0] != '\0') {
        us_markup(html, "<code>%s</code> ", address);
    }
    us_markup(html, "%s", us_place_phrase(arena, place));
    if (place->line > 0) {
        add_excerpt(html, is_main ? listing : NULL, place);
    }
    us_markup(html, "</li>\n");
}

void html_add_places(UsText *html, const UsModelResult *model, const UsFinding *finding) {
    if (finding->places.count == 0) {
        return;
    }
    us_markup(html, "<h5>Where in the code</h5>\n<ul class=\"places\">\n");
    for (uint32_t i = 0; i < finding->places.count; i++) {
        const UsCodePlace *place = &finding->places.items[i];
        add_place(html, model, place, place == us_main_place(finding));
    }
    us_markup(html, "</ul>\n");
}

// By line, from 1: a finding links to it.
static const bool *find_linked_lines(UsArena *arena, const UsModelResult *model,
                                     const UsListing *listing) {
    bool *is_linked = US_NEW(arena, bool, listing->lines.count + 1);
    for (uint32_t i = 0; i < model->properties.count; i++) {
        const UsFindings *findings = &model->properties.items[i].findings;
        for (uint32_t j = 0; j < findings->count; j++) {
            for (uint32_t k = 0; k < findings->items[j].places.count; k++) {
                const UsCodePlace *place = &findings->items[j].places.items[k];
                if (find_listing(model, place) == listing) {
                    is_linked[place->line] = true;
                }
            }
        }
    }
    return is_linked;
}

static void add_listing(UsText *html, const UsModelResult *model, const UsListing *listing) {
    static const char *const classes[US_LINE_MARK_COUNT] = {[US_LINE_PLAIN] = "plain",
                                                            [US_LINE_NEVER_RAN] = "never",
                                                            [US_LINE_MAY_HAVE_RUN] = "unsure",
                                                            [US_LINE_RAN] = "ran"};
    UsArena *arena = html->arena;
    const char *id = listing_id(arena, model, listing->file);
    const bool *is_linked = find_linked_lines(arena, model, listing);
    const UsShare share = us_lines_run(listing);
    us_markup(html,
              "<details class=\"listing\" id=\"%s\"><summary><code>%s</code> <small>%s of %s "
              "ran</small></summary>\n<pre class=\"source\">",
              id, listing->file, us_with_commas(arena, share.reached),
              us_counted(arena, share.all, "line"));
    for (uint32_t line = 1; line <= listing->lines.count; line++) {
        if (is_linked[line]) {
            us_markup(html, "<a id=\"%s.%u\"></a>", id, line);
        }
        add_line(html, classes[listing->marks[line - 1]], line, listing->lines.items[line - 1]);
    }
    us_markup(html, "</pre></details>\n");
}

void html_add_listings(UsText *html, const UsModelResult *model) {
    if (model->listings.count == 0) {
        return;
    }
    us_markup(html, "<h3>Which lines ran</h3>\n<p class=\"lead\">The networked scripts, and their "
                    "base classes. "
                    "<span class=\"key ran\">+ ran</span> in some run. "
                    "<span class=\"key never\">− never ran</span>, so nothing was learnt about it. "
                    "<span class=\"key unsure\">? follows a halt</span>, and may not have run. "
                    "Other lines have no code, or none that could be told apart.</p>\n");
    for (uint32_t i = 0; i < model->listings.count; i++) {
        add_listing(html, model, &model->listings.items[i]);
    }
}
