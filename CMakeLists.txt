cmake_minimum_required(VERSION 3.21)
project(understudy VERSION 1.1.0 LANGUAGES C)

option(UNDERSTUDY_LAB "Build the lab and the command, which need other libraries" ${PROJECT_IS_TOP_LEVEL})
option(UNDERSTUDY_SANDBOX "Run bots that are other programs, which needs libseccomp and libzip" ON)
option(UNDERSTUDY_SERVER "Serve the studio, studies and free play, which needs libmicrohttpd" ON)
option(UNDERSTUDY_LUA "Evolve the animat's behaviours from scripts, which needs Lua" ON)
option(UNDERSTUDY_INSTALL "Build the shared libraries, and all else that is installed" ${PROJECT_IS_TOP_LEVEL})
option(UNDERSTUDY_TESTS "Build the tests" OFF)
option(UNDERSTUDY_BENCH "Build the benchmarks" OFF)
option(UNDERSTUDY_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
option(UNDERSTUDY_STRICT "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
set(CMAKE_POSITION_INDEPENDENT_CODE ${can_share})
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # A fused multiply-add rounds differently, and would make runs differ between machines.
  # A game that fetches this may have asked for fast maths, which knows no NAN.
  add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wstrict-prototypes
                      -Wmissing-prototypes $<$<BOOL:${UNDERSTUDY_STRICT}>:-Werror>)
elseif(MSVC)
  # Without the definition, NAN is no constant in some versions of the Windows SDK.
  add_compile_options(/fp:precise /utf-8 /D_UCRT_NOISY_NAN)
endif()

# A tick is a handful of small calls between files, which only the linker can inline.
if(PROJECT_IS_TOP_LEVEL AND UNDERSTUDY_LAB AND CMAKE_BUILD_TYPE STREQUAL Release
   AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS src/runtime/*.c)
set(input ${PROJECT_SOURCE_DIR}/assets/cast.json)
set(output ${PROJECT_BINARY_DIR}/embedded/cast.inc)
add_custom_command(
  OUTPUT ${output}
  COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/cast.cmake
  DEPENDS ${input} ${PROJECT_SOURCE_DIR}/cmake/cast.cmake
  VERBATIM)
list(APPEND runtime_sources ${output})
set(input ${PROJECT_SOURCE_DIR}/assets/animat/animat.model)
set(output ${PROJECT_BINARY_DIR}/embedded/behaviours.inc)
add_custom_command(
  OUTPUT ${output}
  COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/bytes.cmake
  DEPENDS ${input} ${PROJECT_SOURCE_DIR}/cmake/bytes.cmake
  VERBATIM)
list(APPEND runtime_sources ${output})
add_library(understudy_runtime STATIC ${runtime_sources})
add_library(understudy::runtime ALIAS understudy_runtime)
target_include_directories(understudy_runtime PUBLIC include PRIVATE src ${PROJECT_BINARY_DIR}/embedded)
if(UNIX)
  target_link_libraries(understudy_runtime PUBLIC m)
endif()

if(UNDERSTUDY_LAB)
  include(cmake/lab.cmake)
endif()
if(UNDERSTUDY_LAB AND NOT WIN32)
  add_subdirectory(bindings/python)
endif()
if(UNDERSTUDY_LAB AND WIN32)
  include(cmake/windows/install.cmake)
elseif(UNDERSTUDY_INSTALL AND can_share)
  include(cmake/install.cmake)
endif()
if(UNDERSTUDY_LAB AND (UNDERSTUDY_TESTS OR UNDERSTUDY_BENCH))
  include(cmake/recast.cmake)
endif()
if(UNDERSTUDY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(UNDERSTUDY_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(UNDERSTUDY_BENCH)
  add_subdirectory(bench)
endif()
