// Colliders, where they now stand. Only a box, a sphere and a capsule have a shape here.
#ifndef MODEL_UDON_COMPONENTS_COLLIDER_H
#define MODEL_UDON_COMPONENTS_COLLIDER_H

#include "model/udon/components/components.h"
#include "model/udon/components/solid.h"

bool collider_solid(Engine *engine, uint32_t collider, Solid *solid); // False for any other shape.
bool collider_is_live(const Engine *engine, uint32_t collider);       // Enabled and active.
uint32_t collider_body(const Engine *engine, uint32_t collider); // Its rigidbody, or UNITY_NONE.
const UnityIndexes *colliders_all(Engine *engine);               // Even destroyed ones.
bool component_is_collider(const LinkedComponent *component);
// The object's first enabled collider, or else the first below it; UNITY_NONE if there is none.
uint32_t collider_on(Engine *engine, uint32_t object, bool prefers_trigger);
// What it touches things with, now or in the saved scene. Of a mesh, only its origin counts.
Solid collider_extent(Engine *engine, uint32_t collider);
Solid collider_saved_extent(const World *world, uint32_t collider);
// Why a player cannot reach the object, or walk into it; null if they can.
const char *collider_obstacle(Engine *engine, uint32_t object, bool as_trigger);

UdonValue bounds_value(UsArena *arena, const Solid *box); // Of a box along the world's axes.
UdonValue raycast_hit_value(Engine *engine, uint32_t collider, Contact contact);

#endif
