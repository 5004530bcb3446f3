// The runner's AArch64 half.

        .include "Common.s"
        .arch_extension sve

        .macro system name, number
        function \name
        mov x8, \number
        svc 0
        ret
        .endm

// The save area holds x19-x29 and d8-d15, in 152 bytes.
        .macro transfer opcode, area
        .set offset, 0
        .irp reg, x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29, d8,d9,d10,d11,d12,d13,d14,d15
        \opcode \reg, [\area, offset]
        .set offset, offset + 8
        .endr
        .endm

        .macro poisonVector n
        dup z\n\().d, x1
        .endm

        .macro poisonUpperPart n
        mov v\n\().d[1], x1
        .endm

        .macro poisonPredicate n
        ptrue p\n\().h, vl3
        .endm

// Overwrites every volatile register but x0. Of z8-z15 the ABI preserves only
// the first doubleword.
        .macro poison
        mov x1, 0xa5a5
        movk x1, 0x7ff4, lsl 48
        .irp n, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18
        mov x\n, x1
        .endr
        cmp x1, 1
        .irp n, 0,1,2,3,4,5,6,7, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        poisonVector \n
        .endr
        .irp n, 8,9,10,11,12,13,14,15
        poisonUpperPart \n
        .endr
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        poisonPredicate \n
        .endr
        .endm

        .text
        function _start
        bl rafuzzServe

        systemCalls 63, 64, 222, 103, 167, 134, 132, 94

        function rafuzzEnter
        sub sp, sp, 176
        stp x2, x30, [sp, 160]
        transfer str, sp
        transfer ldr, x1
        poison
        blr x0
        ldp x2, x30, [sp, 160]
        transfer str, x2
        transfer ldr, sp
        add sp, sp, 176
        ret

        function rafuzz_mix
        mov x2, 31
        madd x0, x0, x2, x1
        poison
        ret
