// `udonsim inspect`: what is in a scene, prefab or project, and what of it can run.
#include "cli/commands.h"
#include "reports/json.h"

#include <string.h>

enum {
    ALIKE_LISTED_MAX = 3 // Of controls that differ only in their numbers.
};

static const char *const fidelity_words[US_FIDELITY_COUNT] = {"exact", "approximate", "inert",
                                                              "stand-in"};

static json_t *signatures_json(const UsInspectedProgram *program, UsFidelity fidelity) {
    json_t *signatures = json_array();
    for (uint32_t i = 0; i < program->calls.count; i++) {
        if (program->calls.items[i].fidelity == fidelity) {
            json_array_append_new(signatures, us_json_text(program->calls.items[i].signature));
        }
    }
    return signatures;
}

static json_t *externs_json(const UsInspectedProgram *program) {
    json_t *externs = json_object();
    for (UsFidelity fidelity = US_EXACT; fidelity < US_FIDELITY_COUNT; fidelity++) {
        json_object_set_new(externs, fidelity_words[fidelity], signatures_json(program, fidelity));
    }
    return externs;
}

static json_t *programs_json(const UsInspection *inspection) {
    json_t *rows = json_array();
    for (uint32_t i = 0; i < inspection->programs.count; i++) {
        const UsInspectedProgram *program = &inspection->programs.items[i];
        json_array_append_new(
            rows, json_pack("{s:o, s:o, s:b, s:o, s:o}", "name", us_json_text(program->name),
                            "path", us_json_text(program->path), "networked", program->is_networked,
                            "externs", externs_json(program), "missing_externs",
                            signatures_json(program, US_STAND_IN)));
    }
    return rows;
}

static json_t *behaviours_json(const UsInspection *inspection) {
    json_t *rows = json_array();
    for (uint32_t i = 0; i < inspection->behaviours.count; i++) {
        const UsInspectedBehaviour *row = &inspection->behaviours.items[i];
        json_array_append_new(rows, json_pack("{s:o, s:o, s:s, s:o, s:b, s:b}", "path",
                                              us_json_text(row->path), "program",
                                              us_json_text(row->program), "sync", row->sync,
                                              "synced", us_json_texts(&row->synced), "networked",
                                              row->is_networked, "absent", row->is_absent));
    }
    return rows;
}

static json_t *controls_json(const UsInspection *inspection) {
    json_t *rows = json_array();
    for (uint32_t i = 0; i < inspection->controls.count; i++) {
        const UsInspectedControl *row = &inspection->controls.items[i];
        json_array_append_new(
            rows, json_pack("{s:s, s:o, s:o, s:b, s:b, s:o}", "action", row->action, "object",
                            us_json_text(row->object), "line", us_json_text(row->line), "networked",
                            row->is_networked, "hidden", row->starts_hidden, "obstacle",
                            row->obstacle != NULL ? us_json_text(row->obstacle) : json_null()));
    }
    return rows;
}

static json_t *inspection_json(const UsInspection *inspection) {
    json_t *problems = json_array();
    for (uint32_t i = 0; i < inspection->problems.count; i++) {
        const UsNote *note = &inspection->problems.items[i];
        json_array_append_new(
            problems, json_pack("{s:s, s:o, s:o}", "kind", us_note_words[note->kind], "subject",
                                us_json_text(note->subject), "text", us_json_text(note->text)));
    }
    return json_pack(
        "{s:I, s:I, s:o, s:o, s:o, s:o, s:o}", "objects", (json_int_t)inspection->object_count,
        "components", (json_int_t)inspection->component_count, "programs",
        programs_json(inspection), "behaviours", behaviours_json(inspection), "controls",
        controls_json(inspection), "keys", us_json_texts(&inspection->keys), "problems", problems);
}

static void add_heading(UsPage *page, const char *heading, uint32_t row_count) {
    if (row_count > 0) {
        us_page_end_line(page);
        us_page_add(page, US_BOLD, "%s", heading);
        us_page_end_line(page);
    }
}

static uint32_t count_calls(const UsInspectedProgram *program, UsFidelity fidelity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->calls.count; i++) {
        count += program->calls.items[i].fidelity == fidelity;
    }
    return count;
}

static void add_totals(UsPage *page, const UsInspection *inspection) {
    UsArena *arena = page->text.arena;
    uint32_t networked = 0;
    uint32_t complete = 0;
    for (uint32_t i = 0; i < inspection->programs.count; i++) {
        const UsInspectedProgram *program = &inspection->programs.items[i];
        networked += program->is_networked;
        complete += program->is_networked && count_calls(program, US_STAND_IN) == 0;
    }
    if (!inspection->is_project) {
        us_page_add(page, US_PLAIN, "%s, %s, %s, ",
                    us_counted(arena, inspection->object_count, "object"),
                    us_counted(arena, inspection->component_count, "component"),
                    us_counted(arena, inspection->behaviours.count, "behaviour"));
    }
    us_page_add(page, US_PLAIN, "%s (%u networked, %u of those with no stand-in)",
                us_counted(arena, inspection->programs.count, "program"), networked, complete);
    us_page_end_line(page);
}

static void add_behaviour(UsPage *page, const UsInspectedBehaviour *row) {
    us_page_add(page, row->is_networked ? US_GREEN : US_PLAIN, "  %s", row->path);
    if (!us_same(row->path, row->program)) {
        us_page_add(page, US_PLAIN, " (%s)", row->program[0] != '\0' ? row->program : "no program");
    }
    us_page_add(page, US_DIM, "%s",
                row->is_networked && row->synced.count == 0 ? ", network events" : "");
    for (uint32_t i = 0; i < row->synced.count; i++) {
        if (i == 0) {
            us_page_add(page, US_DIM, ", sync %s:", row->sync);
        }
        us_page_add(page, US_DIM, " %s", row->synced.items[i]);
    }
    us_page_add(page, US_YELLOW, "%s", row->is_absent ? ", absent" : "");
    us_page_end_line(page);
}

static const char *past_number(const char *text) {
    return text + strspn(text, "0123456789");
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool differ_only_in_numbers(const char *a, const char *b) {
    while (*a != '\0' && (*a == *b || (is_digit(*a) && is_digit(*b)))) {
        b = is_digit(*a) ? past_number(b) : b + 1;
        a = is_digit(*a) ? past_number(a) : a + 1;
    }
    return *a == *b;
}

static bool are_alike(const UsInspectedControl *a, const UsInspectedControl *b) {
    return a->is_networked == b->is_networked && a->starts_hidden == b->starts_hidden &&
           (a->obstacle == NULL) == (b->obstacle == NULL) &&
           differ_only_in_numbers(a->line, b->line);
}

// Marks the later ones that are like this one, if they are too many to list. Returns how many.
static uint32_t fold_alike(const UsInspection *inspection, uint32_t first, bool *is_folded) {
    const UsInspectedControl *rows = inspection->controls.items;
    uint32_t count = 0;
    for (uint32_t i = first + 1; i < inspection->controls.count; i++) {
        count += are_alike(&rows[first], &rows[i]);
    }
    if (count < ALIKE_LISTED_MAX) {
        return 0;
    }
    for (uint32_t i = first + 1; i < inspection->controls.count; i++) {
        is_folded[i] |= are_alike(&rows[first], &rows[i]);
    }
    return count;
}

// Remarks are comments, so the whole line can be pasted.
static void add_control(UsPage *page, const UsInspectedControl *row, uint32_t alike_count) {
    const char *remark = row->obstacle != NULL ? row->obstacle
                         : row->starts_hidden  ? "hidden at first"
                                               : NULL;
    us_page_add(page, row->is_networked ? US_GREEN : US_PLAIN, "  %s", row->line);
    if (remark != NULL) {
        us_page_add(page, US_DIM, "  # %s", remark);
    }
    if (alike_count > 0) {
        us_page_add(page, US_DIM, "%s and %u more, with other numbers",
                    remark != NULL ? ";" : "  #", alike_count);
    }
    us_page_end_line(page);
}

static void add_keys(UsPage *page, const UsInspection *inspection) {
    add_heading(page, "Keys and inputs that scripts listen to", inspection->keys.count);
    for (uint32_t i = 0; i < inspection->keys.count; i++) {
        us_page_add(page, US_PLAIN, "  %s", inspection->keys.items[i]);
        us_page_end_line(page);
    }
}

static void add_controls(UsPage *page, const UsInspection *inspection, bool networked,
                         const char *heading) {
    bool *is_folded = US_NEW(page->text.arena, bool, inspection->controls.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < inspection->controls.count; i++) {
        count += inspection->controls.items[i].is_networked == networked;
    }
    add_heading(page, heading, count);
    for (uint32_t i = 0; i < inspection->controls.count; i++) {
        if (inspection->controls.items[i].is_networked == networked && !is_folded[i]) {
            add_control(page, &inspection->controls.items[i], fold_alike(inspection, i, is_folded));
        }
    }
}

static bool repeats_an_overload(const UsInspectedProgram *program, const UsInspectedCall *call) {
    const UsInspectedCall *first = program->calls.items;
    while (first->fidelity != call->fidelity || !us_same(first->title, call->title)) {
        first++;
    }
    return first != call;
}

static void add_calls(UsPage *page, const UsInspectedProgram *program, UsFidelity fidelity) {
    UsText titles = {.arena = page->text.arena};
    for (uint32_t i = 0; i < program->calls.count; i++) {
        const UsInspectedCall *call = &program->calls.items[i];
        if (call->fidelity == fidelity && !repeats_an_overload(program, call)) {
            us_text_format(&titles, "%s%s", titles.length > 0 ? ", " : "", call->title);
        }
    }
    if (titles.length > 0) {
        us_page_add_paragraph(
            page, 6, fidelity == US_STAND_IN ? US_YELLOW : US_DIM,
            us_format(titles.arena, "%s: %s", fidelity_words[fidelity], titles.chars));
    }
}

static void add_program(UsPage *page, const UsInspectedProgram *program) {
    us_page_add(page, program->is_networked ? US_GREEN : US_PLAIN, "  %s", program->name);
    us_page_add(page, US_DIM, "%s, %u of %s exact", program->is_networked ? ", networked" : "",
                count_calls(program, US_EXACT),
                us_counted(page->text.arena, program->calls.count, "call"));
    us_page_end_line(page);
    for (UsFidelity fidelity = US_APPROXIMATE; fidelity < US_FIDELITY_COUNT; fidelity++) {
        add_calls(page, program, fidelity);
    }
}

static void add_inspection(UsPage *page, const char *path, const UsInspection *inspection) {
    us_page_add(page, US_BOLD, "%s: ", path);
    add_totals(page, inspection);
    add_heading(page, "Behaviours", inspection->behaviours.count);
    for (uint32_t i = 0; i < inspection->behaviours.count; i++) {
        add_behaviour(page, &inspection->behaviours.items[i]);
    }
    add_controls(
        page, inspection, true,
        "Controls near networked scripts; in a scenario, write one after a time and a player");
    add_controls(page, inspection, false, "Other controls");
    add_keys(page, inspection);
    add_heading(page, "Programs; an inert call does nothing, and a stand-in is a made-up answer",
                inspection->programs.count);
    for (uint32_t i = 0; i < inspection->programs.count; i++) {
        add_program(page, &inspection->programs.items[i]);
    }
    add_heading(page, "Notes", inspection->problems.count);
    for (uint32_t i = 0; i < inspection->problems.count; i++) {
        const UsNote *note = &inspection->problems.items[i];
        us_page_add_paragraph(
            page, 2, US_PLAIN,
            us_format(page->text.arena, "%s: %s%s: %s", us_note_words[note->kind], note->subject,
                      note->count > 1 ? us_format(page->text.arena, " (%u uses)", note->count) : "",
                      note->text));
    }
}

UsExit us_inspect_command(Cli *cli) {
    const char *path = cli->options.operands.items[0];
    const UsModel *reader = NULL;
    for (uint32_t i = 0; i < cli->catalog.model_count; i++) {
        reader = cli->catalog.models[i]->inspect != NULL ? cli->catalog.models[i] : reader;
    }
    UsInspection inspection;
    if (reader == NULL || !us_file_info(path).exists) {
        us_fail(&cli->error, "%s: %s", path,
                reader == NULL ? "no model here reads such files" : "no such file or folder");
        return US_EXIT_BAD_INPUT;
    }
    if (!reader->inspect(cli->arena, path, &inspection, &cli->error)) {
        return US_EXIT_BAD_INPUT;
    }
    if (cli->options.json) {
        us_text_add(&cli->page.text, us_json_finish(cli->arena, inspection_json(&inspection)));
    } else {
        add_inspection(&cli->page, path, &inspection);
    }
    return US_EXIT_PASSED;
}
