# The LLVM under test: the installed one, or the user's own build. The driver
# and the compiler plugin are always built against the installed one.

set(RAFUZZ_LLVM_BUILD "" CACHE PATH "The build folder of your own LLVM")
set(RAFUZZ_LLVM_SOURCE "" CACHE PATH
    "The folder that holds llvm/lib of the installed LLVM; scripts/rafuzz fetches it")
set(RAFUZZ_LLVM_PACKAGE "" CACHE STRING "The version of llvm-22-dev, if its source was fetched")
find_program(RAFUZZ_LLVM_CONFIG llvm-config-22 REQUIRED)

function(llvm_config variable)
  execute_process(COMMAND "${config_program}" --link-static ${ARGN}
                  OUTPUT_VARIABLE value OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${value}" PARENT_SCOPE)
endfunction()

set(config_program "${RAFUZZ_LLVM_CONFIG}")
llvm_config(LLVM_INCLUDE_DIR --includedir)
llvm_config(LLVM_LIBRARY_DIR --libdir)
llvm_config(COMPILER_TOOLS_DIR --bindir)
set(subject_flags "-isystem \"${LLVM_INCLUDE_DIR}\"")
set(system_libraries "-lz -lzstd")

if(RAFUZZ_LLVM_BUILD)
  set(config_program "${RAFUZZ_LLVM_BUILD}/bin/llvm-config")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${config_program}")
  load_cache("${RAFUZZ_LLVM_BUILD}" READ_WITH_PREFIX user_ LLVM_SOURCE_DIR)
  cmake_path(GET user_LLVM_SOURCE_DIR PARENT_PATH RAFUZZ_LLVM_SOURCE)
  llvm_config(system_libraries --system-libs support)
  llvm_config(preprocessor_flags --cppflags)
  string(REGEX MATCHALL " -D[^ ]+" definitions " ${preprocessor_flags}")
  string(CONCAT subject_flags "-isystem \"${user_LLVM_SOURCE_DIR}/include\" "
                "-isystem \"${RAFUZZ_LLVM_BUILD}/include\"" ${definitions})
endif()

if(NOT EXISTS "${RAFUZZ_LLVM_SOURCE}/llvm/lib/CodeGen/RegAllocGreedy.cpp")
  message(FATAL_ERROR "'${RAFUZZ_LLVM_SOURCE}' has no LLVM source. Run scripts/rafuzz, or see docs/setup.md.")
endif()
llvm_config(LLVM_VERSION --version)
if(LLVM_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "rafuzz needs LLVM 22 or later, not ${LLVM_VERSION}.")
endif()
llvm_config(LLVM_TOOLS_BINARY_DIR --bindir)
llvm_config(LLVM_TARGETS --targets-built)

# Both change what the libraries hold, so all code linked with them must agree.
llvm_config(has_assertions --assertion-mode)
llvm_config(has_rtti --has-rtti)
if(has_assertions)
  string(APPEND subject_flags " -UNDEBUG")
else()
  string(APPEND subject_flags " -DNDEBUG")
endif()
if(NOT has_rtti)
  string(APPEND subject_flags " -fno-rtti")
endif()

# Of each target, only what llc needs too.
llvm_config(available --components)
string(TOLOWER "${LLVM_TARGETS}" targets)
string(REPLACE " " "|" targets "${targets}")
separate_arguments(available)
list(FILTER available INCLUDE REGEX "^(${targets})(asmparser|codegen)$")
set(components ${available} codegen fuzzercli fuzzmutate irreader jitlink mirparser passes plugins)
llvm_config(libraries --libs ${components})
llvm_config(library_folder --libdir)

# The driver builds each variant's programs with these.
file(CONFIGURE OUTPUT lib/llvm-flags.rsp CONTENT "${subject_flags}\n")
file(CONFIGURE OUTPUT lib/llvm-libraries.rsp
     CONTENT "-L \"${library_folder}\" ${libraries} ${system_libraries}\n")
separate_arguments(libraries)
list(TRANSFORM libraries REPLACE "^-l(.*)" "${library_folder}/lib\\1.a")
list(JOIN libraries "\"\n\"" archives)
file(CONFIGURE OUTPUT lib/llvm-archives.rsp CONTENT "\"${archives}\"\n")
file(CONFIGURE OUTPUT lib/cxx-compiler.txt CONTENT "${CMAKE_CXX_COMPILER}\n")
add_custom_command(OUTPUT lib/llvm-libraries.stamp DEPENDS ${libraries} lib/llvm-libraries.rsp
                   COMMAND "${CMAKE_COMMAND}" -E touch lib/llvm-libraries.stamp)
add_custom_target(llvm-libraries DEPENDS lib/llvm-libraries.stamp)

# Makes a target see the subject's headers instead of the installed ones.
function(compile_for_subject target)
  if(RAFUZZ_LLVM_BUILD)
    get_target_property(folders ${target} INCLUDE_DIRECTORIES)
    list(REMOVE_ITEM folders "${LLVM_INCLUDE_DIR}")
    # A variant that patches one of LLVM's headers sets RAFUZZ_PATCHED_HEADERS.
    list(PREPEND folders ${RAFUZZ_PATCHED_HEADERS})
    set_target_properties(${target} PROPERTIES INCLUDE_DIRECTORIES "${folders}")
    target_compile_options(${target} PRIVATE "SHELL:${subject_flags}" -w)
  endif()
endfunction()
