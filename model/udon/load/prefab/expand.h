// The second step of loading: a layout becomes a flat array of items, each with its own properties.
#ifndef MODEL_UDON_LOAD_PREFAB_EXPAND_H
#define MODEL_UDON_LOAD_PREFAB_EXPAND_H

#include "model/udon/load/prefab/layout.h"

// A GameObject or a component. The `index` of a reference in its fields is that of an item.
typedef struct UnityItem {
    const UnityDocument *document;
    const UnityLayout *layout; // Whose document it is.
    UnityProperty fields;
    // Its place among its siblings (of an object, on its transform), lowest first; 0 if no list has
    // placed it yet.
    uint32_t rank;
    bool is_removed;
    bool has_table_override; // As in SavedComponent.
} UnityItem;

enum {
    UNITY_RANK_APPENDED = 1 << 28 // And up: after all that the parent itself lists.
};

// The rank of the sibling at this position in its parent's list. Even ranks lie between them.
uint32_t unity_listed_rank(uint32_t position);

// `layout->item_count` items in `scratch`, with their fields in `arena`; or null.
UnityItem *unity_expand(UsArena *arena, UsArena *scratch, const UnityLayout *layout,
                        UsError *error);

#endif
