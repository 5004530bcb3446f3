// Functions of real instructions whose result depends on the values they keep.
// A value that leaves scope is first mixed into a running checksum. Each back
// edge has its own countdown, so every function returns.

#include "fuzzers/Flags.h"
#include "fuzzers/mir/executable/Program.h"

namespace rafuzz {
namespace {

class ProgramWriter {
public:
  ProgramWriter(const Workbench &Bench, unsigned Size, unsigned NumBlocks)
      : Bytes(Bench.Bytes), Set(*findInstructionSet(Bench.Spec)), Size(Size),
        Flow(Bytes, NumBlocks),
        Code(createMachineFunction(Bench, /*HasInlineAsm=*/false), Flow,
             Bench.Spec),
        Word(Code.classOf(Set.Mix, 0)) {
    unsigned Stress = stressOf(Bench.Input);
    Pressure = (Stress ? Stress : 16) * Bytes.between(3, 10) / 4;
    Redefinitions = Bytes.between(10, 60);
    unsigned Share = Bytes.pick({100U, 50U, 25U});
    for (const Operation &Op : Set.Others)
      if (Menu.empty() || Bytes.percent(Share))
        Menu.push_back(&Op);
  }

  uint64_t write();

private:
  void writePrologue();
  void writeOperation(const Operation &Op);
  void writeEnding();
  Register findInScope(const TargetRegisterClass *Class);
  Register obtain(const TargetRegisterClass *Class);
  Register create(const TargetRegisterClass *Class);
  Program::Operands drawOperands(const Operation &Op);
  void mixIntoChecksum(Register Variable);

  ByteSource &Bytes;
  const InstructionSet &Set;
  unsigned Size;
  ControlFlow Flow;
  Program Code;
  const TargetRegisterClass *Word;
  unsigned Pressure, Redefinitions;
  SmallVector<const Operation *> Menu;

  std::vector<Register> Scope;
  Register Checksum;
  DenseMap<unsigned, Register> Countdowns;
};

} // namespace

Register ProgramWriter::findInScope(const TargetRegisterClass *Class) {
  for (size_t I = 0, Skip = Bytes.below(Scope.size()); I != Scope.size(); ++I)
    if (Register Variable = Scope[(I + Skip) % Scope.size()];
        Code.fits(Variable, Class))
      return Variable;
  return {};
}

Register ProgramWriter::obtain(const TargetRegisterClass *Class) {
  if (!Class)
    return {};
  if (Register Variable = findInScope(Class))
    return Variable;
  return create(Class);
}

Register ProgramWriter::create(const TargetRegisterClass *Class) {
  const Operation &Maker = *find_if(Set.Others, [&](const Operation &Op) {
    return Code.classOf(Op, 0) && Code.overlap(Code.classOf(Op, 0), Class);
  });
  return Scope.emplace_back(Code.add(Maker, drawOperands(Maker)));
}

Program::Operands ProgramWriter::drawOperands(const Operation &Op) {
  Program::Operands With;
  With.A = obtain(Code.classOf(Op, 1));
  With.B = obtain(Code.classOf(Op, 2));
  // PowerPC's late peephole miscompiles an addition of a constant to itself.
  if (With.B && With.B == With.A && !Bytes.oneIn(32))
    With.B = create(Code.classOf(Op, 2));
  uint64_t Choices = uint64_t(Op.High - Op.Low) / Op.Step + 1;
  if (Choices > 1)
    With.Imm = Op.Low + Bytes.bits(Choices > 256 ? 8 : 1) % Choices * Op.Step;
  return With;
}

void ProgramWriter::mixIntoChecksum(Register Variable) {
  if (!Code.fits(Variable, Word))
    Variable =
        Code.add(*find_if(Set.Digests,
                          [&](const Operation &Op) {
                            return Code.fits(Variable, Code.classOf(Op, 1));
                          }),
                 {.A = Variable});
  Code.add(Set.Mix, {Checksum, Checksum, Variable});
}

void ProgramWriter::writeOperation(const Operation &Op) {
  Program::Operands With = drawOperands(Op);
  const TargetRegisterClass *Class = Code.classOf(Op, 0);
  if (Class && Bytes.percent(Redefinitions)) {
    With.Result = With.A && Code.fits(With.A, Class) && Bytes.oneIn(2)
                      ? With.A
                      : findInScope(Class);
    if (With.Result == With.B)
      With.Result = {};
    else if (With.Result && With.Result != With.A)
      mixIntoChecksum(With.Result);
  }
  Register Result = Code.add(Op, With);
  if (Result && !With.Result)
    Scope.push_back(Result);
  while (Scope.size() > Pressure) {
    std::swap(Bytes.pick(Scope), Scope.back());
    mixIntoChecksum(Scope.back());
    Scope.pop_back();
  }
}

void ProgramWriter::writePrologue() {
  Checksum = Code.add(Set.Constant, {.Imm = Bytes.between(1, 9999)});
  Code.Memory = Code.add(Set.AddressOfMemory, {});
  for (unsigned Offset = 0; Offset != MemoryBytes; Offset += 8)
    Code.add(Set.StoreWord, {.A = Checksum, .Imm = Offset});
  for (unsigned Block : seq(Flow.size()))
    if (Flow.isLatch(Block))
      Countdowns[Block] = Code.add(Set.Constant, {.Imm = Bytes.between(1, 4)});
}

void ProgramWriter::writeEnding() {
  unsigned Block = Code.block();
  if (Flow.isExit(Block)) {
    Code.add(Set.Return, {.A = Checksum});
  } else if (Flow.isLatch(Block)) {
    Code.add(Set.Decrement, {Countdowns[Block], Countdowns[Block]});
    Code.add(Set.BranchIfPositive, {.A = Countdowns[Block]});
  } else if (Flow[Block].Branch) {
    Code.add(Set.BranchIfBelow, drawOperands(Set.BranchIfBelow));
  }
  Code.endBlock();
}

uint64_t ProgramWriter::write() {
  std::vector<unsigned> Shares = Flow.deal(Bytes, Size, Pressure);
  std::vector<bool> HasHeir(Flow.size());
  for (unsigned Block : seq(1U, Flow.size()))
    HasHeir[Flow[Block].Dominator] = true;

  writePrologue();
  std::vector<std::vector<Register>> ScopeAtEnd(Flow.size());
  for (unsigned Block : seq(Flow.size())) {
    const std::vector<Register> Inherited = ScopeAtEnd[Flow[Block].Dominator];
    Scope = Inherited;
    for (unsigned N = Shares[Block]; N--;)
      writeOperation(*Bytes.pick(Menu));
    if (!HasHeir[Block])
      for (Register Variable : Scope)
        if (Flow.isExit(Block) || !is_contained(Inherited, Variable))
          mixIntoChecksum(Variable);
    writeEnding();
    ScopeAtEnd[Block] = Scope;
  }
  return Code.finish();
}

extern const Generator ExecutableMIRGenerator = {
    .Name = "executable-mir",
    .Family = "mir",
    .BatchSize = 96,
    .Executes = true,
    .Supports =
        [](const TargetSpec &Spec) {
          return findInstructionSet(Spec) != nullptr;
        },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          Case C = planCase(Bytes, Spec, "input.mir",
                            Bytes.oneIn(4) ? 0 : Bytes.between(4, 8));
          C.Flags.emplace_back("-start-before=greedy");
          planExecution(Bytes, Spec, C);
          return C;
        },
    .Build =
        [](const Workbench &Bench) {
          unsigned Size = drawSize(Bench.Bytes, 8, 300);
          unsigned NumBlocks = Bench.Bytes.between(1, 2 + Size / 4);
          Bench.Input.Expected = ProgramWriter(Bench, Size, NumBlocks).write();
        },
};

} // namespace rafuzz
