find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The prover needs nothing of CodeGen, so it can be tested without a worker.
add_executable(rafuzz-tests ${sources} ../oracles/checker/Prover.cpp
               ../oracles/checker/Shortcuts.cpp)
target_precompile_headers(rafuzz-tests PRIVATE <support/PrecompiledSupport.h> <gtest/gtest.h>)
target_link_libraries(rafuzz-tests PRIVATE rafuzz-driver GTest::gtest_main)
add_dependencies(rafuzz-tests rafuzz)
gtest_discover_tests(rafuzz-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 1800)
add_test(NAME Slurm.RunsAnArrayWithARequeuedShard
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/slurm" $<TARGET_FILE:rafuzz>)
