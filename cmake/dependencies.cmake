# An exam problem takes about a millisecond, and loading each shared library would add a tenth of that.
# So the program takes static archives where there are any (NAME_QUICK); the installed library does not.
function(find_dependency_library name header)
  find_path(${name}_INCLUDE ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  find_library(${name}_QUICK NAMES lib${name}.a ${name} REQUIRED)
  set(dependency_includes ${dependency_includes} ${${name}_INCLUDE} PARENT_SCOPE)
endfunction()

find_dependency_library(jansson jansson.h)
find_dependency_library(tommath tommath.h)
find_dependency_library(utf8proc utf8proc.h)
find_dependency_library(csv csv.h)
find_dependency_library(sqlite3 sqlite3.h)
find_dependency_library(zstd zstd.h)
find_dependency_library(xlsxwriter xlsxwriter.h)
list(REMOVE_DUPLICATES dependency_includes)

# libxlsxwriter brings OpenSSL with it, so the program loads it only to write a workbook.
get_filename_component(xlsxwriter_file ${xlsxwriter_LIBRARY} REALPATH)

set(shared_dependencies ${jansson_LIBRARY} ${tommath_LIBRARY} ${utf8proc_LIBRARY} ${csv_LIBRARY})
set(quick_dependencies ${jansson_QUICK} ${tommath_QUICK} ${utf8proc_QUICK} ${csv_QUICK})

find_package(OpenMP COMPONENTS C)
if(OpenMP_C_FOUND)
  separate_arguments(OpenMP_C_FLAGS)
  list(APPEND shared_dependencies ${OpenMP_C_LIBRARIES})
  string(REPLACE "libgomp.so" "libgomp.a" openmp_archives "${OpenMP_C_LIBRARIES}")
  list(GET openmp_archives 0 openmp_archive)
  if(EXISTS ${openmp_archive} AND NOT JOCUS_SANITIZE)
    list(APPEND quick_dependencies ${openmp_archives})
  else()
    list(APPEND quick_dependencies ${OpenMP_C_LIBRARIES})
  endif()
else()
  set(OpenMP_C_FLAGS -Wno-unknown-pragmas)
endif()
