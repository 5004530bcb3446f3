# The targets that need clang: its own plugin, the cross-compiled runners and
# the fuzz targets. A CMake project has one C++ compiler, so they form their own.
cmake_minimum_required(VERSION 4.4)
project(rafuzz-clang-targets LANGUAGES CXX)
include(../CompilerSettings.cmake)

add_subdirectory("${RAFUZZ_ROOT}/allocator/plugin" plugin)

add_compile_options(-fno-pie)
add_link_options(-no-pie)
add_subdirectory("${RAFUZZ_ROOT}/runner" runner)
add_subdirectory("${RAFUZZ_ROOT}/engines" engines)

# Each variant compiles the probes itself. scripts/lint builds this for its warnings.
add_library(rafuzz-probes OBJECT EXCLUDE_FROM_ALL "${RAFUZZ_ROOT}/allocator/GreedyProbes.cpp")
target_compile_options(rafuzz-probes PRIVATE -O1 -fno-access-control -DNDEBUG)
target_include_directories(rafuzz-probes SYSTEM PRIVATE "${LLVM_INCLUDE_DIR}"
                           "${RAFUZZ_LLVM_SOURCE}/llvm/lib/CodeGen")
