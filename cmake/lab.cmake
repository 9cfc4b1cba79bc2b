# The lab library and the understudy command.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET jansson qhull_r expat yaml-0.1 libpng zlib libzstd
                  sqlite3 nettle libmicrohttpd libseccomp libzip lua5.4 libutf8proc)
pkg_check_modules(popt REQUIRED IMPORTED_TARGET popt)
find_library(csv_library csv REQUIRED)
find_path(csv_include csv.h REQUIRED)

include(cmake/built_in.cmake)

file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS src/lab/*.c)
# Which of these runs is chosen when the program does.
set(vectors ${PROJECT_SOURCE_DIR}/src/lab/maths/vectors)
set_source_files_properties(${vectors}/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-fno-lto")
set_source_files_properties(${vectors}/avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512f;-fno-lto")
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(REMOVE_ITEM lab_sources ${vectors}/avx2.c ${vectors}/avx512.c)
endif()
add_library(understudy_lab STATIC ${lab_sources} ${built_in_source})
target_include_directories(understudy_lab PUBLIC src PRIVATE ${csv_include})
target_compile_definitions(understudy_lab PUBLIC _GNU_SOURCE US_VERSION="${PROJECT_VERSION}")
set(lab_libraries PkgConfig::libraries ${csv_library} Threads::Threads)
target_link_libraries(understudy_lab PUBLIC understudy_runtime ${lab_libraries})

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(understudy ${cli_sources})
target_link_libraries(understudy PRIVATE understudy_lab PkgConfig::popt)
