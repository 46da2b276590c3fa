// Turns a sweep's lowest seeds into shrunk findings. Each is shrunk by itself, so the threads that
// share the work cannot change it.
#include "cli/commands.h"
#include "fuzz/generate.h"

#include <stdatomic.h>

typedef struct Job {
    uint32_t property;
    UsFinding *lead;
} Job;

typedef struct Jobs {
    const UsSpace *space;
    US_LIST(Job) list;
    atomic_uint taken;
    UsArena *arenas; // By thread; they hold the findings' text.
} Jobs;

static const char *origin_name(uint32_t kind) {
    static const char *const names[] = {"plain", "unexcused", "any"};
    return kind < US_ASSUMPTION_COUNT ? us_assumptions[kind].name : names[kind - US_LEAD_PLAIN];
}

static void add_leads(UsArena *arena, const UsPropertyTally *tally, UsPropertyResult *property) {
    for (uint32_t i = 0; i < tally->leads.count; i++) {
        const UsLeads *leads = &tally->leads.items[i];
        for (uint32_t kind = 0; kind < US_LEAD_KIND_COUNT; kind++) {
            if ((leads->kinds & US_BIT(kind)) != 0) {
                const UsFinding lead = {.origin = origin_name(kind),
                                        .has_seed = true,
                                        .seed = leads->seeds[kind],
                                        .subject = us_copy_string(arena, leads->subject)};
                US_PUSH(arena, property->leads, lead);
            }
        }
    }
}

static void follow(const UsSpace *space, const Job *job, UsArena *scratch, UsArena *arena) {
    const UsShrinkGoal goal = {job->property, job->lead->subject, space->pinned.assumptions, true};
    const UsScenario draft = us_generate(scratch, space, job->lead->seed);
    const UsScenario resolved = us_run_draft(scratch, &draft).scenario;
    UsWitness witness = {.scenario = resolved,
                         .explanation =
                             "This seed broke the property once, and did not do so again."};
    us_shrink(scratch, &resolved, goal, &witness);
    us_record_witness(arena, &witness, job->lead);
}

static void work(void *context, uint32_t thread) {
    Jobs *jobs = context;
    UsArena scratch = {0};
    for (uint32_t i = jobs->taken++; i < jobs->list.count; i = jobs->taken++) {
        us_arena_reset(&scratch);
        follow(jobs->space, &jobs->list.items[i], &scratch, &jobs->arenas[thread]);
    }
    us_arena_free(&scratch);
}

static void keep(UsArena *arena, UsFinding *lead) {
    const UsStrings assumptions = lead->assumptions;
    lead->text = us_copy_string(arena, lead->text);
    lead->explanation = us_copy_string(arena, lead->explanation);
    lead->assumptions = (UsStrings){0};
    for (uint32_t i = 0; i < assumptions.count; i++) {
        US_PUSH(arena, lead->assumptions, us_copy_string(arena, assumptions.items[i]));
    }
}

void us_follow_leads(Cli *cli, const UsTally *tally, UsModelResult *result) {
    const UsModel *model = tally->space->base.model;
    Jobs jobs = {.space = tally->space, .arenas = US_NEW(cli->arena, UsArena, cli->options.jobs)};
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        UsPropertyResult *property = us_result_of(result, us_property(model, id));
        if (property == NULL) {
            continue;
        }
        add_leads(cli->arena, &tally->properties[id], property);
        us_prune_leads(result, property);
        for (uint32_t i = 0; i < property->leads.count; i++) {
            US_PUSH(cli->arena, jobs.list, ((Job){id, &property->leads.items[i]}));
        }
    }
    us_run_threads(cli->options.jobs, work, &jobs);
    for (uint32_t i = 0; i < jobs.list.count; i++) {
        keep(cli->arena, jobs.list.items[i].lead);
    }
    for (uint32_t thread = 0; thread < cli->options.jobs; thread++) {
        us_arena_free(&jobs.arenas[thread]);
    }
}
