.include common.inc
.define %Hit %UnityEngine.RaycastHit
origin: %Vector3, 0 50 0
up: %Vector3, 0 1 0
hit: %Hit, null
.define Cast EXTERN, "UnityEnginePhysics.__Raycast__UnityEngineVector3_UnityEngineVector3_UnityEngineRaycastHitRef__SystemBoolean", origin, up, hit, ok
