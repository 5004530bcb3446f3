#include "fuzzers/mir/executable/InstructionSet.h"

// Register zero reads as the number zero in some operands.
#define BASE "g8rc_and_g8rc_nox0"
#define MEMORY "4242, %9:" BASE
#define BINARY(Class, Opcode)                                                  \
  "%0:" Class " = " Opcode " %1:" Class ", %2:" Class
#define FRAME(Opcode) Opcode " 32, 0, implicit-def dead $r1, implicit $r1;"

namespace rafuzz {

// Vectors and pairs both count their first doubleword as the high one. A
// condition register holds 1 for "less" and 0 otherwise.
const InstructionSet PowerPCInstructions = {
    .Constant = {"%0:g8rc = LI8 4242", MEANING(In.Imm)},
    .AddressOfMemory = {"%0:" BASE " = ADDI8 %stack.0, 0", MEANING(0)},
    .StoreWord = {"STD %1:g8rc, " MEMORY, MEANING(In.store(8))},
    .Decrement = {"%0:g8rc = ADDI8 %1:" BASE ", -1", MEANING(In.A - 1)},
    .Mix = {"%3:g8rc = MULLI8 %1:g8rc, 30011; %0:g8rc = ADD8 %3, %2:g8rc",
            MEANING(In.A * 30011 + In.B)},
    .BranchIfBelow = {"%3:crrc = CMPLD %1:g8rc, %2:g8rc; BCC 12, %3, %bb.0",
                      MEANING(In.A < In.B)},
    .BranchIfPositive = {"%3:crrc = CMPDI %1:g8rc, 0; BCC 44, %3, %bb.0",
                         MEANING(int64_t(In.A) > 0)},
    .Return =
        {"$x3 = COPY %1:g8rc; BLR8 implicit $lr8, implicit $rm, implicit $x3",
         MEANING(In.A)},
    .Digests =
        {
            {"%0:g8rc = EXTSW_32_64 %1:gprc", MEANING(int32_t(In.A))},
            {"%0:g8rc = SETBC8 %1.sub_lt:crrc", MEANING(In.A)},
            {"%3:g8rc = MULLI8 %1.sub_gp8_x0:g8prc, 3; %0:g8rc = ADD8 %3, "
             "%1.sub_gp8_x1",
             MEANING(3 * high(In.A) + low(In.A))},
            {"%3:g8rc = MFVSRD %1.sub_64:vsrc; %4:g8rc = MFVSRLD %1; %5:g8rc = "
             "MULLI8 %3, 3;"
             "%0:g8rc = ADD8 %5, %4",
             MEANING(3 * high(In.A) + low(In.A))},
        },
    .Others =
        {
            {"%0:g8rc = LIS8 4242", MEANING(In.Imm * 65536), INT16_MIN,
             INT16_MAX},
            {"%0:gprc = LI 4242", MEANING(In.Imm), INT16_MIN, INT16_MAX},
            {"%0:crrc = CMPLD %1:g8rc, %2:g8rc", MEANING(In.A < In.B)},
            {"%0:vsrc = MTVSRDD %1:" BASE ", %2:g8rc",
             MEANING(pair(In.A, In.B))},
            {"undef %0.sub_gp8_x0:g8prc = COPY %1:g8rc; %0.sub_gp8_x1 = COPY "
             "%2:g8rc",
             MEANING(pair(In.A, In.B))},
            {"%0:vsrc = XXLXORz", MEANING(0)},
            {"%0:vsrc = XXLEQVOnes", MEANING(~Bits(0))},

            {"%0:g8rc = COPY %1:g8rc", MEANING(In.A)},
            {"%0:g8prc = COPY %1:g8prc", MEANING(In.A)},
            {BINARY("g8rc", "ADD8"), MEANING(In.A + In.B)},
            {BINARY("g8rc", "SUBF8"), MEANING(In.B - In.A)},
            {BINARY("g8rc", "XOR8"), MEANING(In.A ^ In.B)},
            {BINARY("g8rc", "MULHDU"), MEANING(high(In.A * In.B))},
            {BINARY("gprc", "ADD4"), MEANING(In.A + In.B)},
            {BINARY("gprc", "MULLW"), MEANING(In.A * In.B)},
            {"%0:g8rc = ADDI8 %1:" BASE ", 4242", MEANING(In.A + In.Imm), -999,
             999},
            {"%0:g8rc = RLDICL %1:g8rc, 4242, 0",
             MEANING(rotl(low(In.A), In.Imm)), 1, 63},
            {"%0:g8rc = COPY %1:g8rc; %0 = RLDIMI %0, %2:g8rc, 0, 32",
             MEANING(In.A >> 32 << 32 | uint32_t(In.B))},
            {"%3:g8rc = NOR8 %1:" BASE
             ", %1; %0:g8rc = ISEL8 %1, %3, %2.sub_lt:crrc",
             MEANING(In.B ? In.A : ~In.A)},

            {"%0:gprc = COPY %1.sub_32:g8rc", MEANING(In.A)},
            {"%0:gprc = XOR %1:gprc, %2.sub_32:g8rc", MEANING(In.A ^ In.B)},
            {"%0:g8rc = COPY %1.sub_gp8_x0:g8prc", MEANING(high(In.A))},
            {"%0:g8rc = XOR8 %1:g8rc, %2.sub_gp8_x1:g8prc",
             MEANING(In.A ^ In.B)},
            {"%0:g8prc = COPY %1:g8prc; %0.sub_gp8_x1 = ADD8 %0.sub_gp8_x1, "
             "%2:g8rc",
             MEANING(pair(high(In.A), In.A + In.B))},
            {"%0:g8prc = COPY %1:g8prc; %0.sub_gp8_x0 = COPY %2:g8rc",
             MEANING(pair(In.B, In.A))},
            {"%0:g8prc = COPY %1:g8prc; %0.sub_gp8_x1 = LI8 4242",
             MEANING(pair(high(In.A), In.Imm)), -99, 99},

            {BINARY("vsrc", "XXLXOR"), MEANING(In.A ^ In.B)},
            {BINARY("vsrc", "XXPERMDI") ", 2", MEANING(pair(In.A, high(In.B)))},
            {BINARY("vrrc", "VSUBUDM"),
             MEANING(pair(high(In.A) - high(In.B), In.A - In.B))},
            {"%0:g8rc = MFVSRD %1.sub_64:vsrc", MEANING(high(In.A))},

            {"%0:g8rc = LD " MEMORY, MEANING(In.load(8)), 0, MemoryBytes - 8,
             4},
            {"%0:gprc = LHZ " MEMORY, MEANING(In.load(2)), 0, MemoryBytes - 2},
            {"%0:vsrc = LXV " MEMORY, MEANING(In.load(16)), 0, MemoryBytes - 16,
             16},
            {"STD %1:g8rc, " MEMORY, MEANING(In.store(8)), 0, MemoryBytes - 8,
             4},
            {"STB %1:gprc, " MEMORY, MEANING(In.store(1)), 0, MemoryBytes - 1},

            {FRAME(
                 "ADJCALLSTACKDOWN") "$x3 = COPY %1:g8rc; $x4 = COPY %2:g8rc;"
                                     "BL8_NOP &rafuzz_mix, csr_svr464_vsrp, "
                                     "implicit-def dead $lr8, implicit $rm, "
                                     "implicit $x3, implicit $x4, implicit-def "
                                     "$r1, implicit-def $x3;" FRAME(
                                         "ADJCALLSTACKUP") "%0:g8rc = COPY $x3",
             callMix},
        },
};

} // namespace rafuzz
