# Settings that GCC's targets share with clang's. RAFUZZ_ROOT is the source
# directory, and RAFUZZ_OUTPUT the directory that holds bin/ and lib/.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_LINKER_TYPE LLD)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${RAFUZZ_OUTPUT}/lib")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${RAFUZZ_OUTPUT}/lib")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${RAFUZZ_OUTPUT}/bin")

# The base directory lets ccache serve a checkout at another path.
find_program(RAFUZZ_CCACHE ccache REQUIRED)
set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${RAFUZZ_ROOT}"
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${RAFUZZ_CCACHE}")

include_directories("${RAFUZZ_ROOT}")
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -fno-exceptions)
