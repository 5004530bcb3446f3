#include "fuzzers/ir/AsmDialect.h"
#include "llvm/ADT/StringSwitch.h"

namespace rafuzz {

static const AsmDialect X86With64Bits = {
    {"r", "r", "q", "Q", "R"},
    {"x"},
    {{"movq $1, $0; subq $2, $0", "=&r,r,r,~{flags}"},
     {"addq $2, $0", "=r,0,r,~{flags}"},
     {"mulq $2", "={ax},0,r,~{rdx},~{flags}"},
     {"xorq $2, $0; movq $0, %rbx; movq $0, %rsi; movq $0, %r12",
      "=Q,0,R,~{rbx},~{rsi},~{r12},~{flags}"}}};

static const AsmDialect X86With32Bits = {
    {"r", "r", "q"},
    {"x"},
    {{"movl $1, $0; subl $2, $0", "=&r,r,r,~{flags}"},
     {"addl $2, $0", "=r,0,r,~{flags}"},
     {"mull $2", "={ax},0,r,~{edx},~{flags}"},
     {"xorl $2, $0; movl $0, %ebx; movl $0, %edi",
      "=q,0,r,~{ebx},~{edi},~{flags}"}}};

static AsmDialect powerPC(StringRef InRegister5) {
  return {{"r", "b"},
          {"f"},
          {{"mr $0, $1; sub $0, $0, $2", "=&r,r,r"},
           {"addi $0, $1, 7; xor $0, $0, $2", "=&b,b,r"},
           {"add $0, $0, $2", InRegister5},
           {"xor $0, $1, $2; mr 4, $0; mr 14, $0; cmpw 2, $0, $0",
            "=r,r,r,~{r4},~{r14},~{cr2}"}}};
}
static const AsmDialect PPC64 = powerPC("={x5},0,r"),
                        PPC32 = powerPC("={r5},0,r");

static const AsmDialect AArch64 = {
    {"r"},
    {"w"},
    {{"mov $0, $1; sub $0, $0, $2", "=&r,r,r"},
     {"add $0, $0, $2", "=r,0,r"},
     {"add $0, $0, $2", "={x9},0,r"},
     {"eor $0, $1, $2; mov x8, $0; mov x19, $0; fmov d8, $0; cmp $0, 0",
      "=r,r,r,~{x8},~{x19},~{d8},~{cc}"}}};

static const AsmDialect RISCV = {
    {"r", "r", "^cr"},
    {"f", "^cf"},
    {{"mv $0, $1; sub $0, $0, $2", "=&r,r,r"},
     {"c.xor $0, $2", "=^cr,0,^cr"},
     {"add $0, $0, $2", "={x11},0,r"},
     {"xor $0, $1, $2; mv a2, $0; mv s1, $0; fmv.d.x fs0, $0",
      "=r,r,r,~{x12},~{x9},~{f8}"}}};

const AsmDialect *findAsmDialect(const TargetSpec &Spec) {
  return StringSwitch<const AsmDialect *>(Spec.Name)
      .Case("x86_64", &X86With64Bits)
      .Case("i386", &X86With32Bits)
      .Cases({"ppc64le", "ppc64"}, &PPC64)
      .Case("ppc", &PPC32)
      .Case("aarch64", &AArch64)
      .Case("riscv64", &RISCV)
      .Default(nullptr);
}

} // namespace rafuzz
