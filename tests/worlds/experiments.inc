# For the cases under experiments/.

.include common.inc

id: %int, 0
coins: %int, 0
text: %string, ""

.define MyId LocalPlayer me ; PlayerId me, id
.define Publish RequestSerialization self
.define Show ToString $2, text ; SetText $1, text
.define Roll EXTERN, "UnityEngineRandom.__Range__SystemInt32_SystemInt32__SystemInt32", =0
.define Save EXTERN, "VRCSDK3PersistencePlayerData.__SetInt__SystemString_SystemInt32__SystemVoid", "coins"
.define Load EXTERN, "VRCSDK3PersistencePlayerData.__GetInt__VRCSDKBaseVRCPlayerApi_SystemString__SystemInt32", me, "coins"
