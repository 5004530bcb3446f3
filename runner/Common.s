# What the assembly files of all targets share. Runner.cpp says what each of
# their functions does.

        .macro function name
        .globl \name
        .type \name, %function
\name:
        .endm

# Takes the numbers of the system calls. The target defines `system`.
        .macro systemCalls read, write, mmap, setitimer, prctl, sigaction, sigaltstack, exit
        system rafuzzRead, \read
        system rafuzzWrite, \write
        system rafuzzMap, \mmap
        system rafuzzSetTimer, \setitimer
        system rafuzzControl, \prctl
        system rafuzzCatch, \sigaction
        system rafuzzSetSignalStack, \sigaltstack
        system rafuzzExit, \exit
        .endm
