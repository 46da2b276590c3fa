# A behaviour beside a video player.
.define %Url %VRC.SDKBase.VRCUrl
.define PlayURL EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__PlayURL__VRCSDKBaseVRCUrl__SystemVoid", player
.define LoadURL EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__LoadURL__VRCSDKBaseVRCUrl__SystemVoid", player
.define Play EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__Play__SystemVoid", player
.define Pause EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__Pause__SystemVoid", player
.define Stop EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__Stop__SystemVoid", player
.define SetTime EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__SetTime__SystemSingle__SystemVoid", player
.define GetTime EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__GetTime__SystemSingle", player
.define GetDuration EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__GetDuration__SystemSingle", player
.define IsPlaying EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__get_IsPlaying__SystemBoolean", player
.define IsReady EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__get_IsReady__SystemBoolean", player
.define SetLoop EXTERN, "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer.__set_Loop__SystemBoolean__SystemVoid", player

player: %VRC.SDK3.Video.Components.Base.BaseVRCVideoPlayer, null
url: %Url, "https://example.com/a"
nowhere: %Url, ""
onVideoErrorVideoError: %VRC.SDK3.Components.Video.VideoError, 0
