// udonsim's whole command line, for any table of models.
#ifndef UDONSIM_CLI_H
#define UDONSIM_CLI_H

#include <udonsim/model.h>

// Returns the exit code.
int us_main(int argc, char **argv, const UsModel *const *models, uint32_t model_count);

#endif
