// Turns a search's leads into findings, and then shrinks and locates them. Each is shrunk by
// itself, so the threads that share the work cannot change it; only a deadline can.
#include "cli/commands.h"
#include "fuzz/generate.h"
#include "fuzz/routes.h"

#include <stdatomic.h>
#include <string.h>

enum {
    VIOLATION_SHARES = 4 // Of the time, for each share that any other lead gets.
};

typedef struct Job {
    uint32_t property;
    UsFinding *lead;
    uint32_t shares;
    uint32_t shares_left; // Its own and those of the jobs after it.
    bool is_done;
    UsWitness witness; // In its thread's arena.
} Job;

typedef struct Jobs {
    const UsSpace *space;
    US_LIST(Job) list;
    int64_t deadline_us;
    uint32_t thread_count;
    atomic_uint taken;
    UsArena *arenas; // By thread.
} Jobs;

static const char *origin_name(uint32_t kind) {
    static const char *const names[] = {"plain", "unexcused",     "any",
                                        "mild",  "doubted-plain", "doubted"};
    return kind < US_ASSUMPTION_COUNT ? us_assumptions[kind].name : names[kind - US_LEAD_PLAIN];
}

static void add_subject(UsArena *arena, const UsLeads *leads, bool has_parts,
                        UsPropertyResult *property) {
    const char *subject = us_copy_string(arena, leads->subject);
    us_subject_named(arena, property, subject)->runs = leads->runs;
    for (uint32_t kind = 0; kind < US_LEAD_KIND_COUNT; kind++) {
        if ((leads->kinds & US_BIT(kind)) != 0) {
            const bool has_seed = (leads->unseeded & US_BIT(kind)) == 0;
            UsFinding lead = {origin_name(kind), .has_seed = has_seed,
                              .seed = has_seed ? leads->seeds[kind] : 0,
                              .part = has_parts ? leads->seeds[kind] + 1 : 0, .subject = subject};
            us_record_witness(arena, leads->witnesses[kind], &lead);
            US_PUSH(arena, property->leads, lead);
        }
    }
}

void us_add_leads(UsArena *arena, const UsTally *tally, UsModelResult *result) {
    const UsModel *model = tally->space->base.model;
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        UsPropertyResult *property = us_result_of(result, us_property(model, id));
        if (property == NULL) {
            continue;
        }
        for (uint32_t i = 0; i < tally->properties[id].leads.count; i++) {
            add_subject(arena, &tally->properties[id].leads.items[i], result->exhaustion.lines > 0,
                        property);
        }
        us_prune_leads(result, property);
    }
}

// Where runs are dear, one lead could use up all the time, and most of the gain comes early.
static int64_t deadline_of(const Jobs *jobs, const Job *job) {
    const uint32_t shares = job->shares * jobs->thread_count;
    if (jobs->deadline_us == 0 || !jobs->space->base.model->has_dear_runs ||
        shares >= job->shares_left) {
        return jobs->deadline_us;
    }
    const int64_t now_us = us_wall_clock_us();
    return now_us + (jobs->deadline_us - now_us) / job->shares_left * shares;
}

static bool find_draft(UsArena *arena, const UsSpace *space, const UsFinding *lead,
                       UsScenario *draft) {
    if (lead->has_seed) {
        *draft = us_generate(arena, space, lead->seed);
        return true;
    }
    const UsSource source = {"witness", lead->text, strlen(lead->text)};
    UsError ignored; // A witness that is too long to parse stays as it is.
    return us_parse_in_space(arena, space, source, NULL, draft, &ignored);
}

static void shrink(const Jobs *jobs, Job *job, UsArena *scratch, UsArena *arena) {
    const UsPinned pinned = jobs->space->pinned;
    const UsShrinkGoal goal = {job->property, job->lead->subject, pinned.assumptions,
                               true,          pinned.settings,    deadline_of(jobs, job)};
    UsScenario draft;
    if (!find_draft(scratch, jobs->space, job->lead, &draft)) {
        return;
    }
    const UsOutcome outcome = us_run_draft(scratch, &draft);
    UsWitness witness;
    job->is_done = !outcome.is_abandoned && us_shrink(scratch, &outcome.scenario, goal, &witness);
    if (job->is_done) {
        job->witness = us_keep_witness(arena, &witness);
    }
}

static void work_on_shrinking(void *context, uint32_t thread) {
    Jobs *jobs = context;
    UsArena scratch = {0};
    for (uint32_t i = jobs->taken++;
         i < jobs->list.count && !us_is_too_late_to_shrink(jobs->deadline_us); i = jobs->taken++) {
        us_arena_reset(&scratch);
        shrink(jobs, &jobs->list.items[i], &scratch, &jobs->arenas[thread]);
    }
    us_arena_free(&scratch);
}

static void locate(const Jobs *jobs, Job *job, UsArena *scratch, UsArena *arena) {
    const UsFinding *lead = job->lead;
    const UsSource source = {"witness", lead->text, strlen(lead->text)};
    UsViolation violation = {job->property, lead->subject, .variable = lead->variable,
                             .behaviour = lead->behaviour};
    UsScenario scenario;
    UsError ignored; // As in find_draft().
    if (lead->places.count == 0 &&
        us_parse_in_space(scratch, jobs->space, source, NULL, &scenario, &ignored)) {
        us_locate(scratch, &scenario, &violation, 1);
        job->lead->places = us_copy_places(arena, &violation.places);
    }
}

static void work_on_places(void *context, uint32_t thread) {
    Jobs *jobs = context;
    UsArena scratch = {0};
    for (uint32_t i = jobs->taken++; i < jobs->list.count && !us_runs_are_abandoned();
         i = jobs->taken++) {
        us_arena_reset(&scratch);
        locate(jobs, &jobs->list.items[i], &scratch, &jobs->arenas[thread]);
    }
    us_arena_free(&scratch);
}

static void add_jobs(UsArena *arena, Jobs *jobs, UsModelResult *result, UsStanding standing) {
    const UsModel *model = jobs->space->base.model;
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        const UsPropertyResult *property = us_result_of(result, us_property(model, id));
        for (uint32_t i = 0; property != NULL && i < property->leads.count; i++) {
            const Job job = {id, &property->leads.items[i],
                             .shares = standing == US_STANDING_VIOLATED ? VIOLATION_SHARES : 1};
            if (job.lead->standing == standing) {
                US_PUSH(arena, jobs->list, job);
            }
        }
    }
}

// The gravest first.
static Jobs list_jobs(Cli *cli, const UsSpace *space, UsModelResult *result) {
    Jobs jobs = {.space = space,
                 .thread_count = cli->options.jobs,
                 .arenas = US_NEW(cli->arena, UsArena, cli->options.jobs)};
    for (UsStanding standing = 0; standing <= US_STANDING_DOUBTED; standing++) {
        add_jobs(cli->arena, &jobs, result, standing);
    }
    return jobs;
}

static void free_arenas(Jobs *jobs) {
    for (uint32_t thread = 0; thread < jobs->thread_count; thread++) {
        us_arena_free(&jobs->arenas[thread]);
    }
}

void us_shrink_leads(Cli *cli, const UsSpace *space, UsModelResult *result, int64_t deadline_us) {
    Jobs jobs = list_jobs(cli, space, result);
    jobs.deadline_us = deadline_us;
    for (uint32_t i = jobs.list.count, shares = 0; i-- > 0;) {
        shares += jobs.list.items[i].shares;
        jobs.list.items[i].shares_left = shares;
    }
    us_run_threads(jobs.thread_count, work_on_shrinking, &jobs);
    for (uint32_t i = 0; i < jobs.list.count; i++) {
        if (jobs.list.items[i].is_done) {
            us_record_witness(cli->arena, &jobs.list.items[i].witness, jobs.list.items[i].lead);
        }
    }
    free_arenas(&jobs);
}

void us_locate_leads(Cli *cli, const UsSpace *space, UsModelResult *result) {
    if (space->base.model->locate == NULL) {
        return;
    }
    Jobs jobs = list_jobs(cli, space, result);
    us_run_threads(jobs.thread_count, work_on_places, &jobs);
    for (uint32_t i = 0; i < jobs.list.count; i++) {
        UsFinding *lead = jobs.list.items[i].lead;
        lead->places = us_copy_places(cli->arena, &lead->places);
    }
    free_arenas(&jobs);
}
