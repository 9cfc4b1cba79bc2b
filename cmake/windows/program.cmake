# What understudy.exe takes beside the lab's own sources. It holds every library but those of Windows.

enable_language(RC)
pkg_check_modules(windows REQUIRED tre)
include_directories(SYSTEM ${windows_prefix}/include ${windows_prefix}/include/tre)
# Version 1903 of Windows 10 is the first that gives a program its arguments in UTF-8.
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN YAML_DECLARE_STATIC XML_STATIC)
# GCC takes the stack to be aligned for wide vectors, which on Windows it is not (GCC bug 54412).
set(wide_options -Wa,-muse-unaligned-vector-move)
# The stack is as large as on Linux.
add_link_options(-static -s LINKER:--stack,8388608,--gc-sections,--no-insert-timestamp)
set(system_libraries ${assimp_LINK_LIBRARIES} ${windows_LINK_LIBRARIES} ${windows_prefix}/lib/libicu-uc.a
                     ${windows_prefix}/lib/libzlib.a ws2_32 bcrypt shlwapi)
string(PREPEND CMAKE_C_STANDARD_LIBRARIES "-lstdc++ ")
set(program_resources cmake/windows/program.rc)
set_source_files_properties(${program_resources} PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/cmake/windows)
