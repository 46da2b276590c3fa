// `udonsim report`: merge saved results and publish them again.
#include "cli/commands.h"

UsExit us_report_command(Cli *cli) {
    const UsStrings *folders = &cli->options.operands;
    UsResults merged = {0};
    for (uint32_t i = 0; i < folders->count; i++) {
        UsResults results;
        // A fuzzer's results have no seeds whose overlap would show this.
        for (uint32_t j = 0; j < i; j++) {
            if (us_are_same_results(cli->arena, folders->items[j], folders->items[i])) {
                us_fail(&cli->error, "%s is given twice, so its runs would overlap",
                        folders->items[i]);
                return US_EXIT_BAD_INPUT;
            }
        }
        if (!us_read_saved_results(cli, folders->items[i], &results) ||
            !us_merge_results(cli->arena, &merged, &results, folders->items[i], &cli->error)) {
            return US_EXIT_BAD_INPUT;
        }
    }
    merged.needs_all_shards = true;
    return us_prepare_output(cli) ? us_publish(cli, &merged) : US_EXIT_BAD_INPUT;
}
