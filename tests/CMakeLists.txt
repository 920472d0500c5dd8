# Tests are found by their names:
#   NAME_test.c      a cmocka program; other .c files here (slow twins, helpers) are linked into all of them
#   NAME_test.py     a Python program, run from the project's root with the path of `jocus`
#   cases/NAME.cases transcripts of the program (see support/transcripts.py)
#   fuzz/NAME.c      a libFuzzer entry; as a test, it replays the files in fuzz/corpus/NAME
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_library(cmocka_LIBRARY cmocka REQUIRED)

file(GLOB_RECURSE helper_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
list(FILTER helper_sources EXCLUDE REGEX "_test\\.c$|^fuzz/|/replay\\.c$")
add_library(helpers STATIC ${helper_sources})
target_include_directories(helpers PUBLIC .)
target_link_libraries(helpers PUBLIC inner ${cmocka_LIBRARY})

# Built so that they stay true, and so that the linters see them.
file(GLOB example_sources ../examples/c/*.c)
add_library(examples OBJECT ${example_sources})
target_link_libraries(examples PRIVATE settings)

function(add_root_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 400 ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE helpers)
  add_root_test(${name} ${name})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS fuzz/*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE helpers)
  if(JOCUS_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE support/replay.c)
    file(GLOB corpus CONFIGURE_DEPENDS fuzz/corpus/${name}/*)
    add_root_test(fuzz_${name} fuzz_${name} ${corpus})
  endif()
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.py)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_root_test(${name} ${Python3_EXECUTABLE} -B ${source} $<TARGET_FILE:jocus>)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS cases/*.cases ../docs/*.md ../README*.md)
foreach(source ${sources})
  get_filename_component(name ${source} NAME)
  file(STRINGS ${source} commands REGEX "^\\$ ")
  if(commands)
    add_root_test(${name} ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/support/transcripts.py
                  $<TARGET_FILE:jocus> ${source})
  endif()
endforeach()
