# The lab library and the understudy command.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET jansson qhull_r expat yaml-0.1 libpng zlib libzstd)
pkg_check_modules(popt REQUIRED IMPORTED_TARGET popt)
find_library(csv_library csv REQUIRED)
find_path(csv_include csv.h REQUIRED)

# Makes a file into a C string called `symbol`, and adds that to the list `sources`.
function(embed sources file symbol)
  set(output ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/${file} -DOUTPUT=${output}
            -DSYMBOL=${symbol} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${PROJECT_SOURCE_DIR}/${file} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  set(${sources} ${${sources}} ${output} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS src/lab/*.c)
embed(lab_sources web/report/report.css us_report_css)
embed(lab_sources web/report/map.css us_map_css)
embed(lab_sources web/report/replay.js us_replay_js)
add_library(understudy_lab STATIC ${lab_sources})
target_include_directories(understudy_lab PUBLIC src PRIVATE ${csv_include})
target_compile_definitions(understudy_lab PUBLIC _GNU_SOURCE)
target_link_libraries(understudy_lab PUBLIC understudy_runtime PkgConfig::libraries ${csv_library}
                                            Threads::Threads)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(understudy ${cli_sources})
target_compile_definitions(understudy PRIVATE US_VERSION="${PROJECT_VERSION}")
target_link_libraries(understudy PRIVATE understudy_lab PkgConfig::popt)
