# What UdonSharp 1.x puts in every program.
.include common.inc

__intnl_returnJump_SystemUInt32_0: %System.UInt32, 0
__const_SystemUInt32_0: %System.UInt32, 4294967295
__this_VRCUdonUdonBehaviour_0: %Udon, this
__const_SystemInt32_0: %int, 0
__const_SystemInt32_1: %int, 1

# A call within the program jumps to the label after `public`, past its PUSH.
.define public .export $1 ; $1: ; PUSH, __const_SystemUInt32_0
.define return PUSH, __intnl_returnJump_SystemUInt32_0 ; COPY ; JUMP_INDIRECT, __intnl_returnJump_SystemUInt32_0
.define Request RequestSerialization __this_VRCUdonUdonBehaviour_0
