cmake_minimum_required(VERSION 4.4)
project(rafuzz VERSION 0.1.0 LANGUAGES CXX)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "rafuzz needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

include(cmake/SubjectLLVM.cmake)

find_program(RAFUZZ_CLANG clang++-22 REQUIRED)
find_program(RAFUZZ_CSMITH csmith REQUIRED)
find_path(RAFUZZ_CSMITH_HEADERS safe_math.h PATH_SUFFIXES csmith REQUIRED)
find_program(RAFUZZ_PRLIMIT prlimit REQUIRED)
find_program(RAFUZZ_QEMU qemu-x86_64 REQUIRED)
cmake_path(GET RAFUZZ_QEMU PARENT_PATH RAFUZZ_QEMU_FOLDER)
configure_file(support/Paths.h.in generated/support/Paths.h @ONLY)

set(RAFUZZ_ROOT "${PROJECT_SOURCE_DIR}")
set(RAFUZZ_OUTPUT "${PROJECT_BINARY_DIR}")
include(cmake/CompilerSettings.cmake)

include(ExternalProject)
ExternalProject_Add(clang-targets
  SOURCE_DIR "${PROJECT_SOURCE_DIR}/cmake/clang" BINARY_DIR clang INSTALL_COMMAND "" BUILD_ALWAYS ON
  CMAKE_ARGS "-DCMAKE_CXX_COMPILER=${RAFUZZ_CLANG}" "-DLLVM_INCLUDE_DIR=${LLVM_INCLUDE_DIR}"
             "-DRAFUZZ_ROOT=${RAFUZZ_ROOT}" "-DRAFUZZ_OUTPUT=${RAFUZZ_OUTPUT}"
             "-DRAFUZZ_LLVM_SOURCE=${RAFUZZ_LLVM_SOURCE}")

# clang links the workers, and may default to an older libstdc++ than GCC's objects need.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.a
                OUTPUT_VARIABLE libstdcxx OUTPUT_STRIP_TRAILING_WHITESPACE)
configure_file("${libstdcxx}" lib/libstdc++.a COPYONLY)

add_compile_options(-fno-pie)
# -B selects LLVM 22's lld. The static libstdc++ lets the package run without GCC 16.
add_link_options(-no-pie -static-libstdc++ "-B${COMPILER_TOOLS_DIR}")
add_compile_definitions(NDEBUG)
include_directories(SYSTEM "${LLVM_INCLUDE_DIR}")
include_directories("${PROJECT_BINARY_DIR}/generated")

# What the driver shares with the workers, whose LLVM may be another.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp model/*.cpp)
add_library(rafuzz-base STATIC ${sources} worker/Protocol.cpp)
target_compile_options(rafuzz-base PRIVATE -O1)
target_precompile_headers(rafuzz-base PRIVATE <support/PrecompiledSupport.h>)
target_link_directories(rafuzz-base PUBLIC "${LLVM_LIBRARY_DIR}")
target_link_libraries(rafuzz-base PUBLIC -l:libLLVMSupport.a -l:libLLVMDemangle.a z zstd)

# All of a worker but the allocator itself, which the driver adds for each variant.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     allocator/*.cpp fuzzers/*.cpp model/*.cpp oracles/*.cpp support/*.cpp worker/*.cpp)
list(FILTER sources EXCLUDE REGEX
     "/(GreedyProbes|LineMarker|Quality|UpstreamEngine)\\.cpp$|/oracles/differential/")
add_library(rafuzz-worker STATIC ${sources})
target_compile_options(rafuzz-worker PRIVATE -O2)
target_precompile_headers(rafuzz-worker PRIVATE <support/PrecompiledCodeGen.h>)
compile_for_subject(rafuzz-worker)

set_source_files_properties(allocator/LocalLabels.cpp allocator/ParserTables.cpp
    allocator/PassNames.cpp PROPERTIES COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS driver/*.cpp oracles/differential/*.cpp
     oracles/quality/Quality.cpp)
list(FILTER sources EXCLUDE REGEX "/driver/Main\\.cpp$")
add_library(rafuzz-driver STATIC ${sources})
target_compile_options(rafuzz-driver PRIVATE -O1)
target_precompile_headers(rafuzz-driver REUSE_FROM rafuzz-base)
target_link_libraries(rafuzz-driver PUBLIC rafuzz-base)

add_executable(rafuzz driver/Main.cpp)
target_link_libraries(rafuzz PRIVATE rafuzz-driver)
add_dependencies(rafuzz llvm-libraries clang-targets rafuzz-worker)

include(cmake/Install.cmake)

# The tests pin what LLVM 22.1 does.
if(RAFUZZ_LLVM_BUILD)
  return()
endif()

function(add_benchmark name source)
  add_executable(${name} benchmarks/${source})
  target_link_libraries(${name} PRIVATE rafuzz-driver)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY benchmarks)
  add_dependencies(${name} rafuzz)
endfunction()
add_benchmark(rafuzz-checker-cost CheckerCost.cpp)
add_benchmark(rafuzz-limit Limit.cpp)
add_benchmark(rafuzz-plain-llc PlainLLC.cpp)

enable_testing()
add_subdirectory(tests)
