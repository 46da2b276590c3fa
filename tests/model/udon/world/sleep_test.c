// Sleeping handlers must change nothing, so generated scenarios are run with `sleep` on and off.
#include "model/udon/engine/engine.h"
#include "tests/model/udon/world/cases.h"

#include <stdio.h>

TestSuite(sleep, .init = fixture_start, .fini = fixture_finish, .timeout = 280);

// Digests leave out what is not synced, so each heap is compared too, as its player sees the end.
static void add_heaps(void *context, const UsJudge *judge, UsClient *client,
                      const UsObservation *seen) {
    uint64_t *hash = context;
    if (seen->kind != US_SEEN_FINAL ||
        seen->target != ((const World *)judge->model->data)->player_loop) {
        return;
    }
    const Behaviours *behaviours = &engine_of(client)->behaviours;
    for (uint32_t i = 0; i < behaviours->count; i++) {
        const Behaviour *behaviour = behaviours->items[i];
        for (uint32_t j = 0;
             behaviour->heap.values != NULL && j < behaviour->program->code.slots.count; j++) {
            const UdonValue value = behaviour->heap.values[j];
            const UdonKind kind = udon_kind(value);
            const bool is_plain =
                value.type != NULL &&
                (udon_is_primitive(kind) || kind == UDON_VECTOR3 || kind == UDON_STRING);
            *hash = us_mix(*hash + (is_plain ? udon_identity(value) : kind));
        }
    }
}

// Returns how many events sleeping saved.
static uint64_t expect_alike(const char *path, uint64_t seeds, uint64_t full_rate_seeds) {
    static UsArena runs;
    const UsSpace space = space_with(load_world(path, NULL), (UsOverrides){0});
    uint64_t saved = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        us_arena_reset(&runs);
        UsScenario draft = us_generate(&runs, &space, seed);
        draft.config.settings[US_IDLE_FRAME] = seed < full_rate_seeds ? 0 : US_IDLE_FRAME_MAX;
        UsOutcome outcomes[2];
        uint64_t heaps[2] = {0};
        for (uint32_t sleeps = 0; sleeps < 2; sleeps++) {
            draft.config.settings[US_PLATFORM_SETTING_COUNT + ENGINE_SLEEP] = sleeps;
            const UsWatcher watcher = {add_heaps, &heaps[sleeps]};
            cr_assert(us_run(&runs, &draft, (UsRunOptions){.is_draft = true, .watcher = &watcher},
                             &outcomes[sleeps], &error));
        }
        cr_expect(outcomes[0].digest == outcomes[1].digest && heaps[0] == heaps[1] &&
                      outcomes[0].violations.count == outcomes[1].violations.count,
                  "seed %u of %s", (unsigned)seed, path);
        saved += outcomes[0].events - outcomes[1].events;
    }
    return saved;
}

Test(sleep, changes_no_run_of_a_test_world) {
    const UsStrings scenes = build_case_scenes();
    uint64_t saved = 0;
    for (uint32_t i = 0; i < scenes.count; i++) {
        const char *scene = scenes.items[i];
        const UsModel *model = world_model.load(&arena, scene, NULL, &error);
        const EventSet frames = EVENT_BIT(EVENT_POST_LATE_UPDATE + 1) - 1;
        if (model != NULL && (((const World *)model->data)->events_taken & frames) != 0) {
            saved += expect_alike(scene, 40, 4);
        }
    }
    cr_expect_gt(saved, 10000);
}

Test(sleep, changes_no_run_of_a_public_scene) {
    const char *folder = in_worlds("");
    FILE *table = fopen(SOURCE_DIR "/tests/worlds/public.tsv", "r");
    cr_assert_not_null(table);
    char project[256];
    char scene[256];
    uint64_t saved = 0;
    cr_assert_eq(fscanf(table, "%*[^\n]"), 0);
    while (fscanf(table, "%*[^/]/%255s %*s %255[^\t]%*[^\n]", project, scene) == 2) {
        if (!us_same(scene, "-")) {
            saved += expect_alike(us_format(&arena, "%s/%s/%s", folder, project, scene), 2, 0);
        }
    }
    fclose(table);
    cr_expect_gt(saved, 0);
}
