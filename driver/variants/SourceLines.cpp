#include "driver/variants/SourceLines.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

static std::vector<SourceLine> stripComments(StringRef Source) {
  std::vector<SourceLine> Lines;
  bool InComment = false;
  for (StringRef Rest : split(Source, '\n')) {
    SourceLine Line = {unsigned(Lines.size() + 1)};
    for (char Quote = 0; !Rest.empty();) {
      if (InComment) {
        InComment = !Rest.contains("*/");
        Rest = Rest.split("*/").second;
      } else if (!Quote && Rest.starts_with("//")) {
        break;
      } else if (!Quote && Rest.consume_front("/*")) {
        InComment = true;
      } else {
        char C = Rest.front();
        StringRef Token = Rest.take_front(Quote && C == '\\' ? 2 : 1);
        if (Quote ? C == Quote : C == '"' || C == '\'')
          Quote ^= C;
        // Padding keeps the columns of Syntax and Text equal.
        Line.Syntax.append(Token.size(), Quote ? ' ' : C);
        Line.Text += Token;
        Rest = Rest.substr(Token.size());
      }
    }
    Lines.push_back(std::move(Line));
  }
  return Lines;
}

static bool startsDebugMacro(StringRef Syntax, size_t Column) {
  if (Column && (isAlnum(Syntax[Column - 1]) || Syntax[Column - 1] == '_'))
    return false;
  StringRef Rest = Syntax.substr(Column);
  return Rest.starts_with("LLVM_DEBUG(") ||
         Rest.starts_with("DEBUG_WITH_TYPE(");
}

/// Returns false if the parentheses of a macro do not balance.
static bool stripDebugOutput(MutableArrayRef<SourceLine> Lines) {
  bool InMacro = false, SkipSemicolon = false;
  unsigned Depth = 0;
  char LastToken = ';';
  for (SourceLine &Line : Lines) {
    if (StringRef(Line.Text).ltrim().starts_with("#"))
      continue;
    SourceLine Stripped = {.Number = Line.Number, .IsDebugOutput = InMacro};
    for (auto [Column, C] : enumerate(Line.Syntax)) {
      if (!InMacro && startsDebugMacro(Line.Syntax, Column)) {
        InMacro = Stripped.IsDebugOutput = true;
        SkipSemicolon = StringRef(";{}:").contains(LastToken);
      }
      if (InMacro) {
        Depth += (C == '(') - (C == ')');
        InMacro = Depth || C != ')';
      } else if (!std::exchange(SkipSemicolon, false) || C != ';') {
        Stripped.Syntax += C;
        Stripped.Text += Line.Text[Column];
        if (!isSpace(C))
          LastToken = C;
      }
    }
    Stripped.IsDebugOutput &= StringRef(Stripped.Text).trim("; \t\r").empty();
    Line = std::move(Stripped);
  }
  return !InMacro;
}

std::vector<SourceLine> lexSourceLines(StringRef Source) {
  std::vector<SourceLine> Lines = stripComments(Source);
  // An unterminated macro must not hide the rest of the file.
  if (!stripDebugOutput(Lines))
    Lines = stripComments(Source);
  for (SourceLine &Line : Lines)
    Line.Text = StringRef(Line.Text).trim().str();
  return Lines;
}

} // namespace rafuzz
