# The installed libraries, their package files, the manual page, the completions and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(shared SHARED ${library_objects})
set_target_properties(shared PROPERTIES OUTPUT_NAME jocus VERSION ${PROJECT_VERSION} SOVERSION 0
                                        EXPORT_NAME jocus)
target_link_libraries(shared PRIVATE ${shared_dependencies} m)

# An archive has no hidden names, so the objects are first joined into one, in which those names become local.
add_custom_command(
  OUTPUT jocus.o
  COMMAND ${CMAKE_LINKER} -r -o jocus.o ${library_objects}
  COMMAND ${CMAKE_OBJCOPY} --wildcard "--keep-global-symbol=jocus_*" jocus.o
  DEPENDS inner
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(static STATIC ${CMAKE_CURRENT_BINARY_DIR}/jocus.o)
set_target_properties(static PROPERTIES OUTPUT_NAME jocus LINKER_LANGUAGE C EXPORT_NAME static)
set(static_dependencies jansson tommath utf8proc csv ${OpenMP_C_LIB_NAMES} m)
target_link_libraries(static INTERFACE ${static_dependencies})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/jocus)
install(TARGETS jocus)
install(TARGETS shared static EXPORT jocus INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/jocus TYPE INCLUDE)
install(EXPORT jocus NAMESPACE jocus:: FILE jocus-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(jocus-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/jocus-config-version.cmake DESTINATION ${package_folder})

# Relative to its own folder, so that it holds under any prefix.
file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN static_dependencies " -l" static_flags)
file(CONFIGURE OUTPUT jocus.pc @ONLY CONTENT [[
Name: jocus
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${pcfiledir}/@include_from_pkgconfig@
Libs: -L${pcfiledir}/.. -ljocus
Libs.private: -l@static_flags@
]])
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/jocus.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/manual)
add_custom_command(
  OUTPUT ${manual}/jocus.1 ${manual}/ru/jocus.1 ${manual}/jocus ${manual}/_jocus ${manual}/jocus.fish
  COMMAND python3 -B ${PROJECT_SOURCE_DIR}/tools/manual.py $<TARGET_FILE:jocus> ${manual}
  DEPENDS jocus tools/manual.py)
add_custom_target(manuals ALL DEPENDS ${manual}/jocus.1)
install(FILES ${manual}/jocus.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/ru/jocus.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/ru/man1)
install(FILES ${manual}/jocus DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks in one folder under /usr and in another under /usr/local, and the prefix is not known yet.
foreach(folder vendor-completions site-functions)
  install(FILES ${manual}/_jocus DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()
install(FILES ${manual}/jocus.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES LICENSE README.md README.ru.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Jocus authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libxlsxwriter is loaded at run time, where dpkg-shlibdeps cannot see it.
string(REGEX REPLACE ".*\\.so\\.([0-9]+).*" "libxlsxwriter\\1" CPACK_DEBIAN_PACKAGE_DEPENDS ${xlsxwriter_file})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, librsvg2-bin")
include(CPack)
