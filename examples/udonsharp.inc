# What UdonSharp 1.x puts in a program, and short names for the calls that the examples make.
# Operands are the instance, the arguments and then the result.

__intnl_returnJump_SystemUInt32_0: %System.UInt32, 0
__intnl_SystemBoolean_0: %System.Boolean, false
__intnl_SystemInt32_0: %System.Int32, 0
__intnl_SystemInt32_1: %System.Int32, 0
__intnl_VRCSDKBaseVRCPlayerApi_0: %VRC.SDKBase.VRCPlayerApi, null
__const_SystemUInt32_0: %System.UInt32, 4294967295
__const_SystemInt32_0: %System.Int32, 0
__const_SystemInt32_1: %System.Int32, 1
__this_VRCUdonUdonBehaviour_0: %VRC.Udon.UdonBehaviour, this
__this_UnityEngineGameObject_0: %UnityEngine.GameObject, this

.define %bool %System.Boolean
.define %int %System.Int32
.define %float %System.Single
.define %string %System.String
.define %address %System.UInt32
.define %Player %VRC.SDKBase.VRCPlayerApi
.define %Target %VRC.Udon.Common.Interfaces.NetworkEventTarget
.define %Timing %VRC.Udon.Common.Enums.EventTiming

# A caller pushes the address to return to. It jumps past the PUSH of a public method.
.define public .export $1 ; $1: ; PUSH, __const_SystemUInt32_0
.define call PUSH, $2 ; JUMP, $1                    # call METHOD, RETURN-ADDRESS
.define return PUSH, __intnl_returnJump_SystemUInt32_0 ; COPY ; JUMP_INDIRECT, __intnl_returnJump_SystemUInt32_0
.define unless JUMP_IF_FALSE, $2, $1                # unless CONDITION, LABEL

.define Add EXTERN, "SystemInt32.__op_Addition__SystemInt32_SystemInt32__SystemInt32"
.define Subtract EXTERN, "SystemInt32.__op_Subtraction__SystemInt32_SystemInt32__SystemInt32"
.define Equal EXTERN, "SystemInt32.__op_Equality__SystemInt32_SystemInt32__SystemBoolean"
.define Not EXTERN, "SystemBoolean.__op_UnaryNegation__SystemBoolean__SystemBoolean"
.define SetActive EXTERN, "UnityEngineGameObject.__SetActive__SystemBoolean__SystemVoid"

.define IsValid EXTERN, "VRCSDKBaseUtilities.__IsValid__SystemObject__SystemBoolean"
.define LocalPlayer EXTERN, "VRCSDKBaseNetworking.__get_LocalPlayer__VRCSDKBaseVRCPlayerApi"
.define CallingPlayer EXTERN, "VRCSDK3UdonNetworkCallingNetworkCalling.__get_CallingPlayer__VRCSDKBaseVRCPlayerApi"
.define PlayerId EXTERN, "VRCSDKBaseVRCPlayerApi.__get_playerId__SystemInt32"
.define DisplayName EXTERN, "VRCSDKBaseVRCPlayerApi.__get_displayName__SystemString"
.define GetPlayerById EXTERN, "VRCSDKBaseVRCPlayerApi.__GetPlayerById__SystemInt32__VRCSDKBaseVRCPlayerApi"
.define GetSavedInt EXTERN, "VRCSDK3PersistencePlayerData.__GetInt__VRCSDKBaseVRCPlayerApi_SystemString__SystemInt32"
.define SetSavedInt EXTERN, "VRCSDK3PersistencePlayerData.__SetInt__SystemString_SystemInt32__SystemVoid"

# These act on the script's own object or behaviour.
.define IsOwner EXTERN, "VRCSDKBaseNetworking.__IsOwner__UnityEngineGameObject__SystemBoolean", __this_UnityEngineGameObject_0
.define Claim LocalPlayer __intnl_VRCSDKBaseVRCPlayerApi_0 ; EXTERN, "VRCSDKBaseNetworking.__SetOwner__VRCSDKBaseVRCPlayerApi_UnityEngineGameObject__SystemVoid", __intnl_VRCSDKBaseVRCPlayerApi_0, __this_UnityEngineGameObject_0
.define RequestSerialization EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__RequestSerialization__SystemVoid", __this_VRCUdonUdonBehaviour_0
.define DelaySeconds EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomEventDelayedSeconds__SystemString_SystemSingle_VRCUdonCommonEnumsEventTiming__SystemVoid", __this_VRCUdonUdonBehaviour_0
.define Send EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomNetworkEvent__VRCUdonCommonInterfacesNetworkEventTarget_SystemString__SystemVoid", __this_VRCUdonUdonBehaviour_0
.define Send1 EXTERN, "VRCUdonCommonInterfacesIUdonEventReceiver.__SendCustomNetworkEvent__VRCUdonCommonInterfacesNetworkEventTarget_SystemString_SystemObject__SystemVoid", __this_VRCUdonUdonBehaviour_0, $1, $2, $3
