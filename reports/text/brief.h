// What a brief trace leaves out. It decides step by step, knowing only the failures to come and
// what it has shown, so that a trace of any length can be printed as it is made.
#ifndef REPORTS_TEXT_BRIEF_H
#define REPORTS_TEXT_BRIEF_H

#include "reports/trace/trace.h"

enum {
    SHAPES_REMEMBERED = 128
};

typedef struct ShownShape {
    uint64_t shape;
    uint32_t count;
} ShownShape;

typedef struct Brief {
    UsArena *arena;
    const char *focus; // The failures' words.
    UsEnsemble ensemble;
    bool has_shown_a_save;
    ShownShape shapes[SHAPES_REMEMBERED]; // Of the steps since the last action, in a ring.
    uint32_t shape_count;
} Brief;

typedef enum Treatment {
    TELL_AFRESH, // A line of the scenario or a failure: first say what folded steps came to.
    TELL,
    FOLD, // It is like steps that have just been told.
    OMIT
} Treatment;

// Makes `step`, in `scratch`, of the record's lines and changes that are worth telling.
Treatment brief_abridge(Brief *brief, UsArena *scratch, const UsRecord *record, UsStep *step);

#endif
