#include "driver/reduce/MIRText.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace rafuzz {

MIRText MIRText::parse(StringRef Text) {
  MIRText Result;
  bool InModule = false;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.rtrim();
    if (Line.starts_with("---")) {
      InModule = Line.ends_with("|");
      if (!InModule)
        Result.Functions.emplace_back();
    } else if (Line.empty() || Line == "..." || Line.starts_with("#")) {
      continue;
    } else if (InModule) {
      if (!Line.starts_with("  ;") && !Line.starts_with("  source_filename"))
        Result.Module += (Line + "\n").str();
    } else if (!Result.Functions.empty()) {
      Function &F = Result.Functions.back();
      if (!Line.starts_with(" ") || F.empty())
        F.push_back({Line.split(':').first.str(), ""});
      F.back().Text += (Line + "\n").str();
    }
  }
  return Result;
}

std::string MIRText::print() const {
  std::string Text = Module.empty() ? "" : "--- |\n" + Module + "...\n";
  for (const Function &F : Functions) {
    Text += "---\n";
    for (const Entry &E : F)
      Text += E.Text;
    Text += "...\n";
  }
  return Text;
}

void MIRText::takeCodeFrom(const MIRText &Edited) {
  if (!Module.empty())
    Module = Edited.Module;
  for (auto [Ours, Theirs] : zip(Functions, Edited.Functions))
    for (Entry &E : Ours)
      for (const Entry &New : Theirs)
        if (E.Key == New.Key && E.Key != "machineFunctionInfo")
          E = New;
}

/// Rewrites each number that follows Prefix.
static std::string mapNumbers(StringRef Text, StringRef Prefix,
                              function_ref<unsigned(unsigned)> Map) {
  std::string Result;
  for (size_t At; (At = Text.find(Prefix)) != StringRef::npos;) {
    Result += Text.take_front(At + Prefix.size());
    Text = Text.drop_front(At + Prefix.size());
    if (unsigned Number; !Text.consumeInteger(10, Number))
      Result += utostr(Map(Number));
  }
  return Result + Text.str();
}

void MIRText::compactRegisters() {
  for (Function &F : Functions) {
    std::map<unsigned, unsigned> Numbers;
    for (const Entry &E : F)
      if (E.Key != "registers")
        mapNumbers(E.Text, "%", [&](unsigned Old) { return Numbers[Old]; });
    unsigned Next = 0;
    for (auto &[Old, New] : Numbers)
      New = Next++;
    auto Renumber = [&](unsigned Old) {
      return Numbers.count(Old) ? Numbers[Old] : Old;
    };

    for (Entry &E : F) {
      std::string Text;
      for (StringRef Line : split(StringRef(E.Text).rtrim(), '\n')) {
        StringRef Rest = Line;
        unsigned Id;
        bool Declares = E.Key == "registers" &&
                        Rest.consume_front("  - { id: ") &&
                        !Rest.consumeInteger(10, Id);
        if (!Declares || Numbers.count(Id))
          Text += (Declares ? mapNumbers(Line, "id: ", Renumber) : Line.str()) +
                  "\n";
      }
      E.Text = mapNumbers(Text, "%", Renumber);
    }
  }
}

static bool isIdentifierCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Appends the class to the first mention of each register in Classes.
static std::string annotateRegisters(StringRef Body,
                                     std::map<unsigned, StringRef> Classes) {
  std::string Result;
  for (size_t At; (At = Body.find('%')) != StringRef::npos;) {
    StringRef Rest = Body.drop_front(At + 1), Class;
    if (unsigned Number; !Rest.consumeInteger(10, Number)) {
      Class = std::exchange(Classes[Number], "");
      if (Rest.consume_front("."))
        Rest = Rest.drop_while(isIdentifierCharacter);
    }
    Result += Body.drop_back(Rest.size());
    if (!Class.empty() && !Rest.starts_with(":"))
      Result += (":" + Class).str();
    Body = Rest;
  }
  return Result + Body.str();
}

void MIRText::inlineClasses() {
  for (Function &F : Functions) {
    auto List = find_if(F, [](const Entry &E) { return E.Key == "registers"; });
    if (List == F.end())
      continue;
    std::map<unsigned, StringRef> Classes;
    for (StringRef Line : split(List->Text, '\n'))
      if (unsigned Number; Line.consume_front("  - { id: ") &&
                           !Line.consumeInteger(10, Number) &&
                           Line.consume_front(", class: "))
        Classes[Number] = Line.take_while(isIdentifierCharacter);
    F.back().Text = annotateRegisters(F.back().Text, std::move(Classes));
    F.erase(List);
  }
}

} // namespace rafuzz
