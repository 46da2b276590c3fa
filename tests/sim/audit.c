// Each fault is seeded in the platform, and must break `platform-consistent` and crash nothing.
#include "tests/sim/probe.h"
#include "tests/support/search.h"

#include "model/process/process.h"
#include "sim/platform/state.h"

typedef struct FaultyModel {
    UsModel model;
    UsChecker checker; // The original's.
    PlatformFault fault;
} FaultyModel;

static void *seed_fault(UsJudge *judge) {
    const FaultyModel *faulty = (const FaultyModel *)judge->model;
    ((Sim *)((char *)judge - offsetof(Sim, judge)))->fault = faulty->fault;
    return faulty->checker.begin(judge);
}

static const UsModel *with_fault(const UsModel *model, PlatformFault fault) {
    FaultyModel faulty = {*model, model->checker, fault};
    faulty.model.checker.begin = seed_fault;
    return us_copy(&test_arena, &faulty, sizeof faulty);
}

static const char stale_answer[] = "set ack-delay 1s\n"
                                   "1s     B claim box\n"
                                   "2.07s  A suspend\n"
                                   "2.08s  A wake\n";

static const struct {
    PlatformFault fault;
    const char *lines;
    const char *explanation;
} cases[] = {
    {FAULT_LINK_REORDERS, "1s A lag up 1s\n1s A send A all\n1.1s A lag up 0s\n1.1s A send B all\n",
     "A has a link on which one message passed another."},
    {FAULT_PACKET_PASSES_WELCOME,
     "assume lanes separate\n1s A write box 1\n2s D join\n2s D lag events 1s\n5s A wait\n",
     "D got a message ahead of their welcome."},
    {FAULT_BACKLOG_REORDERS, "1s B suspend\n2s A send A all times 2\n3s B wake\n",
     "B has a link on which one message passed another."},
    {FAULT_METHOD_RATE_DOUBLED, "1s A send A all times 4\n",
     "A has sent an event faster than its method's rate."},
    {FAULT_METHOD_RATE_DOUBLED, "1s A send A all bytes 3500\n",
     "A has sent an event faster than its method's rate."},
    {FAULT_SHARED_RATE_DOUBLED, "1s A send Fast all times 60\n1s A send Quick all times 41\n",
     "A has sent more than 100 events a second."},
    {FAULT_BYTES_HALF_CHARGED, "1s A send Fast all times 13 bytes 1000\n",
     "A has sent more bytes than the budget allows."},
    {FAULT_BYTES_HALF_CHARGED, "1s A fill box 20000\n1.1s A write box 1\n",
     "A has sent more bytes than the budget allows."},
    {FAULT_SLEEPER_RUNS_TIMERS, "1s A after 1s Tick\n1.5s A suspend\n",
     "A is suspended, but their client has done something."},
    {FAULT_STALE_ANSWER_TAKEN, stale_answer, "B has an object on which a verdict has no request."},
    {FAULT_STALE_ANSWER_TAKEN,
     "set ack-delay 1s\n1s B claim box\n1.5s C claim box\n2.07s A suspend\n2.08s A wake\n",
     "A had an answer taken for another request's."},
    {FAULT_REFUSAL_IGNORED, "1s A refuse box\n2s B claim box\n",
     "A refused a request, but it was granted."},
};

static UsOutcome run_with(PlatformFault fault, const char *lines) {
    const UsModel *model = with_fault(&probe_model, fault);
    const char *body = us_format(&test_arena, "players A B C\n%s", lines);
    const UsScenario scenario = parse(model, "test.scn", with_header(model, body));
    return run_scenario(&scenario);
}

Test(audit, catches_each_fault_and_passes_the_same_lines_without_it) {
    UsSet seeded = US_BIT(FAULT_NONE);
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        const UsViolations found = run_with(cases[i].fault, cases[i].lines).violations;
        cr_assert_eq(found.count, 1, "%s", cases[i].lines);
        cr_expect_eq(found.items[0].property,
                     us_core_property(&probe_model, US_PLATFORM_CONSISTENT));
        cr_expect_str_eq(found.items[0].explanation, cases[i].explanation);
        cr_expect_eq(run_with(FAULT_NONE, cases[i].lines).violations.count, 0, "%s",
                     cases[i].lines);
        seeded |= US_BIT(cases[i].fault);
    }
    cr_expect_eq(seeded, US_BIT(FAULT_COUNT) - 1);
}

Test(audit, excuses_what_only_looks_too_fast) {
    // Events that kept their rate leave in a bunch after a clog.
    play("players A B\n1s A fill box 100000\n2s A send A all times 20\n");
    // A handover takes its packet along, whatever the budget.
    play("players A B\n1s A fill box 100000\n2s A write box 1\n2s A claim box for B\n");
    play("players A B\n1s A fill box 100000\n2s A write box 1\n2s B claim box\n");
    // The pieces of large events mingle with other methods' events.
    play("players A B\n1s A send A all times 3 bytes 16000\n1s A send Fast all times 300\n"
         "2s A send Quick all times 9 bytes 5000\n");
}

// Every one of these seeds is run, so that a fault has each chance to crash.
Test(audit, a_sweep_meets_each_fault_that_process_can_show) {
    static const PlatformFault faults[] = {FAULT_LINK_REORDERS,       FAULT_PACKET_PASSES_WELCOME,
                                           FAULT_BACKLOG_REORDERS,    FAULT_METHOD_RATE_DOUBLED,
                                           FAULT_SLEEPER_RUNS_TIMERS, FAULT_STALE_ANSWER_TAKEN};
    const uint32_t property = us_core_property(&process_model, US_PLATFORM_CONSISTENT);
    UsArena arena = {0};
    for (uint32_t i = 0; i < US_COUNT(faults); i++) {
        const UsSpace space = space_with(with_fault(&process_model, faults[i]), (UsOverrides){0});
        uint64_t caught = 0;
        uint64_t last = 0;
        for (uint64_t seed = 0; seed < 1500; seed++) {
            const bool breaks = seed_breaks(&space, &arena, seed, property);
            caught += breaks;
            last = breaks ? seed : last;
        }
        cr_assert_gt(caught, 0, "fault %d", faults[i]);
        cr_expect_eq(expect_witness(&space, last, property).standing, US_STANDING_VIOLATED);
    }
    us_arena_free(&arena);
}
