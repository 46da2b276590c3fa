// Lines of C#, against those that UdonSharp's editor cached as it compiled two public projects.
// Each of the cache's markers has an address, and the place where some node of the syntax ends.
#include "model/udon/source/source.h"
#include "bench/bench.h"

#include <udonsim/file.h>

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_SIZE_MAX = 16 << 20
};

typedef struct Counts {
    uint32_t programs;
    uint32_t methods;
    uint32_t methods_named;
    uint32_t of_blocks; // These markers are left out of the rest.
    uint32_t markers;
    uint32_t same_line;
    uint32_t same_statement;
    uint32_t elsewhere; // The rest have no line.
} Counts;

// A list is an object around one array.
static const UdonOdin *items_of(const UdonOdin *object, const char *name) {
    const UdonOdin *list = udon_odin_field(object, name);
    return list->count == 1 && list->entries[0].value->kind == UDON_ODIN_OBJECT &&
                   udon_odin_field(list->entries[0].value, "startLine")->kind == UDON_ODIN_NULL &&
                   udon_odin_field(list->entries[0].value, "methodName")->kind == UDON_ODIN_NULL
               ? list->entries[0].value
               : list;
}

static uint32_t number_of(const UdonOdin *object, const char *name) {
    return (uint32_t)udon_odin_field(object, name)->integer;
}

// The cache may be left over from another build, whose code had another size.
static const UdonOdin *read_cache(UsArena *arena, const UnityProject *project,
                                  const UdonProgram *program) {
    static const char *const builds[] = {"Editor", "Client"};
    for (uint32_t i = 0; i < US_COUNT(builds); i++) {
        UsError ignored;
        size_t size = 0;
        const char *path =
            us_format(arena, "%s/Library/UdonSharpCache/DebugInfo/%s_%s.asset", project->root,
                      unity_asset_name(arena, program->path), builds[i]);
        const char *bytes = us_read_file(arena, path, CACHE_SIZE_MAX, &size, &ignored);
        const UdonOdin *root =
            bytes != NULL ? udon_odin_parse(arena, (const uint8_t *)bytes, size, &ignored) : NULL;
        const UdonOdin *methods = root != NULL ? items_of(root, "_methodDebugInfos") : NULL;
        if (methods != NULL && methods->count > 0 &&
            number_of(methods->entries[methods->count - 1].value, "methodEndAddress") ==
                4 * program->code.count) {
            return methods;
        }
    }
    return NULL;
}

// No line from the earlier up to the later ends a statement, or opens or closes a block.
static bool are_in_one_statement(UsArena *arena, const SourceFile *file, uint32_t a, uint32_t b) {
    bool are = true;
    for (uint32_t line = a < b ? a : b; are && line < (a < b ? b : a); line++) {
        are = strpbrk(source_line(arena, file, line), ";{}") == NULL;
    }
    return are;
}

// Such a marker has the address of a block's first statement, and the line of its last brace.
static bool closes_block(const SourceFile *file, const UdonOdin *marker) {
    const uint32_t column = number_of(marker, "startChar");
    const char *at = file->text;
    for (uint32_t line = number_of(marker, "startLine"); line > 0 && strchr(at, '\n') != NULL;
         line--) {
        at = strchr(at, '\n') + 1;
    }
    return column > 0 && column <= strcspn(at, "\n") && at[column - 1] == '}';
}

static void count_marker(UsArena *arena, const SourceMap *map, const SourceFile *file,
                         const UdonOdin *marker, Counts *counts) {
    const uint32_t step = steps_at(&map->steps, number_of(marker, "startInstruction"));
    const uint32_t theirs = number_of(marker, "startLine") + 1;
    const uint32_t ours = step != STEP_NONE ? map->spots[step].line : 0;
    if (closes_block(file, marker)) {
        counts->of_blocks++;
        return;
    }
    counts->markers++;
    if (ours == theirs) {
        counts->same_line++;
    } else if (ours != 0) {
        ++*(are_in_one_statement(arena, source_origin(map, step)->file, ours, theirs)
                ? &counts->same_statement
                : &counts->elsewhere);
    }
}

// UdonSharp's own library is in the cache too, and is not checked out.
static void count_method(SourceShelf *shelf, const SourceMap *map, const UdonOdin *method,
                         Counts *counts) {
    UsArena *arena = shelf->project->arena;
    const char *path = udon_odin_name(udon_odin_field(method, "containingFilePath"));
    const SourceFile *file =
        path != NULL ? shelf_file(shelf, us_path_join(arena, shelf->project->root, path)) : NULL;
    const char *name = udon_odin_name(udon_odin_field(method, "methodName"));
    const uint32_t step = steps_at(&map->steps, number_of(method, "methodStartAddress"));
    if (file == NULL || name == NULL || step == STEP_NONE) {
        return;
    }
    const char *ours = source_origin(map, step)->method;
    const bool is_accessor = (us_starts_with(name, "get_") || us_starts_with(name, "set_")) &&
                             ours != NULL && us_starts_with(ours, "the ");
    counts->methods++;
    counts->methods_named +=
        ours != NULL &&
        us_same(ours, is_accessor ? us_format(arena, "the %cetter of %s", *name, name + 4) : name);
    const UdonOdin *markers = items_of(method, "debugMarkers");
    for (uint32_t i = 0; i < markers->count; i++) {
        count_marker(arena, map, file, markers->entries[i].value, counts);
    }
}

static void count_project(const char *folder, Counts *counts) {
    UsArena arena = {0};
    UsError error;
    SourceShelf shelf = {.project = unity_project_open(&arena, folder, &error)};
    if (shelf.project == NULL) {
        bench_fail("%s; docs/performance.md says what to check out", error.message);
    }
    for (uint32_t i = 0; i < shelf.project->program_paths.count; i++) {
        const UdonProgram *program =
            udon_program_load(shelf.project, shelf.project->program_paths.items[i]);
        const UdonOdin *methods =
            program->status == UDON_PROGRAM_LOADED && program->source_path != NULL
                ? read_cache(&arena, shelf.project, program)
                : NULL;
        const SourceMap *map = methods != NULL ? source_map(&shelf, program) : NULL;
        counts->programs += map != NULL;
        for (uint32_t j = 0; map != NULL && j < methods->count; j++) {
            count_method(&shelf, map, methods->entries[j].value, counts);
        }
    }
    us_arena_free(&arena);
}

static void add_share(Bench *bench, const char *measure, const char *basis, Pair share) {
    bench_add_figure(bench, (Figure){measure, basis, 100 * share.first / share.second, "%"});
}

void bench_source(Bench *bench) {
    static const char *const projects[] = {"vket2023summer", "Dream_Chat_VCC"};
    const char *worlds = getenv("UDONSIM_WORLDS");
    Counts counts = {0};
    if (worlds == NULL) {
        fprintf(stderr, "Skipped: UDONSIM_WORLDS is not set\n");
        return;
    }
    for (uint32_t i = 0; i < US_COUNT(projects); i++) {
        count_project(us_path_join(&bench->arena, worlds, projects[i]), &counts);
    }
    if (counts.markers == 0) {
        bench_fail("neither project has its Library/UdonSharpCache");
    }
    add_share(bench, "Methods named as in the editor's cache",
              us_format(&bench->arena, "%u of %u, in %u programs", counts.methods_named,
                        counts.methods, counts.programs),
              (Pair){counts.methods_named, counts.methods});
    add_share(bench, "The cache's markers placed in their statement",
              us_format(&bench->arena,
                        "of %u, %u on their line and %u on another of the statement; %u more only "
                        "close a block",
                        counts.markers, counts.same_line, counts.same_statement, counts.of_blocks),
              (Pair){counts.same_line + counts.same_statement, counts.markers});
    add_share(bench, "The cache's markers placed elsewhere",
              us_format(&bench->arena, "%u; the rest get no line", counts.elsewhere),
              (Pair){counts.elsewhere, counts.markers});
}
