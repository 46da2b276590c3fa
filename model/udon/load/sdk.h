// The SDK's own prefabs and sample programs that hold nothing networked. A git checkout seldom has
// the SDK, and a check loses nothing by their absence.
#ifndef MODEL_UDON_LOAD_SDK_H
#define MODEL_UDON_LOAD_SDK_H

// The name of the prefab or program source with that GUID; null for any other.
const char *udon_sdk_local_asset(const char *guid);

#endif
