# The runner's i386 half.

        .include "Common.s"
        .include "X86.s"

        .macro system name, number
        function \name
        pusha
        .set offset, 36
        .irp reg, ebx, ecx, edx, esi, edi, ebp
        mov offset(%esp), %\reg
        .set offset, offset + 4
        .endr
        mov $\number, %eax
        int $0x80
        mov %eax, 28(%esp)
        popa
        ret
        .endm

        .macro transfer move, area
        transferEach \move, \area, ebx, ebp, esi, edi
        .endm

# Overwrites every volatile register but %eax and %edx.
        .macro poison
        mov $0x7ff4a5a5, %ecx
        vmovd %ecx, %xmm0
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vpbroadcastd %xmm0, %ymm\n
        .endr
        cmpb $0, RafuzzHasAVX512
        je 1f
        poisonMasks
1:
        .endm

        .text
        function _start
        call rafuzzServe

        systemCalls 3, 4, 192, 104, 172, 174, 186, 252

        function rafuzzEnter
        sub $28, %esp
        transfer store, %esp
        mov 36(%esp), %eax
        transfer fetch, %eax
        poison
        mov %ecx, %eax
        mov %ecx, %edx
        call *32(%esp)
        mov 40(%esp), %ecx
        transfer store, %ecx
        transfer fetch, %esp
        add $28, %esp
        ret

# The arguments' stack slots belong to the callee too.
        function rafuzz_mix
        mov $31, %eax
        mull 4(%esp)
        imul $31, 8(%esp), %ecx
        add %ecx, %edx
        add 12(%esp), %eax
        adc 16(%esp), %edx
        poison
        vmovdqu %xmm0, 4(%esp)
        ret
