# The libraries of which only a part is needed, or whose own builds do not cross to Windows.
# tools/windows-libraries unpacks their sources in SOURCES, and builds this.
cmake_minimum_required(VERSION 3.21)
project(windows_libraries C CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w -ffp-contract=off)

# library(PKG_CONFIG_NAME SOURCES globs... HEADERS globs... [INTO folder] [CFLAGS flags] [LIBS flags])
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 own "" "INTO;CFLAGS;LIBS" "SOURCES;HEADERS")
  list(TRANSFORM own_SOURCES PREPEND ${SOURCES}/)
  list(TRANSFORM own_HEADERS PREPEND ${SOURCES}/)
  file(GLOB sources ${own_SOURCES})
  file(GLOB headers ${own_HEADERS})
  add_library(${name} STATIC ${sources})
  install(TARGETS ${name})
  install(FILES ${headers} DESTINATION include/${own_INTO})
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc "Name: ${name}\nDescription: ${name}\nVersion: 99\n"
       "Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${own_CFLAGS}\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name} ${own_LIBS}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

library(zlib SOURCES zlib/*.c HEADERS zlib/zlib.h zlib/zconf.h)
library(csv SOURCES libcsv/libcsv.c HEADERS libcsv/csv.h)
target_include_directories(csv PRIVATE ${SOURCES}/libcsv)
library(qhull_r SOURCES qhull/src/libqhull_r/*.c HEADERS qhull/src/libqhull_r/*.h INTO libqhull_r)
library(libutf8proc SOURCES utf8proc/utf8proc.c HEADERS utf8proc/utf8proc.h CFLAGS -DUTF8PROC_STATIC)
target_compile_definitions(libutf8proc PRIVATE UTF8PROC_STATIC)
library(libzstd SOURCES libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c HEADERS libzstd/lib/zstd*.h)
target_compile_definitions(libzstd PRIVATE ZSTD_DISABLE_ASM)
library(sqlite3 SOURCES sqlite3/sqlite3.c HEADERS sqlite3/sqlite3.h)
library(lua5.4 SOURCES lua5.4/src/l*.c HEADERS lua5.4/src/lua*.h lua5.4/src/lauxlib.h)
set_source_files_properties(${SOURCES}/lua5.4/src/lua.c ${SOURCES}/lua5.4/src/luac.c PROPERTIES HEADER_FILE_ONLY ON)

# Of ICU: its converters, and its detection of encodings. Its data is two tables, and not 30 MB.
set(icu icu/source)
library(icu-uc SOURCES ${icu}/common/*.cpp HEADERS ${icu}/common/unicode/*.h INTO unicode
        CFLAGS -DU_STATIC_IMPLEMENTATION)
library(icu-i18n SOURCES ${icu}/i18n/cs*.cpp ${icu}/i18n/inputext.cpp ${icu}/i18n/ucln_in.cpp ${icu}/i18n/ucsdet.cpp
        HEADERS ${icu}/i18n/unicode/ucsdet.h INTO unicode LIBS -licu-uc)
file(GLOB icu_data ${SOURCES}/icu/icudt*_dat.c)
set_source_files_properties(${icu_data} PROPERTIES COMPILE_OPTIONS "-include;uchar.h")
target_sources(icu-uc PRIVATE ${icu_data})
foreach(part icu-uc icu-i18n)
  target_include_directories(${part} PRIVATE ${SOURCES}/${icu}/common ${SOURCES}/${icu}/i18n)
  target_compile_definitions(${part} PRIVATE U_STATIC_IMPLEMENTATION U_COMMON_IMPLEMENTATION U_I18N_IMPLEMENTATION
                             UCONFIG_NO_NORMALIZATION=1 UCONFIG_NO_SERVICE=1 UCONFIG_NO_FILE_IO=1)
endforeach()

# Of assimp: three importers, and none of the steps that follow an import.
set(assimp ${SOURCES}/assimp)
library(assimp SOURCES assimp/code/Common/*.cpp assimp/code/CApi/CInterfaceIOWrapper.cpp assimp/code/Material/*.cpp
        assimp/code/AssetLib/FBX/*.cpp assimp/code/AssetLib/Collada/*.cpp assimp/code/AssetLib/glTF*/*.cpp
        assimp/code/PostProcessing/ConvertToLHProcess.cpp assimp/code/PostProcessing/ProcessHelper.cpp
        assimp/code/PostProcessing/ScaleProcess.cpp assimp/code/PostProcessing/ArmaturePopulate.cpp assimp/code/PostProcessing/ValidateDataStructure.cpp
        zlib/contrib/minizip/unzip.c zlib/contrib/minizip/ioapi.c
        HEADERS assimp/include/assimp/*.h assimp/include/assimp/*.inl INTO assimp LIBS -lzlib)
foreach(part MAJOR MINOR PATCH)
  set(ASSIMP_VERSION_${part} 0)
endforeach()
set(GIT_COMMIT_HASH 0)
set(ASSIMP_PACKAGE_VERSION 0)
configure_file(${assimp}/revision.h.in revision.h)
configure_file(${assimp}/include/assimp/config.h.in assimp/config.h)
install(FILES ${PROJECT_BINARY_DIR}/assimp/config.h DESTINATION include/assimp)
install(DIRECTORY ${assimp}/include/assimp/Compiler DESTINATION include/assimp)
file(READ ${assimp}/code/Common/ImporterRegistry.cpp importers)
file(READ ${assimp}/code/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" unwanted "${importers} ${steps}")
list(FILTER unwanted EXCLUDE REGEX "_(FBX|COLLADA|GLTF[12]?)_|MAKELEFTHANDED|FLIP|GLOBALSCALE|ARMATURE|VALIDATEDS")
target_compile_definitions(assimp PRIVATE ${unwanted} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
                           RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS)
target_include_directories(assimp PRIVATE ${PROJECT_BINARY_DIR} ${assimp} ${assimp}/include ${assimp}/code
                           ${assimp}/contrib/rapidjson/include ${assimp}/contrib/pugixml/src ${SOURCES}/headers
                           ${SOURCES}/zlib ${SOURCES}/zlib/contrib/minizip)
