// Results as tables: in Markdown, to be pasted into docs/performance.md, or in JSON.
#include "bench/bench.h"

#include <jansson.h>
#include <math.h>

Table *bench_add_table(Bench *bench, const char *name, const char *const *columns) {
    Table *table = us_copy(&bench->arena, &(Table){name, columns, {0}}, sizeof(Table));
    US_PUSH(&bench->arena, bench->tables, table);
    return table;
}

static void add_cell(Bench *bench, Table *table, const char *text, double number) {
    US_PUSH(&bench->arena, table->cells, ((Cell){text, number}));
}

void bench_add_text(Bench *bench, Table *table, const char *text) {
    add_cell(bench, table, text, NAN);
}

void bench_add_count(Bench *bench, Table *table, double count) {
    add_cell(bench, table, us_format(&bench->arena, "%.0f", count), count);
}

void bench_add_figure(Bench *bench, Figure figure) {
    UsArena *arena = &bench->arena;
    Table *table = bench->tables.items[0];
    const int decimals = figure.value >= 100 ? 0 : figure.value >= 0.1 ? 2 : 3;
    bench_add_text(bench, table, figure.measure);
    bench_add_text(bench, table, figure.basis);
    add_cell(bench, table, us_format(arena, "%.*f%s", decimals, figure.value, figure.unit),
             figure.value);
}

void bench_add_ratio(Bench *bench, const char *measure, Pair rates) {
    const char *basis =
        us_format(&bench->arena, "%.2f and %.2f M events/s", rates.first / 1e6, rates.second / 1e6);
    bench_add_figure(bench, (Figure){measure, basis, rates.first / rates.second, "×"});
}

void bench_add_memory(Bench *bench, const char *of, const char *basis, Pair peaks) {
    UsArena *arena = &bench->arena;
    bench_add_figure(
        bench, (Figure){us_format(arena, "Peak memory of %s", of), basis, peaks.first, " MB"});
    bench_add_figure(bench,
                     (Figure){"The same against a tenth of the seeds",
                              us_format(arena, "%.1f and %.1f MB", peaks.first, peaks.second),
                              peaks.first / peaks.second, "×"});
}

static void print_table(const Table *table) {
    const uint32_t width = us_word_count(table->columns);
    for (uint32_t i = 0; i < width; i++) {
        printf("| %s ", table->columns[i]);
    }
    puts("|");
    for (uint32_t i = 0; i < width; i++) {
        fputs("|---", stdout);
    }
    for (uint32_t first = 0; first < table->cells.count; first += width) {
        puts("|");
        for (uint32_t i = 0; i < width; i++) {
            printf("| %s ", table->cells.items[first + i].text);
        }
    }
    puts("|\n");
}

void bench_print_markdown(const Bench *bench) {
    for (uint32_t i = 0; i < bench->tables.count; i++) {
        if (bench->tables.items[i]->cells.count > 0) {
            print_table(bench->tables.items[i]);
        }
    }
}

static json_t *table_json(const Table *table) {
    const uint32_t width = us_word_count(table->columns);
    json_t *rows = json_array();
    for (uint32_t first = 0; first < table->cells.count; first += width) {
        json_t *row = json_object();
        for (uint32_t i = 0; i < width; i++) {
            const Cell *cell = &table->cells.items[first + i];
            json_object_set_new(row, table->columns[i],
                                isnan(cell->number) ? json_string(cell->text)
                                                    : json_real(cell->number));
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

void bench_print_json(const Bench *bench) {
    json_t *tables = json_object();
    for (uint32_t i = 0; i < bench->tables.count; i++) {
        const Table *table = bench->tables.items[i];
        json_object_set_new(tables, table->name, table_json(table));
    }
    json_dumpf(tables, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(tables);
}
