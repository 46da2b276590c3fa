// Reads scenarios for a search of a space that is already open, whose scene stands in for theirs.
#ifndef FUZZ_ROUTES_H
#define FUZZ_ROUTES_H

#include "fuzz/explore.h"

#define US_ROUTES_FILE "routes.txt"
#define US_ROUTES_MARK "# udonsim's routes: `check --from` this folder resumes from them.\n"

// `overrides` may be null.
bool us_parse_in_space(UsArena *arena, const UsSpace *space, UsSource source,
                       const UsOverrides *overrides, UsScenario *scenario, UsError *error);
// Adds each route in the text of a routes file. A line that no longer fits the scene is left out,
// and so is a route with nothing left, or with other players than are pinned. Each takes the
// space's mutant, assumptions and network settings.
void us_parse_routes(UsArena *arena, const UsSpace *space, const char *text,
                     const UsOverrides *overrides, UsStarts *starts);

#endif
