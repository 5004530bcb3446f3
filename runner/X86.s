# What i386.s and x86_64.s share.

        .macro store reg, place
        mov \reg, \place
        .endm

        .macro fetch reg, place
        mov \place, \reg
        .endm

# Stores or fetches the registers. Each has eight bytes of the save area.
        .macro transferEach move, area, registers:vararg
        .set offset, 0
        .irp reg, \registers
        \move %\reg, offset(\area)
        .set offset, offset + 8
        .endr
        .endm

        .macro poisonMasks
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        kmovw %ecx, %k\n
        .endr
        .endm
