# The runner's half for 64-bit PowerPC, in either byte order. The runner follows
# the ELFv2 ABI, and programs may follow ELFv1.

        .abiversion 2
        .include "Common.s"
        .include "PowerPC.s"

        .macro transferVectors area, vector
        .irp n, 52,53,54,55,56,57,58,59,60,61,62,63
        \vector \n, 288 + (\n - 52) * 16(\area)
        .endr
        .endm

# Overwrites every volatile register but r3, r12 and the count register. Of
# vs14-vs31 the ABI preserves only the first doubleword.
        .macro poison
        lis 0, 0x7ff4
        ori 0, 0, 0xa5a5
        rldimi 0, 0, 32, 0
        .irp n, 4,5,6,7,8,9,10,11
        mr \n, 0
        .endr
        mtcrf 0xc7, 0
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13
        mtvsrdd \n, 4, 4
        .endr
        .irp n, 32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51
        mtvsrdd \n, 4, 4
        .endr
        .irp n, 14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        xxmrghd \n, \n, 0
        .endr
        .endm

        .text
        function _start
        lis 2, .TOC.@ha
        addi 2, 2, .TOC.@l
        clrrdi 1, 1, 4
        stdu 1, -32(1)
        bl rafuzzServe
        nop

# The first 112 bytes of the frame are for an ELFv1 callee.
        function rafuzzEnter
        mflr 0
        std 0, 16(1)
        stdu 1, -624(1)
        std 2, 112(1)
        std 5, 120(1)
        mr 2, 6
        addi 6, 1, 128
        save 6, std, stxv
        load 4, ld, lxv
        save 4, std, stxv
        mr 12, 3
        mtctr 12
        poison
        bctrl
        ld 2, 112(1)
        ld 5, 120(1)
        save 5, std, stxv
        addi 6, 1, 128
        load 6, ld, lxv
        addi 1, 1, 624
        ld 0, 16(1)
        mtlr 0
        blr

        function rafuzz_mix
        mulli 3, 3, 31
        add 3, 3, 4
        poison
        mr 12, 0
        mtctr 0
        blr
