# A target for each folder of seeds.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds seeds/*)
foreach(target ${targets})
  add_executable(fuzz_${target} fuzz.c)
  target_compile_definitions(fuzz_${target} PRIVATE TARGET="${target}")
  target_link_libraries(fuzz_${target} PRIVATE understudy_lab -fsanitize=fuzzer)
endforeach()
