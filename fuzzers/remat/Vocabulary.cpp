#include "fuzzers/remat/Vocabulary.h"

namespace rafuzz {

static const Vocabulary Vocabularies[] = {
    {.Target = "x86_64",
     .Word = "gr64_nosp",
     // MOV32r0 is repeated as another instruction where the flags are live.
     .Constants = {"{0} = MOV64ri32 4242",
                   "undef %0.sub_32bit:gr64_nosp = MOV32r0 implicit-def dead "
                   "$eflags"},
     .Derived = {"{0} = LEA64r {1}, 1, $noreg, 4242, $noreg",
                 "{0} = LEA64r {1}, 2, {2}, 4242, $noreg"},
     .Unrepeatable = {"{0} = MOV64rm {1}, 1, $noreg, 0, $noreg",
                      "{0} = IMUL64rri32 {1}, 4242, implicit-def dead $eflags"},
     .Consumers = {"MOV64mr {1}, 1, $noreg, 0, $noreg, {2}",
                   "CMP64ri32 {1}, 4242, implicit-def $eflags;"
                   "SETCCm {2}, 1, $noreg, 0, $noreg, 2, implicit $eflags"}},

    {.Target = "ppc64le",
     .Word = "g8rc_and_g8rc_nox0",
     .Tuple = "g8prc_with_sub_32_in_gprc_nor0",
     .Parts = {"sub_gp8_x0", "sub_gp8_x1"},
     .Constants = {"{0} = LI8 4242", "{0} = LIS8 4242"},
     .Derived = {"{0} = ADDIStocHA8 {1}, 4242", "{0} = ADDItocL8 {1}, 4242"},
     .Unrepeatable = {"{0} = LD 0, {1}", "{0} = ADD8 {1}, {2}"},
     .Consumers = {"STD {1}, 0, {2}"}},

    {.Target = "riscv64",
     .Word = "gpr",
     // No tuple: RV64 spills its register pairs with instructions of RV32.
     .Constants = {"{0} = LUI 4242", "{0} = ADDI $x0, 4242"},
     .Derived = {"{0} = ADDI {1}, 4242", "{0} = XORI {1}, 4242"},
     .Unrepeatable = {"{0} = LD {1}, 0", "{0} = ADD {1}, {2}"},
     .Consumers = {"SD {1}, {2}, 0"}},

    {.Target = "amdgcn",
     .Word = "vgpr_32",
     .Tuple = "vreg_96",
     .Parts = {"sub0", "sub1", "sub2"},
     .Constants = {"{0} = V_MOV_B32_e32 4242, implicit $exec"},
     .Derived = {"{0} = V_NOT_B32_e32 {1}, implicit $exec",
                 "{0} = V_ADD_U32_e32 {1}, {2}, implicit $exec"},
     .Unrepeatable = {"{0} = DS_READ_B32_gfx9 {1}, 0, 0, implicit $exec",
                      "{0} = V_ADD_CO_U32_e32 {1}, {2}, implicit-def dead "
                      "$vcc, implicit $exec"},
     .Consumers = {"DS_WRITE_B32_gfx9 {1}, {2}, 0, 0, implicit $exec"}},
};

const Vocabulary *findVocabulary(const TargetSpec &Spec) {
  for (const Vocabulary &V : Vocabularies)
    if (V.Target == Spec.Name)
      return &V;
  return nullptr;
}

} // namespace rafuzz
