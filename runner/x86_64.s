# The runner's x86_64 half.

        .include "Common.s"
        .include "X86.s"

        .macro system name, number
        function \name
        mov %rcx, %r10
        mov $\number, %eax
        syscall
        ret
        .endm

        .macro transfer move, area
        transferEach \move, \area, rbx, rbp, r12, r13, r14, r15
        .endm

# Overwrites every volatile register but %rax.
        .macro poison
        movabs $0x7ff4a5a5a5a5a5a5, %rcx
        .irp reg, rdx, rsi, rdi, r8, r9, r10, r11
        mov %rcx, %\reg
        .endr
        vmovq %rcx, %xmm0
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        vpbroadcastq %xmm0, %ymm\n
        .endr
        cmpb $0, RafuzzHasAVX512(%rip)
        je 1f
        .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        vpbroadcastq %xmm0, %zmm\n
        .endr
        poisonMasks
1:
        .endm

        .text
        function _start
        call rafuzzServe

        systemCalls 0, 1, 9, 38, 157, 13, 131, 231

        function rafuzzEnter
        movq $0, RafuzzStackMaps(%rip)
        sub $56, %rsp
        transfer store, %rsp
        mov %rdx, 48(%rsp)
        transfer fetch, %rsi
        mov %rdi, %rax
        poison
        call *%rax
        mov 48(%rsp), %rdx
        transfer store, %rdx
        transfer fetch, %rsp
        add $56, %rsp
        ret

        function rafuzz_mix
        imul $31, %rdi, %rax
        add %rsi, %rax
        poison
        ret

# Gives the collector the caller's registers, as a Frame of gc/Collector.cpp,
# and takes the callee-saved ones back from there.
        .macro statepoint name, handler
        function \name
        sub $136, %rsp
        mov %rdi, %rax
        poison
        .set offset, 0
        .irp reg, rcx, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8, r9, r10, r11, r12, r13, r14, r15
        mov %\reg, offset(%rsp)
        .set offset, offset + 8
        .endr
        addq $144, 56(%rsp)
        mov %rax, %rdi
        mov %rsp, %rsi
        call \handler
        mov 24(%rsp), %rbx
        mov 48(%rsp), %rbp
        .irp n, 12, 13, 14, 15
        mov 8 * \n(%rsp), %r\n
        .endr
        add $136, %rsp
        poison
        ret
        .endm

        statepoint rafuzz_gc_new, rafuzzNew
        statepoint rafuzz_gc_poll, rafuzzPoll

        function rafuzz_gc_start
        jmp rafuzzStartHeap
