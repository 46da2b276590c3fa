// The commands, one file each, and what they share.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "cli/timekeeper.h"
#include "fuzz/exhaust.h"
#include "fuzz/explore.h"
#include "fuzz/shrink.h"
#include "fuzz/tally.h"
#include "reports/text/text.h"

typedef struct Cli {
    UsArena *arena;
    UsCatalog catalog;
    Options options;
    UsPage page;   // What goes to standard output.
    UsError error; // Printed if a command returns US_EXIT_BAD_INPUT.
    UsResults known;
    bool has_learnt_known;   // See us_learn_known_keys().
    UsStrings interim_files; // Those that only this command's checkpoints have needed.
    const char *routes;      // To be saved with the results; null for none.
    Timekeeper *keeper;      // Null unless the command is under one.
    bool is_dropped;         // See drop.c.
} Cli;

UsExit us_check_command(Cli *cli);
UsExit us_replay_command(Cli *cli);
UsExit us_shrink_command(Cli *cli);
UsExit us_fuzz_command(Cli *cli);
UsExit us_report_command(Cli *cli);
UsExit us_list_command(Cli *cli);
UsExit us_inspect_command(Cli *cli);

// cli.c

void us_complain(UsArena *arena, const char *message); // One line on standard error, at once.

// drop.c

void us_begin_drop(Cli *cli);
UsExit us_check_dropped(Cli *cli);
void us_end_drop(UsArena *arena, const char *out); // `out` is null if there is no report to open.

// project.c

bool us_is_users_path(const Cli *cli, const char *word); // It exists, and is no model's name.
// The world's scene, if `name` is a project's folder, or else `name`. Null if no one scene is it.
const char *us_scene_meant(Cli *cli, const char *name);

// input.c

bool us_open_model(Cli *cli, const char *name, UsSpace *space);
// A scenario file, or a libFuzzer input, which is a draft.
bool us_load_scenario(Cli *cli, UsArena *arena, const char *path, UsScenario *scenario,
                      bool *is_draft);
// What the command line pins.
UsPinned us_pinned(const Cli *cli, const UsModel *model);

// spaces.c

typedef US_LIST(UsSpace) Spaces;

bool us_open_spaces(Cli *cli, Spaces *spaces); // One for each model that `check` is to search.

// starts.c

// Moves each operand that is a scenario to --from. With no other operand, their model is the one.
bool us_take_scenario_operands(Cli *cli);
bool us_read_starts(Cli *cli, UsSpace *space, UsStarts *starts); // The space gains their rules.
bool us_explores(const Options *options, const UsModel *model);

// gather.c

// In one spelling and order, however they were typed, so that shards can be compared.
UsStrings us_spell_options(const Cli *cli, const UsSpace *space);
// The counts of a tally as results, with no leads yet.
UsModelResult us_gather(Cli *cli, const UsTally *tally, const char *search);
// Null for a property that these results leave out.
UsPropertyResult *us_result_of(UsModelResult *result, const UsProperty *property);
// Fills in the parts of a finding that come from its witness.
void us_record_witness(UsArena *arena, const UsWitness *witness, UsFinding *finding);

// exhaustive.c

bool us_suits_exhaustive(Cli *cli); // Before a model is opened, since it pins the assumptions.
UsModelResult us_gather_exhausted(Cli *cli, const UsAlphabet *alphabet, const UsExhausted *done);

// leads.c

// Adds those of the tally's leads that are worth shrinking, with their witnesses as they are.
void us_add_leads(UsArena *arena, const UsTally *tally, UsModelResult *result);
// Shrinks them on all cores, the gravest first. `deadline_us` is as in UsShrinkGoal; a lead that
// there is no time for stays as it is.
void us_shrink_leads(Cli *cli, const UsSpace *space, UsModelResult *result, int64_t deadline_us);
// Gives each its places in the author's code, on all cores, until runs are abandoned.
void us_locate_leads(Cli *cli, const UsSpace *space, UsModelResult *result);

// baseline.c

// Gives the findings that version 0.1.0 put in --known the subjects that they would have today.
void us_learn_known_keys(Cli *cli, const UsResults *results);

// output.c

bool us_are_same_results(UsArena *arena, const char *a, const char *b); // However they are spelt.
// Before any long work: reads --known, and makes sure that --out can be written.
bool us_prepare_output(Cli *cli);
bool us_read_saved_results(Cli *cli, const char *folder, UsResults *results);
// Writes witnesses, results and reports as they stand, without running anything.
bool us_save_checkpoint(Cli *cli, UsResults *results);
// Writes them with their diagrams, prints the summary, and returns the exit code.
UsExit us_publish(Cli *cli, UsResults *results);
bool us_save_if_asked(Cli *cli, const UsScenario *scenario); // By --save.

#endif
