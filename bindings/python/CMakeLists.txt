# The library inside the Python package. With the package's own files beside it, build/python can be imported.
file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(understudy_python MODULE ${sources})
foreach(part ${absent_parts})
  target_sources(understudy_python PRIVATE $<TARGET_OBJECTS:${part}_objects>)
endforeach()
target_link_libraries(understudy_python PRIVATE understudy_lab_core)
target_link_options(understudy_python PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports,--as-needed,--no-undefined)
set(package ${PROJECT_BINARY_DIR}/python/understudy)
set_target_properties(understudy_python PROPERTIES OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${package})
if(NOT (UNDERSTUDY_INSTALL AND (UNDERSTUDY_TESTS OR UNDERSTUDY_BENCH)))
  set_target_properties(understudy_python PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/understudy understudy/*.py understudy/py.typed)
foreach(file ${files})
  configure_file(understudy/${file} ${package}/${file} COPYONLY)
endforeach()

# For packaging/backend.py: the version, and the library that is loaded by name.
file(WRITE ${PROJECT_BINARY_DIR}/python/build.json
     "{\"version\": \"${PROJECT_VERSION}\", \"assimp\": [\"${assimp_name}\", \"${assimp_file}\"]}\n")
