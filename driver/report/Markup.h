#pragma once

#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace rafuzz {

/// HTML or SVG. Text becomes Markup only by being escaped.
struct Markup {
  std::string Source;

  Markup() = default;
  /// Each argument is escaped, unless it is Markup or a number.
  template <size_t N, typename... Ts>
  Markup(const char (&Template)[N], const Ts &...Values)
      : Source(formatv(Template, escape(Values)...)) {}

  Markup &operator+=(const Markup &More) {
    Source += More.Source;
    return *this;
  }

private:
  template <typename T> static auto escape(const T &Value) {
    if constexpr (std::is_arithmetic_v<T>) {
      return Value;
    } else if constexpr (std::is_same_v<T, Markup>) {
      return Value.Source;
    } else {
      std::string Escaped;
      raw_string_ostream OS(Escaped);
      printHTMLEscaped(asUTF8(Value), OS);
      return Escaped;
    }
  }
};

/// Colours that can be told apart, round and round.
inline StringRef colour(size_t Index) {
  static constexpr StringLiteral Palette[] = {"#4477aa", "#ee7733", "#228833",
                                              "#aa3377", "#0099bb", "#997700",
                                              "#6644aa", "#44aa99"};
  return Palette[Index % std::size(Palette)];
}

} // namespace rafuzz
