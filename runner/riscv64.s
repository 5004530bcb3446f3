# The runner's RISC-V half, for the LP64D ABI.

        .include "Common.s"
        .option arch, +v

        .macro system name, number
        function \name
        li a7, \number
        ecall
        ret
        .endm

# The save area holds s0-s11 and fs0-fs11, in 192 bytes.
        .macro transfer area, integer, float
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11
        \integer s\n, \n * 8(\area)
        \float fs\n, 96 + \n * 8(\area)
        .endr
        .endm

# Overwrites every volatile register but a0, and the vector length and type.
        .macro poison
        li a1, 0x7ff4a5a5a5a5a5a5
        vsetvli t0, zero, e64, m8, ta, ma
        .irp n, 0, 8, 16, 24
        vmv.v.x v\n, a1
        .endr
        vsetivli zero, 1, e8, mf2, ta, ma
        .irp reg, a2,a3,a4,a5,a6,a7, t0,t1,t2,t3,t4,t5,t6
        mv \reg, a1
        .endr
        .irp reg, a0,a1,a2,a3,a4,a5,a6,a7, t0,t1,t2,t3,t4,t5,t6,t7,t8,t9,t10,t11
        fmv.d.x f\reg, a1
        .endr
        .endm

        .text
        function _start
        call rafuzzServe

        systemCalls 63, 64, 222, 103, 167, 134, 132, 94

        function rafuzzEnter
        addi sp, sp, -208
        sd a2, 192(sp)
        sd ra, 200(sp)
        transfer sp, sd, fsd
        transfer a1, ld, fld
        poison
        jalr a0
        ld a2, 192(sp)
        ld ra, 200(sp)
        transfer a2, sd, fsd
        transfer sp, ld, fld
        addi sp, sp, 208
        ret

        function rafuzz_mix
        li a2, 31
        mul a0, a0, a2
        add a0, a0, a1
        poison
        ret
