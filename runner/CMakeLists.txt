# The arguments after the assembly file are compiler flags.
function(add_runner name assembly)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  add_custom_command(OUTPUT ${name}.o DEPENDS ${assembly} Common.s PowerPC.s X86.s
                     COMMAND "${CMAKE_CXX_COMPILER}" ${ARGN} -Wno-unused-command-line-argument
                             -I "${folder}" -c "${folder}/${assembly}" -o ${name}.o)
  add_executable(runner-${name} Runner.cpp Library.cpp ${name}.o)
  target_compile_options(runner-${name} PRIVATE ${ARGN} -O2 -ffreestanding -nostdlibinc
                         -fno-stack-protector)
  # Programs are loaded just above, within reach of direct calls.
  target_link_options(runner-${name} PRIVATE ${ARGN} -nostdlib -static
                      -Wl,--image-base=0x10000000 -Wno-unused-command-line-argument)
  set_target_properties(runner-${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${RAFUZZ_OUTPUT}/lib")
endfunction()

add_runner(x86_64 x86_64.s --target=x86_64-linux-gnu -march=x86-64)
add_runner(i386 i386.s --target=i386-linux-gnu -march=pentium4)
add_runner(ppc64le ppc64.s --target=powerpc64le-linux-gnu -mcpu=pwr9)
add_runner(ppc64 ppc64.s --target=powerpc64-linux-gnu -mcpu=pwr9 -mabi=elfv2)
add_runner(ppc ppc.s --target=powerpc-linux-gnu -mcpu=7450)
add_runner(aarch64 aarch64.s --target=aarch64-linux-gnu)
add_runner(riscv64 riscv64.s --target=riscv64-linux-gnu -march=rv64gc)
target_sources(runner-x86_64 PRIVATE gc/Collector.cpp gc/StackMaps.cpp)
