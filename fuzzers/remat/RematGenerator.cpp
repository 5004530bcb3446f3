// Functions for the rematerializer: graphs of instructions that can be
// repeated, which also read values that cannot, among them the parts of tuples
// that are defined one by one and partly never read.

#include "fuzzers/Flags.h"
#include "fuzzers/mir/Snippet.h"
#include "fuzzers/remat/Vocabulary.h"
#include "llvm/Support/FormatVariadic.h"

namespace rafuzz {

extern const Generator ExecutableMIRGenerator;

namespace {

/// A word: a variable, or a part of a tuple.
struct Place {
  Register Variable = {};
  StringRef Part = "";
};

class GraphWriter {
public:
  GraphWriter(const Workbench &Bench, unsigned Size)
      : Bytes(Bench.Bytes), Spec(Bench.Spec), Words(*findVocabulary(Spec)),
        Size(Size), Flow(Bytes, Bytes.between(1, 2 + Size / 4)),
        Code(createMachineFunction(Bench, /*HasInlineAsm=*/false), Flow),
        Tuples(Words.Parts.empty() ? 0 : Bytes.pick({15U, 30U, 0U})),
        Pinned(Bytes.pick({15U, 5U, 40U})) {}

  void write();

private:
  const Snippet &snippetOf(StringRef Text);
  void emit(StringRef Pattern, Place Result, bool IsUndef = false);
  Place drawOperand(bool MayBePart);
  Register createVariable(StringRef Class);
  StringRef drawPattern();
  void writeTuple();
  void writeStatement();

  ByteSource &Bytes;
  const TargetSpec &Spec;
  const Vocabulary &Words;
  unsigned Size;
  ControlFlow Flow;
  Draft Code;
  /// Shares of the statements, in percent.
  unsigned Tuples, Pinned;
  /// Rare, because stock's splitter trips where no lane is live across one.
  bool RedefinesParts = Bytes.oneIn(32);

  unsigned Block = 0;
  /// The first is a whole variable.
  std::vector<Place> Scope;
  /// What the next instruction has to read, if anything.
  Place Wanted;
};

} // namespace

const Snippet &GraphWriter::snippetOf(StringRef Text) {
  static auto &Parsed =
      *new std::map<const TargetSubtargetInfo *, StringMap<Snippet>>;
  MachineFunction &MF = Code.function();
  return Parsed[&MF.getSubtarget()].try_emplace(Text, Text, MF).first->second;
}

Register GraphWriter::createVariable(StringRef Class) {
  return Code.createVariable(
      snippetOf(("%0:" + Class + " = IMPLICIT_DEF").str()).classOf(0));
}

/// Recent values are preferred, which makes chains.
Place GraphWriter::drawOperand(bool MayBePart) {
  if (Wanted.Variable || Scope.empty())
    return std::exchange(Wanted, {});
  Place P = Bytes.pick(ArrayRef(Scope).take_back(Bytes.oneIn(2) ? 3 : 16));
  return MayBePart || P.Part.empty() ? P : Scope.front();
}

void GraphWriter::emit(StringRef Pattern, Place Result, bool IsUndef) {
  // With two tuples in one instruction, stress could leave no room for both.
  Place A = drawOperand(Result.Part.empty());
  Place B = drawOperand(Result.Part.empty() && A.Part.empty());
  auto Spell = [&](unsigned Number, Place P) -> std::string {
    if (P.Part.empty())
      return formatv("%{0}:{1}", Number, Words.Word);
    return formatv("%{0}.{1}:{2}", Number, P.Part, Words.Tuple);
  };
  std::string Text = formatv(/*Validate=*/false, Pattern.str().c_str(),
                             (IsUndef ? "undef " : "") + Spell(0, Result),
                             Spell(1, A), Spell(2, B));
  snippetOf(Text).stamp(
      Code, Block,
      {{Result.Variable, A.Variable, B.Variable}, Bytes.below(1000)});
}

StringRef GraphWriter::drawPattern() {
  if (Bytes.percent(Pinned))
    return Bytes.pick(Words.Unrepeatable);
  return Bytes.pick(Bytes.oneIn(3) ? Words.Constants : Words.Derived);
}

void GraphWriter::writeTuple() {
  Register Tuple = createVariable(Words.Tuple);
  SmallVector<StringRef> Parts(ArrayRef(Words.Parts));
  std::rotate(Parts.begin(), &Bytes.pick(Parts), Parts.end());
  if (Bytes.oneIn(4))
    Parts.truncate(Bytes.between(1, Parts.size()));
  for (auto [I, Part] : enumerate(Parts))
    emit(drawPattern(), {Tuple, Part}, /*IsUndef=*/I == 0);
  for (StringRef Part : Parts)
    if (!Bytes.oneIn(3))
      Scope.push_back({Tuple, Part});
}

void GraphWriter::writeStatement() {
  if (Bytes.percent(Tuples))
    return writeTuple();
  if (Bytes.oneIn(5))
    return emit(Bytes.pick(Words.Consumers), {});
  // A second def pins the register, and limits where its readers can go.
  bool Redefines = Bytes.percent(Pinned / 2);
  Place Result = Redefines ? drawOperand(RedefinesParts)
                           : Place{createVariable(Words.Word)};
  emit(drawPattern(), Result);
  if (!Redefines)
    Scope.push_back(Result);
}

void GraphWriter::write() {
  std::vector<unsigned> Shares = Flow.deal(Bytes, Size, Size / 3);
  std::vector<std::vector<Place>> ScopeAtEnd(Flow.size());
  Place First = {createVariable(Words.Word)};
  emit(Words.Constants.front(), First);
  ScopeAtEnd[0] = {First};

  for (; Block != Flow.size(); ++Block) {
    Scope = ScopeAtEnd[Flow[Block].Dominator];
    for (unsigned N = Shares[Block]; N--;)
      writeStatement();
    // These make the long ranges that greedy has to split and spill.
    for (Place P : Scope)
      if (Bytes.oneIn(Flow.isExit(Block) ? 2 : 12)) {
        Wanted = P;
        emit(Bytes.pick(Words.Consumers), {});
      }
    if (Flow[Block].Branch)
      snippetOf(Spec.Branch)
          .stamp(Code, Block, {.Target = *Flow[Block].Branch});
    if (!Flow.isExit(Block) && Flow[Block].Next != Block + 1)
      snippetOf(Spec.Jump).stamp(Code, Block, {.Target = Flow[Block].Next});
    ScopeAtEnd[Block] = Scope;
  }
  Code.finish();
}

static bool hasVocabulary(const TargetSpec &Spec) {
  return findVocabulary(Spec) != nullptr;
}

static Case planGraph(ByteSource &Bytes, const TargetSpec &Spec) {
  // On RISC-V, a longer order trips stock's assertion on OrderLimit.
  Case C = planCase(Bytes, Spec, "input.mir",
                    Bytes.oneIn(3) ? 0 : Bytes.between(5, 6));
  C.Flags.emplace_back(AllocatorOnlyFlag);
  return C;
}

static void buildGraph(const Workbench &Bench) {
  GraphWriter(Bench, drawSize(Bench.Bytes, 5, 120)).write();
}

static Case withRemats(Case C, ByteSource &Bytes) {
  C.RematSeed = Bytes.bits(4);
  return C;
}

/// For greedy's own rematerialization, with findings that llc can replay.
extern const Generator PlainGraphGenerator = {
    .Name = "remat-plain",
    .Family = "remat",
    .BatchSize = 48,
    .Supports = hasVocabulary,
    .Plan = planGraph,
    .Build = buildGraph,
};

extern const Generator RematGraphGenerator = {
    .Name = "remat-graph",
    .Family = "remat",
    .BatchSize = 32,
    .Supports = hasVocabulary,
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          return withRemats(planGraph(Bytes, Spec), Bytes);
        },
    .Build = buildGraph,
};

extern const Generator RematExecutableGenerator = {
    .Name = "remat-executable",
    .Family = "remat",
    .BatchSize = 8,
    .Executes = true,
    .Supports =
        [](const TargetSpec &Spec) {
          return ExecutableMIRGenerator.Supports(Spec);
        },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          return withRemats(ExecutableMIRGenerator.Plan(Bytes, Spec), Bytes);
        },
    .Build =
        [](const Workbench &Bench) { ExecutableMIRGenerator.Build(Bench); },
};

} // namespace rafuzz
