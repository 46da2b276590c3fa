// The program: the command line, and the table of models that it knows.
#include <udonsim/cli.h>

#include "model/memory/memory.h"
#include "model/pen/pen.h"
#include "model/process/process.h"
#include "model/udon/model.h"

static const UsModel *const models[] = {
    &process_model,
    &memory_model,
    &pen_model,
    &world_model,
};

int main(int argc, char **argv) {
    return us_main(argc, argv, models, US_COUNT(models));
}
