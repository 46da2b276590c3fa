cmake_minimum_required(VERSION 3.20)

# libFuzzer comes with clang, so prefer that unless a compiler has been chosen.
find_program(CLANG clang)
if(CLANG AND NOT DEFINED CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  set(CMAKE_C_COMPILER ${CLANG})
endif()

project(counter C)

find_package(udonsim REQUIRED)
udonsim_add_model(counter counter.c)
