# The runner's half for 32-bit PowerPC with AltiVec.

        .include "Common.s"
        .include "PowerPC.s"

        .macro transferVectors area, vector
        .irp n, 20,21,22,23,24,25,26,27,28,29,30,31
        li 0, 288 + (\n - 20) * 16
        \vector \n, \area, 0
        .endr
        .endm

# Overwrites every volatile register but r3, r4 and the count register.
        .macro poison
        lis 5, Poison@ha
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13
        lfd \n, Poison@l(5)
        .endr
        lwz 0, Poison@l(5)
        .irp n, 5,6,7,8,9,10,11,12
        mr \n, 0
        .endr
        mtcrf 0xc7, 0
        addic 0, 0, -1
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19
        vspltisb \n, -11
        .endr
        .endm

        .section .rodata
        .balign 8
Poison: .quad 0x7ff4a5a5a5a5a5a5

        .text
        function _start
        clrrwi 1, 1, 4
        stwu 1, -16(1)
        bl rafuzzServe

        function rafuzzEnter
        mflr 0
        stw 0, 4(1)
        stwu 1, -512(1)
        stw 5, 8(1)
        addi 6, 1, 16
        save 6, stw, stvx
        load 4, lwz, lvx
        save 4, stw, stvx
        mtctr 3
        poison
        mr 4, 0
        bctrl
        lwz 5, 8(1)
        save 5, stw, stvx
        addi 6, 1, 16
        load 6, lwz, lvx
        addi 1, 1, 512
        lwz 0, 4(1)
        mtlr 0
        blr

        function rafuzz_mix
        li 8, 31
        mullw 7, 3, 8
        mulhwu 9, 4, 8
        mullw 4, 4, 8
        add 3, 7, 9
        addc 4, 4, 6
        adde 3, 3, 5
        poison
        mtctr 0
        blr
