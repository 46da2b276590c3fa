# Calls that no SDK has, so that they get stand-ins whatever the simulator learns.

.include common.inc

.define %Gadget %Future.Gadget

gadget: %Gadget, null
number: %int, 0
pair: %System.Int32[], 7 8

.define NewGadget EXTERN, "FutureGadget.__ctor____FutureGadget"
.define MainGadget EXTERN, "FutureGadget.__get_main__FutureGadget"
.define Measure EXTERN, "FutureGadget.__Measure__SystemInt32"
.define IsReady EXTERN, "FutureGadget.__get_isReady__SystemBoolean"
.define GetPower EXTERN, "FutureGadget.__get_power__SystemInt32"
.define SetPower EXTERN, "FutureGadget.__set_power__SystemInt32__SystemVoid"
.define Multiply EXTERN, "SystemInt32.__op_Multiplication__SystemInt32_SystemInt32__SystemInt32"
# 2 whatever the stand-in is, so only its mark can excuse what that does to `pair`.
.define MeasureTwo Measure $1 ; Multiply $1, =0, $1 ; Add $1, =2, $1
