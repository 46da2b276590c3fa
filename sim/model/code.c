#include <udonsim/code.h>

UsCodePlaces us_copy_places(UsArena *arena, const UsCodePlaces *places) {
    UsCodePlaces copies = {0};
    for (uint32_t i = 0; i < places->count; i++) {
        UsCodePlace place = places->items[i];
        const char **texts[] = {&place.script, &place.method, &place.file, &place.text,
                                &place.remark};
        for (uint32_t j = 0; j < US_COUNT(texts); j++) {
            *texts[j] = us_copy_string(arena, *texts[j]);
        }
        US_PUSH(arena, copies, place);
    }
    return copies;
}
