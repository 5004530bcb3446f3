# An installed rafuzz has the build folder's bin/ and lib/, and beside them its
# source, from which it builds variants and the workers for --llvm-build.

set(home lib/rafuzz)
install(DIRECTORY "${PROJECT_BINARY_DIR}/bin" "${PROJECT_BINARY_DIR}/lib"
        DESTINATION ${home} USE_SOURCE_PERMISSIONS
        REGEX "/(rafuzz-tests|librafuzz-(base|driver)\\.a)$" EXCLUDE)
install(DIRECTORY allocator cmake corpus crashes driver engines fuzzers model oracles runner
                  scripts support worker
        DESTINATION ${home}/source USE_SOURCE_PERMISSIONS)
install(FILES CMakeLists.txt CMakePresets.json DESTINATION ${home}/source)
install(FILES CHANGELOG.md README.md DESTINATION share/doc/rafuzz)
install(DIRECTORY docs examples DESTINATION share/doc/rafuzz)
file(CREATE_LINK ../${home}/bin/rafuzz "${PROJECT_BINARY_DIR}/rafuzz-link" SYMBOLIC)
install(FILES "${PROJECT_BINARY_DIR}/rafuzz-link" DESTINATION bin RENAME rafuzz)

file(STRINGS scripts/packages.txt packages REGEX "^[^#]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
if(RAFUZZ_LLVM_PACKAGE)
  # The worker library is compiled against these very headers.
  list(TRANSFORM packages REPLACE "^llvm-22-dev$" "llvm-22-dev (= ${RAFUZZ_LLVM_PACKAGE})")
endif()
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_CONTACT "The rafuzz developers")
set(CPACK_PACKAGE_DESCRIPTION "It judges patches to the allocator, and shrinks and bisects its faults.")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Fuzzer for LLVM's greedy register allocator")
include(CPack)
