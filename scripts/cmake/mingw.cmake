# The toolchain of scripts/windows, for udonsim and for the libraries that it is linked with.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-win32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# mingw's own printf and strtod, since Windows' print and round numbers otherwise than C says; and a
# longjmp that does not unwind the stack, which the interpreter has no need of.
set(CMAKE_C_FLAGS_INIT "-D__USE_MINGW_ANSI_STDIO=1 -D__USE_MINGW_SETJMP_NON_SEH")
