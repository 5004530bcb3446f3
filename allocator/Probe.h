// Wraps a function by its C++ name, whatever its parameters are. A patch, or
// another version of LLVM, may add some, drop some or change their order.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include <array>
#include <bit>
#include <optional>

namespace rafuzz::probe {

/// A method is a function whose first parameter is its object.
template <typename R, typename... A>
auto asFunction(R (*)(A...)) -> R (*)(A...);
template <typename R, typename C, typename... A>
auto asFunction(R (C::*)(A...)) -> R (*)(C *, A...);
template <typename R, typename C, typename... A>
auto asFunction(R (C::*)(A...) const) -> R (*)(C *, A...);

template <typename Wanted, typename First, typename... Rest>
Wanted firstOfType(First &Head, Rest &...Tail) {
  if constexpr (std::is_same_v<std::remove_cvref_t<Wanted>,
                               std::remove_const_t<First>>)
    return Head; // NOLINT(bugprone-return-const-ref-from-parameter)
  else
    return firstOfType<Wanted>(Tail...);
}

template <auto Target, auto Body, typename = decltype(asFunction(Target)),
          typename = decltype(Body)>
struct Wrapper;

template <auto Target, auto Body, typename R, typename... Given,
          typename BodyResult, typename... Wanted>
struct Wrapper<Target, Body, R (*)(Given...),
               BodyResult (*)(llvm::function_ref<BodyResult()>, Wanted...)> {
  static R call(Given... Arguments) {
    // Only the assembler can make a name from a symbol's. The optimizer must
    // fold the first word of Target to that symbol, so this needs -O1 or more.
    using Words = std::array<void *, sizeof(Target) / sizeof(uintptr_t)>;
    R (*Real)(Given...);
    asm(".globl __wrap_%c1\n"
        ".set __wrap_%c1, %c2\n"
        "mov $__real_%c1, %0"
        : "=r"(Real)
        : "i"(std::bit_cast<Words>(Target)[0]), "i"(call));
    auto Original = [&] { return Real(std::forward<Given>(Arguments)...); };
    if constexpr (std::is_void_v<BodyResult> && !std::is_void_v<R>) {
      std::optional<R> Result;
      Body([&] { Result = Original(); }, firstOfType<Wanted>(Arguments...)...);
      return *Result;
    } else {
      return Body(Original, firstOfType<Wanted>(Arguments...)...);
    }
  }
};

} // namespace rafuzz::probe

/// Has the linker send each call of Target to Body. Body's first parameter
/// makes the original call. Each further one gets the first argument of its
/// type. A Body that returns nothing leaves the result as it is.
#define PROBE(Target, Body)                                                    \
  [[gnu::used]] static const auto Body##Wrapper =                              \
      rafuzz::probe::Wrapper<Target, Body>::call
