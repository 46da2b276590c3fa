// `udonsim list`: the models, or one model's tables. The text is made from the JSON.
#include "cli/commands.h"
#include "reports/json.h"

#include <udonsim/words.h>

static void add_row(json_t *rows, const char *name, const char *detail_key, const char *detail,
                    const char *about) {
    json_array_append_new(rows, json_pack("{s:s, s:s, s:s}", "name", name, detail_key, detail,
                                          "about", about != NULL ? about : ""));
}

static const char *usage_of(UsArena *arena, const UsParam *params) {
    UsText usage = {.arena = arena};
    us_text_add_usage(&usage, params);
    return us_text_string(&usage);
}

static void list_actions(UsArena *arena, const UsModel *model, json_t *rows) {
    for (uint32_t i = 0; i < us_action_count(model); i++) {
        const UsAction *action = us_action(model, US_MODEL_ACTION(i) % us_action_count(model));
        add_row(rows, action->name, "arguments", usage_of(arena, action->params), action->about);
    }
}

static bool is_overridden(const UsModel *model, uint32_t id) {
    uint32_t first = 0;
    while (!us_same(us_observable(model, first)->name, us_observable(model, id)->name)) {
        first++;
    }
    return first != id;
}

static void list_observables(UsArena *arena, const UsModel *model, json_t *rows) {
    for (uint32_t id = 0; id < us_observable_count(model); id++) {
        const UsObservable *row = us_observable(model, id);
        if (!is_overridden(model, id)) {
            add_row(rows, row->name, "arguments", usage_of(arena, row->params), row->about);
        }
    }
}

static void list_properties(UsArena *arena, const UsModel *model, json_t *rows) {
    (void)arena;
    const bool lists_rules = model->load != NULL || model->is_authors_world;
    const uint32_t count =
        lists_rules ? us_property_count(model) : us_core_property(model, US_RULES_AGREE);
    for (uint32_t id = 0; id < count; id++) {
        const UsProperty *row = us_property(model, id);
        add_row(rows, row->name, "kind", us_kind_words[row->kind], row->sentence);
        json_object_set_new(json_array_get(rows, id), "known", json_boolean(row->cause != NULL));
        if (row->cause != NULL) {
            json_object_set_new(json_array_get(rows, id), "cause", json_string(row->cause));
        }
    }
}

static void list_mutants(UsArena *arena, const UsModel *model, json_t *rows) {
    (void)arena;
    for (uint32_t i = 0; i < model->mutant_count; i++) {
        const UsMutant *mutant = &model->mutants[i];
        add_row(rows, mutant->name, "killed_by", us_property(model, mutant->killed_by)->name,
                mutant->change);
    }
}

static void list_settings(UsArena *arena, const UsModel *model, json_t *rows) {
    for (uint32_t id = 0; id < us_setting_count(model); id++) {
        const UsSetting *setting = us_setting(model, id);
        UsText standard = {.arena = arena};
        us_text_add_setting(&standard, setting, setting->standard);
        add_row(rows, setting->name, "default", standard.chars, setting->about);
    }
}

static void list_assumptions(UsArena *arena, const UsModel *model, json_t *rows) {
    (void)model;
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        const UsAssumption *row = &us_assumptions[id];
        UsText values = {.arena = arena};
        for (uint32_t i = 0; row->values[i] != NULL; i++) {
            us_text_format(&values, "%s%s", i > 0 ? "|" : "", row->values[i]);
        }
        add_row(rows, row->name, "values", values.chars, row->about);
        json_object_set_new(json_array_get(rows, id), "default", json_string(row->values[0]));
    }
}

typedef struct Section {
    const char *name;
    const char *heading;
    const char *detail_key;
    void (*list)(UsArena *arena, const UsModel *model, json_t *rows);
} Section;

static const Section sections[] = {
    {"actions", "Actions", "arguments", list_actions},
    {"observables", "Observables", "arguments", list_observables},
    {"properties", "Properties", "kind", list_properties},
    {"mutants", "Mutants, and the property that each breaks", "killed_by", list_mutants},
    {"settings", "Settings, and their defaults", "default", list_settings},
    {"assumptions", "Assumptions; the first value is the default", "values", list_assumptions},
};

static const char *member(const json_t *row, const char *key) {
    const char *text = json_string_value(json_object_get(row, key));
    return text != NULL ? text : "";
}

static void print_rows(UsPage *page, const char *heading, const char *detail_key,
                       const json_t *rows) {
    us_page_add(page, US_BOLD, "%s", heading);
    us_page_end_line(page);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *detail = member(row, detail_key);
        us_page_add(page, US_GREEN, "  %s", member(row, "name"));
        us_page_add(page, US_PLAIN, "%s%s%s", detail[0] != '\0' ? " " : "", detail,
                    json_is_true(json_object_get(row, "known")) ? ", a known finding" : "");
        us_page_end_line(page);
        us_page_add_paragraph(page, 6, US_DIM, member(row, "about"));
    }
}

static void list_model(Cli *cli, const UsModel *model, json_t *listing) {
    for (uint32_t i = 0; i < US_COUNT(sections); i++) {
        json_t *rows = json_array();
        sections[i].list(cli->arena, model, rows);
        if (!cli->options.json && json_array_size(rows) > 0) {
            us_text_add(&cli->page.text, i > 0 ? "\n" : "");
            print_rows(&cli->page, sections[i].heading, sections[i].detail_key, rows);
        }
        json_object_set_new(listing, sections[i].name, rows);
    }
}

static void list_models(Cli *cli, json_t *listing) {
    json_t *rows = json_array();
    for (uint32_t i = 0; i < cli->catalog.model_count; i++) {
        const UsModel *model = cli->catalog.models[i];
        add_row(rows, model->name, "needs", model->load != NULL ? "(a scene or prefab)" : "",
                model->about);
    }
    if (!cli->options.json) {
        print_rows(&cli->page, "Models", "needs", rows);
    }
    json_object_set_new(listing, "models", rows);
}

UsExit us_list_command(Cli *cli) {
    const UsModel *model = NULL;
    if (cli->options.operands.count > 0) {
        const char *name = cli->options.operands.items[0];
        model = us_catalog_find(&cli->catalog, name, &cli->error);
        if (model != NULL && model->load != NULL) {
            model = model->load(cli->arena, NULL, NULL, &cli->error);
        }
        model = model != NULL ? model : us_catalog_open(&cli->catalog, name, &cli->error);
        if (model == NULL) {
            return US_EXIT_BAD_INPUT;
        }
    }
    json_t *listing = json_object();
    if (model != NULL) {
        list_model(cli, model, listing);
    } else {
        list_models(cli, listing);
    }
    const char *json = us_json_finish(cli->arena, listing);
    us_text_add(&cli->page.text, cli->options.json ? json : "");
    return US_EXIT_PASSED;
}
