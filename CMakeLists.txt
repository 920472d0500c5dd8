cmake_minimum_required(VERSION 3.22)
project(jocus VERSION 0.1.0 LANGUAGES C DESCRIPTION "Exam games, heap games and juggling")

option(JOCUS_TESTS "Build the tests" OFF)
option(JOCUS_FUZZ "Build the libFuzzer programs (needs clang)" OFF)
option(JOCUS_WERROR "Treat warnings as errors" OFF)
set(JOCUS_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_compile_definitions(_POSIX_C_SOURCE=200809L)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wno-missing-field-initializers $<$<BOOL:${JOCUS_WERROR}>:-Werror>)
if(JOCUS_SANITIZE)
  add_compile_options(-fsanitize=${JOCUS_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=${JOCUS_SANITIZE})
endif()
if(JOCUS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/dependencies.cmake)

# The library, as objects that the program, the tests and the installed archives share.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(settings INTERFACE)
target_include_directories(settings INTERFACE include src ${dependency_includes})
target_compile_options(settings INTERFACE ${OpenMP_C_FLAGS})
add_library(objects OBJECT ${library_sources})
target_link_libraries(objects PRIVATE settings)
set(library_objects $<TARGET_OBJECTS:objects>)

# The kernels once more for each instruction set. best_cpu in src/core/kernel.h asks for the same features.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_definitions(settings INTERFACE JOCUS_X86_KERNELS)
  file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS src/*_kernel.c)
  set(avx2_options -DJOCUS_KERNEL_AVX2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
  set(avx512_options ${avx2_options} -DJOCUS_KERNEL_AVX512 -mavx512f -mavx512bw -mavx512dq -mavx512vl
                     -mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq -mavx512ifma -mgfni)
  foreach(set avx2 avx512)
    add_library(objects_${set} OBJECT ${kernel_sources})
    target_link_libraries(objects_${set} PRIVATE settings)
    target_compile_options(objects_${set} PRIVATE ${${set}_options})
    list(APPEND library_objects $<TARGET_OBJECTS:objects_${set}>)
  endforeach()
endif()

# With every inner name still visible.
add_library(inner STATIC ${library_objects})
target_link_libraries(inner PUBLIC settings ${quick_dependencies} m)

file(GLOB program_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(jocus ${program_sources})
target_compile_definitions(jocus PRIVATE XLSXWRITER_FILE="${xlsxwriter_file}")
target_link_libraries(jocus PRIVATE inner ${sqlite3_QUICK} ${zstd_QUICK} ${CMAKE_DL_LIBS} m)

if(JOCUS_TESTS OR JOCUS_FUZZ)
  enable_testing()
  add_subdirectory(tests)
else()
  include(cmake/install.cmake)
endif()
