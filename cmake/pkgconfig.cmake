# Run while installing: writes one library's pkg-config file, from the variables that install.cmake sets.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(libdir "${libdir}" ABSOLUTE BASE_DIR "${prefix}")
get_filename_component(includedir "${includedir}" ABSOLUTE BASE_DIR "${prefix}")
set(file "${libdir}/pkgconfig/${name}.pc")
string(REPLACE " " "\\ " libdir "${libdir}")
string(REPLACE " " "\\ " includedir "${includedir}")
# Outside /usr, the loader may not know where to look.
set(search "")
if(NOT prefix STREQUAL /usr)
  set(search " -Wl,-rpath,\${libdir}")
endif()
message(STATUS "Installing: $ENV{DESTDIR}${file}")
file(WRITE "$ENV{DESTDIR}${file}" "libdir=${libdir}
includedir=${includedir}

Name: ${name}
Description: ${description}
Version: ${version}
Requires: ${requires}
Cflags: -I\${includedir}
Libs: -L\${libdir}${search} -l${name} -lm
")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${file}")
