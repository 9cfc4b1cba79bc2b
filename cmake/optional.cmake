# Parts of the lab that a build can leave out, with the libraries that they need.

# NAME_objects, and the target NAME, which hands those object files on to whatever links it.
function(part_objects name)
  add_library(${name}_objects OBJECT ${ARGN})
  target_link_libraries(${name}_objects PUBLIC understudy_lab_core)
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE ${name}_objects $<TARGET_OBJECTS:${name}_objects>)
endfunction()

# optional_part(NAME LIBRARIES pkg-config names... SOURCES globs... ABSENT files...)
# Takes the sources out of `lab_sources`. Those under ABSENT have the same functions, which say that this build lacks
# the part: they make a target that joins `absent_parts`. The option UNDERSTUDY_NAME says which joins `chosen_parts`.
function(optional_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "LIBRARIES;SOURCES;ABSENT")
  string(TOUPPER UNDERSTUDY_${name} option)
  list(TRANSFORM part_SOURCES PREPEND ${lab}/)
  list(TRANSFORM part_ABSENT PREPEND ${lab}/)
  file(GLOB sources ${part_SOURCES})
  list(REMOVE_ITEM sources ${part_ABSENT})
  list(REMOVE_ITEM lab_sources ${sources} ${part_ABSENT})

  set(chosen understudy_no_${name})
  part_objects(${chosen} ${part_ABSENT})
  set(absent_parts ${absent_parts} ${chosen} PARENT_SCOPE)
  if(${option})
    pkg_check_modules(${name}_libraries IMPORTED_TARGET ${part_LIBRARIES})
    if(NOT ${name}_libraries_FOUND)
      list(JOIN part_LIBRARIES " and " names)
      message(FATAL_ERROR "${option} needs ${names}. Install what is missing, or configure with -D${option}=OFF.")
    endif()
    set(chosen understudy_${name})
    part_objects(${chosen} ${sources})
    target_link_libraries(${chosen}_objects PUBLIC PkgConfig::${name}_libraries)
  endif()
  set(chosen_parts ${chosen_parts} ${chosen} PARENT_SCOPE)
  set(lab_sources ${lab_sources} PARENT_SCOPE)
endfunction()
