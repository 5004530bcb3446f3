#include "driver/variants/CodeChange.h"
#include "driver/variants/SourceLines.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

/// The lines that hold more than comments and debug output.
static std::vector<SourceLine> codeLinesOf(StringRef File) {
  std::vector<SourceLine> Lines = lexSourceLines(File);
  erase_if(Lines, [](const SourceLine &Line) { return Line.Text.empty(); });
  return Lines;
}

static bool endsStatement(StringRef Line) {
  return Line.starts_with("#") || StringRef(";{}:").contains(Line.back());
}

static bool saysSomething(const SourceLine &Line) {
  return Line.Text.find_first_not_of("{}(); ") != std::string::npos;
}

/// Whether what follows these lines is a declaration in a class or namespace.
static bool isAtDeclaration(ArrayRef<SourceLine> Before) {
  static const Regex HoldsDeclarations(
      "^ *(template *<.*> *)?(class|struct|namespace) [^=]*$");
  SmallVector<bool> Scopes = {true};
  std::string Head;
  for (const SourceLine &Line : Before) {
    if (StringRef(Line.Text).starts_with("#"))
      continue;
    for (char C : Line.Syntax) {
      if (C == '{')
        Scopes.push_back(HoldsDeclarations.match(Head));
      else if (C == '}' && Scopes.size() > 1)
        Scopes.pop_back();
      Head += C;
      if (StringRef(";{}").contains(C))
        Head.clear();
    }
    Head += ' ';
    if (Line.Text.back() == ':')
      Head.clear();
  }
  return Scopes.back() && StringRef(Head).trim().empty();
}

static bool areFunctions(ArrayRef<SourceLine> Added) {
  static const Regex Function("^[^=(#~]*[[:alnum:]_>] [*&]*[[:alnum:]_]+"
                              "\\(([^*].*)?\\)( const)?$");
  static const Regex Other("virtual|typedef|friend|explicit");
  std::string Head;
  int Depth = 0;
  for (const SourceLine &Line : Added)
    for (char C : Line.Syntax + ' ') {
      if (!Depth && (C == ';' || C == '{')) {
        if (!Function.match(StringRef(Head).trim()) || Other.match(Head))
          return false;
        Head.clear();
      } else if (!Depth) {
        Head += C;
      }
      Depth += (C == '{') - (C == '}');
    }
  return !Depth && StringRef(Head).trim().empty();
}

/// Rows of "OLD COUNT NEW COUNT", where the places are counted from zero.
static Expected<std::string> diff(ArrayRef<SourceLine> Old,
                                  ArrayRef<SourceLine> New, StringRef Scratch) {
  std::string Paths[] = {(Scratch + "/old").str(), (Scratch + "/new").str()};
  for (auto [Path, Lines] : zip_equal(Paths, std::array{Old, New})) {
    std::string Text;
    for (const SourceLine &Line : Lines)
      Text += Line.Text + '\n';
    if (Error E = writeFile(Path, Text))
      return E;
  }
  Expected<CommandResult> Result = runCommand(
      {"diff",
       "--unchanged-group-format=", "--changed-group-format=%de %dn %dE %dN\n",
       "--old-group-format=%de %dn %dE %dN\n",
       "--new-group-format=%de %dn %dE %dN\n", Paths[0], Paths[1]});
  if (!Result)
    return Result.takeError();
  if (Result->Status != 0 && Result->Status != 1)
    return createStringError(Result->Errors);
  return Result->Output;
}

Expected<CodeChange> CodeChange::between(StringRef OldText, StringRef NewText,
                                         StringRef Path, StringRef Scratch) {
  std::vector<SourceLine> Old = codeLinesOf(OldText),
                          New = codeLinesOf(NewText);
  Expected<std::string> Groups = diff(Old, New, Scratch);
  if (!Groups)
    return Groups.takeError();

  CodeChange Change;
  for (StringRef Rest = *Groups; !Rest.empty();) {
    size_t OldAt = 0, NumRemoved = 0, NewAt = 0, NumAdded = 0;
    for (size_t *Field : {&OldAt, &NumRemoved, &NewAt, &NumAdded}) {
      Rest.consumeInteger(10, *Field);
      Rest = Rest.drop_front();
    }
    ArrayRef Removed = ArrayRef(Old).slice(OldAt, NumRemoved);
    ArrayRef Added = ArrayRef(New).slice(NewAt, NumAdded);
    Change.IsEmpty = false;
    Change.OnlyAddsFunctions = Change.OnlyAddsFunctions && Removed.empty() &&
                               areFunctions(Added) &&
                               isAtDeclaration(ArrayRef(New).take_front(NewAt));

    if (!Removed.empty() && none_of(Added, saysSomething))
      Change.Lines.push_back({Path.str(),
                              NewAt < New.size() ? New[NewAt].Number : 1, 0,
                              Removed.front().Text});
    for (size_t I : seq(NewAt, NewAt + NumAdded)) {
      size_t Start = I;
      while (Start && !endsStatement(New[Start - 1].Text))
        --Start;
      if (saysSomething(New[I]))
        Change.Lines.push_back(
            {Path.str(), New[I].Number, New[Start].Number, New[I].Text});
    }
  }
  return Change;
}

} // namespace rafuzz
