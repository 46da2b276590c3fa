// `udonsim report`: merge saved results and publish them again.
#include "cli/commands.h"

UsExit us_report_command(Cli *cli) {
    const UsStrings *folders = &cli->options.operands;
    UsResults merged = {0};
    for (uint32_t i = 0; i < folders->count; i++) {
        UsResults results;
        if (!us_read_saved_results(cli, folders->items[i], &results) ||
            !us_merge_results(cli->arena, &merged, &results, folders->items[i], &cli->error)) {
            return US_EXIT_BAD_INPUT;
        }
    }
    return us_prepare_output(cli) ? us_publish(cli, &merged) : US_EXIT_BAD_INPUT;
}
