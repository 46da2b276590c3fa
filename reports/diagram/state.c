// Every client's state side by side, rebuilt from the changes that a trace keeps.
#include "reports/diagram/story.h"

enum {
    COLUMNS_MAX = 40
};

static uint32_t find_column(const StateTable *table, const char *name) {
    uint32_t column = 0;
    while (column < table->columns.count && !us_same(table->columns.items[column].name, name)) {
        column++;
    }
    return column;
}

static void add_columns(const Story *story, StateTable *table, bool of_first_sights) {
    for (uint32_t i = 0; i < story->step_count; i++) {
        const UsStep *step = &story->trace->steps.items[i];
        const bool counts = step->is_first_sight == of_first_sights;
        for (uint32_t j = 0; counts && j < step->changes.count; j++) {
            const UsStateRow *row = &step->changes.items[j];
            if (!story_concerns_row(story, row) ||
                find_column(table, row->name) < table->columns.count) {
                continue;
            }
            if (table->columns.count < COLUMNS_MAX) {
                US_PUSH(story->arena, table->columns, *row);
            } else {
                table->is_partial = true;
            }
        }
    }
}

// What changes during the run comes first, and is the last to be left out.
StateTable story_new_table(const Story *story) {
    const uint32_t seats = story->request->names->count;
    StateTable table = {.is_present = US_NEW(story->arena, bool, seats),
                        .is_suspended = US_NEW(story->arena, bool, seats)};
    add_columns(story, &table, false);
    add_columns(story, &table, true);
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
            const uint32_t column = find_column(table, next->changes.items[i].name);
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
