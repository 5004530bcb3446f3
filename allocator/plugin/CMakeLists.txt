# It links nothing: clang, which loads it, has LLVM's code.
add_library(rafuzz-line-marker MODULE LineMarker.cpp)
target_compile_definitions(rafuzz-line-marker PRIVATE NDEBUG)
target_include_directories(rafuzz-line-marker SYSTEM PRIVATE "${LLVM_INCLUDE_DIR}")
set_target_properties(rafuzz-line-marker PROPERTIES PREFIX "")
