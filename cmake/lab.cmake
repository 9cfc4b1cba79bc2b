# The lab library and the understudy command.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET jansson qhull_r expat yaml-0.1 libpng zlib libzstd
                  sqlite3 nettle libutf8proc icu-uc icu-i18n)
pkg_check_modules(assimp REQUIRED assimp>=5.2)
pkg_check_modules(popt REQUIRED IMPORTED_TARGET popt)
find_library(csv_library csv REQUIRED)
find_path(csv_include csv.h REQUIRED)

set(lab ${PROJECT_SOURCE_DIR}/src/lab)
file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS ${lab}/*.c)
if(WIN32)
  include(cmake/windows/program.cmake)
  list(FILTER lab_sources EXCLUDE REGEX /platform/linux/)
else()
  list(FILTER lab_sources EXCLUDE REGEX /platform/windows/)
  # assimp is not linked, but loaded when a scene is read: by the name that the linker would have recorded.
  list(GET assimp_LINK_LIBRARIES 0 assimp_file)
  file(REAL_PATH ${assimp_file} assimp_file)
  string(REGEX MATCH "libassimp\\.so\\.([0-9]+)" assimp_name ${assimp_file})
  set(assimp_package libassimp${CMAKE_MATCH_1})
  set_source_files_properties(${lab}/levels/assimp/library.c PROPERTIES COMPILE_DEFINITIONS US_ASSIMP="${assimp_name}")
endif()
# All other sources see ISO C alone, so the compiler refuses a call to the system there.
file(GLOB_RECURSE platform_sources ${lab}/platform/*.c)
set_source_files_properties(${platform_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
# Which of these runs is chosen when the program does.
set(vectors ${lab}/maths/vectors)
set_source_files_properties(${vectors}/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-fno-lto;${wide_options}")
set_source_files_properties(${vectors}/avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512f;-fno-lto;${wide_options}")
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(REMOVE_ITEM lab_sources ${vectors}/avx2.c ${vectors}/avx512.c)
endif()

include(cmake/optional.cmake)
optional_part(sandbox LIBRARIES libseccomp libzip
              SOURCES platform/sandbox/core.c platform/sandbox/filter.c platform/sandbox/process.c
                      platform/sandbox/sandbox.c platform/sandbox/watch.c programs/zip.c
              ABSENT platform/sandbox/absent.c programs/zip_absent.c)
optional_part(server LIBRARIES libmicrohttpd
              SOURCES http/*.c study/server/*.c study/design/*.c studio/*/*.c
              ABSENT study/server/absent.c studio/server/absent.c)
optional_part(lua LIBRARIES lua5.4 SOURCES evolution/animat/script.c ABSENT evolution/animat/script_absent.c)

include(cmake/built_in.cmake)

# All but the optional parts. Whatever links it takes each of them, or its stand-in.
add_library(understudy_lab_core STATIC ${lab_sources} ${built_in_source})
target_include_directories(understudy_lab_core PUBLIC src PRIVATE ${csv_include} ${assimp_INCLUDE_DIRS})
target_compile_definitions(understudy_lab_core PUBLIC US_VERSION="${PROJECT_VERSION}")
set(lab_libraries PkgConfig::libraries ${csv_library} Threads::Threads ${CMAKE_DL_LIBS} ${system_libraries})
target_link_libraries(understudy_lab_core PUBLIC understudy_runtime ${lab_libraries})

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_library(understudy_cli OBJECT ${cli_sources})
target_link_libraries(understudy_cli PUBLIC understudy_lab_core PkgConfig::popt)
add_executable(understudy ${program_resources})
target_link_libraries(understudy PRIVATE understudy_cli ${chosen_parts})

# For tests and benchmarks, which may call the system themselves.
add_library(understudy_lab INTERFACE)
target_link_libraries(understudy_lab INTERFACE ${chosen_parts} understudy_lab_core)
target_compile_definitions(understudy_lab INTERFACE _GNU_SOURCE)
