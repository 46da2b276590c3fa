// A graph's asset holds the assembly that it last compiled to. Versions of the compiler differ in
// their temporaries and copies, so only events, synced variables and calls are compared.
#include "model/udon/load/stale.h"

#include <string.h>

typedef struct Assembly {
    UsStrings exports; // Events and variables alike.
    UsStrings synced;
    UsStrings externs;
} Assembly;

static Assembly read_assembly(UsArena *arena, const char *text) {
    static const char gaps[] = " \t\r\n,\"";
    Assembly assembly = {0};
    UsStrings *list = NULL; // Where the next word belongs.
    for (text += strspn(text, gaps); *text != '\0'; text += strspn(text, gaps)) {
        const char *word = us_copy_chars(arena, text, strcspn(text, *text == '#' ? "\n" : gaps));
        text += strlen(word);
        if (list != NULL) {
            US_PUSH(arena, *list, word);
        }
        list = us_same(word, ".export")  ? &assembly.exports
               : us_same(word, ".sync")  ? &assembly.synced
               : us_same(word, "EXTERN") ? &assembly.externs
                                         : NULL;
    }
    return assembly;
}

static bool is_listed(const UsStrings *list, const char *name) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (us_same(list->items[i], name)) {
            return true;
        }
    }
    return false;
}

static bool is_synced(const UdonProgram *program, const char *name) {
    for (uint32_t i = 0; i < program->synced.count; i++) {
        if (us_same(program->synced.items[i].symbol->name, name)) {
            return true;
        }
    }
    return false;
}

static const char *find_added(UsArena *arena, const UdonProgram *program, const Assembly *graph) {
    for (uint32_t i = 0; i < graph->exports.count; i++) {
        const char *name = graph->exports.items[i];
        if (udon_program_entry(program, name) == NULL &&
            udon_program_symbol(program, name) == NULL) {
            return us_format(arena, "the compiled program lacks %s", name);
        }
    }
    for (uint32_t i = 0; i < graph->synced.count; i++) {
        if (!is_synced(program, graph->synced.items[i])) {
            return us_format(arena, "the compiled program does not sync %s",
                             graph->synced.items[i]);
        }
    }
    for (uint32_t i = 0; i < graph->externs.count; i++) {
        const char *signature = graph->externs.items[i];
        if (strstr(signature, ".__") != NULL && !is_listed(&program->externs, signature)) {
            return us_format(arena, "the compiled program never calls %s", signature);
        }
    }
    return NULL;
}

static const char *find_removed(UsArena *arena, const UdonProgram *program, const Assembly *graph) {
    for (uint32_t i = 0; i < program->entries.count; i++) {
        const UdonProgramSymbol *entry = &program->entries.items[i];
        if (entry->is_exported && !is_listed(&graph->exports, entry->name)) {
            return us_format(arena, "the graph has no event %s", entry->name);
        }
    }
    for (uint32_t i = 0; i < program->synced.count; i++) {
        const char *name = program->synced.items[i].symbol->name;
        if (!is_listed(&graph->synced, name)) {
            return us_format(arena, "the graph does not sync %s", name);
        }
    }
    return NULL;
}

const char *udon_graph_difference(UsArena *arena, const UdonProgram *program,
                                  const char *assembly) {
    const Assembly graph = read_assembly(arena, assembly);
    const char *added = find_added(arena, program, &graph);
    return added != NULL ? added : find_removed(arena, program, &graph);
}
