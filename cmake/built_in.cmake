# The files inside the program: the pages, the levels of free play, and the runtime as WebAssembly.

file(GLOB_RECURSE built_in CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/* examples/levels/*.txt examples/mazes/*
     examples/trials/*.txt assets/animat/*.json assets/animat/*.lua)
set(paths ${built_in})
list(TRANSFORM paths PREPEND ${PROJECT_SOURCE_DIR}/)
list(TRANSFORM built_in REPLACE "^.+$" "\\0=${PROJECT_SOURCE_DIR}/\\0")

# Only the server's pages load it. Tried at every configuring, so that tools which are installed later are found.
set(wasm ${PROJECT_BINARY_DIR}/embedded/runtime.wasm)
set(UNDERSTUDY_WASM_FLAGS -O2 CACHE STRING "How the runtime is optimised for the browser")
set(wasm_compiler clang --target=wasm32-wasi -mexec-model=reactor -std=c17 ${UNDERSTUDY_WASM_FLAGS} -DNDEBUG -ffp-contract=off
                  -Wl,--strip-all)
if(UNDERSTUDY_SERVER)
  file(WRITE ${PROJECT_BINARY_DIR}/embedded/probe.c "#include <stdio.h>\n")
  execute_process(COMMAND ${wasm_compiler} probe.c -o probe.wasm WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/embedded
                  RESULT_VARIABLE wasm_failure OUTPUT_QUIET ERROR_QUIET)
endif()
if(UNDERSTUDY_SERVER AND wasm_failure EQUAL 0)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.h src/runtime/*.h)
  set(sources ${runtime_sources} ${PROJECT_SOURCE_DIR}/src/browser/bridge.c)
  list(FILTER sources EXCLUDE REGEX "\\.inc$")
  add_custom_command(
    OUTPUT ${wasm}
    COMMAND ${wasm_compiler} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
            -I${PROJECT_BINARY_DIR}/embedded ${sources} -o ${wasm}
    DEPENDS ${sources} ${headers} understudy_runtime
    VERBATIM)
  list(APPEND paths ${wasm})
  list(APPEND built_in web/play/runtime.wasm=${wasm})
elseif(UNDERSTUDY_SERVER)
  message(WARNING "Clang cannot build for wasm32 here, so \"understudy serve\" will not run. "
                  "\"tools/packages install web\" installs what it takes.")
endif()

set(built_in_source ${PROJECT_BINARY_DIR}/embedded/built_in_files.c)
list(JOIN built_in "|" built_in)
add_custom_command(
  OUTPUT ${built_in_source}
  COMMAND ${CMAKE_COMMAND} -DFILES=${built_in} -DOUTPUT=${built_in_source} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

# Never linked: it has the bridge warned about and linted like the rest.
add_library(understudy_bridge OBJECT src/browser/bridge.c)
target_include_directories(understudy_bridge PRIVATE include src)
