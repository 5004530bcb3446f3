#include "fuzzers/mir/executable/InstructionSet.h"

#define FLAGS ", implicit-def dead $eflags"
#define MEMORY "%9:gr64, 1, $noreg, 4242, $noreg"
#define IN_PLACE(Class, Opcode)                                                \
  "%0:" Class " = COPY %1:" Class "; %0 = " Opcode " %0, %2:" Class FLAGS
#define FRAME(Opcode, Immediates)                                              \
  Opcode " " Immediates ", implicit-def dead $rsp" FLAGS                       \
         ", implicit-def dead $ssp, implicit $rsp, implicit $ssp;"

namespace rafuzz {

static Bits insert(Bits Into, Bits Value, unsigned Offset, unsigned Width) {
  Bits Mask = ((Bits(1) << Width) - 1) << Offset;
  return (Into & ~Mask) | (Value << Offset & Mask);
}

const InstructionSet X86Instructions = {
    .Constant = {"%0:gr64 = MOV64ri32 4242", MEANING(In.Imm)},
    .AddressOfMemory = {"%0:gr64 = LEA64r %stack.0, 1, $noreg, 0, $noreg",
                        MEANING(0)},
    .StoreWord = {"MOV64mr " MEMORY ", %1:gr64", MEANING(In.store(8))},
    .Decrement = {"%0:gr64 = COPY %1:gr64; %0 = DEC64r %0" FLAGS,
                  MEANING(In.A - 1)},
    .Mix = {"%0:gr64 = IMUL64rri32 %1:gr64, 1000003" FLAGS
            "; %0 = ADD64rr %0, %2:gr64" FLAGS,
            MEANING(In.A * 1000003 + In.B)},
    .BranchIfBelow = {"CMP64rr %1:gr64, %2:gr64, implicit-def $eflags;"
                      "JCC_1 %bb.0, 2, implicit $eflags",
                      MEANING(In.A < In.B)},
    .BranchIfPositive = {"TEST64rr %1:gr64, %1, implicit-def $eflags;"
                         "JCC_1 %bb.0, 15, implicit $eflags",
                         MEANING(int64_t(In.A) > 0)},
    .Return = {"$rax = COPY %1:gr64; RET 0, $rax", MEANING(In.A)},
    .Digests =
        {
            {"%0:gr64 = MOVSX64rr32 %1:gr32", MEANING(int32_t(In.A))},
            {"%0:gr64 = MOVZX64rr16 %1:gr16", MEANING(In.A)},
            {"%0:gr64 = MOVSX64rr8 %1:gr8", MEANING(int8_t(In.A))},
            {"%3:gr64 = VPEXTRQrri %1:vr128, 1; %4:gr64 = VMOVPQIto64rr %1;"
             "%0:gr64 = IMUL64rri32 %3, 3" FLAGS "; %0 = ADD64rr %0, %4" FLAGS,
             MEANING(3 * high(In.A) + low(In.A))},
        },
    .Others =
        {
            {"%0:gr64 = MOV64ri 4242", MEANING(In.Imm), INT64_MIN / 2,
             INT64_MAX / 2},
            {"%0:gr32 = MOV32ri 4242", MEANING(In.Imm), INT32_MIN, INT32_MAX},
            {"%0:gr32 = MOV32r0 implicit-def dead $eflags", MEANING(0)},
            {"%0:gr16 = COPY %1.sub_16bit:gr64_with_sub_8bit", MEANING(In.A)},
            {"%0:gr8 = COPY %1.sub_8bit:gr32", MEANING(In.A)},
            {"%0:vr128 = VMOV64toPQIrr %1:gr64", MEANING(In.A)},
            {"%0:vr128 = V_SET0", MEANING(0)},
            {"%0:vr128 = V_SETALLONES", MEANING(~Bits(0))},

            {"%0:gr64 = COPY %1:gr64", MEANING(In.A)},
            {"%0:vr128 = COPY %1:vr128", MEANING(In.A)},
            {IN_PLACE("gr64", "ADD64rr"), MEANING(In.A + In.B)},
            {IN_PLACE("gr64", "SUB64rr"), MEANING(In.A - In.B)},
            {IN_PLACE("gr64", "XOR64rr"), MEANING(In.A ^ In.B)},
            {IN_PLACE("gr32", "ADD32rr"), MEANING(In.A + In.B)},
            {IN_PLACE("gr32", "IMUL32rr"), MEANING(In.A * In.B)},
            {IN_PLACE("gr16", "SUB16rr"), MEANING(In.A - In.B)},
            {IN_PLACE("gr8", "XOR8rr"), MEANING(In.A ^ In.B)},
            {"%0:gr64 = COPY %1:gr64; %0 = ROL64ri %0, 4242" FLAGS,
             MEANING(rotl(low(In.A), In.Imm)), 1, 63},
            {"%0:gr64 = LEA64r %1:gr64, 4, %2:gr64_nosp, 4242, $noreg",
             MEANING(In.A + 4 * In.B + In.Imm), -99, 99},
            {"%0:gr64 = COPY %1:gr64; $cl = COPY %2:gr8;"
             "%0 = ROL64rCL %0" FLAGS ", implicit $cl",
             MEANING(rotl(low(In.A), In.B % 64))},
            {"$rax = COPY %1:gr64; MUL64r %2:gr64, implicit-def dead $rax, "
             "implicit-def $rdx" FLAGS ", implicit $rax; %0:gr64 = COPY $rdx",
             MEANING(high(In.A * In.B))},
            {"%0:gr64 = COPY %1:gr64; CMP64rr %0, %2:gr64, implicit-def "
             "$eflags;"
             "%0 = CMOV64rr %0, %2, 2, implicit $eflags",
             MEANING(std::max(In.A, In.B))},
            {"CMP32rr %1:gr32, %2:gr32, implicit-def $eflags; %0:gr8 = SETCCr "
             "2, implicit $eflags",
             MEANING(In.A < In.B)},

            {"%0:gr32 = COPY %1.sub_32bit:gr64_with_sub_8bit", MEANING(In.A)},
            {"%0:gr32_norex = MOVZX32rr8_NOREX %1.sub_8bit_hi:gr32_abcd",
             MEANING(In.A >> 8 & 0xff)},
            {"%0:gr32 = COPY %1:gr32; %0 = SUB32rr %0, "
             "%2.sub_32bit:gr64_with_sub_8bit" FLAGS,
             MEANING(In.A - In.B)},
            {"%0:gr64_with_sub_8bit = COPY %1:gr64; %0.sub_16bit = COPY "
             "%2:gr16",
             MEANING(insert(In.A, In.B, 0, 16))},
            {"%0:gr64_with_sub_8bit = COPY %1:gr64; %0.sub_8bit = ADD8rr "
             "%0.sub_8bit, %2:gr8" FLAGS,
             MEANING(insert(In.A, In.A + In.B, 0, 8))},
            {"%0:gr32_abcd = COPY %1:gr32; %0.sub_8bit_hi = MOV8rr_NOREX "
             "%2:gr8_norex",
             MEANING(insert(In.A, In.B, 8, 8))},

            {"%0:vr128 = VPXORrr %1:vr128, %2:vr128", MEANING(In.A ^ In.B)},
            {"%0:vr128 = VPSUBQrr %1:vr128, %2:vr128",
             MEANING(pair(high(In.A) - high(In.B), In.A - In.B))},
            {"%0:vr128 = VPINSRQrri %1:vr128, %2:gr64, 1",
             MEANING(pair(In.B, In.A))},
            {"%0:gr64 = VPEXTRQrri %1:vr128, 1", MEANING(high(In.A))},

            {"%0:gr64 = MOV64rm " MEMORY, MEANING(In.load(8)), 0,
             MemoryBytes - 8},
            {"%0:gr32 = MOVZX32rm16 " MEMORY, MEANING(In.load(2)), 0,
             MemoryBytes - 2},
            {"%0:vr128 = VMOVDQUrm " MEMORY, MEANING(In.load(16)), 0,
             MemoryBytes - 16},
            {"MOV64mr " MEMORY ", %1:gr64", MEANING(In.store(8)), 0,
             MemoryBytes - 8},
            {"MOV8mr " MEMORY ", %1:gr8", MEANING(In.store(1)), 0,
             MemoryBytes - 1},

            {FRAME("ADJCALLSTACKDOWN64",
                   "0, 0, 0") "$rdi = COPY %1:gr64; $rsi = COPY %2:gr64;"
                              "CALL64pcrel32 &rafuzz_mix, csr_64, implicit "
                              "$rsp, implicit $ssp, implicit $rdi, "
                              "implicit $rsi, implicit-def $rsp, implicit-def "
                              "$ssp, implicit-def $rax;" FRAME(
                                  "ADJCALLSTACKUP64",
                                  "0, 0") "%0:gr64 = COPY $rax",
             callMix},
        },
};

} // namespace rafuzz
