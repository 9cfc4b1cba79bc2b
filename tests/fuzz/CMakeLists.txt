add_executable(fuzz fuzz.c)
target_link_libraries(fuzz PRIVATE understudy_lab -fsanitize=fuzzer)
