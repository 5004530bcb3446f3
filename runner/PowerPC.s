# What ppc.s and ppc64.s share. Each defines `transferVectors`.

        .macro system name, number
        function \name
        li 0, \number
        sc
        bnslr
        neg 3, 3
        blr
        .endm

# The save area holds r14-r31, f14-f31, v20-v31 and cr2-cr4, in 484 bytes.
        .macro transfer area, integer, float, vector
        .irp n, 14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        \integer \n, (\n - 14) * 8(\area)
        \float \n, 144 + (\n - 14) * 8(\area)
        .endr
        transferVectors \area, \vector
        .endm

        .macro save area, integer, vector
        transfer \area, \integer, stfd, \vector
        mfcr 0
        rlwinm 0, 0, 0, 8, 19
        stw 0, 480(\area)
        .endm

        .macro load area, integer, vector
        transfer \area, \integer, lfd, \vector
        lwz 0, 480(\area)
        mtcrf 0x38, 0
        .endm

        .text
        systemCalls 3, 4, 90, 104, 171, 173, 185, 234
