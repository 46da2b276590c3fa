// Places in an author's own code, for a model that runs it. Everything here is the author's text:
// whoever shows it must escape it. A line is given only when the model is sure of it.
#ifndef UDONSIM_CODE_H
#define UDONSIM_CODE_H

#include <udonsim/system.h>

typedef enum UsCodeRole {
    US_CODE_FAULT,  // Where it went wrong.
    US_CODE_CALLER, // It called the place before it, perhaps in another behaviour.
    US_CODE_WRITE,  // Where one player last wrote the variable.
    US_CODE_SEND,   // Where they then asked for it to be sent.
    US_CODE_UNSENT, // That nothing sent it, or where a request came to nothing.
    US_CODE_ROLE_COUNT
} UsCodeRole;

// No text is null; what is not known is "".
typedef struct UsCodePlace {
    UsCodeRole role;
    const char *script; // The class or graph.
    const char *method; // As its author knows it; of a graph, the event.
    const char *file;   // From the project's folder, with forward slashes.
    uint32_t line;      // From 1; 0 if it is not known for sure.
    const char *text;   // That line, without its indentation. Of a graph, the node.
    const char *remark; // What happened there, such as "A last wrote score, at 2s".
} UsCodePlace;

// The first that has a file is the one to mark.
typedef US_LIST(UsCodePlace) UsCodePlaces;

// Of two marks for one line, the greater stands, so listings merge in any order.
typedef enum UsLineMark {
    US_LINE_PLAIN, // It has no code of its own, or none that could be told apart.
    US_LINE_NEVER_RAN,
    US_LINE_MAY_HAVE_RUN, // It follows a line that halted, and nothing shows that a run got past.
    US_LINE_RAN,
    US_LINE_MARK_COUNT
} UsLineMark;

// One source file of a networked script, and which of its lines a search ran.
typedef struct UsListing {
    const char *file; // As in UsCodePlace.
    UsStrings lines;  // Without their endings.
    uint8_t *marks;   // A UsLineMark for each line.
} UsListing;

typedef US_LIST(UsListing) UsListings;

UsCodePlaces us_copy_places(UsArena *arena, const UsCodePlaces *places);

#endif
