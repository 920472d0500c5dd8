# Builds against an installed Jocus. jocus::jocus is the shared library, and jocus::static the archive.
cmake_minimum_required(VERSION 3.22)
project(jocus_examples LANGUAGES C)
find_package(jocus REQUIRED)

add_executable(exam exam.c)
add_executable(heaps heaps.c)
add_executable(juggling juggling.c)
target_link_libraries(exam PRIVATE jocus::jocus)
target_link_libraries(heaps PRIVATE jocus::jocus)
target_link_libraries(juggling PRIVATE jocus::static)
