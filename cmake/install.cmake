# What "cmake --install" and the Debian package hold.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Installed libraries are shared: they export only what the headers declare, and bring their own dependencies.
function(install_library part objects file_name description requires)
  set(target understudy_${part}_shared)
  if(WIN32)
    # A DLL's exports are marked as it is compiled, so it cannot share the static library's objects.
    add_library(${target} SHARED $<TARGET_PROPERTY:${objects},SOURCES>)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:${objects},INCLUDE_DIRECTORIES>
                               INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_definitions(${target} PRIVATE UNDERSTUDY_BUILDING_DLL INTERFACE UNDERSTUDY_DLL)
    set_target_properties(${target} PROPERTIES PREFIX "")
  else()
    add_library(${target} SHARED $<TARGET_OBJECTS:${objects}>)
  endif()
  add_dependencies(${target} ${objects})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${part} LINKER_LANGUAGE C
                                             VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  install(TARGETS ${target} EXPORT understudy INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  # The prefix is known only when it is installed.
  install(CODE "
    set(name ${file_name})
    set(description \"${description}\")
    set(requires \"${requires}\")
    set(version ${PROJECT_VERSION})
    set(libdir \"${CMAKE_INSTALL_LIBDIR}\")
    set(includedir \"${CMAKE_INSTALL_INCLUDEDIR}\")
    include(\"${PROJECT_SOURCE_DIR}/cmake/pkgconfig.cmake\")")
endfunction()

install_library(runtime understudy_runtime understudy "Stand-ins for players: what a game embeds" "")
if(UNIX)
  target_link_libraries(understudy_runtime_shared PUBLIC m)
endif()
install(DIRECTORY include/understudy TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/understudy)
write_basic_package_version_file(understudy-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT understudy NAMESPACE understudy:: FILE understudy-config.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/understudy-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

if(NOT UNDERSTUDY_LAB)
  return()
endif()

# The lab needs the runtime's insides, so it has a hidden copy. Only plain data passes between the two.
install_library(lab understudy_lab_core understudy-lab "Stand-ins for players: files and playtests"
                "understudy = ${PROJECT_VERSION}")
# It offers nothing that needs an optional part, so it never depends on their libraries.
foreach(part ${absent_parts})
  target_sources(understudy_lab_shared PRIVATE $<TARGET_OBJECTS:${part}_objects>)
endforeach()
target_link_libraries(understudy_lab_shared PRIVATE understudy_runtime ${lab_libraries} INTERFACE understudy_runtime_shared)
target_link_options(understudy_lab_shared PRIVATE
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/lab.exports,--as-needed,--no-undefined)

add_custom_command(
  OUTPUT understudy.1 understudy.bash
  COMMAND understudy help man > understudy.1
  COMMAND understudy help completion > understudy.bash
  DEPENDS understudy
  VERBATIM)
add_custom_target(manual ALL DEPENDS understudy.1 understudy.bash)

install(TARGETS understudy)
install(FILES ${PROJECT_BINARY_DIR}/understudy.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/understudy.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME understudy)
# Not under doc, which containers leave out.
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/understudy USE_SOURCE_PERMISSIONS
        REGEX "/(__pycache__|classes|c/bot)$" EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/understudy)

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Understudy maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "stand-ins for players: synthetic playtests, studies and leagues")
set(CPACK_PACKAGE_DESCRIPTION "Bots that are fitted to people play a level, and a report shows how players will\nfare there. This package has the command, both C libraries and their headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ${assimp_package})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, python3")
include(CPack)
