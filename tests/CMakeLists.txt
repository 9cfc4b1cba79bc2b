# The pinned hash needs the runtime alone, so that it can be built for every target.
add_executable(pin determinism/pin.c)
target_include_directories(pin PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pin PRIVATE understudy_runtime)
file(STRINGS determinism/pinned.txt pinned)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS determinism/pinned.txt)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_test(NAME determinism COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/determinism/pin.js $<TARGET_FILE:pin>)
else()
  add_test(NAME determinism COMMAND pin)
endif()
set_tests_properties(determinism PROPERTIES PASS_REGULAR_EXPRESSION "^${pinned}\n$")

if(NOT UNDERSTUDY_LAB)
  return()
endif()

# An example sees only the public headers.
foreach(example playtest scene persona director animat robot new_game)
  add_executable(${example} ${PROJECT_SOURCE_DIR}/examples/embed/${example}.c)
  target_link_libraries(${example} PRIVATE understudy::runtime)
  add_test(NAME examples/${example} COMMAND ${example})
endforeach()
set_tests_properties(examples/playtest PROPERTIES PASS_REGULAR_EXPRESSION "100 of 100 runs: .*of the bots pass")
set_tests_properties(examples/scene PROPERTIES PASS_REGULAR_EXPRESSION "^2 storeys.*height of 5\\.0 m")
set_tests_properties(examples/persona PROPERTIES PASS_REGULAR_EXPRESSION "Player 5 left at \\(1[89]" FAIL_REGULAR_EXPRESSION stopped)
set_tests_properties(examples/director PROPERTIES PASS_REGULAR_EXPRESSION "0 plays easy\nPlayer 1 plays hard")
set_tests_properties(examples/robot PROPERTIES PASS_REGULAR_EXPRESSION " 2\\.. s: interact\n1[01]\\.. s: play\n$")
set_tests_properties(examples/new_game PROPERTIES PASS_REGULAR_EXPRESSION "Wise won 8 of 10")
# tests/install links and runs it. Here it is warned about and linted like the rest.
add_library(editor OBJECT ${PROJECT_SOURCE_DIR}/examples/embed/editor.c)
target_link_libraries(editor PRIVATE understudy::runtime)

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_program(python python3 REQUIRED)

file(GLOB_RECURSE units CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} runtime/*.c lab/*.c)
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_executable(units ${units} ${support})
set_source_files_properties(support/wide.c PROPERTIES COMPILE_OPTIONS "-Wno-psabi;-fno-lto")
target_include_directories(units PRIVATE .)
target_link_libraries(units PRIVATE understudy_lab PkgConfig::cmocka)

add_executable(agreement peer/agreement.c peer/sides.c)
target_link_libraries(agreement PRIVATE understudy_lab)
link_recast(agreement)
foreach(scenes own real)
  add_test(NAME peer/${scenes} COMMAND agreement ${scenes} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
set_tests_properties(peer/real PROPERTIES SKIP_RETURN_CODE 77 LABELS measuring COST 30)

# Tests run in the checkout, where ../shared/data is found. 77 says that it was absent.
foreach(source ${units})
  string(REGEX REPLACE "\\.c$" "" name ${source})
  add_test(NAME ${name} COMMAND units ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lab/test_*.py cli/test_*.py)
if(UNDERSTUDY_INSTALL)
  list(APPEND scripts released/test_released.py)
endif()
# The command without its optional parts, from the same object files. Where the linker optimises, that takes too long.
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  list(REMOVE_ITEM scripts cli/test_lean.py)
else()
  add_executable(understudy-lean)
  target_link_libraries(understudy-lean PRIVATE understudy_cli ${absent_parts})
  set_target_properties(understudy-lean PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
foreach(script ${scripts})
  string(REGEX REPLACE "\\.py$" "" name ${script})
  add_test(NAME ${name} COMMAND ${python} -B tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                                          ENVIRONMENT "UNDERSTUDY=$<TARGET_FILE:understudy>;PYTHONPATH=tests/support")
endforeach()

# Debian's own Python, which is the one that has NumPy and SciPy. "make test-bindings" has the rest of these.
if(UNDERSTUDY_INSTALL)
  foreach(name bindings/python/test_playtests bindings/python/test_analysis)
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B tests/${name}.py WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
                         "UNDERSTUDY=$<TARGET_FILE:understudy>;PYTHONPATH=tests/support:${PROJECT_BINARY_DIR}/python")
  endforeach()
endif()

# These measure results over many runs, through code that quicker tests also reach. They start first.
set_tests_properties(lab/levels/test_real_routes lab/playtest/test_real_people lab/playtest/test_invariance
                     lab/playtest/test_maps
                     lab/navigation/test_real_navigation lab/imitation/test_imitators_likeness
                     lab/evolution/test_soccer_ladder lab/programs/test_kits lab/playtest/test_likeness
                     runtime/playtest/persona
                     PROPERTIES LABELS measuring COST 60)
set_tests_properties(lab/playtest/test_personas lab/imitation/test_imitate lab/league/test_league
                     lab/evolution/test_evolve PROPERTIES COST 30)
