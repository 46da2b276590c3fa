// Builds the project of one case under tests/worlds/, whose README describes the files.
#ifndef TESTS_TOOLS_CASE_BUILDER_H
#define TESTS_TOOLS_CASE_BUILDER_H

#include "tests/tools/world_builder.h"

// Adds a behaviour for each FOLDER/NAME.uasm, the files of FOLDER/Assets, and
// Assets/Scenes/Main.unity.
bool world_add_case(WorldBuilder *world, const char *folder, UsError *error);

#endif
