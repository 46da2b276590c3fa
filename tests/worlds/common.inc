# What most cases need. Operands are the instance, the arguments and then the result.

.define %bool %System.Boolean
.define %int %System.Int32
.define %float %System.Single
.define %string %System.String
.define %object %System.Object
.define %Type %System.Type
.define %Vector3 %UnityEngine.Vector3
.define %Quaternion %UnityEngine.Quaternion
.define %GameObject %UnityEngine.GameObject
.define %Transform %UnityEngine.Transform
.define %Text %UnityEngine.UI.Text
.define %Player %VRC.SDKBase.VRCPlayerApi
.define %Udon %VRC.Udon.UdonBehaviour

self: %Udon, this
object: %GameObject, this
me: %Player, null           # Once LocalPlayer has filled it.
ok: %bool, false
count: %int, 0
log: %string, ""
All: %VRC.Udon.Common.Interfaces.NetworkEventTarget, 0
Owner: %VRC.Udon.Common.Interfaces.NetworkEventTarget, 1
Others: %VRC.Udon.Common.Interfaces.NetworkEventTarget, 2
Self: %VRC.Udon.Common.Interfaces.NetworkEventTarget, 3
AtUpdate: %VRC.Udon.Common.Enums.EventTiming, 0

.define on .export $1 ; $1:
.define end JUMP, 0xFFFFFFFC
.define unless JUMP_IF_FALSE, $2, $1                # unless CONDITION, LABEL
.define require JUMP_IF_FALSE, 0xFFFFFFFC, $1       # Ends the event unless it holds.
.define inspector .export $1 ; .inspector $1

.define Add EXTERN, "SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32"
.define Subtract EXTERN, "SystemInt32.__op_Subtraction__SystemInt32_SystemInt32__SystemInt32"
.define Equal EXTERN, "SystemInt32.__op_Equality__SystemInt32_SystemInt32__SystemBoolean"
.define Unequal EXTERN, "SystemInt32.__op_Inequality__SystemInt32_SystemInt32__SystemBoolean"
.define Less EXTERN, "SystemInt32.__op_LessThan__SystemInt32_SystemInt32__SystemBoolean"
.define AtLeast EXTERN, "SystemInt32.__op_GreaterThanOrEqual__SystemInt32_SystemInt32__SystemBoolean"
.define Not EXTERN, "SystemBoolean.__op_UnaryNegation__SystemBoolean__SystemBoolean"
.define ToString EXTERN, "SystemInt32.__ToString__SystemString"
.define Concat EXTERN, "SystemString.__Concat__SystemString_SystemString__SystemString"
.define NewInts EXTERN, "SystemInt32Array.__ctor__SystemInt32__SystemInt32Array"
.define GetInt EXTERN, "SystemInt32Array.__Get__SystemInt32__SystemInt32"
.define SetInt EXTERN, "SystemInt32Array.__Set__SystemInt32_SystemInt32__SystemVoid"
.define CountInts EXTERN, "SystemInt32Array.__get_Length__SystemInt32"
.define Increment Add $1, =1, $1
.define Log EXTERN, "SystemString.__Concat__SystemObject_SystemObject__SystemString", log, $1, log

.define Time EXTERN, "UnityEngineTime.__get_time__SystemSingle"
.define SetActive EXTERN, "UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid"
.define GetComponent EXTERN, "UnityEngineGameObject.__GetComponent__SystemType__UnityEngineComponent"
.define Instantiate EXTERN, "VRCInstantiate.__Instantiate__UnityEngineGameObject__UnityEngineGameObject"
.define Destroy EXTERN, "UnityEngineObject.__Destroy__UnityEngineObject__SystemVoid"
.define SetText EXTERN, "UnityEngineUIText.__set_text__SystemString__SystemVoid"

.define IsValid EXTERN, "VRCSDKBaseUtilities.__IsValid__SystemObject__SystemBoolean"
.define LocalPlayer EXTERN, "VRCSDKBaseNetworking.__get_LocalPlayer__VRCSDKBaseVRCPlayerApi"
.define IsMaster EXTERN, "VRCSDKBaseNetworking.__get_IsMaster__SystemBoolean"
.define IsOwner EXTERN, "VRCSDKBaseNetworking.__IsOwner__UnityEngineGameObject__SystemBoolean"
.define GetOwner EXTERN, "VRCSDKBaseNetworking.__GetOwner__UnityEngineGameObject__VRCSDKBaseVRCPlayerApi"
.define SetOwner EXTERN, "VRCSDKBaseNetworking.__SetOwner__VRCSDKBaseVRCPlayerApi_UnityEngineGameObject__SystemVoid"
.define Claim LocalPlayer me ; SetOwner me, object
.define PlayerId EXTERN, "VRCSDKBaseVRCPlayerApi.__get_playerId__SystemInt32"
.define DisplayName EXTERN, "VRCSDKBaseVRCPlayerApi.__get_displayName__SystemString"
.define GetPlayerById EXTERN, "VRCSDKBaseVRCPlayerApi.__GetPlayerById__SystemInt32__VRCSDKBaseVRCPlayerApi"
.define GetPlayerCount EXTERN, "VRCSDKBaseVRCPlayerApi.__GetPlayerCount__SystemInt32"
.define GetPlayers EXTERN, "VRCSDKBaseVRCPlayerApi.__GetPlayers__VRCSDKBaseVRCPlayerApiArray__VRCSDKBaseVRCPlayerApiArray"
.define NewPlayers EXTERN, "VRCSDKBaseVRCPlayerApiArray.__ctor__SystemInt32__VRCSDKBaseVRCPlayerApiArray"
.define GetPlayer EXTERN, "VRCSDKBaseVRCPlayerApiArray.__Get__SystemInt32__VRCSDKBaseVRCPlayerApi"
.define CountPlayers EXTERN, "VRCSDKBaseVRCPlayerApiArray.__get_Length__SystemInt32"

.define RequestSerialization EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__RequestSerialization__SystemVoid"
.define GetProgramVariable EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__GetProgramVariable__SystemString__SystemObject"
.define SetProgramVariable EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SetProgramVariable__SystemString_SystemObject__SystemVoid"
.define SendCustomEvent EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomEvent__SystemString__SystemVoid"
.define DelaySeconds EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomEventDelayedSeconds__SystemString_SystemSingle_VRCUdonCommonEnumsEventTiming__SystemVoid", $1, $2, $3, AtUpdate
.define DelayFrames EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomEventDelayedFrames__SystemString_SystemInt32_VRCUdonCommonEnumsEventTiming__SystemVoid", $1, $2, $3, AtUpdate
.define SendNetworkEvent EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomNetworkEvent__VRCUdonCommonInterfacesNetworkEventTarget_SystemString__SystemVoid"
.define SendNetworkEvent1 EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomNetworkEvent__VRCUdonCommonInterfacesNetworkEventTarget_SystemString_SystemObject__SystemVoid"
.define SendNetworkEvent2 EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomNetworkEvent__VRCUdonCommonInterfacesNetworkEventTarget_SystemString_SystemObject_SystemObject__SystemVoid"
