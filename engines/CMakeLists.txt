find_library(RAFUZZ_AFL_DRIVER libAFLDriver.a PATH_SUFFIXES afl REQUIRED)
cmake_path(REPLACE_FILENAME RAFUZZ_AFL_DRIVER afl-compiler-rt.o OUTPUT_VARIABLE afl_runtime)
add_compile_options(-O2)
add_link_options(-static-libstdc++)

add_executable(rafuzz-libfuzzer FuzzTarget.cpp)
target_link_options(rafuzz-libfuzzer PRIVATE -fsanitize=fuzzer)

add_executable(rafuzz-afl FuzzTarget.cpp)
target_compile_definitions(rafuzz-afl PRIVATE RAFUZZ_AFL)
target_link_libraries(rafuzz-afl PRIVATE "${RAFUZZ_AFL_DRIVER}" "${afl_runtime}")
