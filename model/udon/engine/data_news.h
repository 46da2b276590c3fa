// What OnPlayerDataUpdated says of each key. A behaviour remembers the store that it last heard of
// for each player, and a key's state is how the present one differs. Saved data that has just
// arrived is all `Restored`.
#ifndef MODEL_UDON_ENGINE_DATA_NEWS_H
#define MODEL_UDON_ENGINE_DATA_NEWS_H

#include "model/udon/engine/engine.h"

UdonValue data_news_infos(Behaviour *behaviour, UsPlayer player);

#endif
