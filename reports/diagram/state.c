// Every client's state side by side, rebuilt from the changes that a trace keeps.
#include "reports/diagram/story.h"

enum {
    COLUMNS_MAX = 40
};

// In the order in which they are shown, and kept when there are too many.
typedef enum Interest {
    NAMED_BY_FAILURE,
    CHANGED,
    UNCHANGED
} Interest;

static uint32_t find_column(const StateTable *table, uint32_t row) {
    uint32_t column = 0;
    while (column < table->columns.count && table->columns.items[column].row != row) {
        column++;
    }
    return column;
}

static bool is_named(const Story *story, const UsChange *change) {
    const char *words = story->failure_words;
    return !change->is_owner && us_names_variable(words, change->name) &&
           (change->label == NULL || us_find_name(words, change->label) != NULL);
}

static void add_column(const Story *story, StateTable *table, const UsChange *change) {
    if (table->columns.count < COLUMNS_MAX) {
        US_PUSH(story->arena, table->columns, *change);
    } else {
        table->is_partial = true;
    }
}

// A client's first sight has every row, so the failure's are looked for only there.
static void add_columns(const Story *story, StateTable *table, Interest interest) {
    for (uint32_t i = 0; i < story->step_count && !table->is_partial; i++) {
        const UsStep *step = &story->trace->steps.items[i];
        const bool counts = step->is_first_sight == (interest != CHANGED);
        for (uint32_t j = 0; counts && j < step->changes.count; j++) {
            const UsChange *change = &step->changes.items[j];
            if (story_concerns(story, change->object) &&
                find_column(table, change->row) == table->columns.count &&
                (interest != NAMED_BY_FAILURE || is_named(story, change))) {
                add_column(story, table, change);
            }
        }
    }
}

StateTable story_new_table(const Story *story) {
    const uint32_t seats = story->request->names->count;
    StateTable table = {.is_present = US_NEW(story->arena, bool, seats),
                        .is_suspended = US_NEW(story->arena, bool, seats)};
    add_columns(story, &table, NAMED_BY_FAILURE);
    table.named_count = table.columns.count;
    add_columns(story, &table, CHANGED);
    table.changing_count = table.columns.count;
    add_columns(story, &table, UNCHANGED);
    table.values = US_NEW(story->arena, UsValue, seats * table.columns.count);
    return table;
}

static void take_turn(StateTable *table, uint32_t seat, const UsTurn *turn) {
    if (turn->spell == US_PRESENT) {
        table->is_present[seat] = turn->begins;
        table->is_suspended[seat] = false;
    } else if (turn->spell == US_SUSPENDED) {
        table->is_suspended[seat] = turn->begins;
    }
}

void story_advance_table(const Story *story, StateTable *table, uint32_t step) {
    const UsTrace *trace = story->trace;
    for (; table->next_step <= step; table->next_step++) {
        const UsStep *next = &trace->steps.items[table->next_step];
        for (uint32_t i = 0; i < next->changes.count; i++) {
            const uint32_t column = find_column(table, next->changes.items[i].row);
            if (column < table->columns.count) {
                table->values[next->lane * table->columns.count + column] =
                    next->changes.items[i].value;
            }
        }
    }
    while (table->next_turn < trace->turns.count &&
           trace->turns.items[table->next_turn].step <= step) {
        const UsTurn *turn = &trace->turns.items[table->next_turn++];
        take_turn(table, trace->steps.items[turn->step].lane, turn);
    }
}
