// Places in an author's code, in words. Paths are as seen from the current folder.
#ifndef REPORTS_PLACES_H
#define REPORTS_PLACES_H

#include <udonsim/code.h>

// "Assets/Door.cs:12", which editors and terminals link; the file alone if there is no line; else
// "". `project` is the folder that the file is named from, or null to leave it so.
const char *us_place_address(UsArena *arena, const char *project, const UsCodePlace *place);
// "in Open", "called from Interact", or "in Open: A last wrote score here, at 2s".
const char *us_place_phrase(UsArena *arena, const UsCodePlace *place);
// "ADDRESS: PHRASE" for each, and under each that is no caller its source text, indented.
UsStrings us_place_lines(UsArena *arena, const char *project, const UsCodePlaces *places);

#endif
