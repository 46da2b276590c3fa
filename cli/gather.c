// From what a search counted to results, which name everything by text.
#include "cli/commands.h"

#include <udonsim/file.h>
#include <udonsim/words.h>

#include <inttypes.h>

static void add_option(UsArena *arena, UsStrings *words, const char *name, const char *value) {
    US_PUSH(arena, *words, name);
    US_PUSH(arena, *words, value);
}

static const char *spell_assumption(UsArena *arena, const UsConfig *config, uint32_t id) {
    return us_format(arena, "%s=%s", us_assumptions[id].name,
                     us_assumptions[id].values[config->assumed[id]]);
}

static void add_pinned_settings(UsArena *arena, const UsSpace *space, UsStrings *words) {
    const UsScenario *base = &space->base;
    for (uint32_t id = 0; id < us_setting_count(base->model); id++) {
        if ((space->pinned.settings & US_BIT(id)) != 0) {
            UsText pair = {.arena = arena};
            us_text_format(&pair, "%s=", us_setting(base->model, id)->name);
            us_text_add_setting(&pair, us_setting(base->model, id), base->config.settings[id]);
            add_option(arena, words, "--set", pair.chars);
        }
    }
}

static void add_pinned_assumptions(UsArena *arena, const UsSpace *space, UsStrings *words) {
    const bool are_all_pinned = space->pinned.assumptions == US_BIT(US_ASSUMPTION_COUNT) - 1;
    const UsSet named =
        are_all_pinned ? us_assumed_set(&space->base.config) : space->pinned.assumptions;
    if (are_all_pinned) {
        US_PUSH(arena, *words, "--no-assumptions");
    }
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        if ((named & US_BIT(id)) != 0) {
            add_option(arena, words, "--assume", spell_assumption(arena, &space->base.config, id));
        }
    }
}

UsStrings us_spell_options(const Cli *cli, const UsSpace *space) {
    UsArena *arena = cli->arena;
    const UsScenario *base = &space->base;
    UsStrings words = {0};
    if (cli->options.exhaustive_lines > 0) {
        add_option(arena, &words, "--exhaustive",
                   us_format(arena, "%" PRIu32, cli->options.exhaustive_lines));
    }
    if (base->config.mutant != 0) {
        add_option(arena, &words, "--mutant", base->model->mutants[base->config.mutant - 1].name);
    }
    if (space->players != 0) {
        add_option(arena, &words, "--players", us_format(arena, "%" PRIu32, space->players));
    }
    add_pinned_settings(arena, space, &words);
    add_pinned_assumptions(arena, space, &words);
    for (uint32_t i = 0; i < cli->options.only.count; i++) {
        add_option(arena, &words, "--only", cli->options.only.items[i]);
    }
    for (uint32_t i = 0; i < cli->options.from.count; i++) {
        add_option(arena, &words, "--from", cli->options.from.items[i]);
    }
    const bool explores = us_explores(&cli->options, base->model);
    if (explores != (base->model->is_explored || cli->options.from.count > 0)) {
        add_option(arena, &words, "--search", explores ? "explore" : "blind");
    }
    if (cli->options.space.rules_path != NULL) {
        add_option(arena, &words, "--rules", cli->options.space.rules_path);
    }
    return words;
}

static void add_properties(UsArena *arena, const UsTally *tally, UsModelResult *result) {
    const UsScenario *base = &tally->space->base;
    UsConfig harshest = base->config;
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        harshest.assumed[id] |= (tally->space->drawn_assumptions & US_BIT(id)) != 0;
    }
    for (uint32_t id = 0; id < us_property_count(base->model); id++) {
        const UsProperty row = us_property_under(base->model, &base->config, id);
        if (us_lacks_rules_for(base, id) ||
            us_cannot_apply(base->model, &base->config, id) != NULL) {
            continue;
        }
        const UsPropertyResult property = {.name = row.name,
                                           .kind = row.kind,
                                           .sentence = row.sentence,
                                           .cause = us_is_known(&row, &harshest) ? row.cause : "",
                                           .advice = row.advice != NULL ? row.advice : "",
                                           .contrast = row.contrast != NULL ? row.contrast : "",
                                           .headline = row.headline,
                                           .checks = tally->properties[id].checks,
                                           .violations = tally->properties[id].broken_runs};
        US_PUSH(arena, result->properties, property);
    }
}

static void cover(UsArena *arena, UsModelResult *result, const char *group, const char *name,
                  uint64_t count) {
    US_PUSH(arena, result->coverage, ((UsCoverage){US_COVERS_SEARCH, group, name, .count = count}));
}

static void cover_players(UsArena *arena, const UsTally *tally, UsModelResult *result) {
    enum {
        COUNTED_APART = 6
    };
    const uint32_t pinned = tally->space->players;
    if (pinned != 0) {
        cover(arena, result, "players", us_format(arena, "%" PRIu32, pinned), tally->runs);
        return;
    }
    uint64_t rest = tally->runs;
    for (uint32_t count = 1; count < COUNTED_APART; count++) {
        cover(arena, result, "players", us_format(arena, "%" PRIu32, count),
              tally->runs_by_players[count]);
        rest -= tally->runs_by_players[count];
    }
    cover(arena, result, "players", us_format(arena, "%d or more", COUNTED_APART), rest);
}

static void add_coverage(UsArena *arena, const UsTally *tally, UsModelResult *result) {
    const UsModel *model = tally->space->base.model;
    cover_players(arena, tally, result);
    for (uint32_t id = 0; id < us_action_count(model); id++) {
        const UsAction *action = us_action(model, id);
        if (action->weight > 0) {
            cover(arena, result, id < US_MODEL_ACTION(0) ? "faults" : "actions", action->name,
                  tally->actions_by_id[id]);
        }
    }
    cover(arena, result, "assumptions", "none", tally->plain_runs);
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        if ((us_open_assumptions(model, &tally->space->base.config) & US_BIT(id)) != 0) {
            cover(arena, result, "assumptions", us_assumptions[id].name,
                  tally->runs_by_assumption[id]);
        }
    }
}

static void cover_probes(UsArena *arena, const UsTally *tally, UsModelResult *result) {
    const UsModel *model = tally->space->base.model;
    for (uint32_t id = 0; id < model->probe_count; id++) {
        const UsProbe *probe = &model->probes[id];
        const UsCoverage row = {(UsCoverageKind)probe->kind,
                                probe->group != NULL ? probe->group : "",
                                probe->name,
                                tally->probes[id],
                                probe->obstacle,
                                probe->has_no_caller,
                                probe->is_out_of_scope};
        US_PUSH(arena, result->coverage, row);
    }
}

static void cover_rules(UsArena *arena, const UsTally *tally, UsModelResult *result) {
    const UsRules *rules = &tally->space->base.rules;
    for (uint32_t i = 0; i < rules->count; i++) {
        const char *name = us_print_rule(arena, &rules->items[i]);
        US_PUSH(arena, result->coverage,
                ((UsCoverage){US_COVERS_RULE, "rules", name, .count = tally->rule_checks[i]}));
    }
}

static void add_notes(UsArena *arena, const UsNote *notes, uint32_t count, UsModelResult *result) {
    for (uint32_t i = 0; i < count; i++) {
        US_PUSH(arena, result->notes, (UsNoteResult){.note = us_copy_note(arena, &notes[i])});
    }
}

// The project's own folder, if it is in no checkout.
static const char *find_checkout(UsArena *arena, const char *project) {
    for (const char *folder = project, *inner = ""; !us_same(folder, inner);
         folder = us_path_folder(arena, folder)) {
        if (us_file_info(us_path_join(arena, folder, ".git")).exists) {
            return folder;
        }
        inner = folder;
    }
    return project;
}

// A line can be said never to have run only if every run was tracked.
static void add_code(UsArena *arena, const UsTally *tally, UsModelResult *result) {
    const UsModel *model = tally->space->base.model;
    if (model->project_folder == NULL) {
        return;
    }
    result->project = us_path_relative(arena, ".", model->project_folder);
    result->project_in_checkout =
        us_path_relative(arena, find_checkout(arena, model->project_folder), model->project_folder);
    if (model->list_code != NULL && tally->runs > 0 && tally->tracked_runs == tally->runs) {
        result->listings = model->list_code(arena, model, tally->edges);
    }
}

// One note for each reason, which names the properties that it leaves out.
static void note_inapplicable(UsArena *arena, const UsScenario *base, UsModelResult *result) {
    const UsModel *model = base->model;
    for (uint32_t id = 0; id < model->property_count; id++) {
        const char *reason = us_cannot_apply(model, &base->config, id);
        UsText names = {.arena = arena};
        bool is_first = reason != NULL;
        for (uint32_t other = 0; is_first && other < model->property_count; other++) {
            const char *others = us_cannot_apply(model, &base->config, other);
            if (others != NULL && us_same(others, reason)) {
                is_first = other >= id;
                us_text_format(&names, "%s%s", other > id ? ", " : "",
                               model->properties[other].name);
            }
        }
        if (is_first) {
            const UsNote note = {
                US_NOTE_REMARK, names.chars,
                .text = us_format(arena, "Not checked: cannot apply to this design, because %s.",
                                  reason)};
            add_notes(arena, &note, 1, result);
        }
    }
}

UsModelResult us_gather(Cli *cli, const UsTally *tally, const char *search) {
    const UsModel *model = tally->space->base.model;
    UsModelResult result = {.name = model->name,
                            .about = model->about,
                            .source = model->source_path != NULL ? model->source_path : "",
                            .search = search,
                            .options = us_spell_options(cli, tally->space),
                            .is_world = model->is_authors_world,
                            .fingerprint = model->fingerprint,
                            .networked = model->networked_count,
                            .absent = model->absent_count,
                            .runs = tally->runs,
                            .actions = tally->actions,
                            .events = tally->events,
                            .simulated_us = tally->simulated_us,
                            .digest = tally->digest};
    add_properties(cli->arena, tally, &result);
    if (us_same(search, "explore")) {
        cover(cli->arena, &result, "runs", "explored", tally->explored_runs);
        cover(cli->arena, &result, "runs", "disturbed", tally->disturbed_runs);
        cover(cli->arena, &result, "runs", "blind", us_count_seeds(tally));
    }
    add_coverage(cli->arena, tally, &result);
    cover_probes(cli->arena, tally, &result);
    cover_rules(cli->arena, tally, &result);
    add_code(cli->arena, tally, &result);
    note_inapplicable(cli->arena, &tally->space->base, &result);
    add_notes(cli->arena, model->notes, model->note_count, &result);
    add_notes(cli->arena, tally->notes.items, tally->notes.count, &result);
    return result;
}

UsPropertyResult *us_result_of(UsModelResult *result, const UsProperty *property) {
    for (uint32_t i = 0; i < result->properties.count; i++) {
        if (us_same(result->properties.items[i].name, property->name)) {
            return &result->properties.items[i];
        }
    }
    return NULL;
}

void us_record_witness(UsArena *arena, const UsWitness *witness, UsFinding *finding) {
    const UsWitness kept = us_keep_witness(arena, witness);
    const UsScenario *scenario = &kept.scenario;
    UsPage comment = {.text.arena = arena};
    us_page_add(&comment, US_PLAIN, "# %s", kept.explanation);
    if (kept.doubt != NULL) {
        us_page_end_line(&comment);
        us_page_add(&comment, US_PLAIN, "# Doubted: %s", kept.doubt);
    }
    finding->standing = kept.standing;
    finding->explanation = kept.explanation;
    finding->doubt = kept.doubt != NULL ? kept.doubt : "";
    finding->stand_ins = kept.stand_ins;
    finding->stops_networked = kept.stops_networked;
    finding->compiled_subject = kept.compiled_subject;
    finding->places = kept.places;
    finding->variable = kept.variable;
    finding->behaviour = kept.behaviour;
    finding->is_shrunk = kept.is_shrunk;
    finding->actions = kept.actions;
    finding->text = us_format(arena, "%s\n%s\n", kept.text, comment.text.chars);
    finding->accepted = false; // What --known accepts depends on the witness.
    finding->assumptions = (UsStrings){0};
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        if (scenario->config.assumed[id] != 0) {
            US_PUSH(arena, finding->assumptions, spell_assumption(arena, &scenario->config, id));
        }
    }
}
